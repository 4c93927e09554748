"""The work directory beside the output, with a checkpoint for each finished stage."""

import re
import shutil
import time
from collections.abc import Callable

import msgspec

from extractor.errors import WikianchorError
from jobs.build.fingerprint import compute_digest
from jobs.build.spark.storage import Location

type Counters = dict[str, int]
type Report = Callable[[str], None]

# Written first and deleted last: it proves that a build created the work directory.
OWNER_MARKER = "wikianchor-build.txt"
OWNER_TEXT = b"Work directory of `wikianchor-jobs build`. Running the same command again resumes from it.\n"
WORK_SUFFIX, MAX_NAME_BYTES = ".building", 255
BUILD_ID = re.compile(r"[0-9a-f]{16}")


class Checkpoint(msgspec.Struct, frozen=True):
    counters: Counters = msgspec.field(name="counts")
    seconds: float = msgspec.field(name="seconds")
    size: int = msgspec.field(name="bytes")  # of the stage's directory, to detect lost files


class Workspace:
    def __init__(self, output: Location, build_id: str, report: Report) -> None:
        check_work_directory(output)
        self._output = output
        self._report = report
        self._is_resuming = True
        root = get_work_directory(output)
        # Checkpoints are stored under the build id, so those of other input, settings or code are never used.
        self._stages = root / build_id
        if not self._stages.exists():
            delete_work_directory(output)
            root.create_directory()
            if output.is_local and output.exists():  # the tables of a private output directory stay private
                shutil.copymode(str(output), str(root))
            (root / OWNER_MARKER).write_bytes(OWNER_TEXT)
            self._stages.create_directory()
        self.counters: Counters = {}
        self.seconds: dict[str, float] = {}

    def run_stage(self, name: str, stage: Callable[[Location], Counters]) -> Location:
        """Call `stage` with a directory of its own, unless it has a valid checkpoint. Return that directory."""
        directory, checkpoint_file = self._stages / name, self._stages / f"{name}.json"
        checkpoint = _read_checkpoint(checkpoint_file, directory) if self._is_resuming else None
        if checkpoint:
            self._report(f"{name}: resumed from a checkpoint")
        else:
            self._is_resuming = False
            self._report(f"{name}: started")
            start_time = time.monotonic()
            checkpoint_file.delete()
            directory.delete()
            checkpoint = Checkpoint(stage(directory), round(time.monotonic() - start_time, 1), directory.get_size())
            checkpoint_file.write_bytes(msgspec.json.encode(checkpoint))
            self._report(f"{name}: done in {checkpoint.seconds} s")
        self.counters |= checkpoint.counters
        self.seconds[name] = checkpoint.seconds
        return directory


def get_work_directory(output: Location) -> Location:
    name = output.name
    if not name:
        raise WikianchorError(f"--out must not be the root of a file system, got {output}.")
    if len(f"{name}{WORK_SUFFIX}".encode()) > MAX_NAME_BYTES:
        name = f"{name[:50]}-{compute_digest(name)}"
    return output.parent / f"{name}{WORK_SUFFIX}"


def check_work_directory(output: Location) -> None:
    """Raise unless the work directory of `output` is absent, empty or created by a build."""
    root = get_work_directory(output)
    names = root.list_names()
    if OWNER_MARKER in names and (root / OWNER_MARKER).read_bytes() == OWNER_TEXT:
        names = [name for name in names if name != OWNER_MARKER and not BUILD_ID.fullmatch(name)]
    if names or (root.exists() and not root.is_dir()):
        raise WikianchorError(
            f"The build needs {root} as its work directory, but did not create {root / names[0] if names else 'it'}. "
            "Move or delete that, or use another --out."
        )


def delete_work_directory(output: Location) -> None:
    check_work_directory(output)
    root = get_work_directory(output)
    for name in filter(BUILD_ID.fullmatch, root.list_names()):
        (root / name).delete()
    root.delete()


def _read_checkpoint(file: Location, directory: Location) -> Checkpoint | None:
    if not (file.exists() and directory.exists()):
        return None
    try:
        checkpoint = msgspec.json.decode(file.read_bytes(), type=Checkpoint)
    except msgspec.DecodeError:
        return None
    return checkpoint if checkpoint.size == directory.get_size() else None

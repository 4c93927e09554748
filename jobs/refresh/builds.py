"""The builds of one site under WIKIANCHOR_HOME, and their `build.json` records."""

import hashlib
import re
from collections.abc import Iterator
from enum import StrEnum
from itertools import count
from pathlib import Path

import msgspec

from extractor.errors import WikianchorError
from extractor.file_io import open_atomic_binary
from extractor.home import ROOT_SITE_NAME, get_current_link, get_site_directory

RECORD_FORMAT_VERSION = 2
RECORD_NAME = "build.json"
BUILD_NAME_PATTERN = re.compile(r"\d{4}-\d\d-\d\d-(whole|first-part|local|imported)-[0-9a-f]{8}")
ROOT_SITE_ORIGIN = f"wikimedia:{ROOT_SITE_NAME}"


class State(StrEnum):
    UNFINISHED = "unfinished"
    REFUSED = "refused"  # failed the check
    ACCEPTED = "accepted"  # is or was published
    WITHDRAWN = "withdrawn"  # was rolled back


class SourceKind(StrEnum):
    MIRROR = "mirror"
    DUMP = "dump"
    DIRECTORY = "directory"
    ARCHIVE = "archive"


class Build(msgspec.Struct, kw_only=True, omit_defaults=True):
    """The defaults are the values that format 1 implies, so a format-1 record is saved with the keys it had."""

    # In format 1, `f_score` is mention F and `options_digest` is that of `compute_format_1_digest`.
    format_version: int = msgspec.field(name="format_version")
    name: str = msgspec.field(name="name")
    dump_date: str = msgspec.field(name="dump_date")
    is_complete: bool = msgspec.field(name="is_whole")
    options_digest: str = msgspec.field(name="recipe")
    state: State = msgspec.field(name="state")
    sequence: int = msgspec.field(name="sequence")  # publication order, independent of the clock; 0 if never published
    counts: dict[str, int] = msgspec.field(name="counts")
    held_out_rank: int = msgspec.field(name="held_out_rank")  # the model saw no article up to this rank
    f_score: float | None = msgspec.field(name="f_score")
    problems: list[str] = msgspec.field(name="problems")
    site_name: str = msgspec.field(name="site", default=ROOT_SITE_NAME)
    origin: str = msgspec.field(name="origin", default=ROOT_SITE_ORIGIN)  # see `jobs.refresh.sites`
    source_kind: SourceKind = msgspec.field(name="source", default=SourceKind.MIRROR)

    @property
    def directory(self) -> Path:
        return get_builds_directory(self.site_name) / self.name

    @property
    def download_directory(self) -> Path:
        return self.directory / "download"

    @property
    def stats_directory(self) -> Path:
        return self.directory / "stats"

    @property
    def model_directory(self) -> Path:
        return self.directory / "model"

    @property
    def held_out_model_directory(self) -> Path:
        """Exists until publication, for a site whose published model is trained on all articles."""
        return self.directory / "held-out-model"

    @property
    def is_current(self) -> bool:
        return get_current_link(self.site_name).resolve() == self.directory.resolve()

    @property
    def f_metric(self) -> str:
        return "mention" if self.format_version == 1 else "link"

    def save_record(self) -> None:
        with open_atomic_binary(self.directory / RECORD_NAME) as stream:
            stream.write(msgspec.json.format(msgspec.json.encode(self)))

    def compute_disk_usage(self) -> int:
        return sum(map(_get_file_size, self.directory.rglob("*")))


class _RecordHeader(msgspec.Struct):
    format_version: int = msgspec.field(name="format_version")


def create_build(
    site_name: str, name: str, origin: str, source_kind: SourceKind, *, is_complete: bool, options_digest: str = ""
) -> Build:
    """Return an unfinished build, not yet saved. `name` starts with the dump date."""
    return Build(
        format_version=RECORD_FORMAT_VERSION,
        name=name,
        dump_date=name[:10],
        is_complete=is_complete,
        options_digest=options_digest,
        state=State.UNFINISHED,
        sequence=0,
        counts={},
        held_out_rank=0,
        f_score=None,
        problems=[],
        site_name=site_name,
        origin=origin,
        source_kind=source_kind,
    )


def generate_name_suffixes(key: str) -> Iterator[str]:
    """Yield the name suffixes of the builds with the input `key`. A rebuild of the same input takes the next one."""
    return (hashlib.sha256(f"{key} {index}".encode()).hexdigest()[:8] for index in count())


def find_build_name(site_name: str, prefix: str, key: str) -> str:
    """Return the first name for `key` that no directory has."""
    names = (f"{prefix}-{suffix}" for suffix in generate_name_suffixes(key))
    return next(name for name in names if not (get_builds_directory(site_name) / name).exists())


def get_builds_directory(site_name: str) -> Path:
    return get_site_directory(site_name) / "builds"


def read_builds(site_name: str) -> list[Build]:
    """Return the builds, most recently published first. A directory is a build only if it has a name and a record."""
    paths = sorted(get_builds_directory(site_name).glob(f"*/{RECORD_NAME}"))
    builds = [_read_record(path, site_name) for path in paths if BUILD_NAME_PATTERN.fullmatch(path.parent.name)]
    return sorted(builds, key=lambda build: build.sequence, reverse=True)


def find_current_build(site_name: str) -> Build | None:
    return next((build for build in read_builds(site_name) if build.is_current), None)


def _read_record(path: Path, site_name: str) -> Build:
    content = path.read_bytes()
    try:
        if (version := msgspec.json.decode(content, type=_RecordHeader).format_version) > RECORD_FORMAT_VERSION:
            raise WikianchorError(f"{path} has format_version {version}, from a newer wikianchor. Upgrade wikianchor.")
        build = msgspec.json.decode(content, type=Build)
    except ValueError as error:
        raise WikianchorError(f"{path} is damaged ({error}). Move its directory out of {path.parents[1]}.") from error
    return msgspec.structs.replace(build, name=path.parent.name, site_name=site_name)


def _get_file_size(path: Path) -> int:
    try:
        return path.stat().st_size if path.is_file() else 0
    except FileNotFoundError:  # a running refresh has just removed it
        return 0

"""Rejects output paths that would overwrite an input or escape the output directory."""

import os
import stat
from collections.abc import Iterable, Iterator
from functools import cache
from pathlib import Path

from extractor.errors import WikianchorError
from extractor.file_io.reading import STANDARD_STREAM

# Device and inode of an existing file, or the resolved path of a missing one.
type FileKey = tuple[int, int] | str

STDIN_DESCRIPTOR, STDOUT_DESCRIPTOR = 0, 1


def check_outputs(outputs: Iterable[Path | None], inputs: Iterable[Path | None]) -> None:
    """Raise if an output is, contains or is inside an input, or if two outputs are the same file.

    Hard links, symbolic links and redirected standard streams (`-`) count. `None` entries are ignored.
    """
    get_directory_keys = cache(_get_directory_keys)
    output_names: dict[FileKey, str] = {}
    output_ancestors: dict[FileKey, str] = {}
    for output in filter(None, outputs):
        name = "standard output" if output == STANDARD_STREAM else str(output)
        key, parent = _identify_path(output, STDOUT_DESCRIPTOR)
        if key is None:
            continue
        if key in output_names and output != STANDARD_STREAM:
            raise WikianchorError(f"The outputs {output_names[key]} and {name} are the same file.")
        output_names[key] = name
        output_ancestors.update(dict.fromkeys(get_directory_keys(parent), name))
    if not output_names:
        return
    for path in _expand_symlinks(filter(None, inputs)):
        key, parent = _identify_path(path, STDIN_DESCRIPTOR)
        name = "the file on standard input" if path == STANDARD_STREAM else f"the input {path}"
        if key in output_names:
            raise WikianchorError(f"The output {output_names[key]} is also an input: it would overwrite {name}.")
        if key in output_ancestors:
            raise WikianchorError(f"The output {output_ancestors[key]} is inside {name}. Choose a path outside it.")
        for ancestor in get_directory_keys(parent):
            if ancestor in output_names:
                raise WikianchorError(f"The output {output_names[ancestor]} contains {name}. Choose another path.")


def check_inside(paths: Iterable[Path], directory: Path) -> None:
    """Raise if a symbolic link redirects one of `paths` to a location outside `directory`."""
    prefix = os.path.realpath(directory).rstrip(os.sep) + os.sep
    for path in paths:
        if not (resolved := os.path.realpath(path)).startswith(prefix):
            raise WikianchorError(f"{path} resolves through a symbolic link to {resolved}, outside {directory}.")


def _identify_path(path: Path, descriptor: int) -> tuple[FileKey | None, str | None]:
    """Return the key and the resolved parent directory. Pipes, terminals and devices have no key."""
    if path == STANDARD_STREAM:
        return _get_key(descriptor), None
    resolved = os.path.realpath(path)
    return (_get_key(path) if os.path.exists(path) else resolved), os.path.dirname(resolved)  # noqa: PTH110, PTH120


def _get_key(file: Path | int) -> FileKey | None:
    try:
        status = os.stat(file)  # noqa: PTH116 (also takes a descriptor)
    except OSError:
        return None if isinstance(file, int) else str(file)
    return (status.st_dev, status.st_ino) if stat.S_ISREG(status.st_mode) or stat.S_ISDIR(status.st_mode) else None


def _get_directory_keys(directory: str | None) -> list[FileKey]:
    """Return the keys of a resolved directory and of its ancestors."""
    paths = [Path(directory), *Path(directory).parents] if directory else []
    return [key for path in paths if (key := _get_key(path))]


def _expand_symlinks(inputs: Iterable[Path]) -> Iterator[Path]:
    """Add the symbolic links in each input directory: the files of a model may be stored elsewhere."""
    for path in inputs:
        yield path
        if path != STANDARD_STREAM and path.is_dir():
            yield from (child for child in path.iterdir() if child.info.is_symlink() and child.info.is_file())

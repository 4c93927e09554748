"""Expands the path arguments of a command into input files."""

from collections.abc import Iterable, Iterator, Sequence
from pathlib import Path
from typing import NamedTuple

from extractor.errors import WikianchorError
from extractor.file_io import STANDARD_STREAM
from extractor.formats import FORMAT_OF_SUFFIX, get_format
from extractor.site_tree.generators.base import DEPENDENCY_DIRECTORY, OUTPUT_MARKER

JSON_LINES = "jsonl"
RECORD_SUFFIXES = (".jsonl", ".ndjson")


class InputFile(NamedTuple):
    path: Path
    format: str
    relative_path: Path  # its path under an output directory
    root: Path | None  # the directory argument that it was found in


class PathFilter:
    """Matches .gitignore patterns relative to the directory argument, the working directory and the project."""

    def __init__(self, patterns: Sequence[str] = (), project_directory: Path | None = None) -> None:
        self.prefixes = [f"{path}/".replace("//", "/") for path in (Path.cwd(), project_directory) if path]
        self.specification = None
        if patterns:
            from pathspec import GitIgnoreSpec

            lines = [pattern.replace(self.prefixes[0], "/", pattern.startswith("/")) for pattern in patterns]
            try:
                self.specification = GitIgnoreSpec.from_lines(line[line.startswith("./") :] for line in lines)
            except ValueError as error:
                raise WikianchorError(f"Invalid --exclude pattern: {error}") from error

    def is_excluded(self, file: InputFile) -> bool:
        if self.specification is None or file.path == STANDARD_STREAM:
            return False
        absolute = str(file.path.parent.resolve() / file.path.name)
        names = [absolute.removeprefix(prefix) for prefix in self.prefixes if absolute.startswith(prefix)]
        # A file outside both directories is also matched as it was typed.
        return any(map(self.specification.match_file, [str(file.relative_path), *(names or [str(file.path)])]))


def find_files(
    paths: Iterable[Path], input_format: str | None = None, path_filter: PathFilter | None = None
) -> list[InputFile]:
    """Search directories for files with a known suffix, or only for those of `input_format`."""
    files = []
    for path in paths:
        if path == STANDARD_STREAM or not path.is_dir():
            files.append(InputFile(path, input_format or get_input_format(path) or "text", Path(path.name), None))
            continue
        matches = [
            InputFile(file, file_format, relative_path, path)
            for file, relative_path in _walk_directory(path, Path())
            if (file_format := get_input_format(file)) and input_format in (None, file_format)
        ]
        if not matches:
            formats = FORMAT_OF_SUFFIX | dict.fromkeys(RECORD_SUFFIXES, JSON_LINES)
            suffixes = [suffix for suffix, name in formats.items() if input_format in (None, name)]
            raise WikianchorError(f"{path} contains no file that ends in {', '.join(suffixes)}.")
        files += matches
    return [file for file in files if not (path_filter and path_filter.is_excluded(file))]


def get_input_format(path: Path) -> str | None:
    return JSON_LINES if path.suffix.lower() in RECORD_SUFFIXES else get_format(path)


def _walk_directory(directory: Path, relative_directory: Path) -> Iterator[tuple[Path, Path]]:
    for path in sorted(directory.iterdir(), key=lambda child: child.name):
        if path.name.startswith(".") or path.info.is_symlink():
            continue
        if path.info.is_file():
            yield path, relative_directory / path.name
        elif path.info.is_dir() and path.name != DEPENDENCY_DIRECTORY and not (path / OUTPUT_MARKER).exists():
            yield from _walk_directory(path, relative_directory / path.name)

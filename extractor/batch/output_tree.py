"""Validates an --out-dir, and copies the files of a site that are not linked."""

import os
import shutil
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import NamedTuple

from extractor.batch.discovery import OUTPUT_MARKER, InputFile
from extractor.batch.routes import Action, route_to_directory
from extractor.batch.undo.store import STORE_NAME
from extractor.errors import WikianchorError
from extractor.file_io import check_inside, check_outputs, open_atomic, replace_atomic
from extractor.file_io.permissions import create_directory
from extractor.formats import MARKUP_FORMATS

UNCOPIED_NAMES = frozenset({".git", ".hg", ".svn", ".jj", STORE_NAME, OUTPUT_MARKER})


class Entry(NamedTuple):
    source: Path
    destination: Path
    root: Path  # the directory argument that contains `source`


class OutputTree:
    """The outputs under `directory` for the directory arguments `roots`. Only `create` writes."""

    def __init__(
        self, directory: Path, roots: Sequence[Path], files: Sequence[InputFile], output_format: str | None
    ) -> None:
        self.directory, self.roots = directory, roots
        self.is_nested = any(directory.resolve().is_relative_to(root.resolve()) for root in roots)
        # A directory whose markup keeps its format is a site. Its text files, such as robots.txt, are assets.
        kept_formats = [name for name in MARKUP_FORMATS if output_format in (None, name)]
        sites = {file.root for file in files if file.root and file.format in kept_formats}
        if output_format is None:
            sites |= set(roots) - {file.root for file in files}  # every document is excluded
            files = [file for file in files if file.format in kept_formats or file.root not in sites]
        self.routes = route_to_directory(files, directory, output_format)
        linked_paths = {route.file.path for route in self.routes if route.action == Action.COPY}
        used_paths = {directory / parent for file in files for parent in file.relative_path.parents}
        self.directories: list[Entry] = []
        self.assets: list[Entry] = []
        for entry in (entry for root in roots for entry in self._walk_directory(Entry(root, directory, root))):
            info, is_in_site = entry.source.info, entry.root in sites
            if info.is_dir(follow_symlinks=False) and (is_in_site or entry.destination in used_paths):
                self.directories.append(entry)
            elif is_in_site and entry.source not in linked_paths and (info.is_symlink() or info.is_file()):
                self.assets.append(entry)

    def validate(self, protected_paths: Sequence[Path]) -> None:
        """Raise if an output would replace an input, another output or one of `protected_paths`."""
        resolved = self.directory.resolve()
        is_owned = (resolved / OUTPUT_MARKER).exists() or not (resolved.exists() and any(resolved.iterdir()))
        check_outputs(
            [resolved], [root for root in self.roots if not is_owned or root.resolve().is_relative_to(resolved)]
        )
        sources: dict[Path, Path] = {}
        for source, destination, *_ in (*((route.file.path, route.destination) for route in self.routes), *self.assets):
            if destination in sources:
                raise WikianchorError(f"{sources[destination]} and {source} would both become {destination}.")
            sources[destination] = source
        for asset in self.assets:
            if asset.source.info.is_symlink() and asset.destination.is_symlink():
                del sources[asset.destination]  # the copy of an earlier run, which is replaced and not followed
        metadata = [self.directory / STORE_NAME, self.directory / OUTPUT_MARKER]
        check_inside([*sources, *(entry.destination for entry in self.directories), *metadata], self.directory)
        check_outputs(sources, [*(path for path in sources.values() if path.info.is_file()), *protected_paths])

    def create(self) -> None:
        """Create the directories and copy the assets."""
        create_directory(self.directory, self.roots[0] if self.roots else None)
        if self.is_nested:
            with open_atomic(self.directory / OUTPUT_MARKER) as stream:
                stream.write("Written by `wikianchor link --out-dir`, which skips this directory as an input.\n")
        for entry in self.directories:
            create_directory(entry.destination, entry.source)
        for asset in self.assets:
            (_copy_symlink if asset.source.info.is_symlink() else _copy_file)(asset)

    def _walk_directory(self, parent: Entry) -> Iterator[Entry]:
        for path in parent.source.iterdir():
            is_directory = path.info.is_dir(follow_symlinks=False)
            if path.name not in UNCOPIED_NAMES and not (is_directory and self._is_output(path)):
                yield (entry := Entry(path, parent.destination / path.name, parent.root))
                if is_directory:
                    yield from self._walk_directory(entry)

    def _is_output(self, path: Path) -> bool:
        return (path / OUTPUT_MARKER).exists() or (self.is_nested and path.resolve() == self.directory.resolve())


def _copy_file(asset: Entry) -> None:
    with replace_atomic(asset.destination, source=asset.source) as temporary_path:
        shutil.copyfile(asset.source, temporary_path)
        status = asset.source.stat()
        os.utime(temporary_path, ns=(status.st_atime_ns, status.st_mtime_ns))


def _copy_symlink(asset: Entry) -> None:
    """A link into the site is made to point into the copy. Any other link keeps its resolved target."""
    target = asset.source.resolve()
    if target.is_relative_to(asset.root.resolve()):
        target = target.relative_to(asset.source.parent.resolve(), walk_up=True)
    asset.destination.unlink(missing_ok=True)
    asset.destination.symlink_to(target)

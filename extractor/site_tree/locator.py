"""Finds where a file belongs in a model's site. The model stores no absolute path, so the tree may be anywhere."""

import os
import posixpath
from collections import defaultdict
from collections.abc import Collection
from functools import cache, cached_property
from itertools import takewhile
from pathlib import Path, PurePosixPath

from extractor.site_tree.fields import read_front_matter
from extractor.site_tree.generators import find_generator
from extractor.site_tree.index import IndexedPage, PageIndex
from extractor.site_tree.paths import normalize_unicode
from extractor.site_tree.titles import PageNames

SAMPLE_SIZE = 24  # pages looked up to test a directory


class PageLocator:
    """Each `Path` parameter is absolute. Results are cached, so one object serves one run."""

    def __init__(self, index: PageIndex, language: str) -> None:
        self._index = index
        paths = sorted(page.address.path for page in index.by_title.values())
        self._sample = paths[:: len(paths) // SAMPLE_SIZE + 1]
        self.find_generator = cache(lambda root: find_generator(root, language))
        self._count_pages = cache(self._count_sample_pages)
        self.is_available = cache(self._is_available)

    def find_root(self, directory: Path) -> Path | None:
        """Return the content directory that is or contains `directory`: the one with most of the site's pages."""
        root = max([directory, *directory.parents], key=self._count_pages)
        # A few files that were copied out of the site are no copy of it.
        return root if self._count_pages(root) > max(len(self._sample) / 2, 1) else None

    def is_outside_content(self, file: Path) -> bool:
        """Return whether `file` is beside the content directory, as a project's README is."""
        return bool(self.find_root(root := self.find_generator(file.parent).content_directory)) and (
            not file.is_relative_to(root)
        )

    def select_pages(self, files: Collection[Path], directory: Path) -> set[Path]:
        """Return the `files`, which were found under `directory`, that are sources of pages."""
        roots = set(filter(None, map(self.find_root, {file.parent for file in files})))
        # A generator's output can have the same file names as its sources.
        roots = {root for root in roots if roots.isdisjoint(root.parents)}
        pages: set[Path] = set()
        for start in {directory if directory.is_relative_to(root) else root for root in roots} or {directory}:
            generator = self.find_generator(start)
            pages.update(generator.content_directory / path for path in generator.list_pages(start))
        return pages.intersection(files)

    def identify_page(self, file: Path | None, names: PageNames) -> IndexedPage | None:
        """Return the page of which `file`, outside any copy of the site, is a copy."""
        parts = normalize_unicode(file.as_posix()).split("/") if file else []
        titles = [names.title, *names.html_title.replace("|", " - ").split(" - ")]
        matches = [page for title in titles for page in self._pages_by_title.get(title.strip(), ())]
        if matches:
            return max(matches, key=lambda page: _count_common_parts(parts, page.address.path))
        # The title was edited. A file name such as `index.md` identifies nothing without its directory.
        suffixes = ("/".join(parts[start:]) for start in range(len(parts) - 1))
        page = next(filter(None, map(self._index.by_path.get, suffixes)), None)
        same_name = self._pages_by_file_name.get(parts[-1], []) if parts else []
        return page or (
            same_name[0] if len(same_name) == 1 and not parts[-1].startswith(("index.", "_index.")) else None
        )

    def infer_path(self, file: Path) -> str | None:
        """Return the path in the site of a new page that is outside any copy of it, if its directory tells."""
        generator = self.find_generator(file.parent)
        if generator.config_paths and file.is_relative_to(generator.content_directory):
            return file.relative_to(generator.content_directory).as_posix()
        parts = normalize_unicode(file.parent.as_posix()).split("/")
        directories = ("/".join(parts[start:]) for start in range(len(parts)))
        return next((f"{directory}/{file.name}" for directory in directories if directory in self._directories), None)

    def _is_available(self, root: Path, path: str) -> bool:
        """Return whether a page has been neither removed nor unpublished since the build."""
        if (file := _find_file(root, path)) is None:
            return False
        generator = self.find_generator(root)
        is_under_content = file.is_relative_to(generator.content_directory)
        path = file.relative_to(generator.content_directory).as_posix() if is_under_content else path
        return generator.is_published(path, read_front_matter(file))

    def _count_sample_pages(self, directory: Path) -> int:
        # This runs for every directory of the input, and nearly all lack the first part of each path.
        return sum(
            _find_file(directory, path) is not None
            for name, paths in self._sample_by_first_part.items()
            if any(os.path.exists(f"{directory}/{form}") for form in {name, normalize_unicode(name)})  # noqa: PTH110
            for path in paths
        )

    @cached_property
    def _sample_by_first_part(self) -> dict[str, list[str]]:
        paths = defaultdict(list)
        for path in self._sample:
            paths[path.partition("/")[0]].append(path)
        return paths

    @cached_property
    def _pages_by_title(self) -> dict[str, list[IndexedPage]]:
        """The pages by title, with and without the qualifier that made it unique."""
        pages = defaultdict(list)
        for title, page in self._index.by_title.items():
            for key in {title, title.rpartition(" (")[0] or title}:
                pages[key].append(page)
        return pages

    @cached_property
    def _pages_by_file_name(self) -> dict[str, list[IndexedPage]]:
        pages = defaultdict(list)
        for path, page in self._index.by_path.items():
            pages[posixpath.basename(path)].append(page)
        return pages

    @cached_property
    def _directories(self) -> set[str]:
        return {str(parent) for path in self._index.by_path for parent in PurePosixPath(path).parents} - {"."}


def _find_file(root: Path, path: str) -> Path | None:
    return next(filter(os.path.isfile, [root / path, root / normalize_unicode(path)]), None)


def _count_common_parts(parts: list[str], path: str) -> int:
    pairs = zip(reversed(parts), reversed(normalize_unicode(path).split("/")), strict=False)
    return len(list(takewhile(lambda pair: pair[0] == pair[1], pairs)))

"""Splits site directories into chunks of pages, which are read as `link` reads them."""

from collections.abc import Collection, Iterator, Sequence
from itertools import batched
from pathlib import Path
from typing import NamedTuple

from extractor.batch.discovery import InputFile, PathFilter, find_files
from extractor.batch.sources import SourceReader
from extractor.errors import WikianchorError
from extractor.formats import MARKUP_FORMATS, ParsedDocument
from extractor.site import Site
from extractor.site_tree import SiteLinker
from extractor.site_tree.fields import Fields
from extractor.site_tree.titles import read_page_names
from extractor.suggestions.sources import SourcePage

FILES_PER_CHUNK = 64


class DirectoryChunk(NamedTuple):
    files: tuple[InputFile, ...]
    reader: SourceReader

    def read_pages(self, site: Site, linker: SiteLinker, excluded_sections: Collection[str]) -> Iterator[SourcePage]:
        for file in self.files:
            for source in filter(None, self.reader.read_sources(file)):
                try:
                    parsed = linker.read_document(
                        source.text,
                        source.format,
                        path=file.path,
                        title=source.title,
                        excluded_sections=excluded_sections,
                    )
                except WikianchorError as error:
                    raise WikianchorError(f"{file.path}: {error}") from error
                path = file.relative_path.as_posix().encode(errors="replace").decode()  # a name may not be UTF-8
                yield SourcePage(parsed.document.title or _read_title(path, parsed.document), parsed, path=path)


def split_directories(
    directories: Sequence[Path], linker: SiteLinker, path_filter: PathFilter, encoding: str | None
) -> list[DirectoryChunk]:
    files = []
    for directory in directories:
        candidates = [file for file in find_files([directory], None, path_filter) if file.format in MARKUP_FORMATS]
        page_paths = linker.select_pages([file.path for file in candidates], directory)
        files += [file for file in candidates if file.path in page_paths]
    return [DirectoryChunk(chunk, SourceReader(encoding)) for chunk in batched(files, FILES_PER_CHUNK, strict=False)]


def _read_title(path: str, document: ParsedDocument) -> str:
    assert document.prose
    return read_page_names(path, document.prose, Fields(document.prose.front_matter)).title

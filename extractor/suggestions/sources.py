"""Splits a dump into chunks of pages, which worker processes read independently."""

from collections.abc import Collection, Iterator, Sequence
from pathlib import Path
from typing import NamedTuple, Protocol

from extractor.dump.files import find_dump_files, is_dump_name, read_header
from extractor.dump.pages import InvalidDumpError
from extractor.dump.partitions import DEFAULT_PARTITION_BYTES, Partition, read_partition, split_dump
from extractor.errors import WikianchorError
from extractor.site import Site, read_site
from extractor.site.urls import split_url
from extractor.site_tree import ParsedPage, SiteLinker

# A small dump is split more finely, so that every process gets work until the end.
TARGET_PARTITION_COUNT = 64
MIN_PARTITION_BYTES = 256 << 10


class SourcePage(NamedTuple):
    title: str
    parsed: ParsedPage
    page_id: int | None = None
    revision_id: int | None = None
    path: str | None = None


class Chunk(Protocol):
    """Consecutive pages. It can be pickled."""

    def read_pages(
        self, site: Site, linker: SiteLinker, excluded_sections: Collection[str]
    ) -> Iterator[SourcePage]: ...


class DumpChunk(NamedTuple):
    partition: Partition

    def read_pages(self, site: Site, linker: SiteLinker, excluded_sections: Collection[str]) -> Iterator[SourcePage]:
        for page in read_partition(self.partition, site):
            if not page.is_article:
                continue
            try:
                parsed = linker.read_document(
                    page.wikitext, "wikitext", title=page.title, excluded_sections=excluded_sections
                )
            except WikianchorError as error:
                raise WikianchorError(f"{self.partition.file_name}, page {page.title}: {error}") from error
            yield SourcePage(page.title, parsed, page.page_id, page.revision_id)


def is_site_directory(path: Path) -> bool:
    """Return whether `path` is a directory without a dump. A site's own XML files, such as a sitemap, are none."""
    return path.is_dir() and not any(_is_dump_file(child) for child in path.iterdir() if is_dump_name(child.name))


def split_dump_files(paths: Sequence[Path], site: Site) -> Iterator[DumpChunk]:
    """Validate the headers of the dump at `paths` at once, and return its chunks lazily."""
    files = find_dump_files(paths)
    for file in files:
        _check_site(file, site)
    byte_count = sum(file.stat().st_size for file in files)
    partition_bytes = min(max(byte_count / TARGET_PARTITION_COUNT, MIN_PARTITION_BYTES), DEFAULT_PARTITION_BYTES)
    return map(DumpChunk, split_dump(files, partition_bytes))


def _is_dump_file(path: Path) -> bool:
    try:
        return path.is_file() and bool(read_header(path))
    except InvalidDumpError:
        return path.suffix == ".bz2"  # a corrupt dump, whose error is reported when it is read


def _check_site(file: Path, site: Site) -> None:
    """Raise if the dump is of another wiki. The model's settings may have replaced the URL of a private wiki."""
    header = read_header(file)
    if b"<base>" not in header:
        return
    dump_site = read_site(header)
    is_same_host = split_url(dump_site.article_url)[0] == split_url(site.article_url)[0]
    is_same_name = site.kind == dump_site.kind == "mediawiki" and site.name == dump_site.name
    if not is_same_host and not is_same_name:
        raise WikianchorError(
            f"{file} is a dump of {dump_site.id} ({dump_site.build_url('')}), but the model links to {site.id} "
            f"({site.build_url('')}). Pass the --model of the dump's wiki."
        )

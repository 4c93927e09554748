"""A directory of Markdown or HTML files as the source of a build.

Links are resolved against the whole directory, so the driver reads the files and the tasks only tokenize.
"""

import hashlib
from collections.abc import Iterator
from functools import partial
from pathlib import Path
from typing import Any

import msgspec
import numpy as np
import pyarrow as pa
import xxhash

from extractor.site_tree import SiteDirectory
from extractor.stats.manifest import SourceFile
from extractor.stats.schemas import PAGES_SCHEMA
from jobs.build.sources.source import ArticleContent, PageKind, SourceJob, SourcePage, hash_page
from jobs.build.spark.parquet import Batches, decode_tables, read_binary_files, write_from_driver
from jobs.build.spark.session import get_task_count
from jobs.build.spark.storage import Location
from jobs.build.workspace import Counters

MIN_PARTITION_BYTES, MAX_PARTITION_BYTES = 256 << 10, 32 << 20
MAX_PAGE_ID = (1 << 31) - 1
PAGE_SCHEMA = pa.schema(
    [
        *PAGES_SCHEMA,
        ("aliases", pa.list_(pa.string())),
        ("text", pa.large_string()),
        ("link_starts", pa.list_(pa.int32())),
        ("link_ends", pa.list_(pa.int32())),
        ("link_targets", pa.list_(pa.string())),
    ]
)


class SiteDirectorySource:
    def __init__(self, root: Path, content: SiteDirectory) -> None:
        pages = sorted(content.pages, key=lambda page: page.path)
        columns = {name: [getattr(page, name) for page in pages] for name in PAGE_SCHEMA.names}
        page_ids = pa.array(assign_page_ids(columns["path"]), pa.int64())
        self._pages = pa.table(columns, schema=PAGE_SCHEMA).append_column("page_id", page_ids)
        self.site = content.site
        self.date: str | None = None
        # The digest is of what was read, so it also covers the site generator's configuration.
        serialized = msgspec.json.encode(columns)
        self.files = [SourceFile(root.resolve().name, len(serialized), hashlib.sha256(serialized).hexdigest())]

    def create_jobs(self, directory: Location) -> Iterator[SourceJob]:
        write_from_driver(self._pages.select(PAGES_SCHEMA.names), directory / "pages")
        size, task_count = self._pages.nbytes, get_task_count(directory.spark)
        partition_count = max(1, min(task_count, size // MIN_PARTITION_BYTES), size // MAX_PARTITION_BYTES)
        for index in range(min(partition_count, len(self._pages))):
            rows = np.arange(index, len(self._pages), partition_count)
            write_from_driver(self._pages.take(rows), directory / "partitions", index)
        yield SourceJob(read_binary_files(directory / "partitions"), partial(_read_pages, self.files[0].name))
        (directory / "partitions").delete()

    def check_index(self, index: pa.Table) -> None:
        """Do nothing: the reader of the directory has validated it."""

    def detect_completeness(self, index_directory: Location, counters: Counters) -> tuple[bool, str]:
        return True, "it is a site directory"


def assign_page_ids(paths: list[str]) -> list[int]:
    """Derive distinct ids from `paths`, so that a page keeps its id, and so its hold-out rank, between builds."""
    page_ids: dict[int, None] = {}
    for path in paths:
        page_id = xxhash.xxh3_64_intdigest(path.encode()) % MAX_PAGE_ID + 1
        while page_id in page_ids:
            page_id = page_id % MAX_PAGE_ID + 1
        page_ids[page_id] = None
    return list(page_ids)


def _read_pages(source_name: str, batches: Batches) -> Iterator[SourcePage]:
    for table in decode_tables(batches):
        for row in table.to_pylist():
            page_id, title = row["page_id"], row["title"]
            content = msgspec.json.encode([row[name] for name in ("text", "link_starts", "link_ends", "link_targets")])
            source_hash, parse = hash_page(page_id, title, content), partial(_convert_row, row)
            yield SourcePage(source_name, PageKind.ARTICLE, page_id, title, source_hash=source_hash, parse=parse)
            for alias in row["aliases"]:
                yield SourcePage(source_name, PageKind.REDIRECT, title=alias, redirect=title)


def _convert_row(row: dict[str, Any]) -> ArticleContent:
    starts, ends = np.array(row["link_starts"], np.int32), np.array(row["link_ends"], np.int32)
    return ArticleContent(row["text"], starts, ends, row["link_targets"])

"""Reads the Parquet tables of one build."""

from collections.abc import Collection, Iterator
from contextlib import contextmanager
from functools import cached_property
from pathlib import Path

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc
import pyarrow.parquet as pq

from extractor.arrays import MISSING, Int32Array
from extractor.errors import WikianchorError
from extractor.languages import get_stored_language
from extractor.site import SitePage
from extractor.stats.manifest import read_manifest
from extractor.stats.pair_counter import PairCounts
from extractor.stats.schemas import PAGES_SCHEMA, SCHEMAS

PAIR_BATCH_SIZE = 500_000
ARTICLE_BATCH_SIZE = 2000
ARTICLE_COLUMNS = ["page_id", "title", "text", "links", "disambiguation", "token_lengths"]
# The manifest's counts "links" and "pages" are of what was read, and not the rows of those tables.
_ROW_COUNT_NAMES = {"links": "link_graph_edges", "pages": "articles"}
_SCHEMAS = {**SCHEMAS, "pages": PAGES_SCHEMA}


class StatsReader:
    def __init__(self, directory: Path) -> None:
        self.directory = directory
        self.manifest = read_manifest(directory)
        self.language = get_stored_language(self.manifest.site.language, self.manifest.tokenizer, directory)
        self._cached_articles = self._get_schema("articles", ARTICLE_COLUMNS).empty_table()

    @cached_property
    def article_summaries(self) -> pa.Table:
        """The page_id, disambiguation, link_count and token_count of each article, by ascending page id."""
        batches = [
            pa.record_batch(
                {
                    "page_id": batch["page_id"],
                    "disambiguation": batch["disambiguation"],
                    "link_count": _count_labeled_links(batch["links"]),
                    "token_count": pc.binary_length(batch["token_lengths"]),
                }
            )
            for batch in self.read_batches(
                "articles", ["page_id", "disambiguation", "links.list.element.label", "token_lengths"]
            )
        ]
        return pa.Table.from_batches(batches).sort_by("page_id")

    def read_articles(self, page_ids: Collection[int]) -> pa.Table:
        """Return `ARTICLE_COLUMNS` of `page_ids`, by page id. Rows are cached, as finding them scans the table."""
        requested, cached = np.fromiter(page_ids, np.int64, len(page_ids)), self._cached_articles
        uncached = np.setdiff1d(np.intersect1d(requested, self.article_summaries["page_id"]), cached["page_id"])
        if len(uncached):
            batches = self.read_batches("articles", ARTICLE_COLUMNS)
            rows = [batch.filter(np.isin(batch["page_id"], uncached)).cast(cached.schema) for batch in batches]
            cached = self._cached_articles = pa.concat_tables([cached, pa.Table.from_batches(rows)])
        return cached.filter(pc.is_in(cached["page_id"], pa.array(requested))).sort_by("page_id")

    def read_targets(self) -> pa.Table:
        """Return `targets`. Format 1 has no title list, so there a page exists if it has a page id."""
        if self.manifest.format_version > 1:
            return self.read_table("targets")
        targets = self.read_table("targets", [name for name in SCHEMAS["targets"].names if name != "exists"])
        return targets.append_column("exists", targets["page_id"].is_valid())

    def read_site_pages(self) -> list[SitePage]:
        if self.manifest.site.kind != "directory":
            return []
        return [SitePage(row["title"], row["path"], row["url"]) for row in self.read_table("pages").to_pylist()]

    def count_pairs(self) -> int:
        return sum(file.metadata.num_rows for file in self._open_files("pairs"))

    def read_pairs(self) -> Iterator[PairCounts]:
        """Yield the `pairs` table in batches. No x spans two batches."""
        remainder = PairCounts(*np.zeros((4, 0), np.int32))
        names = ["x", "y", "docs", "anchor_docs"]
        for batch in self.read_batches("pairs", names, PAIR_BATCH_SIZE):
            columns = [
                np.concatenate([head, batch[name].to_numpy()]) for name, head in zip(names, remainder, strict=True)
            ]
            end = len(columns[0]) - np.count_nonzero(columns[0] == columns[0][-1])
            yield PairCounts(*(column[:end] for column in columns))
            remainder = PairCounts(*(column[end:] for column in columns))
        yield remainder

    def read_table(self, name: str, columns: list[str] | None = None) -> pa.Table:
        schema = self._get_schema(name, columns or _SCHEMAS[name].names)
        batches = self.read_batches(name, schema.names, 1 << 20)
        return pa.Table.from_batches([batch.cast(schema) for batch in batches], schema)

    def read_batches(
        self, name: str, columns: list[str], batch_size: int = ARTICLE_BATCH_SIZE
    ) -> Iterator[pa.RecordBatch]:
        for file in self._open_files(name):
            with _translate_read_errors(self.directory / name):
                yield from filter(len, file.iter_batches(batch_size, columns=columns))

    def _get_schema(self, name: str, columns: list[str]) -> pa.Schema:
        return pa.schema([_SCHEMAS[name].field(column) for column in columns])

    def _open_files(self, name: str) -> Iterator[pq.ParquetFile]:
        row_count = 0
        with _translate_read_errors(self.directory / name):
            for path in sorted((self.directory / name).iterdir()):
                if path.suffix == ".parquet" and not path.name.startswith((".", "_")):
                    with pq.ParquetFile(path, pre_buffer=False) as file:
                        row_count += file.metadata.num_rows
                        yield file
            count_name = _ROW_COUNT_NAMES.get(name, name)
            if row_count != (expected := self.manifest.counts.get(count_name, row_count)):
                raise OSError(f"it has {row_count:,} rows, expected {expected:,}")


def _count_labeled_links(links: pa.ListArray) -> np.ndarray:
    has_label = pc.not_equal(pc.struct_field(pc.list_flatten(links), "label"), "")
    return np.bincount(pc.list_parent_indices(links).filter(has_label), minlength=len(links))


@contextmanager
def _translate_read_errors(table_directory: Path) -> Iterator[None]:
    try:
        yield
    except (pa.ArrowInvalid, OSError) as error:
        raise WikianchorError(
            f"The table {table_directory} cannot be read ({error}). "
            "Copy it again, or rebuild it with `wikianchor-jobs build`."
        ) from error


def find_indices(values: pa.ChunkedArray | pa.Array, value_set: pa.ChunkedArray | pa.Array) -> Int32Array:
    """Return the index of each of `values` in `value_set`, or MISSING."""
    return np.array(pc.index_in(values, value_set).fill_null(MISSING), np.int32)

"""The task of the `articles` stage: parses and tokenizes each article once."""

from collections.abc import Iterable
from typing import Any

import numpy as np
import pyarrow as pa

from extractor.arrays import Int64Array, compute_offsets
from extractor.languages.language import Language
from extractor.stats.article_batches import pack_segment_offsets
from extractor.stats.schemas import LINK, SCHEMAS, SUMMARY
from jobs.build.sources.source import ArticleContent, PageKind, SourcePage
from jobs.build.spark.parquet import NamedTables

# About 10 MB: small enough to balance the later stages, and large enough to keep the file count low.
CHARACTERS_PER_FILE = 6_000_000
INDEX_SCHEMA = pa.schema(
    [
        ("file", pa.dictionary(pa.int32(), pa.string())),
        ("kind", pa.string()),
        ("page_id", pa.int64()),
        ("title", pa.string()),
        ("phrase", pa.string()),
        ("redirect", pa.string()),
        ("timestamp", pa.string()),
        ("source_hash", pa.int64()),
    ]
)
SUMMARY_SCHEMA = pa.schema(
    [
        ("page_id", pa.int64()),
        ("source_hash", pa.int64()),
        ("disambiguation", pa.bool_()),  # by the site's known templates only
        ("resembles_disambiguation", pa.bool_()),
        ("templates", pa.list_(pa.string())),
    ]
)
TEMPLATE_SCHEMA = pa.schema([("name", pa.string()), ("has_switch", pa.bool_()), ("included", pa.list_(pa.string()))])


def parse_pages(pages: Iterable[SourcePage], language: Language, reusable_hashes: Int64Array) -> NamedTables:
    """Yield `articles`, their summary, `templates` and an `index` of all pages. `reusable_hashes` is sorted."""
    index, templates = [], []
    buffer = ArticleBuffer(language)
    for page in pages:
        kind = page.kind
        if page.parse and page.source_hash is not None:
            position = reusable_hashes.searchsorted(page.source_hash)
            if position < len(reusable_hashes) and reusable_hashes[position] == page.source_hash:
                kind = PageKind.REUSED_ARTICLE
            else:
                buffer.add_article(page, page.parse())
        phrase = page.title and language.get_match_key(page.title)
        index.append(
            (page.file_name, kind, page.page_id, page.title, phrase, page.redirect, page.timestamp, page.source_hash)
        )
        if page.template:
            templates.append(page.template)
        if buffer.character_count >= CHARACTERS_PER_FILE:
            yield from buffer.to_tables()
            buffer = ArticleBuffer(language)
    yield from buffer.to_tables()
    if templates:
        yield "templates", create_table(templates, TEMPLATE_SCHEMA)
    if index:
        yield "index", create_table(index, INDEX_SCHEMA)


def create_table(rows: Iterable[tuple[Any, ...]], schema: pa.Schema) -> pa.Table:
    return pa.table(list(zip(*rows, strict=True)), schema=schema)


class ArticleBuffer:
    def __init__(self, language: Language) -> None:
        self.character_count = 0
        self._language = language
        self._pages: list[tuple[int | None, str | None, int | None]] = []
        self._contents: list[ArticleContent] = []

    def add_article(self, page: SourcePage, content: ArticleContent) -> None:
        self._pages.append((page.page_id, page.title, page.source_hash))
        self._contents.append(content)
        self.character_count += len(content.text)

    def to_tables(self) -> NamedTables:
        if not self._pages:
            return
        # Segmenting the texts in one loop, apart from parsing, keeps the tokenizer's dictionary in the CPU cache.
        labels, token_lengths = [], []
        for content in self._contents:
            segmentation = self._language.segment_text(content.text)
            labels += self._language.get_span_keys(segmentation, content.link_starts, content.link_ends)
            token_lengths.append(pack_segment_offsets(segmentation.segment_offsets))
        page_ids, titles, hashes = zip(*self._pages, strict=True)
        texts, starts, ends, targets, flags, resemblances, templates = zip(*self._contents, strict=True)
        fields = [np.concatenate(starts), np.concatenate(ends), [t for row in targets for t in row], labels]
        links = pa.ListArray.from_arrays(
            compute_offsets(list(map(len, starts))).astype(np.int32),
            pa.StructArray.from_arrays(
                [pa.array(values, field.type) for values, field in zip(fields, LINK, strict=True)], fields=list(LINK)
            ),
        )
        columns = [page_ids, titles, texts, links, flags, token_lengths, hashes]
        yield "articles", pa.table(columns, schema=SCHEMAS["articles"])
        yield SUMMARY, pa.table([page_ids, hashes, flags, resemblances, templates], schema=SUMMARY_SCHEMA)

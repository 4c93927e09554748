"""Links the pages of one chunk, and selects the links to suggest."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

import msgspec
import numpy as np

from extractor.anchor import Anchor
from extractor.arrays import decode_code_points, encode_code_points
from extractor.formats import ParsedDocument
from extractor.linking.extractor import Extractor
from extractor.linking.options import LinkOptions
from extractor.linking.queries import split_batches
from extractor.site_tree import ParsedPage, SiteLinker
from extractor.suggestions.records import PageSuggestions, create_links
from extractor.suggestions.sources import Chunk, SourcePage
from extractor.suggestions.targets import TargetFilter
from extractor.wikitext import parse
from extractor.wikitext.text_nodes import MASK, mask_markup


class ChunkResult(NamedTuple):
    page_count: int
    link_count: int
    lines: list[tuple[float, bytes]]  # the link density and the JSON line of each page with suggestions


@dataclass(frozen=True)
class Suggester:
    extractor: Extractor
    options: LinkOptions
    excluded_sections: tuple[str, ...] = ()
    target_filter: TargetFilter | None = None
    max_suggestions: int | None = None  # per page

    def suggest_links(self, chunk: Chunk) -> ChunkResult:
        page_count = link_count = 0
        lines = []
        pages = chunk.read_pages(self.extractor.site, self._linker, self.excluded_sections)
        for batch in split_batches(pages, lambda page: len(page.parsed.text)):
            page_count += len(batch)
            for page, anchors in zip(batch, self._select_anchors([page.parsed for page in batch]), strict=True):
                if anchors and not _is_disambiguation(page.parsed.document):
                    record = _create_record(page, anchors)
                    lines.append((record.link_density, msgspec.json.encode(record) + b"\n"))
                    link_count += len(anchors)
        return ChunkResult(page_count, link_count, lines)

    def _select_anchors(self, pages: Sequence[ParsedPage]) -> Iterator[list[Anchor]]:
        for document in self._linker.link_documents(pages, self._link_options, False):
            anchors = [
                anchor
                for anchor, text_anchor in zip(document.anchors, document.text_anchors, strict=True)
                if not self.target_filter
                or self.target_filter.accepts(self.extractor, self.options, text_anchor, document.text)
            ]
            best_anchors = sorted(anchors, key=lambda anchor: -anchor.score)[: self.max_suggestions]
            yield sorted(best_anchors, key=lambda anchor: anchor.start)

    @cached_property
    def _linker(self) -> SiteLinker:
        return SiteLinker(self.extractor)

    @cached_property
    def _link_options(self) -> LinkOptions:
        return self.target_filter.extend_options(self.options) if self.target_filter else self.options


def _is_disambiguation(document: ParsedDocument) -> bool:
    """Each entry of such a page has exactly one link, by convention."""
    return document.input_format == "wikitext" and parse(document.source, document.site).disambiguation


def _create_record(page: SourcePage, anchors: list[Anchor]) -> PageSuggestions:
    document = page.parsed.document
    assert document.prose
    return PageSuggestions(
        title=page.title,
        page_id=page.page_id,
        revision_id=page.revision_id,
        path=page.path,
        existing_link_count=len(document.prose.linked_spans),
        text_length=len(document.text),
        links=create_links(anchors, *_mask_source(document)),
    )


def _mask_source(document: ParsedDocument) -> tuple[str, str]:
    """Return the plain text and the top-level text of the source. Outside wikitext, both are its linkable text."""
    if document.input_format == "wikitext":
        return mask_markup(document.source, document.site)
    assert document.prose
    source, offsets = (
        encode_code_points(document.source),
        document.prose.source_offsets[document.prose.source_lengths == 1],
    )
    masked = np.full_like(source, ord(MASK))
    masked[offsets] = source[offsets]
    return (text := decode_code_points(masked)), text

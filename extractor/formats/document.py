"""A document with its anchors, and its rendering in each output format."""

from collections.abc import Callable
from dataclasses import dataclass, field
from functools import partial
from typing import Any

import orjson

from extractor.anchor import Anchor
from extractor.errors import WikianchorError
from extractor.formats import terminal, tsv
from extractor.formats.spans import Span
from extractor.formats.syntax import MARKUP_FORMATS, OUTPUT_FORMATS, Insertion, load_syntax, split_at_spans
from extractor.linking.records import Candidate
from extractor.site import JAPANESE_WIKIPEDIA, Site


@dataclass(slots=True)
class LinkedDocument:
    id: str | int | None
    source: str
    input_format: str
    anchors: list[Anchor]  # offsets into `source`
    text: str  # the visible text of `source`
    text_anchors: list[Anchor]  # the same anchors, with offsets into `text`
    candidates: list[Candidate] | None = None  # offsets into `source`
    headline: LinkedDocument | None = None
    site: Site = JAPANESE_WIKIPEDIA
    # By `Anchor.start`, the labels that include the emphasis delimiters around their anchor.
    label_spans: dict[int, Span] = field(default_factory=dict)

    def to_dict(self) -> dict[str, Any]:
        record: dict[str, Any] = {"id": self.id}
        for prefix, part in (("", self), ("headline_", self.headline)):
            if part is not None:
                record[f"{prefix}anchors"] = [anchor.to_dict() for anchor in part.anchors]
                if part.candidates is not None:
                    record[f"{prefix}candidates"] = [candidate.to_dict() for candidate in part.candidates]
        return record

    def get_insertions(self, format_link: Callable[[str, Anchor], tuple[str, str]] | None = None) -> list[Insertion]:
        """Return the markup to insert into `source` for each anchor, in order. `input_format` must be a markup.

        `format_link(label, anchor)` returns the markup before and after a label, in place of the format's own.
        """
        format_link = format_link or partial(load_syntax(self.input_format).format_link, site=self.site)
        insertions = []
        for anchor in self.anchors:
            start, end = self.label_spans.get(anchor.start, (anchor.start, anchor.end))
            insertions.append(Insertion(start, end, *format_link(self.source[start:end], anchor)))
        return insertions

    def render(self, output_format: str, *, header: bool = True) -> str:
        """Return the result in `output_format`: in its own markup the source with links, in another only its text."""
        if output_format == "json":
            return orjson.dumps(self.to_dict(), option=orjson.OPT_APPEND_NEWLINE).decode()
        if output_format in MARKUP_FORMATS:
            return self._render_source() if output_format == self.input_format else self._render_text(output_format)
        parts = [("headline", self.headline), ("body", self)] if self.headline else [("body", self)]
        if output_format == "tsv":
            rows = "".join(tsv.format_rows(self.id, name, part.anchors, part.candidates) for name, part in parts)
            return tsv.format_header(explained=self.candidates is not None) + rows if header else rows
        if output_format == "terminal":
            return "".join(terminal.format_document(part.text, part.text_anchors, part.candidates) for _, part in parts)
        raise WikianchorError(f"output_format must be one of {', '.join(OUTPUT_FORMATS)}, got {output_format!r}.")

    def _render_source(self) -> str:
        parts = split_at_spans(self.source, self.get_insertions())
        return "".join(insertion.before + part + insertion.after if insertion else part for part, insertion in parts)

    def _render_text(self, markup: str) -> str:
        syntax = load_syntax(markup)
        parts = []
        for part, anchor in split_at_spans(self.text, self.text_anchors):
            escaped = syntax.escape_text(part)
            parts.append(escaped.join(syntax.format_link(escaped, anchor, self.site)) if anchor else escaped)
            if anchor and markup == "wikitext" and self.site.link_trail_pattern.match(self.text, anchor.end):
                parts.append("<nowiki/>")  # or the letters that follow would become part of the label
        return "".join(parts)

"""The regions that an author or a caller excludes from linking."""

import re
import unicodedata
from bisect import bisect_right
from collections.abc import Collection

from extractor.formats.spans import Heading, Span

# In the comment syntax of HTML, MDX, Go, Jinja, ERB or Obsidian.
_OPT_OUT_MARKER = re.compile(r"(?:<!--|/\*|\{#|<%#|%%)-?\s*+wikianchor\s*+:\s*+(off|on)\b", re.IGNORECASE)
_MARKER_NAMES = ("wikianchor", "Wikianchor", "WikiAnchor", "WIKIANCHOR")
_HEADING_ATTRIBUTES = re.compile(r"\{[^{}]*\}\s*\Z|¶")


def find_opt_out_spans(source: str, code_spans: list[Span]) -> list[Span]:
    """Return the spans from each `wikianchor:off` comment to the next `wikianchor:on`, or to the end of `source`."""
    if not any(name in source for name in _MARKER_NAMES):
        return []
    spans, code_starts = [], [start for start, _ in code_spans]
    region_start = None
    for marker in _OPT_OUT_MARKER.finditer(source):
        index = bisect_right(code_starts, marker.start())
        if index and code_spans[index - 1][1] > marker.start():
            continue
        if marker[1].lower() == "off":
            region_start = marker.start() if region_start is None else region_start
        elif region_start is not None:
            spans.append((region_start, marker.end()))
            region_start = None
    return spans if region_start is None else [*spans, (region_start, len(source))]


def find_section_spans(headings: list[Heading], excluded_sections: Collection[str], source_length: int) -> list[Span]:
    """Return the source spans of the sections, subsections included, whose headings are in `excluded_sections`."""
    if not excluded_sections:
        return []
    keys = set(map(_normalize_heading, excluded_sections))
    spans, section = [], None
    for heading in headings:
        if section and heading.level <= section.level:
            spans.append((section.source_start, heading.source_start))
            section = None
        if section is None and _normalize_heading(heading.text) in keys:
            section = heading
    return spans if section is None else [*spans, (section.source_start, source_length)]


def _normalize_heading(text: str) -> str:
    return " ".join(unicodedata.normalize("NFKC", _HEADING_ATTRIBUTES.sub("", text)).casefold().split()).strip("# ")

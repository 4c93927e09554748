"""The visible text of a marked-up document, with the source offset of each character."""

import re
from collections.abc import Iterable
from dataclasses import dataclass, field
from functools import cached_property
from typing import Any

import numpy as np
from numpy.typing import NDArray

from extractor.formats.front_matter import FrontMatter
from extractor.formats.spans import AtomicSpan, Heading, Link, Span

__all__ = ["Heading", "Link", "Prose"]

_ZERO_RUN = re.compile(rb"\x00\x00*+")


@dataclass
class Prose:
    """Adding links to the source leaves `text` unchanged, which makes linking idempotent."""

    text: str
    source_offsets: NDArray[np.int32]  # the start of each character in the source, ascending
    source_lengths: NDArray[np.uint8]  # its length in the source (`&amp;` is 5), or 0 if it is not linkable
    barriers: list[int]  # offsets of markup between two characters, which no link may cross
    linked_spans: list[Span]  # the labels of existing links to the site's articles, ascending
    linked_titles: set[str]  # the articles that the document links, inside or outside its prose
    headings: list[Heading] = field(default_factory=list)
    links: list[Link] = field(default_factory=list)  # every existing link, whatever its destination
    atomic_spans: list[AtomicSpan] = field(default_factory=list)
    block_ends: set[int] = field(default_factory=set)  # the offsets of line feeds that are not soft line breaks
    title: str | None = None  # the text of <title>
    raw_front_matter: FrontMatter | None = None

    @cached_property
    def front_matter(self) -> dict[str, Any]:
        """The parsed front matter; empty if it is absent or invalid."""
        return self.raw_front_matter.parse() if self.raw_front_matter else {}

    def exclude_spans(self, spans: Iterable[Span]) -> Prose:
        """Make spans of `text` unlinkable, and return this object."""
        view = self.source_lengths.data  # several times faster than NumPy on short slices
        for start, end in merge_spans(spans):
            view[start:end] = bytes(len(view[start:end]))
        return self

    def exclude_matches(self, pattern: re.Pattern[str]) -> Prose:
        """Make the matches of `pattern` in `text` unlinkable, and return this object."""
        return self.exclude_spans(match.span() for match in pattern.finditer(self.text))

    def exclude_source_spans(self, spans: Iterable[Span]) -> Prose:
        """Make the text that comes from spans of the source unlinkable, and return this object."""
        offsets = np.array(merge_spans(spans), np.int32)
        return self.exclude_spans(self.source_offsets.searchsorted(offsets).tolist()) if len(offsets) else self

    def get_excluded_spans(self) -> list[Span]:
        """Return the unlinkable spans of `text`, and an empty span for each barrier."""
        spans = [run.span() for run in _ZERO_RUN.finditer(self.source_lengths.tobytes())]
        return [*spans, *zip(self.barriers, self.barriers, strict=True)]

    def get_source_span(self, start: int, end: int) -> Span:
        last = end - 1
        return self.source_offsets.item(start), self.source_offsets.item(last) + (self.source_lengths.item(last) or 1)


def merge_spans(spans: Iterable[Span]) -> list[Span]:
    """Return the union of `spans` as disjoint spans in ascending order."""
    merged: list[Span] = []
    for start, end in sorted(spans):
        if not merged or start > merged[-1][1]:
            merged.append((start, end))
        elif end > merged[-1][1]:
            merged[-1] = merged[-1][0], end
    return merged

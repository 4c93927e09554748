"""The document model of anchor and coreference corpora.

`source` holds the JSON value that an object was decoded from, so that the encoder can preserve unknown fields.
"""

from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import Any

from extractor.errors import WikianchorError

# Each span is written with its text, so unbounded nesting would make the output quadratic in the input.
MAX_DEPTH = 100

type Offsets = tuple[int, int]


@dataclass(frozen=True, slots=True)
class Span:
    """Half-open code point offsets into a document's text."""

    start: int
    end: int
    title: str | None = None  # the link target; None is NIL
    source: Any = field(default=None, compare=False, repr=False)

    @property
    def offsets(self) -> Offsets:
        return self.start, self.end


@dataclass(frozen=True, slots=True)
class Mention:
    """A member of a coreference chain."""

    start: int
    end: int
    minimal: tuple[Offsets, ...] = ()  # MUC's MIN: a response mention must contain one of these spans
    optional: bool = False
    source: Any = field(default=None, compare=False, repr=False)

    @property
    def offsets(self) -> Offsets:
        return self.start, self.end


@dataclass(slots=True)
class Document:
    id: str
    text: str
    headline: str | None = None
    anchors: list[Span] = field(default_factory=list)
    chains: list[list[Mention]] = field(default_factory=list)
    title: str | None = None  # the page's own title on its site
    # Distinguishes "labelled, with no link" from "unlabelled" when `anchors` is empty.
    has_anchors: bool = field(default=False, compare=False)
    source: dict[str, Any] | None = field(default=None, compare=False, repr=False)


def check_depth(spans: Sequence[Span | Mention], description: str) -> None:
    """Raise if more than `MAX_DEPTH` of `spans` cover one character."""
    starts, ends = sorted(span.start for span in spans), sorted(span.end for span in spans)
    if any(start < end for start, end in zip(starts[MAX_DEPTH:], ends, strict=False)):
        raise WikianchorError(f"{description} are nested more than {MAX_DEPTH} deep.")

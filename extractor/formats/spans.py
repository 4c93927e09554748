"""The records that readers return. All offsets are half-open code point offsets."""

from typing import Literal, NamedTuple

type Span = tuple[int, int]
type LinkKind = Literal["inline", "reference", "autolink", "wikilink", "html"]


class Link(NamedTuple):
    """A link that the document has already."""

    start: int  # of the label in the prose text; equal to `end` if the label is not prose
    end: int
    source_start: int  # of the whole link in the source
    source_end: int
    label_start: int  # of the label in the source
    label_end: int
    destination: str  # with backslash escapes and entities decoded, and template tags as written
    kind: LinkKind
    is_navigation: bool = False  # in a menu, header, footer or sidebar, which every page of a site repeats


class Heading(NamedTuple):
    source_start: int
    level: int
    text: str


class AtomicSpan(NamedTuple):
    """Text such as `Node.js` or a bold phrase, which an anchor may cover entirely but not in part."""

    start: int
    end: int
    excluded: tuple[Span, ...]  # what an anchor that does not cover the whole span must not overlap
    source_span: Span | None = None  # where the link markup goes, if it must enclose the emphasis delimiters

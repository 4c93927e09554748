"""Finds where a Markdown link would change which delimiters form emphasis.

CommonMark decides whether `*` opens or closes emphasis by the characters on both sides of it, and link brackets are
punctuation: `は**[東京](…)**の` is not bold. A phrase that fills its emphasis is linked as `は[**東京**](…)の`.
"""

import re
import unicodedata
from typing import NamedTuple

from extractor.formats.prose import Prose
from extractor.formats.spans import AtomicSpan, Span

# Not `\*`, `a * b` or `snake_case`.
_UNMATCHED_DELIMITER = re.compile(r"[*_](?<!(?<!\\)\\.)(?:(?<!\s.)|(?!\s))(?:(?<![^\W_]_)|(?![^\W_]))")
# Beside a link these make an image, a reference, an escape, a footnote, an attribute list or another delimiter.
_UNSAFE_BEFORE_LINK = frozenset("!][\\^@<*_~=\"'")
_UNSAFE_AFTER_LINK = frozenset("{*_~=\"'")


class Emphasis(NamedTuple):
    start: int  # of its content in the prose text
    end: int
    source_start: int  # including the delimiters
    source_end: int
    block_index: int


def has_unmatched_delimiter(markup: str, start: int, end: int) -> bool:
    """Return whether the literal text from `start` to `end` has a delimiter that could still pair with another."""
    match = _UNMATCHED_DELIMITER.search(markup, start, end + 1)
    return match is not None and match.start() < end


def restrict_emphasis(prose: Prose, markup: str, emphases: list[Emphasis], unbalanced_blocks: set[int]) -> None:
    """Add to `prose` the restrictions around `emphases`.

    `unbalanced_blocks` have nested or unmatched delimiters. In any other block each delimiter has one possible partner,
    so the rendering changes only if that pair breaks.
    """
    excluded: list[Span] = []
    for emphasis in emphases:
        start, end, source_start, source_end, block_index = emphasis
        is_balanced = block_index not in unbalanced_blocks
        edges = []
        if not _is_boundary(prose.text[start - 1 : start], markup[source_start - 1 : source_start], is_balanced):
            edges.append((start, start + 1))
        if not _is_boundary(prose.text[end : end + 1], markup[source_end : source_end + 1], is_balanced):
            edges.append((max(end - 1, 0), end))
        if not is_balanced:
            excluded += [*edges, (max(start - 1, 0), start), (end, end + 1)]
        elif edges and _can_enclose(prose.text, markup, emphasis):
            prose.atomic_spans.append(AtomicSpan(start, end, tuple(edges), (source_start, source_end)))
        else:
            excluded += edges
    prose.exclude_spans(excluded)


def _is_boundary(text_character: str, source_character: str, is_balanced: bool) -> bool:
    """Return whether a delimiter with this character outside it still works with a link bracket inside it."""
    if not source_character or source_character in " \t\r\n":
        return True
    # The source alone would not do: it changes to a bracket when the adjacent phrase is linked.
    return is_balanced and all(
        character == "\n" or unicodedata.category(character).startswith(("P", "Zs"))
        for character in text_character + source_character
    )


def _can_enclose(text: str, markup: str, emphasis: Emphasis) -> bool:
    start, end, source_start, source_end, _ = emphasis
    before = text[start - 1 : start] + markup[source_start - 1 : source_start]
    after = text[end : end + 1] + markup[source_end : source_end + 1]
    has_tag = markup.find("<", source_start, source_end) >= 0  # its element could end outside the link
    return not has_tag and _UNSAFE_BEFORE_LINK.isdisjoint(before) and _UNSAFE_AFTER_LINK.isdisjoint(after)

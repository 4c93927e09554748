"""Compares the contexts of two links that have the same markup."""

import re
from itertools import takewhile

from extractor.batch.undo.records import Occurrence

STRONG_OVERLAP, WEAK_OVERLAP = 0.7, 0.4
MIN_COMMON_BYTES = 12  # of identical text beside a link: 4 CJK characters, or 12 Latin letters
SEARCH_RADIUS = 50_000  # characters
NON_WORD = re.compile(r"<[^<>]*>|\W+")


def get_line_key(occurrence: Occurrence) -> tuple[str, str, str]:
    """Return the markup and the context within its line, which survive when the line is moved."""
    return occurrence.span.markup, *_split_context(occurrence)[1:3]


def is_same_link(old: Occurrence, new: Occurrence, text: str) -> bool:
    """Return whether `new`, a link in `text`, is the recorded link `old` after an edit."""
    if get_line_key(old) == get_line_key(new):
        return True
    above, line, below = map(_compute_overlap, extract_trigrams(old), extract_trigrams(new), strict=True)
    if line >= STRONG_OVERLAP:
        return True
    (_, old_left, old_right, _), (_, new_left, new_right, _) = _split_context(old), _split_context(new)
    # The recorded line is present without the link: the author removed it, and `new` is another link.
    start, unlinked = new.span.start, old_left + old.span.label + old_right
    if (old_left or old_right) and unlinked in text[max(start - SEARCH_RADIUS, 0) : start + SEARCH_RADIUS]:
        return False
    sides = ((old_left[::-1], new_left[::-1]), (old_right, new_right))
    common_bytes = sum(len(NON_WORD.sub("", _get_common_prefix(*side)).encode()) for side in sides)
    return line >= WEAK_OVERLAP or common_bytes >= MIN_COMMON_BYTES or min(above, below) >= STRONG_OVERLAP


def _split_context(occurrence: Occurrence) -> tuple[str, str, str, str]:
    """Return the preceding lines, the link's own line to its left and right, and the following lines."""
    above, _, left = occurrence.left_context.rpartition("\n")
    right, _, below = occurrence.right_context.partition("\n")
    return above, left.lstrip(), right.rstrip(), below


def extract_trigrams(occurrence: Occurrence) -> list[set[str]]:
    """Return the character trigrams of the words above, within and below the link's line."""
    above, left, right, below = (NON_WORD.sub("", part) for part in _split_context(occurrence))
    parts = f"{above}\0\0" if above else "", f"{left}\0{right}", f"\0\0{below}" if below else ""
    return [{part[index : index + 3] for index in range(len(part) - 2)} for part in parts]


def compute_dice(first: set[str], second: set[str]) -> float:
    return 2 * len(first & second) / (len(first) + len(second)) if first or second else 1


def _compute_overlap(first: set[str], second: set[str]) -> float:
    return len(first & second) / max(min(len(first), len(second)), 1)


def _get_common_prefix(first: str, second: str) -> str:
    return first[: sum(1 for _ in takewhile(bool, map(str.__eq__, first, second, strict=False)))]

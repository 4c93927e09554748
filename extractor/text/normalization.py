"""NFKC normalization that maps each normalized position back to its source offset."""

import sys
import unicodedata
from functools import lru_cache
from typing import NamedTuple

import numpy as np

from extractor.arrays import CodePoints, Int32Array, decode_code_points, encode_code_points
from extractor.jit import kernel

SPACE, LINE_FEED = map(ord, " \n")
# Markers in `_normalized`, above any code point. An entry of 0 has not been computed yet.
_EXPANDS = sys.maxunicode + 1
_COMBINES = sys.maxunicode + 2
# Unicode's stream-safe limit. It bounds the reordering of combining marks, which is quadratic.
MAX_COMBINING_MARKS = 30

_normalized = np.zeros(sys.maxunicode + 1, np.uint32)
_case_folded = np.zeros(sys.maxunicode + 1, np.uint32)
_case_folded[LINE_FEED] = LINE_FEED


class NormalizedText(NamedTuple):
    code_points: CodePoints
    # The source offset of each code point, then the source's length. Code points of one character share an offset.
    source_offsets: Int32Array


def normalize_text(text: str) -> NormalizedText:
    """Apply NFKC, convert line breaks to "\\n" and control characters to " ", and drop invisible characters."""
    source = encode_code_points(text)
    code_points, is_one_to_one = _translate(_normalized, source)
    if is_one_to_one and "\r" not in text:
        return NormalizedText(code_points, np.arange(len(code_points) + 1, dtype=np.int32))
    if not code_points.all():
        for code_point in set(source[code_points == 0].tolist()):
            _cache_character(chr(code_point))
        return normalize_text(text)
    return _normalize_clusters(text, source, code_points)


@kernel
def _translate(table: CodePoints, code_points: CodePoints) -> tuple[CodePoints, bool]:
    """Return the entries of `table`, and whether none is a marker. `take` would first copy the indices to 64 bits."""
    translated, has_marker = np.empty(len(code_points), np.uint32), False
    for position in range(len(code_points)):
        entry = translated[position] = table[code_points[position]]
        has_marker |= (entry == 0) | (entry >= _EXPANDS)
    return translated, not has_marker


@kernel
def collapse_white_space(code_points: CodePoints, source_offsets: Int32Array) -> NormalizedText:
    """Replace each run of white space by one space or line break, and drop it at both ends of the text."""
    collapsed, offsets = np.empty(len(code_points), np.uint32), np.empty(len(source_offsets), np.int32)
    length, is_in_run = 0, True
    for position in range(len(code_points)):
        code_point = code_points[position]
        is_white_space = code_point in (SPACE, LINE_FEED)
        if not (is_white_space and is_in_run):
            collapsed[length], offsets[length] = code_point, source_offsets[position]
            length += 1
        elif code_point == LINE_FEED and length:
            collapsed[length - 1] = LINE_FEED
        is_in_run = is_white_space
    if is_in_run and length:
        length -= 1
    else:
        offsets[length] = source_offsets[-1]
    return NormalizedText(collapsed[:length], offsets[: length + 1])


def normalize_phrase(phrase: str) -> str:
    return decode_code_points(normalize_text(phrase).code_points).strip()


def fold_case(code_points: CodePoints) -> CodePoints:
    """Case-fold the output of `normalize_text`, one code point for each."""
    return _translate(_case_folded, code_points)[0]


def _clean_character(character: str) -> str:
    category = unicodedata.category(character)
    if character in "\n\r\u2028\u2029":
        return "\n"
    if category == "Cf" or unicodedata.name(character, "").startswith("VARIATION SELECTOR"):
        return ""
    return {"Cc": " ", "Cs": "\ufffd"}.get(category, character)


@lru_cache(maxsize=1 << 12)
def _normalize_cluster(cluster: str) -> str:
    normalized = unicodedata.normalize("NFKC", "".join(map(_clean_character, cluster.replace("\r\n", "\n"))))
    for character in normalized:
        # ß and İ have no case folding of one code point.
        folded = character.casefold()
        _case_folded[ord(character)] = ord(folded if len(folded) == 1 else character.lower()[0])
    return normalized


def _cache_character(character: str) -> None:
    normalized = _normalize_cluster(character)
    # Hangul vowel and final jamo compose with the preceding jamo, although their combining class is 0.
    if not normalized or unicodedata.combining(normalized[0]) or "\u1161" <= character <= "\u11c2":
        _normalized[ord(character)] = _COMBINES
    else:
        _normalized[ord(character)] = ord(normalized) if len(normalized) == 1 else _EXPANDS


def _normalize_clusters(text: str, source: CodePoints, code_points: CodePoints) -> NormalizedText:
    """Normalize text in which some characters expand (㍿) or combine with the preceding one (ｶﾞ)."""
    combines = code_points == _COMBINES
    combines[1:] |= (source[1:] == ord("\n")) & (source[:-1] == ord("\r"))
    cluster_ends: dict[int, int] = {}
    start = 0
    for index in np.flatnonzero(combines | (code_points == _EXPANDS)).tolist():
        if not combines[index] or index == 0:
            start = index
        elif cluster_ends.get(start) != index:
            start = index - 1
        elif index - start > MAX_COMBINING_MARKS:
            start = index
        cluster_ends[start] = index + 1

    lengths = np.ones(len(code_points) + 1, np.int32)
    lengths[:-1][combines] = 0
    clusters = [_normalize_cluster(text[start:end]) for start, end in cluster_ends.items()]
    starts = np.fromiter(cluster_ends, np.int32, len(cluster_ends))
    lengths[starts] = list(map(len, clusters))
    source_offsets = np.arange(len(lengths), dtype=np.int32).repeat(lengths)

    code_points[starts] = _EXPANDS
    result = code_points.take(source_offsets[:-1])
    result[result == _EXPANDS] = encode_code_points("".join(clusters))
    return NormalizedText(result, source_offsets)

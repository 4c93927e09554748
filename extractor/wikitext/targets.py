"""The titles that the links of a page lead to."""

import numpy as np

from extractor.arrays import CodePoints, Int32Array, Int64Array, decode_code_points
from extractor.jit import kernel
from extractor.site import Site
from extractor.wikitext.characters import MAX_BMP, NEWLINE, OPEN_BRACKET, SPACE, strip_span
from extractor.wikitext.links import find_separator

MAX_TARGET_LENGTH = 1000  # a title of 255 bytes in percent escapes, and a fragment
MAX_FAST_PATH_LENGTH = 85  # characters of up to 3 bytes each

# Most targets are titles already, and skip `Site.normalize_title`: those made of characters that it does not change.
_CASED_RANGES = ("AZ", "az", "Àɏ", "Ѐҁ", "！～")
_UNCASED_RANGES = ("09", "')", "+-", "!!", "、〇", "「』", "ぁゖ", "ァヿ", "一鿿", "가힣")
_IS_NORMALIZED, _HAS_CAPITAL = np.zeros(MAX_BMP + 1, np.bool_), np.zeros(MAX_BMP + 1, np.bool_)
for _bounds in _CASED_RANGES + _UNCASED_RANGES:
    _start, _stop = ord(_bounds[0]), ord(_bounds[1]) + 1
    _IS_NORMALIZED[_start:_stop] = True
    if _bounds in _CASED_RANGES:
        _HAS_CAPITAL[_start:_stop] = [chr(code).upper() != chr(code) for code in range(_start, _stop)]


@kernel
def _join_targets(
    source: CodePoints, starts: Int32Array, ends: Int32Array, is_case_sensitive: bool
) -> tuple[CodePoints, Int64Array]:
    """Return the targets, one on each line, and the indices of those to normalize. An invalid target is empty."""
    capacity = 0
    for index in range(len(starts)):
        capacity += min(ends[index] - starts[index], MAX_TARGET_LENGTH) + 1
    lines = np.empty(capacity, np.uint32)
    slow_path_indices = np.empty(len(starts), np.int64)
    size = slow_path_count = 0
    for index in range(len(starts)):
        start, end, line_start = starts[index], ends[index], size
        is_normalized = 0 < end - start <= MAX_FAST_PATH_LENGTH and (
            is_case_sensitive or not _HAS_CAPITAL[min(source[start], MAX_BMP)]
        )
        for offset in range(start, end if end - start <= MAX_TARGET_LENGTH else start):
            code = source[offset]
            if code == NEWLINE:
                size, is_normalized = line_start, False
                break
            if not _IS_NORMALIZED[min(code, MAX_BMP)] and (code != SPACE or source[offset - 1] == SPACE):
                is_normalized = False
            lines[size] = code
            size += 1
        lines[size] = NEWLINE
        size += 1
        if not is_normalized:
            slow_path_indices[slow_path_count] = index
            slow_path_count += 1
    return lines[:size], slow_path_indices[:slow_path_count]


@kernel
def find_all_targets(source: CodePoints, ends: Int32Array) -> tuple[Int32Array, Int32Array]:
    """Return the starts and ends of the targets of all `[[links]]`, displayed or not."""
    spans = np.empty((2, len(source) // 4), np.int32)
    link_count = 0
    for start in range(len(source)):
        if ends[start] and source[start] == OPEN_BRACKET and source[start + 1] == OPEN_BRACKET:
            separator = find_separator(source, ends, start + 2, ends[start] - 2)[0]
            spans[0, link_count], spans[1, link_count] = strip_span(source, start + 2, separator)
            link_count += 1
    return spans[0, :link_count], spans[1, :link_count]


def read_titles(source: CodePoints, starts: Int32Array, ends: Int32Array, site: Site) -> tuple[list[str], list[int]]:
    """Return the titles of the stripped target spans that name articles, and the indices of the other spans."""
    lines, slow_path_indices = _join_targets(source, starts, ends, site.is_case_sensitive)
    titles = decode_code_points(lines).split("\n")[:-1]
    rejected_indices = []
    for index in slow_path_indices.tolist():
        titles[index] = site.normalize_title(titles[index]) or ""
        if not titles[index]:
            rejected_indices.append(index)
    return ([title for title in titles if title] if rejected_indices else titles), rejected_indices

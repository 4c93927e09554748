"""Markup at the start of a line: headings, list markers, rules and table rows."""

from extractor.arrays import CodePoints, Int32Array
from extractor.jit import kernel
from extractor.wikitext.characters import (
    BANG,
    BYTE_ORDER_MARK,
    COLON,
    EQUALS,
    HASH,
    HYPHEN,
    NEWLINE,
    OPEN_BRACE,
    OPEN_PARENTHESIS,
    PIPE,
    SEMICOLON,
    SPACE,
    STAR,
    find_run_end,
    find_unnested_code,
    is_space,
)
from extractor.wikitext.instructions import HEADING, LINE_EXCLUSION, UNUSED, Instructions, emit_marker, emit_span
from extractor.wikitext.integers import int64
from extractor.wikitext.tags import is_comment_start


@kernel
def skip_line_prefix(source: CodePoints, ends: Int32Array, start: int, stop: int, output: Instructions) -> int:
    """Return the offset at which the text of the line at `start` begins."""
    start += source[start] == BYTE_ORDER_MARK
    while start < stop and ends[start] and is_comment_start(source, start):  # MediaWiki removes comments first
        start = int64(ends[start])
    if start >= stop:
        return stop
    code = source[start]
    if _is_table_line(source, ends, start, stop):
        return find_unnested_code(source, ends, NEWLINE, start, stop)
    if code == EQUALS:
        offset = last_visible = start
        while offset < stop and source[offset] != NEWLINE:
            if not is_space(source[offset]) and not is_comment_start(source, offset):
                last_visible = offset
            offset = ends[offset] if ends[offset] else offset + 1
        if last_visible <= start + 1 or source[last_visible] != EQUALS:
            return start
        emit_span(output, HEADING, start, last_visible + 1, UNUSED)
        return offset
    if code == HYPHEN:
        end = find_run_end(source, start, stop)
        return end if end - start >= 4 else start
    if code == SPACE:  # preformatted text
        emit_marker(output, LINE_EXCLUSION, UNUSED)
    while start < stop and int64(source[start]) in (STAR, HASH, COLON, SEMICOLON):
        start += 1
    return start


@kernel
def _is_table_line(source: CodePoints, ends: Int32Array, start: int, stop: int) -> bool:
    """Return whether the line belongs to a table that a template opens or closes, or that is written with {{!}}."""
    if source[start] != OPEN_BRACE:
        return int64(source[start]) in (PIPE, BANG)
    if not ends[start]:
        start += 1
        if start == stop or source[start] == PIPE:
            return start < stop
    if source[start] != OPEN_BRACE or not start + 5 <= ends[start] <= start + 6:
        return False
    return bool(source[start + 2] == BANG or (source[start + 2] == OPEN_PARENTHESIS and source[start + 3] == BANG))

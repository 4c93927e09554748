"""Internal links: `[[target|label]]trail`."""

from extractor.arrays import MISSING, BoolArray, CodePoints, Int32Array
from extractor.hash_table import HashTable
from extractor.jit import kernel
from extractor.wikitext.characters import (
    BANG,
    CLOSE_PARENTHESIS,
    COLON,
    COMMA,
    MAX_BMP,
    MAX_CODE_POINT,
    OPEN_BRACE,
    OPEN_PARENTHESIS,
    PERCENT,
    PIPE,
    SPACE,
    WIDE_CLOSE_PARENTHESIS,
    WIDE_COMMA,
    WIDE_OPEN_PARENTHESIS,
    find_code,
    find_unnested_code,
    parse_hex_digit,
    strip_span,
)
from extractor.wikitext.instructions import (
    CHARACTER,
    LINK_END,
    LINK_START,
    MARKUP,
    TEXT,
    UNUSED,
    Instructions,
    emit_marker,
    emit_span,
)
from extractor.wikitext.integers import int64
from extractor.wikitext.name_table import HIDDEN_PREFIX, look_up_name

MAX_PREFIX_LENGTH = 40


@kernel
def find_separator(source: CodePoints, ends: Int32Array, start: int, stop: int) -> tuple[int, int]:
    """Return the span of the first `|` or `{{!}}` in the content of a link, or (stop, stop)."""
    while start < stop:
        if source[start] == PIPE:
            return start, start + 1
        if ends[start] == start + 5 and source[start] == OPEN_BRACE and source[start + 2] == BANG:
            return start, start + 5
        start = ends[start] if ends[start] else start + 1
    return stop, stop


@kernel
def expand_link(
    source: CodePoints,
    ends: Int32Array,
    names: HashTable,
    is_trail: BoolArray,
    start: int,
    stop: int,
    output: Instructions,
) -> int:
    """Emit the instructions of the link at `start`, and return the offset at which the text resumes."""
    end = int64(ends[start])
    separator, label_start = find_separator(source, ends, start + 2, end - 2)
    target_start, target_end = strip_span(source, start + 2, separator)
    prefix_stop = min(target_end, target_start + MAX_PREFIX_LENGTH)
    colon = find_code(source, COLON, target_start, prefix_stop)
    if colon < prefix_stop and look_up_name(names, HIDDEN_PREFIX, source, target_start, colon) != MISSING:
        return end

    emit_span(output, LINK_START, target_start, target_end, UNUSED)
    name_start = target_start + 1 if source[target_start] == COLON else target_start
    if label_start < end - 2:
        emit_span(output, MARKUP, label_start, end - 2, UNUSED)
    elif separator < label_start:
        label_start, label_end = _apply_pipe_trick(source, ends, name_start, target_end)
        emit_span(output, MARKUP, label_start, label_end, UNUSED)
    else:
        _emit_decoded_target(source, ends, name_start, target_end, output)
    trail_end = end
    while trail_end < stop and is_trail[min(source[trail_end], MAX_BMP)]:
        trail_end += 1
    if trail_end > end:
        emit_span(output, TEXT, end, trail_end, UNUSED)
    emit_marker(output, LINK_END, UNUSED)
    return trail_end


@kernel
def _apply_pipe_trick(source: CodePoints, ends: Int32Array, start: int, stop: int) -> tuple[int, int]:
    """Return the label of `[[target|]]`: the target without its prefix, and its qualifier or else its ", context"."""
    colon = find_unnested_code(source, ends, COLON, start, stop)
    start = colon + 1 if colon + 1 < stop else start
    has_qualifier = int64(source[stop - 1]) in (CLOSE_PARENTHESIS, WIDE_CLOSE_PARENTHESIS)
    offset = start
    while offset < stop:
        code = int64(source[offset])
        if has_qualifier:
            is_label_end = code in (OPEN_PARENTHESIS, WIDE_OPEN_PARENTHESIS)
        else:
            is_label_end = code == WIDE_COMMA or (code == COMMA and source[offset + 1] == SPACE)
        if is_label_end and offset > start:
            return strip_span(source, start, offset)
        offset = ends[offset] if ends[offset] else offset + 1
    return start, stop


@kernel
def _emit_decoded_target(source: CodePoints, ends: Int32Array, start: int, stop: int, output: Instructions) -> None:
    """Emit a target that is its own label. MediaWiki displays its percent escapes decoded."""
    offset = find_unnested_code(source, ends, PERCENT, start, stop)
    while offset < stop:
        code, end = _decode_utf8_escapes(source, offset, stop)
        if code != MISSING:
            emit_span(output, MARKUP, start, offset, UNUSED)
            emit_span(output, CHARACTER, offset, end, code)
            start = end
        offset = find_unnested_code(source, ends, PERCENT, end, stop)
    emit_span(output, MARKUP, start, stop, UNUSED)


@kernel
def _decode_utf8_escapes(source: CodePoints, start: int, stop: int) -> tuple[int, int]:
    """Return the code point that the escapes at `start` encode and their end, or (MISSING, start + 1)."""
    code = _decode_byte(source, start, stop)
    byte_count = 1 if code < 0x80 else 2 if code < 0xE0 else 3 if code < 0xF0 else 4
    if code < SPACE or 0x80 <= code < 0xC2:
        return MISSING, start + 1
    if byte_count > 1:
        code &= 0xFF >> (byte_count + 1)
    for index in range(1, byte_count):
        continuation = _decode_byte(source, start + 3 * index, stop)
        if not 0x80 <= continuation < 0xC0:
            return MISSING, start + 1
        code = code << 6 | continuation & 0x3F
    if not SPACE <= code <= MAX_CODE_POINT or 0xD800 <= code <= 0xDFFF:
        return MISSING, start + 1
    return code, start + 3 * byte_count


@kernel
def _decode_byte(source: CodePoints, start: int, stop: int) -> int:
    if start + 3 > stop or source[start] != PERCENT:
        return MISSING
    high, low = parse_hex_digit(int64(source[start + 1])), parse_hex_digit(int64(source[start + 2]))
    return high * 16 + low if high >= 0 and low >= 0 else MISSING

"""The code points that the kernels match, and searches for them."""

from extractor.arrays import CodePoints, Int32Array
from extractor.jit import kernel

TAB, NEWLINE, RETURN, SPACE, NO_BREAK_SPACE, WIDE_SPACE = map(ord, "\t\n\r \xa0\u3000")
OPEN_BRACE, CLOSE_BRACE, OPEN_BRACKET, CLOSE_BRACKET, LESS, GREATER = map(ord, "{}[]<>")
OPEN_PARENTHESIS, CLOSE_PARENTHESIS, WIDE_OPEN_PARENTHESIS, WIDE_CLOSE_PARENTHESIS = map(ord, "()（）")
AMPERSAND, APOSTROPHE, BANG, COLON, COMMA, WIDE_COMMA, EQUALS, HASH, HYPHEN = map(ord, "&'!:,，=#-")
PERCENT, PERIOD, PIPE, PLUS, SEMICOLON, SLASH, STAR, UNDERSCORE, WIDE_UNDERSCORE = map(ord, "%.|+;/*_＿")
ZERO, NINE, LOWER_A, LOWER_F, LOWER_X, LOWER_Z = map(ord, "09afxz")
SOFT_HYPHEN, ZERO_WIDTH_SPACE, LEFT_TO_RIGHT, RIGHT_TO_LEFT, BYTE_ORDER_MARK = 0xAD, 0x200B, 0x200E, 0x200F, 0xFEFF
LOWER_CASE_BIT = 0x20
MAX_ASCII, MAX_BMP, MAX_CODE_POINT = 0x7F, 0xFFFF, 0x10FFFF


@kernel
def is_space(code: int) -> bool:
    """Return whether `str.isspace` accepts the code point."""
    if code <= SPACE:
        return code >= 0x1C or TAB <= code <= RETURN
    if code >= WIDE_SPACE:
        return code == WIDE_SPACE
    return 0x2000 <= code <= 0x200A or code in (0x85, NO_BREAK_SPACE, 0x1680, 0x2028, 0x2029, 0x202F, 0x205F)


@kernel
def is_ascii_letter(code: int) -> bool:
    return LOWER_A <= code | LOWER_CASE_BIT <= LOWER_Z


@kernel
def is_ascii_alphanumeric(code: int) -> bool:
    return ZERO <= code <= NINE or is_ascii_letter(code)


@kernel
def parse_hex_digit(code: int) -> int:
    """Return the value of a hexadecimal digit, or -1."""
    if ZERO <= code <= NINE:
        return code - ZERO
    return (code | LOWER_CASE_BIT) - LOWER_A + 10 if LOWER_A <= code | LOWER_CASE_BIT <= LOWER_F else -1


@kernel
def find_run_end(source: CodePoints, start: int, stop: int) -> int:
    """Return the end of the repetitions of `source[start]`."""
    end = start + 1
    while end < stop and source[end] == source[start]:
        end += 1
    return end


@kernel
def find_code(source: CodePoints, code: int, start: int, stop: int) -> int:
    """Return the first offset of `code`, or `stop`."""
    while start < stop and source[start] != code:
        start += 1
    return start


@kernel
def find_unnested_code(source: CodePoints, ends: Int32Array, code: int, start: int, stop: int) -> int:
    """Return the first offset of `code` outside the constructs in `ends`, or `stop`."""
    while start < stop and source[start] != code:
        start = ends[start] if ends[start] else start + 1
    return min(start, stop)


@kernel
def strip_span(source: CodePoints, start: int, stop: int) -> tuple[int, int]:
    while start < stop and is_space(source[start]):
        start += 1
    while start < stop and is_space(source[stop - 1]):
        stop -= 1
    return start, stop

"""Inline markup that needs no matching: entities, quotes and behavior switches.

Each `read_` kernel emits what the markup at `start` displays, and returns the offset at which the text resumes.
"""

from extractor.arrays import MISSING, CodePoints
from extractor.hash_table import HashTable
from extractor.jit import kernel
from extractor.wikitext.characters import (
    APOSTROPHE,
    HASH,
    LOWER_CASE_BIT,
    LOWER_X,
    MAX_CODE_POINT,
    SEMICOLON,
    SPACE,
    find_code,
    find_run_end,
    is_space,
    parse_hex_digit,
)
from extractor.wikitext.instructions import (
    CHARACTER,
    DISAMBIGUATION,
    TEXT,
    UNUSED,
    Instructions,
    emit_marker,
    emit_span,
)
from extractor.wikitext.integers import int64
from extractor.wikitext.name_table import ENTITY, SWITCH, look_up_name

PLAIN_SWITCH, DISAMBIGUATION_SWITCH = 1, 2
MAX_WORD_LENGTH = 40  # of entities and switches


@kernel
def _parse_numeric_entity(source: CodePoints, start: int, stop: int) -> int:
    base = 16 if source[start] | LOWER_CASE_BIT == LOWER_X else 10
    code = 0
    for offset in range(start + 1 if base == 16 else start, stop):
        digit = parse_hex_digit(int64(source[offset]))
        code = code * base + digit
        if not 0 <= digit < base or code > MAX_CODE_POINT:
            return MISSING
    return MISSING if 0xD800 <= code <= 0xDFFF or (code < SPACE and not is_space(code)) else code


@kernel
def read_entity(source: CodePoints, names: HashTable, start: int, stop: int, output: Instructions) -> int:
    stop = min(stop, start + MAX_WORD_LENGTH)
    end = find_code(source, SEMICOLON, start, stop)
    code = MISSING
    if start + 2 < end < stop and source[start + 1] == HASH:
        code = _parse_numeric_entity(source, start + 2, end)
    elif end < stop and not is_space(source[start + 1]):
        code = look_up_name(names, ENTITY, source, start + 1, end)
    if code == MISSING:
        emit_span(output, TEXT, start, start + 1, UNUSED)
        return start + 1
    emit_span(output, CHARACTER, start, end + 1, code)
    return end + 1


@kernel
def read_quotes(source: CodePoints, start: int, stop: int, output: Instructions) -> int:
    """Two, three or five apostrophes toggle italic or bold. Any others are text."""
    end = find_run_end(source, start, stop)
    quote_count = end - start
    literal_count = 1 if quote_count == 1 or quote_count == 4 else max(quote_count - 5, 0)
    for _ in range(literal_count):
        emit_span(output, CHARACTER, start, start + (quote_count == 1), int64(APOSTROPHE))
    return end


@kernel
def read_switch(source: CodePoints, names: HashTable, start: int, stop: int, output: Instructions) -> int:
    """Read a behavior switch such as `__NOTOC__`, with ASCII or full-width underscores."""
    underscore = source[start]
    if start + 1 < stop and source[start + 1] == underscore:
        for end in range(start + 3, min(stop, start + MAX_WORD_LENGTH) - 1):
            if source[end] == underscore and source[end + 1] == underscore:
                switch = look_up_name(names, SWITCH, source, start + 2, end)
                if switch == MISSING:
                    break
                if switch == DISAMBIGUATION_SWITCH:
                    emit_marker(output, DISAMBIGUATION, UNUSED)
                return end + 2
    emit_span(output, TEXT, start, start + 1, UNUSED)
    return start + 1

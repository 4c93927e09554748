"""Inline templates, displayed by the rules in data/templates.toml."""

from extractor.arrays import MISSING, CodePoints, Int32Array, Int64Array
from extractor.hash_table import HashTable, get_value
from extractor.jit import kernel
from extractor.wikitext.characters import (
    CLOSE_BRACE,
    COLON,
    EQUALS,
    HYPHEN,
    LESS,
    NINE,
    PIPE,
    SPACE,
    STAR,
    ZERO,
    find_code,
    find_unnested_code,
    is_ascii_letter,
    strip_span,
)
from extractor.wikitext.instructions import (
    ARGUMENT_TEXT,
    CHARACTER,
    ENTER,
    EXCLUSION,
    LEAVE,
    LINK_START,
    MARKUP,
    QUANTITY,
    TEMPLATE_NAME,
    UNUSED,
    Instructions,
    emit_marker,
    emit_span,
)
from extractor.wikitext.integers import define_constants, int64
from extractor.wikitext.name_table import ARGUMENT, MAX_NAME_LENGTH, TEMPLATE, TEMPLATE_PREFIX, hash_name, look_up_name

# A rule is rows of (operation, value, argument, ...), and ends with the operation RULE_END. The first argument that
# is not empty applies. An argument is its position, the key of its name, or 0 for none.
TemplateRules = Int64Array
RULE_END = -1
MAX_ALTERNATIVES = 3
# Disambiguation templates have few arguments, so the names of longer calls are not recorded.
MAX_RECORDED_CALL_LENGTH = 120
MAX_RANGE_VALUES = 4
(FIRST_ARGUMENT, EN_DASH) = define_constants(1, ord("–"))


@kernel
def find_template_rule(source: CodePoints, names: HashTable, start: int, stop: int) -> tuple[int, int, int]:
    """Return the first row of the rule for the template name at `start` (or MISSING), and the span of the name."""
    stop = min(stop, start + MAX_NAME_LENGTH)
    end = start
    while end < stop and source[end] != PIPE and source[end] != CLOSE_BRACE and source[end] != LESS:
        if source[end] == COLON and look_up_name(names, TEMPLATE_PREFIX, source, start, end) != MISSING:
            start = end + 1
        end += 1
    row = look_up_name(names, TEMPLATE, source, start, end)
    if row == MISSING:
        stem_end = min(find_code(source, HYPHEN, start, end), find_code(source, COLON, start, end))
        if stem_end < end:
            row = look_up_name(names, TEMPLATE, source, start, stem_end + 1)
            end = end if row == MISSING else stem_end
    return row, start, end


@kernel
def _find_argument(
    source: CodePoints, ends: Int32Array, names: HashTable, argument: int, separator: int, stop: int
) -> tuple[int, int]:
    """Return the span of the value of `argument`, which is empty if it is absent."""
    span = stop, stop
    position = 0
    while separator < stop:
        start = separator + 1
        separator = find_unnested_code(source, ends, PIPE, start, stop)
        equals = find_unnested_code(source, ends, EQUALS, start, separator)
        if equals == separator:
            position += 1
            if position == argument:
                span = strip_span(source, start, separator)
        else:
            key = hash_name(ARGUMENT, source, start, equals)
            if argument in (key, get_value(names, key)):
                span = strip_span(source, equals + 1, separator)
    return span


@kernel
def _emit_quantity(
    source: CodePoints, ends: Int32Array, names: HashTable, separator: int, stop: int, output: Instructions
) -> None:
    """Emit the arguments `value|unit`, `value|range word|value|unit` or `value|unit|value|unit`."""
    start, end = _find_argument(source, ends, names, FIRST_ARGUMENT, separator, stop)
    for position in range(2, 2 * MAX_RANGE_VALUES + 1, 2):
        emit_span(output, MARKUP, start, end, UNUSED)
        word_start, word_end = _find_argument(source, ends, names, position, separator, stop)
        if word_start == word_end:
            return
        start, end = _find_argument(source, ends, names, position + 1, separator, stop)
        unit_start, unit_end = _find_argument(source, ends, names, position + 2, separator, stop)
        # A number with no unit after it is the precision of the conversion.
        has_next_value = start < end and ZERO <= source[end - 1] <= NINE and unit_start < unit_end
        is_spaced = not has_next_value or is_ascii_letter(source[word_start])
        if is_spaced:
            emit_marker(output, CHARACTER, int64(SPACE))
        if word_end == word_start + 1 and source[word_start] == HYPHEN:
            emit_marker(output, CHARACTER, EN_DASH)
        else:
            emit_span(output, MARKUP, word_start, word_end, UNUSED)
        if not has_next_value:
            return
        if is_spaced:
            emit_marker(output, CHARACTER, int64(SPACE))


@kernel
def expand_template(
    source: CodePoints, ends: Int32Array, names: HashTable, rules: TemplateRules, start: int, output: Instructions
) -> None:
    """Emit the instructions of the template at `start`. A template with no rule displays nothing."""
    stop = int64(ends[start]) - 2
    row, name_start, name_end = find_template_rule(source, names, start + 2, stop)
    if row == MISSING:
        if stop - start <= MAX_RECORDED_CALL_LENGTH:
            emit_span(output, TEMPLATE_NAME, name_start, name_end, UNUSED)
        return
    # The first argument of a parser function follows its colon.
    separator = name_end if source[name_end] == COLON else find_unnested_code(source, ends, PIPE, name_end, stop)

    emit_marker(output, EXCLUSION, ENTER)
    while rules[row, 0] != RULE_END:
        operation, value = rules[row, 0], rules[row, 1]
        value_start = value_end = stop
        for column in range(2, 2 + MAX_ALTERNATIVES):
            if rules[row, column] and value_start == value_end:
                value_start, value_end = _find_argument(source, ends, names, rules[row, column], separator, stop)
        if operation == QUANTITY:
            _emit_quantity(source, ends, names, separator, stop, output)
        elif operation == ARGUMENT_TEXT:
            while value_start < value_end and source[value_start] == STAR:  # a list may start right after the pipe
                value_start += 1
            if value_start < value_end:
                emit_span(output, MARKUP, value_start, value_end, UNUSED)
        elif operation == LINK_START or value_start < value_end or not rules[row, 2]:
            emit_span(output, operation, value_start, value_end, value)
        row += 1
    emit_marker(output, EXCLUSION, LEAVE)

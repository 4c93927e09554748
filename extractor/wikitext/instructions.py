"""Instruction lists, which `traversal` emits and `rendering` executes.

An instruction is a row of (operation, start, end, value). Row 0 of a list holds its length.
"""

import numpy as np

from extractor.arrays import Int32Array
from extractor.jit import kernel
from extractor.wikitext.integers import define_constants

Instructions = Int32Array

(
    TEXT,  # displays source[start:end] verbatim
    CHARACTER,  # displays the code point `value`, which stands for source[start:end]
    MARKUP,  # source[start:end] is still to be traversed
    LINK_START,  # opens a link to source[start:end]
    LINK_END,
    EXCLUSION,  # adds `value` to the depth of constructs in which no link may be inserted
    TAG_EXCLUSION,  # the same for HTML elements, whose tags need not be balanced
    LINE_EXCLUSION,  # no link may be inserted in the rest of the line
    DISAMBIGUATION,
    HEADING,  # source[start:end] is a heading, with its delimiters
    TEMPLATE_NAME,  # source[start:end] names a template that has no display rule
    ARGUMENT_TEXT,  # in a template's rule only: displays an argument
    QUANTITY,  # in a template's rule only: displays a value or a range, and its unit
) = define_constants(*range(13))

UNUSED, ENTER, LEAVE = define_constants(0, 1, -1)

# The kernels do not check bounds, so no construct may emit more instructions than this for each of its characters.
MAX_INSTRUCTIONS_PER_CHARACTER = 3


@kernel
def create_instructions(source_length: int) -> Instructions:
    instructions = np.empty((MAX_INSTRUCTIONS_PER_CHARACTER * source_length + 4, 4), np.int32)
    instructions[0, 0] = 0
    return instructions


@kernel
def emit_span(instructions: Instructions, operation: int, start: int, end: int, value: int) -> None:
    row = instructions[0, 0] + 1
    instructions[0, 0] = row
    instructions[row, 0] = operation
    instructions[row, 1] = start
    instructions[row, 2] = end
    instructions[row, 3] = value


@kernel
def emit_marker(instructions: Instructions, operation: int, value: int) -> None:
    """Append an instruction that stands for no part of the source."""
    emit_span(instructions, operation, UNUSED, UNUSED, value)


@kernel
def select_spans(instructions: Instructions, operation: int) -> Int32Array:
    """Return a (start, end) row for each instruction with the given `operation`."""
    spans = np.empty((instructions[0, 0], 2), np.int32)
    span_count = 0
    for row in range(1, instructions[0, 0] + 1):
        if instructions[row, 0] == operation:
            spans[span_count, 0], spans[span_count, 1] = instructions[row, 1], instructions[row, 2]
            span_count += 1
    return spans[:span_count]

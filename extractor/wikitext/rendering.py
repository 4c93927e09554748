"""Third pass: executes the instructions, collapsing white space and recording the spans of links."""

import numpy as np
from numpy.typing import NDArray

from extractor.arrays import CodePoints, Int32Array
from extractor.jit import kernel
from extractor.wikitext.characters import (
    BYTE_ORDER_MARK,
    LEFT_TO_RIGHT,
    MAX_ASCII,
    NEWLINE,
    RETURN,
    RIGHT_TO_LEFT,
    SOFT_HYPHEN,
    SPACE,
    WIDE_SPACE,
    ZERO_WIDTH_SPACE,
    is_space,
    strip_span,
)
from extractor.wikitext.instructions import (
    CHARACTER,
    DISAMBIGUATION,
    EXCLUSION,
    LINE_EXCLUSION,
    LINK_END,
    LINK_START,
    TAG_EXCLUSION,
    Instructions,
)
from extractor.wikitext.integers import int64

# The rows of the array of links.
LABEL_START, LABEL_END, TARGET_START, TARGET_END = range(4)


@kernel
def render_text(
    source: CodePoints, instructions: Instructions, with_source_map: bool
) -> tuple[CodePoints, Int32Array, bool, Int32Array, NDArray[np.uint8]]:
    """Return the text, its links, the disambiguation flag, and the source offset and length of each character."""
    instruction_count = instructions[0, 0]
    text = np.empty(len(source) + instruction_count, np.uint32)
    source_offsets = np.empty(len(text) if with_source_map else 0, np.int32)
    source_lengths = np.empty(len(source_offsets), np.uint8)
    links = np.empty((4, instruction_count // 2 + 1), np.int32)
    size = link_count = exclusion_depth = tag_depth = 0
    in_link = is_line_excluded = is_disambiguation = False

    for row in range(1, instruction_count + 1):
        operation, start, end = instructions[row, 0], instructions[row, 1], instructions[row, 2]
        value = instructions[row, 3]
        if operation <= CHARACTER:
            is_character = operation == CHARACTER
            for offset in range(start, start + 1 if is_character else end):
                code = int64(value if is_character else source[offset])
                if code <= SPACE or (MAX_ASCII < code <= WIDE_SPACE) or code == BYTE_ORDER_MARK:
                    previous = text[size - 1] if size else NEWLINE
                    if code == NEWLINE:
                        is_line_excluded &= is_character  # a <br> does not end a preformatted line
                        size -= previous == SPACE
                        if size == 0 or (
                            text[size - 1] == NEWLINE and not _is_paragraph_break(source, offset, text, size)
                        ):
                            continue
                    elif code < SPACE or is_space(code):
                        if int64(previous) in (SPACE, NEWLINE):
                            continue
                        code = SPACE
                    elif code in (SOFT_HYPHEN, ZERO_WIDTH_SPACE, LEFT_TO_RIGHT, RIGHT_TO_LEFT, BYTE_ORDER_MARK):
                        continue
                text[size] = code
                if with_source_map:
                    is_excluded = exclusion_depth or tag_depth or is_line_excluded
                    source_offsets[size] = offset
                    source_lengths[size] = 0 if is_excluded else (end - start if is_character else 1)
                size += 1
        elif operation == LINK_START:  # replaces an open link, because links do not nest
            links[LABEL_START, link_count] = size - (size > 0 and text[size - 1] == SPACE)
            links[TARGET_START, link_count], links[TARGET_END, link_count] = start, end
            in_link = True
        elif operation == LINK_END:
            if in_link:
                label_start, label_end = strip_span(text, int64(links[LABEL_START, link_count]), size)
                links[LABEL_START, link_count], links[LABEL_END, link_count] = label_start, label_end
                link_count += label_start < label_end
            in_link = False
        elif operation == EXCLUSION:
            exclusion_depth += value
        elif operation == TAG_EXCLUSION:
            tag_depth = max(tag_depth + value, 0)
        elif operation == LINE_EXCLUSION:
            is_line_excluded = True
        elif operation == DISAMBIGUATION:
            is_disambiguation = True

    while size and is_space(text[size - 1]):
        size -= 1
    return text[:size], links[:, :link_count].copy(), is_disambiguation, source_offsets[:size], source_lengths[:size]


@kernel
def _is_paragraph_break(source: CodePoints, offset: int, text: CodePoints, size: int) -> bool:
    """Return whether the newline at `offset` ends a first blank line. A line of hidden markup is not blank."""
    previous = offset - 2 if offset > 1 and source[offset - 1] == RETURN else offset - 1
    return previous >= 0 and source[previous] == NEWLINE and text[size - 2] != NEWLINE

"""First pass: finds where each template, link, table, tag and comment ends."""

import numpy as np

from extractor.arrays import MISSING, CodePoints, Int32Array
from extractor.hash_table import HashTable, get_value
from extractor.jit import kernel
from extractor.wikitext.characters import (
    CLOSE_BRACE,
    CLOSE_BRACKET,
    COLON,
    GREATER,
    LESS,
    NEWLINE,
    OPEN_BRACE,
    OPEN_BRACKET,
    PIPE,
    SLASH,
    SPACE,
    TAB,
    find_run_end,
)
from extractor.wikitext.external_links import is_external_link_start, is_url_start
from extractor.wikitext.tags import (
    GREEDY,
    LITERAL,
    READING,
    RUBY,
    TABLE,
    UNKNOWN,
    find_comment_end,
    find_element_end,
    index_closing_tags,
    is_comment_start,
    read_tag,
)

# The kinds of open construct. The end of a table also closes the kinds from LINK on.
PAGE, BRACES, WIKI_TABLE, HTML_TABLE, LINK, EXTERNAL_LINK, RUBY_READING = range(7)


@kernel
def _is_line_start(source: CodePoints, offset: int) -> bool:
    """Return whether only indentation, or the end of a tag or comment, precedes `offset` on its line."""
    offset -= 1
    while offset >= 0 and (source[offset] == SPACE or source[offset] == COLON or source[offset] == TAB):
        offset -= 1
    return offset < 0 or source[offset] == NEWLINE or source[offset] == GREATER


@kernel
def match_delimiters(source: CodePoints, names: HashTable) -> Int32Array:
    """Return for each offset the end of the construct that starts there, or 0. Constructs nest and never cross."""
    size = len(source)
    ends = np.zeros(size, np.int32)
    kinds = np.empty(size + 1, np.int8)
    starts = np.empty(size + 1, np.int32)
    # The number of unmatched opening braces of BRACES, or of single opening brackets in a LINK.
    counts = np.empty(size + 1, np.int32)
    last_closing_tags = names[:0]  # built when a search fails, so that at most one search reaches the end of the page
    kinds[0] = PAGE
    top = brace_depth = offset = 0
    while offset < size:
        code = source[offset]
        next_offset = offset + 1
        if (
            code > CLOSE_BRACE
            or NEWLINE < code < LESS
            or LESS < code < OPEN_BRACKET
            or CLOSE_BRACKET < code < OPEN_BRACE
        ):
            offset = next_offset
            continue
        second = source[offset + 1] if offset + 1 < size else SPACE
        third = source[offset + 2] if offset + 2 < size else SPACE
        opened = closed = PAGE

        if code == NEWLINE:
            while kinds[top] >= EXTERNAL_LINK:
                top -= 1
        elif code == OPEN_BRACKET:
            if second == OPEN_BRACKET:
                if third != OPEN_BRACKET and not is_url_start(source, names, offset + 2):
                    opened, next_offset = LINK, offset + 2
                    counts[top + 1] = 0
            elif is_external_link_start(source, names, offset):
                opened = PAGE if kinds[top] == EXTERNAL_LINK else EXTERNAL_LINK
            elif kinds[top] == LINK:
                counts[top] += 1
        elif code == CLOSE_BRACKET:
            if kinds[top] == EXTERNAL_LINK:
                closed = EXTERNAL_LINK
            elif kinds[top] == LINK and second == CLOSE_BRACKET:
                is_label_bracket = counts[top] > 0 and third == CLOSE_BRACKET  # [[target|[label]]]
                closed, next_offset = LINK, offset + 2 + is_label_bracket
        elif code == OPEN_BRACE:
            if second == OPEN_BRACE:
                opened, next_offset = BRACES, find_run_end(source, offset, size)
                counts[top + 1] = next_offset - offset
                brace_depth += 1
            elif second == PIPE and _is_line_start(source, offset):
                opened, next_offset = WIKI_TABLE, offset + 2
        elif code == CLOSE_BRACE:
            if second == CLOSE_BRACE and brace_depth:
                while kinds[top] != BRACES:
                    top -= 1
                is_parameter = counts[top] >= 3 and third == CLOSE_BRACE
                next_offset = offset + 2 + is_parameter
                counts[top] -= next_offset - offset
                ends[starts[top] + counts[top]] = next_offset
                if counts[top] < 2:
                    top -= 1
                    brace_depth -= 1
        elif code == PIPE:
            is_template_end = brace_depth > 0 and third == CLOSE_BRACE
            if second == CLOSE_BRACE and not is_template_end and _is_line_start(source, offset):
                closed, next_offset = WIKI_TABLE, offset + 2
        elif code == LESS and is_comment_start(source, offset):
            ends[offset] = next_offset = find_comment_end(source, offset)
        elif code == LESS:
            kind, key, end = read_tag(source, names, offset)
            is_opening = kind != MISSING and second != SLASH and source[end - 2] != SLASH
            if READING <= kind <= RUBY and kinds[top] == RUBY_READING:  # </rt> is optional
                ends[starts[top]] = offset
                top -= 1
            element_end = MISSING
            if (
                is_opening
                and kind <= LITERAL
                and (not len(last_closing_tags) or get_value(last_closing_tags, key) >= end)
            ):
                element_end = find_element_end(source, names, key, end)
                if element_end == MISSING:
                    last_closing_tags = index_closing_tags(source, names)
            if element_end != MISSING:
                end = element_end
            elif kind == UNKNOWN and (is_opening or second == SLASH):  # an unpaired unknown tag is text
                kind = MISSING
            elif kind == GREEDY and is_opening:
                end = size
            elif kind == READING and is_opening:
                opened = RUBY_READING
            elif kind == TABLE:
                opened, closed = (HTML_TABLE, PAGE) if is_opening else (PAGE, HTML_TABLE)
            if kind != MISSING:
                ends[offset] = next_offset = end

        if opened != PAGE:
            top += 1
            kinds[top], starts[top] = opened, offset
        elif closed != PAGE:
            while kinds[top] >= LINK and kinds[top] != closed:
                top -= 1
            if kinds[top] == closed:
                ends[starts[top]] = next_offset
                top -= 1
        offset = next_offset
    return ends

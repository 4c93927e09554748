"""Second pass: emits the instructions for what a page displays, in reading order."""

import numpy as np

from extractor.arrays import BoolArray, CodePoints, Int32Array
from extractor.hash_table import HashTable
from extractor.jit import kernel
from extractor.wikitext.characters import (
    AMPERSAND,
    APOSTROPHE,
    BANG,
    LESS,
    MAX_ASCII,
    NEWLINE,
    OPEN_BRACE,
    OPEN_BRACKET,
    SLASH,
    UNDERSCORE,
    WIDE_UNDERSCORE,
    find_code,
)
from extractor.wikitext.external_links import expand_external_link, is_external_link_start
from extractor.wikitext.inline import read_entity, read_quotes, read_switch
from extractor.wikitext.instructions import (
    CHARACTER,
    ENTER,
    EXCLUSION,
    HEADING,
    LEAVE,
    LINE_EXCLUSION,
    MARKUP,
    TAG_EXCLUSION,
    TEXT,
    UNUSED,
    Instructions,
    create_instructions,
    emit_marker,
    emit_span,
)
from extractor.wikitext.integers import int64
from extractor.wikitext.lines import skip_line_prefix
from extractor.wikitext.links import expand_link
from extractor.wikitext.tags import BLOCK, CODE, HEADING_TAG, LITERAL, RUBY, TABLE, read_tag
from extractor.wikitext.templates import TemplateRules, expand_template

_STARTS_MARKUP = np.isin(
    np.arange(MAX_ASCII + 1), [NEWLINE, AMPERSAND, APOSTROPHE, UNDERSCORE, LESS, OPEN_BRACE, OPEN_BRACKET]
)


@kernel
def _emit_tag(source: CodePoints, names: HashTable, start: int, end: int, output: Instructions) -> None:
    kind, _, offset = read_tag(source, names, start)
    if kind in (BLOCK, TABLE):
        emit_marker(output, CHARACTER, int64(NEWLINE))
    elif kind == HEADING_TAG and offset < end:
        emit_span(output, HEADING, start, end, UNUSED)
    elif kind in (CODE, RUBY, HEADING_TAG) and source[offset - 2] != SLASH:
        emit_marker(output, TAG_EXCLUSION, LEAVE if source[start + 1] == SLASH else ENTER)
    elif kind == LITERAL and offset < end:
        content_end = end - 1
        while source[content_end] != LESS:
            content_end -= 1
        emit_marker(output, EXCLUSION, ENTER)
        while offset < content_end:
            entity = find_code(source, AMPERSAND, offset, content_end)
            emit_span(output, TEXT, offset, entity, UNUSED)
            offset = read_entity(source, names, entity, content_end, output) if entity < content_end else content_end
        emit_marker(output, EXCLUSION, LEAVE)


@kernel
def traverse_page(
    source: CodePoints, ends: Int32Array, names: HashTable, rules: TemplateRules, is_trail: BoolArray
) -> Instructions:
    output = create_instructions(len(source))
    expansion = create_instructions(len(source))  # of one link or template, whose inner markup is not traversed yet
    stack = create_instructions(len(source))  # replaces recursion
    emit_span(stack, MARKUP, UNUSED, len(source), UNUSED)
    while stack[0, 0]:
        top = stack[0, 0]
        stack[0, 0] -= 1
        operation, offset, stop = int64(stack[top, 0]), int64(stack[top, 1]), int64(stack[top, 2])
        if operation != MARKUP:
            emit_span(output, operation, offset, stop, int64(stack[top, 3]))
            continue

        while offset < stop and not expansion[0, 0]:
            if offset == 0 or source[offset - 1] == NEWLINE:
                offset = skip_line_prefix(source, ends, offset, stop, output)
            start = offset
            while offset < stop and (
                source[offset] != WIDE_UNDERSCORE if source[offset] > MAX_ASCII else not _STARTS_MARKUP[source[offset]]
            ):
                offset += 1
            if offset > start:
                emit_span(output, TEXT, start, offset, UNUSED)
            if offset >= stop:
                break

            start = offset
            code, end = int64(source[start]), int64(ends[start])
            if code == AMPERSAND:
                offset = read_entity(source, names, start, stop, output)
            elif code == APOSTROPHE:
                offset = read_quotes(source, start, stop, output)
            elif code in (UNDERSCORE, WIDE_UNDERSCORE):
                offset = read_switch(source, names, start, stop, output)
            elif end:
                offset = end
                if code == OPEN_BRACKET and source[start + 1] == OPEN_BRACKET:
                    offset = expand_link(source, ends, names, is_trail, start, stop, expansion)
                elif code == OPEN_BRACKET:
                    expand_external_link(source, ends, start, end, expansion)
                elif code == OPEN_BRACE and source[start + 1] == OPEN_BRACE:
                    expand_template(source, ends, names, rules, start, expansion)
                elif code == LESS and source[start + 1] != BANG:
                    _emit_tag(source, names, start, end, output)
            else:
                offset += 1
                # MediaWiki may still find a closing bracket for this external link.
                if code == OPEN_BRACKET and is_external_link_start(source, names, start):
                    emit_marker(output, LINE_EXCLUSION, UNUSED)
                emit_span(output, TEXT, start, offset, UNUSED)

        if expansion[0, 0]:
            emit_span(stack, MARKUP, offset, stop, UNUSED)
            for row in range(expansion[0, 0], 0, -1):
                operation, start, end = int64(expansion[row, 0]), int64(expansion[row, 1]), int64(expansion[row, 2])
                emit_span(stack, operation, start, end, int64(expansion[row, 3]))
            expansion[0, 0] = 0
    return output

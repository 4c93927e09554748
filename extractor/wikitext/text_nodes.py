"""Separates the plain text of a page's source from its markup, keeping every offset."""

import re

from extractor.arrays import CodePoints, Int32Array, decode_code_points, encode_code_points
from extractor.hash_table import HashTable, get_value
from extractor.jit import kernel
from extractor.site import Site
from extractor.wikitext.characters import LESS, SLASH
from extractor.wikitext.grammar import compile_grammar
from extractor.wikitext.integers import int64
from extractor.wikitext.matching import match_delimiters
from extractor.wikitext.tags import RUBY, find_element_end, index_closing_tags, read_tag

MASK = "\0"

# The text is prefixed with a newline, so that each branch starts with a literal.
_UNMATCHED_MARKUP = re.compile(r"\n(?:[*#:;]+|=[^\n]*=(?=[ \0]*\n))|''+|&#?\w{1,32};|://[^\s\0]*")
_EMPHASIS = re.compile(r"'(''''|''|')[^\n]*?'\1")


def mask_markup(wikitext: str, site: Site) -> tuple[str, str]:
    """Return `wikitext` with MASK for its markup, and with MASK also for the content of emphasis and HTML elements.

    What remains of the second is the top-level text: that which is part of no construct.
    """
    source, names = encode_code_points(f"\n{wikitext}\n"), compile_grammar(site).names
    text, top_level_text = map(decode_code_points, _mask_constructs(source, match_delimiters(source, names), names))
    top_level_text = _EMPHASIS.sub(_mask_match, top_level_text)
    return _UNMATCHED_MARKUP.sub(_mask_match, text)[1:-1], _UNMATCHED_MARKUP.sub(_mask_match, top_level_text)[1:-1]


def _mask_match(match: re.Match[str]) -> str:
    return ("\n" if match[0][0] == "\n" else MASK) + MASK * (len(match[0]) - 1)


@kernel
def _mask_constructs(source: CodePoints, ends: Int32Array, names: HashTable) -> tuple[CodePoints, CodePoints]:
    text, top_level_text = source.copy(), source.copy()
    last_closing_tags = index_closing_tags(source, names)
    element_end = construct_end = 0
    for offset in range(len(source)):
        if ends[offset] and offset >= construct_end:
            construct_end = int64(ends[offset])
            if offset >= element_end and source[offset] == LESS and source[offset + 1] != SLASH:
                kind, key, tag_end = read_tag(source, names, offset)
                if kind >= RUBY and source[tag_end - 2] != SLASH and get_value(last_closing_tags, key) >= tag_end:
                    element_end = find_element_end(source, names, key, tag_end)
        if offset < construct_end:
            text[offset] = 0
        if offset < max(construct_end, element_end):
            top_level_text[offset] = 0
    return text, top_level_text

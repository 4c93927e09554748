"""Spans that look like names: noun compounds, their parts between name boundaries, and short quotations."""

import numpy as np

from extractor.arrays import Int32Array
from extractor.jit import inner_kernel, kernel
from extractor.languages import token_classes as tc
from extractor.languages.token_classes import TokenAttributes
from extractor.text.tokens import Tokens

MAX_TOKEN_COUNT = 10
MAX_LENGTH = 40
_OPENING_QUOTES, _CLOSING_QUOTES = tuple(map(ord, "「『")), tuple(map(ord, "」』"))


@inner_kernel
def _is_name_token(attributes: TokenAttributes, token: int) -> bool:
    if attributes.classes[token] == tc.JOINER:
        return attributes.scripts[token - 1] >= tc.LOWER_CASE and attributes.scripts[token + 1] >= tc.LOWER_CASE
    return attributes.classes[token] >= tc.PREFIX


@inner_kernel
def _is_name_boundary(tokens: Tokens, attributes: TokenAttributes, token: int) -> bool:
    """Return whether a name may start or end before `token`."""
    classes, scripts, continues_name = attributes
    before, after = classes[token - 1], classes[token]
    if before < tc.PREFIX or after < tc.PREFIX or tokens.ends[token - 1] < tokens.starts[token]:
        return True
    if continues_name[token] or before == tc.PREFIX or scripts[token - 1] == tc.DIGIT:
        return False
    if after == tc.SUFFIX:
        return before >= tc.PROPER_NOUN or before == tc.SUFFIX or scripts[token - 1] >= tc.LOWER_CASE
    if scripts[token - 1] != scripts[token] or max(before, after) >= tc.PROPER_NOUN:
        return True
    return before <= tc.ADVERBIAL or after in (tc.PREFIX, tc.ADVERBIAL)


@kernel
def guess_names(tokens: Tokens, attributes: TokenAttributes) -> Int32Array:
    code_points, starts, ends, classes = tokens.code_points, tokens.starts, tokens.ends, attributes.classes
    spans = np.empty((len(starts) + 2 * MAX_TOKEN_COUNT, 2), np.int32)
    span_count = 0
    # Each inner loop stops at the document's terminator, which is a line break.
    for first in range(len(starts)):
        if span_count + MAX_TOKEN_COUNT + 1 > len(spans):
            spans = np.concatenate((spans, spans))
        longest_end = first
        if classes[first] >= tc.PREFIX and classes[first] != tc.SUFFIX and _is_name_boundary(tokens, attributes, first):
            for last in range(first, first + MAX_TOKEN_COUNT):
                length = ends[last] - starts[first]
                if not _is_name_token(attributes, last) or length > MAX_LENGTH:
                    break
                is_complete = classes[last] > tc.PREFIX and (classes[last] != tc.NUMERAL or last > first)
                if is_complete and length > 1 and _is_name_boundary(tokens, attributes, last + 1):
                    spans[span_count, 0], spans[span_count, 1] = first, last + 1
                    span_count += 1
                    longest_end = last + 1
        if code_points[starts[first] - 1] in _OPENING_QUOTES:
            for end in range(first, first + MAX_TOKEN_COUNT + 1):
                if classes[end] in (tc.LINE_BREAK, tc.FULL_STOP) or starts[end] - starts[first] > MAX_LENGTH:
                    break
                if code_points[starts[end]] in _CLOSING_QUOTES:
                    spans[span_count, 0], spans[span_count, 1] = first, end
                    span_count += end > longest_end
                    break
    return spans[:span_count]

"""The keys and values of `KnowledgeBase.context_counts`: how often an occurrence in a given context is a link."""

from extractor.arrays import CodePoints, Int32Array
from extractor.hash_table import HashTable, get_value, hash_code_points, hash_integers
from extractor.jit import inner_kernel, kernel
from extractor.text.tokens import Tokens

# The kinds of context, in the order of `get_context_keys`. Keys are stored in models, so these must not change.
(
    PHRASE,
    PHRASE_CASE,
    PHRASE_BEFORE,
    PHRASE_AFTER,
    PHRASE_BETWEEN,
    BIGRAM_BEFORE,
    BIGRAM_AFTER,
    BETWEEN,
    TARGET_NAMED,
    TARGET_BEFORE,
    TARGET_AFTER,
    TARGET_LINKED,
) = range(12)
# Context ids below MISSING. A number is `_NUMBER` less its length, up to 5.
_LINE_BREAK, _NUMBER = -2, -3
OCCURRENCE, LINK = 1 << 32, 1  # a value is the sum of these two counts


@kernel
def get_context_ids(tokens: Tokens, token_ids: Int32Array) -> Int32Array:
    """Return `token_ids` with line breaks and terminators merged, and numbers merged by length."""
    context_ids = token_ids.copy()
    for token in range(len(token_ids)):
        initial = tokens.code_points[tokens.starts[token]]
        if initial == 0x0A:
            context_ids[token] = _LINE_BREAK
        elif 0x30 <= initial <= 0x39:
            context_ids[token] = _NUMBER - min(tokens.ends[token] - tokens.starts[token], 5)
    return context_ids


@inner_kernel
def get_context_keys(
    code_points: CodePoints,
    start: int,
    end: int,
    context_ids: Int32Array,
    start_token: int,
    end_token: int,
    phrase_id: int,
) -> tuple[int, ...]:
    """Return the keys, up to BETWEEN, of an occurrence of `phrase_id` at `code_points[start:end]`."""
    before, after = context_ids[start_token - 1], context_ids[end_token]
    # A context never reaches past a line break, so never into another document.
    far_before = context_ids[start_token - 2] if before != _LINE_BREAK else context_ids[start_token - 1]
    far_after = context_ids[end_token + 1] if after != _LINE_BREAK else context_ids[end_token]
    return (
        hash_integers(PHRASE, phrase_id, 0, 0),
        hash_code_points(code_points, start, end, PHRASE_CASE),
        hash_integers(PHRASE_BEFORE, phrase_id, before, 0),
        hash_integers(PHRASE_AFTER, phrase_id, after, 0),
        hash_integers(PHRASE_BETWEEN, phrase_id, before, after),
        hash_integers(BIGRAM_BEFORE, far_before, before, 0),
        hash_integers(BIGRAM_AFTER, after, far_after, 0),
        hash_integers(BETWEEN, before, after, 0),
    )


@inner_kernel
def get_context_counts(context_counts: HashTable, key: int) -> tuple[int, int]:
    """Return the number of occurrences and the number of links among them."""
    value = max(get_value(context_counts, key), 0)
    return value >> 32, value & 0xFFFFFFFF

"""Finds spans that become a known phrase when their tokens or the separators between them are rewritten."""

import numpy as np

from extractor.arrays import MISSING, CodePoints, Records, create_record_dtype
from extractor.hash_table import get_value, hash_code_points
from extractor.jit import inner_kernel, kernel
from extractor.kb.tables import (
    IS_KNOWN,
    MAX_PREFIX_LENGTH,
    MAX_SUFFIX_LENGTH,
    MIN_STEM_LENGTH,
    PREFIX_SEED,
    SUFFIX_SEED,
    PhraseTable,
    RewriteTable,
    TargetTable,
    compute_smoothed_keyphraseness,
)
from extractor.text.phrase_trie import ROOT, Trie, get_node_value, walk_trie
from extractor.text.tokens import Tokens

# A span that the phrase table lacks. `base_phrase_id` is MISSING unless it is an inflection.
EXTRA_SPAN = create_record_dtype(np.int32, "start_token", "end_token", "base_phrase_id", "rule_support")
# A trie node, and the lowest support of the rules that led to it.
_STATE = create_record_dtype(np.int32, "node", "support")
_UNCHANGED = 1 << 30
_SEPARATORS, _JOINERS = np.array(list(map(ord, " -・")), np.uint32), tuple(map(ord, "-・._"))
SEPARATOR_SUPPORT = 1
BEAM_WIDTH = 16
MAX_SPANS_PER_START = 4


@inner_kernel
def _push_state(states: Records, state_count: int, node: int, support: int) -> int:
    if node == MISSING or state_count == len(states):
        return state_count
    states[state_count].node, states[state_count].support = node, support
    return state_count + 1


@inner_kernel
def _push_rewrites(
    trie: Trie,
    rewrites: RewriteTable,
    rule: int,
    node: int,
    support: int,
    keys: CodePoints,
    stem_start: int,
    stem_end: int,
    states: Records,
    state_count: int,
) -> int:
    """For `rule` and the following rules of its affix, walk the replacement and then `keys[stem_start:stem_end]`."""
    while rule != MISSING:
        record = rewrites.rules[rule]
        child = walk_trie(trie, node, rewrites.replacements, record.replacement_start, record.replacement_end)
        if child != MISSING:
            child = walk_trie(trie, child, keys, stem_start, stem_end)
        state_count = _push_state(states, state_count, child, min(support, record.support))
        rule = MISSING if record.is_last else rule + 1
    return state_count


@inner_kernel
def _advance_state(
    trie: Trie,
    rewrites: RewriteTable,
    keys: CodePoints,
    start: int,
    end: int,
    node: int,
    support: int,
    states: Records,
    state_count: int,
) -> int:
    """Append the states that follow `node` after the token `keys[start:end]`, unchanged or rewritten."""
    state_count = _push_state(states, state_count, walk_trie(trie, node, keys, start, end), support)
    if end - start <= MIN_STEM_LENGTH:
        return state_count
    for stem_start in range(start, min(start + MAX_PREFIX_LENGTH, end - MIN_STEM_LENGTH) + 1):
        rule = get_value(rewrites.first_rules, hash_code_points(keys, start, stem_start, PREFIX_SEED))
        state_count = _push_rewrites(trie, rewrites, rule, node, support, keys, stem_start, end, states, state_count)
    position = start
    for stem_end in range(max(start + MIN_STEM_LENGTH, end - MAX_SUFFIX_LENGTH), end + 1):
        node, position = walk_trie(trie, node, keys, position, stem_end), stem_end
        if node == MISSING:
            break
        rule = get_value(rewrites.first_rules, hash_code_points(keys, stem_end, end, SUFFIX_SEED))
        state_count = _push_rewrites(trie, rewrites, rule, node, support, keys, end, end, states, state_count)
    return state_count


@kernel
def find_inflections(
    phrases: PhraseTable, targets: TargetTable, rewrites: RewriteTable, tokens: Tokens, min_keyphraseness: float
) -> Records:
    """Return EXTRA_SPAN records, ordered by start, each with the best of its base phrases."""
    trie, counts, keys, starts, ends = phrases.trie, phrases.counts, tokens.match_keys, tokens.starts, tokens.ends
    spans, span_count = np.empty(MAX_SPANS_PER_START * len(starts), EXTRA_SPAN), 0
    states, next_states = np.empty(BEAM_WIDTH, _STATE), np.empty(BEAM_WIDTH, _STATE)
    for first in range(len(starts)):
        state_count, last, first_span = _push_state(states, 0, ROOT, _UNCHANGED), first, span_count
        while state_count and starts[last] < ends[last]:  # a terminator is empty
            next_count, start, end = 0, starts[last], ends[last]
            is_inner, has_gap = last > first, last > first and ends[last - 1] < start
            is_joiner = is_inner and end - start == 1 and keys[start] in _JOINERS
            for state in range(state_count):
                # The text may have a space or a hyphen that the phrase lacks, or the reverse.
                for separator in range(len(_SEPARATORS) + 1 if is_inner else 1):
                    node = walk_trie(trie, states[state].node, _SEPARATORS, max(separator - 1, 0), separator)
                    support = states[state].support if separator == has_gap else SEPARATOR_SUPPORT
                    if node != MISSING:
                        next_count = _advance_state(
                            trie, rewrites, keys, start, end, node, support, next_states, next_count
                        )
                if is_joiner:
                    next_count = _push_state(next_states, next_count, states[state].node, SEPARATOR_SUPPORT)
            best_weight, best_phrase_id, best_support = 0.0, MISSING, 0
            for state in range(next_count):
                states[state] = next_states[state]
                phrase_id, support = get_node_value(trie, states[state].node), states[state].support
                if support == _UNCHANGED or is_joiner or phrase_id == MISSING or not counts[phrase_id].flags & IS_KNOWN:
                    continue
                keyphraseness = compute_smoothed_keyphraseness(counts, phrase_id)
                weight = support * keyphraseness * np.sqrt(1 + counts[phrase_id].anchor_docs)
                has_target = targets.offsets[phrase_id] < targets.offsets[phrase_id + 1]
                if has_target and keyphraseness >= min_keyphraseness and weight > best_weight:
                    best_weight, best_phrase_id, best_support = weight, phrase_id, support
            state_count, last = next_count, last + 1
            if best_phrase_id != MISSING and span_count - first_span < MAX_SPANS_PER_START:
                span = spans[span_count]
                span.start_token, span.end_token = first, last
                span.base_phrase_id, span.rule_support = best_phrase_id, best_support
                span_count += 1
    return spans[:span_count]

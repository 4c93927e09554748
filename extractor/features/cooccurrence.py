"""The co-occurring phrases of a document's phrases, in time linear in their number."""

import numpy as np

from extractor.arrays import MISSING, FloatArray, Int32Array, Int64Array
from extractor.candidates.candidate_set import CandidateSet
from extractor.candidates.mentions import Mentions, find_phrase_index
from extractor.jit import inner_kernel, kernel
from extractor.kb.tables import CooccurrenceTable
from extractor.selection import select_largest
from extractor.stats.equations import compute_conditional_keyphraseness, compute_log_theta

# The three rules that Kotani et al. tried for equation 7. They chose the first.
THETA_RULES = ("geometric", "arithmetic", "top80")
_GEOMETRIC, _ARITHMETIC = range(2)
# A row this many times as long as the document's list of phrases is searched rather than scanned.
SEARCH_RATIO = 16


@inner_kernel
def find_cooccurring_entries(
    table: CooccurrenceTable, mentions: Mentions, document: int, phrase_id: int, entries: Int64Array
) -> int:
    """Write to `entries` those of `phrase_id` whose phrase is in `document`, and return their number."""
    if not 0 <= phrase_id < len(table.ranges):
        return 0
    start, end, entry_count = table.ranges[phrase_id, 0], table.ranges[phrase_id, 1], 0
    first_phrase, end_phrase = mentions.phrase_offsets[document], mentions.phrase_offsets[document + 1]
    if end - start > SEARCH_RATIO * (end_phrase - first_phrase):
        for index in range(first_phrase, end_phrase):
            other_id, low, high = mentions.phrases[index].phrase_id, start, end
            while high - low > 1:
                middle = (low + high) >> 1
                low, high = (middle, high) if table.phrase_ids[middle] <= other_id else (low, middle)
            entries[entry_count] = low
            entry_count += table.phrase_ids[low] == other_id
    else:
        for entry in range(start, end):
            entries[entry_count] = entry
            entry_count += find_phrase_index(mentions.phrase_indices, document, table.phrase_ids[entry]) != MISSING
    return entry_count


@kernel
def compute_conditional_keyphraseness_rows(
    table: CooccurrenceTable, mentions: Mentions, candidates: CandidateSet, theta_rule: int
) -> tuple[FloatArray, Int32Array]:
    """Return equation 5 for each candidate, and the id of the phrase that gives its maximum, or MISSING."""
    phrase_indices, capacity = candidates.phrase_index, len(mentions.phrases) + 1
    values, argmax_phrase_ids = (
        np.zeros(len(phrase_indices), np.float32),
        np.full(len(phrase_indices), MISSING, np.int32),
    )
    entries, pair_values, log_ratios = (
        np.empty(capacity, np.int64),
        np.empty(capacity, np.float32),
        np.empty(capacity, np.float32),
    )
    for row in range(len(values)):
        if row and phrase_indices[row] == phrase_indices[row - 1]:
            values[row], argmax_phrase_ids[row] = values[row - 1], argmax_phrase_ids[row - 1]
            continue
        phrase = mentions.phrases[phrase_indices[row]]
        count = find_cooccurring_entries(table, mentions, phrase.document, phrase.phrase_id, entries)
        if count:
            for index in range(count):
                pair_values[index], log_ratios[index] = (
                    table.pair_keyphraseness[entries[index]],
                    table.log_llr_ratios[entries[index]],
                )
            log_theta = _compute_log_theta(log_ratios[:count], theta_rule)
            values[row], argmax = compute_conditional_keyphraseness(pair_values[:count], log_ratios[:count], log_theta)
            argmax_phrase_ids[row] = table.phrase_ids[entries[argmax]]
    return values, argmax_phrase_ids


@kernel
def _compute_log_theta(log_ratios: FloatArray, theta_rule: int) -> float:
    if theta_rule == _GEOMETRIC:
        return compute_log_theta(log_ratios)
    if theta_rule == _ARITHMETIC:
        ratio_sum = 0.0
        for log_ratio in log_ratios:
            ratio_sum += np.exp(log_ratio)
        return np.log(ratio_sum / len(log_ratios))
    threshold = np.inf
    for index in select_largest(log_ratios, len(log_ratios) - len(log_ratios) // 5):
        threshold = min(threshold, log_ratios[index])
    return threshold

"""The target ranking of format-1 models: a softmax over commonness, title qualifiers and context terms."""

from typing import NamedTuple

import numpy as np

from extractor.arrays import MISSING, CodePoints, FloatArray, Int32Array, Int64Array
from extractor.candidates.candidate_set import CandidateSet
from extractor.candidates.mentions import Mentions, find_phrase_index
from extractor.jit import inner_kernel, kernel
from extractor.kb.tables import TargetTable
from extractor.text.phrase_trie import ROOT, Trie, contains_substring, get_node_value, walk_trie
from extractor.text.tokens import Tokens

NEARBY_MENTION_COUNT = 25  # on each side
WEIGHT_COUNT = 10


class TargetSoftmax(NamedTuple):
    weights: FloatArray  # in the order of the features in `compute_target_weights`
    term_offsets: Int64Array  # by target id, into the next two
    term_phrase_ids: Int32Array  # the labels that are frequent around links to the target
    term_weights: FloatArray


@inner_kernel
def _find_qualifier(trie: Trie, mentions: Mentions, document: int, title: CodePoints, surface: CodePoints) -> int:
    """Return the index of the most mentioned phrase that `title` adds to `surface` (フランス in フランスの大統領)."""
    best, start = np.int64(MISSING), 0
    while start < len(title):
        node, end, phrase_index = ROOT, start + 1, np.int64(MISSING)
        for position in range(start, len(title)):
            node = walk_trie(trie, node, title, position, position + 1)
            if node == MISSING:
                break
            phrase_id = get_node_value(trie, node)
            if (
                position > start
                and phrase_id != MISSING
                and find_phrase_index(mentions.phrase_indices, document, phrase_id) != MISSING
            ):
                end, phrase_index = position + 1, find_phrase_index(mentions.phrase_indices, document, phrase_id)  # type: ignore[assignment]
        is_added = phrase_index != MISSING and not contains_substring(surface, title[start:end])
        if is_added and (
            best == MISSING or mentions.phrases[phrase_index].mention_count > mentions.phrases[best].mention_count
        ):
            best = phrase_index
        start = end
    return best  # type: ignore[return-value]


@kernel
def compute_target_weights(
    softmax: TargetSoftmax,
    trie: Trie,
    targets: TargetTable,
    tokens: Tokens,
    mentions: Mentions,
    candidates: CandidateSet,
) -> FloatArray:
    """Return the unnormalized probability of each candidate's target."""
    weights, nearby_owners = np.empty(len(candidates.entry)), np.full(len(mentions.phrases), MISSING, np.int32)
    for row in range(len(weights)):
        document, own_index, target_id = (
            candidates.document[row],
            candidates.phrase_index[row],
            candidates.target_id[row],
        )
        main = mentions.phrases[own_index].main_mention
        first_mention = max(main - NEARBY_MENTION_COUNT, mentions.mention_offsets[document])
        for mention in range(
            first_mention, min(main + NEARBY_MENTION_COUNT + 1, mentions.mention_offsets[document + 1])
        ):
            nearby_owners[mentions.mentions[mention].phrase_index] = own_index

        surface = tokens.code_points[
            tokens.starts[candidates.start_token[row]] : tokens.ends[candidates.end_token[row] - 1]
        ]
        title = targets.titles.code_points[targets.titles.offsets[target_id] : targets.titles.offsets[target_id + 1]]
        has_surface = contains_substring(title, surface)
        is_same = has_surface and len(title) == len(surface)
        qualifier = MISSING if is_same else _find_qualifier(trie, mentions, document, title, surface)
        present_weight, nearby_weight, total_weight = 0.0, 0.0, 1.0
        for term in range(softmax.term_offsets[target_id], softmax.term_offsets[target_id + 1]):
            phrase_index = find_phrase_index(mentions.phrase_indices, document, softmax.term_phrase_ids[term])
            total_weight += softmax.term_weights[term]
            if phrase_index not in (MISSING, np.int64(own_index)):
                present_weight += softmax.term_weights[term]
                nearby_weight += softmax.term_weights[term] * (nearby_owners[phrase_index] == own_index)
        features = (
            np.log(targets.entries[candidates.entry[row]].link_count + 0.5),
            1.0 if is_same else 0.0,
            1.0 if has_surface and not is_same else 0.0,
            1.0 if qualifier != MISSING else 0.0,
            np.log(mentions.phrases[qualifier].mention_count) if qualifier != MISSING else 0.0,
            1.0 if qualifier != MISSING and nearby_owners[qualifier] == own_index else 0.0,
            np.log1p(present_weight),
            present_weight / total_weight,
            np.log1p(nearby_weight),
            nearby_weight / total_weight,
        )
        log_weight = 0.0
        for column in range(WEIGHT_COUNT):
            log_weight += softmax.weights[column] * features[column]
        weights[row] = np.exp(log_weight)
    return weights

"""Second pass: how a target relates in the link graph to the document's other likely targets."""

import numpy as np

from extractor.arrays import MISSING, FloatArray, Int32Array, Records
from extractor.candidates.candidate_set import CandidateSet
from extractor.features.group import FeatureGroup, FeatureInput
from extractor.hash_table import HashTable, add_value, create_hash_table, get_value
from extractor.jit import kernel
from extractor.kb.tables import Adjacency, LinkGraph, get_neighbors
from extractor.selection import select_largest

CONTEXT_TARGET_COUNT = 24
MAX_NEIGHBOR_COUNT = 96
_FIXED_POINT = 1 << 20  # hash table values are integers


@kernel
def _weigh_context_targets(target_ids: Int32Array, scores: FloatArray) -> HashTable:
    """Return the summed score of each of the likeliest targets, in fixed point."""
    weights = create_hash_table(CONTEXT_TARGET_COUNT)
    for row in select_largest(scores, CONTEXT_TARGET_COUNT):
        if target_ids[row] != MISSING:
            add_value(weights, target_ids[row], int(scores[row] * _FIXED_POINT))
    return weights


@kernel
def _compare_neighbors(
    adjacency: Adjacency, target_ids: Int32Array, weights: HashTable
) -> tuple[FloatArray, FloatArray]:
    """Return each target's mean neighbor-set cosine with the other context targets, and its direct share of them."""
    neighbor_count, total_weight = 0, 0
    for target_id, weight in weights:
        if target_id != MISSING:
            neighbor_count += len(get_neighbors(adjacency, target_id, MAX_NEIGHBOR_COUNT))
            total_weight += weight
    profile = create_hash_table(neighbor_count)
    for target_id, weight in weights:
        if target_id != MISSING:
            neighbor_ids = get_neighbors(adjacency, target_id, MAX_NEIGHBOR_COUNT)
            increment = int(weight / np.sqrt(max(len(neighbor_ids), 1)))
            for neighbor_id in neighbor_ids:
                add_value(profile, neighbor_id, increment)
    cosines, direct_shares = np.zeros(len(target_ids), np.float32), np.zeros(len(target_ids), np.float32)
    for row in range(len(target_ids)):
        if target_ids[row] == MISSING:
            continue
        neighbor_ids = get_neighbors(adjacency, target_ids[row], MAX_NEIGHBOR_COUNT)
        own_weight, norm = max(get_value(weights, target_ids[row]), 0), np.sqrt(max(len(neighbor_ids), 1))
        overlap, direct_weight = -int(own_weight / norm) * len(neighbor_ids), 0
        for neighbor_id in neighbor_ids:
            overlap += max(get_value(profile, neighbor_id), 0)
            direct_weight += max(get_value(weights, neighbor_id), 0)
        other_weight = total_weight - own_weight + _FIXED_POINT
        cosines[row], direct_shares[row] = overlap / norm / other_weight, direct_weight / other_weight
    return cosines, direct_shares


@kernel
def _write_rows(graph: LinkGraph, scores: FloatArray, candidates: CandidateSet, features: Records) -> None:
    first_row = 0
    while first_row < len(features):
        end_row = first_row
        while end_row < len(features) and candidates.document[end_row] == candidates.document[first_row]:
            end_row += 1
        target_ids = candidates.target_id[first_row:end_row]
        weights = _weigh_context_targets(target_ids, scores[first_row:end_row])
        inbound, from_context = _compare_neighbors(graph.inbound, target_ids, weights)
        outbound, to_context = _compare_neighbors(graph.outbound, target_ids, weights)
        for index in range(end_row - first_row):
            row = features[first_row + index]
            row.inbound_relatedness, row.outbound_relatedness = inbound[index], outbound[index]
            row.links_to_context, row.links_from_context = to_context[index], from_context[index]
        first_row = end_row


def _write_features(inputs: FeatureInput, features: Records) -> None:
    knowledge_base = inputs.knowledge_base
    _write_rows(knowledge_base.link_graph, inputs.first_pass_scores, inputs.candidates, features)


RELATEDNESS = FeatureGroup(
    "relatedness",
    {
        "inbound_relatedness": "how often the target is linked together with the other topics of this text",
        "outbound_relatedness": "how many links the target shares with the other topics of this text",
        "links_to_context": "whether the target links to the other topics of this text",
        "links_from_context": "whether the other topics of this text link to the target",
    },
    _write_features,
)

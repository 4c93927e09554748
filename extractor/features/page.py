"""How a target relates to the page that is being linked. All but `has_page` are 0 without a known title."""

import numpy as np

from extractor.arrays import MISSING, Int32Array, Records, StringArray
from extractor.candidates.candidate_set import CandidateSet
from extractor.features.group import FeatureGroup, FeatureInput
from extractor.jit import inner_kernel, kernel
from extractor.kb.tables import LinkGraph, get_neighbors
from extractor.text.phrase_trie import contains_substring
from extractor.text.tokens import Tokens

MAX_NEIGHBOR_COUNT = 32


@inner_kernel
def _has_link(graph: LinkGraph, source_id: int, target_id: int) -> bool:
    neighbor_ids, low, high = (
        graph.outbound.neighbor_ids,
        graph.outbound.offsets[source_id],
        graph.outbound.offsets[source_id + 1],
    )
    while high - low > 1:
        middle = (low + high) >> 1
        low, high = (middle, high) if neighbor_ids[middle] <= target_id else (low, middle)
    return low < high and neighbor_ids[low] == target_id


@inner_kernel
def _compare_titles(title_keys: StringArray, first_id: int, second_id: int) -> float:
    """Return the longer of the common prefix and the common suffix, as a share of the shorter title."""
    keys, offsets = title_keys
    length = min(offsets[first_id + 1] - offsets[first_id], offsets[second_id + 1] - offsets[second_id])
    prefix, suffix = 0, 0
    while prefix < length and keys[offsets[first_id] + prefix] == keys[offsets[second_id] + prefix]:
        prefix += 1
    while suffix < length and keys[offsets[first_id + 1] - 1 - suffix] == keys[offsets[second_id + 1] - 1 - suffix]:
        suffix += 1
    return max(prefix, suffix) / max(length, 1)


@kernel
def _write_rows(
    graph: LinkGraph,
    title_keys: StringArray,
    tokens: Tokens,
    headline_keys: StringArray,
    page_target_ids: Int32Array,
    candidates: CandidateSet,
    features: Records,
) -> None:
    is_own_name = np.zeros(len(tokens.starts), np.bool_)
    for index in range(len(features)):
        if (
            candidates.is_plausible[index]
            and candidates.target_id[index] == page_target_ids[candidates.document[index]] != MISSING
        ):
            is_own_name[candidates.start_token[index] : candidates.end_token[index]] = True
    for index in range(len(features)):
        row, document, target_id = features[index], candidates.document[index], candidates.target_id[index]
        start, end, page_id = candidates.start_token[index], candidates.end_token[index], page_target_ids[document]
        headline = headline_keys.code_points[headline_keys.offsets[document] : headline_keys.offsets[document + 1]]
        key = tokens.match_keys[tokens.starts[start] : tokens.ends[end - 1]]
        if contains_substring(headline, key):
            row.headline_share = len(key) / len(headline)
        if page_id == MISSING:
            continue
        row.has_page, row.is_own_page = 1, target_id == page_id
        row.in_own_name, row.page_in_degree = (
            is_own_name[start] and is_own_name[end - 1],
            graph.inbound.degrees[page_id],
        )
        if target_id == MISSING:
            continue
        row.title_similarity = _compare_titles(title_keys, page_id, target_id)
        row.target_links_page = _has_link(graph, target_id, page_id)
        sources = get_neighbors(graph.inbound, page_id, MAX_NEIGHBOR_COUNT)
        for source in sources:
            row.cocitation_share += _has_link(graph, source, target_id) / (len(sources) + 1)
            row.two_step_share += _has_link(graph, target_id, source) / (len(sources) + 1)


def _write_features(inputs: FeatureInput, features: Records) -> None:
    knowledge_base, batch = inputs.knowledge_base, inputs.batch
    _write_rows(
        knowledge_base.link_graph,
        knowledge_base.targets.title_keys,
        batch.tokens,
        batch.headline_keys,
        batch.page_target_ids,
        inputs.candidates,
        features,
    )


PAGE = FeatureGroup(
    "page",
    {
        "has_page": "whether the page itself is known",
        "is_own_page": "whether the target is the page itself",
        "in_own_name": "whether it is part of the page's own name",
        "page_in_degree": "how many pages link to this page",
        "target_links_page": "whether the target links to this page",
        "cocitation_share": "how many of the pages that link here link to the target",
        "two_step_share": "how many of the pages that link here the target links to",
        "headline_share": "how much of the title or headline the phrase makes up",
        "title_similarity": "how alike the titles of the page and the target are",
    },
    _write_features,
)

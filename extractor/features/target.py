"""How likely a phrase is to name a target, and how prominent the target is."""

import numpy as np

from extractor.arrays import MISSING, Records, StringArray
from extractor.candidates.candidate_set import CandidateSet
from extractor.features.group import FeatureGroup, FeatureInput
from extractor.hash_table import combine_ids, create_hash_table, set_default
from extractor.jit import inner_kernel, kernel
from extractor.kb.tables import LinkGraph, TargetTable
from extractor.text.phrase_trie import contains_substring
from extractor.text.tokens import Tokens

LIKELY_COMMONNESS = 0.3
QUALIFIER_WINDOW = 500  # characters on each side of a mention
_OPENING_PARENTHESIS, _CLOSING_PARENTHESIS = map(ord, "()")
# The values of `title_match`.
UNRELATED, SUBSTRING, SAME_KEY, SAME_BUT_INITIAL, IDENTICAL = range(5)


@inner_kernel
def _count_common_prefix(first: np.ndarray, second: np.ndarray) -> int:
    length = 0
    while length < min(len(first), len(second)) and first[length] == second[length]:
        length += 1
    return length


@inner_kernel
def _compare_title(
    targets: TargetTable, target_id: int, phrase: np.ndarray, key: np.ndarray, features: Records, index: int
) -> None:
    title = targets.titles.code_points[targets.titles.offsets[target_id] : targets.titles.offsets[target_id + 1]]
    title_key = targets.title_keys.code_points[
        targets.title_keys.offsets[target_id] : targets.title_keys.offsets[target_id + 1]
    ]
    row, prefix_length = features[index], _count_common_prefix(key, title_key)
    row.title_extra_length, row.title_prefix_share = len(title_key) - len(key), prefix_length / len(key)
    if prefix_length < max(len(key), len(title_key)):
        row.title_match = SUBSTRING if contains_substring(title_key, key) else UNRELATED
    elif _count_common_prefix(phrase[1:], title[1:]) < len(phrase) - 1:
        row.title_match = SAME_KEY
    else:
        row.title_match = IDENTICAL if phrase[0] == title[0] else SAME_BUT_INITIAL


@inner_kernel
def _find_qualifier(title_keys: StringArray, target_id: int, nearby_keys: np.ndarray) -> int:
    """Return 1 if the qualifier of the title is in `nearby_keys`, -1 if it is not, and 0 if the title has none."""
    title_key = title_keys.code_points[title_keys.offsets[target_id] : title_keys.offsets[target_id + 1]]
    if len(title_key) and title_key[-1] == _CLOSING_PARENTHESIS:
        for position in range(len(title_key) - 2, 0, -1):
            if title_key[position] == _OPENING_PARENTHESIS:
                return 1 if contains_substring(nearby_keys, title_key[position + 1 : -1]) else -1
    return 0


@kernel
def _write_rows(
    phrase_counts: Records,
    targets: TargetTable,
    graph: LinkGraph,
    tokens: Tokens,
    candidates: CandidateSet,
    features: Records,
) -> None:
    # Rows of one document with the same target share a group.
    groups, group_by_key = np.empty(len(features), np.int64), create_hash_table(len(features))
    first_tokens, name_counts = np.full(len(features), len(tokens.starts), np.int32), np.zeros(len(features), np.int32)
    is_likely = np.zeros(len(features), np.bool_)
    for index in range(len(features)):
        row, target_id, entry = features[index], candidates.target_id[index], candidates.entry[index]
        if target_id == MISSING:
            continue
        phrase_id, link_count = candidates.source_phrase_id[index], targets.entries[entry].link_count
        counts, target_count = phrase_counts[phrase_id], targets.offsets[phrase_id + 1] - targets.offsets[phrase_id]
        row.has_target, row.target_link_count, row.target_count = 1, link_count, target_count
        row.commonness = (link_count + 0.5 / target_count) / (counts.anchor_count + 0.5)
        row.target_keyphraseness = row.commonness * (counts.anchor_docs + 0.3) / (counts.text_docs + 2)
        row.name_kind, row.page_exists = targets.name_kinds[entry], targets.page_ids[target_id] != MISSING
        row.derivation_rate = targets.derivation_rates[entry]
        row.in_degree, row.out_degree = graph.inbound.degrees[target_id], graph.outbound.degrees[target_id]
        row.phrase_share = link_count / (row.in_degree + 1)
        start, end = tokens.starts[candidates.start_token[index]], tokens.ends[candidates.end_token[index] - 1]
        _compare_title(targets, target_id, tokens.code_points[start:end], tokens.match_keys[start:end], features, index)
        document = candidates.document[index]
        low, high = (
            max(start - QUALIFIER_WINDOW, tokens.text_offsets[document]),
            min(end + QUALIFIER_WINDOW, tokens.text_offsets[document + 1]),
        )
        row.qualifier_nearby = _find_qualifier(targets.title_keys, target_id, tokens.match_keys[low:high])

        group = groups[index] = set_default(group_by_key, combine_ids(document, target_id), index)
        is_likely[index] = row.commonness >= LIKELY_COMMONNESS and candidates.is_plausible[index]
        if is_likely[index]:
            first_tokens[group] = min(first_tokens[group], candidates.start_token[index])
            name_counts[group] += 1
    for index in range(len(features)):
        if candidates.target_id[index] != MISSING:
            row, group = features[index], groups[index]
            row.earlier_names = first_tokens[group] < candidates.start_token[index]
            row.later_names = name_counts[group] - is_likely[index] - row.earlier_names


def _write_features(inputs: FeatureInput, features: Records) -> None:
    knowledge_base, batch = inputs.knowledge_base, inputs.batch
    _write_rows(
        knowledge_base.phrases.counts,
        knowledge_base.targets,
        knowledge_base.link_graph,
        batch.tokens,
        inputs.candidates,
        features,
    )


TARGET = FeatureGroup(
    "target",
    {
        "has_target": "whether the phrase has a target",
        "commonness": "how often the phrase leads to this target",
        "target_link_count": "how many links lead from the phrase to this target",
        "target_keyphraseness": "how often the phrase is a link to this target",
        "target_count": "how many targets the phrase has",
        "name_kind": "whether the phrase is the title of the target",
        "derivation_rate": "how often titles are shortened in this way",
        "title_match": "how closely the phrase matches the title",
        "title_extra_length": "how much longer the title is than the phrase",
        "title_prefix_share": "how much of the phrase starts the title",
        "qualifier_nearby": "whether the text has the qualifier of the title",
        "in_degree": "how many pages link to the target",
        "out_degree": "how many links the target has",
        "page_exists": "whether the target is in the dump",
        "phrase_share": "how many of the links to the target use this phrase",
        "earlier_names": "whether the text names the target earlier",
        "later_names": "whether the text names the target again in other words",
    },
    _write_features,
)

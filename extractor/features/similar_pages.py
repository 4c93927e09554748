"""What the example pages that are nearest by TF-IDF do with the same phrase and target."""

import numpy as np

from extractor.arrays import (
    MISSING,
    FloatArray,
    Int32Array,
    Records,
    StringArray,
    create_record_dtype,
)
from extractor.candidates.candidate_set import CandidateSet
from extractor.features.group import FeatureGroup, FeatureInput
from extractor.hash_table import create_hash_table, get_value, set_default
from extractor.jit import inner_kernel, kernel
from extractor.kb.tables import MAX_PAGE_ENTRIES, SimilarityIndex
from extractor.kb.terms import compute_term_vector, list_terms
from extractor.selection import select_largest
from extractor.text.tokens import Tokens

NEIGHBOR_COUNT = 48
PRIOR_WEIGHT, BASE_RATE = 0.1, 0.2
_FILTER_SIZE, _PHRASE_BIT, _TARGET_BIT = 1 << 13, 1, 2
# Sums over the neighbors, for one phrase or one target. A neighbor weighs its squared relative similarity.
_VOTES = create_record_dtype(np.float32, "weight", "link_weight", "nearest_linked", "nearest_unlinked", "similarity")


@kernel
def _score_pages(
    index: SimilarityIndex, terms: Int32Array, own_target_id: int, similarities: FloatArray, touched_pages: Int32Array
) -> Int32Array:
    """Add to `similarities` the dot product with each page that shares a term, and return those pages."""
    distinct_terms, weights = compute_term_vector(terms, index.idf)
    page_count = 0
    for term_index in range(len(distinct_terms)):
        term = distinct_terms[term_index]
        for posting in range(index.posting_offsets[term], index.posting_offsets[term + 1]):
            page = index.postings[posting].page
            touched_pages[page_count] = page
            page_count += similarities[page] == 0
            similarities[page] += weights[term_index] * index.postings[posting].weight
    # The page itself would only repeat the links that it has already.
    for position in range(page_count):
        if index.page_target_ids[touched_pages[position]] == own_target_id:
            similarities[touched_pages[position]] = 0
            page_count -= 1
            touched_pages[position] = touched_pages[page_count]
            break
    return touched_pages[:page_count]


@kernel
def _write_document(
    index: SimilarityIndex,
    pages: Int32Array,
    similarities: FloatArray,
    candidates: CandidateSet,
    first_row: int,
    end_row: int,
    features: Records,
) -> None:
    row_count = end_row - first_row
    phrase_slots, target_slots = create_hash_table(2 * row_count), create_hash_table(2 * row_count)
    phrase_votes, target_votes = np.zeros(row_count, _VOTES), np.zeros(row_count, _VOTES)
    # Most entries are of no candidate, and a sparse filter rejects them without a mispredicted branch.
    may_match = np.zeros(_FILTER_SIZE, np.uint8)
    for row in range(first_row, end_row):
        may_match[candidates.source_phrase_id[row] & (_FILTER_SIZE - 1)] |= _PHRASE_BIT
        may_match[candidates.target_id[row] & (_FILTER_SIZE - 1)] |= _TARGET_BIT * (
            candidates.target_id[row] != MISSING
        )
        set_default(phrase_slots, candidates.source_phrase_id[row] + 1, row - first_row)
        set_default(target_slots, candidates.target_id[row] + 1, row - first_row)
    max_similarity = np.float32(0)
    for position in range(len(pages)):
        max_similarity = max(max_similarity, similarities[position])
        target_id = index.page_target_ids[pages[position]]
        if may_match[target_id & (_FILTER_SIZE - 1)] & _TARGET_BIT:
            slot = get_value(target_slots, target_id + 1)
            if slot != MISSING:
                target_votes[slot].similarity = similarities[position]

    neighbor_weight, shared_weight, shared_link_weight = 0.0, 0.0, 0.0
    matching_entries = np.empty(MAX_PAGE_ENTRIES, np.int32)
    for position in select_largest(similarities, NEIGHBOR_COUNT):
        similarity = similarities[position]
        weight = (similarity / max_similarity) ** 2
        neighbor_weight += weight
        entries, match_count = (
            index.entries[index.entry_offsets[pages[position]] : index.entry_offsets[pages[position] + 1]][
                :MAX_PAGE_ENTRIES
            ],
            0,
        )
        for entry in range(len(entries)):
            phrase_bits, target_bits = (
                may_match[entries[entry].phrase_id & (_FILTER_SIZE - 1)],
                may_match[entries[entry].target_id & (_FILTER_SIZE - 1)],
            )
            matching_entries[match_count] = entry
            match_count += (phrase_bits & _PHRASE_BIT) | (target_bits & _TARGET_BIT) != 0
        for entry in matching_entries[:match_count]:
            target_id = entries[entry].target_id
            slot = get_value(phrase_slots, entries[entry].phrase_id + 1)
            if slot != MISSING:
                _add_vote(phrase_votes, slot, weight, similarity, target_id != MISSING)
                shared_weight += weight
                shared_link_weight += weight * (target_id != MISSING)
            slot = get_value(target_slots, target_id + 1) if target_id != MISSING else MISSING
            if slot != MISSING:
                _add_vote(target_votes, slot, weight, similarity, True)

    for row_index in range(first_row, end_row):
        row, phrase = (
            features[row_index],
            phrase_votes[get_value(phrase_slots, candidates.source_phrase_id[row_index] + 1)],
        )
        target = target_votes[get_value(target_slots, candidates.target_id[row_index] + 1)]
        row.max_similarity, row.similar_phrase_weight = max_similarity, phrase.weight
        row.similar_link_rate = (phrase.link_weight + PRIOR_WEIGHT * BASE_RATE) / (phrase.weight + PRIOR_WEIGHT)
        row.nearest_linked_similarity, row.nearest_unlinked_similarity = phrase.nearest_linked, phrase.nearest_unlinked
        row.similar_target_share = target.weight / (neighbor_weight + PRIOR_WEIGHT)
        row.similar_target_rate = (target.weight + PRIOR_WEIGHT * BASE_RATE) / (phrase.weight + PRIOR_WEIGHT)
        row.nearest_target_similarity, row.target_text_similarity = target.nearest_linked, target.similarity
        row.similar_link_density = (shared_link_weight + BASE_RATE) / (shared_weight + 1)


@inner_kernel
def _add_vote(votes: Records, slot: int, weight: float, similarity: float, is_linked: bool) -> None:
    vote = votes[slot]
    vote.weight += weight
    if is_linked:
        vote.link_weight += weight
        vote.nearest_linked = max(vote.nearest_linked, similarity)
    else:
        vote.nearest_unlinked = max(vote.nearest_unlinked, similarity)


@kernel
def _write_rows(
    index: SimilarityIndex,
    tokens: Tokens,
    token_ids: Int32Array,
    headline_keys: StringArray,
    page_target_ids: Int32Array,
    candidates: CandidateSet,
    features: Records,
) -> None:
    similarities, touched_pages = (
        np.zeros(len(index.page_target_ids), np.float32),
        np.empty(len(index.page_target_ids) + 1, np.int32),
    )
    first_row = 0
    while first_row < len(features):
        document, end_row = candidates.document[first_row], first_row
        while end_row < len(features) and candidates.document[end_row] == document:
            end_row += 1
        headline = headline_keys.code_points[headline_keys.offsets[document] : headline_keys.offsets[document + 1]]
        terms = list_terms(
            token_ids[tokens.document_offsets[document] : tokens.document_offsets[document + 1]], headline
        )
        pages = _score_pages(index, terms, page_target_ids[document], similarities, touched_pages)
        _write_document(index, pages, similarities[pages], candidates, first_row, end_row, features)
        similarities[pages] = 0
        first_row = end_row


def _write_features(inputs: FeatureInput, features: Records) -> None:
    knowledge_base, batch = inputs.knowledge_base, inputs.batch
    _write_rows(
        knowledge_base.similarity_index,
        batch.tokens,
        batch.token_ids,
        batch.headline_keys,
        batch.page_target_ids,
        inputs.candidates,
        features,
    )


SIMILAR_PAGES = FeatureGroup(
    "similar_pages",
    {
        "max_similarity": "how similar the most similar page is",
        "similar_phrase_weight": "how many similar pages have the phrase",
        "similar_link_rate": "how often similar pages link the phrase",
        "nearest_linked_similarity": "how similar the nearest page that links the phrase is",
        "nearest_unlinked_similarity": "how similar the nearest page that leaves it unlinked is",
        "similar_target_share": "how many similar pages link to the target",
        "similar_target_rate": "how often similar pages choose this target",
        "nearest_target_similarity": "how similar the nearest page that links to the target is",
        "target_text_similarity": "how similar the text of the target is",
        "similar_link_density": "how freely similar pages link these phrases",
    },
    _write_features,
)

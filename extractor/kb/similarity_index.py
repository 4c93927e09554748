"""Builds the TF-IDF inverted index of the example pages."""

from collections.abc import Sequence

import numpy as np

from extractor.arrays import compute_offsets
from extractor.kb.example_pages import ExamplePage
from extractor.kb.tables import EXAMPLE_ENTRY, POSTING, SimilarityIndex
from extractor.kb.terms import TITLE_BUCKET_COUNT, compute_term_vector

# A term keeps the pages in which it weighs most, so a search costs the same on a site of any size.
MAX_POSTING_COUNT = 128


def build_similarity_index(pages: Sequence[ExamplePage], token_count: int) -> SimilarityIndex:
    term_count, no_ids = TITLE_BUCKET_COUNT + token_count, np.zeros(0, np.int32)
    distinct_terms = [page.terms[np.diff(page.terms, prepend=-1) > 0] for page in pages]
    page_counts = np.bincount(np.concatenate([no_ids, *distinct_terms]), minlength=term_count)
    idf = np.where(page_counts > 0, np.log((len(pages) + 1) / np.maximum(page_counts, 1)), 0).astype(np.float32)
    idf.flags.writeable = False

    vectors = [compute_term_vector(page.terms, idf) for page in pages]
    terms = np.concatenate([no_ids, *(vector_terms for vector_terms, _ in vectors)])
    postings = np.empty(len(terms), POSTING)
    postings["page"] = np.arange(len(pages)).repeat([len(weights) for _, weights in vectors])
    postings["weight"] = np.concatenate([no_ids, *(weights for _, weights in vectors)])
    order = np.lexsort((-postings["weight"], terms))
    order = order[np.arange(len(order)) - terms[order].searchsorted(terms[order]) < MAX_POSTING_COUNT]
    return SimilarityIndex(
        idf,
        compute_offsets(np.bincount(terms[order], minlength=term_count)),
        postings[order],
        np.array([page.target_id for page in pages], np.int32),
        compute_offsets([len(page.entries) for page in pages]),
        np.concatenate([np.zeros(0, EXAMPLE_ENTRY), *(page.entries for page in pages)]),
    )

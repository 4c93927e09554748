"""TF-IDF vectors of documents, shared by the construction and the search of the similarity index."""

import numpy as np

from extractor.arrays import MISSING, CodePoints, FloatArray, Int32Array
from extractor.hash_table import hash_code_points
from extractor.jit import kernel
from extractor.selection import select_largest

# The first term ids are hash buckets of a title's character trigrams. Token ids follow.
TITLE_BUCKET_COUNT = 1 << 16
TITLE_WEIGHT = 0.5
MAX_TERM_COUNT = 64
# Only the start of a long document is read.
MAX_TOKEN_COUNT = 1000


@kernel
def list_terms(token_ids: Int32Array, title_key: CodePoints) -> Int32Array:
    """Return the term id of each title trigram and known token, sorted."""
    terms = np.empty(len(title_key) + min(len(token_ids), MAX_TOKEN_COUNT), np.int32)
    for end in range(1, len(title_key) + 1):
        terms[end - 1] = hash_code_points(title_key, max(end - 3, 0), end, 0) >> 20 & (TITLE_BUCKET_COUNT - 1)
    term_count = len(title_key)
    for token_id in token_ids[:MAX_TOKEN_COUNT]:
        if token_id != MISSING:
            terms[term_count] = TITLE_BUCKET_COUNT + token_id
            term_count += 1
    return np.sort(terms[:term_count])


@kernel
def compute_term_vector(terms: Int32Array, idf: FloatArray) -> tuple[Int32Array, FloatArray]:
    """Return the heaviest distinct `terms` and their weights. The title and the text are normalized separately."""
    distinct, weights = np.empty(len(terms), np.int32), np.empty(len(terms), np.float32)
    squared_norms = np.full(2, 1e-9)
    term_count, frequency = 0, 0
    for index in range(len(terms)):
        frequency += 1
        if index + 1 == len(terms) or terms[index + 1] != terms[index]:
            term = terms[index]
            if idf[term] > 0:
                distinct[term_count], weights[term_count] = term, np.sqrt(frequency) * idf[term]
                squared_norms[int(term < TITLE_BUCKET_COUNT)] += weights[term_count] ** 2
                term_count += 1
            frequency = 0
    text_scale, title_scale = 1 / np.sqrt(squared_norms[0]), TITLE_WEIGHT / np.sqrt(squared_norms[1])
    for index in range(term_count):
        weights[index] *= title_scale if distinct[index] < TITLE_BUCKET_COUNT else text_scale
    selected = select_largest(weights[:term_count], MAX_TERM_COUNT)
    return distinct[selected], weights[selected]

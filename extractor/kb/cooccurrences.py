"""Builds the co-occurrence table in one pass over `pairs`, less the counts of held-out articles."""

from typing import NamedTuple

import numpy as np
from scipy.sparse import csr_array

from extractor.arrays import FloatArray, Int32Array, Records, StringArray
from extractor.jit import inner_kernel, kernel
from extractor.kb.tables import IS_PAPER_CANDIDATE, CooccurrenceTable
from extractor.selection import select_largest
from extractor.stats.equations import (
    build_log_table,
    compute_keyphraseness,
    compute_llr_ratio,
    compute_pair_keyphraseness,
    compute_pair_llrs,
)
from extractor.stats.pair_counter import PairCounts
from extractor.stats.phrase_counter import OccurrenceMatrix

# At 12 bytes each. With the other tables of a whole Wikipedia, a model stays under 2 GB.
MAX_ENTRY_COUNT = 70_000_000


class _HeldOutMatrix(NamedTuple):
    article_offsets: Int32Array
    phrase_ids: Int32Array
    phrase_offsets: Int32Array
    articles: Int32Array
    is_linked: Int32Array


class CooccurrenceBuilder:
    """Keeps, for each phrase, the co-occurring phrases that most certainly raise its link probability."""

    def __init__(
        self,
        phrase_counts: Records,
        candidate_keys: StringArray,
        held_out: OccurrenceMatrix,
        *,
        article_count: int,
        pair_count: int,
        min_docs: int,
        max_row_length: int | None,
    ) -> None:
        candidate_count = candidate_keys.size
        values = (1 + (held_out.entries & 1)).astype(np.int8)
        shape = (len(held_out.offsets) - 1, held_out.phrase_count)
        rows = csr_array((values, held_out.entries >> 1, held_out.offsets), shape)[:, :candidate_count]
        columns = rows.tocsc()
        arrays = (rows.indptr, rows.indices, columns.indptr, columns.indices, columns.data - 1)
        self._held_out = _HeldOutMatrix(*(array.astype(np.int32) for array in arrays))

        affordable_length = candidate_count if pair_count <= MAX_ENTRY_COUNT else MAX_ENTRY_COUNT // candidate_count
        row_length = max(min(affordable_length, max_row_length or affordable_length), 1)
        self._arguments = (phrase_counts[:candidate_count].copy(), build_log_table(article_count), min_docs, row_length)
        capacity = min(pair_count, candidate_count * row_length)
        entries = np.empty(capacity, np.int32), np.empty(capacity, np.float32), np.empty(capacity, np.float32)
        self._table = CooccurrenceTable(np.zeros((candidate_count, 2), np.int64), *entries, candidate_keys)
        self._entry_count = 0

    def add_pairs(self, pairs: PairCounts) -> None:
        self._entry_count = _add_rows(pairs, self._held_out, *self._arguments, self._table, self._entry_count)

    def build_table(self) -> CooccurrenceTable:
        table, end = self._table, self._entry_count
        return table._replace(
            phrase_ids=table.phrase_ids[:end],
            pair_keyphraseness=table.pair_keyphraseness[:end],
            log_llr_ratios=table.log_llr_ratios[:end],
        )


@inner_kernel
def _add_held_out_counts(
    held_out: _HeldOutMatrix, x: int, docs: Int32Array, anchor_docs: Int32Array, sign: int
) -> None:
    """Add to `docs[y]` the held-out articles with x and y, and to `anchor_docs[y]` those of them that link x."""
    for posting in range(held_out.phrase_offsets[x], held_out.phrase_offsets[x + 1]):
        article, link_increment = held_out.articles[posting], sign * held_out.is_linked[posting]
        for index in range(held_out.article_offsets[article], held_out.article_offsets[article + 1]):
            docs[held_out.phrase_ids[index]] += sign
            anchor_docs[held_out.phrase_ids[index]] += link_increment


@inner_kernel
def _compute_evidence(docs: int, anchor_docs: int, x_docs: int, x_keyphraseness: float) -> float:
    """Return the signed square of the hypergeometric z-score for "y raises the probability that x is linked"."""
    excess = anchor_docs - docs * x_keyphraseness
    return excess * abs(excess) / (docs * (x_docs - docs + 1.0))


@kernel
def _add_rows(
    pairs: PairCounts,
    held_out: _HeldOutMatrix,
    counts: Records,
    logs: FloatArray,
    min_docs: int,
    row_length: int,
    table: CooccurrenceTable,
    entry_count: int,
) -> int:
    xs, ys, all_docs, all_anchor_docs = pairs
    held_out_docs, held_out_anchor_docs = np.zeros(len(counts), np.int32), np.zeros(len(counts), np.int32)
    pair_indices, evidence = np.empty(len(counts), np.int64), np.empty(len(counts), np.float32)
    pair = 0
    while pair < len(xs):
        x, kept_count = xs[pair], 0
        x_docs, x_anchor_docs = counts[x].text_docs, counts[x].anchor_docs
        x_keyphraseness = compute_keyphraseness(x_anchor_docs, x_docs)
        _add_held_out_counts(held_out, x, held_out_docs, held_out_anchor_docs, 1)
        while pair < len(xs) and xs[pair] == x:
            y = ys[pair]
            docs, anchor_docs = all_docs[pair] - held_out_docs[y], all_anchor_docs[pair] - held_out_anchor_docs[y]
            if docs >= min_docs and counts[x].flags & counts[y].flags & IS_PAPER_CANDIDATE:
                pair_indices[kept_count] = pair
                evidence[kept_count] = _compute_evidence(docs, anchor_docs, x_docs, x_keyphraseness)
                kept_count += 1
            pair += 1

        table.ranges[x, 0] = entry_count
        for index in select_largest(evidence[:kept_count], row_length):
            kept, y = pair_indices[index], ys[pair_indices[index]]
            docs, anchor_docs = all_docs[kept] - held_out_docs[y], all_anchor_docs[kept] - held_out_anchor_docs[y]
            llr_anchor, llr_plain = compute_pair_llrs(
                docs, anchor_docs, x_docs, x_anchor_docs, counts[y].text_docs, logs
            )
            table.phrase_ids[entry_count] = y
            table.pair_keyphraseness[entry_count] = compute_pair_keyphraseness(anchor_docs, docs)
            table.log_llr_ratios[entry_count] = np.log(compute_llr_ratio(llr_anchor, llr_plain))
            entry_count += 1
        table.ranges[x, 1] = entry_count
        _add_held_out_counts(held_out, x, held_out_docs, held_out_anchor_docs, -1)
    return entry_count

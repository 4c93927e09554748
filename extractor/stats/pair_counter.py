"""Co-occurrence counts, as a blocked sparse product of the article × phrase matrix with itself."""

from collections.abc import Iterator
from typing import NamedTuple

import numpy as np

from extractor.arrays import Int32Array, Int64Array
from extractor.jit import kernel
from extractor.stats.phrase_counter import OccurrenceMatrix

# The dense accumulator is scanned in blocks of this size, and a block below the threshold is skipped.
SCAN_BLOCK_SIZE = 64


class PairCounts(NamedTuple):
    x: Int32Array
    y: Int32Array
    docs: Int32Array
    anchor_docs: Int32Array


def count_pairs(
    matrix: OccurrenceMatrix, first_x: int, end_x: int, min_docs: int, *, batch_size: int = 4_000_000
) -> Iterator[PairCounts]:
    """Yield, sorted, every pair with x in [first_x, end_x) that shares `min_docs` articles. No x spans two batches."""
    posting_offsets, postings = _transpose_block(matrix.entries, matrix.offsets, first_x, end_x)
    x = first_x
    while x < end_x:
        output = PairCounts(*np.empty((4, batch_size + matrix.phrase_count), np.int32))
        x, pair_count = _multiply_rows(matrix, posting_offsets, postings, first_x, x, end_x, min_docs, output)
        if pair_count:
            yield PairCounts(*(column[:pair_count] for column in output))


@kernel
def _transpose_block(
    entries: Int32Array, offsets: Int64Array, first_x: int, end_x: int
) -> tuple[Int64Array, Int32Array]:
    """Return, in CSR form, the articles that have each entry value from 2 × first_x on."""
    column_count = np.uint32(2 * (end_x - first_x))
    cursors = np.zeros(column_count + 2, np.int64)
    for entry in entries:
        column = np.uint32(entry - 2 * first_x)
        if column < column_count:
            cursors[column + 2] += 1
    for index in range(1, len(cursors)):
        cursors[index] += cursors[index - 1]
    postings = np.empty(cursors[-1], np.int32)
    for article in range(len(offsets) - 1):
        for entry in entries[offsets[article] : offsets[article + 1]]:
            column = np.uint32(entry - 2 * first_x)
            if column < column_count:
                postings[cursors[column + 1]] = article
                cursors[column + 1] += 1
    return cursors, postings


@kernel
def _accumulate_articles(counts: Int32Array, entries: Int32Array, offsets: Int64Array, articles: Int32Array) -> None:
    # Unsigned indices skip Numba's negative-index check, in a loop that runs 10¹¹ times.
    for article in articles:
        for index in range(np.uint64(offsets[article]), np.uint64(offsets[article + 1])):
            counts[np.uint32(entries[index] >> 1)] += 1


@kernel
def _multiply_rows(
    matrix: OccurrenceMatrix,
    posting_offsets: Int64Array,
    postings: Int32Array,
    first_x: int,
    x: int,
    end_x: int,
    min_docs: int,
    output: PairCounts,
) -> tuple[int, int]:
    """Fill `output` from `x` on until it may overflow. Return the next x and the number of pairs."""
    entries, offsets, phrase_count = matrix
    xs, ys, docs, anchor_docs = output
    unlinked = np.zeros(phrase_count + SCAN_BLOCK_SIZE, np.int32)
    linked = np.zeros(phrase_count + SCAN_BLOCK_SIZE, np.int32)
    pair_count = 0
    while x < end_x and pair_count + phrase_count <= len(xs):
        column = 2 * (x - first_x)
        _accumulate_articles(
            unlinked, entries, offsets, postings[posting_offsets[column] : posting_offsets[column + 1]]
        )
        _accumulate_articles(
            linked, entries, offsets, postings[posting_offsets[column + 1] : posting_offsets[column + 2]]
        )
        unlinked[x] = linked[x] = 0
        for start in range(0, phrase_count, SCAN_BLOCK_SIZE):
            block = range(np.uint64(start), np.uint64(start + SCAN_BLOCK_SIZE))
            sign_bits = np.int32(0)
            for y in block:
                sign_bits = np.int32(sign_bits | np.int32(min_docs - 1 - unlinked[y] - linked[y]))
            if sign_bits < 0:
                for y in block:
                    shared_docs = unlinked[y] + linked[y]
                    xs[pair_count], ys[pair_count] = x, y
                    docs[pair_count], anchor_docs[pair_count] = shared_docs, linked[y]
                    pair_count += shared_docs >= min_docs
        unlinked[:] = 0
        linked[:] = 0
        x += 1
    return x, pair_count

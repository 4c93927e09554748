"""Stage 4: the `pairs` table. Each task owns a range of x and applies the threshold, so no pair is shuffled."""

from collections.abc import Iterator

import numpy as np
import pyarrow as pa
from numpy.typing import NDArray

from extractor.arrays import FloatArray, Int32Array, Int64Array
from extractor.jit import kernel
from extractor.stats.equations import build_log_table, compute_pair_llrs
from extractor.stats.manifest import Settings
from extractor.stats.pair_counter import PairCounts, count_pairs
from extractor.stats.phrase_counter import OccurrenceMatrix
from extractor.stats.schemas import SCHEMAS
from jobs.build.spark.broadcast import BroadcastArray, broadcast_array
from jobs.build.spark.parquet import Batches, NamedTables, read_on_driver, write_from_driver, write_from_tasks
from jobs.build.spark.session import get_task_count
from jobs.build.spark.storage import Location
from jobs.build.workspace import Counters

ROWS_PER_FILE = 2_000_000
# Estimated costs in counter increments. They only balance the blocks.
OUTPUT_ROW_COST = 100
INCREMENTS_PER_OUTPUT_ROW = 60
# Below the minimum, starting another Python worker costs more than it saves.
MIN_BLOCK_COST, MAX_BLOCK_COST = 3e8, 3e10


def write_pairs(counts_directory: Location, settings: Settings, article_count: int, directory: Location) -> Counters:
    spark = directory.spark
    phrases = read_on_driver(counts_directory / "phrases", ["anchor_count", "anchor_docs", "text_docs"])
    anchor_count, anchor_docs, text_docs = (column.to_numpy() for column in phrases.columns)
    # The phrases that can be in a pair have the lowest ids.
    phrase_count = int(np.sum((anchor_count >= settings.min_anchor_count) & (text_docs >= settings.min_pair_docs)))
    entries, offsets = _broadcast_matrix(counts_directory, phrase_count)
    marginals = broadcast_array(spark, [text_docs[:phrase_count], anchor_docs[:phrase_count]], "int32")
    block_offsets = _compute_block_offsets(text_docs[:phrase_count], article_count, get_task_count(spark))

    def count_blocks(batches: Batches) -> NamedTables:
        matrix = OccurrenceMatrix(entries.load_array(), offsets.load_array(), phrase_count)
        logarithms = build_log_table(article_count)
        row_count = 0
        for block in (block for batch in batches for block in batch["id"].to_pylist()):
            start, end = block_offsets[block : block + 2]
            for pairs in count_pairs(matrix, start, end, settings.min_pair_docs, batch_size=ROWS_PER_FILE):
                llrs = _compute_llrs(pairs, marginals.load_array().reshape(2, phrase_count), logarithms)
                yield "pairs", pa.table([*pairs, *llrs], schema=SCHEMAS["pairs"])
                row_count += len(pairs.x)
        yield "row_counts", pa.table({"pairs": [row_count]})

    block_count = len(block_offsets) - 1
    write_from_tasks(spark.range(block_count, numPartitions=block_count), count_blocks, directory)
    if not (directory / "pairs").exists():
        write_from_driver(SCHEMAS["pairs"].empty_table(), directory / "pairs")
    return {"pairs": int(read_on_driver(directory / "row_counts")["pairs"].to_numpy().sum())}


def _broadcast_matrix(counts_directory: Location, phrase_count: int) -> tuple[BroadcastArray, BroadcastArray]:
    """Broadcast the article × phrase CSR matrix with its final ids. The driver holds one file at a time."""
    ranks = read_on_driver(counts_directory / "ranks")["rank"].to_numpy()
    offsets = [np.zeros(1, np.int64)]

    def read_entries() -> Iterator[Int32Array]:
        for file in (counts_directory / "occurrences").iterdir():
            rows = read_on_driver(file)["entries"].combine_chunks()
            entries, row_ends = _renumber_entries(rows.values.to_numpy(), rows.offsets.to_numpy(), ranks, phrase_count)
            offsets.append(offsets[-1][-1] + row_ends)
            yield entries

    spark = counts_directory.spark
    return broadcast_array(spark, read_entries(), "int32"), broadcast_array(spark, offsets, "int64")


def _compute_block_offsets(text_docs: Int32Array, article_count: int, task_count: int) -> list[int]:
    increments = text_docs * (text_docs.sum(dtype=np.float64) / article_count)
    output_rows = np.minimum(len(text_docs), increments / INCREMENTS_PER_OUTPUT_ROW)
    cost = np.cumsum([0, *(increments + OUTPUT_ROW_COST * output_rows + len(text_docs))])
    block_count = max(1, min(task_count, int(cost[-1] / MIN_BLOCK_COST)), int(cost[-1] / MAX_BLOCK_COST))
    return [*cost.searchsorted(np.linspace(0, cost[-1], block_count, endpoint=False)).tolist(), len(text_docs)]


@kernel
def _renumber_entries(
    entries: Int32Array, offsets: Int32Array, ranks: Int32Array, phrase_count: int
) -> tuple[Int32Array, Int64Array]:
    """Replace each phrase id by its rank, and drop the ranks from `phrase_count` on."""
    renumbered = np.empty(len(entries), np.int32)
    row_ends = np.empty(len(offsets) - 1, np.int64)
    entry_count = 0
    for article in range(len(row_ends)):
        for entry in entries[offsets[article] : offsets[article + 1]]:
            renumbered[entry_count] = 2 * ranks[entry >> 1] + (entry & 1)
            entry_count += renumbered[entry_count] < 2 * phrase_count
        row_ends[article] = entry_count
    return renumbered[:entry_count], row_ends


@kernel
def _compute_llrs(pairs: PairCounts, marginals: Int32Array, logarithms: FloatArray) -> NDArray[np.float32]:
    """Return `llr_anchor` and `llr_plain` as two rows. The rows of `marginals` are `text_docs` and `anchor_docs`."""
    llrs = np.empty((2, len(pairs.x)), np.float32)
    for row in range(len(pairs.x)):
        x, y = pairs.x[row], pairs.y[row]
        llrs[0, row], llrs[1, row] = compute_pair_llrs(
            pairs.docs[row], pairs.anchor_docs[row], marginals[0, x], marginals[1, x], marginals[0, y], logarithms
        )
    return llrs

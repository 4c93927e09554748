"""Parquet files that PyArrow encodes and Spark only transports.

Passing rows through the JVM costs more than computing them. A task therefore returns each encoded file as one value,
and Spark stores it through Hadoop with its usual commit protocol and retries.
"""

from collections.abc import Callable, Iterable, Iterator
from typing import Any

import pyarrow as pa
import pyarrow.parquet as pq
from pyspark.sql import DataFrame
from pyspark.sql import functions as sql

from jobs.build.spark.storage import Location

type Batches = Iterable[pa.RecordBatch]
type NamedTables = Iterator[tuple[str, pa.Table]]

# The last bytes of every Parquet file. Spark's text writer appends them as the line separator of the file's one row.
MAGIC = "PAR1"
DEFAULT_WRITER_OPTIONS: dict[str, Any] = {"compression": "zstd", "use_dictionary": False}
WRITER_OPTIONS: dict[str, dict[str, Any]] = {
    "partitions": {"compression": "none", "use_dictionary": False, "write_statistics": False},
    "pairs": {
        "compression": "none",
        "use_dictionary": False,
        "column_encoding": dict.fromkeys(["x", "y", "docs", "anchor_docs"], "DELTA_BINARY_PACKED"),
        "write_statistics": ["x"],
        "write_batch_size": 1 << 16,
    },
}


def write_from_tasks(rows: DataFrame, run_task: Callable[[Batches], NamedTables], directory: Location) -> None:
    """Call `run_task` on each partition of `rows`. Each (name, table) becomes a new file in `directory`/name."""

    def encode_files(batches: Batches) -> Iterator[pa.RecordBatch]:
        for name, table in run_task(batches):
            content = _encode_table(name, table)[: -len(MAGIC)]
            offsets = pa.array([0, content.size], pa.int32()).buffers()[1]
            value = pa.Array.from_buffers(pa.binary(), 1, [None, offsets, content])
            yield pa.record_batch({"name": [name], "content": value})

    staging = directory / "staging"
    (
        rows.mapInArrow(encode_files, "name string, content binary")
        .select("name", sql.col("content").cast("string"))
        .write.partitionBy("name")
        .options(lineSep=MAGIC, maxRecordsPerFile=1, compression="none")
        .text(staging.uri)
    )
    for group in filter(Location.is_dir, staging.iterdir()):
        table_directory = directory / group.name.removeprefix("name=")
        table_directory.create_directory()
        for file in group.iterdir():
            file.move_to(table_directory / f"{file.name.removesuffix('.txt')}.parquet")
    staging.delete()


def write_from_driver(table: pa.Table, directory: Location, file_index: int = 0) -> None:
    (directory / f"part-{file_index:05}.parquet").write_bytes(memoryview(_encode_table(directory.name, table)))


def read_on_driver(location: Location, columns: list[str] | None = None) -> pa.Table:
    with location.get_local_path() as path:
        return pq.read_table(path, columns=columns, partitioning=None)


def read_binary_files(*directories: Location) -> DataFrame:
    """Return one row for each file in `directories`, for a task to pass to `decode_tables`."""
    patterns = [directory.glob_pattern for directory in directories]
    return directories[0].spark.read.format("binaryFile").load(patterns).select("content")


def decode_tables(batches: Batches, columns: list[str] | None = None) -> Iterator[pa.Table]:
    for batch in batches:
        for content in batch["content"]:
            yield pq.ParquetFile(pa.BufferReader(content.as_buffer())).read(columns, use_threads=False)


def _encode_table(name: str, table: pa.Table) -> pa.Buffer:
    sink = pa.BufferOutputStream()
    pq.write_table(table, sink, **WRITER_OPTIONS.get(name, DEFAULT_WRITER_OPTIONS))
    return sink.getvalue()

"""Distributes a dump over tasks, as records of one page each.

Spark's text reader splits plain and gzip files at each </page>. It can also split bzip2, but decompresses it
slowly and silently skips a corrupt block. The driver therefore copies bzip2 blocks, still compressed,
into partitions that end at a </page>.
"""

from collections.abc import Callable, Iterator

import pyarrow as pa
from pyspark.sql import DataFrame
from pyspark.sql import functions as sql

from extractor.dump.bzip2 import Block
from extractor.dump.pages import PAGE_END
from extractor.dump.partitions import Partition, read_records, split_bzip2_file
from jobs.build.spark.errors import format_file_url
from jobs.build.spark.parquet import Batches, decode_tables, read_binary_files, write_from_driver
from jobs.build.spark.session import get_task_count
from jobs.build.spark.storage import Location

type Records = Iterator[tuple[str, bytes]]  # (file name, record)
type RecordReader = Callable[[Batches], Records]

# A gzip file cannot be split. Up to this size, one task parses it in a few seconds.
SMALL_GZIP_BYTES = 2 << 20
PARTITION_BYTES = 32 << 20
# One row for each segment. `start` and `end` are null if it is not compressed.
PARTITION_SCHEMA = pa.schema(
    [
        ("file", pa.string()),
        ("is_last", pa.bool_()),
        ("content", pa.binary()),
        ("start", pa.int64()),
        ("end", pa.int64()),
    ]
)


def distribute_records(files: list[Location], scratch: Location) -> Iterator[tuple[DataFrame, RecordReader]]:
    """Yield the rows and the reader of one Spark job for the bzip2 files, and of one for the other files."""
    if bzip2_files := [file for file in files if file.name.endswith(".bz2")]:
        for index, partition in enumerate(_split_bzip2_files(bzip2_files)):
            write_from_driver(_encode_partition(partition), scratch, index)
        yield read_binary_files(scratch), _read_partition_records
        scratch.delete()
    if other_files := [file for file in files if file not in bzip2_files]:
        yield _read_text_rows(other_files), _read_text_records


def _read_text_rows(files: list[Location]) -> DataFrame:
    spark = files[0].spark
    text = spark.read.text([file.glob_pattern for file in files], lineSep=PAGE_END.decode())
    records = text.select(sql.col("_metadata.file_path").alias("file"), sql.col("value").cast("binary").alias("record"))
    largest_gzip_size = max((file.get_size() for file in files if file.name.endswith(".gz")), default=0)
    balanced_size = sum(file.get_size() for file in files) / (2 * spark.sparkContext.defaultParallelism)
    if largest_gzip_size > max(balanced_size, SMALL_GZIP_BYTES):
        return records.repartition(get_task_count(spark), sql.monotonically_increasing_id())
    return records


def _read_text_records(batches: Batches) -> Records:
    for batch in batches:
        yield from zip(map(format_file_url, batch["file"].to_pylist()), batch["record"].to_pylist(), strict=True)


def _split_bzip2_files(files: list[Location]) -> Iterator[Partition]:
    total_size = sum(file.get_size() for file in files)
    partition_bytes = total_size / max(get_task_count(files[0].spark), total_size // PARTITION_BYTES)
    for file in files:
        with file.get_local_path() as path:
            yield from split_bzip2_file(path, str(file), partition_bytes)


def _encode_partition(partition: Partition) -> pa.Table:
    segments = [segment if isinstance(segment, Block) else (segment, None, None) for segment in partition.segments]
    rows = [(partition.file_name, partition.is_last, *segment) for segment in segments]
    return pa.table(list(zip(*rows, strict=True)), schema=PARTITION_SCHEMA)


def _read_partition_records(batches: Batches) -> Records:
    for table in decode_tables(batches):
        rows = table.to_pylist()
        segments = [Block(row["content"], row["start"], row["end"]) if row["end"] else row["content"] for row in rows]
        partition = Partition(rows[0]["file"], segments, rows[0]["is_last"])
        yield from ((partition.file_name, record) for record in read_records(partition))

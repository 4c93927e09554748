"""Large arrays and tables that Spark sends once to each executor, whose tasks share them through a memory map."""

from collections.abc import Iterable
from dataclasses import dataclass
from pathlib import Path
from uuid import uuid4

import numpy as np
import pyarrow as pa
from pyspark import SparkFiles
from pyspark.sql import SparkSession

from jobs.build.spark.storage import get_scratch_directory


@dataclass(frozen=True, slots=True)
class BroadcastArray:
    file_name: str
    dtype: str

    def load_array(self) -> np.ndarray:
        path = Path(SparkFiles.get(self.file_name))
        if path.stat().st_size == 0:  # mmap rejects an empty file
            return np.zeros(0, self.dtype)
        return np.asarray(np.memmap(path, self.dtype, "r"))


@dataclass(frozen=True, slots=True)
class BroadcastTable:
    file_name: str

    def load_table(self) -> pa.Table:
        return pa.ipc.open_stream(pa.memory_map(SparkFiles.get(self.file_name))).read_all()


def broadcast_array(spark: SparkSession, chunks: Iterable[np.ndarray], dtype: str) -> BroadcastArray:
    """Broadcast the concatenation of `chunks`. They are joined on disk, so the driver holds one at a time."""
    path = get_scratch_directory(spark) / uuid4().hex
    with path.open("wb") as file:
        for chunk in chunks:
            file.write(np.ascontiguousarray(chunk, dtype).data)
    spark.sparkContext.addFile(path.as_uri())
    return BroadcastArray(path.name, dtype)


def broadcast_table(spark: SparkSession, table: pa.Table) -> BroadcastTable:
    path = get_scratch_directory(spark) / uuid4().hex
    with pa.ipc.new_stream(str(path), table.schema) as writer:
        writer.write_table(table)
    spark.sparkContext.addFile(path.as_uri())
    return BroadcastTable(path.name)

"""Sums by key without a shuffle: each task aggregates its own rows, and the driver aggregates the tasks' results."""

import pyarrow as pa

from jobs.build.spark.parquet import read_on_driver
from jobs.build.spark.storage import Location

MIN_BUFFERED_ROWS = 2_000_000


class SumAggregator:
    """Sums the other columns of rows with equal `keys`. Memory is proportional to the number of distinct keys."""

    def __init__(self, *keys: str) -> None:
        self._keys = keys
        self._tables: list[pa.Table] = []

    def add_rows(self, rows: pa.Table) -> None:
        self._tables.append(rows)
        if sum(map(len, self._tables[1:])) > max(len(self._tables[0]), MIN_BUFFERED_ROWS):
            self._tables = [self.to_table()]

    def to_table(self) -> pa.Table:
        rows = pa.concat_tables(self._tables)
        value_columns = [name for name in rows.column_names if name not in self._keys]
        sums = rows.group_by(self._keys, use_threads=False).aggregate([(name, "sum") for name in value_columns])
        return sums.rename_columns({f"{name}_sum": name for name in value_columns}).cast(rows.schema)


def sum_files(directory: Location, *keys: str) -> pa.Table:
    aggregator = SumAggregator(*keys)
    for file in directory.iterdir():
        aggregator.add_rows(read_on_driver(file))
    return aggregator.to_table()

"""Time the `pairs` stage against a baseline of Spark's explode and groupBy. Use a small dump: the baseline is slow."""

import time
from pathlib import Path
from tempfile import TemporaryDirectory

import click
import numpy as np
import pyarrow as pa
import pyarrow.parquet as pq
from pyspark.sql import SparkSession
from pyspark.sql import functions as sql

from extractor.stats.manifest import Settings
from jobs.build.config import PAPER_THRESHOLDS
from jobs.build.sources.dump import DumpSource
from jobs.build.spark.session import start_spark
from jobs.build.spark.storage import Location
from jobs.build.stages.articles import write_articles
from jobs.build.stages.counts import write_counts
from jobs.build.stages.pairs import write_pairs
from jobs.build.stages.vocabulary import write_vocabulary

# Unlike the laptop profile, this keeps the optimizing JIT compiler, on which the baseline depends.
PROFILE = {"spark.driver.host": "127.0.0.1", "spark.ui.enabled": "false", "spark.driver.memory": "8g"}
COUNT_COLUMNS = ["x", "y", "docs", "anchor_docs"]


def write_matrix(counts_directory: Path, settings: Settings, file: Path) -> int:
    """Write the stage's input matrix, without phrases too rare for a pair. Return the number of ordered pairs."""
    phrases = pq.read_table(counts_directory / "phrases")
    ranks = pq.read_table(counts_directory / "ranks")["rank"].to_numpy()
    is_common = phrases["text_docs"].to_numpy() >= settings.min_pair_docs
    articles = [entries.values.to_numpy() for entries in pq.read_table(counts_directory / "occurrences")["entries"]]
    rows = [entries[is_common[ranks[entries >> 1]]] for entries in articles]
    columns = {"ids": [ranks[entries >> 1] for entries in rows], "linked": [entries & 1 for entries in rows]}
    pq.write_table(pa.table(columns), file, row_group_size=20)
    return int(np.sum([len(entries) * (len(entries) - 1) for entries in rows]))


def run_baseline(spark: SparkSession, matrix: Path, settings: Settings, output: Path) -> None:
    (
        spark.read.parquet(matrix.as_uri())
        .select(sql.col("ids").alias("others"), sql.inline(sql.arrays_zip("ids", "linked")))
        .select(sql.col("ids").alias("x"), sql.explode("others").alias("y"), "linked")
        .filter("x != y")
        .groupBy("x", "y")
        .agg(sql.count("*").alias("docs"), sql.sum("linked").alias("anchor_docs"))
        .filter(sql.col("docs") >= settings.min_pair_docs)
        .write.parquet(output.as_uri())
    )


def read_sorted_counts(directory: Path) -> np.ndarray:
    table = pq.read_table(directory, columns=COUNT_COLUMNS).sort_by([("x", "ascending"), ("y", "ascending")])
    return np.stack([column.to_numpy() for column in table.columns])


@click.command(help=__doc__)
@click.argument("dump", type=click.Path(exists=True, dir_okay=False, resolve_path=True))
def main(dump: str) -> None:
    spark, settings = start_spark(PROFILE, {"spark.sql.files.openCostInBytes": "1"}), PAPER_THRESHOLDS
    with TemporaryDirectory() as directory:
        path, root = Path(directory), Location(spark, directory)
        source = DumpSource([Location(spark, dump)], None, {})
        article_count = write_articles(source, None, root / "articles")["articles"]
        write_vocabulary(root / "articles", None, source.site, root / "vocabulary")
        write_counts(root / "articles", root / "vocabulary", settings, source.site.language, root / "counts")
        increment_count = write_matrix(path / "counts", settings, path / "matrix.parquet")

        start_time = time.monotonic()
        pair_count = write_pairs(root / "counts", settings, article_count, root / "stage")["pairs"]
        stage_seconds = time.monotonic() - start_time
        run_baseline(spark, path / "matrix.parquet", settings, path / "baseline")
        baseline_seconds = time.monotonic() - start_time - stage_seconds

        if not np.array_equal(read_sorted_counts(path / "stage" / "pairs"), read_sorted_counts(path / "baseline")):
            raise click.ClickException("The stage and the baseline give different counts.")
    click.echo(f"{article_count:,} articles have {increment_count:,} pairs; {pair_count:,} distinct ones are written")
    click.echo(
        f"pairs stage: {stage_seconds:.1f} s; explode and groupBy: {baseline_seconds:.1f} s, "
        f"{baseline_seconds / stage_seconds:.0f} times as long"
    )


if __name__ == "__main__":
    main()

"""Stage 1: converts the pages of a source to the `articles` table."""

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from extractor.errors import WikianchorError
from extractor.languages import get_language
from extractor.stats.schemas import SCHEMAS, SUMMARY
from jobs.build.sources.source import PageKind, Source, SourceJob
from jobs.build.spark.broadcast import BroadcastArray, broadcast_array
from jobs.build.spark.parquet import (
    Batches,
    NamedTables,
    decode_tables,
    read_binary_files,
    read_on_driver,
    write_from_tasks,
)
from jobs.build.spark.storage import Location
from jobs.build.stages.aggregation import SumAggregator
from jobs.build.stages.article_rows import SUMMARY_SCHEMA, parse_pages
from jobs.build.workspace import Counters

MERGED_FILE_BYTES = 16 << 20


def write_articles(source: Source, previous: Location | None, directory: Location) -> Counters:
    """Write `articles` and its side tables. Unchanged articles are copied from the tables at `previous`."""
    hashes = [np.sort(read_on_driver(previous / SUMMARY, ["source_hash"])[0].to_numpy())] if previous else []
    reusable_hashes = broadcast_array(directory.spark, hashes, "int64")
    for job in source.create_jobs(directory):
        _run_job(job, source.site.language, reusable_hashes, directory)

    index = read_on_driver(directory / "index")
    source.check_index(index)
    kinds = {row["values"]: row["counts"] for row in pc.value_counts(index["kind"]).to_pylist()}
    reused_count = kinds.get(PageKind.REUSED_ARTICLE, 0)
    article_count = kinds.get(PageKind.ARTICLE, 0) + reused_count
    if previous and reused_count:
        _copy_articles(previous, index.filter(pc.field("kind") == PageKind.REUSED_ARTICLE)["source_hash"], directory)
        if not (directory / "flags").exists() or len(read_on_driver(directory / "flags")) != article_count:
            raise WikianchorError(f"The articles of {previous} do not match its {SUMMARY}. Build without --reuse.")
    return {
        "pages": len(index) - kinds.get(PageKind.END_OF_FILE, 0),
        "articles": article_count,
        "reused_articles": reused_count,
        "redirects": kinds.get(PageKind.REDIRECT, 0),
        "skipped_other_namespaces": kinds.get(PageKind.OTHER_NAMESPACE, 0),
    }


def _run_job(job: SourceJob, language_code: str, reusable_hashes: BroadcastArray, directory: Location) -> None:
    read_pages = job.read_pages  # the closure must not capture the DataFrame

    def run_task(batches: Batches) -> NamedTables:
        return _add_aggregates(
            parse_pages(read_pages(batches), get_language(language_code), reusable_hashes.load_array())
        )

    write_from_tasks(job.rows, run_task, directory)


def _add_aggregates(tables: NamedTables) -> NamedTables:
    """Add `link_counts` and `flags`, so that the vocabulary stage needs no pass over the articles."""
    link_counts, flags = SumAggregator("label", "target"), []
    for name, table in tables:
        yield name, table
        if name == "articles":
            links = pa.Table.from_struct_array(pc.list_flatten(table["links"])).select(["label", "target"])
            link_counts.add_rows(links.append_column("count", pa.array(np.ones(len(links), np.int32))))
            flags.append(table.select(["page_id", "disambiguation"]))
    if flags:
        yield "link_counts", link_counts.to_table()
        yield "flags", pa.concat_tables(flags)


def _copy_articles(previous: Location, hashes: pa.ChunkedArray, directory: Location) -> None:
    broadcast_hashes = broadcast_array(directory.spark, [np.sort(hashes.to_numpy())], "int64")

    def filter_rows(batches: Batches) -> NamedTables:
        selected_hashes = broadcast_hashes.load_array()
        # Files are merged, or they would become smaller and more numerous with every build.
        merged = {"articles": SCHEMAS["articles"].empty_table(), SUMMARY: SUMMARY_SCHEMA.empty_table()}
        for table in decode_tables(batches):
            name = "articles" if "text" in table.column_names else SUMMARY
            row_hashes = table["source_hash"].to_numpy()
            is_selected = selected_hashes.take(selected_hashes.searchsorted(row_hashes), mode="clip") == row_hashes
            merged[name] = pa.concat_tables([merged[name], table.filter(is_selected).cast(merged[name].schema)])
            if merged[name].nbytes >= MERGED_FILE_BYTES:
                yield name, merged[name]
                merged[name] = merged[name].schema.empty_table()
        yield from ((name, table) for name, table in merged.items() if len(table))

    files = read_binary_files(previous / "articles", previous / SUMMARY)
    write_from_tasks(files, lambda batches: _add_aggregates(filter_rows(batches)), directory)

"""Finds a wiki's disambiguation templates by evidence, and the articles that use them."""

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from extractor.site import Site
from extractor.stats.schemas import SUMMARY
from extractor.wikitext import TemplatePage, find_disambiguation_templates
from jobs.build.spark.parquet import read_on_driver
from jobs.build.spark.storage import Location
from jobs.build.stages.aggregation import SumAggregator


def find_disambiguation_pages(articles_directory: Location, site: Site) -> tuple[pa.Array, pa.ChunkedArray]:
    """Return the sorted template names and the sorted page ids. The driver holds one summary file at a time."""
    summary_files = (articles_directory / SUMMARY).iterdir()
    usage = SumAggregator("name")
    for summary in map(read_on_driver, summary_files):
        names, rows = pc.list_flatten(summary["templates"]), pc.list_parent_indices(summary["templates"])
        resemblances = summary["resembles_disambiguation"].take(rows).cast(pa.int32())
        usage.add_rows(pa.table({"name": names, "articles": np.ones(len(names), np.int32), "resembling": resemblances}))
    usage_rows = _list_rows(usage.to_table().select(["name", "articles", "resembling"]))
    templates = articles_directory / "templates"
    template_pages = [TemplatePage(*row) for row in _list_rows(read_on_driver(templates))] if templates.exists() else []
    template_names = pa.array(sorted(find_disambiguation_templates(usage_rows, template_pages, site)), pa.string())

    page_ids = []
    for summary in map(read_on_driver, summary_files):
        is_match = pc.is_in(pc.list_flatten(summary["templates"]), template_names)
        page_ids += summary["page_id"].take(pc.list_parent_indices(summary["templates"]).filter(is_match)).chunks
        page_ids += summary["page_id"].filter(summary["disambiguation"]).chunks
    return template_names, pc.unique(pa.chunked_array(page_ids, pa.int64())).sort()


def _list_rows(table: pa.Table) -> list[tuple]:
    return list(zip(*(column.to_pylist() for column in table.columns), strict=True))

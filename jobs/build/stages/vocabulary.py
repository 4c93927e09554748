"""Stage 2: every link label, title and redirect, and the articles that each refers to."""

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc
from numpy.typing import NDArray

from extractor.site import Site
from extractor.text.phrase_trie import MAX_PHRASE_LENGTH
from jobs.build.sources.source import PageKind
from jobs.build.spark.parquet import read_on_driver, write_from_driver
from jobs.build.spark.storage import Location
from jobs.build.stages.aggregation import sum_files
from jobs.build.stages.disambiguation import find_disambiguation_pages
from jobs.build.stages.titles import TITLE_SCHEMA
from jobs.build.workspace import Counters

# Each round doubles the length of the redirect chains that are resolved. A chain that remains is a cycle.
REDIRECT_ROUNDS = 16


def write_vocabulary(
    articles_directory: Location, titles_directory: Location | None, site: Site, directory: Location
) -> Counters:
    """Write `redirects`, `page_ids`, the disambiguation tables, and `phrases` and `targets` with alphabetical ids."""
    links = sum_files(articles_directory / "link_counts", "label", "target")
    pages = read_on_driver(articles_directory / "index", ["kind", "page_id", "title", "phrase", "redirect"])
    pages = pages.filter(pc.field("title").is_valid()).sort_by("page_id")
    is_redirect = pc.equal(pages["kind"], PageKind.REDIRECT).to_numpy()
    articles, redirects = pages.filter(~is_redirect).select(["title", "page_id"]), pages.filter(is_redirect)
    redirects = _resolve_redirects(redirects.filter(pc.invert(pc.is_in(redirects["title"], articles["title"]))))
    write_from_driver(redirects.sort_by("title"), directory / "redirects")
    redirect_ids = _look_up_page_ids(redirects["target"], articles)
    page_ids = pa.concat_tables(
        [articles, pa.table({"title": redirects["title"], "page_id": redirect_ids})]
    ).drop_null()
    write_from_driver(page_ids, directory / "page_ids")
    templates, disambiguation_ids = find_disambiguation_pages(articles_directory, site)
    write_from_driver(pa.table({"name": templates}), directory / "disambiguation_templates")
    write_from_driver(pa.table({"page_id": disambiguation_ids}), directory / "disambiguation_pages")

    listed = read_on_driver(titles_directory) if titles_directory else TITLE_SCHEMA.empty_table()
    listed = listed.filter(pc.invert(pc.is_in(listed["title"], pages["title"])))
    usages = pa.concat_tables(
        [
            _create_usages(links["label"], links["target"], links["count"].to_numpy(), False, False),
            _create_usages(pages["phrase"], pages["title"], 0, ~is_redirect, is_redirect),
            _create_usages(listed["phrase"], listed["title"], 0, True, False),
        ]
    )
    length = pc.utf8_length(pc.field("phrase"))
    usages = usages.filter((length > 0) & (length <= MAX_PHRASE_LENGTH))
    phrases = pc.unique(usages["phrase"]).sort()
    redirect_rows = pc.index_in(usages["title"], redirects["title"])
    final_titles = pc.if_else(redirect_rows.is_valid(), redirects["target"].take(redirect_rows), usages["title"])
    usages = (
        usages.drop_columns(["phrase", "title"])
        .append_column("phrase_id", pc.index_in(usages["phrase"], phrases))
        .append_column("title", final_titles)
    )
    write_from_driver(_sum_usages(usages, "phrase_id").append_column("phrase", phrases), directory / "phrases")

    targets = _sum_usages(usages.filter(pc.field("title").is_valid()), "phrase_id", "title")
    target_ids = _look_up_page_ids(targets["title"], articles)
    targets = (
        targets.append_column("page_id", target_ids)
        .append_column("disambiguation", pc.is_in(target_ids, disambiguation_ids))
        .append_column("exists", pc.or_(target_ids.is_valid(), pc.is_in(targets["title"], listed["title"])))
    )
    write_from_driver(targets, directory / "targets")
    return {
        "links": _sum_counts(links),
        "skipped_link_labels": _sum_counts(links) - _sum_counts(usages),
        "links_to_absent_pages": _sum_counts(targets.filter(target_ids.is_null())),
        "dead_redirects": redirects["target"].null_count,
        "redirects_to_absent_pages": redirect_ids.null_count - redirects["target"].null_count,
        "disambiguation_pages": len(disambiguation_ids),
        "listed_titles": len(listed),
        "phrases": len(phrases),
        "targets": len(targets),
    }


def _resolve_redirects(redirects: pa.Table) -> pa.Table:
    """Return `title` and the final `target`, which is null for a cycle or a chain that leaves the main namespace."""
    next_rows = pc.index_in(redirects["redirect"], redirects["title"])
    has_next = next_rows.is_valid().to_numpy()
    last_rows = np.where(has_next, next_rows.fill_null(0).to_numpy(), np.arange(len(redirects)))
    for _ in range(REDIRECT_ROUNDS):
        last_rows = last_rows[last_rows]
    targets = redirects["redirect"].take(pa.array(last_rows, mask=has_next[last_rows]))
    return pa.table({"title": redirects["title"], "target": targets})


def _look_up_page_ids(titles: pa.ChunkedArray, articles: pa.Table) -> pa.ChunkedArray:
    return articles["page_id"].take(pc.index_in(titles, articles["title"]))


def _create_usages(phrases: pa.ChunkedArray, titles: pa.ChunkedArray, *values: NDArray | int) -> pa.Table:
    count, is_title, is_redirect = (np.full(len(phrases), value) for value in values)
    columns = {"count": count.astype(np.int64), "is_title": is_title, "is_redirect": is_redirect}
    return pa.table({"phrase": phrases, "title": titles, **columns})


def _sum_usages(usages: pa.Table, *keys: str) -> pa.Table:
    sums = usages.group_by(keys).aggregate([("count", "sum"), ("is_title", "any"), ("is_redirect", "any")])
    names = {"count_sum": "count", "is_title_any": "is_title", "is_redirect_any": "is_redirect"}
    return sums.rename_columns(names).sort_by([(key, "ascending") for key in keys])


def _sum_counts(table: pa.Table) -> int:
    return pc.sum(table["count"], min_count=0).as_py()

"""Stage 3: matches the vocabulary in every article, and writes `phrases`, `words`, `targets` and `links`."""

from dataclasses import dataclass

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from extractor.arrays import compute_offsets
from extractor.languages import get_language
from extractor.stats.article_batches import COUNTED_COLUMNS, read_article_batches
from extractor.stats.equations import compute_keyphraseness, compute_post_anchor, compute_pre_anchor
from extractor.stats.manifest import Settings
from extractor.stats.phrase_counter import PhraseCounter
from extractor.stats.schemas import SCHEMAS
from extractor.stats.token_counter import TokenCounter
from extractor.text.phrase_trie import build_trie
from jobs.build.spark import parquet
from jobs.build.spark.broadcast import BroadcastArray, BroadcastTable, broadcast_array, broadcast_table
from jobs.build.spark.parquet import Batches, NamedTables, read_on_driver, write_from_driver
from jobs.build.spark.storage import Location
from jobs.build.stages.aggregation import sum_files
from jobs.build.stages.link_graph import list_links, resolve_links
from jobs.build.workspace import Counters


@dataclass(frozen=True, slots=True)
class CountingTask:
    language_code: str
    trie: BroadcastArray
    is_candidate: BroadcastArray
    page_ids: BroadcastTable
    disambiguation_pages: BroadcastTable | None  # set if `articles` must be written again with these flags

    def count_articles(self, batches: Batches) -> NamedTables:
        language, is_candidate = get_language(self.language_code), self.is_candidate.load_array()
        phrases, tokens = PhraseCounter(self.trie.load_array().reshape(-1, 3), len(is_candidate)), TokenCounter()
        links = []
        columns = None if self.disambiguation_pages else ["page_id", *COUNTED_COLUMNS]
        for articles in parquet.decode_tables(batches, columns):
            entries, row_lengths = [], []
            for batch in read_article_batches(articles, language):
                tokens.add_batch(batch)
                matrix = phrases.add_batch(batch, is_candidate)
                entries.append(matrix.entries)
                row_lengths.append(np.diff(matrix.offsets))
            offsets = compute_offsets(np.concatenate(row_lengths)).astype(np.int32)
            yield "occurrences", pa.table({"entries": pa.ListArray.from_arrays(offsets, np.concatenate(entries))})
            links.append(list_links(articles))
            if self.disambiguation_pages:
                flags = pc.is_in(articles["page_id"], self.disambiguation_pages.load_table()["page_id"])
                column_index = articles.column_names.index("disambiguation")
                yield "articles", articles.set_column(column_index, "disambiguation", flags)
        ids = np.flatnonzero(phrases.text_docs)
        counts = {"phrase_id": ids, "anchor_docs": phrases.anchor_docs[ids], "text_docs": phrases.text_docs[ids]}
        yield "phrase_counts", pa.table(counts)
        yield "word_counts", tokens.to_table()
        if links:
            edges = resolve_links(pa.concat_tables(links), self.page_ids.load_table())
            yield "links", edges
            yield "row_counts", pa.table({"links": [len(edges)]})


def write_counts(
    articles_directory: Location, vocabulary: Location, settings: Settings, language_code: str, directory: Location
) -> Counters:
    """Also write `occurrences` (each article's candidates) and `ranks` (the final id of each alphabetical id)."""
    spark = directory.spark
    phrases = read_on_driver(vocabulary / "phrases")
    is_candidate = phrases["count"].to_numpy() >= settings.min_anchor_count
    disambiguation_pages = read_on_driver(vocabulary / "disambiguation_pages")
    flagged_pages = read_on_driver(articles_directory / "flags").filter(pc.field("disambiguation"))
    has_current_flags = flagged_pages["page_id"].sort().equals(disambiguation_pages["page_id"])
    task = CountingTask(
        language_code,
        broadcast_array(spark, [build_trie(phrases["phrase"].to_pylist())], "int32"),
        broadcast_array(spark, [is_candidate], "bool"),
        broadcast_table(spark, read_on_driver(vocabulary / "page_ids")),
        None if has_current_flags else broadcast_table(spark, disambiguation_pages),
    )
    parquet.write_from_tasks(parquet.read_binary_files(articles_directory / "articles"), task.count_articles, directory)

    sums = sum_files(directory / "phrase_counts", "phrase_id")
    anchor_docs, text_docs = np.zeros((2, len(phrases)), np.int32)
    anchor_docs[sums["phrase_id"].to_numpy()] = sums["anchor_docs"].to_numpy()
    text_docs[sums["phrase_id"].to_numpy()] = sums["text_docs"].to_numpy()
    # Frequent candidates get the lowest ids, which keeps the most used pair counters in the CPU cache.
    ranks = np.lexsort((-text_docs, ~is_candidate)).argsort().astype(np.int32)
    write_from_driver(pa.table({"rank": ranks}), directory / "ranks")
    _write_table(
        phrases,
        directory / "phrases",
        ["phrase_id"],
        phrase_id=ranks,
        anchor_count=phrases["count"],
        anchor_docs=anchor_docs,
        text_docs=text_docs,
        keyphraseness=compute_keyphraseness(anchor_docs, text_docs),
    )

    targets = read_on_driver(vocabulary / "targets")
    target_order: list[str | tuple[str, str]] = ["phrase_id", ("count", "descending"), "title"]
    _write_table(targets, directory / "targets", target_order, phrase_id=ranks[targets["phrase_id"].to_numpy()])

    words = sum_files(directory / "word_counts", "word")
    docs, before, after = (words[name].to_numpy() for name in ("docs", "pre_anchor_docs", "post_anchor_docs"))
    ratios = {"pre_anchor": compute_pre_anchor(before, docs), "post_anchor": compute_post_anchor(after, docs)}
    _write_table(words, directory / "words", ["word"], **ratios)
    edge_count = int(read_on_driver(directory / "row_counts")["links"].to_numpy().sum())
    return {"candidates": int(is_candidate.sum()), "words": len(words), "link_graph_edges": edge_count}


def _write_table(
    table: pa.Table, directory: Location, order: list[str | tuple[str, str]], **columns: np.ndarray
) -> None:
    schema = SCHEMAS[directory.name]
    table = pa.table([columns[name] if name in columns else table[name] for name in schema.names], names=schema.names)
    sort_keys = [(key, "ascending") if isinstance(key, str) else key for key in order]
    write_from_driver(table.cast(schema).sort_by(sort_keys), directory)

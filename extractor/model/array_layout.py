"""The stored name of each array of a format-2 model. The names are independent of Python identifiers."""

from collections.abc import Iterator, Mapping
from typing import Any

import numpy as np

from extractor.arrays import StringArray
from extractor.kb import tables
from extractor.model.classifiers import GradientBoostedTrees, KernelSvm

# For each table type, the stored name of each field in order. A field is an array, or a table of the given type.
_STORED_FIELDS: dict[type, list[str | tuple[str, type]]] = {
    StringArray: ["code_points", "offsets"],
    tables.PhraseTable: ["trie", "counts"],
    tables.TokenTable: ["trie", "counts"],
    tables.TargetTable: [
        *("offsets", "entries", "name_kinds", "derivation_rates", "redirects", "page_ids"),
        *(("titles", StringArray), ("title_keys", StringArray)),
    ],
    tables.CooccurrenceTable: [
        "ranges",
        "phrase_ids",
        "pair_keyphraseness",
        "log_llr_ratios",
        ("phrases", StringArray),
    ],
    tables.Adjacency: ["offsets", "neighbor_ids", "degrees"],
    tables.LinkGraph: [("inbound", tables.Adjacency), ("outbound", tables.Adjacency)],
    tables.RewriteTable: ["first_rules", "rules", "replacements"],
    tables.SimilarityIndex: ["idf", "posting_offsets", "postings", "page_target_ids", "entry_offsets", "entries"],
    GradientBoostedTrees: ["split_columns", "split_values", "leaf_values", "node_values"],
    KernelSvm: ["columns", "scales", "landmarks", "weights"],
}
# The fields of `KnowledgeBase` after `article_count`.
_KNOWLEDGE_BASE_FIELDS: list[str | tuple[str, type]] = [
    ("phrases", tables.PhraseTable),
    ("tokens", tables.TokenTable),
    ("targets", tables.TargetTable),
    ("cooccurrences", tables.CooccurrenceTable),
    ("link_graph", tables.LinkGraph),
    ("rewrites", tables.RewriteTable),
    "context_counts",
    ("similarity_index", tables.SimilarityIndex),
]


def flatten_table(name: str, table: tuple) -> Iterator[tuple[str, np.ndarray]]:
    return _flatten_fields(f"{name}.", _STORED_FIELDS[type(table)], table)


def flatten_knowledge_base(knowledge_base: tables.KnowledgeBase) -> Iterator[tuple[str, np.ndarray]]:
    return _flatten_fields("", _KNOWLEDGE_BASE_FIELDS, knowledge_base[1:])


def restore_table[Table](name: str, table_type: type[Table], arrays: Mapping[str, np.ndarray]) -> Table:
    return table_type(*_restore_fields(f"{name}.", _STORED_FIELDS[table_type], arrays))


def restore_knowledge_base(article_count: int, arrays: Mapping[str, np.ndarray]) -> tables.KnowledgeBase:
    return tables.KnowledgeBase(article_count, *_restore_fields("", _KNOWLEDGE_BASE_FIELDS, arrays))


def _flatten_fields(
    prefix: str, fields: list[str | tuple[str, type]], values: tuple
) -> Iterator[tuple[str, np.ndarray]]:
    for field, value in zip(fields, values, strict=True):
        yield from [(prefix + field, value)] if isinstance(field, str) else flatten_table(prefix + field[0], value)


def _restore_fields(prefix: str, fields: list[str | tuple[str, type]], arrays: Mapping[str, np.ndarray]) -> list[Any]:
    return [
        arrays[prefix + field] if isinstance(field, str) else restore_table(prefix + field[0], field[1], arrays)
        for field in fields
    ]

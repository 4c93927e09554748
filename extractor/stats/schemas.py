"""The columns of the Parquet tables, in the current format."""

import pyarrow as pa

LINK = pa.struct([("start", pa.int32()), ("end", pa.int32()), ("target", pa.string()), ("label", pa.string())])

# Stored beside the tables: the facts about each article that `--reuse` and the vocabulary stage need.
SUMMARY = "_summary"

SCHEMAS = {
    "articles": pa.schema(
        [
            ("page_id", pa.int64()),
            ("title", pa.string()),
            ("text", pa.string()),
            ("links", pa.list_(LINK)),
            ("disambiguation", pa.bool_()),
            ("token_lengths", pa.binary()),
            ("source_hash", pa.int64()),
        ]
    ),
    "phrases": pa.schema(
        [
            ("phrase_id", pa.int32()),
            ("phrase", pa.string()),
            ("anchor_count", pa.int32()),
            ("anchor_docs", pa.int32()),
            ("text_docs", pa.int32()),
            ("keyphraseness", pa.float64()),
            ("is_title", pa.bool_()),
            ("is_redirect", pa.bool_()),
        ]
    ),
    "words": pa.schema(
        [
            ("word", pa.string()),
            ("docs", pa.int32()),
            ("pre_anchor_docs", pa.int32()),
            ("post_anchor_docs", pa.int32()),
            ("pre_anchor", pa.float64()),
            ("post_anchor", pa.float64()),
        ]
    ),
    "pairs": pa.schema(
        [
            pa.field(name, data_type, nullable=False)
            for name, data_type in [
                ("x", pa.int32()),
                ("y", pa.int32()),
                ("docs", pa.int32()),
                ("anchor_docs", pa.int32()),
                ("llr_anchor", pa.float32()),
                ("llr_plain", pa.float32()),
            ]
        ]
    ),
    "targets": pa.schema(
        [
            ("phrase_id", pa.int32()),
            ("title", pa.string()),
            ("page_id", pa.int64()),
            ("count", pa.int32()),
            ("disambiguation", pa.bool_()),
            ("is_title", pa.bool_()),
            ("is_redirect", pa.bool_()),
            ("exists", pa.bool_()),  # since format 2
        ]
    ),
    # The final target of each redirect. `articles.links` keeps targets as written, so that its rows can be reused.
    "redirects": pa.schema([("title", pa.string()), ("target", pa.string())]),
    "links": pa.schema([("source_id", pa.int64()), ("target_id", pa.int64())]),  # since format 2
}

# The table `pages`, which only a site that was built from a directory has.
PAGES_SCHEMA = pa.schema([("title", pa.string()), ("path", pa.string()), ("url", pa.string())])

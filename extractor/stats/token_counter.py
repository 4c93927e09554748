"""Counts the articles that contain each token, and that contain it right before or after a link."""

import numpy as np
import pyarrow as pa

from extractor.arrays import CodePoints, Int64Array, StringArray
from extractor.hash_table import HashTable, create_hash_table, hash_code_points, reserve_capacity, set_default
from extractor.jit import kernel
from extractor.stats.article_batches import ArticleBatch

_COUNT_COLUMNS = ("docs", "pre_anchor_docs", "post_anchor_docs")
# Each count is stored with the last article that added to it.
_COUNTS = np.dtype([(name + suffix, np.int32) for name in _COUNT_COLUMNS for suffix in ("", "_last")])


class TokenCounter:
    def __init__(self) -> None:
        self._article_count = 0
        self._type_count = 0
        self._type_ids = create_hash_table(1)
        self._counts = np.zeros(1, _COUNTS)
        self._key_offsets = np.zeros(2, np.int64)
        self._keys = np.zeros(0, np.uint32)

    def add_batch(self, batch: ArticleBatch) -> None:
        type_capacity = self._type_count + len(batch.tokens.starts)
        self._type_ids = reserve_capacity(self._type_ids, type_capacity)
        self._counts = _reserve_items(self._counts, type_capacity)
        self._key_offsets = _reserve_items(self._key_offsets, type_capacity + 1)
        self._keys = _reserve_items(self._keys, self._key_offsets[self._type_count] + len(batch.tokens.match_keys))
        self._type_count = _count_tokens(
            self._type_ids, self._counts, self._keys, self._key_offsets, self._type_count, self._article_count, batch
        )
        self._article_count += len(batch.link_offsets) - 1

    def to_table(self) -> pa.Table:
        """Return the columns word, docs, pre_anchor_docs and post_anchor_docs."""
        offsets = self._key_offsets[: self._type_count + 1]
        words = pa.array(StringArray(self._keys[: offsets[-1]], offsets).to_list(), pa.string())
        return pa.table({"word": words, **{name: self._counts[name][: self._type_count] for name in _COUNT_COLUMNS}})


def _reserve_items(array: np.ndarray, capacity: int) -> np.ndarray:
    return array if capacity <= len(array) else np.concatenate([array, np.zeros(capacity, array.dtype)])


@kernel
def _count_tokens(
    type_ids: HashTable,
    counts: np.ndarray,
    type_keys: CodePoints,
    key_offsets: Int64Array,
    type_count: int,
    previous_article_count: int,
    batch: ArticleBatch,
) -> int:
    keys, starts, ends = batch.tokens.match_keys, batch.tokens.starts, batch.tokens.ends
    precedes_link, follows_link = np.zeros(len(starts), np.bool_), np.zeros(len(starts), np.bool_)
    for link in range(len(batch.link_starts)):
        # A link that starts or ends inside a token has no adjacent token on that side.
        token = np.searchsorted(starts, batch.link_starts[link])
        precedes_link[token - 1] |= ends[token - 1] <= batch.link_starts[link]
        token = np.searchsorted(starts, batch.link_ends[link])
        follows_link[token] |= ends[token - 1] <= batch.link_ends[link]
    for document in range(len(batch.link_offsets) - 1):
        article = previous_article_count + document + 1
        for token in range(batch.tokens.document_offsets[document], batch.tokens.document_offsets[document + 1] - 1):
            start, end = starts[token], ends[token]
            type_id = set_default(type_ids, hash_code_points(keys, start, end, 0), type_count)
            if type_id == type_count:
                for position in range(start, end):
                    type_keys[key_offsets[type_id] + position - start] = keys[position]
                key_offsets[type_id + 1] = key_offsets[type_id] + end - start
                type_count += 1
            record = counts[type_id]
            record.docs += record.docs_last != article
            record.docs_last = article
            if precedes_link[token]:
                record.pre_anchor_docs += record.pre_anchor_docs_last != article
                record.pre_anchor_docs_last = article
            if follows_link[token]:
                record.post_anchor_docs += record.post_anchor_docs_last != article
                record.post_anchor_docs_last = article
    return type_count

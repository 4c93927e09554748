"""Counts the articles that contain and that link each phrase."""

from typing import NamedTuple

import numpy as np

from extractor.arrays import MISSING, BoolArray, CodePoints, Int32Array, Int64Array
from extractor.jit import inner_kernel, kernel
from extractor.stats.article_batches import ArticleBatch
from extractor.text.normalization import LINE_FEED, SPACE
from extractor.text.phrase_trie import Trie, find_key, find_matches

# One record for each phrase, so that counting an occurrence touches one cache line.
_COUNTS = np.dtype([(name, np.int32) for name in ("last_article", "anchor_count", "anchor_docs", "text_docs")])


class OccurrenceMatrix(NamedTuple):
    """The article × phrase matrix in CSR form. An entry is 2 × the phrase id, plus 1 if the article links it."""

    entries: Int32Array
    offsets: Int64Array
    phrase_count: int


class PhraseCounter:
    """The count arrays are indexed by the phrase ids of `trie`."""

    def __init__(self, trie: Trie, phrase_count: int) -> None:
        self.article_count = 0
        self._trie = trie
        self._counts = np.zeros(phrase_count, _COUNTS)
        self.anchor_count = self._counts["anchor_count"]
        self.anchor_docs = self._counts["anchor_docs"]
        self.text_docs = self._counts["text_docs"]

    def add_batch(self, batch: ArticleBatch, is_selected: BoolArray) -> OccurrenceMatrix:
        """Count `batch`, and return each article's distinct phrases for which `is_selected` is true."""
        entries, offsets = _count_phrases(self._trie, self._counts, self.article_count, batch, is_selected)
        self.article_count += len(offsets) - 1
        return OccurrenceMatrix(entries, offsets, len(self._counts))


@inner_kernel
def strip_span(code_points: CodePoints, start: int, end: int) -> tuple[int, int]:
    while start < end and code_points[start] in (SPACE, LINE_FEED):
        start += 1
    while start < end and code_points[end - 1] in (SPACE, LINE_FEED):
        end -= 1
    return start, end


@kernel
def _count_phrases(
    trie: Trie, counts: np.ndarray, previous_article_count: int, batch: ArticleBatch, is_selected: BoolArray
) -> tuple[Int32Array, Int64Array]:
    keys, matches = batch.tokens.match_keys, find_matches(trie, batch.tokens)
    entries = np.empty(len(batch.link_starts) + len(matches.phrase_id), np.int32)
    offsets = np.zeros(len(batch.link_offsets), np.int64)
    entry_count = 0
    for document in range(len(offsets) - 1):
        article = previous_article_count + document + 1
        first_link, first_match = batch.link_offsets[document], matches.document_offsets[document]
        link_count = batch.link_offsets[document + 1] - first_link
        # Links go first: a label occurs even off token boundaries, and only a phrase's first occurrence is kept.
        for index in range(link_count + matches.document_offsets[document + 1] - first_match):
            is_link = index < link_count
            if is_link:
                start, end = strip_span(
                    keys, batch.link_starts[first_link + index], batch.link_ends[first_link + index]
                )
                phrase_id = find_key(trie, keys, start, end)
                if phrase_id == MISSING:
                    continue
                counts[phrase_id].anchor_count += 1
            else:
                phrase_id = matches.phrase_id[first_match + index - link_count]
            record = counts[phrase_id]
            if record.last_article != article:
                record.last_article = article
                record.text_docs += 1
                record.anchor_docs += is_link
                entries[entry_count] = 2 * phrase_id + is_link
                entry_count += is_selected[phrase_id]
        offsets[document + 1] = entry_count
    return entries[:entry_count], offsets

"""Builds the phrase and token tables, less the counts of held-out articles."""

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from extractor.arrays import BoolArray, CodePoints, Int32Array, Int64Array, Records, compute_offsets
from extractor.jit import kernel
from extractor.kb import tables
from extractor.kb.tables import PhraseTable, TokenTable
from extractor.kb.vocabulary import Vocabulary
from extractor.stats.article_batches import read_article_batches
from extractor.stats.phrase_counter import OccurrenceMatrix, PhraseCounter
from extractor.stats.reader import find_indices
from extractor.stats.token_counter import TokenCounter
from extractor.text.phrase_trie import Trie, find_key

MAX_AFFIX_LENGTH = 8


def build_count_tables(
    vocabulary: Vocabulary,
    held_out: pa.Table,
    pair_name_kinds: np.ndarray,
    estimated_docs: Int32Array,
    *,
    paper_candidates_only: bool,
) -> tuple[PhraseTable, TokenTable, OccurrenceMatrix]:
    """Also return the paper's candidates in each `held_out` article. The titles of those articles stay.

    The build did not count derived names, so their `text_docs` are taken from `estimated_docs`.
    """
    phrase_count, stored_count = vocabulary.phrase_keys.size, len(vocabulary.phrase_counts)
    min_anchor_count = vocabulary.reader.manifest.settings.min_anchor_count
    counts = np.zeros(phrase_count, tables.PHRASE_COUNTS)
    count_names = ("anchor_count", "anchor_docs", "text_docs")
    for name in count_names:
        counts[name][:stored_count] = vocabulary.phrase_counts[name].to_numpy()

    phrase_counter, token_counter = PhraseCounter(vocabulary.phrase_trie, phrase_count), TokenCounter()
    has_pairs = counts["anchor_count"] >= min_anchor_count
    matrices = [OccurrenceMatrix(np.zeros(0, np.int32), np.zeros(1, np.int64), phrase_count)]
    for batch in read_article_batches(held_out, vocabulary.reader.language):
        matrices.append(phrase_counter.add_batch(batch, has_pairs))
        token_counter.add_batch(batch)
    occurrences = OccurrenceMatrix(
        np.concatenate([matrix.entries for matrix in matrices]),
        compute_offsets(np.concatenate([np.diff(matrix.offsets) for matrix in matrices])),
        phrase_count,
    )
    for name in count_names:
        counts[name] -= getattr(phrase_counter, name)

    name_kinds = np.zeros(phrase_count, np.uint8)
    np.maximum.at(name_kinds, vocabulary.pairs.phrase_ids, pair_name_kinds)
    is_page_name, is_candidate = name_kinds >= tables.REDIRECT, counts["anchor_count"] >= min_anchor_count
    # A build without the held-out articles would not have counted any other phrase.
    is_counted = is_page_name | (counts["anchor_count"] > 0)
    counts[~is_counted] = 0
    is_derived = ~is_counted & (name_kinds == tables.DERIVED_NAME)
    counts["text_docs"][is_derived] = estimated_docs[is_derived]
    is_known = is_candidate if paper_candidates_only else is_counted | is_derived
    counts["flags"] = (
        is_known * tables.IS_KNOWN + is_candidate * tables.IS_PAPER_CANDIDATE + is_page_name * tables.IS_PAGE_NAME
    )
    tokens = _build_token_table(vocabulary, token_counter.to_table(), is_counted)
    return PhraseTable(vocabulary.phrase_trie, counts), tokens, occurrences


def _build_token_table(vocabulary: Vocabulary, held_out: pa.Table, is_counted: BoolArray) -> TokenTable:
    stored = vocabulary.token_counts
    counts = np.zeros(len(stored) + 1, tables.TOKEN_COUNTS)
    token_ids = find_indices(held_out["word"], stored["word"])
    for name in ("docs", "pre_anchor_docs", "post_anchor_docs"):
        counts[name][:-1] = stored[name].to_numpy()
        counts[name][token_ids] -= held_out[name].to_numpy()
    if pattern := vocabulary.reader.language.honorific_pattern:
        counts["is_honorific"][:-1] = pc.match_substring_regex(stored["word"], pattern).to_numpy()
    _count_affixes(vocabulary.token_trie, *vocabulary.phrase_keys, np.flatnonzero(is_counted), counts)
    counts[counts["docs"] <= 0] = 0
    return TokenTable(vocabulary.token_trie, counts)


@kernel
def _count_affixes(
    token_trie: Trie, keys: CodePoints, offsets: Int64Array, phrase_ids: Int64Array, counts: Records
) -> None:
    """A token that ends many phrases (大学, 戦争) marks a name that no table holds."""
    for phrase_id in phrase_ids:
        start, end = offsets[phrase_id], offsets[phrase_id + 1]
        for length in range(1, min(end - start, MAX_AFFIX_LENGTH + 1)):
            counts[find_key(token_trie, keys, start, start + length)].prefix_count += 1
            counts[find_key(token_trie, keys, end - length, end)].suffix_count += 1

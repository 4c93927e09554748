"""The knowledge base: named groups of read-only arrays that compiled kernels take whole."""

from typing import NamedTuple

import numpy as np

from extractor.arrays import FloatArray, Int32Array, Int64Array, Records, StringArray, create_record_dtype
from extractor.hash_table import HashTable
from extractor.jit import inner_kernel, kernel
from extractor.text.phrase_trie import Trie

# The field names of these records are stored in model files.
PHRASE_COUNTS = create_record_dtype(np.int32, "anchor_count", "anchor_docs", "text_docs", "flags")
# `prefix_count` and `suffix_count` are the numbers of longer phrases that start and end with the token.
TOKEN_COUNTS = create_record_dtype(
    np.int32, "docs", "pre_anchor_docs", "post_anchor_docs", "prefix_count", "suffix_count", "is_honorific"
)
TARGET_ENTRY = create_record_dtype(np.int32, "target_id", "link_count")
EXAMPLE_ENTRY = create_record_dtype(np.int32, "phrase_id", "target_id")  # `target_id` is MISSING if unlinked
POSTING = np.dtype([("page", np.int32), ("weight", np.float32)])
REWRITE_RULE = create_record_dtype(np.int32, "replacement_start", "replacement_end", "support", "is_last")

# Bits of a phrase's `flags`.
IS_KNOWN, IS_PAPER_CANDIDATE, IS_PAGE_NAME = 1, 2, 4
# How a phrase names a target, in `TargetTable.name_kinds`. See `extractor.kb.derived_names`.
NO_NAME, DERIVED_NAME, REDIRECT, TITLE = range(4)

# The limits of a rewrite rule, and the hash seed of each kind of affix in `RewriteTable.first_rules`.
MIN_STEM_LENGTH, MAX_PREFIX_LENGTH, MAX_SUFFIX_LENGTH = 2, 2, 6
PREFIX_SEED, SUFFIX_SEED = range(2)

MAX_PAGE_ENTRIES = 512  # in the similarity index

# Smoothing of keyphraseness, because a phrase that was seen once is not yet a certain link.
PRIOR_TEXT_DOCS, PRIOR_ANCHOR_DOCS = 2, 0.3


class PhraseTable(NamedTuple):
    trie: Trie
    counts: Records  # PHRASE_COUNTS by phrase id


class TokenTable(NamedTuple):
    trie: Trie
    counts: Records  # TOKEN_COUNTS by token id, then a row of zeros, which the id MISSING selects


class TargetTable(NamedTuple):
    """The targets of each phrase, most common first, and the title and page id of each target."""

    offsets: Int64Array  # by phrase id, into the next three
    entries: Records  # TARGET_ENTRY
    name_kinds: np.ndarray
    derivation_rates: FloatArray  # of a derived name: how often names of its rule are linked
    redirect_target_ids: Int32Array  # by phrase id: the target of the redirect of that name, or MISSING
    page_ids: Int64Array  # by target id; MISSING if the dump lacks the page
    titles: StringArray
    title_keys: StringArray  # `titles` as match keys


class CooccurrenceTable(NamedTuple):
    """The phrases that co-occur with phrase x are the entries in `range(*ranges[x])`, by ascending id."""

    ranges: Int64Array
    phrase_ids: Int32Array
    pair_keyphraseness: FloatArray  # equation 4
    log_llr_ratios: FloatArray  # the logarithm of equation 6
    phrase_keys: StringArray  # by phrase id, for the paper's candidates


class Adjacency(NamedTuple):
    """One direction of the link graph in CSR form, by target id. Each row is sorted, and cut at a fixed length.

    Target ids are ordered by a hash of the title, so the first ids of every row are a min-hash sample.
    """

    offsets: Int64Array
    neighbor_ids: Int32Array
    degrees: Int32Array  # before rows were cut


class LinkGraph(NamedTuple):
    inbound: Adjacency
    outbound: Adjacency


class RewriteTable(NamedTuple):
    """Prefix and suffix rewrites that turn an inflected token into one of a title."""

    first_rules: HashTable  # the hash of an affix, to the index of its first rule
    rules: Records  # REWRITE_RULE; the rules of one affix are consecutive
    replacements: np.ndarray  # code points


class SimilarityIndex(NamedTuple):
    """A TF-IDF inverted index of the example pages, with the phrases that each contains and links."""

    idf: FloatArray  # by term id
    posting_offsets: Int64Array
    postings: Records  # POSTING
    page_target_ids: Int32Array  # by page
    entry_offsets: Int64Array  # by page
    entries: Records  # EXAMPLE_ENTRY


class KnowledgeBase(NamedTuple):
    article_count: int
    phrases: PhraseTable
    tokens: TokenTable
    targets: TargetTable
    cooccurrences: CooccurrenceTable
    # The rest are empty unless the model has a joint ranker.
    link_graph: LinkGraph
    rewrites: RewriteTable
    context_counts: HashTable  # see `extractor.kb.contexts`
    similarity_index: SimilarityIndex

    @property
    def has_joint_tables(self) -> bool:
        return len(self.link_graph.inbound.degrees) > 0


@inner_kernel
def compute_smoothed_keyphraseness(counts: Records, phrase_id: int) -> float:
    return (counts[phrase_id].anchor_docs + PRIOR_ANCHOR_DOCS) / (counts[phrase_id].text_docs + PRIOR_TEXT_DOCS)


@kernel
def get_neighbors(adjacency: Adjacency, target_id: int, max_count: int) -> Int32Array:
    start = adjacency.offsets[target_id]
    return adjacency.neighbor_ids[start : min(adjacency.offsets[target_id + 1], start + max_count)]


def create_empty_evidence() -> tuple[LinkGraph, RewriteTable, HashTable, SimilarityIndex]:
    """Return the last four fields of a `KnowledgeBase` that has no joint ranker."""
    offsets, ids, hash_table = np.zeros(1, np.int64), np.zeros(0, np.int32), np.full((1, 2), -1, np.int64)
    return (
        LinkGraph(Adjacency(offsets, ids, ids), Adjacency(offsets, ids, ids)),
        RewriteTable(hash_table, np.zeros(0, REWRITE_RULE), np.zeros(0, np.uint32)),
        hash_table,
        SimilarityIndex(
            np.zeros(0, np.float32), offsets, np.zeros(0, POSTING), ids, offsets, np.zeros(0, EXAMPLE_ENTRY)
        ),
    )

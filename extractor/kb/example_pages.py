"""Counts contexts in a bounded sample of articles, the example pages, and lists the phrases that each links."""

from collections.abc import Iterable
from typing import NamedTuple

import numpy as np

from extractor.arrays import MISSING, BoolArray, Int32Array, Records, StringArray
from extractor.hash_table import HashTable, add_value, create_hash_table, hash_integers, reserve_capacity, set_default
from extractor.jit import kernel
from extractor.kb import contexts
from extractor.kb.contexts import LINK, OCCURRENCE, get_context_ids, get_context_keys
from extractor.kb.lookup import find_token_ids
from extractor.kb.tables import (
    EXAMPLE_ENTRY,
    IS_KNOWN,
    MAX_PAGE_ENTRIES,
    PhraseTable,
    TargetTable,
    TokenTable,
    compute_smoothed_keyphraseness,
)
from extractor.kb.terms import list_terms
from extractor.stats.article_batches import ArticleBatch
from extractor.stats.phrase_counter import strip_span
from extractor.text.phrase_trie import Matches, Trie, find_matches

# Editors link a phrase once, so its later occurrences in a page say little.
MAX_UNLINKED_OCCURRENCES = 3
MAX_CONTEXT_COUNT = 4_000_000
_KEYS_PER_MATCH = 12  # at most one of each kind
# Values of `_label_matches` that are no target id. A link to a page that the tables lack has the target MISSING.
_UNLINKED, _OVERLAPS_LINK = -2, -3


class ExampleBatch(NamedTuple):
    articles: ArticleBatch
    page_target_ids: Int32Array
    matches: Matches
    labels: Int32Array  # see `_label_matches`


class ExamplePage(NamedTuple):
    target_id: int
    terms: Int32Array
    entries: Records  # EXAMPLE_ENTRY


def create_example_batch(
    articles: ArticleBatch, page_target_ids: Int32Array, link_target_ids: Int32Array, phrase_trie: Trie
) -> ExampleBatch:
    """Do the work that is the same for every fold."""
    matches = Matches(*map(np.copy, find_matches(phrase_trie, articles.tokens)))  # releases the spare capacity
    return ExampleBatch(articles, page_target_ids, matches, _label_matches(articles, link_target_ids, matches))


def count_examples(
    batches: Iterable[ExampleBatch],
    is_held_out: BoolArray,
    phrases: PhraseTable,
    tokens: TokenTable,
    targets: TargetTable,
    min_keyphraseness: float,
) -> tuple[HashTable, list[ExamplePage]]:
    """Return the context counts, and each page that is not held out. `is_held_out` is indexed by target id."""
    context_counts, key_count, pages = create_hash_table(1), 0, []
    for batch in batches:
        token_ids = find_token_ids(tokens, batch.articles.tokens)
        context_ids = get_context_ids(batch.articles.tokens, token_ids)
        for document, target_id in enumerate(batch.page_target_ids.tolist()):
            if target_id == MISSING or is_held_out[target_id]:
                continue
            first_match, end_match = batch.matches.document_offsets[document : document + 2].tolist()
            context_counts = reserve_capacity(context_counts, key_count + _KEYS_PER_MATCH * (end_match - first_match))
            new_key_count, entries = _count_page(
                context_counts,
                batch.articles,
                context_ids,
                batch.matches,
                batch.labels,
                first_match,
                end_match,
                target_id,
                phrases.counts,
                targets,
                min_keyphraseness,
            )
            key_count += new_key_count
            first_token, end_token = batch.articles.tokens.document_offsets[document : document + 2]
            terms = list_terms(token_ids[first_token:end_token], _get_code_points(targets.title_keys, target_id))
            pages.append(ExamplePage(target_id, terms, entries[:MAX_PAGE_ENTRIES].copy()))
    return _prune_contexts(context_counts), pages


def _get_code_points(strings: StringArray, index: int) -> np.ndarray:
    return strings.code_points[strings.offsets[index] : strings.offsets[index + 1]]


def _prune_contexts(context_counts: HashTable) -> HashTable:
    """Drop the rarest contexts until `MAX_CONTEXT_COUNT` remain, counting a link as one more occurrence."""
    rows = context_counts[context_counts[:, 0] != MISSING]
    weights = (rows[:, 1] >> 32) + (rows[:, 1] & 0xFFFFFFFF)
    if len(rows) > MAX_CONTEXT_COUNT:
        rows = rows[weights > np.partition(weights, -MAX_CONTEXT_COUNT)[-MAX_CONTEXT_COUNT]]
    return _create_table(rows)


@kernel
def _create_table(rows: np.ndarray) -> HashTable:
    table = create_hash_table(len(rows))
    for index in range(len(rows)):
        set_default(table, rows[index, 0], rows[index, 1])
    return table


@kernel
def _label_matches(articles: ArticleBatch, link_target_ids: Int32Array, matches: Matches) -> Int32Array:
    """Return for each match the target id of the link with its span, _OVERLAPS_LINK or _UNLINKED."""
    tokens, link_starts, link_ends, _ = articles
    link_by_position = np.full(len(tokens.code_points), MISSING, np.int32)
    for link in range(len(link_starts)):
        link_by_position[link_starts[link] : link_ends[link]] = link
    labels = np.full(len(matches.phrase_id), _UNLINKED, np.int32)
    for match in range(len(labels)):
        start, end = tokens.starts[matches.start_token[match]], tokens.ends[matches.end_token[match] - 1]
        link = max(link_by_position[start], link_by_position[end - 1])
        if link != MISSING:
            link_start, link_end = strip_span(tokens.code_points, link_starts[link], link_ends[link])
            if link_start == start and link_end == end:
                labels[match] = link_target_ids[link]
            elif link_start <= start and end <= link_end:
                labels[match] = _OVERLAPS_LINK
    return labels


@kernel
def _count_page(
    context_counts: HashTable,
    articles: ArticleBatch,
    context_ids: Int32Array,
    matches: Matches,
    labels: Int32Array,
    first_match: int,
    end_match: int,
    page_target_id: int,
    phrase_counts: Records,
    targets: TargetTable,
    min_keyphraseness: float,
) -> tuple[int, Records]:
    """Add one page to `context_counts`. Return the number of new keys, and the page's entries."""
    tokens = articles.tokens
    entries, entry_indices = (
        np.empty(end_match - first_match, EXAMPLE_ENTRY),
        create_hash_table(end_match - first_match),
    )
    unlinked_counts = np.zeros(len(entries), np.int32)
    entry_count, key_count = 0, 0
    for match in range(first_match, end_match):
        phrase_id, label = matches.phrase_id[match], labels[match]
        if (
            not phrase_counts[phrase_id].flags & IS_KNOWN
            or compute_smoothed_keyphraseness(phrase_counts, phrase_id) < min_keyphraseness
        ):
            continue
        first_entry = targets.offsets[phrase_id]
        if first_entry == targets.offsets[phrase_id + 1] or targets.entries[first_entry].target_id == page_target_id:
            continue
        start_token, end_token = matches.start_token[match], matches.end_token[match]
        keys = get_context_keys(
            tokens.code_points,
            tokens.starts[start_token],
            tokens.ends[end_token - 1],
            context_ids,
            start_token,
            end_token,
            phrase_id,
        )
        if label == _OVERLAPS_LINK:
            # Only the adjacent tokens tell that an occurrence is part of a longer link.
            for kind in range(contexts.PHRASE_BEFORE, contexts.PHRASE_BETWEEN + 1):
                key_count += add_value(context_counts, keys[kind], OCCURRENCE)
            continue
        entry = set_default(entry_indices, phrase_id, entry_count)
        if entry == entry_count:
            entries[entry].phrase_id, entries[entry].target_id = phrase_id, MISSING
            entry_count += 1
        is_link = label >= 0
        if entries[entry].target_id != MISSING or (not is_link and unlinked_counts[entry] >= MAX_UNLINKED_OCCURRENCES):
            continue
        for kind in range(contexts.PHRASE_CASE, len(keys)):
            key_count += add_value(context_counts, keys[kind], OCCURRENCE + LINK * is_link)
        unlinked_counts[entry] += not is_link
        if is_link:
            entries[entry].target_id = label
            key_count += add_value(context_counts, hash_integers(contexts.TARGET_LINKED, label, 0, 0), LINK)
            for kind, token in ((contexts.TARGET_BEFORE, start_token - 1), (contexts.TARGET_AFTER, end_token + 0)):
                key_count += add_value(context_counts, hash_integers(kind, label, context_ids[token], 0), LINK)
    return key_count + _count_page_totals(context_counts, entries[:entry_count], targets), entries[:entry_count]


@kernel
def _count_page_totals(context_counts: HashTable, entries: Records, targets: TargetTable) -> int:
    """Count each phrase once, and each target once if the page links it or has one of its names."""
    counted_targets, key_count = create_hash_table(len(entries)), 0
    for is_linked in (True, False):
        for index in range(len(entries)):
            phrase_id, target_id = entries[index].phrase_id, entries[index].target_id
            if (target_id != MISSING) != is_linked:
                continue
            key_count += add_value(
                context_counts, hash_integers(contexts.PHRASE, phrase_id, 0, 0), OCCURRENCE + LINK * is_linked
            )
            named_id = target_id if is_linked else targets.entries[targets.offsets[phrase_id]].target_id
            if set_default(counted_targets, named_id, index) == index:
                key = hash_integers(contexts.TARGET_NAMED, named_id, 0, 0)
                key_count += add_value(context_counts, key, OCCURRENCE + LINK * is_linked)
    return key_count

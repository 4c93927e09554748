"""Finds where each document mentions each of its distinct phrases."""

from typing import NamedTuple

import numpy as np

from extractor.arrays import MISSING, FloatArray, Int32Array, Records, create_record_dtype
from extractor.hash_table import HashTable, combine_ids, create_hash_table, get_value, hash_code_points, set_default
from extractor.jit import inner_kernel, kernel
from extractor.kb.tables import IS_KNOWN, PhraseTable, compute_smoothed_keyphraseness
from extractor.languages.token_classes import PREFIX, TokenAttributes
from extractor.text.phrase_trie import find_matches
from extractor.text.tokens import Tokens

MENTION = create_record_dtype(np.int32, "start_token", "end_token", "phrase_index", "nesting", "next_mention")
# A mention stands alone, is part of a compound, or is cut out of another name.
ISOLATED, IN_COMPOUND, IN_NAME = range(3)
DOCUMENT_PHRASE = create_record_dtype(
    np.int32,
    "document",
    "phrase_id",  # MISSING if the knowledge base lacks it
    "base_phrase_id",  # the phrase that it inflects, or MISSING
    "rule_support",
    "main_mention",  # the first mention that is not IN_NAME, or else the first
    "last_mention",
    "mention_count",
    "free_mention_count",  # not IN_NAME
    "isolated_mention_count",
)
# A known phrase with this keyphraseness is a name, whose parts are no mentions of their own.
NAME_KEYPHRASENESS = 0.15


class Mentions(NamedTuple):
    mentions: Records  # MENTION. In each document the known phrases come first, in text order.
    mention_offsets: Int32Array  # by document
    phrases: Records  # DOCUMENT_PHRASE: each document's distinct phrases
    phrase_offsets: Int32Array  # by document
    phrase_indices: HashTable  # see `find_phrase_index`
    max_crossing_keyphraseness: FloatArray  # by token: over the known phrases that cross the boundary before it
    longest_match_keyphraseness: FloatArray  # by token: of the longest known phrase that starts there


@inner_kernel
def find_phrase_index(phrase_indices: HashTable, document: int, phrase_id: int) -> int:
    """Return the index in `Mentions.phrases` of a known phrase, or MISSING if `document` lacks it."""
    return get_value(phrase_indices, combine_ids(document, phrase_id))


@kernel
def find_mentions(table: PhraseTable, tokens: Tokens, attributes: TokenAttributes, extra_spans: Records) -> Mentions:
    """`extra_spans`, in document order, are mentions even if `table` lacks them."""
    counts, matches = table.counts, find_matches(table.trie, tokens)
    start_tokens, end_tokens, phrase_ids = matches.start_token, matches.end_token, matches.phrase_id
    crossing, longest = np.zeros(len(tokens.starts), np.float32), np.zeros(len(tokens.starts), np.float32)
    for match in range(len(phrase_ids)):
        if counts[phrase_ids[match]].flags & IS_KNOWN:
            keyphraseness = longest[start_tokens[match]] = np.float32(
                compute_smoothed_keyphraseness(counts, phrase_ids[match])
            )
            for token in range(start_tokens[match] + 1, end_tokens[match]):
                crossing[token] = max(crossing[token], keyphraseness)

    capacity, document_count = len(phrase_ids) + len(extra_spans), len(tokens.document_offsets) - 1
    mentions, phrases = np.empty(capacity, MENTION), np.zeros(capacity, DOCUMENT_PHRASE)
    mention_offsets, phrase_offsets = np.zeros(document_count + 1, np.int32), np.zeros(document_count + 1, np.int32)
    phrase_indices = create_hash_table(capacity)
    # The mentions that start at each token form a linked list.
    last_by_start, previous_by_start = np.full(len(tokens.starts), MISSING, np.int32), np.empty(capacity, np.int32)
    mention_count, phrase_count, match, extra = 0, 0, 0, 0
    for document in range(document_count):
        while True:
            is_extra = match == matches.document_offsets[document + 1]
            if not is_extra:
                start, end, phrase_id = start_tokens[match], end_tokens[match], np.int64(phrase_ids[match])
                match += 1
                if not counts[phrase_id].flags & IS_KNOWN:
                    continue
                key, mention = combine_ids(document, phrase_ids[match - 1]), MISSING
            elif extra < len(extra_spans) and extra_spans[extra].start_token < tokens.document_offsets[document + 1]:
                start, end, phrase_id = extra_spans[extra].start_token, extra_spans[extra].end_token, np.int64(MISSING)
                extra += 1
                key = hash_code_points(tokens.match_keys, tokens.starts[start], tokens.ends[end - 1], document)
                mention = last_by_start[start]
                while mention != MISSING and mentions[mention].end_token != end:
                    mention = previous_by_start[mention]
            else:
                break
            if mention == MISSING:
                mention, phrase_index = mention_count, set_default(phrase_indices, key, phrase_count)
                if phrase_index == phrase_count:
                    phrase = phrases[phrase_index]
                    phrase.document, phrase.phrase_id, phrase.base_phrase_id = document, phrase_id, MISSING
                    phrase_count += 1
                mentions[mention].start_token, mentions[mention].end_token = start, end
                mentions[mention].phrase_index = phrase_index
                _register_mention(mentions, mention, phrases, attributes, crossing)
                previous_by_start[mention], last_by_start[start] = last_by_start[start], mention
                mention_count += 1
            if is_extra and extra_spans[extra - 1].base_phrase_id != MISSING:
                phrase = phrases[mentions[mention].phrase_index]
                phrase.base_phrase_id, phrase.rule_support = (
                    extra_spans[extra - 1].base_phrase_id,
                    extra_spans[extra - 1].rule_support,
                )
        mention_offsets[document + 1], phrase_offsets[document + 1] = mention_count, phrase_count
    return Mentions(
        mentions[:mention_count],
        mention_offsets,
        phrases[:phrase_count],
        phrase_offsets,
        phrase_indices,
        crossing,
        longest,
    )


@inner_kernel
def _register_mention(
    mentions: Records, index: int, phrases: Records, attributes: TokenAttributes, crossing: FloatArray
) -> None:
    """Set the nesting of `mentions[index]`, and add it to its phrase."""
    mention, classes, continues_name = mentions[index], attributes.classes, attributes.continues_name
    start, end, phrase = mention.start_token, mention.end_token, phrases[mention.phrase_index]
    if continues_name[start] or continues_name[end] or max(crossing[start], crossing[end]) >= NAME_KEYPHRASENESS:
        mention.nesting = IN_NAME
    else:
        mention.nesting = IN_COMPOUND if max(classes[start - 1], classes[end]) >= PREFIX else ISOLATED
    if phrase.mention_count:
        mentions[phrase.last_mention].next_mention = index
    if not phrase.mention_count or (mention.nesting != IN_NAME and not phrase.free_mention_count):
        phrase.main_mention = index
    mention.next_mention, phrase.last_mention = MISSING, index
    phrase.mention_count += 1
    phrase.free_mention_count += mention.nesting != IN_NAME
    phrase.isolated_mention_count += mention.nesting == ISOLATED

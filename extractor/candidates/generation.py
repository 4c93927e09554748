"""From tokens to candidates. Training, evaluation and linking all start here, so they cannot disagree."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from extractor.arrays import MISSING, Int32Array, Records, StringArray, decode_code_points
from extractor.candidates.candidate_set import CandidateSet, build_candidate_set
from extractor.candidates.inflections import EXTRA_SPAN, find_inflections
from extractor.candidates.mentions import Mentions, find_mentions
from extractor.kb.lookup import find_target_id, find_token_ids
from extractor.kb.tables import KnowledgeBase
from extractor.languages.language import Language
from extractor.languages.token_classes import TokenAttributes
from extractor.text.phrase_trie import Trie, find_matches
from extractor.text.tokens import Tokens

# Every candidate is searched for in the headline, so only this much of it is read.
MAX_HEADLINE_LENGTH = 300


class CandidateConfig(NamedTuple):
    min_keyphraseness: float  # a phrase whose smoothed keyphraseness is lower is not plausible
    max_target_count: int
    keeps_implausible: bool = False
    guesses_names: bool = False
    requested_phrases: Trie | None = None  # mentions even if the knowledge base lacks them


class DocumentBatch(NamedTuple):
    """What the features read of a batch of documents."""

    tokens: Tokens
    token_ids: Int32Array
    attributes: TokenAttributes
    mentions: Mentions
    headline_keys: StringArray  # by document: the headline, or else the title, as match keys
    page_target_ids: Int32Array  # by document: the id of the page itself, or MISSING

    def get_phrase_keys(self, start_tokens: Int32Array, end_tokens: Int32Array) -> list[str]:
        keys = decode_code_points(self.tokens.match_keys)
        starts, ends = self.tokens.starts[start_tokens].tolist(), self.tokens.ends[end_tokens - 1].tolist()
        return [keys[start:end] for start, end in zip(starts, ends, strict=True)]


def generate_candidates(
    knowledge_base: KnowledgeBase,
    language: Language,
    config: CandidateConfig,
    tokens: Tokens,
    headlines: Sequence[str | None],
    titles: Sequence[str | None],
) -> tuple[DocumentBatch, CandidateSet]:
    """`headlines` and `titles` have one item for each document. A title is that of the page itself, normalized."""
    phrases, targets = knowledge_base.phrases, knowledge_base.targets
    token_ids = find_token_ids(knowledge_base.tokens, tokens)
    attributes = language.classify_tokens(tokens, knowledge_base.tokens.counts["is_honorific"][token_ids] > 0)

    extra_spans = [np.zeros(0, EXTRA_SPAN)]
    if knowledge_base.has_joint_tables:
        extra_spans[0] = find_inflections(phrases, targets, knowledge_base.rewrites, tokens, config.min_keyphraseness)
    if config.guesses_names:
        extra_spans.append(_create_extra_spans(*language.guess_names(tokens, attributes).T))
    if config.requested_phrases is not None:
        extra_spans.append(_create_extra_spans(*find_matches(config.requested_phrases, tokens)[:2]))
    if len(extra_spans) > 1:
        merged = np.concatenate(extra_spans)
        extra_spans = [merged[merged["start_token"].argsort(kind="stable")]]
    mentions = find_mentions(phrases, tokens, attributes, extra_spans[0])

    contexts = [
        (headline or title or "")[:MAX_HEADLINE_LENGTH] for headline, title in zip(headlines, titles, strict=True)
    ]
    headline_keys = StringArray.from_strings([context and language.get_match_key(context) for context in contexts])
    page_target_ids = [find_target_id(knowledge_base, language, title) if title else MISSING for title in titles]
    return (
        DocumentBatch(tokens, token_ids, attributes, mentions, headline_keys, np.array(page_target_ids, np.int32)),
        build_candidate_set(
            phrases, targets, mentions, config.min_keyphraseness, config.max_target_count, config.keeps_implausible
        ),
    )


def _create_extra_spans(start_tokens: Int32Array, end_tokens: Int32Array) -> Records:
    spans = np.zeros(len(start_tokens), EXTRA_SPAN)
    spans["start_token"], spans["end_token"], spans["base_phrase_id"] = start_tokens, end_tokens, MISSING
    return spans

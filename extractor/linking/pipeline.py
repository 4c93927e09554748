"""The steps from a batch of texts to their links."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from extractor.anchor import Anchor
from extractor.arrays import MISSING, BoolArray
from extractor.candidates.candidate_set import CandidateSet
from extractor.candidates.generation import CandidateConfig, DocumentBatch, generate_candidates
from extractor.features.group import FeatureInput
from extractor.linking.constraints import Constraints
from extractor.linking.decoding import RankedTargets, decode_links, rank_targets
from extractor.linking.links import SelectedLink, create_links
from extractor.linking.phrase_lists import PhraseLists
from extractor.linking.queries import Query
from extractor.linking.records import LINKED_REASONS
from extractor.model.model import Model
from extractor.model.ranker import CandidateScores
from extractor.text.tokens import Tokens


class LinkedBatch(NamedTuple):
    inputs: FeatureInput
    ranked: RankedTargets
    links: list[list[SelectedLink]]  # by document, the rejected ones included

    def get_anchors(self, queries: Sequence[Query]) -> list[list[Anchor]]:
        return [
            [link.to_anchor(query.text) for link in links if link.reason in LINKED_REASONS]
            for query, links in zip(queries, self.links, strict=True)
        ]


def link_batch(
    model: Model, constraints: Constraints, queries: Sequence[Query], tokens: Tokens, *, keeps_all: bool = False
) -> LinkedBatch:
    """`keeps_all` also keeps, and ranks the targets of, the candidates that cannot be linked."""
    options, lists, threshold = constraints.options, constraints.lists, constraints.threshold
    keeps_all = keeps_all or threshold == 0 or lists.forced_phrases is not None
    config = CandidateConfig(
        model.min_keyphraseness, model.ranker.max_target_count, keeps_all, options.guess_names, lists.forced_phrases
    )
    titles = [query.title and constraints.resolver.resolve_title(query.title) for query in queries]

    batch, candidates = generate_candidates(
        model.knowledge_base, model.language, config, tokens, [query.headline for query in queries], titles
    )
    inputs = FeatureInput(model.knowledge_base, batch, candidates, model.theta_rule)
    scores = model.score_candidates(inputs, 0 if keeps_all else threshold)
    is_forced = _find_listed_phrases(batch, lists)
    _claim_own_names(batch, candidates, scores, is_forced)
    ranked = rank_targets(candidates, scores, len(batch.mentions.phrases))
    mentions = decode_links(tokens, batch.mentions, ranked, is_forced, threshold)
    links = create_links(batch, ranked, mentions, constraints.resolver, options.guess_names)
    return LinkedBatch(inputs, ranked, [constraints.apply(*document) for document in zip(queries, links, strict=True)])


def _claim_own_names(
    batch: DocumentBatch, candidates: CandidateSet, scores: CandidateScores, is_forced: BoolArray
) -> None:
    """Make each name of the page itself win its span and lead to that page, so that no part of it is linked."""
    if batch.page_target_ids.max() == MISSING:
        return
    rows = candidates.find_first_rows()
    rows = rows[
        (candidates.target_id[rows] == batch.page_target_ids[candidates.document[rows]])
        & (candidates.target_id[rows] != MISSING)
    ]
    is_exact = candidates.source_phrase_id[rows] == batch.mentions.phrases["phrase_id"][candidates.phrase_index[rows]]
    rows = rows[is_exact & candidates.is_plausible[rows]]
    scores.target_weights[rows] = np.finfo(np.float32).max
    is_forced[candidates.phrase_index[rows]] = True


def _find_listed_phrases(batch: DocumentBatch, lists: PhraseLists) -> BoolArray:
    if lists.forced_phrases is None:
        return np.zeros(len(batch.mentions.phrases), np.bool_)
    main_mentions = batch.mentions.mentions[batch.mentions.phrases["main_mention"]]
    keys = batch.get_phrase_keys(main_mentions["start_token"], main_mentions["end_token"])
    return np.array([key in lists.allowed_phrases or key in lists.glossary for key in keys], np.bool_)

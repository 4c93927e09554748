"""Why each candidate was or was not linked."""

from collections.abc import Sequence
from typing import Any

import numpy as np

from extractor.arrays import MISSING, FloatArray
from extractor.features.cooccurrence import THETA_RULES, compute_conditional_keyphraseness_rows
from extractor.features.group import FeatureInput
from extractor.features.registry import DESCRIPTIONS
from extractor.linking.constraints import Constraints
from extractor.linking.decoding import DecodedMentions, RankedTargets
from extractor.linking.links import MAX_TARGET_COUNT, SelectedLink, create_links
from extractor.linking.pipeline import LinkedBatch
from extractor.linking.queries import Query
from extractor.linking.records import LINKED_REASONS, Candidate, Factor, Reason
from extractor.model.model import Model

FACTOR_COUNT = 4
MIN_CONTRIBUTION = 0.05


def explain_links(
    model: Model, linked: LinkedBatch, constraints: Constraints, queries: Sequence[Query]
) -> list[list[Candidate]]:
    evidence = _describe_phrases(model, linked.inputs, linked.ranked)
    return [
        [
            Candidate(
                start=link.start,
                end=link.end,
                text=query.text[link.start : link.end],
                score=link.score,
                linked=link.reason in LINKED_REASONS,
                reason=link.reason,
                targets=link.targets[:MAX_TARGET_COUNT],
                guessed=link.is_guessed,
                **evidence[link.phrase_index],
            )
            for link in links
        ]
        for query, links in zip(queries, list_decisions(linked, constraints, queries), strict=True)
    ]


def list_decisions(linked: LinkedBatch, constraints: Constraints, queries: Sequence[Query]) -> list[list[SelectedLink]]:
    """Return one decision for each mention, or for each phrase: at its link if it has one."""
    inputs, ranked, decided_links = linked
    every_mention, mentions = constraints.options.every_mention, inputs.batch.mentions
    records = mentions.mentions if every_mention else mentions.mentions[mentions.phrases["main_mention"]]
    offsets = mentions.mention_offsets if every_mention else mentions.phrase_offsets
    all_mentions = DecodedMentions(offsets, records["phrase_index"], records["start_token"], records["end_token"])
    all_links = create_links(inputs.batch, ranked, all_mentions, constraints.resolver, constraints.options.guess_names)

    results = []
    for query, links, decided in zip(queries, all_links, decided_links, strict=True):
        # Of one phrase's decisions, its link says the most, and an excluded mention the least.
        by_priority = sorted(
            decided, key=lambda link: (link.reason in LINKED_REASONS, link.reason is not Reason.EXCLUDED, -link.start)
        )
        decisions = {(link.phrase_index, link.start * every_mention): link for link in by_priority}
        own_title = query.title and constraints.resolver.resolve_title(query.title)
        candidates = []
        for mention in links:
            if mention.targets and mention.targets[0].title == own_title:
                mention.reason = Reason.SELF_LINK
            elif mention.key in constraints.lists.blocked_phrases:
                mention.reason = Reason.BLOCKED
            else:
                mention.reason = Reason.OVERLAP if mention.score >= constraints.threshold else Reason.BELOW_THRESHOLD
            candidates.append(decisions.get((mention.phrase_index, mention.start * every_mention), mention))
        results.append(sorted(candidates, key=lambda candidate: (candidate.start, -candidate.end)))
    return results


def _describe_phrases(model: Model, inputs: FeatureInput, ranked: RankedTargets) -> dict[int, dict[str, Any]]:
    """Return, by phrase index, the `features`, `factors` and `companion` of each phrase's best candidate."""
    is_best = np.zeros(len(ranked.candidate_rows), np.bool_)
    is_best[ranked.candidate_rows[ranked.first_rows]] = True
    cooccurrences, evidence = model.knowledge_base.cooccurrences, {}
    for ranker, rows, ranker_inputs in model.assign_rankers(inputs):
        names, features, contributions = ranker.explain_candidates(ranker_inputs)
        candidates = ranker_inputs.candidates.select_rows(best := is_best[rows])
        _, argmax_ids = compute_conditional_keyphraseness_rows(
            cooccurrences, inputs.batch.mentions, candidates, THETA_RULES.index(model.theta_rule)
        )
        columns = (
            features[best].astype(np.float64).round(6).tolist(),
            _select_factors(names, contributions[best]),
            argmax_ids.tolist(),
        )
        for phrase_index, values, factors, argmax_id in zip(candidates.phrase_index.tolist(), *columns, strict=True):
            evidence[phrase_index] = {
                "features": dict(zip(names, values, strict=True)),
                "factors": factors,
                "companion": None if argmax_id == MISSING else cooccurrences.phrase_keys.get_string(argmax_id),
            }
    return evidence


def _select_factors(names: Sequence[str], contributions: FloatArray) -> list[tuple[Factor, ...]]:
    """Features with the same description count as one, under the name of the first."""
    first_columns: dict[str, int] = {}
    merged = np.zeros(contributions.shape)
    for column, name in enumerate(names):
        merged[:, first_columns.setdefault(DESCRIPTIONS[name], column)] += contributions[:, column]
    columns = np.argsort(-np.abs(merged), axis=1, kind="stable")[:, :FACTOR_COUNT]
    values = np.take_along_axis(merged, columns, axis=1).round(2)
    return [
        tuple(
            Factor(names[column], DESCRIPTIONS[names[column]], value)
            for column, value in zip(*row, strict=True)
            if abs(value) >= MIN_CONTRIBUTION
        )
        for row in zip(columns.tolist(), values.tolist(), strict=True)
    ]

"""Links held-out documents through the pipeline of `Extractor.extract`, and counts the results of each."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import NamedTuple

import numpy as np
import pyarrow as pa

from extractor.anchor import Anchor
from extractor.arrays import MISSING, BoolArray, FloatArray, decode_code_points
from extractor.evaluation.error_analysis import ErrorAnalysis, analyze_errors
from extractor.evaluation.link_metrics import LinkEvaluation, evaluate_links
from extractor.kb.tables import IS_PAPER_CANDIDATE
from extractor.linking.extractor import Extractor
from extractor.linking.options import LinkOptions
from extractor.linking.pipeline import LinkedBatch, link_batch
from extractor.linking.queries import Query, split_batches
from extractor.linking.records import LINKED_REASONS
from extractor.linking.targets import TargetResolver
from extractor.model.joint_ranker import JointRanker
from extractor.model.model import Model
from extractor.text.normalization import normalize_text
from extractor.training.documents import LabeledDocument

CURVE_THRESHOLDS = (0.05, 0.1, 0.2, 0.3, 0.4, 0.5, 0.6, 0.75, 0.9)
# The columns of `DocumentResult.counts`: true positives, predicted and gold, and the number of the paper's candidates.
MEASURE_COLUMNS = {"link": slice(0, 3), "end_to_end": slice(3, 6), "candidates": slice(6, 10)}


class ScoringConfig(NamedTuple):
    options: LinkOptions
    uses_titles: bool = True
    with_details: bool = False
    with_curve: bool = False
    with_predictions: bool = False


class DocumentDetails(NamedTuple):
    errors: ErrorAnalysis
    target_counts: list[int]  # see `CandidateRows.count_targets`
    emitted: LinkEvaluation
    seen_once: LinkEvaluation  # the emitted links whose phrase is a link label exactly once in the knowledge base
    low_threshold: LinkEvaluation  # decoded at the lowest of `CURVE_THRESHOLDS`


@dataclass(slots=True)
class DocumentResult:
    length: int
    has_titles: bool  # every gold anchor has a title; otherwise the link counts are 0
    counts: np.ndarray  # by `MEASURE_COLUMNS`
    curve_counts: list[np.ndarray] = field(default_factory=list)  # `counts` at each of `CURVE_THRESHOLDS`
    details: DocumentDetails | None = None
    predictions: pa.Table | None = None


def score_documents(
    model: Model, documents: Sequence[LabeledDocument], config: ScoringConfig
) -> Iterator[DocumentResult]:
    extractor = Extractor(model)
    for group in split_batches(documents, lambda labeled: len(labeled.document.text)):
        yield from _score_batch(extractor, group, config)


def _score_batch(
    extractor: Extractor, group: Sequence[LabeledDocument], config: ScoringConfig
) -> Iterator[DocumentResult]:
    model, documents = extractor.model, [labeled.document for labeled in group]
    queries = [Query(item.text, item.headline, title=item.title if config.uses_titles else None) for item in documents]
    tokens = model.language.concatenate_documents([labeled.segmentation for labeled in group])
    linked = link_batch(model, extractor.create_constraints(config.options), queries, tokens)
    anchors = low_anchors = linked.get_anchors(queries)
    if config.with_details or config.with_curve:
        constraints = extractor.create_constraints(replace(config.options, threshold=CURVE_THRESHOLDS[0]))
        low_anchors = link_batch(model, constraints, queries, tokens).get_anchors(queries)
    rows = CandidateRows(model, group, linked)
    predictions = rows.build_table() if config.with_predictions else None

    for index, (labeled, document) in enumerate(zip(group, documents, strict=True)):
        emitted, paper_candidates = evaluate_links([document], [anchors[index]]), rows.get_paper_candidates(index)
        has_titles = all(anchor.title for anchor in document.anchors)
        counts = _collect_counts(emitted, has_titles, *paper_candidates, model.candidate_threshold)
        result = DocumentResult(len(document.text), has_titles, counts)
        for threshold in CURVE_THRESHOLDS if config.with_curve else ():
            decoded = (anchors if threshold >= model.threshold else low_anchors)[index]
            evaluation = evaluate_links([document], [[anchor for anchor in decoded if anchor.score >= threshold]])
            result.curve_counts.append(_collect_counts(evaluation, has_titles, *paper_candidates, threshold))
        if config.with_details:
            result.details = DocumentDetails(
                analyze_errors(labeled, anchors[index], rows.get_link_scores(index)),
                rows.count_targets(index),
                emitted,
                evaluate_links([document], [_select_seen_once(linked, index, document.text)]),
                evaluate_links([document], [low_anchors[index]]),
            )
        if predictions is not None:
            result.predictions = predictions[rows.get_row_range(index)]
        yield result


def _collect_counts(
    evaluation: LinkEvaluation, has_titles: bool, scores: FloatArray, labels: np.ndarray, threshold: float
) -> np.ndarray:
    is_predicted = scores >= threshold
    candidate_counts = [np.count_nonzero(flags) for flags in (is_predicted & labels, is_predicted, labels)]
    return np.array(
        [*evaluation.link_counts[0] * has_titles, *evaluation.mention_counts[0], *candidate_counts, len(labels)]
    )


def _select_seen_once(linked: LinkedBatch, index: int, text: str) -> list[Anchor]:
    links = [link for link in linked.links[index] if link.reason in LINKED_REASONS]
    phrase_ids = linked.inputs.batch.mentions.phrases["phrase_id"][[link.phrase_index for link in links]]
    is_seen_once = (phrase_ids >= 0) & (linked.inputs.knowledge_base.phrases.counts["anchor_count"][phrase_ids] == 1)
    return [link.to_anchor(text) for link, keep in zip(links, is_seen_once.tolist(), strict=True) if keep]


class CandidateRows:
    """The scored (phrase, target) rows of a batch, joined with the gold links. `index` selects a document."""

    def __init__(self, model: Model, documents: Sequence[LabeledDocument], linked: LinkedBatch) -> None:
        self._model, self._documents, self._linked = model, documents, linked
        batch, candidates = self._batch, self._candidates = linked.inputs.batch, linked.inputs.candidates
        phrases = batch.mentions.phrases
        main_mentions = batch.mentions.mentions[phrases["main_mention"]]
        self._keys = batch.get_phrase_keys(main_mentions["start_token"], main_mentions["end_token"])
        self._gold_titles: dict[tuple[int, str], set[str | None]] = defaultdict(set)
        for index, labeled in enumerate(documents):
            for key, link in zip(labeled.link_keys, labeled.links, strict=True):
                self._gold_titles[index, key].add(link.title)

        self._scores = np.empty(len(candidates.entry))
        self._scores[linked.ranked.candidate_rows] = linked.ranked.link_scores
        page_ids = batch.page_target_ids[candidates.document]
        scores = self._scores * ((candidates.target_id != page_ids) | (page_ids == MISSING))
        # The rows of a phrase are exclusive events under the joint ranker. Other rankers repeat the phrase's score.
        self._phrase_scores = np.zeros(len(phrases))
        (np.add if isinstance(model.ranker, JointRanker) else np.maximum).at(
            self._phrase_scores, candidates.phrase_index, scores
        )
        pairs = zip(phrases["document"].tolist(), self._keys, strict=True)
        self._phrase_labels = np.array([pair in self._gold_titles for pair in pairs], np.bool_)
        flags = model.knowledge_base.phrases.counts["flags"][phrases["phrase_id"]]
        self._is_paper_candidate = (phrases["phrase_id"] != MISSING) & (flags & IS_PAPER_CANDIDATE > 0)

    def get_row_range(self, index: int) -> slice:
        return slice(*self._candidates.document.searchsorted([index, index + 1]).tolist())

    def get_paper_candidates(self, index: int) -> tuple[FloatArray, BoolArray]:
        """Return the score and the label of each phrase that is a candidate in the paper's sense."""
        phrases = slice(*self._batch.mentions.phrase_offsets[index : index + 2])
        is_candidate = self._is_paper_candidate[phrases]
        return self._phrase_scores[phrases][is_candidate], self._phrase_labels[phrases][is_candidate]

    def get_link_scores(self, index: int) -> dict[str, dict[str, float]]:
        """Return the score of each candidate title, most common first, by the match key of each gold phrase."""
        scores: dict[str, dict[str, float]] = defaultdict(dict)
        row_range = self.get_row_range(index)
        for row in row_range.start + np.flatnonzero(self._phrase_labels[self._candidates.phrase_index[row_range]]):
            if (title := self._get_title(row)) is not None:
                scores[self._keys[self._candidates.phrase_index[row]]][title] = self._scores.item(row)
        return dict(scores)

    def count_targets(self, index: int) -> list[int]:
        """Count the ambiguous gold phrases: all, and those whose gold title is known, most common and chosen."""
        ranked, counts = self._linked.ranked, np.zeros(4, np.int64)
        is_ambiguous = self._phrase_labels & (ranked.end_rows - ranked.first_rows > 1)
        for phrase in np.flatnonzero(is_ambiguous & (self._batch.mentions.phrases["document"] == index)):
            if gold_titles := self._gold_titles[index, self._keys[phrase]] - {None}:
                first_row, end_row = ranked.first_rows[phrase], ranked.end_rows[phrase]
                is_gold = [self._get_title(row) in gold_titles for row in range(first_row, end_row)]
                counts += 1, any(is_gold), is_gold[0], is_gold[ranked.candidate_rows[first_row] - first_row]
        return counts.tolist()

    def build_table(self) -> pa.Table:
        """Return one row for each candidate, with its label, prediction and features."""
        candidates, phrase_indices = self._candidates, self._candidates.phrase_index.tolist()
        titles = [self._get_title(row) for row in range(len(phrase_indices))]
        indices, (starts, ends) = candidates.document.tolist(), self._source_spans
        gold = [
            self._gold_titles.get((index, self._keys[phrase]), ())
            for index, phrase in zip(indices, phrase_indices, strict=True)
        ]
        links = (link for links in self._linked.links for link in links if link.reason in LINKED_REASONS)
        emitted = {(link.phrase_index, link.targets[0].title) for link in links}
        labels = [None if None in expected else title in expected for title, expected in zip(titles, gold, strict=True)]
        columns = {
            "document": pa.array([self._documents[index].document.id for index in indices], pa.string()),
            "start": starts,
            "end": ends,
            "text": pa.array([self._get_text(row) for row in range(len(indices))], pa.string()),
            "title": pa.array(titles, pa.string()),
            "label": pa.array(labels, pa.bool_()),
            "phrase_label": self._phrase_labels[candidates.phrase_index],
            "paper_candidate": self._is_paper_candidate[candidates.phrase_index],
            "score": self._scores,
            "linked": np.array([pair in emitted for pair in zip(phrase_indices, titles, strict=True)], np.bool_),
        }
        features: dict[str, FloatArray] = defaultdict(lambda: np.full(len(indices), np.nan, np.float32))
        for ranker, rows, inputs in self._model.assign_rankers(self._linked.inputs):
            explanation = ranker.explain_candidates(inputs)
            for name, values in zip(explanation.feature_names, explanation.features.T, strict=True):
                features[name][rows] = values
        return pa.table([*columns.values(), *features.values()], [*columns, *features])

    @cached_property
    def _source_spans(self) -> tuple[np.ndarray, np.ndarray]:
        tokens, candidates = self._batch.tokens, self._candidates
        starts, ends = tokens.starts[candidates.start_token], tokens.ends[candidates.end_token - 1]
        return tokens.source_offsets[starts], tokens.source_offsets[ends]

    @cached_property
    def _resolver(self) -> TargetResolver:
        return TargetResolver(self._model)

    def _get_text(self, row: int) -> str:
        starts, ends = self._source_spans
        return self._documents[self._candidates.document[row]].document.text[starts[row] : ends[row]]

    def _get_title(self, row: int) -> str | None:
        """Return the title that the row would link to, or None for a phrase without a target."""
        if (target_id := self._candidates.target_id.item(row)) != MISSING:
            return self._model.knowledge_base.targets.titles.get_string(target_id)
        if self._candidates.source_phrase_id[row] != MISSING:
            return None
        if title := self._model.glossary.get(self._keys[self._candidates.phrase_index[row]]):
            return title
        phrase = decode_code_points(normalize_text(self._get_text(row)).code_points)
        return next((target.title for target in self._resolver.guess_targets(phrase)), None)

"""Link and mention metrics of predicted links against gold links, pooled over documents.

A link is a distinct (phrase, target) of a document, where the phrase is stripped and case-folded. It is correct if
the gold document has the same pair. Each target counts once per document among the true positives and the gold links.
A mention is a distinct phrase, whatever its target.
"""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from math import inf
from typing import Any, Protocol

import numpy as np

from extractor.corpus.document import Document, Span
from extractor.evaluation import bootstrap
from extractor.metrics import PrecisionRecall

TARGET_PRECISION = 0.8
CALIBRATION_BIN_COUNT = 10
METRIC_NAMES = ("precision", "recall", "f1")
COUNT_NAMES = ("true_positives", "predicted", "gold")


class Prediction(Protocol):
    """A predicted link, such as an `Anchor`. `score` is None if the system gives none."""

    @property
    def start(self) -> int: ...
    @property
    def end(self) -> int: ...
    @property
    def title(self) -> str | None: ...
    @property
    def score(self) -> float | None: ...


@dataclass(frozen=True, slots=True)
class LinkEvaluation:
    link_counts: np.ndarray  # one row of COUNT_NAMES per document
    mention_counts: np.ndarray
    # One item per predicted link, by descending score. `scores` is None unless every prediction has a score.
    scores: np.ndarray | None
    is_correct: np.ndarray
    is_true_positive: np.ndarray  # correct, and the highest-scoring such link to its target in its document

    @property
    def link(self) -> PrecisionRecall:
        return PrecisionRecall.from_counts(*self.link_counts.sum(axis=0).tolist())

    @property
    def mention(self) -> PrecisionRecall:
        return PrecisionRecall.from_counts(*self.mention_counts.sum(axis=0).tolist())

    def compute_curve(self) -> tuple[np.ndarray, np.ndarray, np.ndarray]:
        """Return the distinct scores, descending, and the link precision and recall with each as the threshold."""
        scores = np.empty(0) if self.scores is None else self.scores
        last_indices = np.flatnonzero(np.diff(scores, append=-inf))
        true_positives = np.cumsum(self.is_true_positive)[last_indices]
        gold_count = max(self.link.recall_denominator, 1)
        return scores[last_indices], true_positives / (last_indices + 1), true_positives / gold_count

    def compute_recall_at_precision(self, min_precision: float = TARGET_PRECISION) -> float | None:
        """Return the highest link recall of any threshold with precision >= `min_precision`; None without scores."""
        if self.scores is None:
            return None
        _, precisions, recalls = self.compute_curve()
        return float(recalls[precisions >= min_precision].max(initial=0))

    def compute_calibration_error(self) -> float | None:
        """Return the expected calibration error over equal-width bins; None unless the scores are in [0, 1]."""
        if self.scores is None or not len(self.scores) or self.scores[0] > 1 or self.scores[-1] < 0:
            return None
        bins = np.minimum((self.scores * CALIBRATION_BIN_COUNT).astype(int), CALIBRATION_BIN_COUNT - 1)
        return float(np.abs(np.bincount(bins, weights=self.scores - self.is_correct)).sum() / len(bins))

    def to_dict(self) -> dict[str, Any]:
        ranking_metrics = {
            f"recall_at_precision_{TARGET_PRECISION}": self.compute_recall_at_precision(),
            "calibration_error": self.compute_calibration_error(),
        }
        return {
            "link": summarize_counts(self.link_counts) | ranking_metrics,
            "mention": summarize_counts(self.mention_counts),
            "documents": len(self.link_counts),
        }


def evaluate_links(gold: Iterable[Document], predictions: Iterable[Iterable[Prediction]]) -> LinkEvaluation:
    """Evaluate the n-th item of `predictions` against the anchors of the n-th `gold` document."""
    link_counts, mention_counts = [], []
    rows: list[tuple[float, bool, bool]] = []
    for document, document_predictions in zip(gold, predictions, strict=True):
        expected = {get_link_key(document.text, anchor) for anchor in document.anchors}
        predicted: dict[tuple[str, str | None], float] = {}
        for prediction in document_predictions:
            key = get_link_key(document.text, prediction)
            predicted[key] = max(predicted.get(key, -inf), -inf if prediction.score is None else prediction.score)
        matched_targets: set[str | None] = set()
        for key in sorted(predicted, key=predicted.__getitem__, reverse=True):
            is_correct = key in expected
            rows.append((predicted[key], is_correct, is_correct and key[1] not in matched_targets))
            if is_correct:
                matched_targets.add(key[1])
        link_counts.append((len(matched_targets), len(predicted), len({target for _, target in expected})))
        expected_phrases, predicted_phrases = {phrase for phrase, _ in expected}, {phrase for phrase, _ in predicted}
        mention_counts.append(
            (len(expected_phrases & predicted_phrases), len(predicted_phrases), len(expected_phrases))
        )
    table = np.array(rows, np.float64).reshape(-1, 3)
    scores, correct_flags, true_positive_flags = table[np.argsort(-table[:, 0], kind="stable")].T
    return LinkEvaluation(
        np.array(link_counts, np.int64).reshape(-1, 3),
        np.array(mention_counts, np.int64).reshape(-1, 3),
        scores if np.isfinite(scores).all() else None,
        correct_flags > 0,
        true_positive_flags > 0,
    )


def merge_evaluations(evaluations: Sequence[LinkEvaluation]) -> LinkEvaluation:
    """Return the evaluation of all documents of `evaluations`, whose predictions must have scores."""
    scores = np.concatenate([item.scores for item in evaluations if item.scores is not None])
    order = np.argsort(-scores, kind="stable")
    return LinkEvaluation(
        np.concatenate([item.link_counts for item in evaluations]),
        np.concatenate([item.mention_counts for item in evaluations]),
        scores[order],
        np.concatenate([item.is_correct for item in evaluations])[order],
        np.concatenate([item.is_true_positive for item in evaluations])[order],
    )


def get_link_key(text: str, span: Span | Prediction) -> tuple[str, str | None]:
    return text[span.start : span.end].strip().casefold(), span.title


def summarize_counts(counts: np.ndarray) -> dict[str, Any]:
    """Return precision, recall and F1 with their intervals. `counts` has one row of `COUNT_NAMES` per document."""
    totals = counts.sum(axis=0).tolist()
    pooled = PrecisionRecall.from_counts(*totals)
    resamples = [PrecisionRecall.from_counts(*resample) for resample in bootstrap.resample_totals(counts)]
    return {name: getattr(pooled, name) for name in METRIC_NAMES} | {
        "intervals": {
            name: bootstrap.compute_interval(getattr(resample, name) for resample in resamples) for name in METRIC_NAMES
        },
        "counts": dict(zip(COUNT_NAMES, totals, strict=True)),
    }


def compare_counts(counts: np.ndarray, other_counts: np.ndarray) -> dict[str, Any]:
    """Return the F1 of `counts` minus that of `other_counts`, with its paired interval and p-value."""
    return {
        "f1_difference": _compute_f1(counts.sum(axis=0).tolist()) - _compute_f1(other_counts.sum(axis=0).tolist()),
        "interval": bootstrap.compute_difference_interval(counts, other_counts, _compute_f1),
        "p_value": bootstrap.compute_p_value(counts, other_counts, _compute_f1),
    }


def _compute_f1(totals: Sequence[float]) -> float:
    return PrecisionRecall.from_counts(*totals).f1

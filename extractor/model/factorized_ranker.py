"""Scores a phrase and then ranks its targets. It serves the `paper` preset, format-1 models and guessed names."""

from dataclasses import dataclass
from typing import ClassVar

import numpy as np

from extractor.arrays import FloatArray, Int64Array
from extractor.features.group import FeatureInput
from extractor.features.registry import PHRASE_GROUPS, compute_feature_matrix, list_feature_names
from extractor.model.classifiers import Classifier, compute_probabilities
from extractor.model.ranker import CandidateScores, Explanation, get_commonness_weights
from extractor.model.target_softmax import TargetSoftmax, compute_target_weights

FEATURE_NAMES = list_feature_names(PHRASE_GROUPS)


@dataclass(frozen=True, slots=True)
class FactorizedRanker:
    classifier: Classifier  # reads the columns of `FEATURE_NAMES`
    target_softmax: TargetSoftmax | None = None  # without it, the most common target comes first
    max_target_count: ClassVar[int] = 20

    def score_candidates(self, inputs: FeatureInput, min_score: float) -> CandidateScores:
        features, phrase_by_row = _compute_phrase_features(inputs)
        scores = (
            compute_probabilities(self.classifier.compute_log_odds(features))[phrase_by_row]
            * inputs.candidates.is_plausible
        )
        weights = get_commonness_weights(inputs)
        if self.target_softmax is not None:
            rows = np.flatnonzero((scores >= min_score) & (np.bincount(phrase_by_row)[phrase_by_row] > 1))
            knowledge_base, batch = inputs.knowledge_base, inputs.batch
            weights[rows] = compute_target_weights(
                self.target_softmax,
                knowledge_base.phrases.trie,
                knowledge_base.targets,
                batch.tokens,
                batch.mentions,
                inputs.candidates.select_rows(rows),
            )
        return CandidateScores(scores, weights)

    def explain_candidates(self, inputs: FeatureInput) -> Explanation:
        features, phrase_by_row = _compute_phrase_features(inputs)
        return Explanation(
            FEATURE_NAMES, features[phrase_by_row], self.classifier.compute_contributions(features)[phrase_by_row]
        )


def _compute_phrase_features(inputs: FeatureInput) -> tuple[FloatArray, Int64Array]:
    """Return one row of features for each phrase, and the index of each candidate's."""
    first_rows = inputs.candidates.find_first_rows()
    features = compute_feature_matrix(
        PHRASE_GROUPS, inputs._replace(candidates=inputs.candidates.select_rows(first_rows))
    )
    return features, np.arange(len(first_rows)).repeat(np.diff(first_rows, append=len(inputs.candidates.entry)))

"""The default ranker, which scores each (phrase, target) row in two passes."""

from dataclasses import dataclass
from typing import ClassVar

import numpy as np

from extractor.arrays import FloatArray, Int64Array
from extractor.features.group import FeatureInput
from extractor.features.registry import (
    FIRST_PASS_GROUPS,
    GROUPS,
    SECOND_PASS_GROUPS,
    compute_feature_matrix,
    list_feature_names,
)
from extractor.model.classifiers import GradientBoostedTrees, compute_probabilities
from extractor.model.ranker import CandidateScores, Explanation, get_commonness_weights

# A row with a lower first-pass score keeps it, and skips the costlier second pass.
SECOND_PASS_MIN_SCORE = 0.03
FEATURE_NAMES = list_feature_names(GROUPS)


@dataclass(frozen=True, slots=True)
class JointRanker:
    """The second pass adds to the log-odds of the first. Both read the columns of `FEATURE_NAMES`."""

    first_pass: GradientBoostedTrees
    second_pass: GradientBoostedTrees
    max_target_count: ClassVar[int] = 7

    def score_candidates(self, inputs: FeatureInput, min_score: float) -> CandidateScores:
        features = compute_feature_matrix(FIRST_PASS_GROUPS, inputs)
        log_odds = self.first_pass.compute_log_odds(features)
        rows, second_features = compute_second_pass_features(inputs, features, log_odds)
        log_odds[rows] += self.second_pass.compute_log_odds(second_features)
        scores = compute_probabilities(log_odds) * inputs.candidates.is_plausible
        return CandidateScores(scores, np.where(inputs.candidates.is_plausible, scores, get_commonness_weights(inputs)))

    def explain_candidates(self, inputs: FeatureInput) -> Explanation:
        first_features = compute_feature_matrix(FIRST_PASS_GROUPS, inputs)
        rows, second_features = compute_second_pass_features(
            inputs, first_features, self.first_pass.compute_log_odds(first_features)
        )
        features = np.pad(first_features, ((0, 0), (0, len(FEATURE_NAMES) - first_features.shape[1])))
        features[rows] = second_features
        contributions = self.first_pass.compute_contributions(features)
        contributions[rows] += self.second_pass.compute_contributions(second_features)
        contributions[:, FEATURE_NAMES.index("first_pass_score")] = 0  # it only sums up the other features
        return Explanation(FEATURE_NAMES, features, contributions)


def compute_second_pass_features(
    inputs: FeatureInput, first_features: FloatArray, first_log_odds: FloatArray
) -> tuple[Int64Array, FloatArray]:
    """Return the rows that reach the second pass, and their columns of `FEATURE_NAMES`."""
    scores = compute_probabilities(first_log_odds).astype(np.float32)
    rows = np.flatnonzero((scores >= SECOND_PASS_MIN_SCORE) & inputs.candidates.is_plausible)
    second_inputs = inputs._replace(candidates=inputs.candidates.select_rows(rows), first_pass_scores=scores[rows])
    return rows, np.concatenate(
        [first_features[rows], compute_feature_matrix(SECOND_PASS_GROUPS, second_inputs)], axis=1
    )

"""The interface of a ranker."""

from typing import ClassVar, NamedTuple, Protocol

import numpy as np

from extractor.arrays import FloatArray
from extractor.features.group import FeatureInput


class CandidateScores(NamedTuple):
    """One item for each candidate."""

    link_scores: FloatArray  # 0 for a candidate that is not plausible
    target_weights: FloatArray  # within a phrase, proportional to the probability of each target


class Explanation(NamedTuple):
    feature_names: tuple[str, ...]
    features: FloatArray  # candidates x features
    contributions: FloatArray  # the same shape, in log-odds


class Ranker(Protocol):
    max_target_count: ClassVar[int]  # of one phrase, besides the pages that it names

    def score_candidates(self, inputs: FeatureInput, min_score: float) -> CandidateScores:
        """The target weights of a phrase that scores below `min_score` may ignore the document."""

    def explain_candidates(self, inputs: FeatureInput) -> Explanation: ...


def get_commonness_weights(inputs: FeatureInput) -> FloatArray:
    """Return each candidate's smoothed link count."""
    entries, link_counts = inputs.candidates.entry, inputs.knowledge_base.targets.entries["link_count"]
    return link_counts[entries] + 0.5 if len(link_counts) else np.ones(len(entries))

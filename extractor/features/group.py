"""What a feature group is, and what it reads."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

import numpy as np

from extractor.arrays import FloatArray, Records, create_record_dtype
from extractor.candidates.candidate_set import CandidateSet
from extractor.candidates.generation import DocumentBatch
from extractor.kb.tables import KnowledgeBase


class FeatureInput(NamedTuple):
    knowledge_base: KnowledgeBase
    batch: DocumentBatch
    candidates: CandidateSet
    theta_rule: str = "geometric"  # see `extractor.features.paper.THETA_RULES`
    first_pass_scores: FloatArray = np.zeros(0, np.float32)  # one for each candidate, in the second pass


@dataclass(frozen=True)
class FeatureGroup:
    name: str
    # Each feature's name, which models store, and the plain words that an explanation shows for it.
    descriptions: dict[str, str]
    # Writes one record of zero-initialized features for each candidate.
    write_features: Callable[[FeatureInput, Records], object]

    @cached_property
    def dtype(self) -> np.dtype:
        return create_record_dtype(np.float32, *self.descriptions)

    def compute_features(self, inputs: FeatureInput) -> Records:
        features = np.zeros(len(inputs.candidates.target_id), self.dtype)
        self.write_features(inputs, features)
        return features

"""A model: a knowledge base, the ranker fitted to it, and where both came from."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field

import msgspec
import numpy as np

from extractor.arrays import MISSING, BoolArray
from extractor.features.group import FeatureInput
from extractor.kb.tables import KnowledgeBase
from extractor.languages.language import Language
from extractor.model.factorized_ranker import FactorizedRanker
from extractor.model.ranker import CandidateScores, Ranker
from extractor.site import Site, SitePage


class DumpFile(msgspec.Struct, frozen=True):
    name: str = msgspec.field(name="name")
    size: int = msgspec.field(name="bytes")
    sha256: str = msgspec.field(name="sha256")


class ModelSource(msgspec.Struct, frozen=True):
    """Copied from the manifest of the tables."""

    build_id: str = msgspec.field(name="build_id")
    dump_files: list[DumpFile] = msgspec.field(name="dump")
    dump_date: str | None = msgspec.field(name="dump_date")
    is_complete: bool = msgspec.field(name="complete")


@dataclass(frozen=True, slots=True, kw_only=True)
class Model:
    site: Site
    language: Language
    knowledge_base: KnowledgeBase
    ranker: Ranker
    name_ranker: FactorizedRanker | None = None  # for guessed names; without it, `ranker` scores them
    min_keyphraseness: float
    theta_rule: str
    threshold: float
    candidate_threshold: float  # for the paper's measure, a yes or no on each of its candidates
    preset: str
    version: str
    source: ModelSource
    pages: Sequence[SitePage] = ()
    glossary: Mapping[str, str] = field(default_factory=dict)  # phrases and titles that only the gold documents had

    def assign_rankers(self, inputs: FeatureInput) -> list[tuple[Ranker, BoolArray | slice, FeatureInput]]:
        """Return each ranker with the rows that it scores, and `inputs` reduced to those rows."""
        is_guess = inputs.candidates.source_phrase_id == MISSING
        if self.name_ranker is None or not is_guess.any():
            return [(self.ranker, slice(None), inputs)]
        return [
            (ranker, rows, inputs._replace(candidates=inputs.candidates.select_rows(rows)))
            for ranker, rows in ((self.ranker, ~is_guess), (self.name_ranker, is_guess))
        ]

    def score_candidates(self, inputs: FeatureInput, min_score: float) -> CandidateScores:
        scores = CandidateScores(*np.empty((2, len(inputs.candidates.entry))))
        for ranker, rows, ranker_inputs in self.assign_rankers(inputs):
            scores.link_scores[rows], scores.target_weights[rows] = ranker.score_candidates(ranker_inputs, min_score)
        return scores

"""The ranker of a site with too few links to learn from: it links the names of pages, unless they are common words."""

from dataclasses import dataclass
from typing import ClassVar

import numpy as np

from extractor.features.context import CONTEXT
from extractor.features.familiarity import FAMILIARITY
from extractor.features.form import FORM
from extractor.features.group import FeatureInput
from extractor.features.layout import LAYOUT
from extractor.features.target import SAME_BUT_INITIAL, TARGET
from extractor.kb.tables import DERIVED_NAME
from extractor.languages.token_classes import PREFIX
from extractor.model.classifiers import compute_probabilities
from extractor.model.ranker import CandidateScores, Explanation

# Added to the number of pages, as a name that is in 3 of 5 pages is not yet a common word.
PRIOR_PAGE_COUNT = 20
BASE_LOG_ODDS = 1.0


@dataclass(frozen=True, slots=True)
class TitleRanker:
    """Its log-odds are fixed by design and not fitted, so its scores are not calibrated."""

    max_target_count: ClassVar[int] = 7

    def score_candidates(self, inputs: FeatureInput, min_score: float) -> CandidateScores:
        log_odds = BASE_LOG_ODDS + self.explain_candidates(inputs).contributions.sum(axis=1, dtype=np.float64)
        scores = compute_probabilities(log_odds)
        return CandidateScores(scores * inputs.candidates.is_plausible, scores)

    def explain_candidates(self, inputs: FeatureInput) -> Explanation:
        familiarity, form, layout, target = (
            group.compute_features(inputs) for group in (FAMILIARITY, FORM, LAYOUT, TARGET)
        )
        page_count, is_linked = inputs.knowledge_base.article_count, target["target_link_count"] > 0
        context = CONTEXT.compute_features(inputs)
        terms = {
            "class_before": (context, -2.0 * (context["class_before"] == PREFIX)),  # 設定 in 再設定
            "text_share": (familiarity, -4 * familiarity["text_share"] * page_count / (page_count + PRIOR_PAGE_COUNT)),
            "length": (form, -2.0 * (form["length"] == 1) + 0.1 * np.minimum(form["length"], 10)),
            "splits_word": (layout, -2.5 * layout["splits_word"]),
            "commonness": (target, 1.5 * np.log(np.where(target["has_target"], target["commonness"], 1))),
            "target_link_count": (target, 0.5 * is_linked),
            "name_kind": (target, -1.0 * (target["name_kind"] <= DERIVED_NAME)),
            "title_match": (target, 0.3 * (target["title_match"] >= SAME_BUT_INITIAL)),
        }
        return Explanation(
            tuple(terms),
            np.column_stack([features[name] for name, (features, _) in terms.items()]),
            np.column_stack([contribution for _, contribution in terms.values()]),
        )

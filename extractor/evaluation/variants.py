"""The models that a run compares: the evaluated one, its baselines, and variants that differ in one setting."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import ClassVar, Literal

import numpy as np

from extractor.arrays import MISSING
from extractor.features.cooccurrence import THETA_RULES
from extractor.features.group import FeatureInput
from extractor.features.paper import PAPER
from extractor.features.registry import GROUPS, PHRASE_GROUPS, list_feature_names
from extractor.model.model import Model
from extractor.model.ranker import CandidateScores, Explanation, get_commonness_weights
from extractor.training.config import TrainingConfig
from extractor.training.examples import ExampleBatch
from extractor.training.thresholds import select_best_threshold

PAIR_THRESHOLDS = (10, 15, 20, 25, 30)
THETA_NAMES = {"geometric": "Geometric mean", "arithmetic": "Arithmetic mean", "top80": "Top 80%"}
TRAINING_SIZES = (10, 30, 100, 300, 1000, 3000)
MODEL_NAME, KEYPHRASENESS_NAME = "This model", "Keyphraseness threshold"
ALL_FEATURES_NAME = "All features"

type Baseline = Literal["everything", "keyphraseness"]
type NamedVariants = dict[str, Variant]


@dataclass(frozen=True, slots=True)
class Variant:
    config: TrainingConfig
    article_count: int | None = None  # to fit the ranker to; None selects all training articles
    # The remaining fields do not change the fit.
    baseline: Baseline | None = None
    uses_titles: bool = True
    guesses_names: bool = False


@dataclass(frozen=True, slots=True)
class BaselineRanker:
    """Replaces a model's ranker, so that candidates and decoding stay the same. It takes the most common target."""

    baseline: Baseline
    max_target_count: ClassVar[int] = 1

    def score_candidates(self, inputs: FeatureInput, min_score: float) -> CandidateScores:
        weights = get_commonness_weights(inputs)
        if self.baseline == "everything":
            return CandidateScores(np.ones(len(weights)), weights)
        phrase_ids = inputs.batch.mentions.phrases["phrase_id"][inputs.candidates.phrase_index]
        counts = inputs.knowledge_base.phrases.counts[phrase_ids]
        keyphraseness = counts["anchor_docs"] / counts["text_docs"].clip(min=1)
        return CandidateScores(keyphraseness * (phrase_ids != MISSING), weights)

    def explain_candidates(self, inputs: FeatureInput) -> Explanation:
        return Explanation((), *np.zeros((2, len(inputs.candidates.entry), 0)))


def create_baseline_model(model: Model, baseline: Baseline, examples: Sequence[ExampleBatch]) -> Model:
    """The thresholds of the keyphraseness baseline maximize F1 on the training `examples`."""
    model = replace(model, ranker=BaselineRanker(baseline), name_ranker=None, min_keyphraseness=0.0)
    if baseline == "everything":
        # Every margin over the threshold is 0, so the longest of overlapping candidates is selected.
        return replace(model, threshold=1.0, candidate_threshold=1.0)
    column, parts = list_feature_names(PHRASE_GROUPS).index("keyphraseness"), []
    for batch in examples:
        rows = batch.inputs.candidates.find_first_rows()
        scores = batch.features[rows, column] * batch.is_trainable[rows]
        parts.append((scores, batch.labels[rows], batch.phrase_labels[rows], batch.is_paper_candidate[rows]))
    scores, labels, phrase_labels, is_candidate = map(np.concatenate, zip(*parts, strict=True))
    documents = (labeled.document for batch in examples for labeled in batch.documents)
    gold_count = sum(len({anchor.title for anchor in document.anchors}) for document in documents)
    candidate_labels = phrase_labels[is_candidate]
    return replace(
        model,
        threshold=select_best_threshold(scores, labels, gold_count),
        candidate_threshold=select_best_threshold(scores[is_candidate], candidate_labels, candidate_labels.sum()),
    )


def list_baselines(variant: Variant, *, has_titles: bool) -> NamedVariants:
    """`has_titles` is whether any test document has a page title."""
    baselines = {
        "Link everything": replace(variant, baseline="everything"),
        KEYPHRASENESS_NAME: replace(variant, baseline="keyphraseness"),
    }
    if variant.guesses_names:
        baselines["Without guessed names"] = replace(variant, guesses_names=False)
    if has_titles:
        baselines["Without page titles"] = replace(variant, uses_titles=False)
    return baselines | {MODEL_NAME: variant}


def list_ablations(variant: Variant) -> NamedVariants:
    """Exclude each feature group, and conditional keyphraseness alone; under the paper's preset, each feature."""
    excluded: dict[str, Sequence[str]] = {}
    if variant.config.is_joint:
        excluded = {f"{group.name} features": tuple(group.descriptions) for group in GROUPS}
    for name in ["conditional_keyphraseness"] if variant.config.is_joint else PAPER.descriptions:
        excluded[name] = [name]
    return {ALL_FEATURES_NAME: variant} | {
        f"Without {name.replace('_', ' ')}": _replace_config(variant, excluded_features=frozenset(features))
        for name, features in excluded.items()
    }


def list_theta_rules(variant: Variant) -> NamedVariants:
    return {THETA_NAMES[rule]: _replace_config(variant, theta_rule=rule) for rule in THETA_RULES}


def list_pair_thresholds(variant: Variant, stored_min_pair_docs: int) -> NamedVariants:
    """The tables have no pair below `stored_min_pair_docs`, so lower thresholds are omitted."""
    config = variant.config.knowledge_base
    return {
        f"{count} articles": _replace_config(variant, knowledge_base=replace(config, min_pair_docs=count))
        for count in sorted({*PAIR_THRESHOLDS, config.min_pair_docs or stored_min_pair_docs})
        if count >= stored_min_pair_docs
    }


def list_training_sizes(variant: Variant, article_count: int) -> NamedVariants:
    """A size near `article_count` is omitted, as it would repeat the costliest fit."""
    sizes = {
        f"{size} articles": replace(variant, article_count=size)
        for size in TRAINING_SIZES
        if 1.5 * size <= article_count
    }
    return sizes | {f"{article_count} articles": variant}


def _replace_config(variant: Variant, **changes: object) -> Variant:
    return replace(variant, config=replace(variant.config, **changes))  # type: ignore[arg-type]

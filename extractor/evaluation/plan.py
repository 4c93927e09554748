"""The settings of a run, and the splits and variants of each of its experiments."""

from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass, replace

from extractor.corpus.document import Document
from extractor.errors import WikianchorError
from extractor.evaluation import variants
from extractor.evaluation.backtest import ARTICLE_OPTIONS
from extractor.evaluation.folds import (
    Job,
    Results,
    Split,
    split_articles,
    split_gold_documents,
    split_training_articles,
)
from extractor.evaluation.scoring import ScoringConfig
from extractor.evaluation.summary import (
    JsonObject,
    list_error_examples,
    summarize_curve,
    summarize_measures,
)
from extractor.evaluation.variants import ALL_FEATURES_NAME, KEYPHRASENESS_NAME, MODEL_NAME, NamedVariants, Variant
from extractor.linking.options import DEFAULT_OPTIONS
from extractor.training.config import get_preset
from extractor.training.documents import (
    LabeledDocument,
    label_gold_documents,
    limit_token_count,
)
from extractor.training.hold_out import sort_by_rank
from extractor.training.trainer import Trainer

WIKIPEDIA, EXPERIMENT_1, EXPERIMENT_2 = "wikipedia", "experiment_1", "experiment_2"
DEVELOPMENT_HALF, TEST_HALF = "Development half", "Test half"
# The ablation of the joint ranker needs many fits, so each gets this share of `Settings.training_tokens`.
ABLATION_TOKEN_SHARE = 0.25


@dataclass(frozen=True, slots=True)
class Settings:
    """The options of `wikianchor cv` that change its results."""

    preset: str = "default"
    articles: int = 1000
    folds: int = 10
    study_folds: int = 2
    seed: int = 0
    min_pair_docs: int | None = None
    gold_only: bool = False
    ablation: bool = False
    sweeps: bool = False
    curves: bool = False
    guess_names: bool = False
    training_tokens: int = 600_000

    def __post_init__(self) -> None:
        get_preset(self.preset)
        for name, minimum in {"articles": 2, "folds": 2, "study_folds": 1, "seed": 0, "training_tokens": 1}.items():
            if getattr(self, name) < minimum:
                raise WikianchorError(f"{name} must be >= {minimum}, got {getattr(self, name)}.")

    def to_dict(self) -> JsonObject:
        return {
            "preset": self.preset,
            "articles": self.articles,
            "folds": self.folds,
            "study_folds": self.study_folds,
            "seed": self.seed,
            "min_pair_docs": self.min_pair_docs,
            "gold_only": self.gold_only,
            "ablation": self.ablation,
            "sweeps": self.sweeps,
            "curves": self.curves,
            "guess_names": self.guess_names,
            "training_tokens": self.training_tokens,
        }


@dataclass(frozen=True, slots=True)
class Experiment:
    """`model` and `baselines` are scored on every document; `studies` and `curves` only on `development_keys`."""

    name: str
    documents: Mapping[int, LabeledDocument]
    splits: Sequence[Split]
    halves: Mapping[str, Collection[int]]
    development_keys: Collection[int]
    model: Variant
    baselines: NamedVariants
    studies: dict[str, NamedVariants]
    curves: NamedVariants

    def list_jobs(self, *, with_predictions: bool) -> list[Job]:
        options, jobs = ARTICLE_OPTIONS if self.name == WIKIPEDIA else DEFAULT_OPTIONS, []
        for split in self.splits:
            development_keys = [key for key in split.test_keys if key in self.development_keys]
            keys: dict[Variant, Sequence[int]] = {
                variant: development_keys for study in self.studies.values() for variant in study.values()
            }
            keys |= dict.fromkeys([self.model, *self.baselines.values()], split.test_keys)
            scored = {
                variant: (
                    variant_keys,
                    ScoringConfig(
                        replace(options, guess_names=variant.guesses_names),
                        variant.uses_titles,
                        with_details=variant == self.model,
                        with_curve=bool(development_keys) and variant in self.curves.values(),
                        with_predictions=with_predictions and variant == self.model,
                    ),
                )
                for variant, variant_keys in keys.items()
                if variant_keys
            }
            jobs.append(Job(self.name, split, self.documents, scored))
        return jobs

    def summarize_comparisons(self, results: Results) -> JsonObject:
        own, development_keys = results[self.model], self.development_keys

        def list_rows(named: NamedVariants, keys: Collection[int]) -> list[JsonObject]:
            reference = results[named.get(ALL_FEATURES_NAME, self.model)]
            return [
                {"name": name} | summarize_measures(results[variant], keys, reference)
                for name, variant in named.items()
                if results[variant].keys() >= set(keys)
            ]

        summary: JsonObject = {"baselines": list_rows(self.baselines, own)}
        if test_keys := self.halves.get(TEST_HALF):
            summary["test_baselines"] = list_rows(self.baselines, test_keys)
        summary |= {name: list_rows(study, development_keys) for name, study in self.studies.items()}
        if self.curves:
            curves = {
                name: summarize_curve(results[variant], development_keys) for name, variant in self.curves.items()
            }
            summary["precision_recall"] = curves
        return summary | list_error_examples(own, development_keys)


def plan_experiments(
    trainer: Trainer, settings: Settings, articles: Mapping[int, LabeledDocument], gold: Sequence[Document]
) -> list[Experiment]:
    """`articles` are in rank order."""
    config = get_preset(settings.preset)
    config = replace(config, knowledge_base=replace(config.knowledge_base, min_pair_docs=settings.min_pair_docs))
    model = Variant(config, guesses_names=settings.guess_names)

    def plan_comparisons(
        documents: Mapping[int, LabeledDocument], split: Split
    ) -> tuple[NamedVariants, dict[str, NamedVariants], NamedVariants]:
        baselines = variants.list_baselines(model, has_titles=any(item.document.title for item in documents.values()))
        studies, curves = {}, {}
        if settings.ablation:
            studies["ablation"] = variants.list_ablations(_limit_ablation_size(trainer, settings, model, split))
        if settings.sweeps:
            studies["pair_threshold"] = variants.list_pair_thresholds(
                model, trainer.reader.manifest.settings.min_pair_docs
            )
            studies["theta"] = variants.list_theta_rules(model)
        if settings.curves:
            studies["learning_curve"] = variants.list_training_sizes(model, split.training_article_count)
            curves = {name: baselines[name] for name in (MODEL_NAME, KEYPHRASENESS_NAME)}
        return baselines, studies, curves

    experiments = []
    if not settings.gold_only:
        splits = split_articles(trainer, list(articles), settings.folds, settings.training_tokens)
        study_keys = {key for split in splits[: settings.study_folds] for key in split.test_keys}
        experiments.append(
            Experiment(WIKIPEDIA, articles, splits, {}, study_keys, model, *plan_comparisons(articles, splits[0]))
        )
    if gold:
        documents, keys = dict(enumerate(label_gold_documents(trainer.vocabulary, gold))), range(len(gold))
        halves = {DEVELOPMENT_HALF: keys[::2], TEST_HALF: keys[1::2]}
        page_ids = limit_token_count(trainer.reader, list(articles)[: config.max_article_count], config.max_token_count)
        split = Split(keys, frozenset(), split_training_articles(trainer, page_ids, ()))
        experiments.append(
            Experiment(EXPERIMENT_1, documents, [split], halves, keys[::2], model, *plan_comparisons(documents, split))
        )
        if splits := split_gold_documents(split.training_parts, sort_by_rank(keys, settings.seed), settings.folds):
            experiments.append(Experiment(EXPERIMENT_2, documents, splits, halves, (), model, {}, {}, {}))
    return experiments


def _limit_ablation_size(trainer: Trainer, settings: Settings, model: Variant, split: Split) -> Variant:
    page_ids = [page_id for part in split.training_parts for page_id in part.page_ids]
    count = len(limit_token_count(trainer.reader, page_ids, int(ABLATION_TOKEN_SHARE * settings.training_tokens)))
    return replace(model, article_count=count) if model.config.is_joint and count < len(page_ids) else model

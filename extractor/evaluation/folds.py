"""Splits documents into test and training sets, then fits and scores the variants of each split.

A knowledge base is identified by its held-out page ids, so splits that exclude the same articles share it.
"""

import math
from collections import defaultdict
from collections.abc import Callable, Collection, Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from itertools import batched
from typing import NamedTuple

import numpy as np
from joblib import Parallel, delayed

from extractor.errors import WikianchorError
from extractor.evaluation.scoring import DocumentResult, ScoringConfig, score_documents
from extractor.evaluation.variants import Variant, create_baseline_model
from extractor.kb.builder import KnowledgeBaseConfig
from extractor.kb.tables import CooccurrenceTable, KnowledgeBase
from extractor.model.factorized_ranker import FactorizedRanker
from extractor.model.model import Model
from extractor.training.config import TrainingConfig
from extractor.training.documents import LabeledDocument, limit_token_count
from extractor.training.examples import ExampleBatch, create_examples, create_name_examples
from extractor.training.fitting import fit_name_ranker, fit_ranker
from extractor.training.gold_glossary import build_gold_glossary
from extractor.training.hold_out import split_folds
from extractor.training.trainer import FOLD_COUNT, Trainer

# A sample of at most this share of the articles is held out whole, so that all folds share one knowledge base.
MAX_SHARED_FRACTION = 0.2
# The co-occurrence tables that one pass over `pairs` fills are all in memory. The paper's preset keeps every pair.
HOLD_OUTS_PER_PASS, PAPER_HOLD_OUTS_PER_PASS = 64, 3

type HoldOut = frozenset[int]
type Results = dict[Variant, dict[int, DocumentResult]]  # by test key


class TrainingPart(NamedTuple):
    """Training articles whose features come from one knowledge base."""

    page_ids: tuple[int, ...]
    held_out: HoldOut  # these articles and the test articles, at least


class Split(NamedTuple):
    test_keys: Sequence[int]  # page ids, or indices of gold documents
    held_out: HoldOut  # of the knowledge base that the test documents are linked with
    training_parts: Sequence[TrainingPart]
    gold_keys: Sequence[int] = ()  # indices of the gold documents to train on

    @property
    def training_article_count(self) -> int:
        return sum(len(part.page_ids) for part in self.training_parts)


def split_articles(trainer: Trainer, page_ids: Sequence[int], fold_count: int, max_token_count: int) -> list[Split]:
    """Test each fold of `page_ids` with a ranker that is fitted to about `max_token_count` tokens of other folds."""
    if not 2 <= fold_count <= len(page_ids):
        raise WikianchorError(
            f"{len(page_ids)} articles with links cannot be split into {fold_count} folds. Lower --folds."
        )
    folds = split_folds(page_ids, fold_count)
    affordable_share = len(limit_token_count(trainer.reader, page_ids, max_token_count)) / len(page_ids)
    offsets = list_fold_offsets(fold_count, max(round(affordable_share * fold_count), 1))
    shared = frozenset(page_ids) if len(page_ids) <= MAX_SHARED_FRACTION * len(trainer.page_ids) else None
    splits = []
    for index, test_ids in enumerate(folds):
        parts = []
        for offset in offsets:
            training_ids = limit_token_count(trainer.reader, folds[(index + offset) % fold_count], max_token_count)
            if shared:
                parts.append(TrainingPart(tuple(training_ids), shared))
            else:
                parts += split_training_articles(trainer, training_ids, test_ids)
        splits.append(Split(test_ids, shared or frozenset(test_ids), parts))
    return splits


def list_fold_offsets(fold_count: int, training_fold_count: int) -> list[int]:
    """Return the offsets from a test fold to its training folds.

    They are symmetric where possible: if folds i and j train on each other, one knowledge base serves both.
    """
    count = min(training_fold_count, fold_count - 1)
    opposite = [fold_count // 2] if count % 2 and not fold_count % 2 else []
    neighbors = [sign * distance for distance in range(1, fold_count) for sign in (1, -1)]
    return neighbors[: count - len(opposite)] + opposite


def split_training_articles(trainer: Trainer, page_ids: Sequence[int], test_ids: Collection[int]) -> list[TrainingPart]:
    """Split `page_ids` into the folds that `train` would hold out on a site without `test_ids`."""
    fold_count = math.ceil(FOLD_COUNT * len(page_ids) / (len(trainer.page_ids) - len(test_ids)))
    return [TrainingPart(tuple(fold), frozenset([*fold, *test_ids])) for fold in split_folds(page_ids, fold_count)]


def split_gold_documents(
    training_parts: Sequence[TrainingPart], ranked_keys: Sequence[int], fold_count: int
) -> list[Split]:
    """Test each fold of the gold documents after training on the others. Fewer than 2 documents give no split."""
    if len(ranked_keys) < 2:
        return []
    return [
        Split(fold, frozenset(), training_parts, sorted({*ranked_keys} - {*fold}))
        for fold in split_folds(ranked_keys, fold_count)
    ]


@dataclass(frozen=True, slots=True)
class Job:
    """One split of an experiment, with the variants to score on it."""

    experiment: str
    split: Split
    documents: Mapping[int, LabeledDocument]  # by test key or gold key
    variants: Mapping[Variant, tuple[Collection[int], ScoringConfig]]  # the test keys to score, and how


@dataclass
class Runner:
    trainer: Trainer
    articles: Mapping[int, LabeledDocument]
    progress: Callable[[str], object] = lambda step: None
    _examples: dict[tuple[TrainingPart, str], list[ExampleBatch]] = field(
        default_factory=dict
    )  # by part and theta rule
    _name_examples: dict[TrainingPart, list] = field(default_factory=dict)

    def run_jobs(self, jobs: Sequence[Job], thread_count: int) -> dict[str, Results]:
        """Return the results by experiment. Threads share the tables, as the kernels and LightGBM release the GIL."""
        configs = dict.fromkeys(variant.config.knowledge_base for job in jobs for variant in job.variants)
        done_count, total_count = 0, sum(len(job.variants) for job in jobs)
        results: dict[str, Results] = defaultdict(lambda: defaultdict(dict))
        for config in sorted(configs, key=lambda config: config.min_pair_docs or 0):
            tasks = (delayed(self._score_variants)(*task) for task in self._iterate_fits(config, jobs))
            parallel = Parallel(thread_count, require="sharedmem", return_as="generator", pre_dispatch="n_jobs")
            for experiment, task_results in parallel(tasks):
                for variant, document_results in task_results.items():
                    results[experiment][variant].update(document_results)
                done_count += len(task_results)
                self.progress(f"Scored {done_count} of {total_count} models")
            self._examples.clear()
            self._name_examples.clear()
        return results

    def _iterate_fits(
        self, config: KnowledgeBaseConfig, jobs: Sequence[Job]
    ) -> Iterator[tuple[Job, list[Variant], KnowledgeBase, FactorizedRanker | None]]:
        """Yield the variants that share a fit, as soon as the knowledge bases of their split have been built."""
        # The examples of a part depend on the theta rule, so any variant with that rule stands for the others.
        parts: dict[HoldOut, dict[tuple[TrainingPart, str], Variant]] = defaultdict(dict)
        fits: dict[HoldOut, dict[tuple[int, TrainingConfig, int | None], list[Variant]]] = defaultdict(dict)
        for index, job in enumerate(jobs):
            for variant in job.variants:
                if variant.config.knowledge_base == config:
                    key = index, variant.config, variant.article_count
                    fits[job.split.held_out].setdefault(key, []).append(variant)
                    for part in job.split.training_parts:
                        parts[part.held_out][part, variant.config.theta_rule] = variant
        guesses_names = any(variant.guesses_names for job in jobs for variant in job.variants)
        hold_outs = list(dict.fromkeys([*parts, *fits]))
        for held_out, knowledge_base in self._build_knowledge_bases(config, hold_outs):
            for (part, _), variant in parts[held_out].items():
                self._add_examples(knowledge_base, variant.config, part, guesses_names)
            name_rankers: dict[int, FactorizedRanker | None] = {}
            for (index, _, _), variants in fits[held_out].items():
                if guesses_names and index not in name_rankers:
                    name_parts = jobs[index].split.training_parts
                    name_rankers[index] = fit_name_ranker(
                        [row for part in name_parts for row in self._name_examples[part]]
                    )
                yield jobs[index], variants, knowledge_base, name_rankers.get(index)

    def _build_knowledge_bases(
        self, config: KnowledgeBaseConfig, hold_outs: Sequence[HoldOut]
    ) -> Iterator[tuple[HoldOut, KnowledgeBase]]:
        pass_size = HOLD_OUTS_PER_PASS if config.max_cooccurrences else PAPER_HOLD_OUTS_PER_PASS
        for group in batched(hold_outs, pass_size, strict=False):
            knowledge_bases = self.trainer.builder.build_knowledge_bases(config, group)
            for held_out in group:
                self.progress(f"Building knowledge base {hold_outs.index(held_out) + 1} of {len(hold_outs)}")
                yield held_out, next(knowledge_bases)

    def _add_examples(
        self, knowledge_base: KnowledgeBase, config: TrainingConfig, part: TrainingPart, guesses_names: bool
    ) -> None:
        documents = [self.articles[page_id] for page_id in part.page_ids]
        examples = create_examples(knowledge_base, config, documents)
        self._examples[part, config.theta_rule] = list(examples if config.is_joint else map(_release_tables, examples))
        if guesses_names and part not in self._name_examples:
            self._name_examples[part] = list(create_name_examples(knowledge_base, config, documents))

    def _score_variants(
        self, job: Job, variants: list[Variant], knowledge_base: KnowledgeBase, name_ranker: FactorizedRanker | None
    ) -> tuple[str, Results]:
        config, article_count = variants[0].config, variants[0].article_count
        examples = [batch for part in job.split.training_parts for batch in self._examples[part, config.theta_rule]]
        if article_count is not None:
            examples = list(take_documents(examples, article_count))
        try:
            model = replace(self._fit_model(job, config, knowledge_base, examples), name_ranker=name_ranker)
        except WikianchorError:
            if article_count is None:
                raise
            return job.experiment, {variants[0]: {}}  # too few articles to fit: the learning curve starts later
        results = {}
        for variant in variants:
            keys, scoring_config = job.variants[variant]
            variant_model = create_baseline_model(model, variant.baseline, examples) if variant.baseline else model
            documents = [job.documents[key] for key in keys]
            results[variant] = dict(zip(keys, score_documents(variant_model, documents, scoring_config), strict=True))
        return job.experiment, results

    def _fit_model(
        self, job: Job, config: TrainingConfig, knowledge_base: KnowledgeBase, examples: Sequence[ExampleBatch]
    ) -> Model:
        gold = list(create_examples(knowledge_base, config, [job.documents[key] for key in job.split.gold_keys]))
        glossary = build_gold_glossary(self.trainer.vocabulary, gold).titles if config.is_joint else {}
        return self.trainer.create_model(config, knowledge_base, fit_ranker(config, examples, gold), glossary=glossary)


def take_documents(examples: Sequence[ExampleBatch], document_count: int) -> Iterator[ExampleBatch]:
    """Yield the examples of the first `document_count` documents."""
    for batch in examples:
        if document_count <= 0:
            return
        rows = batch.inputs.candidates.document < document_count
        inputs = batch.inputs._replace(candidates=batch.inputs.candidates.select_rows(rows))
        yield ExampleBatch._make([batch.documents[:document_count], inputs, *(column[rows] for column in batch[2:])])
        document_count -= len(batch.documents)


def _release_tables(batch: ExampleBatch) -> ExampleBatch:
    """Drop the co-occurrences, which are most of the memory and which a ranker without a second pass never rereads."""
    knowledge_base = batch.inputs.knowledge_base
    ids, values = np.zeros(0, np.int32), np.zeros(0, np.float32)
    empty = CooccurrenceTable(np.zeros((0, 2), np.int64), ids, values, values, knowledge_base.cooccurrences.phrase_keys)
    return batch._replace(inputs=batch.inputs._replace(knowledge_base=knowledge_base._replace(cooccurrences=empty)))

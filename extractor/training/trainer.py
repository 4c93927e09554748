"""Trains models on features that were computed out of fold."""

import hashlib
import math
from collections.abc import Collection, Iterator, Mapping, Sequence
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass, replace
from pathlib import Path

import msgspec

from extractor.arrays import BoolArray, FloatArray
from extractor.kb.builder import KnowledgeBaseBuilder
from extractor.kb.tables import KnowledgeBase
from extractor.model.format_2 import list_classifiers
from extractor.model.model import DumpFile, Model, ModelSource
from extractor.model.title_ranker import TitleRanker
from extractor.stats.reader import StatsReader
from extractor.training.config import TrainingConfig
from extractor.training.documents import LabeledDocument, limit_token_count, list_labeled_page_ids
from extractor.training.examples import ExampleBatch, create_examples, create_name_examples
from extractor.training.fitting import FittedRanker
from extractor.training.hold_out import split_folds

# At most one in this many articles is held out at once, so that the remaining counts resemble the whole.
FOLD_COUNT = 8
# The tokens of the example pages, from which contexts are counted and similar pages are found.
MAX_EXAMPLE_TOKEN_COUNT = 16_000_000
MAX_NAME_EXAMPLE_COUNT = 200_000


@dataclass(slots=True)
class TrainingSet:
    knowledge_base: KnowledgeBase  # without the held-out articles only
    examples: list[ExampleBatch]
    name_examples: list[tuple[FloatArray, BoolArray]]


class Trainer:
    """Reads the tables of one build once, for any number of models."""

    def __init__(self, stats_directory: Path) -> None:
        self.reader = StatsReader(stats_directory)
        self.page_ids = list_labeled_page_ids(self.reader)
        # The lowest ranks are the ones that get held out, so the example pages start from the highest.
        self.example_page_ids = limit_token_count(self.reader, self.page_ids[::-1], MAX_EXAMPLE_TOKEN_COUNT)
        self.builder = KnowledgeBaseBuilder(self.reader, self.example_page_ids)
        self.vocabulary = self.builder.vocabulary

    def select_page_ids(self, config: TrainingConfig, held_out: Collection[int]) -> Sequence[int]:
        """Return, in rank order, the articles to fit a ranker to."""
        excluded = set(held_out)
        page_ids = [page_id for page_id in self.page_ids if page_id not in excluded][: config.max_article_count]
        return limit_token_count(self.reader, page_ids, config.max_token_count)

    def build_training_set(
        self,
        config: TrainingConfig,
        articles: Mapping[int, LabeledDocument],
        held_out: Collection[int] = (),
        *,
        with_names: bool = False,
    ) -> TrainingSet:
        """Describe each of `articles` with a knowledge base that lacks its whole fold, and `held_out`.

        Subtracting only an article's own counts would leak its labels: a count one below the usual means a link.
        """
        fold_count = math.ceil(FOLD_COUNT * len(articles) / max(len(self.page_ids) - len(held_out), 1))
        folds = split_folds(list(articles), min(fold_count, FOLD_COUNT))
        knowledge_bases = self.builder.build_knowledge_bases(
            config.knowledge_base, [*({*held_out, *fold} for fold in folds), held_out]
        )
        examples: list[ExampleBatch] = []
        name_examples: list[tuple[FloatArray, BoolArray]] = []

        def describe_fold(fold: Sequence[int], knowledge_base: KnowledgeBase) -> None:
            documents = [articles[page_id] for page_id in fold]
            examples.extend(create_examples(knowledge_base, config, documents))
            if with_names:
                rows = create_name_examples(knowledge_base, config, documents)
                name_examples.extend(_take_rows(rows, MAX_NAME_EXAMPLE_COUNT // len(folds)))

        # One thread tokenizes and describes the articles, in order, while this one builds the next knowledge base.
        executor = ThreadPoolExecutor(1)
        try:
            futures = [executor.submit(getattr, article, "segmentation") for article in articles.values()]
            for fold, knowledge_base in zip([*folds, None], knowledge_bases, strict=True):
                for future in futures:  # bounds the knowledge bases in memory
                    future.result()
                futures = [executor.submit(describe_fold, fold, knowledge_base)] if fold is not None else []
        finally:
            executor.shutdown(cancel_futures=True)
        return TrainingSet(knowledge_base, examples, name_examples)

    def create_model(
        self, config: TrainingConfig, knowledge_base: KnowledgeBase, fitted: FittedRanker, **extras: object
    ) -> Model:
        manifest = self.reader.manifest
        dump_files = msgspec.convert(msgspec.to_builtins(manifest.dump), list[DumpFile])
        model = Model(
            site=manifest.site,
            language=self.reader.language,
            knowledge_base=knowledge_base,
            ranker=fitted.ranker,
            # A name that no page links yet must stay a candidate, however many pages have it.
            min_keyphraseness=0.0
            if isinstance(fitted.ranker, TitleRanker)
            else config.knowledge_base.min_keyphraseness,
            theta_rule=config.theta_rule,
            threshold=fitted.threshold,
            candidate_threshold=fitted.candidate_threshold,
            preset=config.preset,
            version="",
            source=ModelSource(manifest.build_id, dump_files, manifest.dump_date, manifest.complete),
            pages=self.reader.read_site_pages(),
            **extras,  # type: ignore[arg-type]
        )
        return replace(model, version=_compute_version(model))


def _take_rows(
    examples: Iterator[tuple[FloatArray, BoolArray]], row_count: int
) -> Iterator[tuple[FloatArray, BoolArray]]:
    while row_count > 0 and (example := next(examples, None)):
        yield example
        row_count -= len(example[1])


def _compute_version(model: Model) -> str:
    """Return a digest of the tables, the settings and the fitted weights."""
    settings = (
        model.source.build_id,
        model.preset,
        model.knowledge_base.article_count,
        model.threshold,
        model.glossary,
    )
    digest = hashlib.sha256(msgspec.json.encode(settings))
    for classifier, _ in list_classifiers(model).values():
        digest.update(b"".join(map(bytes, classifier)))
    return digest.hexdigest()[:12]

"""A run of `wikianchor cv`: cross-validation on articles, and the paper's experiments 1 and 2 on gold documents."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import replace
from pathlib import Path
from typing import BinaryIO

import pyarrow as pa
import pyarrow.parquet as pq

from extractor.corpus.document import Document
from extractor.errors import WikianchorError
from extractor.evaluation import variants
from extractor.evaluation.folds import Results, Runner
from extractor.evaluation.plan import EXPERIMENT_1, EXPERIMENT_2, Experiment, Settings, plan_experiments
from extractor.evaluation.summary import (
    JsonObject,
    summarize_experiment,
)
from extractor.training.documents import (
    read_labeled_articles,
)
from extractor.training.hold_out import sort_by_rank
from extractor.training.trainer import Trainer

__all__ = ["Settings", "evaluate"]

JSON_FORMAT = 1


def evaluate(
    stats: Path,
    settings: Settings,
    gold: Sequence[Document] | None = None,
    *,
    jobs: int = 1,
    progress: Callable[[str], object] = lambda step: None,
    predictions: BinaryIO | None = None,
) -> JsonObject:
    """Return what `cv --json` prints. The candidates of the evaluated model are written to `predictions` as Parquet."""
    if gold is not None and not any(document.anchors for document in gold):
        raise WikianchorError('The gold documents have no "anchors", so there is nothing to score against.')
    if settings.gold_only and gold is None:
        raise WikianchorError("--gold-only needs labelled documents. Name them with --gold.")
    # A parsed record without an "anchors" field is unlabelled, which differs from having no links.
    labeled_gold = [
        document for document in gold or () if document.has_anchors or document.anchors or document.source is None
    ]

    progress("Reading the tables")
    trainer = Trainer(Path(stats))
    manifest, page_ids = trainer.reader.manifest, sort_by_rank(trainer.page_ids, settings.seed)[: settings.articles]
    if not page_ids:
        raise WikianchorError(f"No article in {stats} has a link, so there is nothing to train on.")
    min_pair_docs = settings.min_pair_docs or manifest.settings.min_pair_docs
    settings = replace(settings, articles=len(page_ids), min_pair_docs=min_pair_docs)
    trainer.reader.read_articles({*page_ids, *trainer.example_page_ids})  # in one scan
    articles = read_labeled_articles(trainer.vocabulary, page_ids)
    experiments = plan_experiments(
        trainer, settings, {page_id: articles[page_id] for page_id in page_ids}, labeled_gold
    )
    all_jobs = [
        job for experiment in experiments for job in experiment.list_jobs(with_predictions=predictions is not None)
    ]
    results = Runner(trainer, articles, progress).run_jobs(all_jobs, jobs)

    progress("Resampling")
    summaries = {}
    for experiment in experiments:
        own = results[experiment.name][experiment.model]
        if experiment.name == EXPERIMENT_2:
            summary = summarize_experiment(own, experiment.halves, results[EXPERIMENT_1][experiment.model])
        else:
            summary = summarize_experiment(own, experiment.halves)
            summary |= experiment.summarize_comparisons(results[experiment.name])
        summaries[experiment.name] = summary | {"training_articles": experiment.splits[0].training_article_count}
    if predictions is not None:
        _write_predictions(experiments, results, predictions)
    return {
        "format": JSON_FORMAT,
        "settings": settings.to_dict(),
        "tables": {
            "build_id": manifest.build_id,
            "dump_date": manifest.dump_date,
            "complete": manifest.complete,
            "licence": manifest.license,
            "articles": len(trainer.reader.article_summaries),
            "site": manifest.site.id,
            "language": manifest.site.language,
        },
        "notes": _list_notes(settings, manifest.settings.min_pair_docs, labeled_gold, len(gold or ()))
        + _list_ablation_notes(experiments),
        "experiments": summaries,
    }


def _write_predictions(experiments: Sequence[Experiment], results: Mapping[str, Results], stream: BinaryIO) -> None:
    tables = []
    for experiment in experiments:
        for fold, split in enumerate(experiment.splits):
            own = results[experiment.name][experiment.model]
            table = pa.concat_tables([own[key].predictions for key in split.test_keys], promote_options="default")
            table = table.add_column(0, "fold", pa.repeat(fold, len(table)))
            tables.append(table.add_column(0, "experiment", pa.repeat(experiment.name, len(table))))
    pq.write_table(pa.concat_tables(tables, promote_options="default"), stream, compression="zstd")


def _list_ablation_notes(experiments: Sequence[Experiment]) -> list[str]:
    return [
        f"The ablation of `{experiment.name}` fits each ranker to {count:,} articles. "
        "A higher --training-tokens uses more."
        for experiment in experiments
        if "ablation" in experiment.studies
        and (count := experiment.studies["ablation"][variants.ALL_FEATURES_NAME].article_count)
    ]


def _list_notes(
    settings: Settings, stored_min_pair_docs: int, gold: Sequence[Document], record_count: int
) -> list[str]:
    notes = []
    if unlabeled_count := record_count - len(gold):
        notes.append(f'{unlabeled_count:,} gold document(s) have no "anchors" field and are not used.')
    if untitled_count := sum(not all(anchor.title for anchor in document.anchors) for document in gold):
        notes.append(
            f'{untitled_count:,} of {len(gold):,} gold documents have an anchor without a "title". '
            "Their targets cannot be checked, so link F omits them. The other measures include them."
        )
    skipped = [str(count) for count in variants.PAIR_THRESHOLDS if count < stored_min_pair_docs]
    if settings.sweeps and skipped:
        notes.append(
            f"The sweep omits the pair threshold {', '.join(skipped)}: these tables have only pairs that share "
            f"{stored_min_pair_docs} articles. Build tables with `wikianchor-jobs build --min-pair-docs {skipped[0]}`, "
            f"and pass --min-pair-docs {settings.min_pair_docs} to `cv` to keep the other results unchanged."
        )
    return notes

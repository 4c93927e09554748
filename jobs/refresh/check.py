"""Scores a new model on held-out articles, and compares it with the published one.

A page's rank depends only on its id, and a model holds out every page up to a rank limit. The pages up to the lower of
two models' limits are therefore unseen by both.
"""

import logging
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

from extractor import Extractor
from extractor.corpus.document import Document
from extractor.errors import WikianchorError
from extractor.evaluation.backtest import read_test_articles, run_backtest
from extractor.evaluation.link_metrics import LinkEvaluation
from extractor.stats.manifest import read_manifest
from extractor.stats.reader import StatsReader
from extractor.training.hold_out import find_rank_limit, select_up_to_rank
from jobs.refresh import criteria
from jobs.refresh.builds import Build

SAMPLE_SIZE, MAX_HELD_OUT_SHARE = 1000, 0.1
MONITORED_COUNTS = ("articles", "links", "phrases")
# A recorded F was measured on other text, so it is a valid reference only for a site of similar size.
MAX_COMPARABLE_GROWTH = 1.5

logger = logging.getLogger(__name__)


class HeldOutSet(NamedTuple):
    page_ids: list[int]
    rank_limit: int
    sample_rank_limit: int  # of a superset, for the criteria that do not need unseen articles


def select_held_out(stats_directory: Path) -> HeldOutSet:
    page_ids = StatsReader(stats_directory).article_summaries["page_id"].to_numpy()
    rank_limit = find_rank_limit(page_ids, min(SAMPLE_SIZE, int(len(page_ids) * MAX_HELD_OUT_SHARE)))
    sample_rank_limit = find_rank_limit(page_ids, min(SAMPLE_SIZE, len(page_ids)))
    return HeldOutSet(select_up_to_rank(page_ids, rank_limit), rank_limit, sample_rank_limit)


def check_build(build: Build, current: Build | None, held_out: HeldOutSet) -> None:
    """Set the counts, F and problems of `build`."""
    manifest = read_manifest(build.stats_directory)
    sample = read_test_articles(build.stats_directory, held_out.sample_rank_limit)
    test_articles = _select_articles(sample, held_out.rank_limit)
    final_model = Extractor.load(build.model_directory)
    is_refitted = build.held_out_rank < held_out.rank_limit
    held_out_model = Extractor.load(build.held_out_model_directory) if is_refitted else final_model
    evaluation = run_backtest(held_out_model, test_articles)
    build.counts = {name: manifest.counts[name] for name in MONITORED_COUNTS}
    build.f_score = evaluation.link.f1 if test_articles else None
    if test_articles:
        logger.info("Link F is %.3f on %d held-out articles with links", build.f_score, len(test_articles))
    else:
        logger.info("No held-out article has links, so link F was not measured")

    problems = [criteria.find_wrong_targets(run_backtest(final_model, list(sample.values())), "the new model")]
    if manifest.site.kind != "directory":  # a site's links may all be navigation, which no model should reproduce
        problems.append(criteria.find_dominant_target(sample.values()))
        problems.append(criteria.find_low_f(evaluation, len(held_out.page_ids)))
    if is_refitted and evaluation.link.f1:
        # The refitted model has seen these articles, so it must do at least as well as the one that has not.
        problem = criteria.find_f_drop(evaluation.link.f1, run_backtest(final_model, test_articles))
        problems.append(problem and f"after training on all articles, {problem}")
    if current:
        problems += _compare_with_published(build, current, held_out_model, evaluation, sample, held_out.rank_limit)
    build.problems = list(filter(None, problems))


def _compare_with_published(
    build: Build,
    current: Build,
    held_out_model: Extractor,
    evaluation: LinkEvaluation,
    sample: dict[int, Document],
    rank_limit: int,
) -> Iterator[str | None]:
    previous_counts = dict(current.counts)
    if current.format_version == 1:
        previous_counts.pop("phrases", None)  # counted without case folding
    yield from criteria.find_count_drops(previous_counts, build.counts)
    published_model = _load_published_model(current)
    # Other targets in most links mean corrupt input, unless the published model was known to be bad.
    if published_model and not current.problems:
        published_evaluation = run_backtest(published_model, list(sample.values()))
        if problem := criteria.find_wrong_targets(published_evaluation, "the published model"):
            yield f"the targets in the source have changed: {problem}"
    unseen_articles = _select_articles(sample, min(rank_limit, current.held_out_rank))
    if published_model and unseen_articles:
        published_f = run_backtest(published_model, unseen_articles).link.f1
        logger.info(
            "The published model has link F %.3f on %d articles unseen by both", published_f, len(unseen_articles)
        )
        yield criteria.find_f_drop(published_f, run_backtest(held_out_model, unseen_articles))
    else:
        yield _compare_with_recorded_f(build, current, evaluation)


def _load_published_model(current: Build) -> Extractor | None:
    try:
        return Extractor.load(current.model_directory)
    except WikianchorError as error:  # it must not block its own replacement
        logger.warning("The published model does not load: %s", error)
        return None


def _compare_with_recorded_f(build: Build, current: Build, evaluation: LinkEvaluation) -> str | None:
    if (
        current.f_score is None
        or (current.f_metric, current.is_complete) != (build.f_metric, build.is_complete)
        or build.counts["articles"] > current.counts.get("articles", 0) * MAX_COMPARABLE_GROWTH
    ):
        return None
    return criteria.find_f_drop(current.f_score, evaluation)


def _select_articles(articles: dict[int, Document], rank_limit: int) -> list[Document]:
    return [articles[page_id] for page_id in select_up_to_rank(list(articles), rank_limit)]

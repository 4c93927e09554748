"""From examples to a ranker and its thresholds."""

from collections.abc import Callable, Sequence
from typing import NamedTuple

import numpy as np
from joblib import Parallel, delayed

from extractor.arrays import MISSING, BoolArray, FloatArray, compute_offsets
from extractor.errors import WikianchorError
from extractor.features.paper import PAPER
from extractor.features.registry import FIRST_PASS_GROUPS, list_feature_names
from extractor.model import joint_ranker
from extractor.model.classifiers import Classifier, GradientBoostedTrees, compute_probabilities
from extractor.model.factorized_ranker import FactorizedRanker
from extractor.model.joint_ranker import JointRanker, compute_second_pass_features
from extractor.model.ranker import Ranker
from extractor.model.title_ranker import TitleRanker
from extractor.training.boosting import BoostingConfig, TrainingRows, fit_trees
from extractor.training.config import TrainingConfig
from extractor.training.examples import ExampleBatch
from extractor.training.thresholds import MIN_THRESHOLD, select_best_threshold, select_calibrated_threshold

FIRST_PASS = BoostingConfig(tree_count=40, depth=6, learning_rate=0.2, feature_share=0.5)
SECOND_PASS = BoostingConfig(tree_count=300, depth=7, learning_rate=0.06, feature_share=0.3)
GUESSED_NAMES = BoostingConfig(tree_count=100, depth=6, learning_rate=0.12, feature_share=0.4)
LINKS_PER_SECOND_PASS_TREE = 30
# Past this many rows, the first pass keeps a weighted sample of the unlinked ones.
MAX_NEGATIVE_COUNT = 200_000
# With fewer links among the candidates there is nothing to learn from.
MIN_LINK_COUNT = 50
# Nor is there with fewer than this many, if they cannot be predicted: the ranker would then link next to nothing.
SPARSE_LINK_COUNT = 500


class FittedRanker(NamedTuple):
    ranker: Ranker
    threshold: float
    candidate_threshold: float


FITTED_TITLE_RANKER = FittedRanker(TitleRanker(), 0.5, 0.5)


def fit_ranker(
    config: TrainingConfig, articles: Sequence[ExampleBatch], gold: Sequence[ExampleBatch] = (), *, job_count: int = 1
) -> FittedRanker:
    """Fit to the out-of-fold examples of `articles`, and to those of a user's `gold` documents."""
    batches = [*articles, *gold]
    link_count = sum(np.count_nonzero(batch.labels & batch.is_trainable) for batch in batches)
    row_count = sum(np.count_nonzero(batch.is_trainable) for batch in batches)
    if config.is_joint and not MIN_LINK_COUNT <= link_count < row_count:
        return FITTED_TITLE_RANKER
    if not link_count:
        raise _create_small_tables_error()
    labels, is_trainable = (
        np.concatenate([getattr(batch, name) for batch in batches]) for name in ("labels", "is_trainable")
    )
    weights, article_row_count = is_trainable.astype(np.float32), sum(len(batch.labels) for batch in articles)
    first_documents = compute_offsets([len(batch.documents) for batch in batches])
    documents = np.concatenate(
        [batch.inputs.candidates.document + first for batch, first in zip(batches, first_documents, strict=False)]
    )
    if config.is_joint:
        weights *= _weigh_by_document_size(documents)
    gold_weight = config.gold_share * article_row_count / max(len(labels) - article_row_count, 1)
    weights[article_row_count:] *= np.clip(gold_weight, 1, config.max_gold_weight)
    rows = TrainingRows(np.concatenate([batch.features for batch in batches]), labels, weights)
    is_odd = documents % 2 == 1

    classifier, log_odds = _cross_fit(rows, is_odd, _get_first_fit(config), job_count)
    scores = compute_probabilities(log_odds) * is_trainable
    candidate_threshold = _select_candidate_threshold(batches, scores)
    if not isinstance(classifier, GradientBoostedTrees):
        return FittedRanker(FactorizedRanker(classifier), candidate_threshold, candidate_threshold)
    has_target = np.concatenate([batch.inputs.candidates.target_id != MISSING for batch in batches])
    gold_counts = [
        len({anchor.title or anchor for anchor in labeled.document.anchors})
        for batch in batches
        for labeled in batch.documents
    ]
    threshold = select_calibrated_threshold(scores[has_target], labels[has_target], sum(gold_counts))
    if threshold == MIN_THRESHOLD and link_count < SPARSE_LINK_COUNT and not gold:
        return FITTED_TITLE_RANKER
    second_pass = _fit_second_pass(config, batches, rows._replace(initial_log_odds=log_odds))
    return FittedRanker(JointRanker(classifier, second_pass), threshold, candidate_threshold)


def fit_name_ranker(examples: Sequence[tuple[FloatArray, BoolArray]]) -> FactorizedRanker | None:
    """Return the ranker of guessed names, or None if `examples` have no name that is a link."""
    if not any(labels.any() for _, labels in examples):
        return None
    features, labels = (np.concatenate(column) for column in zip(*examples, strict=True))
    rows = _sample_negatives(TrainingRows(features, labels, np.ones(len(labels), np.float32)))
    return FactorizedRanker(fit_trees(rows, range(features.shape[1]), GUESSED_NAMES))


def _get_first_fit(config: TrainingConfig) -> Callable[[TrainingRows], Classifier]:
    if config.is_joint:
        columns = _select_columns(list_feature_names(FIRST_PASS_GROUPS), config)
        return lambda rows: fit_trees(rows, columns, FIRST_PASS)
    from extractor.training.svm import fit_svm  # scikit-learn takes a second to import

    def fit_paper_svm(rows: TrainingRows) -> Classifier:
        if rows.labels.all() or not rows.labels.any():
            raise _create_small_tables_error()
        return fit_svm(rows, _select_columns(tuple(PAPER.descriptions), config))

    return fit_paper_svm


def _cross_fit(
    rows: TrainingRows, is_odd: BoolArray, fit: Callable[[TrainingRows], Classifier], job_count: int
) -> tuple[Classifier, FloatArray]:
    """Return a classifier of all `rows`, and each row's log-odds from one fitted to the other half of the documents."""
    is_used = rows.weights > 0
    subsets = [is_used, is_used & is_odd, is_used & ~is_odd]
    if not all(len(np.unique(rows.labels[subset])) == 2 for subset in subsets[1:]):
        subsets = [is_used] * 3
    whole, odd, even = Parallel(job_count, prefer="threads")(
        delayed(lambda subset: fit(_sample_negatives(rows, subset)))(subset) for subset in subsets
    )
    log_odds = np.empty(len(is_odd))
    for classifier, subset in ((odd, ~is_odd), (even, is_odd)):
        log_odds[subset] = classifier.compute_log_odds(rows.features[subset])
    return whole, log_odds


def _sample_negatives(rows: TrainingRows, subset: BoolArray | bool = True) -> TrainingRows:
    """Return the rows of `subset`, with the unlinked ones sampled in proportion to their weights if they are many."""
    if np.count_nonzero(~rows.labels) <= MAX_NEGATIVE_COUNT:
        return rows.select_rows(np.broadcast_to(subset, len(rows.labels)))
    shares = np.where(
        rows.labels, 1, np.clip(rows.weights * MAX_NEGATIVE_COUNT / rows.weights[~rows.labels].sum(), 1e-6, 1)
    )
    is_sampled = np.random.default_rng(0).random(len(shares)) < shares
    return rows._replace(weights=(rows.weights / shares).astype(np.float32)).select_rows(is_sampled & subset)


def _weigh_by_document_size(documents: np.ndarray) -> FloatArray:
    """The links of one page share its editors' habits, so the rows of a long page are far from independent."""
    row_counts = np.bincount(documents)
    weights = np.minimum(1, np.sqrt(2 * np.median(row_counts[row_counts > 0]) / row_counts[documents]))
    return weights / weights.mean()


def _fit_second_pass(
    config: TrainingConfig, batches: Sequence[ExampleBatch], rows: TrainingRows
) -> GradientBoostedTrees:
    assert rows.initial_log_odds is not None
    selected_rows, features, first_row = [], [], 0
    for batch in batches:
        log_odds = rows.initial_log_odds[first_row : first_row + len(batch.labels)]
        batch_rows, batch_features = compute_second_pass_features(batch.inputs, batch.features, log_odds)
        selected_rows.append(first_row + batch_rows[batch.is_trainable[batch_rows]])
        features.append(batch_features[batch.is_trainable[batch_rows]])
        first_row += len(batch.labels)
    selected = np.concatenate(selected_rows)
    second_rows = TrainingRows(
        np.concatenate(features), rows.labels[selected], rows.weights[selected], rows.initial_log_odds[selected]
    )
    tree_count = min(SECOND_PASS.tree_count, 1 + int(second_rows.labels.sum()) // LINKS_PER_SECOND_PASS_TREE)
    return fit_trees(
        second_rows, _select_columns(joint_ranker.FEATURE_NAMES, config), SECOND_PASS._replace(tree_count=tree_count)
    )


def _select_candidate_threshold(batches: Sequence[ExampleBatch], scores: FloatArray) -> float:
    """The paper's measure is on phrases, and a phrase's probability is the sum over its targets."""
    first_rows = np.flatnonzero(
        np.concatenate([np.diff(batch.inputs.candidates.phrase_index, prepend=MISSING) for batch in batches])
    )
    is_candidate, labels = (
        np.concatenate([getattr(batch, name) for batch in batches])[first_rows]
        for name in ("is_paper_candidate", "phrase_labels")
    )
    phrase_scores = np.add.reduceat(scores, first_rows)
    return select_best_threshold(phrase_scores[is_candidate], labels[is_candidate], labels[is_candidate].sum())


def _select_columns(names: Sequence[str], config: TrainingConfig) -> list[int]:
    return [column for column, name in enumerate(names) if name not in config.excluded_features]


def _create_small_tables_error() -> WikianchorError:
    return WikianchorError(
        "The tables are too small for the paper preset, which needs labels of several links, both linked and unlinked. "
        "Build them from more articles, or use the default preset."
    )

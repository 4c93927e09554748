import numpy as np
import pytest
from sklearn.svm import SVC

from extractor.model.classifiers import compute_probabilities
from extractor.selection import select_largest
from extractor.training.boosting import BoostingConfig, TrainingRows, export_trees, fit_booster
from extractor.training.svm import fit_svm
from extractor.training.thresholds import select_best_threshold, select_calibrated_threshold

CONFIG = BoostingConfig(tree_count=20, depth=5, learning_rate=0.2, feature_share=1.0, leaf_count=12)


@pytest.fixture
def rows():
    generator = np.random.default_rng(0)
    features = generator.normal(size=(1500, 5)).astype(np.float32)
    labels = np.hypot(features[:, 1], features[:, 3]) + generator.normal(0, 0.2, 1500) < 1
    return TrainingRows(features, labels, np.ones(len(labels), np.float32))


def test_exported_trees_predict_as_lightgbm_does(rows):
    booster = fit_booster(rows, [3, 1], CONFIG)
    log_odds = export_trees(booster, [3, 1], CONFIG.depth).compute_log_odds(rows.features)
    np.testing.assert_allclose(compute_probabilities(log_odds), booster.predict(rows.features[:, [3, 1]]), atol=1e-5)


def test_contributions_sum_to_the_log_odds_and_name_the_informative_features(rows):
    trees = export_trees(fit_booster(rows, range(5), CONFIG), range(5), CONFIG.depth)
    contributions = trees.compute_contributions(rows.features)
    np.testing.assert_allclose(
        contributions.sum(axis=1) + trees.node_values[:, 1].sum(), trees.compute_log_odds(rows.features), atol=1e-4
    )
    assert set(np.abs(contributions).mean(axis=0).argsort()[-2:]) == {1, 3}


def test_the_svm_on_landmarks_agrees_with_libsvm(rows):
    scores = compute_probabilities(fit_svm(rows, [1, 3]).compute_log_odds(rows.features))
    exact = SVC(gamma=0.25).fit(rows.features[:, [1, 3]], rows.labels).predict(rows.features[:, [1, 3]])
    assert np.mean((scores > 0.5) == exact) > 0.97
    assert scores.mean() == pytest.approx(rows.labels.mean(), abs=0.01)


def test_links_that_are_no_candidates_lower_the_best_threshold():
    scores = np.array([0.9, 0.9, 0.3, 0.3, 0.3, 0.3, 0.1, 0.1, 0.1, 0.1, 0.1, 0.1])
    labels = np.array([1, 1, 1, 0, 0, 0, 0, 0, 0, 0, 0, 0], bool)
    assert 0.3 < select_best_threshold(scores, labels, 3) <= 0.9
    assert 0.1 < select_best_threshold(scores, labels, 12) <= 0.3


def test_half_of_the_best_f1_is_the_best_threshold_for_calibrated_scores():
    generator = np.random.default_rng(0)
    scores = generator.random(200_000)
    labels = generator.random(len(scores)) < scores
    assert select_calibrated_threshold(scores, labels, labels.sum()) == pytest.approx(
        select_best_threshold(scores, labels, labels.sum()), abs=0.03
    )


@pytest.mark.parametrize("count", [1, 5, 200])
def test_select_largest_keeps_the_order_and_the_earlier_ties(count):
    values = np.random.default_rng(count).integers(0, 9, 100).astype(np.float32)
    assert select_largest(values, count).tolist() == sorted(np.argsort(-values, kind="stable")[:count])

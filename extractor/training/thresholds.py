"""Thresholds, selected on scores from classifiers that were not fitted to the scored rows."""

import numpy as np

from extractor.arrays import BoolArray, FloatArray

# Even where F1 is low, a link that is this unlikely is not worth adding.
MIN_THRESHOLD = 0.3


def compute_f1_curve(scores: FloatArray, labels: BoolArray, gold_count: float) -> FloatArray:
    """Return F1 at the thresholds 0.01 to 0.99, when there are `gold_count` links to find."""
    bins = np.minimum(scores * 100, 99).astype(np.int64)
    predicted, correct = (
        np.bincount(bins, weights, 100)[::-1].cumsum()[::-1] for weights in (np.ones(len(bins)), labels)
    )
    return (2 * correct / np.maximum(predicted + gold_count, 1e-9))[1:]


def select_best_threshold(scores: FloatArray, labels: BoolArray, gold_count: float) -> float:
    """Return the threshold with the highest F1."""
    curve = compute_f1_curve(scores, labels, gold_count)
    return (1 + int(np.median(np.flatnonzero(curve == curve.max())))) / 100


def select_calibrated_threshold(scores: FloatArray, labels: BoolArray, gold_count: float) -> float:
    """Return half of the highest F1, which is the optimum for calibrated scores and varies far less than the argmax."""
    return round(max(float(compute_f1_curve(scores, labels, gold_count).max()) / 2, MIN_THRESHOLD), 2)

"""Fits the SVM of Kotani et al. with scikit-learn, and exports it as plain arrays."""

from collections.abc import Sequence

import numpy as np
from sklearn.kernel_approximation import Nystroem
from sklearn.linear_model import LogisticRegression
from sklearn.svm import LinearSVC
from threadpoolctl import threadpool_limits

from extractor.arrays import freeze_arrays
from extractor.model.classifiers import KernelSvm
from extractor.training.boosting import TrainingRows

LANDMARK_COUNT = 48
KERNEL_GAMMA = 0.25  # LIBSVM's default for four standardized features


def fit_svm(rows: TrainingRows, columns: Sequence[int]) -> KernelSvm:
    """Landmarks stand in for support vectors, whose number would grow with the data."""
    values = rows.features[:, columns].astype(np.float64)
    scales = np.sqrt(KERNEL_GAMMA) / np.maximum(values.std(axis=0), 1e-3)
    with threadpool_limits(1):
        mapping = Nystroem(gamma=1.0, n_components=min(LANDMARK_COUNT, len(values)), random_state=0)
        mapped = mapping.fit_transform(values * scales)
        svm = LinearSVC(dual=False).fit(mapped, rows.labels, rows.weights)
        platt = LogisticRegression().fit(svm.decision_function(mapped)[:, None], rows.labels, rows.weights)
    slope, shift = platt.coef_[0, 0], platt.intercept_[0]
    weights = np.append(mapping.normalization_.T @ svm.coef_[0] * slope, svm.intercept_[0] * slope + shift)
    return freeze_arrays(
        KernelSvm(np.array(columns, np.int64), scales, np.ascontiguousarray(mapping.components_), weights)
    )

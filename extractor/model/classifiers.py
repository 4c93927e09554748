"""Fitted classifiers as plain arrays, so that linking needs neither a training library nor pickle."""

from typing import NamedTuple

import numpy as np

from extractor.arrays import FloatArray
from extractor.jit import kernel

ROW_BLOCK_SIZE = 64


class GradientBoostedTrees(NamedTuple):
    """Trees padded to one depth, each laid out as a binary heap whose root is node 1."""

    split_columns: np.ndarray  # trees x inner nodes
    split_values: FloatArray  # trees x inner nodes; a greater value goes right, and padding is infinite
    leaf_values: FloatArray  # trees x leaves; their sum is the log-odds
    node_values: FloatArray  # trees x inner nodes; the mean leaf value below each

    def compute_log_odds(self, features: FloatArray) -> FloatArray:
        return _sum_leaves(self.split_columns, self.split_values, self.leaf_values, features)

    def compute_contributions(self, features: FloatArray) -> FloatArray:
        """Return each feature's share of the log-odds: the change in node value at each split on it."""
        return _attribute_splits(self, features)

    def remap_columns(self, columns: np.ndarray) -> GradientBoostedTrees:
        """Return the trees for a matrix in which column i has moved to `columns[i]`."""
        return self._replace(split_columns=columns.astype(np.uint8)[self.split_columns])


class KernelSvm(NamedTuple):
    """An SVM with a Gaussian kernel on a few landmarks, whose margin is rescaled to log-odds."""

    columns: np.ndarray  # the features that it reads
    scales: FloatArray  # one for each of `columns`, the kernel width included
    landmarks: FloatArray  # landmarks x columns, scaled
    weights: FloatArray  # one for each landmark, then the intercept

    def compute_log_odds(self, features: FloatArray) -> FloatArray:
        return _sum_kernels(self, features)

    def compute_contributions(self, features: FloatArray) -> FloatArray:
        """Return how far the log-odds would fall if each feature were 0."""
        contributions, log_odds = np.zeros_like(features), self.compute_log_odds(features)
        for column in self.columns:
            occluded = features.copy()
            occluded[:, column] = 0
            contributions[:, column] = log_odds - self.compute_log_odds(occluded)
        return contributions

    def remap_columns(self, columns: np.ndarray) -> KernelSvm:
        return self._replace(columns=columns.astype(np.int64)[self.columns])


Classifier = GradientBoostedTrees | KernelSvm


def compute_probabilities(log_odds: FloatArray) -> FloatArray:
    return 1 / (1 + np.exp(-log_odds))


@kernel
def _sum_leaves(
    split_columns: np.ndarray, split_values: FloatArray, leaf_values: FloatArray, features: FloatArray
) -> FloatArray:
    tree_count, leaf_count = leaf_values.shape
    depth = int(np.log2(leaf_count))
    log_odds = np.zeros(len(features))
    nodes = np.empty(ROW_BLOCK_SIZE, np.uint32)
    for first in range(0, len(features), ROW_BLOCK_SIZE):
        rows, sums = features[first : first + ROW_BLOCK_SIZE], log_odds[first : first + ROW_BLOCK_SIZE]
        for tree in range(tree_count):
            columns, values = split_columns[tree], split_values[tree]
            nodes[:] = 1
            # Many rows descend one level at a time, without branches, so the CPU overlaps their loads.
            for _ in range(depth):
                for row in range(len(rows)):
                    node = nodes[row]
                    nodes[row] = node + node + np.uint32(rows[row, columns[node]] > values[node])
            for row in range(len(rows)):
                sums[row] += leaf_values[tree, np.uint32(nodes[row] - leaf_count)]
    return log_odds


@kernel
def _attribute_splits(trees: GradientBoostedTrees, features: FloatArray) -> FloatArray:
    split_columns, split_values, leaf_values, node_values = trees
    contributions, leaf_count = np.zeros(features.shape, np.float32), leaf_values.shape[1]
    for tree in range(len(leaf_values)):
        for row in range(len(features)):
            node = 1
            while node < leaf_count:
                column = split_columns[tree, node]
                child = 2 * node + (features[row, column] > split_values[tree, node])
                child_value = node_values[tree, child] if child < leaf_count else leaf_values[tree, child - leaf_count]
                contributions[row, column] += child_value - node_values[tree, node]
                node = child
    return contributions


@kernel
def _sum_kernels(svm: KernelSvm, features: FloatArray) -> FloatArray:
    columns, scales, landmarks, weights = svm
    log_odds = np.full(len(features), weights[-1])
    for row in range(len(features)):
        for landmark in range(len(landmarks)):
            distance = 0.0
            for axis in range(len(columns)):
                distance += (features[row, columns[axis]] * scales[axis] - landmarks[landmark, axis]) ** 2
            log_odds[row] += weights[landmark] * np.exp(-distance)
    return log_odds

"""Fits gradient-boosted trees with LightGBM, and exports them as plain arrays."""

from collections.abc import Sequence
from typing import Any, NamedTuple

import lightgbm
import numpy as np

from extractor.arrays import BoolArray, FloatArray, freeze_arrays
from extractor.model.classifiers import GradientBoostedTrees


class BoostingConfig(NamedTuple):
    tree_count: int
    depth: int
    learning_rate: float
    feature_share: float
    leaf_count: int = 48
    l2: float = 20.0


class TrainingRows(NamedTuple):
    features: FloatArray
    labels: BoolArray
    weights: FloatArray
    initial_log_odds: FloatArray | None = None

    def select_rows(self, rows: np.ndarray) -> TrainingRows:
        return TrainingRows(*(None if column is None else column[rows] for column in self))  # type: ignore[arg-type]


def fit_trees(rows: TrainingRows, columns: Sequence[int], config: BoostingConfig) -> GradientBoostedTrees:
    """Minimize the log loss over the given feature `columns`, so that the outputs are probabilities."""
    return export_trees(fit_booster(rows, columns, config), columns, config.depth)


def fit_booster(rows: TrainingRows, columns: Sequence[int], config: BoostingConfig) -> lightgbm.Booster:
    parameters = {
        "objective": "binary",
        "max_depth": config.depth,
        "num_leaves": config.leaf_count,
        "learning_rate": config.learning_rate,
        "feature_fraction": config.feature_share,
        "lambda_l2": min(config.l2, len(rows.labels) / 500),
        "min_data_in_leaf": int(np.clip(len(rows.labels) // 200, 5, 50)),
        "max_delta_step": 3.0,
        "max_bin": 63,
        "bin_construct_sample_cnt": 20_000,
        "use_missing": False,
        "feature_pre_filter": False,
        "deterministic": True,
        "force_col_wise": True,
        # OpenMP threads spin against each other on a busy machine, so independent fits run in parallel instead.
        "num_threads": 1,
        "verbosity": -1,
    }
    features = rows.features if len(columns) == rows.features.shape[1] else rows.features[:, columns]
    dataset = lightgbm.Dataset(features, rows.labels, weight=rows.weights, init_score=rows.initial_log_odds)
    # By default the booster is written to a string and parsed again.
    return lightgbm.train(parameters, dataset, config.tree_count, keep_training_booster=True)


def export_trees(booster: lightgbm.Booster, columns: Sequence[int], depth: int) -> GradientBoostedTrees:
    roots = [tree["tree_structure"] for tree in booster.dump_model()["tree_info"]]
    shape = (len(roots), 1 << depth)
    split_columns, split_values = np.zeros(shape, np.uint8), np.full(shape, np.inf, np.float32)
    values = np.zeros((len(roots), 2 << depth), np.float32)
    for tree, root in enumerate(roots):
        pending: list[tuple[dict[str, Any], int]] = [(root, 1)]
        while pending:
            node, index = pending.pop()
            if "leaf_value" in node:
                while index < values.shape[1]:  # the padding below a shallow leaf always leads left
                    values[tree, index], index = node["leaf_value"], 2 * index
            else:
                split_columns[tree, index], values[tree, index] = columns[node["split_feature"]], node["internal_value"]
                split_values[tree, index] = _round_down(node["threshold"])
                pending += [(node["left_child"], 2 * index), (node["right_child"], 2 * index + 1)]
    node_values, leaf_values = (np.ascontiguousarray(half) for half in np.hsplit(values, 2))
    return freeze_arrays(GradientBoostedTrees(split_columns, split_values, leaf_values, node_values))


def _round_down(value: float) -> np.float32:
    """Return the largest float32 that is not above `value`, which splits float32 features as `value` does."""
    rounded = np.float32(min(value, float(np.finfo(np.float32).max)))
    return rounded if float(rounded) <= value else np.nextafter(rounded, np.float32(-np.inf))

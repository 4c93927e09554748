"""Equations 1 to 7 of Kotani et al. Every count is a number of articles."""

from typing import Any

import numpy as np

from extractor.arrays import FloatArray
from extractor.jit import inner_kernel, kernel

# Added to both sides of equation 6, either of which can be 0. It is the mean of G² when x and y are independent.
LLR_SMOOTHING = 1.0
# A single co-occurring phrase equals θ, and rounding must not put it below.
THETA_TOLERANCE = 1e-6

# Equations 1 to 4 take scalars or arrays.
Counts = Any
Ratios = Any


@kernel
def compute_keyphraseness(anchor_docs: Counts, text_docs: Counts) -> Ratios:
    """Return anchor_docs / text_docs, or 0 if text_docs is 0 (equation 1)."""
    return anchor_docs / np.maximum(text_docs, 1)


@kernel
def compute_pre_anchor(pre_anchor_docs: Counts, docs: Counts) -> Ratios:
    """Return the share of a token's articles in which it precedes a link (equation 2)."""
    return pre_anchor_docs / np.maximum(docs, 1)


@kernel
def compute_post_anchor(post_anchor_docs: Counts, docs: Counts) -> Ratios:
    """Return the share of a token's articles in which it follows a link (equation 3)."""
    return post_anchor_docs / np.maximum(docs, 1)


@kernel
def compute_pair_keyphraseness(anchor_docs: Counts, docs: Counts) -> Ratios:
    """Return the share of the articles with x and y that link x (equation 4)."""
    return anchor_docs / np.maximum(docs, 1)


@kernel
def compute_conditional_keyphraseness(
    pair_keyphraseness: FloatArray, log_llr_ratios: FloatArray, log_theta: float
) -> tuple[float, int]:
    """Return the largest pair keyphraseness with an LLR ratio >= θ and its index, or (0, -1) (equation 5)."""
    maximum, argmax = 0.0, -1
    for index in range(len(pair_keyphraseness)):
        if log_llr_ratios[index] >= log_theta - THETA_TOLERANCE and (argmax < 0 or pair_keyphraseness[index] > maximum):
            maximum, argmax = pair_keyphraseness[index], index
    return maximum, argmax


@kernel
def compute_llr_ratio(llr_anchor: float, llr_plain: float) -> float:
    """Return the smoothed ratio of the two values of `compute_pair_llrs` (equation 6)."""
    return (llr_anchor + LLR_SMOOTHING) / (llr_plain + LLR_SMOOTHING)


@kernel
def compute_log_theta(log_llr_ratios: FloatArray) -> float:
    """Return the logarithm of θ, the geometric mean of the LLR ratios (equation 7)."""
    total = 0.0
    for log_ratio in log_llr_ratios:
        total += log_ratio
    return total / max(len(log_llr_ratios), 1)


def build_log_table(article_count: int) -> FloatArray:
    """Return the logarithm of each count from 0 (as 0) to `article_count`. Each pair needs 16 of them."""
    return np.log(np.arange(article_count + 1.0).clip(min=1))


@inner_kernel
def _compute_cell(observed: int, row_total: int, column_total: int, logs: FloatArray) -> float:
    return observed * (logs[observed] + logs[-1] - logs[row_total] - logs[column_total])


@inner_kernel
def compute_log_likelihood_ratio(both: int, first: int, second: int, logs: FloatArray) -> float:
    """Return Dunning's G² for two events that hold in `first` and `second` articles, and together in `both`."""
    total = len(logs) - 1
    cell_sum = (
        _compute_cell(both, first, second, logs)
        + _compute_cell(first - both, first, total - second, logs)
        + _compute_cell(second - both, total - first, second, logs)
        + _compute_cell(total - first - second + both, total - first, total - second, logs)
    )
    return max(2 * cell_sum, 0.0)


@inner_kernel
def compute_pair_llrs(
    docs: int, anchor_docs: int, x_text_docs: int, x_anchor_docs: int, y_text_docs: int, logs: FloatArray
) -> tuple[float, float]:
    """Return G² of "links x" and of "contains x but never links it" against "contains y"."""
    return (
        compute_log_likelihood_ratio(anchor_docs, x_anchor_docs, y_text_docs, logs),
        compute_log_likelihood_ratio(docs - anchor_docs, x_text_docs - x_anchor_docs, y_text_docs, logs),
    )

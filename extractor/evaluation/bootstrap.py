"""Bootstrap confidence intervals and a paired permutation test, with the document as the sampling unit.

`counts` is an integer matrix with one row per document. A statistic maps the column totals to a number.
Documents with equal rows are drawn together, so the results do not depend on the order of the documents.
"""

from collections.abc import Callable, Iterable, Sequence

import numpy as np

RESAMPLE_COUNT = 2000
CONFIDENCE_LEVEL = 0.95
BATCH_SIZE = 50  # resamples per batch; bounds the memory of the weight matrix

type Statistic = Callable[[Sequence[float]], float]


def resample_totals(counts: np.ndarray) -> list[list[float]]:
    """Return the column totals of `counts` in each of `RESAMPLE_COUNT` seeded bootstrap resamples of its rows."""
    rows, frequencies = _count_distinct_rows(counts)
    generator, probabilities = np.random.default_rng(0), frequencies / len(counts)
    batches = (
        generator.multinomial(len(counts), probabilities, size=BATCH_SIZE) @ rows
        for _ in range(RESAMPLE_COUNT // BATCH_SIZE)
    )
    return np.vstack(list(batches)).tolist()


def compute_interval(values: Iterable[float]) -> list[float]:
    """Return the percentile interval `[lower, upper]` of the resampled `values`, at `CONFIDENCE_LEVEL`."""
    tail = (1 - CONFIDENCE_LEVEL) / 2
    return np.quantile(list(values), [tail, 1 - tail]).tolist()


def compute_difference_interval(counts: np.ndarray, other_counts: np.ndarray, statistic: Statistic) -> list[float]:
    """Return the paired bootstrap interval of `statistic` on `counts` minus `statistic` on `other_counts`."""
    width = counts.shape[1]
    resamples = resample_totals(np.hstack([counts, other_counts]))
    return compute_interval(statistic(totals[:width]) - statistic(totals[width:]) for totals in resamples)


def compute_p_value(counts: np.ndarray, other_counts: np.ndarray, statistic: Statistic) -> float:
    """Return the two-sided p-value of a permutation test that swaps the two systems' rows of random documents."""
    totals, other_totals = counts.sum(axis=0), other_counts.sum(axis=0)

    def compute_difference(transfer: np.ndarray | int) -> float:
        return abs(statistic((totals + transfer).tolist()) - statistic((other_totals - transfer).tolist()))

    rows, frequencies = _count_distinct_rows(other_counts - counts)
    generator = np.random.default_rng(0)
    observed = compute_difference(0) - 1e-12  # ties count as extreme despite rounding error
    extreme_count = sum(
        compute_difference(transfer) >= observed
        for _ in range(RESAMPLE_COUNT // BATCH_SIZE)
        for transfer in generator.binomial(frequencies, 0.5, size=(BATCH_SIZE, len(rows))) @ rows
    )
    return (extreme_count + 1) / (RESAMPLE_COUNT + 1)


def _count_distinct_rows(counts: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    rows, frequencies = np.unique(counts, axis=0, return_counts=True)
    return rows.astype(np.float64), frequencies

"""Top-k selection for compiled kernels."""

import numpy as np

from extractor.arrays import FloatArray, Int64Array
from extractor.jit import kernel


@kernel
def select_largest(values: FloatArray, count: int) -> Int64Array:
    """Return, ascending, the indices of the `count` largest `values`. Among equal values the earlier are kept."""
    if len(values) <= count:
        return np.arange(len(values))
    # A min-heap of the largest values so far; its root ends as the cut-off.
    heap = np.full(count, -np.inf)
    for value in values:
        if value > heap[0]:
            node = 0
            while 2 * node + 1 < count:
                child = 2 * node + 1
                if child + 1 < count and heap[child + 1] < heap[child]:
                    child += 1
                if heap[child] >= value:
                    break
                heap[node], node = heap[child], child
            heap[node] = value
    tie_count = 0
    for value in heap:
        tie_count += value == heap[0]
    indices = np.empty(count, np.int64)
    selected_count = 0
    for index in range(len(values)):
        if values[index] > heap[0] or (values[index] == heap[0] and tie_count > 0):
            tie_count -= values[index] == heap[0]
            indices[selected_count] = index
            selected_count += 1
    return indices

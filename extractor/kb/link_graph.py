"""Builds the link graph, less the outbound links of held-out articles."""

import numpy as np

from extractor.arrays import BoolArray, Int32Array, Int64Array
from extractor.jit import kernel
from extractor.kb.tables import Adjacency, LinkGraph
from extractor.kb.vocabulary import Vocabulary

MAX_INBOUND_COUNT = 128
MAX_OUTBOUND_COUNT = 512


def read_sorted_edges(vocabulary: Vocabulary) -> Int64Array:
    """Return the distinct links between different pages that may exist, each as source << 32 | target, sorted."""
    batches = [np.zeros(0, np.int64)]
    for sources, targets in vocabulary.read_edges():
        is_kept = (sources >= 0) & (sources != targets) & vocabulary.may_exist[targets]
        batches.append(sources[is_kept].astype(np.int64) << 32 | targets[is_kept])
    edges = np.concatenate(batches)
    del batches
    edges.sort()
    return edges[np.append(True, edges[1:] != edges[:-1])[: len(edges)]]


def build_link_graph(edges: Int64Array, is_held_out: BoolArray) -> LinkGraph:
    """`is_held_out` has one item for each target id."""
    targets, sources = edges.view(np.int32).reshape(-1, 2).T[:: 1 if np.little_endian else -1]
    return LinkGraph(
        _build_adjacency(targets, sources, sources, is_held_out, MAX_INBOUND_COUNT),
        _build_adjacency(sources, targets, sources, is_held_out, MAX_OUTBOUND_COUNT),
    )


@kernel
def _build_adjacency(
    rows: Int32Array, columns: Int32Array, sources: Int32Array, is_held_out: BoolArray, max_row_length: int
) -> Adjacency:
    degrees = np.zeros(len(is_held_out), np.int32)
    for edge in range(len(rows)):
        degrees[rows[edge]] += not is_held_out[sources[edge]]
    offsets = np.zeros(len(degrees) + 1, np.int64)
    for row in range(len(degrees)):
        offsets[row + 1] = offsets[row] + min(degrees[row], max_row_length)
    neighbor_ids, cursors = np.empty(offsets[-1], np.int32), offsets.copy()
    for edge in range(len(rows)):
        row = rows[edge]
        if not is_held_out[sources[edge]] and cursors[row] < offsets[row + 1]:
            neighbor_ids[cursors[row]] = columns[edge]
            cursors[row] += 1
    return Adjacency(offsets, neighbor_ids, degrees)

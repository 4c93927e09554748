"""Phrase matching with a trie that is a single array, so that processes can memory-map and share it."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from extractor.arrays import MISSING, CodePoints, Int32Array, Int64Array, StringArray, encode_code_points
from extractor.jit import inner_kernel, kernel
from extractor.text.tokens import Tokens

# One (label, first child, value) row for each node, in breadth-first order, so a node's children end where those of
# the next node start. The columns are interleaved because each step reads them together.
Trie = Int32Array
_LABEL, _FIRST_CHILD, _VALUE = range(3)
ROOT = 0
# The root has a child for every code point below this one, so most first steps need no search.
_DIRECT_CHILD_COUNT = 0x10000
# Bounds the walk from each token. MediaWiki titles have at most 255 bytes.
MAX_PHRASE_LENGTH = 255


class Matches(NamedTuple):
    """Occurrences of phrases on token boundaries, ordered by `start_token` and then `end_token` (exclusive)."""

    start_token: Int32Array
    end_token: Int32Array
    phrase_id: Int32Array
    document_offsets: Int32Array


def build_trie(phrases: Sequence[str]) -> Trie:
    """Return a trie that maps each of the distinct match keys in `phrases` to its index."""
    order = np.array(sorted(range(len(phrases)), key=phrases.__getitem__), np.int32)
    trie = _build_nodes(*StringArray.from_strings(phrases), order)
    trie.flags.writeable = False
    return trie


def find_string(trie: Trie, key: str) -> int:
    """Return the value of `key`, or MISSING."""
    return _find_whole_key(trie, encode_code_points(key))


@kernel
def _find_whole_key(trie: Trie, key: CodePoints) -> int:
    return find_key(trie, key, 0, len(key))


@kernel
def _build_nodes(code_points: CodePoints, offsets: Int64Array, order: Int32Array) -> Trie:
    capacity = len(code_points) + _DIRECT_CHILD_COUNT + 2
    trie = np.empty((capacity, 3), np.int32)
    # The range of `order` that lies below each node, and the node's depth.
    range_starts, range_ends = np.zeros(capacity, np.int32), np.zeros(capacity, np.int32)
    depths = np.zeros(capacity, np.int32)
    range_ends[ROOT] = len(order)
    for node in range(_DIRECT_CHILD_COUNT + 1):
        trie[node, _LABEL] = node - 1
    node_count, node = _DIRECT_CHILD_COUNT + 1, 0
    while node < node_count:
        index, end, depth = range_starts[node], range_ends[node], depths[node]
        trie[node, _FIRST_CHILD] = node_count if node else 1
        trie[node, _VALUE] = MISSING
        while index < end and offsets[order[index]] + depth == offsets[order[index] + 1]:
            trie[node, _VALUE] = order[index]
            index += 1
        while index < end:
            first, label = index, np.int64(code_points[offsets[order[index]] + depth])
            while index < end and code_points[offsets[order[index]] + depth] == label:
                index += 1
            is_direct = node == ROOT and label < _DIRECT_CHILD_COUNT
            child = label + 1 if is_direct else node_count
            node_count += not is_direct
            trie[child, _LABEL] = label
            range_starts[child], range_ends[child], depths[child] = first, index, depth + 1
        node += 1
    trie[node_count, _LABEL], trie[node_count, _FIRST_CHILD], trie[node_count, _VALUE] = MISSING, node_count, MISSING
    return trie[: node_count + 1]


@inner_kernel
def walk_trie(trie: Trie, node: int, code_points: CodePoints, start: int, end: int) -> int:
    """Return the node reached from `node` along `code_points[start:end]`, or MISSING."""
    for index in range(start, end):
        label = np.int64(code_points[np.uint64(index)])
        if node == ROOT and label < _DIRECT_CHILD_COUNT:
            node = label + 1  # type: ignore[assignment]
            continue
        # Unsigned indices skip Numba's negative-index check, which would lengthen each step of the search.
        child = np.uint64(trie[np.uint64(node), _FIRST_CHILD])
        child_count = np.uint64(trie[np.uint64(node + 1), _FIRST_CHILD]) - child
        if child_count == 0 or trie[child, _LABEL] > label:
            return MISSING
        while child_count > 1:
            half = child_count >> np.uint64(1)
            child += half * np.uint64(trie[child + half, _LABEL] <= label)
            child_count -= half
        if trie[child, _LABEL] != label:
            return MISSING
        node = np.int64(child)  # type: ignore[assignment]
    return node


@inner_kernel
def get_node_value(trie: Trie, node: int) -> int:
    """Return the value of the key that ends at `node`, or MISSING. `node` may be MISSING."""
    return MISSING if node == MISSING else trie[node, _VALUE]


@inner_kernel
def find_key(trie: Trie, code_points: CodePoints, start: int, end: int) -> int:
    """Return the value of `code_points[start:end]`, or MISSING."""
    return get_node_value(trie, walk_trie(trie, ROOT, code_points, start, end))


@kernel
def find_matches(trie: Trie, tokens: Tokens) -> Matches:
    """Return every occurrence of a key that starts and ends on token boundaries, nested ones included."""
    keys, starts, ends, token_offsets = tokens.match_keys, tokens.starts, tokens.ends, tokens.document_offsets
    document_offsets = np.zeros(len(token_offsets), np.int32)
    capacity = 2 * len(starts)
    while True:
        columns = np.empty((3, capacity), np.int32)
        match_count = 0
        for document in range(len(token_offsets) - 1):
            terminator = token_offsets[document + 1] - 1
            for first in range(token_offsets[document], terminator):
                node, position = ROOT, starts[first]
                for last in range(first, terminator):
                    node, position = walk_trie(trie, node, keys, position, ends[last]), ends[last]
                    if node == MISSING:
                        break
                    if trie[node, _VALUE] != MISSING:
                        if match_count < capacity:
                            columns[0, match_count], columns[1, match_count] = first, last + 1
                            columns[2, match_count] = trie[node, _VALUE]
                        match_count += 1
            document_offsets[document + 1] = match_count
        if match_count <= capacity:
            return Matches(
                columns[0][:match_count], columns[1][:match_count], columns[2][:match_count], document_offsets
            )
        capacity = match_count


@inner_kernel
def contains_substring(text: CodePoints, substring: CodePoints) -> bool:
    for start in range(len(text) - len(substring) + 1):
        length = 0
        while length < len(substring) and text[start + length] == substring[length]:
            length += 1
        if length == len(substring):
            return True
    return False

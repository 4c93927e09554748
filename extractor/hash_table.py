"""An open-addressing hash table from non-negative 64-bit keys to integers, stored as one array."""

import numpy as np

from extractor.arrays import MISSING, CodePoints, Int64Array
from extractor.jit import inner_kernel, kernel

# One (key, value) row for each slot. Both are MISSING in an empty slot.
HashTable = Int64Array
_MULTIPLIER = 0x2545F4914F6CDD1D


@kernel
def create_hash_table(key_count: int) -> HashTable:
    """Return an empty table that is at most half full with `key_count` keys."""
    return np.full((4 << int(np.log2(max(key_count, 1))), 2), MISSING, np.int64)


@inner_kernel
def _mix_bits(value: int) -> int:
    """Multiply modulo 2**64. The product must be unsigned: Numba compiles a signed overflow as undefined behavior."""
    return np.int64(np.uint64(value) * np.uint64(_MULTIPLIER))  # type: ignore[return-value]


@inner_kernel
def _add_to_digest(digest: int, value: int) -> int:
    # Both masks undo a sign extension, which would let a negative value cancel a negated digest.
    return _mix_bits(digest ^ (digest >> 29 & 0x7FFFFFFFF) ^ (np.int64(value) & 0xFFFFFFFF))  # type: ignore[arg-type]


@inner_kernel
def _find_slot(table: HashTable, key: int) -> int:
    mask = len(table) - 1
    slot = (_mix_bits(key) >> 32) & mask
    while table[slot, 0] != key and table[slot, 0] != MISSING:
        slot = (slot + 1) & mask
    return slot


@inner_kernel
def get_value(table: HashTable, key: int) -> int:
    """Return the value of `key`, or MISSING."""
    return table[_find_slot(table, key), 1]


@inner_kernel
def set_default(table: HashTable, key: int, value: int) -> int:
    """Insert `value` unless `key` is present, and return the value of `key`."""
    slot = _find_slot(table, key)
    if table[slot, 0] == MISSING:
        table[slot, 0], table[slot, 1] = key, value
    return table[slot, 1]


@kernel
def reserve_capacity(table: HashTable, key_count: int) -> HashTable:
    """Return `table`, or a larger copy if it cannot hold `key_count` keys."""
    if 2 * key_count <= len(table):
        return table
    resized = create_hash_table(key_count)
    for slot in range(len(table)):
        if table[slot, 0] != MISSING:
            set_default(resized, table[slot, 0], table[slot, 1])
    return resized


@inner_kernel
def combine_ids(high: int, low: int) -> int:
    """Return the key of two 32-bit ids. `high` must be >= 0."""
    return (np.int64(high) << 32) | (np.int64(low) & 0xFFFFFFFF)  # type: ignore[return-value]


@inner_kernel
def hash_code_points(code_points: CodePoints, start: int, end: int, seed: int) -> int:
    """Return a 62-bit hash of `code_points[start:end]`, as a key that is greater than any of `combine_ids`."""
    digest = _mix_bits(seed + 1)
    for index in range(start, end):
        digest = _add_to_digest(digest, code_points[index])
    return (digest >> 1 & 0x3FFFFFFFFFFFFFFF) | 0x4000000000000000


@inner_kernel
def add_value(table: HashTable, key: int, increment: int) -> bool:
    """Add `increment` to the value of `key`, which starts at 0. Return whether `key` is new."""
    slot = _find_slot(table, key)
    is_new = table[slot, 0] == MISSING
    table[slot, 0], table[slot, 1] = key, increment + (0 if is_new else table[slot, 1])
    return is_new


@inner_kernel
def hash_integers(first: int, second: int, third: int, fourth: int) -> int:
    digest = _mix_bits(first + 1)
    for value in (np.int64(second), np.int64(third), np.int64(fourth)):
        digest = _add_to_digest(digest, value)  # type: ignore[arg-type]
    return digest >> 1 & 0x7FFFFFFFFFFFFFFF

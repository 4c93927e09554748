from itertools import groupby, product

import numpy as np

from extractor.arrays import MISSING, encode_code_points
from extractor.hash_table import (
    create_hash_table,
    get_value,
    hash_code_points,
    hash_integers,
    reserve_capacity,
    set_default,
)
from extractor.jit import kernel


@kernel
def insert_characters(code_points):
    table = create_hash_table(1)
    for index in range(len(code_points)):
        table = reserve_capacity(table, index + 1)
        set_default(table, hash_code_points(code_points, index, index + 1, 0), index)
    return table


def test_inlined_hashes_spread_over_the_slots():
    code_points = encode_code_points("".join(map(chr, range(0x4E00, 0x4E00 + 10_000))))
    table = insert_characters(code_points)
    assert sorted(table[table[:, 0] != MISSING, 1]) == list(range(10_000))
    assert max(len(list(run)) for is_used, run in groupby(table[:, 0] != MISSING) if is_used) < 40
    assert get_value(table, hash_code_points(code_points, 7, 8, 0)) == 7
    assert get_value(table, 1) == MISSING


def test_small_signed_integers_do_not_collide():
    values = list(product(range(4), range(-8, 20), range(-8, 20), range(-3, 3)))
    assert len({hash_integers(*value) for value in values}) == len(values)


def test_hashes_are_those_that_models_store():
    def mix(digest, value):
        return (digest ^ digest >> 29 ^ value % (1 << 32)) * 0x2545F4914F6CDD1D % (1 << 64)

    expected = mix(mix(mix(mix(0, 2), 2), -3), 4) >> 1
    assert hash_integers(1, 2, -3, np.int32(4)) % (1 << 62) == expected % (1 << 62)
    assert hash_code_points(encode_code_points("東"), 0, 1, 0) == mix(mix(0, 1), ord("東")) >> 1 | 1 << 62

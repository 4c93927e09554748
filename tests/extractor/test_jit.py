import pickle

import numpy as np

from extractor import jit
from extractor.hash_table import create_hash_table


@jit.inner_kernel
def add_one(value):
    return value + 1


@jit.kernel
def sum_successors(narrow, wide):
    return add_one(1) + add_one(2) + add_one(narrow[0]) + add_one(wide[0])


def test_a_callee_is_compiled_once_for_constants_and_integer_widths():
    # A caller that is loaded from the disk cache would not compile its callee.
    caller = jit._Kernel(sum_successors.py_func, {"nopython": True})
    assert caller(np.array([2**31 - 1], np.int32), np.array([10])) == 2 + 3 + 2**31 + 11
    assert (len(add_one._callee.signatures), add_one.signatures) == (1, [])


def test_a_kernel_is_pickled_by_name():
    data = pickle.dumps(create_hash_table)
    assert pickle.loads(data) is create_hash_table and len(data) < 200

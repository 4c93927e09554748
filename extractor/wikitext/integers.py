"""Numba compiles a kernel again for each literal and each integer width passed to it. These casts prevent that."""

from collections.abc import Callable
from typing import Any, cast

import numpy as np

int64 = cast(Callable[[Any], int], np.int64)


def define_constants(*values: int) -> list[int]:
    return [int64(value) for value in values]

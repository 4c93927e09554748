"""Array types shared by the compiled kernels: code points, CSR offsets and packed strings."""

from codecs import utf_32_le_decode, utf_32_le_encode
from collections.abc import Sequence
from itertools import pairwise
from typing import NamedTuple, Self

import numpy as np
from numpy.typing import ArrayLike, NDArray

CodePoints = NDArray[np.uint32]
BoolArray = NDArray[np.bool_]
Int8Array = NDArray[np.int8]
Int32Array = NDArray[np.int32]
Int64Array = NDArray[np.int64]
FloatArray = NDArray[np.floating]
# A structured array. Kernels read a field of one item as `records[index].name`.
Records = np.ndarray

# The id or index of something that is absent.
MISSING = -1


def encode_code_points(text: str) -> CodePoints:
    """Return a read-only array with one item for each index of `text`."""
    return np.frombuffer(utf_32_le_encode(text, "surrogatepass")[0], np.uint32)  # skips the look-up of the codec


def decode_code_points(code_points: CodePoints) -> str:
    return utf_32_le_decode(code_points.data, "surrogatepass", True)[0]


def compute_offsets(lengths: ArrayLike) -> Int64Array:
    """Return the CSR offsets of rows with the given `lengths`."""
    lengths = np.asarray(lengths, np.int64)
    offsets = np.zeros(len(lengths) + 1, np.int64)
    np.cumsum(lengths, out=offsets[1:])
    return offsets


def freeze_arrays[Table: tuple](table: Table) -> Table:
    """Make the arrays of `table` read-only like memory-mapped ones, so that Numba compiles one signature."""
    for field in table:
        if isinstance(field, tuple):
            freeze_arrays(field)
        elif isinstance(field, np.ndarray):
            field.flags.writeable = False
    return table


class StringArray(NamedTuple):
    """String i is `code_points[offsets[i]:offsets[i + 1]]`."""

    code_points: CodePoints
    offsets: Int64Array

    @classmethod
    def from_strings(cls, strings: Sequence[str]) -> Self:
        lengths = np.fromiter(map(len, strings), np.int64, len(strings))
        return freeze_arrays(cls(encode_code_points("".join(strings)), compute_offsets(lengths)))

    @property
    def size(self) -> int:
        return len(self.offsets) - 1

    def get_string(self, index: int) -> str:
        return decode_code_points(self.code_points[self.offsets.item(index) : self.offsets.item(index + 1)])

    def to_list(self) -> list[str]:
        text = decode_code_points(self.code_points)
        return [text[start:end] for start, end in pairwise(self.offsets.tolist())]


def create_record_dtype(field_type: type, *names: str) -> np.dtype:
    return np.dtype([(name, field_type) for name in names])

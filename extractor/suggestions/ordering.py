"""Sorts output lines by a key, with the lines on disk and 16 bytes for each of them in memory."""

import tempfile
from array import array
from collections.abc import Iterable, Iterator

import numpy as np


def sort_lines(keyed_lines: Iterable[tuple[float, bytes]]) -> Iterator[bytes]:
    """Yield the lines in ascending order of their keys. Lines with equal keys keep their order."""
    keys, offsets = array("d"), array("q", [0])
    with tempfile.TemporaryFile() as spool:
        for key, line in keyed_lines:
            keys.append(key)
            offsets.append(offsets[-1] + spool.write(line))
        for index in np.argsort(keys, kind="stable"):
            spool.seek(offsets[index])
            yield spool.read(offsets[index + 1] - offsets[index])

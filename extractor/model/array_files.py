"""The NumPy files of a model directory, and their checksums."""

import io
from collections.abc import Mapping
from pathlib import Path

import msgspec
import numpy as np
import xxhash


class ArrayFile(msgspec.Struct, frozen=True):
    size: int = msgspec.field(name="bytes")
    checksum: str = msgspec.field(name="xxh3")


def save_arrays(arrays: Mapping[str, np.ndarray], directory: Path) -> dict[str, ArrayFile]:
    files = {}
    for name, array in arrays.items():
        path = directory / f"{name}.npy"
        np.save(path, np.ascontiguousarray(array), allow_pickle=False)
        content = np.memmap(path, np.uint8, "r")
        files[path.name] = ArrayFile(len(content), xxhash.xxh3_64_hexdigest(content))
    return files


def load_arrays(files: Mapping[str, ArrayFile], directory: Path) -> dict[str, np.ndarray]:
    """Memory-map and verify every file. Raise ValueError if one differs from what was saved."""
    arrays = {}
    for name, expected in files.items():
        # One mapping serves the check and the array, so a file that is replaced in between cannot slip through.
        content = np.asarray(np.memmap(directory / name, np.uint8, "r"))
        if ArrayFile(len(content), xxhash.xxh3_64_hexdigest(content)) != expected:
            raise ValueError(f"{name} does not match its checksum")
        header = io.BytesIO(content[: 1 << 12])
        np.lib.format.read_magic(header)
        shape, _, dtype = np.lib.format.read_array_header_1_0(header)
        arrays[name.removesuffix(".npy")] = content[header.tell() :].view(dtype).reshape(shape)
    return arrays

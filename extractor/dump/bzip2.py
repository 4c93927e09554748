"""Finds the blocks of a bzip2 file without decompressing it, and decompresses a single block."""

import io
from bisect import bisect_left
from contextlib import suppress
from typing import NamedTuple

import indexed_bzip2
import numpy as np
from numpy.typing import NDArray

from extractor.jit import kernel

# A marker has 48 bits, starts at any bit offset, and is followed by a 32-bit checksum.
BLOCK_MARKER, END_MARKER = 0x314159265359, 0x177245385090
MARKER_BITS, CHECKSUM_BITS = 48, 32
MARKER_MASK, CHECKSUM_MASK = (1 << MARKER_BITS) - 1, (1 << CHECKSUM_BITS) - 1
# The digit is the maximum block size, so this header is valid for every block.
STREAM_HEADER = b"BZh9"
# 900,000 symbols with the longest Huffman code of 20 bits, plus the tables.
MAX_BLOCK_BITS = 19_000_000

type ByteArray = NDArray[np.uint8]


class Block(NamedTuple):
    """Bits `start` to `end` of `content`."""

    content: bytes | memoryview
    start: int
    end: int

    def decompress(self) -> bytes:
        """Wrap the block in a stream of its own. Raise ValueError if it is corrupt."""
        length = self.end - self.start
        bits = int.from_bytes(self.content) >> (8 * len(self.content) - self.end) & ((1 << length) - 1)
        checksum = bits >> (length - MARKER_BITS - CHECKSUM_BITS) & CHECKSUM_MASK
        stream = (bits << MARKER_BITS | END_MARKER) << CHECKSUM_BITS | checksum
        length += MARKER_BITS + CHECKSUM_BITS
        file = io.BytesIO(STREAM_HEADER + (stream << -length % 8).to_bytes((length + 7) // 8))
        try:
            # This decoder verifies the checksum like libbz2, and is several times faster.
            with indexed_bzip2.open(file, parallelization=1) as reader:
                return reader.read()
        except RuntimeError as error:
            raise ValueError(" ".join(str(error).split())) from error


class Marker(NamedTuple):
    bit_offset: int
    is_end: bool
    checksum: int


def find_blocks(content: ByteArray) -> list[Block]:
    """Return the blocks of every stream in `content`. Raise ValueError if one is missing or truncated."""
    markers = [Marker(*marker) for marker in _find_markers(content)]
    if not markers or not markers[-1].is_end:
        raise ValueError("the last bzip2 stream has no end marker, so blocks are missing")
    blocks: list[Block] = []
    stream_offset = 0
    while (index := bisect_left(markers, (first_bit := 8 * (stream_offset + len(STREAM_HEADER)),))) < len(markers):
        # Compressed data can contain a marker's bit pattern. The stream checksum then fails, and only
        # decompression tells such a false marker from corruption.
        stream = None
        if markers[index].bit_offset == first_bit:
            stream = _split_stream(content, markers, index, False) or _split_stream(content, markers, index, True)
        if stream is None:
            raise ValueError(f"bzip2 blocks are missing or corrupt in the stream at byte {stream_offset:,}")
        blocks += stream[0]
        stream_offset = stream[1]
    return blocks


def _split_stream(
    content: ByteArray, markers: list[Marker], index: int, verify_blocks: bool
) -> tuple[list[Block], int] | None:
    """Return the blocks of the stream that starts at `markers[index]` and its end offset, or None if it is invalid."""
    blocks, checksum = [], 0
    while not (marker := markers[index]).is_end:
        end_index = _find_block_end(content, markers, index) if verify_blocks else index + 1
        if end_index is None:
            return None
        blocks.append(_slice_block(content, marker, markers[end_index]))
        checksum = ((checksum << 1 | checksum >> 31) & CHECKSUM_MASK) ^ marker.checksum
        index = end_index
    end_offset = (marker.bit_offset + MARKER_BITS + CHECKSUM_BITS + 7) // 8
    return (blocks, end_offset) if checksum == marker.checksum else None


def _find_block_end(content: ByteArray, markers: list[Marker], index: int) -> int | None:
    """Return the index of the first marker up to which the block at `markers[index]` decompresses."""
    for end_index in range(index + 1, bisect_left(markers, (markers[index].bit_offset + MAX_BLOCK_BITS,))):
        with suppress(ValueError):
            _slice_block(content, markers[index], markers[end_index]).decompress()
            return end_index
    return None


def _slice_block(content: ByteArray, start: Marker, end: Marker) -> Block:
    first_byte, start_bit = divmod(start.bit_offset, 8)
    return Block(content[first_byte : (end.bit_offset + 7) // 8].data, start_bit, end.bit_offset - 8 * first_byte)


@kernel
def _find_markers(content: ByteArray) -> list[tuple[int, bool, int]]:
    # Two bytes of a marker, at each of its 8 shifts, exclude nearly every offset with one table lookup.
    may_be_marker = np.zeros(1 << 16, np.bool_)
    for shift in range(8):
        may_be_marker[(BLOCK_MARKER << shift >> 8) & 0xFFFF] = True
        may_be_marker[(END_MARKER << shift >> 8) & 0xFFFF] = True
    markers = []
    window = 0
    for index in range(len(content) - 4):
        window = window << 8 | content[index]
        if not may_be_marker[(window >> 8) & 0xFFFF]:
            continue
        for shift in range(7, -1, -1):
            marker = (window >> shift) & MARKER_MASK
            if marker in (BLOCK_MARKER, END_MARKER):
                following = 0
                for byte in content[index : index + 5]:
                    following = following << 8 | byte
                bit_offset = 8 * (index + 1) - shift - MARKER_BITS
                markers.append((bit_offset, marker == END_MARKER, (following >> shift) & CHECKSUM_MASK))
    return markers

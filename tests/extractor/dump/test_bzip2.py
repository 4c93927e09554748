import bz2
import random

import numpy as np
import pytest

from extractor.dump.bzip2 import BLOCK_MARKER, END_MARKER, find_blocks

PLAIN = random.Random(0).randbytes(1_200_000)
COMPRESSED = bz2.compress(PLAIN, 1) + bz2.compress(b"") + bz2.compress(b"last")


def split_blocks(content):
    return find_blocks(np.frombuffer(content, np.uint8))


def decompress_blocks(content):
    return b"".join(block.decompress() for block in split_blocks(content))


def format_bits(content):
    return f"{int.from_bytes(content):0{8 * len(content)}b}"


def test_blocks_at_any_bit_offset_decompress_independently():
    assert len({block.start for block in split_blocks(COMPRESSED)}) > 4
    assert decompress_blocks(COMPRESSED) == PLAIN + b"last"


@pytest.mark.parametrize("marker", [BLOCK_MARKER, END_MARKER])
def test_compressed_data_that_contains_a_marker_is_accepted(marker):
    # A block stores the set of its byte values as a bitmap, so this alphabet puts the marker into every block.
    alphabet = [0x40 + index for index, bit in enumerate(f"{marker:048b}") if bit == "1"]
    rng = random.Random(0)
    plain = bytes(value for _ in range(14_000) for value in rng.sample(alphabet, len(alphabet)))
    stream = bz2.compress(plain, 1)
    assert format_bits(stream).count(f"{marker:048b}") > (3 if marker == BLOCK_MARKER else 1)
    assert decompress_blocks(stream + bz2.compress(b"last") + stream) == plain + b"last" + plain
    with pytest.raises(ValueError, match="missing"):
        split_blocks(stream[:-100])


def test_a_corrupt_marker_is_detected_at_any_bit_offset():
    bits = format_bits(COMPRESSED)
    block_count, bit_offset = 0, -1
    while (bit_offset := bits.find(f"{BLOCK_MARKER:048b}", bit_offset + 1)) >= 0:
        corrupt = bytearray(COMPRESSED)
        corrupt[bit_offset // 8 + 2] ^= 1
        with pytest.raises(ValueError, match="missing"):
            split_blocks(corrupt)
        block_count += 1
    assert block_count > 12


def test_an_overwritten_stream_is_detected_and_trailing_padding_is_accepted():
    stream = bz2.compress(b"text")
    assert decompress_blocks(stream + bytes(100)) == b"text"
    with pytest.raises(ValueError, match="missing"):
        split_blocks(stream + bytes(len(stream)) + stream)


def test_a_flipped_bit_never_changes_the_output_silently():
    rng = random.Random(1)
    compressed = bz2.compress(PLAIN[:3000]) + bz2.compress(b"last")
    rejected_count = 0
    for _ in range(300):
        corrupt = bytearray(compressed)
        index = rng.choice([rng.randrange(len(compressed)), rng.randrange(30), -rng.randrange(60)])
        corrupt[index] ^= 1 << rng.randrange(8)
        try:
            output = decompress_blocks(corrupt)
        except ValueError:
            rejected_count += 1
        else:
            assert output == PLAIN[:3000] + b"last"
    assert rejected_count > 200

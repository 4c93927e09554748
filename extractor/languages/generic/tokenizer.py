"""Token boundaries from ICU, which has dictionaries for Chinese, Thai, Lao, Khmer and Burmese."""

import re

import numpy as np
from icu4py.breakers import WordBreaker
from numpy.typing import NDArray

from extractor.arrays import CodePoints, Int32Array, decode_code_points
from extractor.jit import inner_kernel, kernel
from extractor.text.normalization import NormalizedText
from extractor.text.tokens import Segmentation

# The part-of-speech id of a segment that continues one of ICU's words.
WORD_CONTINUATION = 1
# ICU's dictionary segmentation is superlinear in the length of an unbroken run of letters.
_CHUNK = re.compile(r".{1,4000}(?:[\n 。，]|\Z)|.{4000}", re.DOTALL)
_CLITIC_SEPARATORS = tuple(map(ord, "'’:"))


def segment_text(text: NormalizedText, locale: str) -> Segmentation:
    code_points, source_offsets = text
    lengths: list[int] = []
    for chunk in _CHUNK.findall(decode_code_points(code_points)):
        lengths += map(len, WordBreaker(chunk, locale))
    return Segmentation(
        code_points, source_offsets, *_split_words(np.array(lengths, np.int32), code_points, source_offsets)
    )


@inner_kernel
def _is_han(code_point: int) -> bool:
    return 0x3400 <= code_point <= 0x9FFF or 0x20000 <= code_point <= 0x323AF


@kernel
def _split_words(
    word_lengths: Int32Array, code_points: CodePoints, source_offsets: Int32Array
) -> tuple[Int32Array, NDArray[np.int16]]:
    """Cut ICU's words where editors end links inside them: at a clitic (Google's) and between Han characters."""
    offsets, pos_ids = np.empty(len(code_points) + 1, np.int32), np.zeros(len(code_points) + 1, np.int16)
    segment_count, word_start = 0, 0
    for word_length in word_lengths:
        for position in range(word_start, word_start + word_length):
            before, after = code_points[position - 1], code_points[position]
            is_inner = position > word_start
            is_han_boundary = is_inner and _is_han(before) and _is_han(after)
            if is_inner and not (is_han_boundary or before in _CLITIC_SEPARATORS or after in _CLITIC_SEPARATORS):
                continue
            if position == 0 or source_offsets[position - 1] != source_offsets[position]:
                offsets[segment_count], pos_ids[segment_count] = position, WORD_CONTINUATION * is_han_boundary
                segment_count += 1
        word_start += word_length
    offsets[segment_count] = len(code_points)
    return offsets[: segment_count + 1], pos_ids[:segment_count]

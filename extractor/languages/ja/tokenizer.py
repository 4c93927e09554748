"""Token boundaries and parts of speech from Sudachi, for text of any length."""

import json
import mmap
import re
import sys
import threading
from collections.abc import Iterator
from contextlib import suppress
from functools import cache
from importlib.resources import files

import numpy as np
from sudachipy import Dictionary, Morpheme

from extractor.arrays import CodePoints, Int32Array, decode_code_points, encode_code_points
from extractor.jit import inner_kernel, kernel
from extractor.text.normalization import SPACE, NormalizedText, fold_case, normalize_text
from extractor.text.tokens import Segmentation

# Sudachi is fastest while its lattice fits the CPU cache, and refuses more than 49,149 bytes.
MIN_CHUNK_LENGTH, MAX_CHUNK_LENGTH = 300, 8000
# Chunk boundaries, best first: after a sentence, after a clause or a space, after a run of hiragana.
_CHUNK_BOUNDARIES = [re.compile(pattern) for pattern in ("[\n。]+", "[、\t]", "[ぁ-ん](?=[^ぁ-ん])")]
_COMMA, _PERIOD = map(ord, ",.")

_MADV_COLLAPSE, _HUGE_PAGE_BYTES = 25, 2 << 20  # Linux; the mmap module has no constant for it

# The request reads the whole dictionary, which pays off only on much text.
HUGE_PAGE_MIN_CHARACTERS = 1_000_000

_thread_state = threading.local()


def segment_text(text: str, *, with_pos: bool = False) -> Segmentation:
    return segment_normalized_text(normalize_text(text), with_pos=with_pos)


def segment_normalized_text(text: NormalizedText, *, with_pos: bool) -> Segmentation:
    """Cut `text` into Sudachi's short units. Numbers and Latin words stay whole."""
    code_points, source_offsets = text
    if not hasattr(_thread_state, "tokenizer"):
        _thread_state.tokenizer = _load_dictionary().tokenizer("A", fields={"pos"})
        _thread_state.morphemes = _thread_state.tokenizer.tokenize("")
        _thread_state.character_count = 0
    _thread_state.character_count += len(code_points)
    if _thread_state.character_count > HUGE_PAGE_MIN_CHARACTERS:
        _request_huge_pages()
    tokenize, morphemes = _thread_state.tokenizer.tokenize, _thread_state.morphemes
    spaced_chunks: list[str] = []
    pos_ids: list[int] = []
    # `str(morphemes)` joins them with spaces, which is much faster than asking each morpheme for its end.
    for chunk in _split_chunks(decode_code_points(fold_case(code_points)).replace(" ", "\t")):
        tokenize(chunk, out=morphemes)
        spaced_chunks.append(str(morphemes))
        if with_pos:
            pos_ids += map(Morpheme.part_of_speech_id, morphemes)
    offsets, first_morphemes = _find_boundaries(
        encode_code_points(" ".join(spaced_chunks)), code_points, source_offsets
    )
    segment_pos_ids = (
        np.array(pos_ids, np.int16).take(first_morphemes) if with_pos else np.zeros(len(offsets) - 1, np.int16)
    )
    return Segmentation(code_points, source_offsets, offsets, segment_pos_ids)


@cache
def get_part_of_speech(pos_id: int) -> tuple[str, ...] | None:
    """Return Sudachi's six fields for `pos_id`, or None if it is past the last id."""
    return _load_dictionary().pos_of(pos_id)


def get_reading(word: str) -> str:
    """Return the katakana reading of a short string."""
    key = decode_code_points(fold_case(normalize_text(word).code_points[:MAX_CHUNK_LENGTH]))
    morphemes = _load_dictionary().tokenizer(fields={"reading_form"}).tokenize(key)
    return "".join(morpheme.reading_form() for morpheme in morphemes)


def look_up_parts_of_speech(word: str) -> list[tuple[str, ...]]:
    """Return the part of speech of each dictionary entry for `word`."""
    return [entry.part_of_speech() for entry in _load_dictionary().lookup(word)]


@cache
def _request_huge_pages() -> None:
    """Ask Linux to cache the dictionary in huge pages, on which Sudachi's random reads are a tenth faster."""
    if sys.platform != "linux":
        return
    with (
        files("sudachidict_core").joinpath("resources/system.dic").open("rb") as file,
        mmap.mmap(file.fileno(), 0, access=mmap.ACCESS_READ) as mapping,
        suppress(OSError),  # it is advice, which a kernel or a file system may not support
    ):
        mapping.madvise(_MADV_COLLAPSE, 0, len(mapping) - len(mapping) % _HUGE_PAGE_BYTES)


@cache
def _load_dictionary() -> Dictionary:
    # The text is normalized already, and these plugins would merge a reading into its word: 札幌（さっぽろ）.
    return Dictionary(config=json.dumps({"inputTextPlugin": [], "pathRewritePlugin": []}))


def _split_chunks(text: str) -> Iterator[str]:
    start = 0
    while start < len(text):
        end = start + MAX_CHUNK_LENGTH
        for pattern in _CHUNK_BOUNDARIES if end < len(text) else _CHUNK_BOUNDARIES[:1]:
            if boundary := pattern.search(text, start + MIN_CHUNK_LENGTH, end):
                end = boundary.end()
                break
        yield text[start:end]
        start = end


@inner_kernel
def _is_digit(code_point: int) -> bool:
    return 0x30 <= code_point <= 0x39


@inner_kernel
def _is_latin(code_point: int) -> bool:
    return 0x61 <= (code_point | 0x20) <= 0x7A or (0xC0 <= code_point <= 0x24F and code_point not in (0xD7, 0xF7))


@inner_kernel
def _is_inside_token(code_points: CodePoints, source_offsets: Int32Array, position: int) -> bool:
    before, after = code_points[position - 1], code_points[position]
    if source_offsets[position - 1] == source_offsets[position] or (_is_latin(before) and _is_latin(after)):
        return True
    if _is_digit(before):
        is_separator = after in (_COMMA, _PERIOD) and position + 1 < len(code_points)
        return _is_digit(after) or (is_separator and _is_digit(code_points[position + 1]))
    return before in (_COMMA, _PERIOD) and position > 1 and _is_digit(after) and _is_digit(code_points[position - 2])


@kernel
def _find_boundaries(
    spaced: CodePoints, code_points: CodePoints, source_offsets: Int32Array
) -> tuple[Int32Array, Int32Array]:
    """Return the segment offsets in `code_points`, and the index of each segment's first morpheme."""
    offsets = np.zeros(len(code_points) + 1, np.int32)
    first_morphemes = np.zeros(len(code_points) + 1, np.int32)
    segment_count = 1 if len(code_points) else 0
    morpheme_count = 0
    for index in range(len(spaced)):
        if spaced[index] == SPACE:
            position = index - morpheme_count
            morpheme_count += 1
            is_new = offsets[segment_count - 1] < position < len(code_points)
            if is_new and not _is_inside_token(code_points, source_offsets, position):
                offsets[segment_count], first_morphemes[segment_count] = position, morpheme_count
                segment_count += 1
    offsets[segment_count] = len(code_points)
    return offsets[: segment_count + 1], first_morphemes[:segment_count]

"""Sudachi's tokens as records, for rules that examine one word at a time.

The tokenizer is imported lazily: it loads Numba and Sudachi, which scoring and most conversions do not need.
"""

from functools import lru_cache
from typing import NamedTuple


class Word(NamedTuple):
    start: int
    end: int
    text: str
    pos: tuple[str, ...]  # Sudachi's part of speech, from coarse to fine

    @property
    def is_personal_name(self) -> bool:
        return self.pos[2] == "人名"


def split_words(text: str) -> list[Word]:
    """Return the words of `text`, whitespace included."""
    from extractor.languages.ja import tokenizer

    segmentation = tokenizer.segment_text(text, with_pos=True)
    offsets = segmentation.source_offsets.take(segmentation.segment_offsets).tolist()
    rows = zip(offsets, offsets[1:], segmentation.pos_ids.tolist(), strict=False)
    return [
        Word(start, end, text[start:end], tokenizer.get_part_of_speech(pos_id) or ()) for start, end, pos_id in rows
    ]


@lru_cache(maxsize=1 << 16)
def is_known_surname(word: str) -> bool:
    """Return whether any dictionary entry for `word` is a surname: 千葉 is one, though usually a place."""
    from extractor.languages.ja import tokenizer

    return any(pos[3] == "姓" for pos in tokenizer.look_up_parts_of_speech(word))


def get_reading(word: str) -> str:
    """Return the reading of `word` in katakana."""
    from extractor.languages.ja import tokenizer

    return tokenizer.get_reading(word)

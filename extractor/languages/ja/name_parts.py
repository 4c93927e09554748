"""Detects a part of a person's name: フランス in アナトール・フランス, トランプ in トランプ大統領."""

import re

from extractor.languages.ja.characters import KATAKANA
from extractor.languages.ja.people import HONORIFIC, NAME_DOTS
from extractor.languages.ja.tokenizer import look_up_parts_of_speech
from extractor.languages.ja.words import is_known_surname, split_words

_MAX_PART_LENGTH = 20
_PART = re.compile(f"[{KATAKANA}]+")
# Matched forwards after the span, and on the reversed text before it.
_ADJACENT_PART = re.compile(f"[{NAME_DOTS}]([{KATAKANA}]{{1,{_MAX_PART_LENGTH}}}|\\.?[A-ZＡ-Ｚ](?![A-Za-zＡ-Ｚ]))")
# These follow a person's name, whereas 選手, 代表 and 社長 also follow a sport or an organization.
_PERSONAL_HONORIFIC = re.compile(
    "[前元副]?(?:氏(?![名族])|さん|容疑者|被告|受刑者|夫人|大統領|首相|主席|議員|教授|博士)"
)


def is_misread_surname(text: str, start: int, end: int, title: str) -> bool:
    """Return whether an honorific shows the span to be a surname, while `title` is no person."""
    if not _PERSONAL_HONORIFIC.match(text, end) or end - start > _MAX_PART_LENGTH:
        return False
    name, base_title = text[start:end], title.partition(" (")[0]
    parts = look_up_parts_of_speech(name)
    is_homonym = any(part[1] == "普通名詞" for part in parts) if _PART.fullmatch(name) else is_known_surname(name)
    if (
        not is_homonym
        or any(part[3] == "国" for part in parts)
        or (text.startswith(base_title, start) and base_title != name)
    ):
        return False
    words = split_words(base_title)
    is_full_name = len(words) > 1 and (words[-1].is_personal_name or any(dot in base_title for dot in NAME_DOTS))
    return not is_full_name


def is_name_part(text: str, start: int, end: int) -> bool:
    """Dots also join lists and places (ドイツ・フランス), so the dictionary or an honorific must show a person."""
    if not ((start and text[start - 1] in NAME_DOTS) or (end < len(text) and text[end] in NAME_DOTS)):
        return False
    if not _PART.fullmatch(text, start, end):
        return False
    before = _ADJACENT_PART.match(text[max(start - _MAX_PART_LENGTH - 1, 0) : start][::-1])
    after = _ADJACENT_PART.match(text, end)
    if not before and not after:
        return False
    name_end = after.end() if after else end
    words = split_words(text[start - (before.end() if before else 0) : name_end])
    has_honorific = HONORIFIC.match(text, name_end) is not None
    if before:
        is_initial = not _PART.fullmatch(before[1])
        return is_initial or words[0].is_personal_name or (has_honorific and words[0].pos[2] != "地名")
    return words[0].is_personal_name and (has_honorific or words[-1].is_personal_name)

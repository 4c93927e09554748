"""Readings, translations and other names in parentheses: 滑走路（かっそうろ、英: runway）."""

import re
from collections.abc import Iterator
from functools import lru_cache

from extractor.coref.resolver.phrases import PARENTHETICAL, MentionPair, NounPhrase
from extractor.languages.ja.characters import HIRAGANA, KATAKANA
from extractor.languages.ja.words import get_reading

_ITEM = re.compile(
    r"(?:[^、,，;；/／:：]++[:：])?[\s「]*+(?P<name>[^、,，;；/／:：「」（(]*[^、,，;；/／:：「」（(\s])"
)
_READING = re.compile(f"(?=.*[{HIRAGANA}])[{HIRAGANA}{KATAKANA}・ 　]+")
_LATIN_WORD = re.compile(r"[A-Za-zÀ-ɏＡ-Ｚａ-ｚ][A-Za-zÀ-ɏＡ-Ｚａ-ｚ.'-]*")
_NOT_A_NAME = re.compile(f"[0-9０-９]|[{HIRAGANA}]|語$|代表$|時間$|^JST$|^以下$|^[現旧]・")
_TIME_ZONES = ("UTC", "JST", "GMT")
_DEVOICING_TABLE = str.maketrans(
    "がぎぐげござじずぜぞだぢづでどばびぶべぼぱぴぷぺぽっ", "かきくけこさしすせそたちつてとはひふへほはひふへほつ"
)
_HIRAGANA_TABLE = {code_point: code_point - 0x60 for code_point in range(ord("ァ"), ord("ヶ") + 1)}


def find_gloss_pairs(text: str, phrases: list[NounPhrase]) -> Iterator[MentionPair]:
    for phrase in phrases:
        parenthetical = PARENTHETICAL.match(text, phrase.end + text.startswith(("」", "』"), phrase.end))
        if parenthetical is None or phrase.is_parenthetical or any(word.pos[1] == "数詞" for word in phrase.words[-2:]):
            continue
        for item in _ITEM.finditer(text, *parenthetical.span("inside")):
            name, (start, end) = item["name"], item.span("name")
            if _READING.fullmatch(name):
                yield phrase.offsets, (start, end)
                yield from _align_readings(text, phrase, start, end)
            elif _LATIN_WORD.match(name) and not name.startswith(_TIME_ZONES):
                yield phrase.offsets, (start, end)
                yield from _align_translations(text, phrase, start, end)
            elif not _NOT_A_NAME.search(name) and not _is_location(phrase, name):
                yield phrase.offsets, (start, end)


def _is_location(phrase: NounPhrase, name: str) -> bool:
    """After a proper name, a parenthetical is usually a location or affiliation: バグダード（イラク）."""
    is_proper_name = phrase.words[-1].pos[1] == "固有名詞" or name.endswith(tuple("都道府県市区町村"))
    return is_proper_name and not set(name) & set(phrase.words[0].text[:1])


def _align_readings(text: str, phrase: NounPhrase, start: int, end: int) -> Iterator[MentionPair]:
    """Pair each modifier with its prefix of the reading, matching forward, or else backward."""
    gloss = _normalize_kana(text[start:end])
    readings = [_get_normalized_reading(word.text) for word in phrase.words]
    ends: dict[int, int] = {}
    offset = len(gloss)
    for word, word_reading in zip(phrase.words[::-1], readings[::-1], strict=True):
        offset = len(gloss[:offset].rstrip(" 　・"))
        ends[word.end] = offset
        if not gloss.endswith(word_reading, 0, offset):
            break
        offset -= len(word_reading)
    offset = 0
    for word, word_reading in zip(phrase.words, readings, strict=True):
        offset = len(gloss) - len(gloss[offset:].lstrip(" 　・"))
        if not gloss.startswith(word_reading, offset):
            break
        ends[word.end] = offset = offset + len(word_reading)
    for modifier in phrase.find_modifiers():
        if 0 < ends.get(modifier[1], 0) < len(gloss):
            yield modifier, (start, start + ends[modifier[1]])


def _align_translations(text: str, phrase: NounPhrase, start: int, end: int) -> Iterator[MentionPair]:
    spans = list(phrase.find_modifiers())
    latin_word_ends = [word.end() for word in _LATIN_WORD.finditer(text, start, end)][:-1]
    if len(spans) == len(latin_word_ends):
        yield from ((modifier, (start, word_end)) for modifier, word_end in zip(spans, latin_word_ends, strict=True))


@lru_cache(maxsize=1 << 14)
def _get_normalized_reading(word: str) -> str:
    return _normalize_kana(get_reading(word)) if word not in " 　・" else ""


def _normalize_kana(kana: str) -> str:
    """Convert to hiragana without sequential voicing: 会社 is かいしゃ alone and がいしゃ in 株式会社."""
    return kana.translate(_HIRAGANA_TABLE).translate(_DEVOICING_TABLE)

"""Resolve a bare surname to a full name: 鈴木宗男 for 鈴木氏, ジョージ・W・ブッシュ for ブッシュ大統領."""

import re
from collections.abc import Callable
from functools import lru_cache

from extractor.languages.ja.characters import HIRAGANA, KANJI, KATAKANA
from extractor.languages.ja.words import is_known_surname, split_words

type NameMatcher = Callable[[str, int, int, bool], tuple[int, int] | None]

# These bound the work per surname, which keeps the total linear in the text length.
MAX_DISTANCE = 20_000  # characters searched before a surname
MAX_OCCURRENCES = 16  # earlier occurrences of a surname that are examined

_HONORIFICS = (
    "氏|さん|様|君|くん|ちゃん|先生|夫人|容疑者|被告|受刑者|死刑囚|選手|投手|捕手|内野手|外野手|騎手|監督|コーチ|主将|"
    "首相|総理|大統領|主席|総書記|総統|国王|大臣|外相|長官|議長|議員|知事|市長|町長|村長|区長|代表|総裁|党首|幹事長|"
    "委員長|理事長|会長|社長|頭取|教授|博士|学長|弁護士|裁判長|記者|大使|報道官|将軍"
)
HONORIFIC = re.compile(f"(?:前|元|副|新|次期|名誉|官房|国務|国防|衆院|参院)?(?:{_HONORIFICS})")

NAME_DOTS = "・･＝="
_GIVEN_NAME = re.compile(
    f"(?![はがをにのともでへ][^{HIRAGANA}]|{HONORIFIC.pattern}|[都府県市区町村][^{KANJI}])"
    f"[ 　]?[{KANJI}{HIRAGANA}{KATAKANA}]{{1,6}}"
)
_JOB_TITLE_SUFFIXES = ("相", "長", "官", "側", "自身", "本人")
_PLACE_SUFFIXES = tuple("都道府県市区町村")
_REVERSED_FORENAMES = re.compile(f"(?:[{NAME_DOTS}][{KATAKANA}A-ZＡ-Ｚ.]{{1,20}}){{1,5}}")
_AFTER_DOT = re.compile(f"[{NAME_DOTS}]([{KATAKANA}]+)")
_KATAKANA_LETTER = re.compile(f"[{KATAKANA}]")
_KANJI_NAME = re.compile(f"[{KANJI}][{KANJI}ノヶケ]{{0,3}}")
_SURNAME = re.compile(f"({_KANJI_NAME.pattern}?|[{KATAKANA}]{{2,20}})(?:{HONORIFIC.pattern})?")


def extract_surname(name: str) -> str | None:
    """Return `name` without its honorific if it has the shape of a surname, or else None."""
    match = _SURNAME.fullmatch(name)
    return match[1] if match else None


class FullNameFinder:
    """Searches backward from each surname of one text, in text order. No range is searched twice per surname."""

    def __init__(self, text: str) -> None:
        self._text = text
        self._search_offsets: dict[str, int] = {}
        self._full_names: dict[str, tuple[int, int]] = {}
        self._words_after_dots = set(_AFTER_DOT.findall(text))

    def find_full_name(self, surname: str, start: int) -> tuple[int, int] | None:
        """Return the offsets of the nearest full name before `start`, if the surname at `start` is bare."""
        text, end = self._text, start + len(surname)
        is_foreign = "ァ" <= surname <= "ヾ"
        if is_foreign and surname not in self._words_after_dots:
            return None
        min_offset = self._search_offsets.get(surname, 0)
        # Beyond this length, a cached dictionary lookup is cheaper than the search.
        is_long_search = start - min_offset > 1000 and not is_foreign and surname not in self._full_names
        if is_long_search and not (is_known_surname(surname) or HONORIFIC.match(text, end)):
            return None
        min_offset = max(min_offset, start - MAX_DISTANCE)
        self._search_offsets[surname] = start
        offset = text.rfind(surname, min_offset, start)
        if offset >= 0:
            self._search_backward(
                surname, offset, min_offset, start, _match_foreign_name if is_foreign else _match_japanese_name
            )
        span = self._full_names.get(surname)
        return span if span and _is_bare_surname(text, end) else None

    def _search_backward(self, surname: str, offset: int, min_offset: int, start: int, match_name: NameMatcher) -> None:
        has_honorific = HONORIFIC.match(self._text, start + len(surname)) is not None
        for _ in range(MAX_OCCURRENCES):
            span = match_name(self._text, offset, offset + len(surname), has_honorific)
            if span and span[1] <= start:
                self._full_names[surname] = span
                return
            offset = self._text.rfind(surname, min_offset, offset)
            if offset < 0:
                return


def _is_bare_surname(text: str, end: int) -> bool:
    """Return False if the surname that ends at `end` starts another name: 鈴木一郎, 鈴木商店, 千葉県."""
    if HONORIFIC.match(text, end) or not (suffix := _KANJI_NAME.match(text, end)):
        return True
    # A longer honorific: 鈴木財務相, 鈴木元衆議院議員.
    is_job_title = suffix[0].endswith(_JOB_TITLE_SUFFIXES) or HONORIFIC.search(text, end, suffix.end() + 3) is not None
    return (
        is_job_title and not suffix[0].startswith(_PLACE_SUFFIXES) and not _get_full_name_length("", "鈴木", suffix[0])
    )


def _match_japanese_name(text: str, start: int, end: int, has_honorific: bool) -> tuple[int, int] | None:
    given_name = _GIVEN_NAME.match(text, end)
    if given_name is None or not (has_honorific or is_known_surname(text[start:end])):
        return None
    # The preceding character prevents 田中角栄 from matching as a full name of 中.
    length = _get_full_name_length(text[start - 1 : start], text[start:end], given_name[0])
    return (start, start + length) if length else None


@lru_cache(maxsize=1 << 12)
def _get_full_name_length(left_context: str, surname: str, right_context: str) -> int:
    words = [
        word
        for word in split_words(left_context + surname + right_context)
        if word.start >= len(left_context) and word.text.strip()
    ]
    if len(words) < 2 or words[0].text != surname or words[0].pos[1] != "固有名詞":
        return 0
    if words[1].is_personal_name and words[1].pos[3] != "姓":
        return words[1].end - len(left_context)
    # A given name that the dictionary lacks is recognized by the honorific after it.
    honorific = HONORIFIC.search(right_context)
    given_name = right_context[: honorific.start()].strip() if honorific else ""
    is_unknown_name = (
        len(words[1].text) == 1
        and words[1].pos[0] == "名詞"
        and len(given_name) > 1
        and _KANJI_NAME.fullmatch(given_name)
    )
    return len(surname) + honorific.start() if honorific and is_unknown_name and words[0].is_personal_name else 0


def _match_foreign_name(text: str, start: int, end: int, has_honorific: bool) -> tuple[int, int] | None:
    if start == 0 or text[start - 1] not in NAME_DOTS or _KATAKANA_LETTER.match(text, end):
        return None
    forenames = _REVERSED_FORENAMES.match(text[max(start - 105, 0) : start][::-1])
    if forenames is None:
        return None
    name_start = start - forenames.end()
    return (
        (name_start, end)
        if is_foreign_person(text[name_start:end], has_honorific or bool(HONORIFIC.match(text, end)))
        else None
    )


@lru_cache(maxsize=1 << 12)
def is_foreign_person(name: str, has_honorific: bool) -> bool:
    """Dots also join places and English phrases: アメリカ・ニューヨーク, キング・オブ・ポップ."""
    words = split_words(name)
    if words[0].pos[3] == "国" or any(word.text in ("オブ", "ザ", "アンド") for word in words):
        return False
    return has_honorific or (words[-1].pos[2] != "地名" and (words[0].is_personal_name or words[-1].is_personal_name))

"""Abbreviations and short forms of organization and place names."""

import re
from functools import lru_cache

from extractor.languages.ja.words import split_words

MAX_NAME_LENGTH = 40
ALIAS_PREFIX_CHARACTERS = "(（「、:： 下称"  # the last character of `_ALIAS_PREFIX`

_LEGAL_FORM = "株式会社|有限会社|合同会社|(?:一般|公益)?(?:社団|財団)法人|学校法人|独立行政法人"
_ENTITY_TYPE = "自動車|電機|電器|グループ|ホールディングス|社|(?:民主|連邦)?共和国|王国|合衆国"
_NAME_WITH_LEGAL_FORM = re.compile(
    f"(?:{_LEGAL_FORM})(.{{2,}})|(.{{2,}}?)(?:{_LEGAL_FORM})|([ァ-ーA-Za-z]{{2,}})(?:{_ENTITY_TYPE})"
)
_ACRONYM = re.compile("[A-ZＡ-Ｚ][A-ZＡ-Ｚ0-9０-９&]{1,9}")
_ALIAS_PREFIX = re.compile(" ?[(（](?:(?:以下|略称|通称)[、:：]? ?)?「?")
_UNABBREVIATED_POS = ("数詞", "助詞")


def strip_legal_form(name: str) -> str | None:
    """Return `name` without its legal form or entity type (トヨタ for トヨタ自動車), or None if it has neither."""
    match = _NAME_WITH_LEGAL_FORM.fullmatch(name)
    return match[match.lastindex or 0] if match else None


def is_parenthetical_alias(text: str, previous_span: tuple[int, int], start: int, end: int) -> bool:
    """Match 世界保健機関（WHO）, WHO（世界保健機関） and 日本放送協会（以下、協会）, but not バグダード（イラク）."""
    prefix = _ALIAS_PREFIX.fullmatch(text, previous_span[1], start)
    if prefix is None or not text.startswith((")", "）", "」", "、"), end):
        return False
    if prefix[0].strip(" (（「"):
        return True
    full_name, acronym = text[previous_span[0] : previous_span[1]], text[start:end]
    if _ACRONYM.fullmatch(full_name):
        full_name, acronym = acronym, full_name
    # The acronym may also be an affiliation or a country: 鈴木宗男（NHK）, テキサス（USA）.
    return len(full_name) > 3 and bool(_ACRONYM.fullmatch(acronym)) and _is_expanded_name(full_name)


@lru_cache(maxsize=1 << 12)
def _is_expanded_name(name: str) -> bool:
    words = split_words(name[-MAX_NAME_LENGTH:])
    return len(words) > 1 and words[-1].pos[2] not in ("人名", "地名")


@lru_cache(maxsize=1 << 12)
def is_abbreviation(short_form: str, name: str) -> bool:
    """Return whether `short_form` consists of prefixes of the words of `name`: 厚労省 of 厚生|労働|省."""
    characters = iter(name)
    if short_form in name or not all(character in characters for character in short_form):
        return False
    words = split_words(name)
    if any(tag in word.pos for word in words for tag in _UNABBREVIATED_POS):
        return False
    # Each state is (characters matched, words truncated, words skipped).
    states = {(0, 0, 0)}
    for index, word in enumerate(words):
        next_states = {
            (matched_length, truncated_count, skipped_count + 1)
            for matched_length, truncated_count, skipped_count in states
            if index
        }
        for matched_length, truncated_count, skipped_count in states:
            # Loanwords keep two syllables: テレ朝, サンスポ.
            for length in range(
                1 + ("ァ" <= word.text <= "ヾ"), min(len(word.text), len(short_form) - matched_length) + 1
            ):
                if short_form.startswith(word.text[:length], matched_length):
                    next_states.add(
                        (matched_length + length, truncated_count + (length < len(word.text)), skipped_count)
                    )
        states = next_states
    # With fewer than two truncated words it is a different name: 日本軍 of 日本|陸軍, 東アジア of 東南|アジア.
    return any(
        matched_length == len(short_form) and truncated_count > 1 and skipped_count <= len(short_form)
        for matched_length, truncated_count, skipped_count in states
    )

"""Coreference of Japanese names. `link` uses it to link each entity once."""

from bisect import bisect_right
from collections.abc import Sequence
from dataclasses import dataclass
from enum import StrEnum
from functools import lru_cache
from operator import itemgetter

from extractor.languages.ja.abbreviations import (
    ALIAS_PREFIX_CHARACTERS,
    MAX_NAME_LENGTH,
    is_abbreviation,
    is_parenthetical_alias,
    strip_legal_form,
)
from extractor.languages.ja.people import FullNameFinder, extract_surname

type Name = tuple[int, int, str | None]  # start, end, and the target title if known

# An abbreviation is compared with this many of the latest names with its initial, which keeps the time linear.
MAX_EXPANSIONS = 8


class AntecedentKind(StrEnum):
    SAME_TEXT = "same_text"
    SAME_TARGET = "same_target"
    SHORT_FORM = "short_form"
    ABBREVIATION = "abbreviation"


@dataclass(frozen=True, slots=True)
class Antecedent:
    """An earlier mention. `index` is its index in `names`, or None for a full name found only in the text."""

    start: int
    end: int
    index: int | None
    kind: AntecedentKind


def find_antecedents(text: str, names: Sequence[Name]) -> list[Antecedent | None]:
    """Return the antecedent of each of `names`, which must be in text order, or None for a first mention."""
    antecedents: list[Antecedent | None] = []
    index_by_text: dict[str, int] = {}
    same_text_antecedents: dict[str, Antecedent] = {}  # shared by all repetitions of a text
    index_by_title: dict[str | None, int] = {}
    index_by_short_name: dict[str, int] = {}
    names_by_initial: dict[str, list[tuple[str, str | None, int]]] = {}
    finder = FullNameFinder(text)

    def create_antecedent(index: int, kind: AntecedentKind) -> Antecedent:
        if first := antecedents[index]:
            return Antecedent(first.start, first.end, first.index, kind)
        return Antecedent(names[index][0], names[index][1], index, kind)

    for index, (start, end, title) in enumerate(names):
        name = text[start:end]
        surname, short_name, initial = _get_name_keys(name)
        # This rule comes first, because the target of a bare surname is most likely another person.
        if surname and (span := finder.find_full_name(surname, start)):
            antecedents.append(Antecedent(*span, _find_name_index(span, names), AntecedentKind.SHORT_FORM))
            continue
        if name in index_by_text:
            antecedents.append(
                same_text_antecedents.get(name)
                or same_text_antecedents.setdefault(
                    name, create_antecedent(index_by_text[name], AntecedentKind.SAME_TEXT)
                )
            )
            continue

        antecedent = None
        if title and title in index_by_title:
            antecedent = create_antecedent(index_by_title[title], AntecedentKind.SAME_TARGET)
        elif name in index_by_short_name and _may_share_target(name, title, names[index_by_short_name[name]][2]):
            antecedent = create_antecedent(index_by_short_name[name], AntecedentKind.SHORT_FORM)
        elif (
            index
            and text[start - 1] in ALIAS_PREFIX_CHARACTERS
            and is_parenthetical_alias(text, names[index - 1][:2], start, end)
        ):
            antecedent = create_antecedent(index - 1, AntecedentKind.ABBREVIATION)
        elif (
            initial in names_by_initial
            and (expansion_index := _find_expansion(name, title, names_by_initial[initial])) is not None
        ):
            antecedent = create_antecedent(expansion_index, AntecedentKind.ABBREVIATION)
        antecedents.append(antecedent)
        index_by_text[name] = index_by_title[title] = index
        if short_name:
            index_by_short_name[short_name] = index
        if 3 < end - start <= MAX_NAME_LENGTH:
            names_by_initial.setdefault(initial, []).append((name, title, index))
    return antecedents


@lru_cache(maxsize=1 << 16)
def _get_name_keys(name: str) -> tuple[str | None, str | None, str]:
    return extract_surname(name), strip_legal_form(name) if 3 < len(name) <= MAX_NAME_LENGTH else None, name[:1]


def _find_name_index(span: tuple[int, int], names: Sequence[Name]) -> int | None:
    index = bisect_right(names, span[0], key=itemgetter(0)) - 1
    return index if index >= 0 and names[index][0] == span[0] and names[index][1] >= span[1] else None


def _find_expansion(short_form: str, title: str | None, expansions: list[tuple[str, str | None, int]]) -> int | None:
    second, last = short_form[1:2], short_form[-1]
    for name, full_title, index in expansions[: -MAX_EXPANSIONS - 1 : -1]:
        if (
            last in name
            and second in name
            and _may_share_target(short_form, title, full_title)
            and is_abbreviation(short_form, name)
        ):
            return index
    return None


def _may_share_target(short_form: str, title: str | None, full_title: str | None) -> bool:
    """東大 with the target 東京大学 is not 東北大学. A title equal to the short form may be an unresolved redirect."""
    return title is None or title == full_title or (title == short_form and len(short_form) > 2)

"""What MediaWiki assumes about a wiki that says nothing else: namespace names, prefixes and the link trail."""

import re
import tomllib
import unicodedata
from functools import cache
from pathlib import Path
from typing import NamedTuple

MAIN_NAMESPACE, FILE_NAMESPACE, TEMPLATE_NAMESPACE, CATEGORY_NAMESPACE = 0, 6, 10, 14

_SUBJECT_NAMESPACES = {"User": 2, "Project": 4, "File": 6, "Image": 6, "MediaWiki": 8, "Template": 10, "Help": 12}
CANONICAL_NAMESPACES = {
    "Media": -2,
    "Special": -1,
    "Talk": 1,
    "Category": 14,
    "Category talk": 15,
    **_SUBJECT_NAMESPACES,
    **{f"{name} talk": namespace_id + 1 for name, namespace_id in _SUBJECT_NAMESPACES.items()},
}

_DATA_DIRECTORY = Path(__file__).parent / "data"
_CHINESE_LANGUAGES = {"zh", "gan", "wuu", "yue", "lzh", "hsn"}
# These attach particles or whole words directly to a link, so MediaWiki keeps its English link trail for them.
_ASCII_TRAIL_LANGUAGES = {"ja", "ko", "th", "lo", "km", "my", "bo", "dz", "shn", "mnw"}
# The blocks of the alphabets that separate words with spaces: Latin to Sinhala, Georgian, Ethiopic and extensions.
_SPACED_ALPHABET_RANGES = ((0x61, 0x7A), (0xDF, 0xDFF), (0x10A0, 0x10FF), (0x1200, 0x139F), (0x1E00, 0x1FFF))


class LocalNames(NamedTuple):
    namespaces: dict[str, int]
    redirect_words: list[str]


@cache
def get_interwiki_prefixes(group: str) -> tuple[str, ...]:
    """Return the prefixes of `group`, a key of data/interwiki.toml."""
    groups = tomllib.loads((_DATA_DIRECTORY / "interwiki.toml").read_text(encoding="utf-8"))
    return tuple(prefix.replace("_", " ") for prefix in groups[group].split())


@cache
def get_local_names(language: str) -> LocalNames:
    """Return MediaWiki's names in `language`, or in its primary language if it has none of its own."""
    lines = (_DATA_DIRECTORY / "languages.tsv").read_text(encoding="utf-8").splitlines()
    rows = dict(line.split("\t", 1) for line in lines if "\t" in line)
    row = rows.get(language) or rows.get(get_primary_language(language)) or "\t\t\t"
    *name_columns, redirect_words = ([name for name in column.split("|") if name] for column in row.split("\t"))
    columns = zip((FILE_NAMESPACE, TEMPLATE_NAMESPACE, CATEGORY_NAMESPACE), name_columns, strict=True)
    return LocalNames({name: namespace_id for namespace_id, names in columns for name in names}, redirect_words)


def get_primary_language(language: str) -> str:
    return language.partition("-")[0].lower()


@cache
def get_default_link_trail(language: str) -> str:
    """Return the contents of a regular expression's character class: the letters that continue a link's label."""
    primary_language = get_primary_language(language)
    if primary_language in _CHINESE_LANGUAGES:
        return ""
    if primary_language in _ASCII_TRAIL_LANGUAGES:
        return "a-z"
    characters = (chr(code) for first, last in _SPACED_ALPHABET_RANGES for code in range(first, last + 1))
    return re.escape("".join(filter(_is_trail_character, characters)))


def _is_trail_character(character: str) -> bool:
    return unicodedata.category(character) in ("Ll", "Lo", "Mn", "Mc")

"""The steps of title normalization, as MediaWiki applies them."""

import html
import re
import unicodedata
from urllib.parse import unquote

MAX_TITLE_BYTES = 255

_ENTITY = re.compile(r"&(?:\w{2,32}|#\d{1,8}|#[xX][0-9a-fA-F]{1,8});", re.ASCII)
_SPACES = re.compile(r"[ _\xa0\u1680\u180e\u2000-\u200a\u2028\u2029\u202f\u205f\u3000]+")
_DIRECTION_MARKS = re.compile(r"[\u200e\u200f\u202a-\u202e]")
_ILLEGAL = re.compile(r"[<>\[\]{}|\x00-\x1f\x7f\ud800-\udfff\ufffd]|^\.\.?(?:/|$)|^:")
_DOTTED_I_LANGUAGES = {"tr", "az", "kaa"}


def decode_target(target: str) -> str:
    """Return `target` without escapes, its #fragment and a leading colon, with underscores as single spaces."""
    if "%" in target:
        target = unquote(target)
    if "&" in target:
        target = _ENTITY.sub(lambda entity: html.unescape(entity[0]), target)
    title = unicodedata.normalize("NFC", target.partition("#")[0])
    return _SPACES.sub(" ", _DIRECTION_MARKS.sub("", title)).strip().removeprefix(":").lstrip()


def normalize_name(name: str) -> str:
    """Return the case-insensitive form in which prefixes and template names are compared."""
    return _SPACES.sub(" ", name).strip().lower()


def is_legal_title(title: str) -> bool:
    return bool(title) and not _ILLEGAL.search(title) and len(title.encode()) <= MAX_TITLE_BYTES


def capitalize_first_letter(title: str, primary_language: str) -> str:
    first = title[:1]
    capital = "İ" if first == "i" and primary_language in _DOTTED_I_LANGUAGES else first.upper()
    # ß has no single-letter capital. Wikis capitalize neither Georgian nor ƛ and ɤ (uncased until Unicode 16).
    is_uncased = len(capital) != 1 or "ა" <= first <= "ჿ" or first in "ƛɤ"
    return title if is_uncased else capital + title[1:]


def normalize_page_title(title: str) -> str:
    """Return the title of a page in a site directory, where any character is legal."""
    return " ".join(unicodedata.normalize("NFC", title).split())

"""Finds the words and phrases that a line break divides, so that no fragment of them is linked."""

import re
from collections.abc import Callable, Container

from extractor.formats.spans import Span

MAX_WORD_LENGTH = 30

_KATAKANA = "ァ-ヿｦ-ﾟ"
_KANJI = "一-鿿㐀-䶿々〆"
_LETTER = "[^\\W\\dぁ-ゖ_]"
_LINE_BREAK = re.compile(rf"\n(?:(?<=(?:{_LETTER}|[・-])\n)|(?<=(?:{_LETTER}|[・-])\r\n))[ \t]*+(?={_LETTER}|・)")
_WORD = re.compile(rf"(?P<katakana>[{_KATAKANA}]++)|(?P<kanji>[{_KANJI}]++)|(?P<spaced>-?[^\W\d\u2e80-\uffef]++)")


def find_wrapped_phrases(text: str, block_ends: Container[int], is_known_phrase: Callable[[str], bool]) -> list[Span]:
    """Return the spans of `text` that are wrapped words or phrases. Line feeds at `block_ends` divide none."""
    spans = []
    for line_break in _LINE_BREAK.finditer(text):
        start, end = line_break.start() - (text[line_break.start() - 1] == "\r"), line_break.end()
        if start in block_ends:
            continue
        before = _WORD.match(text[max(start - MAX_WORD_LENGTH, 0) : start][::-1])
        after = _WORD.match(text, end, end + MAX_WORD_LENGTH)
        if before and after and _is_wrapped(before, after, is_known_phrase):
            spans.append((start - before.end(), after.end()))
    return spans


def _is_wrapped(before: re.Match[str], after: re.Match[str], is_known_phrase: Callable[[str], bool]) -> bool:
    first, second = before[0][::-1], after[0]
    if before.lastgroup == after.lastgroup == "spaced":
        return first.endswith("-") or is_known_phrase(f"{first} {second}")
    if is_known_phrase(first + second):
        return True
    # One run of a script continues across the break, unless each side is a phrase of its own, as in a list.
    is_same_script = before.lastgroup == after.lastgroup
    return is_same_script and not (is_known_phrase(first.strip("・")) and is_known_phrase(second.strip("・")))

"""Noun phrase chunking for Japanese: runs of nouns with their prefixes and suffixes."""

import re
from collections.abc import Iterator
from itertools import pairwise
from typing import NamedTuple

from extractor.corpus.document import Offsets
from extractor.languages.ja.abbreviations import strip_legal_form
from extractor.languages.ja.characters import HIRAGANA, KATAKANA
from extractor.languages.ja.people import HONORIFIC, NAME_DOTS
from extractor.languages.ja.words import Word

type MentionPair = tuple[Offsets, Offsets]

MAX_PHRASE_WORDS = 20
PARENTHETICAL = re.compile(r"[ 　]?[（(](?P<inside>(?:[^（()）\n]|[（(][^（()）\n]{0,100}+[）)]){1,300}+)[）)]")
_CONNECTORS = NAME_DOTS + " 　-"
_NAME_LETTER = re.compile(f"[{KATAKANA}A-Za-zÀ-ɏＡ-Ｚａ-ｚ]")
_FORMAL_NOUN = re.compile(f"[{HIRAGANA}]+|[事物為他方点等的]|一[種部]")
_SENTENCE_TERMINATORS = frozenset("。！？\n")


class NounPhrase(NamedTuple):
    words: list[Word]
    sentence_index: int
    is_parenthetical: bool
    next_offset: int  # after the phrase and any closing quote or parenthetical

    @property
    def start(self) -> int:
        return self.words[0].start

    @property
    def end(self) -> int:
        return self.words[-1].end

    @property
    def offsets(self) -> Offsets:
        return self.words[0].start, self.words[-1].end

    def find_modifiers(self) -> Iterator[Offsets]:
        """Yield the prefixes that are nouns themselves: 鎌倉 in 鎌倉幕府."""
        for word, next_word in pairwise(self.words):
            if word.pos[0] in ("名詞", "接尾辞") and word.pos[1] != "数詞" and next_word.pos[0] != "接尾辞":
                yield self.start, word.end

    def find_referring_modifiers(self, text: str) -> Iterator[Offsets]:
        """Yield the prefixes that are proper names, unless they name the whole phrase (鈴木 in 鈴木氏)."""
        short_name = strip_legal_form(text[self.start : self.end])
        for word, next_word in pairwise(self.words):
            is_continued = next_word.is_personal_name or next_word.pos[0] == "接尾辞" or next_word.text in _CONNECTORS
            is_full_name = text[self.start : word.end] == short_name or HONORIFIC.fullmatch(text, word.end, self.end)
            if word.pos[1] == "固有名詞" and not is_continued and not is_full_name:
                yield self.start, word.end

    def is_referring(self, text: str) -> bool:
        """Return False for times, amounts, pronouns, formal nouns (こと) and verbal nouns used as verbs (発表する)."""
        head = self.words[-1]
        if head.pos[0] == "代名詞" or head.pos[2] in ("副詞可能", "形状詞可能") or self.words[0].pos[1] == "数詞":
            return False
        is_verb = head.pos[2].startswith("サ変") and text.startswith(("す", "し", "さ", "でき"), self.end)
        return not is_verb and not _FORMAL_NOUN.fullmatch(text, self.start, self.end)


def find_noun_phrases(text: str, words: list[Word]) -> list[NounPhrase]:
    phrases = []
    run: list[Word] = []
    sentence_index = parenthetical_end = 0

    def close_phrase() -> None:
        while run and not _can_end_phrase(run[-1]):
            run.pop()
        if run:
            phrases.append(
                NounPhrase(
                    run[:], sentence_index, run[0].start < parenthetical_end, _skip_parenthetical(text, run[-1].end)
                )
            )
        run.clear()

    for word in words:
        # 昨日 in 昨日鈴木氏は is an adverb, not part of the name.
        if len(run) == MAX_PHRASE_WORDS or (
            run and _is_adverb(run) and (word.pos[1] == "固有名詞" or run[-1].text == "ため")
        ):
            close_phrase()
        if _is_nominal(word) or (run and _is_connector(text, run[-1], word)):
            run.append(word)
            continue
        close_phrase()
        if word.start >= parenthetical_end:
            sentence_index += word.text[0] in _SENTENCE_TERMINATORS
            if word.text in "（(" and (parenthetical := PARENTHETICAL.match(text, word.start)):
                parenthetical_end = parenthetical.end()
    close_phrase()
    return phrases


def _is_nominal(word: Word) -> bool:
    if word.pos[0] == "接尾辞":
        return word.pos[1] in ("名詞的", "形状詞的")
    return word.pos[0] in ("名詞", "代名詞", "接頭辞") and word.pos[1] != "助動詞語幹"


def _is_adverb(run: list[Word]) -> bool:
    return run[-1].pos[2] == "副詞可能" or (run[-1].text in "日年月" and run[0].pos[1] == "数詞")


def _can_end_phrase(word: Word) -> bool:
    return _is_nominal(word) and word.pos[0] != "接頭辞"


def _is_connector(text: str, previous_word: Word, word: Word) -> bool:
    """The dot in バラク・オバマ and the space in 足利　尊氏 are inside a name. The dot in 離陸・着陸 is not."""
    if word.text in " 　" and previous_word.is_personal_name:
        return True
    is_between_letters = _NAME_LETTER.match(text, word.start - 1) and _NAME_LETTER.match(text, word.end)
    return word.text in _CONNECTORS and bool(is_between_letters)


def _skip_parenthetical(text: str, offset: int) -> int:
    offset += text.startswith(("」", "』"), offset)
    if parenthetical := PARENTHETICAL.match(text, offset):
        offset = parenthetical.end()
    return offset + text.startswith(("」", "』", " ", "　"), offset)

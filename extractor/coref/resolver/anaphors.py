"""Simple anaphors: 彼 and 同氏 for a person, 同社 and この法律 for the latest phrase of that category."""

import re
from collections.abc import Iterator

from extractor.coref.resolver.phrases import MentionPair, NounPhrase
from extractor.corpus.document import Offsets
from extractor.languages.ja.people import HONORIFIC

MAX_SENTENCE_DISTANCE = 10
PERSON, COMPANY = "氏", "社"
PRONOUNS = ("彼", "彼女")

_ANAPHOR = re.compile("同(?:氏|[社省庁県市町村区国党局校大会店行紙誌署団軍島州駅線機法賞]|.{2,5})")
_NOT_ANAPHORS = re.compile("同[時様一じ士等意盟志期級性日年月]")
_COMPANY = re.compile("株式会社|(?:社|自動車|電機|電力|工業|製作所|商事|航空|鉄道|グループ|ホールディングス)$")
_SUBJECT_PARTICLE = re.compile("[はがも]")


def is_anaphor(phrase: str) -> bool:
    return phrase in PRONOUNS or bool(_ANAPHOR.fullmatch(phrase) and not _NOT_ANAPHORS.match(phrase))


def find_anaphor_pairs(text: str, phrases: list[NounPhrase]) -> Iterator[MentionPair]:
    # By category: the offsets, the sentence index, and whether it is the subject.
    latest_mentions: dict[str, tuple[Offsets, int, bool]] = {}
    for phrase in phrases:
        name = text[phrase.start : phrase.end]
        expected_category, offsets = None, phrase.offsets
        if name in PRONOUNS:
            expected_category = PERSON
        elif name[0] == "同" and not _NOT_ANAPHORS.match(name):
            # 同社 in 同社幹部, and 同大統領 rather than 同大.
            ends = [word.end for word in phrase.words[:4] if text[phrase.start + 1 : word.end] in latest_mentions]
            if ends:
                expected_category, offsets = text[phrase.start + 1 : ends[-1]], (phrase.start, ends[-1])
        elif text.endswith("この", 0, phrase.start) and phrase.is_referring(text):
            expected_category = phrase.words[-1].text
        if (
            expected_category in latest_mentions
            and phrase.sentence_index - latest_mentions[expected_category][1] <= MAX_SENTENCE_DISTANCE
        ):
            yield latest_mentions[expected_category][0], offsets
        elif not phrase.is_parenthetical and not is_anaphor(name):
            is_subject = _SUBJECT_PARTICLE.match(text, phrase.next_offset) is not None
            for category, antecedent in _find_categories(text, phrase, is_subject):
                # 彼 more likely refers to the subject of a sentence than to a later name in it.
                if (
                    category != PERSON
                    or is_subject
                    or latest_mentions.get(category, (0, 0, False))[1:] != (phrase.sentence_index, True)
                ):
                    latest_mentions[category] = antecedent, phrase.sentence_index, is_subject


def _find_categories(text: str, phrase: NounPhrase, is_subject: bool) -> Iterator[tuple[str, Offsets]]:
    words, name = phrase.words, text[phrase.start : phrase.end]
    yield words[-1].text, phrase.offsets
    for index, word in enumerate(words):
        # 同市 can refer to 北海道札幌市, and 同省 to the prefix of 厚生労働省幹部.
        if index and word.pos[1] != "数詞":
            yield word.text, (phrase.start, word.end)
            yield word.text[-1], (phrase.start, word.end)
        if word.pos[3] == "国" and len(words) == 1:
            yield "国", phrase.offsets
    if words[-1].text == "大学":
        yield "大", phrase.offsets
    honorific = HONORIFIC.search(name, 1)
    has_honorific = honorific and honorific.end() == len(name) and any(word.pos[1] == "固有名詞" for word in words)
    if words[-1].is_personal_name or has_honorific:
        yield PERSON, phrase.offsets
    elif _COMPANY.search(name) or (is_subject and words[-1].pos[1:3] == ("固有名詞", "一般")):
        yield COMPANY, phrase.offsets

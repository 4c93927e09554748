"""Predicate nominals, naming verbs and apposition: 「XはYである」, 「XをYと呼ぶ」, 「YであるX」."""

import re
from collections.abc import Iterator
from itertools import groupby, pairwise

from extractor.coref.resolver.phrases import MentionPair, NounPhrase

_TOPIC_PARTICLE = re.compile("(?:と|というの)?は")
_COPULA = re.compile("でも?あ(?:る[。がと]|り|った[。が]|って)|だ(?:った)?[。が]|です")
_SENTENCE_END = re.compile(r"[。．\n]|\Z")
_DEFINITION = re.compile(
    "で[、，]|を(?:いう|いい|言う|言い|指す|指し|さす|さし|意味する)|の(?:こと|事|総称|呼称|名称|通称)"
)
_NAMING_VERB = re.compile("(?:など)?と(?:も?(?:呼|よば|よぶ|称|表記|略|訳)|も(?:いう|言う|いわ|言わ|。))")
_QUOTATIVE = re.compile("と(?:いう|言う)[。が]")
_TREATED_AS = re.compile("と(?:し|する|いう|言う)")
_APPOSITION = re.compile("(?:である|と呼ばれる|、?すなわち)[「『]?")
_DISJUNCTION = re.compile("[、，]?(?:または|又は|あるいは|もしくは|ないし)[、，]?[「『]?")
_OBJECT_PARTICLE = re.compile("を、?[「『]?")
_SINGLE_CLAUSE = re.compile("(?:と|というの)?は、?[^「、がを]{0,40}「?")
_NAME_LABELS = ("通称", "略称", "別名", "別称", "旧称", "愛称", "正式名称", "本名")
_ROLES = ("中心", "主", "はじめ", "始め", "初め")  # 東京を中心とする
_MODAL_NOUNS = ("わけ", "はず", "ため", "予定", "見込み", "見通し", "方針", "模様", "程度", "同義")


def find_predicate_pairs(text: str, phrases: list[NounPhrase]) -> Iterator[MentionPair]:
    """If the first sentence is a definition, its subject is the default topic. Other text gets stricter rules."""
    main_phrases = (phrase for phrase in phrases if not phrase.is_parenthetical)
    sentences = [list(group) for _, group in groupby(main_phrases, key=lambda phrase: phrase.sentence_index)]
    subject = _find_defined_subject(text, sentences[0]) if sentences else None
    for sentence in sentences:
        topic = None if sentence is sentences[0] else subject
        for left, right in pairwise(sentence):
            if _are_apposed(text, left, right, is_encyclopedic=subject is not None):
                yield left.offsets, right.offsets
        for phrase in sentence:
            if _TOPIC_PARTICLE.match(text, phrase.next_offset):
                if subject and text.endswith(_NAME_LABELS, phrase.start, phrase.end):
                    yield subject.offsets, phrase.offsets
                # 現在は and 当初は are temporal adverbs, not the subject.
                if phrase.words[-1].pos[2] != "副詞可能":
                    topic = phrase
            elif topic and (_is_description(text, phrase) if subject else _is_identification(text, topic, phrase)):
                yield topic.offsets, phrase.offsets


def _find_defined_subject(text: str, first_sentence: list[NounPhrase]) -> NounPhrase | None:
    subject = next((phrase for phrase in first_sentence if _TOPIC_PARTICLE.match(text, phrase.next_offset)), None)
    if subject is None or text.startswith("とは", subject.next_offset):
        return subject
    return subject if subject is not first_sentence[-1] and _is_description(text, first_sentence[-1]) else None


def _is_identification(text: str, topic: NounPhrase, phrase: NounPhrase) -> bool:
    if not phrase.is_referring(text) or phrase.words[-1].text in _MODAL_NOUNS:
        return False
    has_predicate = _NAMING_VERB.match(text, phrase.next_offset) or _COPULA.match(text, phrase.next_offset)
    return bool(has_predicate and _SINGLE_CLAUSE.fullmatch(text, topic.next_offset, phrase.start))


def _is_description(text: str, phrase: NounPhrase) -> bool:
    head = phrase.words[-1]
    if any(pattern.match(text, phrase.next_offset) for pattern in (_NAMING_VERB, _QUOTATIVE)):
        return True
    if head.pos[2] == "形状詞可能" or head.pos[1] == "形状詞的" or head.text in _MODAL_NOUNS:
        return False
    if _SENTENCE_END.match(text, phrase.next_offset):
        # The noun in 新製品を発表。 is a verb without its する.
        return not (head.pos[2] == "サ変可能" and text.endswith(tuple("をにとが"), 0, phrase.start))
    return bool(_COPULA.match(text, phrase.next_offset) or _DEFINITION.match(text, phrase.next_offset))


def _are_apposed(text: str, left: NounPhrase, right: NounPhrase, *, is_encyclopedic: bool) -> bool:
    separator = text[left.next_offset : right.start]
    has_naming_verb = _NAMING_VERB.match(text, right.next_offset) is not None
    if _OBJECT_PARTICLE.fullmatch(separator):
        is_treated_as = _TREATED_AS.match(text, right.next_offset) is not None and right.words[-1].text not in _ROLES
        return has_naming_verb or (is_encyclopedic and is_treated_as)
    if _DISJUNCTION.fullmatch(separator):
        return has_naming_verb or (is_encyclopedic and _TOPIC_PARTICLE.match(text, right.next_offset) is not None)
    if _APPOSITION.fullmatch(separator):
        return is_encyclopedic or (left.is_referring(text) and right.is_referring(text))
    return is_encyclopedic and separator == "という"

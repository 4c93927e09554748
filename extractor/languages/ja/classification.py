"""Token classes and scripts from Sudachi's parts of speech."""

from functools import cache
from itertools import count, takewhile

import numpy as np

from extractor.arrays import BoolArray, Int8Array
from extractor.jit import inner_kernel, kernel
from extractor.languages import token_classes as tc
from extractor.languages.ja.tokenizer import get_part_of_speech
from extractor.languages.token_classes import TokenAttributes
from extractor.text.tokens import Tokens

# The longest listed prefix of Sudachi's fields applies.
_CLASS_BY_PART_OF_SPEECH = {
    "補助記号": tc.SYMBOL,
    "補助記号,句点": tc.FULL_STOP,
    "補助記号,読点": tc.COMMA,
    "補助記号,括弧開": tc.OPENING,
    "補助記号,括弧閉": tc.CLOSING,
    "空白": tc.SYMBOL,
    "記号": tc.NOUN,
    "助詞": tc.PARTICLE,
    "助動詞": tc.AUXILIARY,
    "動詞": tc.VERB,
    "接頭辞": tc.PREFIX,
    "接尾辞,名詞的": tc.SUFFIX,
    "接尾辞,形状詞的": tc.SUFFIX,
    "形状詞,一般": tc.ADJECTIVAL,
    "名詞": tc.NOUN,
    "名詞,数詞": tc.NUMERAL,
    "名詞,普通名詞,助数詞可能": tc.COUNTER,
    "名詞,普通名詞,副詞可能": tc.ADVERBIAL,
    "名詞,普通名詞,形状詞可能": tc.ADJECTIVAL,
    "名詞,普通名詞,サ変可能": tc.VERBAL,
    "名詞,普通名詞,サ変形状詞可能": tc.VERBAL,
    "名詞,固有名詞": tc.PROPER_NOUN,
    "名詞,固有名詞,地名": tc.LOCATION,
    "名詞,固有名詞,地名,国": tc.COUNTRY,
    "名詞,固有名詞,人名": tc.PERSON,
    "名詞,固有名詞,人名,姓": tc.SURNAME,
    "名詞,固有名詞,人名,名": tc.GIVEN_NAME,
}
_JOINERS = tuple(map(ord, "・=゠ -&"))
_NEWLINE, _GENITIVE_PARTICLE = map(ord, "\nの")


@cache
def get_class_table() -> Int8Array:
    """Return the token class of each of Sudachi's part-of-speech ids."""
    classes = []
    for fields in takewhile(bool, map(get_part_of_speech, count())):
        prefixes = (",".join((fields or ())[:length]) for length in range(4, 0, -1))
        listed = (_CLASS_BY_PART_OF_SPEECH[prefix] for prefix in prefixes if prefix in _CLASS_BY_PART_OF_SPEECH)
        classes.append(next(listed, tc.OTHER))
    return np.array(classes, np.int8)


@inner_kernel
def _get_script(code_point: int, rules_version: int) -> int:
    if code_point >= 0x3400 or code_point == 0x3005:
        if rules_version == 1 or code_point <= 0x9FFF or 0xF900 <= code_point <= 0xFAFF or code_point >= 0x20000:
            return tc.HAN
        return tc.OTHER_SCRIPT if 0xAC00 <= code_point <= 0xD7A3 else tc.NO_SCRIPT
    if code_point >= 0x3041:
        if code_point <= 0x309F:
            return tc.HIRAGANA
        return tc.KATAKANA if code_point <= 0x30FF and code_point != 0x30FB else tc.NO_SCRIPT
    if 0x61 <= code_point <= 0x7A or 0xC0 <= code_point <= 0x52F:
        return tc.LOWER_CASE
    return tc.UPPER_CASE if 0x41 <= code_point <= 0x5A else tc.DIGIT if 0x30 <= code_point <= 0x39 else tc.NO_SCRIPT


@inner_kernel
def _may_be_person(token_class: int, script: int) -> bool:
    return token_class >= tc.PERSON or (script == tc.KATAKANA and token_class < tc.LOCATION)


@kernel
def classify_tokens(
    tokens: Tokens, class_table: Int8Array, is_honorific: BoolArray, rules_version: int
) -> TokenAttributes:
    code_points, starts, ends, pos_ids = tokens.code_points, tokens.starts, tokens.ends, tokens.pos_ids
    classes, scripts = np.zeros(len(starts), np.int8), np.zeros(len(starts), np.int8)
    continues_name = np.zeros(len(starts), np.bool_)
    for token in range(len(starts)):
        code_point, length = np.int64(code_points[starts[token]]), ends[token] - starts[token]
        script, token_class = _get_script(code_point, rules_version), class_table[pos_ids[token]]  # type: ignore[arg-type]
        if script == tc.NO_SCRIPT:
            if code_point == _NEWLINE:
                token_class = tc.LINE_BREAK
            elif length == 1 and code_point in _JOINERS:
                token_class = tc.JOINER
            elif token_class >= tc.PREFIX:
                token_class = tc.SYMBOL
        elif code_point == _GENITIVE_PARTICLE and token_class == tc.PARTICLE:
            token_class = tc.GENITIVE
        elif script >= tc.LOWER_CASE and token_class < tc.PREFIX and length > 1:
            token_class = tc.NOUN  # Sudachi tags fragments of foreign names as adverbs and interjections
        if is_honorific[token] and _may_be_person(classes[token - 1], scripts[token - 1]):
            token_class = tc.OTHER  # 氏 or 選手 ends the preceding name
        classes[token], scripts[token] = token_class, script
        is_katakana_run = script == scripts[token - 1] == tc.KATAKANA and starts[token] == ends[token - 1]
        continues_name[token] = is_katakana_run or (token_class == tc.GIVEN_NAME and classes[token - 1] == tc.SURNAME)
    return TokenAttributes(classes, scripts, continues_name)

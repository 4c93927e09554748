"""Token classes and scripts from the Unicode properties of a token's first character."""

import sys
import unicodedata

import numpy as np

from extractor.arrays import Int32Array
from extractor.languages import token_classes as tc
from extractor.languages.generic.tokenizer import WORD_CONTINUATION
from extractor.languages.token_classes import TokenAttributes
from extractor.text.tokens import Tokens

MAX_NAME_TOKEN_COUNT = 6
_CLASS_BY_CHARACTER = {
    "\n": tc.LINE_BREAK,
    **dict.fromkeys(".!?。؟।", tc.FULL_STOP),
    **dict.fromkeys(",;、،", tc.COMMA),
    **dict.fromkeys("-'’·・&", tc.JOINER),
}
_PROPERTIES_BY_CATEGORY = {
    **dict.fromkeys(["Lu", "Lt"], (tc.PROPER_NOUN, tc.UPPER_CASE)),
    "Ll": (tc.OTHER, tc.LOWER_CASE),
    **dict.fromkeys(["Lo", "Lm", "Mn", "Mc"], (tc.NOUN, tc.OTHER_SCRIPT)),
    "Nd": (tc.NUMERAL, tc.DIGIT),
    **dict.fromkeys(["Ps", "Pi"], (tc.OPENING, tc.NO_SCRIPT)),
    **dict.fromkeys(["Pe", "Pf"], (tc.CLOSING, tc.NO_SCRIPT)),
}

# Indexed by code point. A class of -1 has not been computed yet.
_classes, _scripts = np.full(sys.maxunicode + 1, -1, np.int8), np.zeros(sys.maxunicode + 1, np.int8)


def classify_tokens(tokens: Tokens) -> TokenAttributes:
    initials = tokens.code_points.take(tokens.starts)
    for code_point in np.unique(initials[_classes.take(initials) < 0]).tolist():
        character = chr(code_point)
        token_class, script = _PROPERTIES_BY_CATEGORY.get(unicodedata.category(character), (tc.SYMBOL, tc.NO_SCRIPT))
        _scripts[code_point] = tc.HAN if unicodedata.name(character, "").startswith("CJK UNIFIED") else script
        _classes[code_point] = _CLASS_BY_CHARACTER.get(character, token_class)
    return TokenAttributes(_classes.take(initials), _scripts.take(initials), tokens.pos_ids == WORD_CONTINUATION)


def guess_names(attributes: TokenAttributes) -> Int32Array:
    """Return the maximal runs of capitalized tokens."""
    edges = np.flatnonzero(np.diff(attributes.classes == tc.PROPER_NOUN, prepend=False))
    runs = edges.astype(np.int32).reshape(-1, 2)
    return runs[runs[:, 1] - runs[:, 0] <= MAX_NAME_TOKEN_COUNT]

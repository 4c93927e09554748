"""Coarse token classes and scripts. Models store these numbers in their trees, so they must not change.

Both scales run from the least to the most name-like, so that a single tree split separates something useful.
"""

from typing import NamedTuple

from extractor.arrays import BoolArray, Int8Array

LINE_BREAK, FULL_STOP, COMMA, OPENING, CLOSING, JOINER, SYMBOL, GENITIVE, PARTICLE, AUXILIARY, VERB, OTHER = range(12)
PREFIX, SUFFIX, NUMERAL, COUNTER, ADVERBIAL, ADJECTIVAL, VERBAL, NOUN = range(12, 20)
PROPER_NOUN, LOCATION, COUNTRY, PERSON, SURNAME, GIVEN_NAME = range(20, 26)

NO_SCRIPT, HIRAGANA, DIGIT, HAN, LOWER_CASE, UPPER_CASE, KATAKANA, OTHER_SCRIPT = range(8)


class TokenAttributes(NamedTuple):
    """One item for each token. A terminator is a LINE_BREAK."""

    classes: Int8Array
    scripts: Int8Array  # of the first character
    continues_name: BoolArray  # the token and the preceding one belong to one name or word

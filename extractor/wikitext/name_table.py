"""One hash table for every name that the kernels recognize: tags, prefixes, templates, entities and URL schemes."""

import numpy as np

from extractor.arrays import CodePoints, encode_code_points
from extractor.hash_table import HashTable, create_hash_table, get_value, set_default
from extractor.jit import kernel
from extractor.wikitext.characters import SPACE, UNDERSCORE, strip_span
from extractor.wikitext.integers import define_constants, int64

# The categories of names.
TAG, HIDDEN_PREFIX, TEMPLATE_PREFIX, TEMPLATE, ARGUMENT, SWITCH, ENTITY, SCHEME = define_constants(*range(1, 9))

MAX_NAME_LENGTH = 80
_FNV_PRIME = 0x100000001B3
_LOWER_CASE = np.array([ord(chr(code).lower()[0]) for code in range(0x2000)], np.uint16)
_LOWER_CASE[UNDERSCORE] = SPACE


@kernel
def hash_name(category: int, source: CodePoints, start: int, stop: int) -> int:
    """Return a hash table key that ignores outer white space and, except in entities, case and underscores."""
    start, stop = strip_span(source, start, stop)
    key = category * _FNV_PRIME
    for offset in range(start, min(stop, start + MAX_NAME_LENGTH)):
        code = int64(source[offset])
        if code < len(_LOWER_CASE) and category != ENTITY:
            code = int64(_LOWER_CASE[code])
        key = (key ^ code) * _FNV_PRIME
    return key & 0x7FFFFFFFFFFFFFFF


@kernel
def look_up_name(names: HashTable, category: int, source: CodePoints, start: int, stop: int) -> int:
    """Return the value of the name `source[start:stop]`, or MISSING."""
    return get_value(names, hash_name(category, source, start, stop))


def compute_name_key(category: int, name: str) -> int:
    return hash_name(category, encode_code_points(name), 0, len(name))


def build_name_table(values_by_category: dict[int, dict[str, int]]) -> HashTable:
    """Return the table of all names. Of two names with the same key, the first takes precedence."""
    names = create_hash_table(sum(map(len, values_by_category.values())))
    for category, values in values_by_category.items():
        for name, value in values.items():
            set_default(names, compute_name_key(category, name), value)
    return names

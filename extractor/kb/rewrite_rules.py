"""Learns inflection from links whose label differs from the title in an affix: [[Москва|Москве]], [[apple]]s."""

from collections import Counter, defaultdict
from collections.abc import Iterator
from itertools import takewhile
from typing import NamedTuple

import numpy as np

from extractor.arrays import Int64Array, encode_code_points
from extractor.hash_table import HashTable, create_hash_table, hash_code_points, set_default
from extractor.jit import kernel
from extractor.kb.tables import (
    MAX_PREFIX_LENGTH,
    MAX_SUFFIX_LENGTH,
    MIN_STEM_LENGTH,
    PREFIX_SEED,
    REWRITE_RULE,
    SUFFIX_SEED,
    RewriteTable,
)
from extractor.kb.vocabulary import Vocabulary

MIN_SUPPORT = 3
MAX_RULES_PER_AFFIX = 8


class Rewrite(NamedTuple):
    seed: int  # PREFIX_SEED or SUFFIX_SEED
    affix: str
    replacement: str
    stem: str


def list_rewrites(vocabulary: Vocabulary) -> list[tuple[int, Rewrite]]:
    """Return the rewrites that each (label, target) pair shows, with its index in `vocabulary.pairs`."""
    keys = vocabulary.pairs.phrase_ids.astype(np.int64) << 32 | vocabulary.pairs.target_ids
    return [
        (int(keys.searchsorted(sample.phrase_id << 32 | sample.target_id)), rewrite)
        for sample in vocabulary.label_samples
        for rewrite in _align_words(sample.label, sample.title_key)
    ]


def build_rewrite_table(rewrites: list[tuple[int, Rewrite]], link_counts: Int64Array) -> RewriteTable:
    """A rule's support is the number of distinct stems with it, among the pairs whose `link_counts` is positive."""
    supports = Counter(rewrite[:3] for rewrite in {rewrite for index, rewrite in rewrites if link_counts[index] > 0})
    rules_by_affix = defaultdict(list)
    for (seed, affix, replacement), support in sorted(supports.items(), key=lambda item: (-item[1], item[0])):
        if support >= MIN_SUPPORT:
            rules_by_affix[seed, affix].append((replacement, support))
    first_rules, replacements = create_hash_table(len(rules_by_affix)), ""
    rules: list[tuple[int, int, int, bool]] = []
    for (seed, affix), affix_rules in rules_by_affix.items():
        _insert_affix(first_rules, encode_code_points(affix), seed, len(rules))
        kept = affix_rules[:MAX_RULES_PER_AFFIX]
        for rank, (replacement, support) in enumerate(kept, 1):
            rules.append((len(replacements), len(replacements) + len(replacement), support, rank == len(kept)))
            replacements += replacement
    return RewriteTable(first_rules, np.array(rules, REWRITE_RULE), encode_code_points(replacements))


def _align_words(label: str, title: str) -> Iterator[Rewrite]:
    label_words, title_words = label.split(), title.partition(" (")[0].split()
    if len(label_words) != len(title_words):
        return
    for word, base in zip(label_words, title_words, strict=True):
        if word == base:
            continue
        stem = _find_common_prefix(word, base)
        affix, replacement = word[len(stem) :], base[len(stem) :]
        if len(stem) >= MIN_STEM_LENGTH and _is_affix(affix, replacement, MAX_SUFFIX_LENGTH):
            yield Rewrite(SUFFIX_SEED, affix, replacement, stem)
            continue
        stem = _find_common_prefix(word[::-1], base[::-1])
        affix, replacement = word[: len(word) - len(stem)], base[: len(base) - len(stem)]
        if len(stem) >= MIN_STEM_LENGTH and _is_affix(affix, replacement, MAX_PREFIX_LENGTH):
            yield Rewrite(PREFIX_SEED, affix, replacement, stem)


def _find_common_prefix(first: str, second: str) -> str:
    return "".join(left for left, _ in takewhile(lambda pair: pair[0] == pair[1], zip(first, second, strict=False)))


def _is_affix(affix: str, replacement: str, max_length: int) -> bool:
    """Digits and Han characters are no inflection: 1990 is not a form of 1991, nor 東京都 of 東京駅."""
    is_inflectional = not any(
        character.isdigit() or "\u3400" <= character <= "\u9fff" for character in affix + replacement
    )
    return max(len(affix), len(replacement)) <= max_length and is_inflectional


@kernel
def _insert_affix(first_rules: HashTable, affix: np.ndarray, seed: int, rule: int) -> None:
    set_default(first_rules, hash_code_points(affix, 0, len(affix), seed), rule)

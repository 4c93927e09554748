"""Names derived from titles by dropping a part that editors drop too: "Mercury (planet)", "Truro, Cornwall", 南昌市."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Sequence
from typing import NamedTuple

import numpy as np

from extractor.arrays import MISSING, FloatArray, Int32Array, Int64Array

# The title of a page that a partial dump lacks; a title less its qualifier; a qualifier that is rare enough to be a
# gloss; the part before a comma; and a name with the surname moved to the end, whole or with one given name.
ABSENT_TITLE_RULE, BASE_TITLE_RULE, GLOSS_RULE, BEFORE_COMMA_RULE, REORDERED_RULE, SHORT_REORDERED_RULE = range(6)
FIRST_AFFIX_RULE = 6
MAX_TITLES_PER_GLOSS = 2
# A learned rule needs this many titles that are linked by the derived name, and this share of those that it fits.
MIN_SUPPORT, MIN_LINK_RATE = 3, 0.03
MAX_AFFIX_LENGTH = 24
MIN_NAME_LENGTH = 2
_QUALIFIED_TITLE = re.compile(r"(.+?) ?\(([^()]+)\)")


class DerivedName(NamedTuple):
    name: str
    target_id: int
    rule_id: int


def derive_names(titles: Sequence[tuple[int, str, bool]], labels: Sequence[tuple[str, str]]) -> Iterator[DerivedName]:
    """`titles` are (target id, title, whether the page exists), and `labels` (label, title), as match keys."""
    rule_ids = _learn_affix_rules(labels)
    supports = Counter(
        rule_id
        for label, title in labels
        for name, rule_id in _rearrange_title(_split_qualifier(title)[0])
        if name == label
    )
    suffix_lengths = sorted({len(suffix) for suffix in rule_ids})
    prefix_lengths = {suffix: sorted(set(map(len, prefixes))) for suffix, prefixes in rule_ids.items()}
    split_titles = [_split_qualifier(title) for _, title, _ in titles]
    qualifier_counts = Counter(parts[1] for parts, (*_, exists) in zip(split_titles, titles, strict=True) if exists)
    for (target_id, title, exists), (base, qualifier) in zip(titles, split_titles, strict=True):
        if not exists:
            yield DerivedName(title, target_id, ABSENT_TITLE_RULE)
        if qualifier:
            yield DerivedName(base, target_id, BASE_TITLE_RULE)
            if exists and qualifier_counts[qualifier] <= MAX_TITLES_PER_GLOSS and len(qualifier) >= MIN_NAME_LENGTH:
                yield DerivedName(qualifier, target_id, GLOSS_RULE)
        if " " in base:
            yield from (
                DerivedName(name, target_id, rule_id)
                for name, rule_id in _rearrange_title(base)
                if supports[rule_id] >= MIN_SUPPORT
            )
        for end in (len(base) - length for length in suffix_lengths if length < len(base)):
            for start in prefix_lengths.get(base[end:], ()):
                rule_id = rule_ids[base[end:]].get(base[:start])
                if rule_id is not None and end - start >= MIN_NAME_LENGTH and (name := base[start:end]) == name.strip():
                    yield DerivedName(name, target_id, rule_id)


def compute_rule_rates(rule_ids: Int32Array, link_counts: Int64Array) -> FloatArray:
    """Return for each pair the share of its rule's pairs that are linked, or 0 if it has no rule with support."""
    is_derived = rule_ids != MISSING
    totals = np.bincount(rule_ids[is_derived], minlength=FIRST_AFFIX_RULE)
    supports = np.bincount(rule_ids[is_derived & (link_counts > 0)], minlength=len(totals))
    rates = (supports + 0.5) / (totals + 2)
    is_supported = (supports >= MIN_SUPPORT) & (rates >= MIN_LINK_RATE)
    is_supported[[ABSENT_TITLE_RULE, BASE_TITLE_RULE]] = True
    return np.where(is_derived, (rates * is_supported)[rule_ids], 0).astype(np.float32)


def _split_qualifier(title: str) -> tuple[str, str]:
    match = title.endswith(")") and _QUALIFIED_TITLE.fullmatch(title)
    return (match[1], match[2].strip()) if match else (title, "")


def _rearrange_title(title: str) -> Iterator[tuple[str, int]]:
    head, comma, tail = title.partition(", ")
    if comma and len(head) >= MIN_NAME_LENGTH:
        yield head, BEFORE_COMMA_RULE
    head, _, tail = (head, comma, tail) if comma else title.partition(" ")
    if tail and tail.count(" ") <= 1:
        yield f"{tail} {head}", REORDERED_RULE
        if " " in tail:
            yield f"{tail.partition(' ')[0]} {head}", SHORT_REORDERED_RULE


def _learn_affix_rules(labels: Iterable[tuple[str, str]]) -> dict[str, dict[str, int]]:
    """Return the id of each rule, by the suffix and then the prefix that it drops."""
    supports: Counter[tuple[str, str]] = Counter()
    for label, title in labels:
        prefix, found, suffix = _split_qualifier(title)[0].partition(label)
        if found and 0 < len(prefix) + len(suffix) <= MAX_AFFIX_LENGTH:
            supports[prefix, suffix] += 1
    rule_ids: dict[str, dict[str, int]] = defaultdict(dict)
    rules = sorted(rule for rule, support in supports.items() if support >= MIN_SUPPORT)
    for rule_id, (prefix, suffix) in enumerate(rules, FIRST_AFFIX_RULE):
        rule_ids[suffix][prefix] = rule_id
    return dict(rule_ids)

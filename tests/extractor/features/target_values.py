"""The expected value of each feature of a target, of the page itself, and of the second pass."""

import math
from os.path import commonprefix

from extractor.features.target import IDENTICAL, SAME_BUT_INITIAL, SAME_KEY, SUBSTRING, UNRELATED
from tests.reference import get_key


def count_common_prefix(first, second):
    return len(commonprefix([first, second]))  # noqa: RUF071


def compute_commonness(row):
    wiki = row.wiki
    return (wiki.link_counts[row.source, row.target] + 0.5 / len(wiki.targets[row.source])) / (
        wiki.counts.anchor_count[row.source] + 0.5
    )


def compare_title(row):
    if row.key != get_key(row.target):
        return SUBSTRING if row.key in get_key(row.target) else UNRELATED
    return (
        IDENTICAL if row.surface == row.target else SAME_BUT_INITIAL if row.surface[1:] == row.target[1:] else SAME_KEY
    )


def compute_derivation_rate(row):
    """The test sites have titles of absent pages, and rules that drop " district" and a qualifier."""
    if row.target not in row.wiki.titles and get_key(row.target) == row.source:
        absent = {title for _, title in +row.wiki.link_counts} - row.wiki.titles
        return (sum(row.wiki.link_counts[get_key(title), title] > 0 for title in absent) + 0.5) / (len(absent) + 2)
    for has_rule in (lambda title: title.endswith(" district"), lambda title: title.endswith(")")):
        names = {title: get_key(title).rpartition(" ")[0] for title in row.wiki.titles if has_rule(title)}
        if names.get(row.target) == row.source:
            return (sum(row.wiki.link_counts[name, title] > 0 for title, name in names.items()) + 0.5) / (
                len(names) + 2
            )
    return 0


def list_other_names(row):
    return [
        other
        for other in row.document.rows
        if other is not row and other.target == row.target and compute_commonness(other) >= 0.3
    ]


def count_rule_support(row):
    """The test sites have the suffix "e", and phrases that differ in a separator."""
    if row.base is None:
        return 0
    return (
        sum(label == get_key(title) + "e" for label, title in +row.wiki.link_counts) if row.key == row.base + "e" else 1
    )


def compare_titles(row):
    first, second = get_key(row.document.title), get_key(row.target)
    return max(count_common_prefix(first, second), count_common_prefix(first[::-1], second[::-1])) / min(
        len(first), len(second)
    )


def share_sources(row, titles):
    sources = row.wiki.inbound[row.document.title]
    return len(sources & titles) / (len(sources) + 1)


def average_over_context(row, compute):
    others = [other for other in row.document.rows if other.target not in (None, row.target)]
    return sum(other.score * compute(other.target) for other in others) / (sum(other.score for other in others) + 1)


def compute_relatedness(row, neighbors):
    own = neighbors[row.target]
    return average_over_context(
        row, lambda other: len(own & neighbors[other]) / math.sqrt(max(len(own) * len(neighbors[other]), 1))
    )


def find_best(rows):
    return max(rows, key=lambda row: row.score, default=None)


def get_best_score(rows):
    return max((row.score for row in rows), default=0)


def list_rivals(row):
    return [other for other in row.document.rows if other is not row and other.target == row.target is not None]


def list_covering(row, tokens):
    """Return the rows of other phrases with a mention that covers one of `tokens`."""
    return [
        other
        for other in row.document.rows
        if other.key != row.key and any(start <= token < end for start, end, _ in other.mentions for token in tokens)
    ]


def compute_overlap_extra_length(row):
    best = find_best(list_covering(row, range(row.start, row.end)))
    return best.end - best.start - (row.end - row.start) if best else 0


def sum_other_scores(row):
    return sum(other.score for other in row.document.rows if other is not row)


def require(*names):
    """Return a decorator for a value that is 0 unless the row has a target, or its document a title."""
    return lambda compute: (
        lambda row: compute(row) if all(row.target if name == "target" else row.document.title for name in names) else 0
    )


with_target, with_title, with_both = require("target"), require("title"), require("target", "title")
VALUES = {
    "has_target": lambda row: row.target is not None,
    "commonness": with_target(compute_commonness),
    "target_link_count": lambda row: row.wiki.link_counts[row.source, row.target],
    "target_keyphraseness": with_target(
        lambda row: compute_commonness(row) * row.wiki.get_smoothed_keyphraseness(row.source)
    ),
    "target_count": lambda row: len(row.wiki.targets[row.source]),
    "name_kind": with_target(lambda row: row.wiki.get_name_kind(row.source, row.target)),
    "derivation_rate": with_target(compute_derivation_rate),
    "title_match": with_target(compare_title),
    "title_extra_length": with_target(lambda row: len(row.target) - len(row.key)),
    "title_prefix_share": with_target(lambda row: count_common_prefix(row.key, get_key(row.target)) / len(row.key)),
    "qualifier_nearby": with_target(
        lambda row: row.target.endswith(")") * (1 if row.target[:-1].partition("(")[2] in row.document.text else -1)
    ),
    "in_degree": lambda row: len(row.wiki.inbound[row.target]),
    "out_degree": lambda row: len(row.wiki.outbound[row.target]),
    "page_exists": lambda row: row.target in row.wiki.titles,
    "phrase_share": lambda row: row.wiki.link_counts[row.source, row.target] / (len(row.wiki.inbound[row.target]) + 1),
    "earlier_names": with_target(lambda row: any(other.start < row.start for other in list_other_names(row))),
    "later_names": with_target(
        lambda row: len(list_other_names(row)) - any(other.start < row.start for other in list_other_names(row))
    ),
    "is_inflected": lambda row: row.source != row.key,
    "rule_support": count_rule_support,
    "base_keyphraseness": lambda row: row.wiki.get_smoothed_keyphraseness(row.base) if row.base else 0,
    "base_anchor_docs": lambda row: len(row.wiki.counts.linking[row.base]),
    "has_page": lambda row: row.document.title is not None,
    "is_own_page": with_title(lambda row: row.target == row.document.title),
    "in_own_name": with_title(
        lambda row: any(
            other.target == row.document.title and other.start <= row.start < row.end <= other.end
            for other in row.document.rows
        )
    ),
    "page_in_degree": with_title(lambda row: len(row.wiki.inbound[row.document.title])),
    "target_links_page": with_both(lambda row: row.document.title in row.wiki.outbound[row.target]),
    "cocitation_share": with_both(lambda row: share_sources(row, row.wiki.inbound[row.target])),
    "two_step_share": with_both(lambda row: share_sources(row, row.wiki.outbound[row.target])),
    "headline_share": lambda row: len(row.key) / len(row.document.headline) if row.key in row.document.headline else 0,
    "title_similarity": with_both(compare_titles),
    "inbound_relatedness": with_target(lambda row: compute_relatedness(row, row.wiki.inbound)),
    "outbound_relatedness": with_target(lambda row: compute_relatedness(row, row.wiki.outbound)),
    "links_to_context": lambda row: average_over_context(row, lambda other: other in row.wiki.outbound[row.target]),
    "links_from_context": lambda row: average_over_context(row, lambda other: other in row.wiki.inbound[row.target]),
    "first_pass_score": lambda row: row.score,
    "other_target_score": lambda row: get_best_score(
        other for other in row.document.rows if other is not row and other.key == row.key
    ),
    "other_name_score": lambda row: get_best_score(list_rivals(row)),
    "other_name_is_earlier": lambda row: (find_best(list_rivals(row)) or row).start < row.start,
    "overlap_score": lambda row: get_best_score(list_covering(row, range(row.start, row.end))),
    "overlap_extra_length": compute_overlap_extra_length,
    "previous_score": lambda row: get_best_score(list_covering(row, range(row.start - 3, row.start))),
    "next_score": lambda row: get_best_score(list_covering(row, range(row.end, row.end + 3))),
    "window_score": lambda row: sum(
        get_best_score(list_covering(row, [token]))
        for token in [*range(row.start - 10, row.start), *range(row.end, row.end + 10)]
    ),
    "document_score": sum_other_scores,
    "document_density": lambda row: sum_other_scores(row) / len(row.document.words),
}

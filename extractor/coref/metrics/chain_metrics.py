"""MUC, B³, CEAF and BLANC, as the CoNLL-2012 reference scorer computes them (Pradhan et al. 2014)."""

from collections import Counter
from collections.abc import Callable, Hashable, Iterable, Sequence
from dataclasses import dataclass
from math import comb
from statistics import fmean
from typing import NamedTuple, Self

from extractor.coref.metrics.assignment import Cell, find_best_assignment
from extractor.metrics import PrecisionRecall

type Chains = Sequence[Sequence[Hashable]]  # none is empty, and a mention on both sides occurs once on each

LABELS = {"muc": "MUC", "bcub": "B³", "ceafm": "CEAF-m", "ceafe": "CEAF-e", "blanc": "BLANC", "conll": "CoNLL mean"}
CONLL_METRICS = ("muc", "bcub", "ceafe")


class Score(NamedTuple):
    """Reported values. In a macro average, `f1` is the mean of F1 values, not a function of the other two."""

    recall: float
    precision: float
    f1: float


@dataclass(frozen=True, slots=True)
class ChainOverlap:
    """One document's chain sizes, and the number of mentions that each key chain and response chain share."""

    key_sizes: list[int]
    response_sizes: list[int]
    shared_counts: Counter[Cell]

    @classmethod
    def from_chains(cls, key: Chains, response: Chains) -> Self:
        columns = {mention: column for column, chain in enumerate(response) for mention in chain}
        cells = ((row, columns[mention]) for row, chain in enumerate(key) for mention in chain if mention in columns)
        return cls([len(chain) for chain in key], [len(chain) for chain in response], Counter(cells))


def compute_muc(overlap: ChainOverlap) -> PrecisionRecall:
    link_counts = (
        sum(sizes) - len(sizes) for sizes in (overlap.shared_counts.values(), overlap.response_sizes, overlap.key_sizes)
    )
    return PrecisionRecall.from_counts(*link_counts)


def compute_b_cubed(overlap: ChainOverlap) -> PrecisionRecall:
    cells = overlap.shared_counts.items()
    return PrecisionRecall(
        precision_numerator=sum(count**2 / overlap.response_sizes[column] for (_, column), count in cells),
        precision_denominator=sum(overlap.response_sizes),
        recall_numerator=sum(count**2 / overlap.key_sizes[row] for (row, _), count in cells),
        recall_denominator=sum(overlap.key_sizes),
    )


def compute_mention_ceaf(overlap: ChainOverlap) -> PrecisionRecall:
    similarity = sum(overlap.shared_counts[cell] for cell in find_best_assignment(overlap.shared_counts))
    return PrecisionRecall.from_counts(similarity, sum(overlap.response_sizes), sum(overlap.key_sizes))


def compute_entity_ceaf(overlap: ChainOverlap) -> PrecisionRecall:
    dice = {
        (row, column): 2 * count / (overlap.key_sizes[row] + overlap.response_sizes[column])
        for (row, column), count in overlap.shared_counts.items()
    }
    similarity = sum(dice[cell] for cell in find_best_assignment(dice))
    return PrecisionRecall.from_counts(similarity, len(overlap.response_sizes), len(overlap.key_sizes))


def count_coreference_links(overlap: ChainOverlap) -> PrecisionRecall:
    sides = overlap.shared_counts.values(), overlap.response_sizes, overlap.key_sizes
    return PrecisionRecall.from_counts(*map(_count_pairs_within, sides))


def count_non_coreference_links(overlap: ChainOverlap) -> PrecisionRecall:
    row_totals: Counter[int] = Counter()
    column_totals: Counter[int] = Counter()
    for (row, column), count in overlap.shared_counts.items():
        row_totals[row] += count
        column_totals[column] += count
    false_link_count = _count_pairs_within(column_totals.values()) - _count_pairs_within(overlap.shared_counts.values())
    return PrecisionRecall.from_counts(
        _count_pairs_across(list(row_totals.values())) - false_link_count,
        _count_pairs_across(overlap.response_sizes),
        _count_pairs_across(overlap.key_sizes),
    )


def _count_pairs_within(sizes: Iterable[int]) -> int:
    return sum(comb(size, 2) for size in sizes)


def _count_pairs_across(sizes: list[int]) -> int:
    return comb(sum(sizes), 2) - _count_pairs_within(sizes)


def score_overlaps(overlaps: Sequence[ChainOverlap]) -> dict[str, Score]:
    """Return every metric of `LABELS`, pooled over the documents."""

    def pool_counts(metric: Callable[[ChainOverlap], PrecisionRecall]) -> PrecisionRecall:
        return sum(map(metric, overlaps), PrecisionRecall())

    metrics = {"muc": compute_muc, "bcub": compute_b_cubed, "ceafm": compute_mention_ceaf, "ceafe": compute_entity_ceaf}
    scores = {name: average_scores([pool_counts(metric)]) for name, metric in metrics.items()}
    link_counts = map(pool_counts, (count_coreference_links, count_non_coreference_links))
    # BLANC omits a link type that the key has none of.
    scores["blanc"] = average_scores([item for item in link_counts if item.recall_denominator] or [PrecisionRecall()])
    scores["conll"] = average_scores([scores[name] for name in CONLL_METRICS])
    return scores


def average_scores(scores: Sequence[Score | PrecisionRecall]) -> Score:
    return Score(*(fmean(getattr(score, name) for score in scores) for name in Score._fields))

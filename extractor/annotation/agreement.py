"""Pairwise inter-annotator agreement: observed agreement, F1 and Cohen's kappa."""

from collections import Counter, defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import combinations
from statistics import fmean
from typing import Any

from extractor.annotation.document import AnnotatedDocument
from extractor.annotation.voting import get_covered_offsets
from extractor.metrics import PrecisionRecall

METRIC_NAMES = ("agreement", "f1", "kappa")


@dataclass(slots=True)
class ContingencyTable:
    """Counts of two annotators' binary decisions on the same items. A metric is None where it is undefined."""

    item_count: int = 0
    first_count: int = 0
    second_count: int = 0
    both_count: int = 0

    def add_decisions(self, item_count: int, first_items: set[Any], second_items: set[Any]) -> None:
        self.item_count += item_count
        self.first_count += len(first_items)
        self.second_count += len(second_items)
        self.both_count += len(first_items & second_items)

    @property
    def agreement_count(self) -> int:
        return self.item_count - (self.first_count + self.second_count - 2 * self.both_count)

    @property
    def agreement(self) -> float | None:
        return self.agreement_count / self.item_count if self.item_count else None

    @property
    def f1(self) -> float | None:
        if not self.first_count and not self.second_count:
            return None
        return PrecisionRecall.from_counts(self.both_count, self.second_count, self.first_count).f1

    @property
    def kappa(self) -> float | None:
        # Both terms are scaled by item_count², so they are exact integers.
        total, first, second = self.item_count, self.first_count, self.second_count
        expected = first * second + (total - first) * (total - second)
        return (self.agreement_count * total - expected) / (total**2 - expected) if total**2 != expected else None


def measure_agreement(documents: Sequence[AnnotatedDocument]) -> dict[str, Any]:
    """Return each pair's metrics over the documents that both labelled, and the means over pairs.

    Agreement and kappa need true negatives. The items are the candidates, as in Kotani et al.; in a corpus without
    candidates they are characters, because counting only selected spans would make kappa negative.
    """
    documents = [annotated for annotated in documents if len(annotated.passes) > 1]
    has_candidates = all(annotated.candidates is not None for annotated in documents)
    span_tables: dict[tuple[str, str], ContingencyTable] = defaultdict(ContingencyTable)
    character_tables: dict[tuple[str, str], ContingencyTable] = defaultdict(ContingencyTable)
    document_counts: Counter[tuple[str, str]] = Counter()
    for annotated in documents:
        selected = {annotator: {span.offsets for span in spans} for annotator, spans in annotated.passes.items()}
        covered = {annotator: get_covered_offsets(spans) for annotator, spans in annotated.passes.items()}
        items = {span.offsets for span in annotated.candidates or ()}.union(*selected.values())
        for first, second in combinations(sorted(selected), 2):
            document_counts[first, second] += 1
            span_tables[first, second].add_decisions(len(items), selected[first], selected[second])
            character_tables[first, second].add_decisions(len(annotated.document.text), covered[first], covered[second])
    tables = span_tables if has_candidates else character_tables
    pairs = [
        {
            "annotators": list(pair),
            "documents": document_counts[pair],
            "items": tables[pair].item_count,
            "agreement": tables[pair].agreement,
            "f1": span_tables[pair].f1,
            "kappa": tables[pair].kappa,
        }
        for pair in sorted(document_counts)
    ]
    return {
        "unit": "candidates" if has_candidates else "characters",
        "pairs": pairs,
        "mean": {name: _compute_mean([pair[name] for pair in pairs]) for name in METRIC_NAMES},
    }


def _compute_mean(values: list[Any]) -> float | None:
    defined_values = [value for value in values if value is not None]
    return fmean(defined_values) if defined_values else None

"""Precision, recall and F1 from counts that can be summed over documents."""

from dataclasses import dataclass
from typing import Self


@dataclass(frozen=True, slots=True)
class PrecisionRecall:
    """The numerators are separate because they differ in the coreference metrics. A ratio over 0 is 0."""

    precision_numerator: float = 0
    precision_denominator: float = 0
    recall_numerator: float = 0
    recall_denominator: float = 0

    @classmethod
    def from_counts(cls, true_positive_count: float, predicted_count: float, gold_count: float) -> Self:
        return cls(true_positive_count, predicted_count, true_positive_count, gold_count)

    def __add__(self, other: Self) -> Self:
        return type(self)(
            self.precision_numerator + other.precision_numerator,
            self.precision_denominator + other.precision_denominator,
            self.recall_numerator + other.recall_numerator,
            self.recall_denominator + other.recall_denominator,
        )

    @property
    def precision(self) -> float:
        return self.precision_numerator / self.precision_denominator if self.precision_denominator else 0.0

    @property
    def recall(self) -> float:
        return self.recall_numerator / self.recall_denominator if self.recall_denominator else 0.0

    @property
    def f1(self) -> float:
        total = self.precision + self.recall
        return 2 * self.precision * self.recall / total if total else 0.0

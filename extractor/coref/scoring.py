"""Score a response against a key, and annotators against each other."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from itertools import combinations

from extractor.coref.documents import WarningCounts
from extractor.coref.metrics.alignment import align_mentions, pair_documents
from extractor.coref.metrics.chain_metrics import Score, average_scores, score_overlaps
from extractor.corpus.document import Document
from extractor.corpus.records import prefix_errors

AGREEMENT_THRESHOLD = 0.8  # MUC-6's goal for both recall and precision between annotators


def score(
    key: Sequence[Document], response: Sequence[Document], warnings: WarningCounts | None = None
) -> dict[str, Score]:
    """Return the scores `muc`, `bcub`, `ceafm`, `ceafe`, `blanc` and `conll` (the mean of muc, bcub and ceafe)."""
    warnings = WarningCounts() if warnings is None else warnings
    return score_overlaps([align_mentions(*pair, warnings).compute_overlap() for pair in pair_documents(key, response)])


@dataclass(frozen=True, slots=True)
class Agreement:
    scores_by_pair: dict[tuple[str, str], dict[str, Score]]  # the first annotator of a pair is the key

    @property
    def mean_muc(self) -> Score:
        return average_scores([scores["muc"] for scores in self.scores_by_pair.values()])

    @property
    def is_consistent(self) -> bool:
        return round(min(self.mean_muc.recall, self.mean_muc.precision), 9) >= AGREEMENT_THRESHOLD


def measure_agreement(corpora: Mapping[str, Sequence[Document]], warnings: WarningCounts) -> Agreement:
    """Score each pair of annotators on the documents that both annotated. `corpora` is by annotator."""
    scores_by_pair = {}
    for key_name, response_name in combinations(corpora, 2):
        key, response = corpora[key_name], corpora[response_name]
        if common_ids := {document.id for document in key} & {document.id for document in response}:
            excluded_count = len(key) + len(response) - 2 * len(common_ids)
            warnings["documents excluded from a pair because only one of the two has them"] += excluded_count
            key, response = ([item for item in side if item.id in common_ids] for side in (key, response))
        with prefix_errors(f"{key_name} (key) against {response_name} (response)"):
            scores_by_pair[key_name, response_name] = score(key, response, warnings)
    return Agreement(scores_by_pair)

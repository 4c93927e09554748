"""The criteria for publishing a model. Each describes a problem, or returns None if there is no evidence of one."""

import math
from collections import Counter
from collections.abc import Iterable, Iterator, Mapping

from extractor.corpus.document import Document
from extractor.evaluation.link_metrics import LinkEvaluation, get_link_key

MAX_RELATIVE_COUNT_DROP, MAX_IGNORED_COUNT_DROP = 0.1, 10
MAX_RELATIVE_F_DROP, MAX_F_DROP_STANDARD_ERRORS = 0.05, 2
MIN_F, MIN_GOLD_LINKS_FOR_MIN_F, MIN_GOLD_LINKS_PER_ARTICLE = 0.1, 30, 2
MIN_TARGET_ACCURACY, MIN_MATCHED_MENTIONS = 0.5, 8
MAX_TARGET_SHARE, MIN_DISTINCT_LINKS = 0.5, 20


def find_count_drops(previous_counts: Mapping[str, int], counts: Mapping[str, int]) -> Iterator[str]:
    for name, previous in previous_counts.items():
        if previous - counts.get(name, previous) > max(previous * MAX_RELATIVE_COUNT_DROP, MAX_IGNORED_COUNT_DROP):
            yield f"{name} fell from {previous:,} to {counts[name]:,}"


def find_low_f(evaluation: LinkEvaluation, article_count: int) -> str | None:
    """Applies only where editors link densely: elsewhere most correct predictions count as false positives."""
    link = evaluation.link
    required_count = max(MIN_GOLD_LINKS_FOR_MIN_F, MIN_GOLD_LINKS_PER_ARTICLE * article_count)
    if link.recall_denominator >= required_count and link.f1 < MIN_F:
        return f"link F on {article_count} held-out articles is only {link.f1:.3f}"
    return None


def find_f_drop(reference_f: float, evaluation: LinkEvaluation) -> str | None:
    """The drop must also exceed the sampling error of the difference, with F treated as a proportion of the links."""
    link = evaluation.link
    if not link.recall_denominator:
        return None
    mean_f = (reference_f + link.f1) / 2
    standard_error = math.sqrt(2 * mean_f * (1 - mean_f) / link.recall_denominator)
    if reference_f - link.f1 > max(reference_f * MAX_RELATIVE_F_DROP, standard_error * MAX_F_DROP_STANDARD_ERRORS):
        article_count = len(evaluation.link_counts)
        return f"link F on {article_count} held-out articles fell from {reference_f:.3f} to {link.f1:.3f}"
    return None


def find_wrong_targets(evaluation: LinkEvaluation, subject: str) -> str | None:
    """Compare the targets of the phrases that both the model `subject` and the editors linked."""
    matched_count, correct_count = int(evaluation.mention.precision_numerator), int(evaluation.is_correct.sum())
    if matched_count >= MIN_MATCHED_MENTIONS and correct_count < matched_count * MIN_TARGET_ACCURACY:
        return f"{subject} gives the editors' target for only {correct_count} of {matched_count} phrases"
    return None


def find_dominant_target(documents: Iterable[Document]) -> str | None:
    """Detect corrupt input whose links all have one target. A model trained on it would agree with it."""
    links = {get_link_key(document.text, anchor) for document in documents for anchor in document.anchors}
    if len(links) >= MIN_DISTINCT_LINKS:
        [(title, count)] = Counter(title for _, title in links).most_common(1)
        if count > len(links) * MAX_TARGET_SHARE:
            return f"{count} of {len(links)} distinct links in the sampled articles have the same target, {title}"
    return None

"""Assigns each link error of a document to one cause, and selects examples of the most confident errors."""

from bisect import bisect_left
from collections import Counter
from collections.abc import Callable, Iterable, Mapping, Sequence
from itertools import accumulate
from typing import NamedTuple

import msgspec

from extractor.anchor import Anchor
from extractor.corpus.document import Document, Span
from extractor.evaluation.link_metrics import get_link_key
from extractor.training.documents import LabeledDocument

CAUSES = NO_CANDIDATE, WRONG_BOUNDARY, WRONG_TARGET, WRONG_DECISION = (
    "no_candidate",
    "wrong_boundary",
    "wrong_target",
    "wrong_decision",
)
CONTEXT_LENGTH = 28  # characters on each side
MAX_EXAMPLE_COUNT = 12


class ErrorExample(msgspec.Struct, frozen=True):
    document_id: str = msgspec.field(name="document")
    headline: str | None = msgspec.field(name="headline")
    start: int = msgspec.field(name="start")
    end: int = msgspec.field(name="end")
    left_context: str = msgspec.field(name="before")
    text: str = msgspec.field(name="text")
    right_context: str = msgspec.field(name="after")
    title: str | None = msgspec.field(name="title")
    score: float = msgspec.field(name="score")


class ErrorAnalysis(NamedTuple):
    miss_counts: Counter[str]  # by cause; they sum to the gold links minus the true positives
    false_link_counts: Counter[str]  # by cause; they sum to the predicted links minus the true positives
    covered_count: int  # the gold mentions that are candidates
    miss: ErrorExample | None  # the unlinked gold candidate with the lowest score
    false_link: ErrorExample | None  # the wrong link with the highest score


def analyze_errors(
    labeled: LabeledDocument, anchors: Sequence[Anchor], link_scores: Mapping[str, Mapping[str, float]]
) -> ErrorAnalysis:
    """`link_scores` has the score of each candidate title, by the match key of each gold phrase."""
    document, text = labeled.document, labeled.document.text
    keys = {link.offsets: key for link, key in zip(labeled.links, labeled.link_keys, strict=True)}
    gold = [(span, get_link_key(text, span)[0], link_scores.get(keys[span.offsets], {})) for span in document.anchors]
    expected = {(phrase, span.title) for span, phrase, _ in gold}
    predicted = {get_link_key(text, anchor): anchor for anchor in anchors}
    expected_phrases, predicted_phrases = ({phrase for phrase, _ in links} for links in (expected, predicted))
    matched_titles = {title for _, title in expected & predicted.keys()}
    overlaps_anchor, overlaps_gold = _create_overlap_test(anchors), _create_overlap_test(document.anchors)

    miss_causes: dict[str | None, str] = {}
    misses = []
    for span, phrase, scores in gold:
        if span.title in matched_titles:
            continue
        if span.title not in scores:
            cause = NO_CANDIDATE
        elif phrase in predicted_phrases:
            cause = WRONG_TARGET
        else:
            cause = WRONG_BOUNDARY if overlaps_anchor(span) else WRONG_DECISION
        # A target with several gold anchors is one miss, and has no candidate only if none of them has.
        if miss_causes.get(span.title, NO_CANDIDATE) == NO_CANDIDATE:
            miss_causes[span.title] = cause
        score = max(scores.values(), default=None) if span.title is None else scores.get(span.title)
        if score is not None and phrase not in predicted_phrases:
            misses.append((score, span))

    # A second correct link to one target counts as a wrong decision.
    false_link_counts = Counter({WRONG_DECISION: len(expected & predicted.keys()) - len(matched_titles)})
    false_links = []
    for (phrase, title), anchor in predicted.items():
        if (phrase, title) in expected or (phrase, None) in expected:
            continue
        boundary_cause = WRONG_BOUNDARY if overlaps_gold(anchor) else WRONG_DECISION
        false_link_counts[WRONG_TARGET if phrase in expected_phrases else boundary_cause] += 1
        false_links.append((anchor.score, anchor))
    return ErrorAnalysis(
        Counter(miss_causes.values()),
        false_link_counts,
        len({phrase for _, phrase, scores in gold if scores}),
        _create_example(document, *min(misses, key=lambda item: item[0])) if misses else None,
        _create_example(document, *max(false_links, key=lambda item: item[0])) if false_links else None,
    )


def select_examples(examples: Iterable[ErrorExample | None], *, descending: bool) -> list[ErrorExample]:
    """Return the first `MAX_EXAMPLE_COUNT` examples by score, one for each phrase."""
    by_text: dict[str, ErrorExample] = {}
    for example in sorted(filter(None, examples), key=lambda example: example.score, reverse=descending):
        by_text.setdefault(example.text, example)
    return list(by_text.values())[:MAX_EXAMPLE_COUNT]


def _create_overlap_test(spans: Iterable[Span | Anchor]) -> Callable[[Span | Anchor], bool]:
    offsets = sorted((span.start, span.end) for span in spans)
    max_ends = list(accumulate((end for _, end in offsets), max, initial=0))
    return lambda span: max_ends[bisect_left(offsets, (span.end, 0))] > span.start


def _create_example(document: Document, score: float, span: Span | Anchor) -> ErrorExample:
    text, start, end = document.text, span.start, span.end
    parts = text[max(start - CONTEXT_LENGTH, 0) : start], text[start:end], text[end : end + CONTEXT_LENGTH]
    return ErrorExample(
        document.id, document.headline or document.title, start, end, *parts, span.title, round(score, 4)
    )

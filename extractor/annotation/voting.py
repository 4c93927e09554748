"""Merge annotators' passes by majority vote (Kotani et al., §2.2), and list their disagreements."""

from collections import Counter, defaultdict
from collections.abc import Iterator
from dataclasses import dataclass, replace
from typing import Literal

from extractor.annotation.document import AnnotatedDocument
from extractor.corpus.document import Offsets, Span
from extractor.errors import WikianchorError

type Votes = dict[str, str | None]  # for one span: the title given by each annotator who selected it


@dataclass(frozen=True, slots=True)
class Disagreement:
    start: int
    end: int
    kind: Literal["selection", "boundary", "title"]
    votes: Votes
    rejected_by: list[str]


def merge_passes(
    annotated: AnnotatedDocument, *, min_votes: int | None = None, drop_nil: bool = False
) -> AnnotatedDocument:
    """Set the anchors to the spans with at least `min_votes` votes. The default is a majority, and at least 2."""
    min_votes = min_votes or max(2, len(annotated.passes) // 2 + 1)
    if len(annotated.passes) < min_votes:
        raise WikianchorError(
            f"Document {annotated.document.id!r} has {len(annotated.passes)} pass(es), so no span can get "
            f"{min_votes} votes. Add the other annotators' files, or lower --votes."
        )
    votes = _collect_votes(annotated)
    # Overlaps are resolved by vote count, then by length.
    accepted = sorted(
        (offsets for offsets in votes if len(votes[offsets]) >= min_votes),
        key=lambda offsets: (-len(votes[offsets]), offsets[0] - offsets[1], offsets),
    )
    is_covered = bytearray(len(annotated.document.text))
    anchors = []
    for start, end in accepted:
        title = _select_title(votes[start, end])
        if (title or not drop_nil) and not any(is_covered[start:end]):
            is_covered[start:end] = b"\1" * (end - start)
            anchors.append(Span(start, end, title))
    anchors.sort(key=lambda anchor: anchor.offsets)
    return replace(annotated, document=replace(annotated.document, anchors=anchors, has_anchors=True))


def find_disagreements(annotated: AnnotatedDocument) -> Iterator[Disagreement]:
    """Yield, in text order, each span that an annotator omitted or gave another title."""
    covered = {annotator: get_covered_offsets(spans) for annotator, spans in annotated.passes.items()}
    for (start, end), votes in sorted(_collect_votes(annotated).items()):
        rejected_by = [annotator for annotator in annotated.passes if annotator not in votes]
        if rejected_by:
            is_boundary = all(not covered[annotator].isdisjoint(range(start, end)) for annotator in rejected_by)
            yield Disagreement(start, end, "boundary" if is_boundary else "selection", votes, rejected_by)
        elif len(set(votes.values())) > 1:
            yield Disagreement(start, end, "title", votes, rejected_by)


def get_covered_offsets(spans: list[Span]) -> set[int]:
    return {offset for span in spans for offset in range(span.start, span.end)}


def _collect_votes(annotated: AnnotatedDocument) -> dict[Offsets, Votes]:
    votes: dict[Offsets, Votes] = defaultdict(dict)
    for annotator, spans in annotated.passes.items():
        for span in spans:
            votes[span.offsets][annotator] = span.title
    return votes


def _select_title(votes: Votes) -> str | None:
    """Return the most frequent title. Ties prefer a title to NIL, and do not depend on the annotators' order."""
    counts = Counter(votes.values())
    return min(counts, key=lambda title: (-counts[title], title is None, title or ""))

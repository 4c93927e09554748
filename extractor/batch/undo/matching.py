"""Matches recorded links to the links of a file's current text. A link in doubt counts as the author's."""

from collections import defaultdict
from collections.abc import Callable, Hashable, Iterable, Iterator, Sequence
from itertools import batched
from typing import NamedTuple

from extractor.batch.undo.records import (
    LinkRecord,
    LinkSpan,
    MarkupScanner,
    Occurrence,
    add_contexts,
    build_record,
    compute_digest,
)
from extractor.batch.undo.similarity import compute_dice, extract_trigrams, get_line_key, is_same_link
from extractor.file_io.splicing import Edit, edit_text

MAX_RANK_DISTANCE = 20  # bounds the comparisons per link where one markup repeats thousands of times

type KeyFunction = Callable[[Occurrence], Hashable]


class MatchResult(NamedTuple):
    added: list[LinkSpan]  # the added links in the current text, in ascending order
    authored: list[LinkSpan]  # links that were the author's when the record was written
    missing: list[Occurrence]  # added links that were not found


def match_record(record: LinkRecord, text: str) -> MatchResult:
    if record.digest == compute_digest(text):
        return MatchResult(record.added_spans, [item.span for item in record.occurrences if not item.is_added], [])
    spans = list(MarkupScanner(record.added_spans).find_spans(text, 0, len(text)))
    recorded, current = record.occurrences, add_contexts(text, spans)
    pairs: dict[Occurrence, Occurrence] = {}
    for get_key in (_get_context_key, get_line_key, lambda occurrence: occurrence.span.markup):
        matched = set(pairs.values())
        for old, new in _rank_pairs(recorded, current, get_key):
            if old not in pairs and new not in matched and is_same_link(old, new, text):
                pairs[old] = new
                matched.add(new)
        recorded = [old for old in recorded if old not in pairs]
        current = [new for new in current if new not in matched]
    return MatchResult(
        sorted(new.span for old, new in pairs.items() if old.is_added),
        [new.span for old, new in pairs.items() if not old.is_added],
        [old for old in recorded if old.is_added],
    )


def update_record(
    record: LinkRecord | None, text: str, edits: Sequence[Edit], encoding: str | None
) -> LinkRecord | None:
    """Return the record of `text` after `edits`, which are the opening and closing markup of each new link."""
    spans = [(span, False) for span in match_record(record, text).added] if record else []
    for (start, _, before), (end, _, after) in batched(edits, 2, strict=True):
        spans.append((LinkSpan(start, before, text[start:end], after), True))
    shifted, shift = [], 0
    for span, is_new in sorted(spans):
        shifted.append(span._replace(start=span.start + shift))
        shift += len(span.before) + len(span.after) if is_new else 0
    return build_record(edit_text(text, edits), shifted, encoding) if shifted else None


def _get_context_key(occurrence: Occurrence) -> Hashable:
    return occurrence.span.markup, occurrence.left_context, occurrence.right_context


def _rank_pairs(
    recorded: Sequence[Occurrence], current: Sequence[Occurrence], get_key: KeyFunction
) -> Iterator[tuple[Occurrence, Occurrence]]:
    """Yield the pairs that have the same key, the most similar first."""
    for old_indexes, new_indexes in _group_indexes(recorded, current, get_key):
        old_group, new_group = [recorded[index] for index in old_indexes], [current[index] for index in new_indexes]
        if len(old_group) * len(new_group) <= 1:
            yield from zip(old_group, new_group, strict=False)
            continue
        old_trigrams, new_trigrams = ([extract_trigrams(item) for item in group] for group in (old_group, new_group))
        ranked = []
        for old_index, new_index in _select_pairs(old_group, new_group):
            above, line, below = map(compute_dice, old_trigrams[old_index], new_trigrams[new_index], strict=True)
            ranked.append((-(above + 4 * line + below), abs(old_index - new_index), old_index, new_index))
        for *_, old_index, new_index in sorted(ranked):
            yield old_group[old_index], new_group[new_index]


def _select_pairs(recorded: Sequence[Occurrence], current: Sequence[Occurrence]) -> set[tuple[int, int]]:
    """Return a linear number of index pairs: those of similar rank, or with the same adjacent characters."""
    pairs: set[tuple[int, int]] = set()
    for get_key in (lambda item: "", lambda item: item.left_context[-4:], lambda item: item.right_context[:4]):
        for old_indexes, new_indexes in _group_indexes(recorded, current, get_key):
            for rank, old_index in enumerate(old_indexes):
                center = rank * len(new_indexes) // len(old_indexes)
                neighbors = new_indexes[max(center - MAX_RANK_DISTANCE, 0) : center + MAX_RANK_DISTANCE]
                pairs.update((old_index, new_index) for new_index in neighbors)
    return pairs


def _group_indexes(
    recorded: Sequence[Occurrence], current: Sequence[Occurrence], get_key: KeyFunction
) -> Iterable[tuple[list[int], list[int]]]:
    groups: defaultdict[Hashable, tuple[list[int], list[int]]] = defaultdict(lambda: ([], []))
    for side, occurrences in enumerate((recorded, current)):
        for index, occurrence in enumerate(occurrences):
            groups[get_key(occurrence)][side].append(index)
    return groups.values()

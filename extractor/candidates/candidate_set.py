"""The (phrase, target) rows of a batch of documents."""

from typing import NamedTuple, Self

import numpy as np

from extractor.arrays import MISSING, BoolArray, Int32Array, Int64Array
from extractor.candidates.mentions import Mentions
from extractor.jit import inner_kernel, kernel
from extractor.kb.tables import REDIRECT, PhraseTable, TargetTable, compute_smoothed_keyphraseness

MAX_BASE_TARGET_COUNT = 3


class CandidateSet(NamedTuple):
    """Rows are ordered by `phrase_index`, and so by `document`. A phrase's most common target comes first."""

    document: Int32Array
    phrase_index: Int32Array  # into `Mentions.phrases`
    target_id: Int32Array  # MISSING in the NIL row of a phrase with no target
    start_token: Int32Array  # of the phrase's main mention
    end_token: Int32Array
    source_phrase_id: Int32Array  # the phrase that lists the target: the row's own, or the one that it inflects
    entry: Int32Array  # into `TargetTable.entries`, or MISSING
    is_plausible: BoolArray  # a row that is not plausible scores 0

    def select_rows(self, rows: Int64Array | BoolArray) -> Self:
        return type(self)(*(column[rows] for column in self))  # type: ignore[arg-type]

    def find_first_rows(self) -> Int64Array:
        """Return the index of the first row of each phrase."""
        return np.flatnonzero(np.diff(self.phrase_index, prepend=MISSING))


@inner_kernel
def _add_row(
    rows: CandidateSet, row: int, source_phrase_id: int, entry: int, target_id: int, is_plausible: bool
) -> int:
    rows.source_phrase_id[row], rows.entry[row] = source_phrase_id, entry
    rows.target_id[row], rows.is_plausible[row] = target_id, is_plausible
    return row + 1


@kernel
def build_candidate_set(
    phrase_table: PhraseTable,
    targets: TargetTable,
    mentions: Mentions,
    min_keyphraseness: float,
    max_target_count: int,
    keeps_implausible: bool,
) -> CandidateSet:
    phrases, offsets, entries = mentions.phrases, targets.offsets, targets.entries
    capacity = 0
    for index in range(len(phrases)):
        phrase_id = phrases[index].phrase_id
        capacity += 1 + MAX_BASE_TARGET_COUNT * (phrases[index].base_phrase_id != MISSING)
        capacity += offsets[phrase_id + 1] - offsets[phrase_id] if phrase_id != MISSING else 0
    columns = np.empty((7, capacity), np.int32)
    rows = CandidateSet(
        columns[0], columns[1], columns[2], columns[3], columns[4], columns[5], columns[6], np.empty(capacity, np.bool_)
    )
    row_count = 0
    for index in range(len(phrases)):
        phrase, first_row = phrases[index], row_count
        phrase_id, base_id = phrase.phrase_id, phrase.base_phrase_id
        is_plausible = (
            phrase_id == MISSING or compute_smoothed_keyphraseness(phrase_table.counts, phrase_id) >= min_keyphraseness
        )
        if not is_plausible and not keeps_implausible:
            continue
        if phrase_id != MISSING:
            for entry in range(offsets[phrase_id], offsets[phrase_id + 1]):
                if entry - offsets[phrase_id] < max_target_count or targets.name_kinds[entry] >= REDIRECT:
                    row_count = _add_row(rows, row_count, phrase_id, entry, entries[entry].target_id, is_plausible)
        if base_id != MISSING and is_plausible:
            for entry in range(offsets[base_id], min(offsets[base_id + 1], offsets[base_id] + MAX_BASE_TARGET_COUNT)):
                is_new = True
                for row in range(first_row, row_count):
                    is_new &= rows.target_id[row] != entries[entry].target_id
                if is_new:
                    row_count = _add_row(rows, row_count, base_id, entry, entries[entry].target_id, True)
        if row_count == first_row:
            row_count = _add_row(rows, row_count, phrase_id, MISSING, MISSING, is_plausible)
        for row in range(first_row, row_count):
            rows.document[row], rows.phrase_index[row] = phrase.document, index
            main = mentions.mentions[phrase.main_mention]
            rows.start_token[row], rows.end_token[row] = main.start_token, main.end_token
    return CandidateSet(
        rows.document[:row_count],
        rows.phrase_index[:row_count],
        rows.target_id[:row_count],
        rows.start_token[:row_count],
        rows.end_token[:row_count],
        rows.source_phrase_id[:row_count],
        rows.entry[:row_count],
        rows.is_plausible[:row_count],
    )

"""The tokens of a batch of documents, as flat arrays."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from extractor.arrays import CodePoints, Int32Array, decode_code_points
from extractor.jit import kernel
from extractor.text.normalization import LINE_FEED, SPACE, fold_case

_TERMINATOR = np.array([LINE_FEED], np.uint32)
_TERMINATOR_POS_ID = np.zeros(1, np.int16)


class Segmentation(NamedTuple):
    """One normalized document, cut into contiguous segments. White space is a segment too."""

    code_points: CodePoints
    source_offsets: Int32Array
    segment_offsets: Int32Array  # segment i is `code_points[segment_offsets[i]:segment_offsets[i + 1]]`
    pos_ids: NDArray[np.int16]  # the part of speech of each segment; 0 where it was not requested


class Tokens(NamedTuple):
    """Documents laid end to end, each followed by a line break and an empty terminator token.

    So the token before a document's first one is a terminator too, by index -1 in the first document.
    """

    code_points: CodePoints
    match_keys: CodePoints  # `code_points` as phrases are matched
    source_offsets: Int32Array  # for each code point, its offset in its own source document
    starts: Int32Array
    ends: Int32Array
    pos_ids: NDArray[np.int16]
    document_offsets: Int32Array  # CSR offsets into the tokens, terminators included
    text_offsets: Int32Array  # CSR offsets into `code_points`, terminators included

    def get_strings(self) -> list[str]:
        """Return the normalized text of each token, and "" for each terminator."""
        text = decode_code_points(self.code_points)
        return [text[start:end] for start, end in zip(self.starts.tolist(), self.ends.tolist(), strict=True)]


def concatenate_segmentations(documents: Sequence[Segmentation], *, folds_case: bool, keeps_spaces: bool) -> Tokens:
    """Return the tokens of at least one document."""
    code_points = np.concatenate([part for document in documents for part in (document.code_points, _TERMINATOR)])
    pos_ids = np.concatenate([part for document in documents for part in (document.pos_ids, _TERMINATOR_POS_ID)])
    segment_offsets = np.concatenate([document.segment_offsets for document in documents])
    segment_counts = np.array([len(document.segment_offsets) for document in documents], np.int32)
    return Tokens(
        code_points,
        fold_case(code_points) if folds_case else code_points,
        np.concatenate([document.source_offsets for document in documents]),
        *_select_tokens(code_points, segment_offsets, segment_counts, pos_ids, keeps_spaces),
    )


@kernel
def _select_tokens(
    code_points: CodePoints,
    segment_offsets: Int32Array,
    segment_counts: Int32Array,
    pos_ids: NDArray[np.int16],
    keeps_spaces: bool,
) -> tuple[Int32Array, Int32Array, NDArray[np.int16], Int32Array, Int32Array]:
    starts, ends = np.empty(len(pos_ids), np.int32), np.empty(len(pos_ids), np.int32)
    document_offsets = np.zeros(len(segment_counts) + 1, np.int32)
    text_offsets = np.zeros(len(segment_counts) + 1, np.int32)
    token_count, first_segment = 0, 0
    for document in range(len(segment_counts)):
        base, terminator = text_offsets[document], first_segment + segment_counts[document] - 1
        for segment in range(first_segment, terminator + 1):
            start, end = base + segment_offsets[segment], base + segment_offsets[min(segment + 1, terminator)]
            if not keeps_spaces:
                while start < end and code_points[start] == SPACE:
                    start += 1
                while start < end and code_points[end - 1] == SPACE:
                    end -= 1
            starts[token_count], ends[token_count], pos_ids[token_count] = start, end, pos_ids[segment]
            token_count += start < end or segment == terminator
        document_offsets[document + 1], text_offsets[document + 1] = token_count, ends[token_count - 1] + 1
        first_segment = terminator + 1
    return starts[:token_count], ends[:token_count], pos_ids[:token_count], document_offsets, text_offsets

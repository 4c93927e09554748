"""Decoded mentions as Python objects, each with its targets."""

from collections.abc import Sequence
from itertools import pairwise

import msgspec
import numpy as np

from extractor.anchor import Anchor, Target
from extractor.arrays import MISSING, decode_code_points
from extractor.candidates.generation import DocumentBatch
from extractor.linking.decoding import DecodedMentions, RankedTargets
from extractor.linking.records import Reason
from extractor.linking.targets import TargetResolver

MAX_TARGET_COUNT = 5


class SelectedLink(msgspec.Struct, gc=False):
    """A mention that no better one overlaps. Constraints may still change its `reason` and `targets`."""

    start: int
    end: int
    phrase_index: int
    phrase: str  # normalized
    key: str  # as it is matched
    score: float
    targets: tuple[Target, ...]
    is_guessed: bool
    is_external: bool = False
    reason: Reason = Reason.LINKED

    def to_anchor(self, text: str) -> Anchor:
        best, start, end = self.targets[0], self.start, self.end
        return Anchor(
            start,
            end,
            text[start:end],
            self.score,
            best.title,
            best.page_id,
            best.url,
            self.targets[1:MAX_TARGET_COUNT],
            self.is_guessed,
            self.is_external,
        )


def create_links(
    batch: DocumentBatch,
    ranked: RankedTargets,
    mentions: DecodedMentions,
    resolver: TargetResolver,
    guesses_names: bool,
) -> list[Sequence[SelectedLink]]:
    """Return the links of each document."""
    tokens, phrase_indices = batch.tokens, mentions.phrase_indices
    text = decode_code_points(tokens.code_points)
    keys = text if tokens.match_keys is tokens.code_points else decode_code_points(tokens.match_keys)
    starts, ends, first_rows = (
        tokens.starts[mentions.start_tokens],
        tokens.ends[mentions.end_tokens - 1],
        ranked.first_rows[phrase_indices],
    )
    columns = (
        *(starts, ends, tokens.source_offsets[starts], tokens.source_offsets[ends]),
        *(phrase_indices, first_rows, ranked.end_rows[phrase_indices]),
        *(ranked.link_scores[first_rows].round(4), ranked.target_ids[first_rows]),
        batch.mentions.phrases["phrase_id"][phrase_indices],
    )
    get_page, probabilities = resolver.get_page, np.round(ranked.target_probabilities, 4)
    targets_by_phrase: dict[int, tuple[Target, ...]] = {}
    links = []
    for start, end, source_start, source_end, phrase_index, first_row, end_row, score, target_id, phrase_id in zip(
        *(column.tolist() for column in columns), strict=True
    ):
        is_guessed = False
        if target_id == MISSING:
            targets = resolver.guess_targets(text[start:end]) if guesses_names and phrase_id == MISSING else ()
            is_guessed = bool(targets)
        elif end_row - first_row == 1:
            targets = resolver.get_only_target(target_id)
        elif not (targets := targets_by_phrase.get(phrase_index, ())):
            rows = zip(
                ranked.target_ids[first_row:end_row].tolist(), probabilities[first_row:end_row].tolist(), strict=True
            )
            targets = targets_by_phrase[phrase_index] = tuple(
                [Target(*get_page(row_id), share) for row_id, share in rows]
            )
        links.append(
            SelectedLink(
                source_start, source_end, phrase_index, text[start:end], keys[start:end], score, targets, is_guessed
            )
        )
    return [links[start:end] for start, end in pairwise(mentions.document_offsets.tolist())]

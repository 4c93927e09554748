"""Ranks each phrase's targets, and selects the best set of mentions that do not overlap."""

from typing import NamedTuple

import numpy as np

from extractor.arrays import MISSING, BoolArray, FloatArray, Int32Array
from extractor.candidates.candidate_set import CandidateSet
from extractor.candidates.mentions import IN_NAME, Mentions
from extractor.jit import kernel
from extractor.model.ranker import CandidateScores
from extractor.text.tokens import Tokens

# A later mention gains this for each squared token: it never displaces a main mention, and long beats short.
REPEAT_GAIN = 1e-7
# A forced phrase gains this for each squared token, so that it outweighs all that it overlaps.
FORCED_GAIN = 10.0


class RankedTargets(NamedTuple):
    """The candidates, reordered so that each phrase's likeliest target comes first."""

    first_rows: Int32Array  # by phrase index; MISSING if the phrase has no candidate
    end_rows: Int32Array
    candidate_rows: Int32Array  # the index in the candidate set
    target_ids: Int32Array
    link_scores: FloatArray
    target_probabilities: FloatArray


class DecodedMentions(NamedTuple):
    """Disjoint mentions in text order."""

    document_offsets: Int32Array
    phrase_indices: Int32Array
    start_tokens: Int32Array
    end_tokens: Int32Array


@kernel
def rank_targets(candidates: CandidateSet, scores: CandidateScores, phrase_count: int) -> RankedTargets:
    first_rows, end_rows = np.full(phrase_count, MISSING, np.int32), np.full(phrase_count, MISSING, np.int32)
    weights, row_count = scores.target_weights, len(candidates.entry)
    order, totals = np.empty(row_count, np.int32), np.zeros(phrase_count)
    for row in range(row_count):
        phrase_index, position = candidates.phrase_index[row], row
        if first_rows[phrase_index] == MISSING:
            first_rows[phrase_index] = row
        while position > first_rows[phrase_index] and weights[order[position - 1]] < weights[row]:
            order[position] = order[position - 1]
            position -= 1
        order[position], end_rows[phrase_index] = row, row + 1
        totals[phrase_index] += weights[row]
    target_ids, link_scores, probabilities = np.empty(row_count, np.int32), np.empty(row_count), np.empty(row_count)
    for position in range(row_count):
        row = order[position]
        target_ids[position], link_scores[position] = candidates.target_id[row], scores.link_scores[row]
        probabilities[position] = weights[row] / totals[candidates.phrase_index[row]]
    return RankedTargets(first_rows, end_rows, order, target_ids, link_scores, probabilities)


@kernel
def decode_links(
    tokens: Tokens, mentions: Mentions, ranked: RankedTargets, is_forced: BoolArray, threshold: float
) -> DecodedMentions:
    """Return the disjoint mentions whose scores exceed `threshold` by the most in all. `is_forced` is by phrase."""
    records, phrases, token_count = mentions.mentions, mentions.phrases, len(tokens.starts)
    # The eligible mentions that end at each token form a linked list.
    heads, tails = np.full(token_count, MISSING, np.int32), np.empty(len(records), np.int32)
    gains = np.empty(len(records))
    for index in range(len(records)):
        mention = records[index]
        phrase, row = phrases[mention.phrase_index], ranked.first_rows[mention.phrase_index]
        if row == MISSING or (mention.nesting == IN_NAME and phrase.main_mention != index):
            continue
        squared_length = (mention.end_token - mention.start_token) ** 2
        margin = ranked.link_scores[row] - threshold
        wins = is_forced[mention.phrase_index] and mention.nesting != IN_NAME  # allowing 京都 must not cut up 京都大学
        if wins or margin >= 0:
            gains[index] = (FORCED_GAIN if wins else REPEAT_GAIN) * squared_length + (
                margin if phrase.main_mention == index else 0
            )
            tails[index], heads[mention.end_token] = heads[mention.end_token], index

    document_offsets, selected = np.zeros(len(tokens.document_offsets), np.int32), np.empty(token_count, np.int32)
    totals, choices = np.zeros(token_count), np.full(token_count, MISSING, np.int32)
    for document in range(len(document_offsets) - 1):
        first_token, end = tokens.document_offsets[document], tokens.document_offsets[document + 1] - 1
        for token in range(first_token + 1, end + 1):
            totals[token], index = totals[token - 1], heads[token]
            while index != MISSING:
                total = totals[records[index].start_token] + gains[index]
                if total > totals[token]:
                    totals[token], choices[token] = total, index
                index = tails[index]
        count = document_offsets[document]
        while end > first_token:
            selected[count] = choices[end]
            count += choices[end] != MISSING
            end = end - 1 if choices[end] == MISSING else records[choices[end]].start_token
        document_offsets[document + 1] = count

    columns = np.empty((3, document_offsets[-1]), np.int32)
    for document in range(len(document_offsets) - 1):
        start, end = document_offsets[document], document_offsets[document + 1]
        for position in range(start, end):
            mention = records[selected[start + end - 1 - position]]  # they were found backwards
            columns[0, position], columns[1, position], columns[2, position] = (
                mention.phrase_index,
                mention.start_token,
                mention.end_token,
            )
    return DecodedMentions(document_offsets, columns[0], columns[1], columns[2])

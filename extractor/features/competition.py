"""Second pass: the first-pass scores of the rows that compete with a row, and of those around it."""

import numpy as np

from extractor.arrays import MISSING, FloatArray, Records
from extractor.candidates.candidate_set import CandidateSet
from extractor.candidates.mentions import Mentions
from extractor.features.group import FeatureGroup, FeatureInput
from extractor.hash_table import combine_ids, create_hash_table, set_default
from extractor.jit import inner_kernel, kernel
from extractor.text.tokens import Tokens

WINDOW_TOKEN_COUNT = 10
ADJACENT_TOKEN_COUNT = 3
# The two highest scores in a group of rows, each with a tag, and the row or phrase that owns the highest.
_TOP_TWO = np.dtype(
    [
        ("best", np.float32),
        ("second", np.float32),
        ("owner", np.int32),
        ("best_tag", np.int32),
        ("second_tag", np.int32),
    ]
)


@inner_kernel
def _add_score(groups: Records, group: int, score: float, owner: int, tag: int) -> None:
    top = groups[group]
    if score > top.best:
        top.second, top.second_tag = top.best, top.best_tag
        top.best, top.best_tag, top.owner = score, tag, owner
    elif owner != top.owner and score > top.second:
        top.second, top.second_tag = score, tag


@inner_kernel
def _get_other_score(groups: Records, group: int, owner: int) -> tuple[float, int]:
    """Return the highest score that `owner` does not own, and its tag."""
    top = groups[group]
    return (top.second, top.second_tag) if top.owner == owner else (top.best, top.best_tag)


@kernel
def _write_rows(
    tokens: Tokens, mentions: Mentions, scores: FloatArray, candidates: CandidateSet, features: Records
) -> None:
    by_phrase, by_target = np.zeros(len(mentions.phrases), _TOP_TWO), np.zeros(len(features), _TOP_TWO)
    by_token, document_scores = np.zeros(len(tokens.starts), _TOP_TWO), np.zeros(len(tokens.document_offsets))
    target_groups, group_by_key = np.empty(len(features), np.int64), create_hash_table(len(features))
    for index in range(len(features)):
        phrase_index, key = (
            candidates.phrase_index[index],
            combine_ids(candidates.document[index], candidates.target_id[index]),
        )
        target_groups[index] = (
            index if candidates.target_id[index] == MISSING else set_default(group_by_key, key, index)
        )
        _add_score(by_phrase, phrase_index, scores[index], index, 0)
        _add_score(by_target, target_groups[index], scores[index], index, candidates.start_token[index])
        document_scores[candidates.document[index]] += scores[index]
    for mention in mentions.mentions:
        score = by_phrase[mention.phrase_index].best
        if score > 0:
            for token in range(mention.start_token, mention.end_token):
                _add_score(by_token, token, score, mention.phrase_index, mention.end_token - mention.start_token)

    for index in range(len(features)):
        row, phrase_index, document = features[index], candidates.phrase_index[index], candidates.document[index]
        start, end = candidates.start_token[index], candidates.end_token[index]
        row.first_pass_score = scores[index]
        row.other_target_score, _ = _get_other_score(by_phrase, phrase_index, index)
        row.other_name_score, other_start = _get_other_score(by_target, target_groups[index], index)
        row.other_name_is_earlier = row.other_name_score > 0 and other_start < start
        for token in range(start, end):
            score, length = _get_other_score(by_token, token, phrase_index)
            if score > row.overlap_score:
                row.overlap_score, row.overlap_extra_length = score, length - (end - start)
        first_token, end_token = tokens.document_offsets[document], tokens.document_offsets[document + 1]
        for token in range(max(start - WINDOW_TOKEN_COUNT, first_token), min(end + WINDOW_TOKEN_COUNT, end_token)):
            score = 0 if start <= token < end else _get_other_score(by_token, token, phrase_index)[0]
            row.window_score += score
            if start - ADJACENT_TOKEN_COUNT <= token < start:
                row.previous_score = max(row.previous_score, score)
            elif end <= token < end + ADJACENT_TOKEN_COUNT:
                row.next_score = max(row.next_score, score)
        row.document_score = document_scores[document] - scores[index]
        row.document_density = row.document_score / (end_token - first_token)


def _write_features(inputs: FeatureInput, features: Records) -> None:
    batch = inputs.batch
    _write_rows(batch.tokens, batch.mentions, inputs.first_pass_scores, inputs.candidates, features)


COMPETITION = FeatureGroup(
    "competition",
    {
        "first_pass_score": "the overall strength of the other evidence",
        "other_target_score": "how likely another target of the phrase is",
        "other_name_score": "how likely another name of the target is to take the link",
        "other_name_is_earlier": "whether the likeliest other name of the target comes earlier",
        "overlap_score": "how likely an overlapping phrase is",
        "overlap_extra_length": "whether the overlapping phrase is longer",
        "previous_score": "whether a likely link stands just before it",
        "next_score": "whether a likely link stands just after it",
        "window_score": "how many likely links stand nearby",
        "document_score": "how many likely links the text has",
        "document_density": "how dense the likely links of the text are",
    },
    _write_features,
)

"""Where a mention stands in the layout of its document: in a list, in parentheses, near the end."""

import numpy as np

from extractor.arrays import MISSING, Int32Array, Records
from extractor.candidates.candidate_set import CandidateSet
from extractor.candidates.mentions import Mentions
from extractor.features.group import FeatureGroup, FeatureInput
from extractor.features.lines import find_line_tokens
from extractor.jit import kernel
from extractor.languages.token_classes import CLOSING, FULL_STOP, LINE_BREAK, OPENING, TokenAttributes
from extractor.text.tokens import Tokens


@kernel
def _write_rows(
    token_counts: Records,
    token_ids: Int32Array,
    tokens: Tokens,
    attributes: TokenAttributes,
    mentions: Mentions,
    candidates: CandidateSet,
    features: Records,
) -> None:
    classes, starts, ends = attributes.classes, tokens.starts, tokens.ends
    _, line_ends = find_line_tokens(classes)
    line_numbers, sentence_offsets = np.empty(len(classes), np.int32), np.empty(len(classes), np.int32)
    bracket_depths = np.empty(len(classes), np.int32)
    line_number, sentence_offset, bracket_depth = 0, 0, 0
    for token in range(len(classes)):
        line_numbers[token], sentence_offsets[token], bracket_depths[token] = (
            line_number,
            sentence_offset,
            bracket_depth,
        )
        is_break = classes[token] == LINE_BREAK
        line_number += is_break and classes[token - 1] != LINE_BREAK
        sentence_offset = 0 if is_break or classes[token] == FULL_STOP else sentence_offset + 1
        bracket_depth = (
            0 if is_break else max(bracket_depth + (classes[token] == OPENING) - (classes[token] == CLOSING), 0)
        )
    for index in range(len(features)):
        row, start, end = features[index], candidates.start_token[index], candidates.end_token[index]
        document = candidates.document[index]
        row.line_remainder = line_ends[start] - end
        row.line_number = line_numbers[start] - line_numbers[tokens.document_offsets[document]]
        row.lines_to_end = line_numbers[tokens.document_offsets[document + 1] - 1] - line_numbers[start]
        row.sentence_offset, row.bracket_depth = sentence_offsets[start], bracket_depths[start]
        row.space_before = classes[start - 1] != LINE_BREAK and ends[start - 1] < starts[start]
        row.space_after = ends[end - 1] < starts[end]
        row.next_is_honorific = token_counts[token_ids[end]].is_honorific
        row.splits_word = int(attributes.continues_name[start]) + int(attributes.continues_name[end])
        mention = mentions.phrases[candidates.phrase_index[index]].main_mention
        while mention != MISSING:
            record = mentions.mentions[mention]
            row.whole_line_mentions += classes[record.start_token - 1] == classes[record.end_token] == LINE_BREAK
            mention = record.next_mention


def _write_features(inputs: FeatureInput, features: Records) -> None:
    knowledge_base, batch = inputs.knowledge_base, inputs.batch
    _write_rows(
        knowledge_base.tokens.counts,
        batch.token_ids,
        batch.tokens,
        batch.attributes,
        batch.mentions,
        inputs.candidates,
        features,
    )


LAYOUT = FeatureGroup(
    "layout",
    {
        "line_remainder": "how much of its line follows it",
        "line_number": "the number of its line",
        "lines_to_end": "how near the end of the text it is",
        "sentence_offset": "its position in its sentence",
        "bracket_depth": "whether it is in brackets or quotation marks",
        "space_before": "whether a space precedes it",
        "space_after": "whether a space follows it",
        "whole_line_mentions": "how often it makes up a whole line",
        "next_is_honorific": "whether an honorific or job title follows it",
        "splits_word": "whether it starts or ends inside a word",
    },
    _write_features,
)

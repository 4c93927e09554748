"""The token classes around a mention, and its line."""

from extractor.arrays import Records
from extractor.candidates.candidate_set import CandidateSet
from extractor.features.group import FeatureGroup, FeatureInput
from extractor.features.lines import find_line_tokens
from extractor.jit import kernel
from extractor.languages.token_classes import TokenAttributes
from extractor.text.tokens import Tokens


@kernel
def _write_rows(tokens: Tokens, attributes: TokenAttributes, candidates: CandidateSet, features: Records) -> None:
    classes = attributes.classes
    line_starts, line_ends = find_line_tokens(classes)
    for index in range(len(features)):
        row, start, end = features[index], candidates.start_token[index], candidates.end_token[index]
        document = candidates.document[index]
        row.class_before, row.class_after = classes[start - 1], classes[end]
        row.class_2_before = classes[max(start - 2, tokens.document_offsets[document] - 1)]
        row.class_2_after = classes[min(end + 1, tokens.document_offsets[document + 1] - 1)]
        line_start = tokens.starts[line_starts[start]]
        row.line_length, row.line_offset = (
            tokens.starts[line_ends[start]] - line_start,
            tokens.starts[start] - line_start,
        )


def _write_features(inputs: FeatureInput, features: Records) -> None:
    batch = inputs.batch
    _write_rows(batch.tokens, batch.attributes, inputs.candidates, features)


CONTEXT = FeatureGroup(
    "context",
    {
        "class_before": "the kind of the preceding word",
        "class_after": "the kind of the following word",
        "class_2_before": "the kind of the second word before it",
        "class_2_after": "the kind of the second word after it",
        "line_length": "the length of its line",
        "line_offset": "its position in its line",
    },
    _write_features,
)

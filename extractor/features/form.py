"""The length, token classes and scripts of a phrase."""

from extractor.arrays import Records
from extractor.candidates.candidate_set import CandidateSet
from extractor.features.group import FeatureGroup, FeatureInput
from extractor.jit import kernel
from extractor.languages.token_classes import PREFIX, PROPER_NOUN, TokenAttributes
from extractor.text.tokens import Tokens


@kernel
def _write_rows(tokens: Tokens, attributes: TokenAttributes, candidates: CandidateSet, features: Records) -> None:
    classes, scripts = attributes.classes, attributes.scripts
    for index in range(len(features)):
        row, start, end = features[index], candidates.start_token[index], candidates.end_token[index]
        row.length, row.words = tokens.ends[end - 1] - tokens.starts[start], end - start
        row.first_class, row.last_class = classes[start], classes[end - 1]
        row.first_script, row.last_script = scripts[start], scripts[end - 1]
        for token in range(start, end):
            row.proper_words += classes[token] >= PROPER_NOUN
            row.joiners += classes[token] < PREFIX


def _write_features(inputs: FeatureInput, features: Records) -> None:
    batch = inputs.batch
    _write_rows(batch.tokens, batch.attributes, inputs.candidates, features)


FORM = FeatureGroup(
    "form",
    {
        "length": "the length of the phrase",
        "words": "the number of its words",
        "first_class": "the kind of its first word",
        "last_class": "the kind of its last word",
        "first_script": "the script or letter case of its first word",
        "last_script": "the script or letter case of its last word",
        "proper_words": "how many of its words are proper nouns",
        "joiners": "how many of its words are not nouns",
    },
    _write_features,
)

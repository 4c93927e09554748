"""How often and where a document mentions a phrase."""

from extractor.arrays import Records
from extractor.candidates.candidate_set import CandidateSet
from extractor.candidates.mentions import Mentions
from extractor.features.group import FeatureGroup, FeatureInput
from extractor.jit import kernel
from extractor.text.tokens import Tokens


@kernel
def _write_rows(tokens: Tokens, mentions: Mentions, candidates: CandidateSet, features: Records) -> None:
    for index in range(len(features)):
        row, phrase = features[index], mentions.phrases[candidates.phrase_index[index]]
        document_start = tokens.text_offsets[phrase.document]
        document_length = tokens.text_offsets[phrase.document + 1] - 1 - document_start
        start = tokens.starts[candidates.start_token[index]]
        row.mentions, row.free_mentions = phrase.mention_count, phrase.free_mention_count
        row.lone_mentions = phrase.isolated_mention_count
        row.position, row.document_length = start - document_start, document_length
        row.spread = (tokens.starts[mentions.mentions[phrase.last_mention].start_token] - start) / document_length


def _write_features(inputs: FeatureInput, features: Records) -> None:
    batch = inputs.batch
    _write_rows(batch.tokens, batch.mentions, inputs.candidates, features)


IMPORTANCE = FeatureGroup(
    "importance",
    {
        "mentions": "how often the text mentions it",
        "free_mentions": "how often it occurs outside other names",
        "lone_mentions": "how often it occurs outside compounds",
        "position": "how early it first occurs",
        "spread": "how far its mentions spread over the text",
        "document_length": "the length of the text",
    },
    _write_features,
)

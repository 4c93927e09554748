"""The known phrase of which a mention is an inflected form."""

from extractor.arrays import MISSING, Records
from extractor.candidates.candidate_set import CandidateSet
from extractor.features.group import FeatureGroup, FeatureInput
from extractor.jit import kernel
from extractor.kb.tables import compute_smoothed_keyphraseness


@kernel
def _write_rows(phrase_counts: Records, phrases: Records, candidates: CandidateSet, features: Records) -> None:
    for index in range(len(features)):
        row, phrase = features[index], phrases[candidates.phrase_index[index]]
        if phrase.base_phrase_id != MISSING:
            row.is_inflected = candidates.source_phrase_id[index] != phrase.phrase_id
            row.rule_support = phrase.rule_support
            row.base_keyphraseness = compute_smoothed_keyphraseness(phrase_counts, phrase.base_phrase_id)
            row.base_anchor_docs = phrase_counts[phrase.base_phrase_id].anchor_docs


def _write_features(inputs: FeatureInput, features: Records) -> None:
    knowledge_base, batch = inputs.knowledge_base, inputs.batch
    _write_rows(knowledge_base.phrases.counts, batch.mentions.phrases, inputs.candidates, features)


INFLECTION = FeatureGroup(
    "inflection",
    {
        "is_inflected": "whether the target comes from another form of the word",
        "rule_support": "how regular its inflection is",
        "base_keyphraseness": "how often its base form is a link",
        "base_anchor_docs": "how many articles link its base form",
    },
    _write_features,
)

"""The four features of Kotani et al."""

from extractor.arrays import MISSING, FloatArray, Int32Array, Records
from extractor.candidates.candidate_set import CandidateSet
from extractor.features.cooccurrence import THETA_RULES, compute_conditional_keyphraseness_rows
from extractor.features.group import FeatureGroup, FeatureInput
from extractor.jit import kernel
from extractor.stats.equations import compute_keyphraseness, compute_post_anchor, compute_pre_anchor


@kernel
def _write_rows(
    phrase_counts: Records,
    token_counts: Records,
    token_ids: Int32Array,
    phrases: Records,
    conditional_keyphraseness: FloatArray,
    candidates: CandidateSet,
    features: Records,
) -> None:
    for index in range(len(features)):
        row, phrase_id = features[index], phrases[candidates.phrase_index[index]].phrase_id
        before, after = (
            token_counts[token_ids[candidates.start_token[index] - 1]],
            token_counts[token_ids[candidates.end_token[index]]],
        )
        if phrase_id != MISSING:
            row.keyphraseness = compute_keyphraseness(
                phrase_counts[phrase_id].anchor_docs, phrase_counts[phrase_id].text_docs
            )
        row.pre_anchor = compute_pre_anchor(before.pre_anchor_docs, before.docs)
        row.post_anchor = compute_post_anchor(after.post_anchor_docs, after.docs)
        row.conditional_keyphraseness = conditional_keyphraseness[index]


def _write_features(inputs: FeatureInput, features: Records) -> None:
    knowledge_base, batch = inputs.knowledge_base, inputs.batch
    _write_rows(
        knowledge_base.phrases.counts,
        knowledge_base.tokens.counts,
        batch.token_ids,
        batch.mentions.phrases,
        compute_conditional_keyphraseness_rows(
            knowledge_base.cooccurrences, batch.mentions, inputs.candidates, THETA_RULES.index(inputs.theta_rule)
        )[0],
        inputs.candidates,
        features,
    )


PAPER = FeatureGroup(
    "paper",
    {
        "keyphraseness": "how often the phrase is a link where it occurs",
        "pre_anchor": "how often a link follows the preceding word",
        "post_anchor": "how often a link precedes the following word",
        "conditional_keyphraseness": "how often the phrase is a link beside the other phrases of this text",
    },
    _write_features,
)

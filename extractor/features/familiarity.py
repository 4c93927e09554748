"""How well the site knows a phrase."""

from extractor.arrays import MISSING, Int32Array, Records
from extractor.candidates.candidate_set import CandidateSet
from extractor.features.group import FeatureGroup, FeatureInput
from extractor.jit import kernel
from extractor.kb.tables import IS_PAGE_NAME, PRIOR_ANCHOR_DOCS, PRIOR_TEXT_DOCS, compute_smoothed_keyphraseness


@kernel
def _write_rows(
    article_count: int,
    phrase_counts: Records,
    token_counts: Records,
    token_ids: Int32Array,
    phrases: Records,
    candidates: CandidateSet,
    features: Records,
) -> None:
    for index in range(len(features)):
        row, phrase_id = features[index], phrases[candidates.phrase_index[index]].phrase_id
        if phrase_id == MISSING:
            row.smoothed_keyphraseness = PRIOR_ANCHOR_DOCS / PRIOR_TEXT_DOCS
        else:
            counts = phrase_counts[phrase_id]
            row.smoothed_keyphraseness = compute_smoothed_keyphraseness(phrase_counts, phrase_id)
            row.anchor_count, row.anchor_docs = counts.anchor_count, counts.anchor_docs
            row.text_share = counts.text_docs / article_count
            row.is_title = counts.flags & IS_PAGE_NAME > 0
        min_docs = article_count
        for token in range(candidates.start_token[index], candidates.end_token[index]):
            min_docs = min(min_docs, token_counts[token_ids[token]].docs)
        row.rarest_word = min_docs / article_count


def _write_features(inputs: FeatureInput, features: Records) -> None:
    knowledge_base, batch = inputs.knowledge_base, inputs.batch
    _write_rows(
        knowledge_base.article_count,
        knowledge_base.phrases.counts,
        knowledge_base.tokens.counts,
        batch.token_ids,
        batch.mentions.phrases,
        inputs.candidates,
        features,
    )


FAMILIARITY = FeatureGroup(
    "familiarity",
    {
        "smoothed_keyphraseness": "how often the phrase is a link where it occurs",
        "anchor_count": "how many links use the phrase",
        "anchor_docs": "how many articles link the phrase",
        "text_share": "how common the phrase is",
        "is_title": "whether the phrase is the name of a page",
        "rarest_word": "how rare its rarest word is",
    },
    _write_features,
)

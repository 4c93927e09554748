"""How much a phrase has to do with the rest of its document."""

import numpy as np

from extractor.arrays import Records, StringArray
from extractor.candidates.candidate_set import CandidateSet
from extractor.candidates.mentions import Mentions
from extractor.features.cooccurrence import find_cooccurring_entries
from extractor.features.group import FeatureGroup, FeatureInput
from extractor.jit import kernel
from extractor.kb.tables import CooccurrenceTable
from extractor.stats.equations import compute_keyphraseness
from extractor.text.phrase_trie import contains_substring
from extractor.text.tokens import Tokens

NEARBY_TOKEN_COUNT = 12  # on each side


@kernel
def _write_rows(
    phrase_counts: Records,
    cooccurrences: CooccurrenceTable,
    tokens: Tokens,
    mentions: Mentions,
    headline_keys: StringArray,
    candidates: CandidateSet,
    features: Records,
) -> None:
    entries = np.empty(len(mentions.phrases) + 1, np.int64)
    for index in range(len(features)):
        if index and candidates.phrase_index[index] == candidates.phrase_index[index - 1]:
            features[index] = features[index - 1]
            continue
        row, document = features[index], candidates.document[index]
        start, end = candidates.start_token[index], candidates.end_token[index]
        phrase_id = mentions.phrases[candidates.phrase_index[index]].phrase_id
        entry_count = find_cooccurring_entries(cooccurrences, mentions, document, phrase_id, entries)
        if entry_count:
            total = np.float32(0)
            for entry in entries[:entry_count]:
                total += cooccurrences.pair_keyphraseness[entry]
            keyphraseness = compute_keyphraseness(
                phrase_counts[phrase_id].anchor_docs, phrase_counts[phrase_id].text_docs
            )
            row.mean_pair_lift = np.float32(total / entry_count) - keyphraseness
            row.companion_share = entry_count / (
                cooccurrences.ranges[phrase_id, 1] - cooccurrences.ranges[phrase_id, 0]
            )

        headline = headline_keys.code_points[headline_keys.offsets[document] : headline_keys.offsets[document + 1]]
        row.in_headline = contains_substring(headline, tokens.match_keys[tokens.starts[start] : tokens.ends[end - 1]])
        low = max(start - NEARBY_TOKEN_COUNT, tokens.document_offsets[document])
        high = min(end + NEARBY_TOKEN_COUNT, tokens.document_offsets[document + 1] - 1)
        nearby_total = 0.0
        for token in range(low + 1, high + 1):
            nearby_total += mentions.longest_match_keyphraseness[token]
        row.nearby_keyphraseness = nearby_total / (high - low)


def _write_features(inputs: FeatureInput, features: Records) -> None:
    knowledge_base, batch = inputs.knowledge_base, inputs.batch
    _write_rows(
        knowledge_base.phrases.counts,
        knowledge_base.cooccurrences,
        batch.tokens,
        batch.mentions,
        batch.headline_keys,
        inputs.candidates,
        features,
    )


RELEVANCE = FeatureGroup(
    "relevance",
    {
        "mean_pair_lift": "how much the other phrases of this text raise its link rate",
        "companion_share": "how many of the phrases that usually accompany it are in this text",
        "in_headline": "whether the phrase is in the headline or title",
        "nearby_keyphraseness": "how link-worthy the surrounding words are",
    },
    _write_features,
)

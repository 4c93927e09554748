"""Whether a mention has the boundaries of a whole name."""

from extractor.arrays import MISSING, Int32Array, Records
from extractor.candidates.candidate_set import CandidateSet
from extractor.candidates.mentions import Mentions
from extractor.features.group import FeatureGroup, FeatureInput
from extractor.jit import kernel
from extractor.languages.token_classes import TokenAttributes


@kernel
def _write_rows(
    token_counts: Records,
    token_ids: Int32Array,
    attributes: TokenAttributes,
    mentions: Mentions,
    candidates: CandidateSet,
    features: Records,
) -> None:
    crossing, longest = mentions.max_crossing_keyphraseness, mentions.longest_match_keyphraseness
    for index in range(len(features)):
        row, start, end = features[index], candidates.start_token[index], candidates.end_token[index]
        row.outer_keyphraseness = max(crossing[start], crossing[end])
        is_known = mentions.phrases[candidates.phrase_index[index]].phrase_id != MISSING
        for token in range(start + is_known, end):
            row.inner_keyphraseness = max(row.inner_keyphraseness, longest[token])
        before, first = token_counts[token_ids[start - 1]], token_counts[token_ids[start]]
        last, after = token_counts[token_ids[end - 1]], token_counts[token_ids[end]]
        row.first_begins, row.last_ends = first.prefix_count / (first.docs + 1), last.suffix_count / (last.docs + 1)
        row.next_ends, row.previous_begins = (
            after.suffix_count / (after.docs + 1),
            before.prefix_count / (before.docs + 1),
        )
        row.first_pre_anchor, row.first_post_anchor = (
            first.pre_anchor_docs / (first.docs + 1),
            first.post_anchor_docs / (first.docs + 1),
        )
        row.last_pre_anchor, row.last_post_anchor = (
            last.pre_anchor_docs / (last.docs + 1),
            last.post_anchor_docs / (last.docs + 1),
        )
        row.script_before, row.script_after = attributes.scripts[start - 1], attributes.scripts[end]


def _write_features(inputs: FeatureInput, features: Records) -> None:
    knowledge_base, batch = inputs.knowledge_base, inputs.batch
    _write_rows(
        knowledge_base.tokens.counts, batch.token_ids, batch.attributes, batch.mentions, inputs.candidates, features
    )


NESTING = FeatureGroup(
    "nesting",
    {
        "outer_keyphraseness": "whether it is part of a longer link-worthy phrase",
        "inner_keyphraseness": "whether it contains a link-worthy phrase",
        "first_begins": "how often its first word starts a name",
        "last_ends": "how often its last word ends a name",
        "next_ends": "how often the following word ends a name",
        "previous_begins": "how often the preceding word starts a name",
        "first_pre_anchor": "how often its first word precedes a link",
        "last_post_anchor": "how often its last word follows a link",
        "first_post_anchor": "how often its first word follows a link",
        "last_pre_anchor": "how often its last word precedes a link",
        "script_before": "the script or letter case of the preceding word",
        "script_after": "the script or letter case of the following word",
    },
    _write_features,
)

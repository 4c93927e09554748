"""Link rates of a phrase and its target beside the same words in the example pages."""

from extractor.arrays import MISSING, Int32Array, Records
from extractor.candidates.candidate_set import CandidateSet
from extractor.candidates.mentions import Mentions
from extractor.features.group import FeatureGroup, FeatureInput
from extractor.hash_table import HashTable, hash_integers
from extractor.jit import inner_kernel, kernel
from extractor.kb import contexts
from extractor.kb.contexts import get_context_counts, get_context_ids, get_context_keys
from extractor.text.tokens import Tokens

MAX_MENTION_COUNT = 6
# A rate is smoothed towards a more general one, which weighs as much as this many occurrences.
PRIOR_WEIGHT = 1.5
BASE_RATE = 0.2


@inner_kernel
def _get_rate(context_counts: HashTable, key: int, prior: float) -> tuple[float, int]:
    """Return the smoothed link rate of a context, and its number of occurrences."""
    occurrence_count, link_count = get_context_counts(context_counts, key)
    return (link_count + PRIOR_WEIGHT * prior) / (occurrence_count + PRIOR_WEIGHT), occurrence_count


@inner_kernel
def _add_mention(
    context_counts: HashTable, keys: tuple[int, ...], is_main: bool, features: Records, index: int
) -> None:
    row = features[index]
    if is_main:
        row.free_link_rate, row.free_count = _get_rate(context_counts, keys[contexts.PHRASE], BASE_RATE)
        row.case_link_rate, _ = _get_rate(context_counts, keys[contexts.PHRASE_CASE], BASE_RATE)
    before_rate, before_count = _get_rate(context_counts, keys[contexts.PHRASE_BEFORE], row.case_link_rate)
    after_rate, after_count = _get_rate(context_counts, keys[contexts.PHRASE_AFTER], row.case_link_rate)
    between_rate, between_count = _get_rate(
        context_counts, keys[contexts.PHRASE_BETWEEN], (before_rate + after_rate) / 2
    )
    slot_rate, _ = _get_rate(context_counts, keys[contexts.BETWEEN], BASE_RATE)
    bigram_before_rate, _ = _get_rate(context_counts, keys[contexts.BIGRAM_BEFORE], BASE_RATE)
    bigram_after_rate, _ = _get_rate(context_counts, keys[contexts.BIGRAM_AFTER], BASE_RATE)
    row.max_phrase_context_rate = max(row.max_phrase_context_rate, between_rate)
    row.max_slot_rate = max(row.max_slot_rate, (slot_rate + bigram_before_rate + bigram_after_rate) / 3)
    if is_main:
        row.before_link_rate, row.before_count = before_rate, before_count
        row.after_link_rate, row.after_count = after_rate, after_count
        row.between_link_rate, row.between_count = between_rate, between_count
        row.slot_link_rate, row.bigram_before_rate, row.bigram_after_rate = (
            slot_rate,
            bigram_before_rate,
            bigram_after_rate,
        )


@kernel
def _write_rows(
    context_counts: HashTable,
    tokens: Tokens,
    context_ids: Int32Array,
    mentions: Mentions,
    candidates: CandidateSet,
    features: Records,
) -> None:
    for index in range(len(features)):
        row, phrase = features[index], mentions.phrases[candidates.phrase_index[index]]
        if index and candidates.phrase_index[index] == candidates.phrase_index[index - 1]:
            features[index] = features[index - 1]
        else:
            mention = phrase.main_mention
            for rank in range(MAX_MENTION_COUNT):
                start, end = mentions.mentions[mention].start_token, mentions.mentions[mention].end_token
                keys = get_context_keys(
                    tokens.code_points,
                    tokens.starts[start],
                    tokens.ends[end - 1],
                    context_ids,
                    start,
                    end,
                    phrase.phrase_id,
                )
                _add_mention(context_counts, keys, rank == 0, features, index)
                mention = mentions.mentions[mention].next_mention
                if mention == MISSING:
                    break
        target_id = candidates.target_id[index]
        before, after = context_ids[candidates.start_token[index] - 1], context_ids[candidates.end_token[index]]
        row.target_link_rate, _ = _get_rate(
            context_counts, hash_integers(contexts.TARGET_NAMED, target_id, 0, 0), BASE_RATE
        )
        _, link_count = get_context_counts(context_counts, hash_integers(contexts.TARGET_LINKED, target_id, 0, 0))
        _, before_count = get_context_counts(
            context_counts, hash_integers(contexts.TARGET_BEFORE, target_id, before, 0)
        )
        _, after_count = get_context_counts(context_counts, hash_integers(contexts.TARGET_AFTER, target_id, after, 0))
        row.target_before_share, row.target_after_share = (
            before_count / (link_count + 1),
            after_count / (link_count + 1),
        )


def _write_features(inputs: FeatureInput, features: Records) -> None:
    knowledge_base, batch = inputs.knowledge_base, inputs.batch
    _write_rows(
        knowledge_base.context_counts,
        batch.tokens,
        get_context_ids(batch.tokens, batch.token_ids),
        batch.mentions,
        inputs.candidates,
        features,
    )


ADJACENT_WORDS = FeatureGroup(
    "adjacent_words",
    {
        "free_link_rate": "how often the phrase is a link outside longer links",
        "free_count": "how many example pages have the phrase",
        "case_link_rate": "how often it is a link in this letter case",
        "before_link_rate": "how often it is a link after the same word",
        "before_count": "how often it was seen after the same word",
        "after_link_rate": "how often it is a link before the same word",
        "after_count": "how often it was seen before the same word",
        "between_link_rate": "how often it is a link between the same words",
        "between_count": "how often it was seen between the same words",
        "bigram_before_rate": "how often a link follows the two preceding words",
        "bigram_after_rate": "how often a link precedes the two following words",
        "slot_link_rate": "how often a link stands between these words",
        "max_phrase_context_rate": "its best link rate beside the words of any of its mentions",
        "max_slot_rate": "how link-worthy the position of any of its mentions is",
        "target_link_rate": "how often the target is linked where it is named",
        "target_before_share": "how often links to the target follow the same word",
        "target_after_share": "how often links to the target precede the same word",
    },
    _write_features,
)

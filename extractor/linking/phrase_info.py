"""What a model knows of one phrase."""

import numpy as np

from extractor.anchor import Target
from extractor.arrays import MISSING
from extractor.kb.tables import IS_PAGE_NAME, CooccurrenceTable
from extractor.linking.records import CooccurringPhrase, PhraseInfo
from extractor.linking.targets import TargetResolver
from extractor.model.model import Model
from extractor.stats.equations import compute_keyphraseness
from extractor.text.normalization import normalize_phrase
from extractor.text.phrase_trie import find_string

MAX_COOCCURRENCE_COUNT = 10


def find_phrase_id(model: Model, phrase: str) -> int:
    """Return the id of a link label, title or redirect, or MISSING."""
    trie, counts = model.knowledge_base.phrases
    phrase_id = find_string(trie, model.language.get_match_key(phrase))
    if phrase_id != MISSING and (counts["anchor_count"][phrase_id] or counts["flags"][phrase_id] & IS_PAGE_NAME):
        return phrase_id
    return MISSING


def describe_phrase(model: Model, resolver: TargetResolver, phrase: str) -> PhraseInfo | None:
    knowledge_base, phrase_id = model.knowledge_base, find_phrase_id(model, phrase)
    if phrase_id == MISSING:
        return None
    counts = knowledge_base.phrases.counts[phrase_id]
    anchor_count, anchor_docs, text_docs = (int(counts[name]) for name in ("anchor_count", "anchor_docs", "text_docs"))
    entries = knowledge_base.targets.entries[slice(*knowledge_base.targets.offsets[phrase_id : phrase_id + 2])]
    link_counts = entries["link_count"] if entries["link_count"].any() else np.ones(len(entries))
    shares = (link_counts / max(link_counts.sum(), 1)).round(4).tolist()
    targets = tuple(
        Target(*resolver.get_page(target_id), share)
        for target_id, share in zip(entries["target_id"].tolist(), shares, strict=True)
    )
    keyphraseness = float(compute_keyphraseness(anchor_docs, text_docs))
    cooccurring = _list_cooccurring_phrases(knowledge_base.cooccurrences, phrase_id, keyphraseness)
    return PhraseInfo(
        normalize_phrase(phrase), anchor_count, anchor_docs, text_docs, keyphraseness, targets, cooccurring
    )


def _list_cooccurring_phrases(
    table: CooccurrenceTable, phrase_id: int, keyphraseness: float
) -> tuple[CooccurringPhrase, ...]:
    entries = np.arange(*table.ranges[phrase_id]) if phrase_id < len(table.ranges) else np.arange(0)
    # The LLR ratio is also high for a phrase that lowers the link probability.
    entries = entries[table.pair_keyphraseness[entries] >= np.float32(keyphraseness)]
    return tuple(
        CooccurringPhrase(
            table.phrase_keys.get_string(table.phrase_ids[entry]),
            round(table.pair_keyphraseness.item(entry), 4),
            round(np.exp(table.log_llr_ratios[entry]).item(), 2),
        )
        for entry in entries[np.argsort(-table.log_llr_ratios[entries], kind="stable")[:MAX_COOCCURRENCE_COUNT]]
    )

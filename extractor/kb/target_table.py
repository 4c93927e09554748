"""Builds the target table, less the links of held-out articles."""

from typing import NamedTuple

import numpy as np

from extractor.arrays import MISSING, FloatArray, Int64Array, compute_offsets
from extractor.kb.derived_names import compute_rule_rates
from extractor.kb.tables import DERIVED_NAME, NO_NAME, REDIRECT, TARGET_ENTRY, TargetTable
from extractor.kb.vocabulary import ResolvedLinks, Vocabulary

MAX_TARGET_COUNT = 20


class PairEvidence(NamedTuple):
    """One item for each of `Vocabulary.pairs`."""

    link_counts: Int64Array
    name_kinds: np.ndarray
    derivation_rates: FloatArray


def count_pair_evidence(vocabulary: Vocabulary, held_out: ResolvedLinks, *, derives_names: bool) -> PairEvidence:
    pairs = vocabulary.pairs
    held_out_keys = np.sort(held_out.label_ids.astype(np.int64) << 32 | held_out.target_ids)
    keys = pairs.phrase_ids.astype(np.int64) << 32 | pairs.target_ids
    link_counts = pairs.link_counts - (held_out_keys.searchsorted(keys, "right") - held_out_keys.searchsorted(keys))
    # Nothing is known of a page outside the dump that only held-out articles link to.
    is_attested = vocabulary.exists | (np.bincount(pairs.target_ids, link_counts, len(vocabulary.exists)) > 0)
    rule_ids = np.where(is_attested[pairs.target_ids], pairs.rule_ids, MISSING)
    rates = compute_rule_rates(rule_ids, link_counts) * np.float32(derives_names)
    return PairEvidence(link_counts, np.maximum(pairs.name_kinds, DERIVED_NAME * (rates > 0)).astype(np.uint8), rates)


def build_target_table(vocabulary: Vocabulary, evidence: PairEvidence) -> TargetTable:
    """A phrase keeps the targets that it links or names."""
    phrase_ids, target_ids = vocabulary.pairs.phrase_ids, vocabulary.pairs.target_ids
    link_counts, name_kinds, rates = evidence
    redirect_target_ids = np.full(vocabulary.phrase_keys.size, MISSING, np.int32)
    redirect_target_ids[phrase_ids[name_kinds == REDIRECT]] = target_ids[name_kinds == REDIRECT]

    kept = np.flatnonzero(((link_counts > 0) | (name_kinds != NO_NAME)) & vocabulary.is_linkable[target_ids])
    kept = kept[np.lexsort((-rates[kept], ~name_kinds[kept], -link_counts[kept], phrase_ids[kept]))]
    ranks = np.arange(len(kept)) - phrase_ids[kept].searchsorted(phrase_ids[kept])
    kept = kept[(ranks < MAX_TARGET_COUNT) | (name_kinds[kept] >= REDIRECT)]
    entries = np.empty(len(kept), TARGET_ENTRY)
    entries["target_id"], entries["link_count"] = target_ids[kept], link_counts[kept]
    offsets = compute_offsets(np.bincount(phrase_ids[kept], minlength=len(redirect_target_ids)))
    return TargetTable(
        offsets,
        entries,
        name_kinds[kept],
        rates[kept],
        redirect_target_ids,
        vocabulary.page_ids,
        vocabulary.titles,
        vocabulary.title_keys,
    )

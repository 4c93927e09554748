"""The links of a user's gold documents that the knowledge base could never propose."""

from collections import Counter
from collections.abc import Sequence
from itertools import pairwise
from typing import NamedTuple

from extractor.kb.vocabulary import Vocabulary
from extractor.text.phrase_trie import build_trie, find_matches
from extractor.training.examples import ExampleBatch

# The model always links such a phrase, so the gold documents must link it in at least this share of those that have it.
MIN_LINK_SHARE = 0.5


class GoldGlossary(NamedTuple):
    titles: dict[str, str]  # by phrase
    warnings: list[str]


def build_gold_glossary(vocabulary: Vocabulary, batches: Sequence[ExampleBatch]) -> GoldGlossary:
    manifest, document_counts = vocabulary.reader.manifest, Counter[tuple[str, str]]()
    missing_titles = set()
    for batch in batches:
        candidates = batch.inputs.candidates.select_rows(batch.labels)
        keys = batch.inputs.batch.get_phrase_keys(candidates.start_token, candidates.end_token)
        proposed = set(zip(candidates.document.tolist(), keys, candidates.target_id.tolist(), strict=True))
        for document, labeled in enumerate(batch.documents):
            for key, title, target_id in {
                (key, link.title, target_id)
                for key, link, target_id in zip(labeled.link_keys, labeled.links, labeled.target_ids, strict=True)
            }:
                if title is None or not key or (target_id >= 0 and (document, key, target_id) in proposed):
                    continue
                if target_id < 0 and (
                    manifest.complete or manifest.has_title_list or not manifest.site.normalize_title(title)
                ):
                    missing_titles.add(title)
                else:
                    document_counts[key, title] += 1

    titles, rare_phrases = {}, set()
    text_counts = _count_documents(sorted({key for key, _ in document_counts}), batches)
    for (key, title), count in sorted(document_counts.items(), key=lambda item: (item[1], item[0])):
        if count >= MIN_LINK_SHARE * text_counts[key]:
            titles[key] = title
        else:
            rare_phrases.add(key)
    problems = (
        (missing_titles, "gold titles are no linkable pages of the site"),
        (
            rare_phrases - titles.keys(),
            "gold phrases with a new target are unlinked in most gold documents that have them",
        ),
    )
    warnings = [
        f"{len(values):,} {problem}, so the model cannot learn them: {', '.join(sorted(values)[:5])}. "
        "Use --glossary to force a link."
        for values, problem in problems
        if values
    ]
    return GoldGlossary(titles, warnings)


def _count_documents(keys: list[str], batches: Sequence[ExampleBatch]) -> Counter[str]:
    """Return the number of documents in which each of `keys` occurs."""
    trie, counts = build_trie(keys), Counter[str]()
    for batch in batches:
        matches = find_matches(trie, batch.inputs.batch.tokens)
        for start, end in pairwise(matches.document_offsets):
            counts.update({keys[key_id] for key_id in matches.phrase_id[start:end]})
    return counts

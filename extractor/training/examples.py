"""Candidates with their features and labels."""

import zlib
from collections.abc import Iterator, Sequence
from typing import NamedTuple

import numpy as np

from extractor.arrays import MISSING, BoolArray, FloatArray
from extractor.candidates.candidate_set import CandidateSet
from extractor.candidates.generation import CandidateConfig, DocumentBatch, generate_candidates
from extractor.features.group import FeatureInput
from extractor.features.registry import FIRST_PASS_GROUPS, PHRASE_GROUPS, compute_feature_matrix
from extractor.kb.tables import IS_PAPER_CANDIDATE, KnowledgeBase, create_empty_evidence
from extractor.linking.queries import split_batches
from extractor.model.joint_ranker import JointRanker
from extractor.training.config import TrainingConfig
from extractor.training.documents import LabeledDocument

# The shares of the articles that are described with their title, and with it as a mere headline. News has no title.
TITLE_SHARE, HEADLINE_SHARE = 0.7, 0.15


class ExampleBatch(NamedTuple):
    """The arrays have one item for each candidate. Only the labels depend on the links of the documents."""

    documents: Sequence[LabeledDocument]
    inputs: FeatureInput
    features: FloatArray
    labels: BoolArray  # the row is a link; for a NIL row, to a page that cannot be linked
    phrase_labels: BoolArray  # the phrase is a link, whatever its target
    is_trainable: BoolArray
    is_paper_candidate: BoolArray


def create_examples(
    knowledge_base: KnowledgeBase, config: TrainingConfig, documents: Sequence[LabeledDocument]
) -> Iterator[ExampleBatch]:
    """`knowledge_base` must have been built without `documents`."""
    candidate_config = CandidateConfig(config.knowledge_base.min_keyphraseness, JointRanker.max_target_count)
    for group in split_batches(documents, lambda labeled: len(labeled.document.text)):
        batch, candidates = _generate_candidates(knowledge_base, candidate_config, group)
        if not config.is_joint:
            candidates = candidates.select_rows(candidates.find_first_rows())
        inputs = FeatureInput(knowledge_base, batch, candidates, config.theta_rule)
        features = compute_feature_matrix(FIRST_PASS_GROUPS if config.is_joint else PHRASE_GROUPS, inputs)
        labels, phrase_labels = _label_candidates(group, batch, candidates)
        phrase_ids = batch.mentions.phrases["phrase_id"][candidates.phrase_index]
        # Nothing in the features of a page without its title says that a phrase is unlinked for being that title.
        own_ids = np.array([labeled.page_target_id for labeled in group])[candidates.document]
        is_unexplained = (
            (candidates.target_id == own_ids)
            & (own_ids != MISSING)
            & ((batch.page_target_ids[candidates.document] == MISSING) | (not config.is_joint))
        )
        yield ExampleBatch(
            group,
            inputs._replace(knowledge_base=_keep_second_pass_tables(knowledge_base)),
            features,
            labels if config.is_joint else phrase_labels,
            phrase_labels,
            ~is_unexplained,
            (phrase_ids != MISSING) & (knowledge_base.phrases.counts["flags"][phrase_ids] & IS_PAPER_CANDIDATE > 0),
        )


def create_name_examples(
    knowledge_base: KnowledgeBase, config: TrainingConfig, documents: Sequence[LabeledDocument]
) -> Iterator[tuple[FloatArray, BoolArray]]:
    """Yield the features of guessed names, and whether each is a link to the title of the same spelling."""
    candidate_config = CandidateConfig(config.knowledge_base.min_keyphraseness, 1, guesses_names=True)
    for group in split_batches(documents, lambda labeled: len(labeled.document.text)):
        batch, candidates = _generate_candidates(knowledge_base, candidate_config, group)
        candidates = candidates.select_rows(candidates.source_phrase_id == MISSING)
        get_match_key = group[0].language.get_match_key
        links = {
            (document, key)
            for document, labeled in enumerate(group)
            for key, link in zip(labeled.link_keys, labeled.links, strict=True)
            if link.title is None or key == link.title or key == get_match_key(link.title)
        }
        keys = zip(
            candidates.document.tolist(),
            batch.get_phrase_keys(candidates.start_token, candidates.end_token),
            strict=True,
        )
        inputs = FeatureInput(knowledge_base, batch, candidates, config.theta_rule)
        yield compute_feature_matrix(PHRASE_GROUPS, inputs), np.array([key in links for key in keys], np.bool_)


def _generate_candidates(
    knowledge_base: KnowledgeBase, config: CandidateConfig, documents: Sequence[LabeledDocument]
) -> tuple[DocumentBatch, CandidateSet]:
    headlines, titles = [], []
    for labeled in documents:
        document = labeled.document
        draw = zlib.crc32((document.title or "").encode()) / (1 << 32) if labeled.page_target_id != MISSING else 0
        titles.append(document.title if draw < TITLE_SHARE else None)
        headlines.append(document.headline or (document.title if draw < TITLE_SHARE + HEADLINE_SHARE else None))
    language = documents[0].language
    tokens = language.concatenate_documents([labeled.segmentation for labeled in documents])
    return generate_candidates(knowledge_base, language, config, tokens, headlines, titles)


def _label_candidates(
    documents: Sequence[LabeledDocument], batch: DocumentBatch, candidates: CandidateSet
) -> tuple[BoolArray, BoolArray]:
    targets_by_phrase: dict[tuple[int, str], set[int | None]] = {}
    for document, labeled in enumerate(documents):
        for key, link, target_id in zip(labeled.link_keys, labeled.links, labeled.target_ids, strict=True):
            targets_by_phrase.setdefault((document, key), set()).add(None if link.title is None else target_id)
    keys = zip(
        candidates.document.tolist(), batch.get_phrase_keys(candidates.start_token, candidates.end_token), strict=True
    )
    gold_targets = [targets_by_phrase.get(key, ()) for key in keys]
    is_first = np.diff(candidates.phrase_index, prepend=MISSING) > 0
    # A gold link without a title stands for the phrase's most common target.
    rows = zip(gold_targets, candidates.target_id.tolist(), is_first.tolist(), strict=True)
    labels = [target_id in targets or (first and None in targets) for targets, target_id, first in rows]
    return np.array(labels, np.bool_), np.array(list(map(bool, gold_targets)), np.bool_)


def _keep_second_pass_tables(knowledge_base: KnowledgeBase) -> KnowledgeBase:
    """Release the largest tables of a fold, which only the first pass reads."""
    _, _, context_counts, similarity_index = create_empty_evidence()
    return knowledge_base._replace(context_counts=context_counts, similarity_index=similarity_index)

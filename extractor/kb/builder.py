"""Builds knowledge bases from the Parquet tables, as if some articles had no text and no links."""

from collections.abc import Collection, Iterable, Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

import numpy as np

from extractor.arrays import Int32Array, Int64Array, StringArray, freeze_arrays
from extractor.errors import WikianchorError
from extractor.kb.cooccurrences import CooccurrenceBuilder
from extractor.kb.count_tables import build_count_tables
from extractor.kb.example_pages import ExampleBatch, count_examples, create_example_batch
from extractor.kb.link_graph import build_link_graph, read_sorted_edges
from extractor.kb.rewrite_rules import Rewrite, build_rewrite_table, list_rewrites
from extractor.kb.similarity_index import build_similarity_index
from extractor.kb.tables import KnowledgeBase, PhraseTable, TokenTable, create_empty_evidence
from extractor.kb.target_table import PairEvidence, build_target_table, count_pair_evidence
from extractor.kb.vocabulary import Vocabulary
from extractor.stats.article_batches import ArticleBatch, read_article_batches
from extractor.stats.phrase_counter import PhraseCounter
from extractor.stats.reader import StatsReader


@dataclass(frozen=True, slots=True)
class KnowledgeBaseConfig:
    paper_candidates_only: bool  # also leaves out the tables that only the joint ranker reads
    min_keyphraseness: float  # a phrase whose smoothed keyphraseness is lower is context only, and scores 0
    max_cooccurrences: int | None  # for each phrase; None keeps as many as the size budget allows
    min_pair_docs: int | None = None  # None selects the threshold of the tables


class _Fold(NamedTuple):
    """What is needed of a fold before the pass over `pairs`."""

    article_count: int
    held_out_target_ids: Int32Array
    evidence: PairEvidence
    phrases: PhraseTable
    tokens: TokenTable
    cooccurrences: CooccurrenceBuilder


class KnowledgeBaseBuilder:
    def __init__(self, reader: StatsReader, example_page_ids: Collection[int]) -> None:
        self.reader = reader
        self.vocabulary = Vocabulary(reader)
        self._example_page_ids = example_page_ids

    def build_knowledge_bases(
        self, config: KnowledgeBaseConfig, hold_outs: Sequence[Collection[int]]
    ) -> Iterator[KnowledgeBase]:
        """Yield a knowledge base for each collection of held-out page ids. All share one pass over `pairs`."""
        settings = self.reader.manifest.settings
        min_docs = config.min_pair_docs or settings.min_pair_docs
        if min_docs < settings.min_pair_docs:
            raise WikianchorError(
                f"{self.reader.directory} holds only pairs that share {settings.min_pair_docs} articles. "
                f"For a threshold of {min_docs}, build the tables with --min-pair-docs {min_docs}."
            )
        candidate_count = np.count_nonzero(
            self.vocabulary.phrase_counts["anchor_count"].to_numpy() >= settings.min_anchor_count
        )
        keys, offsets = self.vocabulary.phrase_keys
        candidate_keys = StringArray(keys[: offsets[candidate_count]], offsets[: candidate_count + 1])
        pair_count = self.reader.count_pairs()

        self.reader.read_articles(set(self._example_page_ids).union(*hold_outs))
        is_paper, folds = config.paper_candidates_only, []
        for page_ids in hold_outs:
            held_out = self.reader.read_articles(page_ids)
            article_count, links = (
                max(len(self.reader.article_summaries) - len(held_out), 1),
                self.vocabulary.resolve_links(held_out),
            )
            evidence = count_pair_evidence(self.vocabulary, links, derives_names=not is_paper)
            estimated_docs = self._estimate_text_docs(page_ids, article_count, is_needed=not is_paper)
            phrases, tokens, occurrences = build_count_tables(
                self.vocabulary, held_out, evidence.name_kinds, estimated_docs, paper_candidates_only=is_paper
            )
            cooccurrences = CooccurrenceBuilder(
                phrases.counts,
                candidate_keys,
                occurrences,
                article_count=article_count,
                pair_count=pair_count,
                min_docs=min_docs,
                max_row_length=config.max_cooccurrences,
            )
            folds.append(
                _Fold(
                    article_count,
                    links.page_target_ids,
                    evidence,
                    freeze_arrays(phrases),
                    freeze_arrays(tokens),
                    cooccurrences,
                )
            )
        for pairs in self.reader.read_pairs():
            for fold in folds:
                fold.cooccurrences.add_pairs(pairs)
        while folds:
            yield freeze_arrays(self._complete_fold(config, folds.pop(0)))

    def _complete_fold(self, config: KnowledgeBaseConfig, fold: _Fold) -> KnowledgeBase:
        targets = freeze_arrays(build_target_table(self.vocabulary, fold.evidence))
        counted = (fold.article_count, fold.phrases, fold.tokens, targets, fold.cooccurrences.build_table())
        if config.paper_candidates_only:
            return KnowledgeBase(*counted, *create_empty_evidence())
        is_held_out = np.isin(np.arange(targets.titles.size), fold.held_out_target_ids)
        context_counts, pages = count_examples(
            self._example_batches, is_held_out, fold.phrases, fold.tokens, targets, config.min_keyphraseness
        )
        return KnowledgeBase(
            *counted,
            build_link_graph(self._edges, is_held_out),
            build_rewrite_table(self._rewrites, fold.evidence.link_counts),
            context_counts,
            build_similarity_index(pages, len(fold.tokens.counts)),
        )

    def _estimate_text_docs(self, held_out: Collection[int], article_count: int, *, is_needed: bool) -> Int32Array:
        """Return the number of articles with each phrase, extrapolated from the example pages."""
        if not is_needed:
            return np.zeros(self.vocabulary.phrase_keys.size, np.int32)
        page_ids = set(self._example_page_ids).intersection(held_out)
        batches = read_article_batches(self.reader.read_articles(page_ids), self.reader.language)
        scale = article_count / max(len(self._example_page_ids) - len(page_ids), 1)
        return ((self._example_text_docs - self._count_text_docs(batches)) * scale).astype(np.int32)

    def _count_text_docs(self, batches: Iterable[ArticleBatch]) -> Int32Array:
        counter = PhraseCounter(self.vocabulary.phrase_trie, self.vocabulary.phrase_keys.size)
        is_selected = np.zeros(self.vocabulary.phrase_keys.size, np.bool_)
        for batch in batches:
            counter.add_batch(batch, is_selected)
        return counter.text_docs

    @cached_property
    def _example_text_docs(self) -> Int32Array:
        return self._count_text_docs(batch.articles for batch in self._example_batches)

    @cached_property
    def _edges(self) -> Int64Array:
        return read_sorted_edges(self.vocabulary)

    @cached_property
    def _rewrites(self) -> list[tuple[int, Rewrite]]:
        return list_rewrites(self.vocabulary)

    @cached_property
    def _example_batches(self) -> list[ExampleBatch]:
        articles = self.reader.read_articles(self._example_page_ids)
        links, batches, first = self.vocabulary.resolve_links(articles), [], 0
        for batch in read_article_batches(articles, self.reader.language):
            end = first + len(batch.link_offsets) - 1
            target_ids = links.target_ids[links.offsets[first] : links.offsets[end]]
            target_ids = np.where(self.vocabulary.is_linkable[target_ids], target_ids, np.int32(-1))
            page_target_ids = links.page_target_ids[first:end]
            batches.append(create_example_batch(batch, page_target_ids, target_ids, self.vocabulary.phrase_trie))
            first = end
        return batches

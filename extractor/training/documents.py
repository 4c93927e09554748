"""Labelled documents: articles with their editors' links, and a user's gold documents."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass
from functools import cached_property

import numpy as np
import pyarrow as pa

from extractor.arrays import MISSING
from extractor.corpus.document import Document, Span
from extractor.kb.vocabulary import Vocabulary
from extractor.languages.language import Language
from extractor.stats.reader import StatsReader
from extractor.text.tokens import Segmentation
from extractor.training.hold_out import sort_by_rank


@dataclass
class LabeledDocument:
    document: Document  # its anchors are the links to other pages that may exist, with redirects followed
    language: Language
    links: list[Span]  # every link
    target_ids: list[int]  # for each of `links`; MISSING unless the target can be linked
    page_target_id: int = MISSING

    @cached_property
    def segmentation(self) -> Segmentation:
        """Computed once, however many folds read the document."""
        return self.language.segment_text(self.document.text, with_pos=True)

    @cached_property
    def link_keys(self) -> list[str]:
        """The match key of the label of each of `links`."""
        starts, ends = np.array([(link.start, link.end) for link in self.links], np.int32).reshape(-1, 2).T
        return self.language.get_span_keys(self.segmentation, starts, ends)


def list_labeled_page_ids(reader: StatsReader, seed: int = 0) -> list[int]:
    """Return, in rank order, the articles that have links and are no disambiguation pages."""
    summaries = reader.article_summaries
    is_usable = (summaries["link_count"].to_numpy() > 0) & ~summaries["disambiguation"].to_numpy()
    return sort_by_rank(summaries["page_id"].to_numpy()[is_usable], seed)


def limit_token_count(reader: StatsReader, page_ids: Sequence[int], max_token_count: int) -> Sequence[int]:
    """Return the first of `page_ids`, until they have `max_token_count` tokens."""
    summaries = reader.article_summaries
    token_counts = summaries["token_count"].to_numpy()[summaries["page_id"].to_numpy().searchsorted(page_ids)]
    return page_ids[: token_counts.cumsum().searchsorted(max_token_count) + 1]


def read_labeled_articles(vocabulary: Vocabulary, page_ids: Collection[int]) -> dict[int, LabeledDocument]:
    table = vocabulary.reader.read_articles(page_ids)
    resolved, articles = vocabulary.resolve_links(table), {}
    for index, row in enumerate(table.select(["page_id", "title", "text", "links"]).to_pylist()):
        ids, page_target_id = (
            resolved.target_ids[resolved.offsets[index] : resolved.offsets[index + 1]],
            resolved.page_target_ids.item(index),
        )
        links = [
            Span(
                link["start"],
                link["end"],
                link["target"] if target_id == MISSING else vocabulary.titles.get_string(target_id),
            )
            for link, target_id in zip(row["links"], ids.tolist(), strict=True)
        ]
        # A link with a blank label, such as one around code or an image, is only an edge of the link graph.
        is_gold = (
            vocabulary.may_exist[ids]
            & (ids != page_target_id)
            & np.array([bool(link["label"]) for link in row["links"]], np.bool_)
        )
        anchors = [link for link, keep in zip(links, is_gold.tolist(), strict=True) if keep]
        document = Document(str(row["page_id"]), row["text"], anchors=anchors, title=row["title"])
        target_ids = np.where(vocabulary.is_linkable[ids], ids, MISSING).tolist()
        articles[row["page_id"]] = LabeledDocument(
            document, vocabulary.reader.language, links, target_ids, page_target_id
        )
    return articles


def label_gold_documents(vocabulary: Vocabulary, documents: Sequence[Document]) -> list[LabeledDocument]:
    """Titles are normalized, and their redirects followed."""
    site = vocabulary.reader.manifest.site
    titles = [
        anchor.title and (site.normalize_title(anchor.title) or anchor.title)
        for document in documents
        for anchor in document.anchors
    ]
    resolved = iter(zip(titles, vocabulary.resolve_titles(pa.array(titles, pa.string())).tolist(), strict=True))
    labeled = []
    for document in documents:
        links, target_ids = [], []
        for anchor, (title, target_id) in zip(document.anchors, resolved, strict=False):
            links.append(
                Span(
                    anchor.start, anchor.end, title if target_id == MISSING else vocabulary.titles.get_string(target_id)
                )
            )
            target_ids.append(target_id if vocabulary.is_linkable[target_id] else MISSING)
        normalized = Document(document.id, document.text, document.headline, links, title=document.title)
        labeled.append(LabeledDocument(normalized, vocabulary.reader.language, links, target_ids))
    return labeled

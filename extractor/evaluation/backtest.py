"""Scores a model by the links that editors made in articles that it has not seen."""

from collections.abc import Sequence
from pathlib import Path

from extractor.corpus.document import Document
from extractor.evaluation.link_metrics import LinkEvaluation, evaluate_links
from extractor.kb.vocabulary import Vocabulary
from extractor.linking.extractor import Extractor
from extractor.linking.options import LinkOptions
from extractor.linking.queries import Query
from extractor.stats.reader import StatsReader
from extractor.training.documents import list_labeled_page_ids, read_labeled_articles
from extractor.training.hold_out import select_up_to_rank

# Editors link dates, so a model is compared with them with dates on.
ARTICLE_OPTIONS = LinkOptions(dates=True)


def read_test_articles(stats_directory: Path, rank_limit: int) -> dict[int, Document]:
    """Return, by page id, the articles up to `rank_limit` that link to other pages."""
    reader = StatsReader(stats_directory)
    articles = read_labeled_articles(Vocabulary(reader), select_up_to_rank(list_labeled_page_ids(reader), rank_limit))
    return {page_id: article.document for page_id, article in articles.items() if article.document.anchors}


def run_backtest(extractor: Extractor, articles: Sequence[Document]) -> LinkEvaluation:
    queries = (Query(article.text, title=article.title) for article in articles)
    return evaluate_links(articles, extractor.extract_many(queries, options=ARTICLE_OPTIONS))

from types import SimpleNamespace

import pytest

from extractor.corpus.document import Document, Span
from extractor.evaluation.link_metrics import evaluate_links
from jobs.refresh import criteria


def create_documents(article_count, link_count, title=None):
    """Each document has 100 distinct characters, and links each of the first `link_count`."""
    text = "".join(chr(0x4E00 + index) for index in range(100))
    anchors = tuple(Span(index, index + 1, title or text[index]) for index in range(link_count))
    return [Document(id=str(index), text=text, anchors=anchors) for index in range(article_count)]


def evaluate(article_count, link_count, predicted_indexes, title=None):
    documents = create_documents(article_count, link_count)
    predictions = [
        SimpleNamespace(start=index, end=index + 1, title=title or documents[0].text[index], score=1.0)
        for index in predicted_indexes
    ]
    return evaluate_links(documents, [predictions] * article_count)


@pytest.mark.parametrize(
    ("previous", "current", "is_problem"),
    [(1000, 900, False), (1000, 899, True), (15, 5, False), (15, 4, True), (0, 0, False), (10, 1000, False)],
)
def test_a_count_must_drop_by_a_tenth_and_by_more_than_ten(previous, current, is_problem):
    problems = list(criteria.find_count_drops({"links": previous}, {"links": current}))
    assert problems == [f"links fell from {previous:,} to {current:,}"] * is_problem


@pytest.mark.parametrize(
    ("article_count", "link_count", "is_problem"),
    [(7, 8, True), (2, 8, False), (500, 1, False), (500, 0, False), (0, 0, False)],
)
def test_low_f_needs_many_dense_links(article_count, link_count, is_problem):
    assert bool(criteria.find_low_f(evaluate(article_count, link_count, []), article_count)) is is_problem


@pytest.mark.parametrize(
    ("article_count", "reference_f", "is_problem"),
    [(1000, 0.83, False), (1000, 0.86, True), (3, 0.9, False), (3, 1.0, True), (0, 1.0, False)],
)
def test_a_drop_to_f_0_8_must_exceed_the_sampling_error(article_count, reference_f, is_problem):
    evaluation = evaluate(article_count, 10, range(2, 12) if article_count else [])
    assert bool(criteria.find_f_drop(reference_f, evaluation)) is is_problem


@pytest.mark.parametrize(
    ("link_count", "title", "expected"),
    [(8, "猫", "it gives the editors' target for only 0 of 8 phrases"), (7, "猫", None), (8, None, None)],
)
def test_wrong_targets_are_detected_however_low_the_precision(link_count, title, expected):
    assert criteria.find_wrong_targets(evaluate(1, link_count, range(100), title), "it") == expected


@pytest.mark.parametrize(
    ("link_count", "title", "is_problem"), [(20, "猫", True), (19, "猫", False), (20, None, False)]
)
def test_input_whose_links_all_have_one_target(link_count, title, is_problem):
    assert bool(criteria.find_dominant_target(create_documents(3, link_count, title))) is is_problem

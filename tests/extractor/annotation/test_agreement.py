import random

import pytest
from sklearn.metrics import accuracy_score, cohen_kappa_score, f1_score

from extractor.annotation.agreement import measure_agreement
from extractor.annotation.document import AnnotatedDocument
from extractor.corpus.document import Document, Span

SPANS = [Span(start, start + 2) for start in range(0, 40, 2)]


@pytest.mark.parametrize("seed", range(5))
def test_metrics_match_scikit_learn(seed):
    generator = random.Random(seed)
    documents = [
        AnnotatedDocument(
            Document(str(number), "あ" * 50),
            candidates=SPANS,
            passes={name: generator.sample(SPANS, generator.randrange(15)) for name in "ab"},
        )
        for number in range(4)
    ]
    first, second = ([span in item.passes[name] for item in documents for span in SPANS] for name in "ab")
    assert measure_agreement(documents)["mean"] == pytest.approx(
        {
            "agreement": accuracy_score(first, second),
            "f1": f1_score(first, second),
            "kappa": cohen_kappa_score(first, second),
        }
    )


def test_without_candidates_the_items_are_characters():
    result = measure_agreement([AnnotatedDocument(Document("d", "あ" * 10), passes={"a": SPANS[:2], "b": SPANS[:1]})])
    assert result["unit"] == "characters"
    assert result["mean"] == pytest.approx({"agreement": 0.8, "f1": 2 / 3, "kappa": 6 / 11})


def test_a_pair_is_compared_only_where_both_labelled():
    passes = [{"a": SPANS[:1], "b": SPANS[:1]}, {"a": SPANS[:1], "c": []}, {"b": SPANS}]
    result = measure_agreement([AnnotatedDocument(Document("d", "あ" * 40), passes=item) for item in passes])
    assert [(pair["annotators"], pair["documents"], pair["f1"]) for pair in result["pairs"]] == [
        (["a", "b"], 1, 1),
        (["a", "c"], 1, 0),
    ]


def test_undefined_metrics_are_none():
    result = measure_agreement([AnnotatedDocument(Document("d", "あ"), passes={"a": [], "b": []})])
    assert result["mean"] == {"agreement": 1, "f1": None, "kappa": None}

import numpy as np
import pytest
from scipy.stats import bootstrap
from sklearn.metrics import accuracy_score, precision_recall_fscore_support

from extractor.anchor import Anchor
from extractor.corpus.document import Document, Span
from extractor.evaluation import variants
from extractor.evaluation.error_analysis import analyze_errors
from extractor.evaluation.link_metrics import evaluate_links, merge_evaluations
from extractor.evaluation.scoring import DocumentResult
from extractor.evaluation.summary import summarize_measures
from extractor.evaluation.variants import Variant
from extractor.features.paper import PAPER
from extractor.features.registry import GROUPS
from extractor.languages import get_language
from extractor.training.config import PRESETS
from extractor.training.documents import LabeledDocument

TEXT = "Paris, New York, Mercury, Kazan, Oslo, Rome, cats, Lutetia"


def create_span(phrase, title=None):
    return Span(TEXT.index(phrase), TEXT.index(phrase) + len(phrase), title or phrase)


def create_anchor(phrase, score, title=None):
    span = create_span(phrase, title)
    return Anchor(span.start, span.end, phrase, score, span.title, None, "")


def create_results(confusion_counts):
    """Each row of `confusion_counts` has true positives, false positives, false negatives and true negatives."""
    rows = [[tp, tp + fp, tp + fn] * 3 + [tp + fp + fn + tn] for tp, fp, fn, tn in confusion_counts]
    return {key: DocumentResult(0, True, np.array(row)) for key, row in enumerate(rows)}


def test_ratios_agree_with_scikit_learn():
    gold, predicted = [1] * 7 + [0] * 3 + [1] * 5 + [0] * 11, [1] * 10 + [0] * 16
    metrics = summarize_measures(create_results([(4, 3, 0, 5), (3, 0, 5, 6)]), [0, 1])["candidates"]
    expected = *precision_recall_fscore_support(gold, predicted, average="binary")[:3], accuracy_score(gold, predicted)
    assert [metrics[name] for name in ("precision", "recall", "f", "accuracy")] == pytest.approx(expected, abs=1e-4)
    assert metrics["counts"] == {"right": 7, "false": 3, "missed": 5, "rightly_left": 11}


def test_intervals_agree_with_scipy():
    counts = np.random.default_rng(0).integers(30, size=(40, 4))

    def compute_f(correct, wrong, axis):
        return 2 * correct.sum(axis) / (2 * correct + wrong).sum(axis)

    samples = counts[:, 0], counts[:, 1] + counts[:, 2]
    expected = bootstrap(samples, compute_f, paired=True, method="percentile", n_resamples=2000, rng=1)
    interval = summarize_measures(create_results(counts), range(40))["link"]["intervals"]["f"]
    assert interval == pytest.approx(expected.confidence_interval, abs=expected.standard_error / 3)


def test_a_change_is_paired_by_document():
    counts = np.random.default_rng(0).integers(30, size=(40, 4))
    reference = create_results(counts)
    assert summarize_measures(create_results(counts), range(40), reference)["link"]["change"] == {
        "f": 0,
        "interval": [0, 0],
    }
    metrics = summarize_measures(create_results(counts + np.array([1, 0, 0, 0])), range(40), reference)["link"]
    change, (low, high) = metrics["change"], metrics["intervals"]["f"]
    assert 0 < change["interval"][0] < change["f"] < change["interval"][1] < (high - low) / 2


def test_merged_evaluations_equal_one_evaluation_of_all_documents():
    documents = [Document(name, TEXT, anchors=[create_span(name)]) for name in ("Paris", "Oslo", "Rome")]
    predictions = [[create_anchor("Paris", 0.4), create_anchor("cats", 0.3)], [], [create_anchor("Rome", 0.9)]]
    parts = [evaluate_links([document], [anchors]) for document, anchors in zip(documents, predictions, strict=True)]
    assert merge_evaluations(parts).to_dict() == evaluate_links(documents, predictions).to_dict()


def test_errors_are_assigned_to_their_causes():
    links = [
        *map(create_span, ["Paris", "New York", "Mercury", "Kazan", "Oslo", "Rome"]),
        create_span("Lutetia", "Paris"),
    ]
    labeled = LabeledDocument(Document("d", TEXT, anchors=links, title="Cities"), get_language("en"), links, [])
    anchors = [
        create_anchor("Paris", 0.99),
        create_anchor("York", 0.5),
        create_anchor("Mercury", 0.6, "Mercury (planet)"),
        create_anchor("cats", 0.7),
    ]
    link_scores = {
        "paris": {"Paris": 0.99},
        "new york": {"New York": 0.3},
        "mercury": {"Mercury (planet)": 0.6, "Mercury": 0.01},
        "oslo": {"Oslo": 0.2},
        "rome": {"Rome (city)": 0.1},
    }
    errors = analyze_errors(labeled, anchors, link_scores)
    assert errors.miss_counts == {"no_candidate": 2, "wrong_boundary": 1, "wrong_target": 1, "wrong_decision": 1}
    assert errors.false_link_counts == {"wrong_boundary": 1, "wrong_target": 1, "wrong_decision": 1}
    assert errors.covered_count == 5
    assert (errors.miss.text, errors.miss.score, errors.miss.headline) == ("Oslo", 0.2, "Cities")
    assert (errors.false_link.text, errors.false_link.right_context) == ("cats", ", Lutetia")


@pytest.mark.parametrize(
    ("preset", "expected"),
    [
        ("default", [*(set(group.descriptions) for group in GROUPS), {"conditional_keyphraseness"}]),
        ("paper", [{name} for name in PAPER.descriptions]),
    ],
)
def test_ablation_excludes_one_group_at_a_time(preset, expected):
    ablations = variants.list_ablations(Variant(PRESETS[preset]))
    assert [variant.config.excluded_features for variant in ablations.values()] == [set(), *expected]


@pytest.mark.parametrize(("stored", "expected"), [(10, [10, 15, 20, 25, 30]), (15, [15, 20, 25, 30]), (40, [40])])
def test_the_pair_sweep_starts_at_the_threshold_of_the_tables(stored, expected):
    sweep = variants.list_pair_thresholds(Variant(PRESETS["paper"]), stored)
    assert [variant.config.knowledge_base.min_pair_docs for variant in sweep.values()] == expected

import json
import random

import numpy as np
import pytest
from click.testing import CliRunner
from scipy.stats import bootstrap, permutation_test

from extractor.cli.main import main
from extractor.corpus.document import Document, Span
from extractor.corpus.predictions import PredictedLink
from extractor.evaluation.link_metrics import compare_counts, evaluate_links, summarize_counts

TEXT = "Paris paris Lutetia Rome Oslo"


def make_anchor(start, end, title, **fields):
    return {"start": start, "end": end, "title": title, **fields}


GOLD = [
    {
        "id": 1,
        "text": TEXT,
        "anchors": [make_anchor(0, 5, "Paris"), make_anchor(12, 19, "Paris"), make_anchor(20, 24, "Rome")],
    },
    {"id": 2, "text": TEXT, "anchors": [make_anchor(25, 29, "Oslo")]},
]
PREDICTIONS = [
    {"id": "2", "anchors": [make_anchor(25, 29, "Oslo", score=0.9)]},
    {
        "id": "1",
        "anchors": [
            make_anchor(5, 11, "Paris", score=0.8),
            make_anchor(12, 19, "Paris", score=0.6),
            make_anchor(20, 24, "AS Roma", score=0.3),
        ],
    },
]


@pytest.fixture
def run_score(tmp_path):
    def write_records(name, records):
        (tmp_path / name).write_text("".join(json.dumps(record) + "\n" for record in records))
        return str(tmp_path / name)

    def run(predictions, *options, gold=GOLD, other=None):
        paths = [write_records("gold.jsonl", gold), write_records("predictions.jsonl", predictions)]
        comparison = ["--compare", write_records("other.jsonl", other)] if other else []
        return CliRunner().invoke(main, ["score", *paths, *comparison, *options])

    return run


def get_metrics(result, level):
    return [json.loads(result.stdout)[level][name] for name in ("precision", "recall", "f1")]


def test_a_link_needs_phrase_and_target_and_each_target_counts_once(run_score):
    result = run_score(PREDICTIONS, "--json")
    assert get_metrics(result, "link") == pytest.approx([2 / 4, 2 / 3, 4 / 7])
    assert get_metrics(result, "mention") == [1, 1, 1]
    link = json.loads(result.stdout)["link"]
    assert link["recall_at_precision_0.8"] == pytest.approx(2 / 3)
    assert link["calibration_error"] == pytest.approx((0.1 + 0.2 + 0.4 + 0.3) / 4)
    assert result.stderr == ""


def test_wrong_targets_give_zero_link_f1(run_score):
    predictions = [record | {"anchors": [item | {"title": "猫"} for item in record["anchors"]]} for record in GOLD]
    result = run_score(predictions, "--json")
    assert (get_metrics(result, "link"), get_metrics(result, "mention")) == ([0, 0, 0], [1, 1, 1])
    assert json.loads(result.stdout)["link"]["recall_at_precision_0.8"] is None


def test_missing_documents_are_misses_and_extra_or_unlabelled_ones_are_skipped(run_score):
    extra = [{"id": name, "anchors": [make_anchor(0, 5, "Paris")]} for name in ("extra", "unlabelled")]
    result = run_score([PREDICTIONS[0], *extra], "--json", gold=[*GOLD, {"id": "unlabelled", "text": TEXT}])
    assert get_metrics(result, "link") == pytest.approx([1, 1 / 3, 0.5])
    assert all(f"first id: {name!r}" in result.stderr for name in ("1", "extra", "unlabelled"))


def test_title_variants_are_reported(run_score):
    assert "such as 'Oslo '" in run_score([{"id": 2, "anchors": [make_anchor(25, 29, "Oslo ")]}]).stderr


def test_records_without_ids_pair_by_order(run_score):
    gold = [record | {"id": index} for index, record in enumerate(GOLD)]
    result = run_score([{"anchors": record["anchors"]} for record in PREDICTIONS[::-1]], "--json", gold=gold)
    assert get_metrics(result, "link")[2] == pytest.approx(4 / 7)


@pytest.mark.parametrize(
    ("predictions", "expected"),
    [
        ([], 'no record has "anchors"'),
        ([{"id": 1, "links": []}], 'no record has "anchors"'),
        ([{"id": "a", "anchors": []}], "no id is in the gold file"),
        ([{"anchors": []}], "cannot be paired"),
        ([{"id": 0, "anchors": []}, {"id": 1, "anchors": []}], "ids start at 0"),
        ([{"id": 1, "anchors": []}, {"id": "1", "anchors": []}], "line 2: the id '1' was used before"),
        ([{"id": 1, "text": "Rome", "anchors": []}], '"text" differs'),
        ([{"id": 1, "anchors": [[0, 99]]}], "outside the text"),
        ([{"id": 1, "anchors": [make_anchor(1, 6, "Paris", text="Paris")]}], "is 'aris ', not 'Paris'"),
        ([{"id": 1, "anchors": [make_anchor(0, 5, "Paris", score="high")]}], "anchors[0].score"),
        ([{"id": 1, "anchors": [make_anchor(0, 5, "Paris", score="nan")]}], "must be finite"),
    ],
)
def test_invalid_predictions_are_rejected(run_score, predictions, expected):
    result = run_score(predictions)
    assert result.exit_code == 1
    assert expected in result.stderr


def test_swapped_arguments_are_rejected(run_score):
    assert "gold.jsonl, line 1" in run_score(GOLD, gold=PREDICTIONS).stderr


def test_compare_reports_the_difference(run_score):
    result = json.loads(run_score(PREDICTIONS, "--json", other=GOLD).stdout)
    assert result["comparison"]["link"]["f1_difference"] == pytest.approx(4 / 7 - 6 / 7)
    assert result["comparison"]["mention"] == {"f1_difference": 0, "interval": [0, 0], "p_value": 1}
    assert "Link     F -0.286 [" in run_score(PREDICTIONS, other=GOLD).stdout


def test_the_curve_equals_evaluation_at_each_threshold():
    generator = random.Random(0)

    def draw_links():
        starts = generator.choices(range(6), k=generator.randint(0, 6))
        return [PredictedLink(at, at + 1, None, generator.choice("XY"), generator.randint(0, 9) / 9) for at in starts]

    gold = [
        Document(str(index), "aAbBcd", anchors=[Span(link.start, link.end, link.title) for link in draw_links()])
        for index in range(50)
    ]
    predictions = [draw_links() for _ in gold]
    curve = list(zip(*evaluate_links(gold, predictions).compute_curve(), strict=True))
    assert len(curve) == 10
    for threshold, precision, recall in curve:
        retained = [[link for link in links if link.score >= threshold] for links in predictions]
        expected = evaluate_links(gold, retained).link
        assert (precision, recall) == pytest.approx((expected.precision, expected.recall))


def generate_counts(document_count, seed):
    gold = np.random.default_rng(0).integers(1, 9, document_count)
    generator = np.random.default_rng(seed)
    true_positives = generator.binomial(gold, 0.6)
    return np.column_stack([true_positives, true_positives + generator.integers(0, 4, document_count), gold])


def compute_f1(counts, indices):
    true_positives, predicted, gold = np.moveaxis(counts[indices.astype(int)].sum(axis=-2), -1, 0)
    return 2 * true_positives / (predicted + gold)


@pytest.mark.parametrize("document_count", [40, 600])
def test_intervals_and_p_values_agree_with_scipy(document_count):
    counts, other_counts = generate_counts(document_count, 1), generate_counts(document_count, 2)
    stacked, indices = np.vstack([counts, other_counts]), np.arange(document_count)
    options = {"n_resamples": 2000, "rng": 1}

    def compute_difference(first, second, axis):
        return compute_f1(stacked, first) - compute_f1(stacked, second)

    expected = bootstrap((indices,), lambda rows, axis: compute_f1(counts, rows), method="percentile", **options)
    interval = summarize_counts(counts)["intervals"]["f1"]
    assert interval == pytest.approx(expected.confidence_interval, abs=expected.standard_error / 3)

    samples, comparison = (indices, indices + document_count), compare_counts(counts, other_counts)
    expected = bootstrap(samples, compute_difference, paired=True, method="percentile", **options)
    assert comparison["interval"] == pytest.approx(expected.confidence_interval, abs=expected.standard_error / 3)
    expected = permutation_test(samples, compute_difference, permutation_type="samples", **options)
    assert comparison["p_value"] == pytest.approx(expected.pvalue, abs=0.06)

import json
import re
import shutil
import subprocess
import sys

import pyarrow.parquet as pq
import pytest
from click.testing import CliRunner
from playwright.sync_api import sync_playwright
from rich.console import Console, Group

from extractor.cli.main import main
from extractor.corpus.jsonl import read_documents
from extractor.errors import WikianchorError
from extractor.evaluation.experiments import Settings
from extractor.evaluation.link_metrics import evaluate_links
from extractor.evaluation.report import render_report
from extractor.evaluation.terminal import render_results
from extractor.features.registry import DESCRIPTIONS
from extractor.linking.extractor import Extractor
from extractor.linking.options import LinkOptions
from extractor.training.train import train
from tests.corpus import generate_pages, parse_article
from tests.tables import write_tables

MARKUP = "<img src=x onerror=alert(1)>"
MEASURES = ("link", "end_to_end", "candidates")
# The documents with odd ids are the development half.
NEWS = [
    ("新幹線は東京を見て、青森駅へ向かった。鉄道は速い。", ["東京", "向かった", "青森駅"]),
    ("ロケットとはやぶさは小惑星から地球へ戻った。", ["はやぶさ", "小惑星"]),
    ("東京大学と会社は日本の切符である。山田太郎氏が来た。", ["東京大学", "会社", "日本", "切符", "山田太郎"]),
    ("ロケットが人工衛星を打ち上げた。", ["ロケット", "人工衛星"]),
    ("今日は何もなかった。", []),
]


def write_gold(path, news=NEWS, *, untitled=(), encoding="utf-8", line_end="\n"):
    def create_anchor(text, phrase):
        offsets = {"start": text.index(phrase), "end": text.index(phrase) + len(phrase)}
        return offsets if untitled is all or phrase in untitled else offsets | {"title": phrase}

    records = [
        {"id": number, "headline": MARKUP, "text": text}
        | ({} if phrases is None else {"anchors": [create_anchor(text, phrase) for phrase in phrases]})
        for number, (text, phrases) in enumerate(news, 1)
    ]
    path.write_bytes("".join(json.dumps(record, ensure_ascii=False) + line_end for record in records).encode(encoding))
    return path


def run_cv(*arguments):
    return CliRunner().invoke(main, ["cv", *map(str, arguments)], catch_exceptions=False)


def get_results(*arguments):
    result = run_cv(*arguments, "--json")
    assert result.exit_code == 0, result.output
    return json.loads(result.stdout)


def format_tables(results):
    console = Console(width=160)
    with console.capture() as capture:
        console.print(Group(*render_results(results)))
    return capture.get()


@pytest.fixture(scope="module")
def directory(tmp_path_factory):
    return tmp_path_factory.mktemp("評価 結果")


@pytest.fixture(scope="module")
def stats(directory):
    return write_tables(directory / "stats", generate_pages(1, 60))


@pytest.fixture(scope="module")
def paper_results(stats, directory):
    options = ["--folds", 3, "--study-folds", 1, "--sweeps", "--report", directory / "report", "--min-pair-docs", 10]
    return get_results("--stats", stats, "--preset", "paper", "--gold", write_gold(directory / "正解.jsonl"), *options)


@pytest.fixture(scope="module")
def default_results(stats, directory):
    options = ["--folds", 2, "--predictions", directory / "rows.parquet"]
    return get_results("--stats", stats, "--gold", write_gold(directory / "gold.jsonl"), *options)


def test_the_module_prints_link_f_first(stats):
    command = [sys.executable, "-m", "extractor.cv", "--stats", stats, "--preset", "paper", "--folds", "2"]
    output = subprocess.run(command, capture_output=True, encoding="utf-8", check=True).stdout
    assert re.search(r"Accuracy +Precision +Recall +F\s+─+\s+Link( +[01]\.\d{3}){3} \(", output)
    assert re.search(r"Mention( +[01]\.\d{3}){3} \(", output)
    assert re.search(r"Candidate( +[01]\.\d{3}){4} \(", output)
    assert re.search(r"recall at precision 0.8: [01]\.\d{3}", output)


def test_every_document_and_anchor_is_counted(paper_results):
    articles, first, second = paper_results["experiments"].values()
    assert articles["documents"] == paper_results["settings"]["articles"] == 59
    assert [(experiment["documents"], experiment["anchors"]) for experiment in (first, second)] == [(5, 12), (5, 12)]
    assert [half["documents"] for half in first["halves"]] == [3, 2]
    assert second["link"]["change"]["f"] == pytest.approx(second["link"]["f"] - first["link"]["f"], abs=2e-4)
    for experiment in (articles, first, second):
        assert sum(row["documents"] for row in experiment["lengths"]) == experiment["documents"]
        assert experiment["end_to_end"]["recall"] <= experiment["coverage"] < 1


def test_the_documented_json_keys_exist(paper_results):
    assert list(paper_results) == ["format", "settings", "tables", "notes", "experiments"]
    experiment = paper_results["experiments"]["experiment_1"]
    for key in (
        "halves",
        "lengths",
        "baselines",
        "test_baselines",
        "ablation",
        "pair_threshold",
        "theta",
        "learning_curve",
    ):
        assert list(experiment[key][0]) == ["name", "documents", *MEASURES]
    assert list(experiment["candidates"]) == ["accuracy", "precision", "recall", "f", "intervals", "counts"]
    assert list(experiment["candidates"]["counts"]) == ["right", "false", "missed", "rightly_left"]
    assert {"accuracy", "commonest_accuracy", "error_reduction", "reachable_error_reduction"} < set(
        experiment["targets"]
    )
    assert list(experiment["precision_recall"]["This model"][0]) == ["threshold", *MEASURES]
    example_keys = ["document", "headline", "start", "end", "before", "text", "after", "title", "score"]
    assert list(experiment["misses"][0]) == list(experiment["false_links"][0]) == example_keys


@pytest.mark.parametrize("fixture", ["paper_results", "default_results"])
def test_each_link_error_has_one_cause(request, fixture):
    for experiment in request.getfixturevalue(fixture)["experiments"].values():
        assert list(experiment["errors"]) == ["no_candidate", "wrong_boundary", "wrong_target", "wrong_decision"]
        for kind in ("missed", "false"):
            assert sum(counts[kind] for counts in experiment["errors"].values()) == experiment["link"]["counts"][kind]


def test_the_link_everything_baseline_predicts_every_candidate(default_results):
    everything, *_, own = default_results["experiments"]["experiment_1"]["baselines"]
    counts = everything["candidates"]["counts"]
    assert (counts["missed"], counts["rightly_left"]) == (0, 0)
    assert counts["right"] + counts["false"] == sum(own["candidates"]["counts"].values()) > 0


def test_only_documents_with_page_titles_get_a_row_without_them(default_results):
    articles, gold, _ = default_results["experiments"].values()
    assert [row["name"] for row in articles["baselines"]][2:] == ["Without page titles", "This model"]
    assert [row["name"] for row in gold["baselines"]][2:] == ["This model"]
    assert articles["baselines"][2]["link"]["counts"] != articles["link"]["counts"]


def test_studies_and_error_examples_never_use_the_test_half(paper_results):
    experiment = paper_results["experiments"]["experiment_1"]
    for study in ("ablation", "pair_threshold", "theta", "learning_curve"):
        assert {row["documents"] for row in experiment[study]} == {3}
    assert experiment["ablation"][0]["link"] == experiment["halves"][0]["link"]
    assert {example["document"] for example in experiment["misses"] + experiment["false_links"]} <= {"1", "3", "5"}


def test_a_limited_ablation_is_compared_with_a_ranker_of_the_same_articles(stats):
    options = ["--folds", 2, "--study-folds", 1, "--training-tokens", 3600, "--ablation", "--curves"]
    results = get_results("--stats", stats, *options)
    experiment = results["experiments"]["wikipedia"]
    reference, *rows = experiment["ablation"]
    assert int(re.search(r"to (\d+) articles", results["notes"][0])[1]) < experiment["training_articles"]
    assert "change" not in reference["link"] and rows[-1]["name"] == "Without conditional keyphraseness"
    for row in rows:
        assert row["link"]["change"]["f"] == pytest.approx(row["link"]["f"] - reference["link"]["f"], abs=2e-4)


def test_candidate_recall_falls_as_the_threshold_rises(paper_results):
    for curve in paper_results["experiments"]["wikipedia"]["precision_recall"].values():
        recalls = [point["candidates"]["recall"] for point in curve]
        assert recalls == sorted(recalls, reverse=True) and recalls[0] > recalls[-1]


def test_predictions_agree_with_the_results(default_results, directory):
    table = pq.read_table(directory / "rows.parquet")
    assert table.column_names[12:] == list(DESCRIPTIONS)
    texts = {str(page.page_id): page.text for page in generate_pages(1, 60)}
    rows = [row for row in table.to_pylist() if row["experiment"] == "wikipedia"]
    assert all(texts[row["document"]][row["start"] : row["end"]] == row["text"] for row in rows)
    assert len({(row["document"], row["fold"]) for row in rows}) == 59
    link = default_results["experiments"]["wikipedia"]["link"]
    assert sum(row["linked"] for row in rows) == link["links"] == link["counts"]["right"] + link["counts"]["false"]
    assert (
        len({(row["document"], row["title"]) for row in rows if row["linked"] and row["label"]})
        == link["counts"]["right"]
    )


@pytest.mark.parametrize("guess_names", [False, True])
def test_experiment_1_scores_the_model_that_train_writes(stats, tmp_path, guess_names):
    gold = write_gold(tmp_path / "gold.jsonl", [("".join(text for text, _ in NEWS), NEWS[2][1])])
    results = get_results("--stats", stats, "--gold", gold, "--gold-only", *["--guess-names"] * guess_names)
    train(stats, tmp_path / "model")
    [document], options = read_documents(gold), LinkOptions(guess_names=guess_names)
    anchors = Extractor.load(tmp_path / "model").extract(document.text, headline=document.headline, options=options)
    expected = evaluate_links([document], [anchors])
    [(name, experiment)] = results["experiments"].items()
    assert name == "experiment_1"
    assert experiment["link"]["f"] == round(expected.link.f1, 4) > 0
    assert experiment["link"]["calibration_error"] == round(expected.compute_calibration_error(), 4)
    assert ("Without guessed names" in [row["name"] for row in experiment["baselines"]]) == guess_names


def test_gold_without_titles_gives_no_link_f(stats, paper_results, tmp_path):
    gold = write_gold(tmp_path / "gold.jsonl", untitled=all)
    options = ["--preset", "paper", "--min-pair-docs", 10, "--folds", 2, "--curves", "--predictions", tmp_path / "rows"]
    results = get_results("--stats", stats, "--gold", gold, "--gold-only", *options)
    experiment = results["experiments"]["experiment_1"]
    assert experiment["link"] is experiment["errors"] is experiment["baselines"][0]["link"] is None
    assert experiment["end_to_end"]["f"] == paper_results["experiments"]["experiment_1"]["end_to_end"]["f"]
    assert "link F omits them" in results["notes"][0]
    assert "Link F" not in format_tables(results) and "mention F" in render_report(results)
    assert {row["label"] for row in pq.read_table(tmp_path / "rows").to_pylist() if row["phrase_label"]} == {None}


def test_link_f_omits_documents_with_an_untitled_anchor_and_all_measures_omit_unlabelled_ones(stats, tmp_path):
    gold = write_gold(tmp_path / "gold.jsonl", [*NEWS, ("東京の新幹線", None)], untitled=["はやぶさ", "人工衛星"])
    results = get_results("--stats", stats, "--preset", "paper", "--gold", gold, "--gold-only", "--folds", 2)
    experiment = results["experiments"]["experiment_1"]
    development, test = experiment["halves"]
    assert (experiment["documents"], experiment["link"]["documents"], test["link"]) == (5, 3, None)
    assert experiment["link"]["counts"] == development["link"]["counts"]
    assert len(results["notes"]) == 2
    assert "Test half" in format_tables(results) and "Test half" in render_report(results)


def test_a_site_with_too_few_links_to_fit_is_evaluated(tmp_path):
    pages = [
        parse_article(1, "東京", "[[京都]]と奈良"),
        parse_article(2, "京都", "[[奈良]]へ"),
        parse_article(3, "奈良", "[[大阪]]"),
    ]
    gold = write_gold(tmp_path / "gold.jsonl", [("", []), ("東京と京都", ["東京"])])
    options = [
        "--gold",
        gold,
        "--folds",
        3,
        "--report",
        tmp_path / "out",
        "--predictions",
        tmp_path / "rows",
        "--guess-names",
    ]
    results = get_results("--stats", write_tables(tmp_path / "stats", pages, complete=True), *options)
    assert results["experiments"]["wikipedia"]["link"]["counts"]["right"] == 2
    assert "Experiment 2" in format_tables(results)


def test_settings_reject_a_value_out_of_range():
    with pytest.raises(WikianchorError, match="study_folds must be >= 1, got 0"):
        Settings(study_folds=0)


def test_results_depend_on_neither_threads_nor_the_encoding_of_the_gold(stats, paper_results, tmp_path):
    gold = write_gold(tmp_path / "gold.jsonl", encoding="cp932", line_end="\r\n\r\n")
    options = ["--preset", "PAPER", "--folds", 3, "--jobs", 1, "--encoding", "cp932", "--min-pair-docs", 10]
    for name, experiment in get_results("--stats", stats, "--gold", gold, *options)["experiments"].items():
        for key in (*MEASURES, "targets"):
            assert experiment[key] == paper_results["experiments"][name][key]


@pytest.mark.parametrize(
    ("options", "message"),
    [
        (["--folds", 500], "cannot be split into 500 folds"),
        (["--min-pair-docs", 3, "--predictions", "rows"], "build the tables with --min-pair-docs 3"),
        (["--gold-only"], "--gold-only needs labelled documents"),
        (["--gold", "missing.jsonl"], "missing.jsonl: No such file"),
        (["--gold", "index.html"], 'no "anchors"'),
        (["--report", "index.html/report"], "Not a directory"),
        (["--stats", "."], "tables"),
        (["--gold", "index.html", "--report", "."], "is also an input"),
        (["--gold", "index.html", "--predictions", "index.html"], "is also an input"),
        (["--report", "out", "--predictions", "out/index.html"], "are the same file"),
        (["--predictions", "{stats}/manifest.json"], "is inside the input"),
        (["--predictions", "-"], "needs a file"),
    ],
)
def test_bad_input_names_its_cause_and_writes_nothing(stats, tmp_path, monkeypatch, options, message):
    monkeypatch.chdir(tmp_path)
    content = write_gold(tmp_path / "index.html", NEWS[4:]).read_bytes()
    result = run_cv("--stats", stats, *(str(option).format(stats=stats) for option in options))
    assert result.exit_code and not result.stdout
    assert message in result.stderr
    assert [path.read_bytes() for path in tmp_path.iterdir()] == [content]


@pytest.mark.browser
def test_the_report_is_self_contained_and_escapes_text(paper_results, directory):
    executable = shutil.which("chromium") or pytest.skip("needs chromium on PATH")
    [report] = (directory / "report").iterdir()
    with sync_playwright() as playwright:
        page, requests = playwright.chromium.launch(executable_path=executable).new_page(), []
        page.on("request", lambda request: requests.append(request.url))
        page.set_viewport_size({"width": 390, "height": 800})
        page.goto(report.as_uri())
        expected = [f"{experiment['link']['f']:.3f}" for experiment in paper_results["experiments"].values()]
        assert page.locator(".large").all_inner_texts() == expected
        assert page.locator("svg").count() == 8
        assert "Without keyphraseness" in page.inner_text("#wikipedia")
        assert "Wrong boundary" in page.inner_text("#wikipedia")
        assert MARKUP in page.inner_text("#experiment_1")
        assert page.locator("img, script").count() == 0
        assert page.evaluate("document.documentElement.scrollWidth") == 390
    assert len(requests) == 1

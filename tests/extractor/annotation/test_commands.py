import json
from pathlib import Path

import pytest
from click.testing import CliRunner

from extractor.cli.main import main

TEXT = "東京から\n京都へ"
CANDIDATES = [{"start": 0, "end": 2, "title": "東京"}, {"start": 5, "end": 7, "title": "京都市"}]


@pytest.fixture(autouse=True)
def annotator_files(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    for name, anchors in {"青木": [[0, 2], [5, 7]], "b": [[0, 2], [0, 2]], "c": [[5, 7]]}.items():
        write_record(f"{name}.jsonl", candidates=CANDIDATES, anchors=anchors, url="x")


def write_record(name, **fields):
    Path(name).parent.mkdir(exist_ok=True)
    Path(name).write_text(json.dumps({"id": "d", "text": TEXT} | fields))


def run_corpus(arguments):
    return CliRunner().invoke(main, f"corpus {arguments}", catch_exceptions=False)


def test_merges_one_file_for_each_annotator():
    merged = json.loads(run_corpus("merge 青木.jsonl b.jsonl c.jsonl").stdout)
    assert [anchor["title"] for anchor in merged["anchors"]] == ["東京", "京都市"]
    assert list(merged["passes"]) == ["青木", "b", "c"]
    assert merged["url"] == "x"


def test_merging_is_idempotent():
    run_corpus("merge 青木.jsonl b.jsonl c.jsonl -o gold.jsonl")
    assert run_corpus("merge gold.jsonl").stdout == Path("gold.jsonl").read_text()


def test_files_of_one_name_are_different_annotators():
    write_record("other/b.jsonl", anchors=[[0, 2]])
    assert len(json.loads(run_corpus("merge b.jsonl other/b.jsonl").stdout)["passes"]) == 2


def test_disagreements_take_a_line_each():
    assert (
        run_corpus("disagreements 青木.jsonl b.jsonl").stdout
        == "d 5-7 selection (yes: 青木; no: b) 東京から 【京都】へ\n"
    )
    assert json.loads(run_corpus("disagreements --json 青木.jsonl b.jsonl").stdout)["chosen_by"] == {"青木": "京都市"}


def test_report():
    assert json.loads(run_corpus("report --json 青木.jsonl b.jsonl").stdout)["agreement"]["mean"]["agreement"] == 0.5
    assert "0.667" in run_corpus("report 青木.jsonl b.jsonl").stdout


def test_export_and_import():
    assert run_corpus("export b.jsonl -o tasks.json --config interface.xml").exit_code == 0
    assert json.loads(Path("tasks.json").read_bytes())[0]["data"]["text"] == TEXT
    assert Path("interface.xml").read_text().startswith("<View>")
    imported = run_corpus(f"import '{Path(__file__).with_name('label-studio-1.23-export.json')}' --annotator aoki")
    assert list(json.loads(imported.stdout)["passes"]) == ["aoki"]
    assert "1 of 2" in imported.stderr


@pytest.mark.parametrize(
    ("arguments", "fields", "cause"),
    [
        ("merge b.jsonl bad.jsonl", {"text": "別の文", "anchors": []}, "text differs"),
        ("merge b.jsonl bad.jsonl", {"passes": {"b": []}}, "a pass named 'b' too"),
        ("merge b.jsonl bad.jsonl", {"candidates": CANDIDATES}, "has 1 pass"),
        ("merge b.jsonl b.jsonl", {}, "a pass named"),
        ("merge bad.jsonl", {"passes": [[]]}, "got `array` - at `$.passes`"),
        ("merge missing.jsonl", {}, "No such file"),
        ("disagreements b.jsonl", {}, "two passes"),
        ("export bad.jsonl", {}, "corpus prepare"),
        ("import bad.jsonl", {}, "Export as JSON"),
    ],
)
def test_invalid_input_is_reported_and_nothing_is_written(arguments, fields, cause):
    write_record("bad.jsonl", **fields)
    result = run_corpus(f"{arguments} -o out.jsonl")
    assert result.exit_code == 1
    assert cause in result.stderr
    assert not Path("out.jsonl").exists()


@pytest.mark.parametrize(
    "arguments",
    [
        "merge b.jsonl c.jsonl -o c.jsonl",
        "merge b.jsonl c.jsonl -o symlink.jsonl",
        "disagreements b.jsonl c.jsonl -o ./b.jsonl",
        "export b.jsonl -o b.jsonl",
        "export b.jsonl -o tasks.json --config b.jsonl",
        "export b.jsonl -o tasks.json --config tasks.json",
        "import b.jsonl -o b.jsonl",
        "prepare b.jsonl --model model -o b.jsonl",
        "prepare b.jsonl --model model -o model/model.json",
    ],
)
def test_no_output_replaces_an_input(arguments):
    write_record("model/model.json")
    Path("symlink.jsonl").symlink_to("b.jsonl")
    expected = {path: path.read_bytes() for path in Path().rglob("*.json*")}
    result = run_corpus(arguments)
    assert (result.exit_code, "The output" in result.stderr) == (1, True)
    assert {path: path.read_bytes() for path in Path().rglob("*.json*")} == expected


def test_merging_preserves_unknown_fields():
    entities = [{"start": 0, "end": 2, "label": "LOC"}]
    write_record("x.jsonl", id=5, title="旅", entities=entities, anchors=[{"start": 0, "end": 2, "comment": "sure"}])
    write_record("y.jsonl", id="5", genre="news", anchors=[[0, 2]])
    merged = json.loads(run_corpus("merge x.jsonl y.jsonl").stdout)
    assert (merged["id"], merged["title"], merged["genre"], merged["entities"]) == (5, "旅", "news", entities)
    assert merged["passes"]["x"][0]["comment"] == "sure"

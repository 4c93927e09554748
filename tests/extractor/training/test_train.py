import json
import random
import shutil

import numpy as np
import pytest
from click.testing import CliRunner

from extractor import Extractor, WikianchorError
from extractor.cli.main import main
from extractor.corpus.document import Document, Span
from extractor.linking.options import LinkOptions
from extractor.training.train import train
from tests.corpus import create_article, generate_pages, parse_article
from tests.tables import ENGLISH_SITE, write_tables

TEXT = "新幹線と切符と青森駅を見て、会社である。"


@pytest.fixture(scope="module")
def stats(tmp_path_factory):
    return write_tables(tmp_path_factory.mktemp("stats"), generate_pages(0))


@pytest.fixture(scope="module")
def paper_model(stats, tmp_path_factory):
    train(stats, directory := tmp_path_factory.mktemp("model"), preset="paper")
    return directory


@pytest.fixture
def model(paper_model, tmp_path):
    return shutil.copytree(paper_model, tmp_path / "私の モデル")


def run_train(*arguments):
    return CliRunner().invoke(main, ["train", *map(str, arguments)])


def list_linked_phrases(directory):
    return [anchor.text for anchor in Extractor.load(directory).extract(TEXT)]


def test_the_command_replaces_a_model_that_is_in_use(stats, model):
    old = Extractor.load(model)
    assert run_train("--stats", stats, "--out", model).exit_code == 0
    assert (old.info.preset, Extractor.load(model).info.preset) == ("paper", "default")
    assert [anchor.text for anchor in old.extract(TEXT)] == list_linked_phrases(model) == ["新幹線", "青森駅"]
    assert [path.name for path in model.parent.iterdir()] == [model.name]


def test_gold_documents_change_what_is_list_linked_phrases(stats, tmp_path):
    gold = []
    for page in generate_pages(9, 40):
        start = page.text.find("切符")
        gold.append(Document(str(page.page_id), page.text, anchors=[Span(start, start + 2)] if start >= 0 else []))
    scores = []
    for name, documents in (("plain", None), ("adapted", gold)):
        train(stats, tmp_path / name, gold=documents)
        scores.append({candidate.text: candidate.score for candidate in Extractor.load(tmp_path / name).explain(TEXT)})
    assert scores[1]["切符"] > scores[0]["切符"] + 0.15
    assert scores[1]["新幹線"] < scores[0]["新幹線"] - 0.15


def test_gold_without_anchors_is_refused(stats, tmp_path):
    (tmp_path / "gold.jsonl").write_text('{"id": 1, "text": "東京"}\n', "utf-8")
    result = run_train("--stats", stats, "--out", tmp_path / "model", "--gold", tmp_path / "gold.jsonl")
    assert (result.exit_code, "anchors" in result.output) == (1, True)


@pytest.mark.parametrize("names", [["notes.txt"], ["model.json"], ["model.json", "phrases.counts.npy"]])
def test_a_directory_of_other_files_is_never_overwritten(stats, tmp_path, names):
    for name in names:
        (tmp_path / name).write_text("mine")
    result = run_train("--stats", stats, "--out", tmp_path)
    assert (result.exit_code, "empty directory" in result.output) == (1, True)
    assert [(tmp_path / name).read_text() for name in names] == ["mine"] * len(names)


def test_a_failed_write_leaves_the_old_model(stats, model, monkeypatch):
    def raise_disk_full(*arguments, **options):
        raise OSError(28, "No space left on device")

    monkeypatch.setattr(np, "save", raise_disk_full)
    assert "No space left" in run_train("--stats", stats, "--out", model, "--preset", "paper").output
    assert list_linked_phrases(model) == ["新幹線", "青森駅"]
    assert [path.name for path in model.parent.iterdir()] == [model.name]


@pytest.mark.parametrize(
    "pages", [[create_article(1, "東京", "東京である。")], [create_article(1, "東京", "日本の首都", [(0, 2, "日本")])]]
)
def test_tables_too_small_for_the_paper_preset_are_refused(tmp_path, pages):
    with pytest.raises(WikianchorError, match="too small"):
        train(write_tables(tmp_path / "stats", pages), tmp_path / "model", preset="paper")


@pytest.mark.parametrize("table", ["articles", "phrases", "pairs"])
@pytest.mark.parametrize("damage", [lambda path: path.unlink(), lambda path: path.write_bytes(path.read_bytes()[:-9])])
def test_damaged_tables_are_named(stats, tmp_path, table, damage):
    damage(shutil.copytree(stats, tmp_path / "stats") / table / "part-0.parquet")
    with pytest.raises(WikianchorError, match=f"{table} cannot be read"):
        train(tmp_path / "stats", tmp_path / "model")
    assert not (tmp_path / "model").exists()


@pytest.mark.parametrize(
    ("field", "value", "message"),
    [
        ("format_version", 99, "format 99"),
        ("tokenizer", {"rules": "0"}, "checksum"),
        ("threshold", 0.01, "checksum"),
    ],
)
def test_an_altered_description_is_refused_with_the_next_step(model, field, value, message):
    description = json.loads((model / "model.json").read_bytes())
    (model / "model.json").write_text(json.dumps(description | {field: value}))
    with pytest.raises(WikianchorError, match=f"{message}.*train"):
        Extractor.load(model)


@pytest.mark.parametrize(
    "damage",
    [
        lambda path: path.unlink(),
        lambda path: path.write_bytes(b""),
        lambda path: path.write_bytes(path.read_bytes()[:-8]),
        lambda path: path.write_bytes(path.read_bytes()[:-1] + b"\x7f"),
        lambda path: np.save(path, np.zeros(3)),
        lambda path: np.save(path, np.array([{}], object), allow_pickle=True),
    ],
)
def test_a_damaged_or_pickled_array_is_refused(model, damage):
    damage(model / "phrases.counts.npy")
    with pytest.raises(WikianchorError, match="damaged"):
        Extractor.load(model)


def test_a_model_beside_a_file_of_the_user_is_never_replaced(stats, model):
    np.save(model / "phrases.mine.npy", np.zeros(1))
    result = run_train("--stats", stats, "--out", model)
    assert (result.exit_code, "phrases.mine.npy" in result.output) == (1, True)
    assert (model / "phrases.mine.npy").exists()


def test_the_output_may_not_lie_in_the_tables(stats):
    assert run_train("--stats", stats, "--out", stats / "pairs" / "model").exit_code == 1
    assert not (stats / "pairs" / "model").exists()


def test_names_are_guessed_by_link_and_not_by_train(stats, tmp_path):
    result = run_train("--stats", stats, "--out", tmp_path / "model", "--guess-names")
    assert (result.exit_code, "wikianchor link" in result.output) == (1, True)
    assert (
        run_train("--stats", stats, "--out", tmp_path / "model", "--no-guess-names", "--preset", "paper").exit_code == 0
    )


@pytest.mark.parametrize(("complete", "expected"), [(False, ["整理券", "乗車券"]), (True, ["東京"])])
def test_gold_titles_are_honored_or_reported(tmp_path, caplog, complete, expected):
    text = "整理券と切符と帝都と会社"
    anchors = [Span(0, 3, "整理券"), Span(4, 6, "乗車券"), Span(7, 9, "東京")]
    gold = [Document("1", text, anchors=anchors[: 3 if complete else 2])]
    train(write_tables(tmp_path / "stats", generate_pages(0), complete), tmp_path / "model", gold=gold)
    assert [
        anchor.title for anchor in Extractor.load(tmp_path / "model").extract(text, options=LinkOptions(threshold=1))
    ] == expected
    assert ("整理券" in caplog.text) == complete


def test_a_site_without_links_is_linked_by_its_titles(tmp_path):
    titles = ["Installation guide", "Caching", "Home", *(f"Note {number}" for number in range(30))]
    pages = [parse_article(page_id, title, "Go home when you are done.") for page_id, title in enumerate(titles, 1)]
    train(write_tables(tmp_path / "stats", pages, True, ENGLISH_SITE), tmp_path / "model")
    extractor, text = Extractor.load(tmp_path / "model"), "At home, read the installation guide on caching."
    assert [anchor.url for anchor in extractor.extract(text, title="Caching")] == [
        "https://example.org/w/Installation_guide"
    ]
    assert extractor.explain(text)[0].factors[0].feature == "text_share"


def test_a_site_with_sparse_unpredictable_links_is_linked_by_its_titles(tmp_path):
    generator, titles, pages = random.Random(0), [f"Topic {number}x" for number in range(120)], []
    for page_id, title in enumerate(titles, 1):
        mentions = [f"[[{name}]]" if generator.random() < 0.1 else name for name in generator.sample(titles, 8)]
        pages.append(parse_article(page_id, title, " and ".join(mentions)))
    train(write_tables(tmp_path / "stats", pages, True, ENGLISH_SITE), tmp_path / "model")
    assert sum(len(page.links) for page in pages) > 80
    assert len(Extractor.load(tmp_path / "model").extract("See Topic 3x or Topic 77x.")) == 2


def test_a_partial_dump_knows_the_title_of_a_page_that_it_only_links_to(tmp_path):
    pages = [*generate_pages(0), parse_article(900, "別", "[[東日本旅客鉄道|JR]]に乗る")]
    train(write_tables(tmp_path / "stats", pages), tmp_path / "model")
    [anchor] = Extractor.load(tmp_path / "model").extract(
        "東日本旅客鉄道", options=LinkOptions(allow={"東日本旅客鉄道"})
    )
    assert (anchor.title, anchor.page_id, anchor.guessed) == ("東日本旅客鉄道", None, False)

import json

import pytest
from click.testing import CliRunner

from extractor import Extractor
from extractor.cli.main import main


@pytest.fixture
def get_candidates(tmp_path, toy_model):
    def get_candidates(text, *options, **fields):
        path = tmp_path / "documents.jsonl"
        path.write_text(json.dumps({"text": text, **fields}))
        arguments = ["corpus", "prepare", str(path), "--model", str(toy_model), *options]
        record = json.loads(CliRunner().invoke(main, arguments, catch_exceptions=False).stdout)
        assert "anchors" not in record
        return {(span["start"], span["text"]): span["title"] for span in record["candidates"]}

    return get_candidates


def make_entity(start, end, title=None):
    return {"start": start, "end": end, "title": title}


def test_offers_the_first_mention_in_the_body(get_candidates):
    assert get_candidates("新幹線から新幹線へ", headline="新幹線と小惑星") == {(0, "新幹線"): "新幹線"}


def test_a_phrase_must_be_linked_often_enough(get_candidates, toy_model):
    count = Extractor.load(toy_model).lookup("新幹線").anchor_count
    assert get_candidates("新幹線", f"--min-anchor-count={count}")
    assert not get_candidates("新幹線", f"--min-anchor-count={count + 1}")


def test_a_phrase_inside_a_longer_one_is_offered_on_request(get_candidates):
    text, entities = "新幹線ぬぬ堂と新幹線", [make_entity(0, 6)]
    assert list(get_candidates(text, entities=entities)) == [(0, "新幹線ぬぬ堂"), (7, "新幹線")]
    assert list(get_candidates(text, "--nested", entities=entities)) == [(0, "新幹線ぬぬ堂"), (0, "新幹線")]


def test_a_supplied_title_overrides_the_models(get_candidates):
    assert get_candidates("新幹線", entities=[make_entity(0, 3, "東北新幹線")]) == {(0, "新幹線"): "東北新幹線"}
    assert get_candidates("新幹線", entities=[make_entity(0, 3)]) == {(0, "新幹線"): "新幹線"}


@pytest.mark.parametrize(
    ("text", "fields", "starts"),
    [
        ("鈴木宗男氏が来た。鈴木氏は", {"entities": [make_entity(0, 4), make_entity(9, 11)]}, [0]),
        ("厚生労働省と厚労省", {"entities": [make_entity(0, 5), make_entity(6, 9)]}, [0]),
        ("ぬぬ堂とねね屋", {"entities": [make_entity(0, 3, "甲"), make_entity(4, 7, "甲")]}, [0]),
        ("ぬぬ堂とぬぬ堂", {"entities": [make_entity(0, 3, "甲"), make_entity(4, 7, "乙")]}, [0, 4]),
        ("ぬぬ堂とねね屋", {"entities": [make_entity(0, 3), make_entity(4, 7)], "chains": [[[0, 3], [4, 7]]]}, [0]),
    ],
)
def test_each_entity_is_offered_once(get_candidates, text, fields, starts):
    assert [start for start, _ in get_candidates(text, **fields)] == starts

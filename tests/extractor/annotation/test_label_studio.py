import json
from pathlib import Path

import pytest

from extractor.annotation.label_studio import encode_task, read_export
from extractor.corpus.document import Span
from extractor.errors import WikianchorError

# Exported by Label Studio: two candidates accepted, one left, one phrase added; the second task skipped.
EXPORT = Path(__file__).with_name("label-studio-1.23-export.json")
EXPECTED_ANCHORS = [Span(6, 9, "東京駅"), Span(32, 34, "京都市"), Span(40, 43, "湯豆腐")]


@pytest.fixture
def tasks():
    return json.loads(EXPORT.read_bytes())


@pytest.fixture
def read_tasks(tmp_path):
    def read_tasks(tasks, **options):
        (tmp_path / "export.json").write_text(json.dumps(tasks))
        return list(read_export(tmp_path / "export.json", **options))

    return read_tasks


def test_reads_a_real_export():
    submitted, skipped = read_export(EXPORT)
    assert submitted.passes == {"user-1": EXPECTED_ANCHORS}
    assert submitted.document.source["source"] == "mine"
    assert skipped.passes == {}


def test_tasks_equal_the_imported_ones_and_omit_earlier_labels(tasks):
    for annotated, exported in zip(read_export(EXPORT), tasks, strict=True):
        task = encode_task(annotated)
        assert task["data"] == exported["data"]
        assert task["predictions"][0]["result"] == exported["annotations"][0]["prediction"]["result"]


def test_each_person_has_one_pass_their_latest(tasks, read_tasks):
    first = tasks[0]["annotations"][0]
    tasks[0]["annotations"] += [
        first | {"updated_at": "2001-01-01T00:00:00Z", "result": []},
        first | {"completed_by": {"email": "b@example.org"}, "result": first["result"][:1]},
    ]
    assert read_tasks(tasks)[0].passes == {"user-1": EXPECTED_ANCHORS, "b@example.org": [Span(6, 9, None)]}
    with pytest.raises(WikianchorError, match="2 people labelled it"):
        read_tasks(tasks, annotator="aoki")


def test_shifted_offsets_are_rejected(tasks, read_tasks):
    tasks[0]["annotations"][0]["result"][0]["value"] |= {"start": 7, "end": 10}
    with pytest.raises(WikianchorError, match=r"task 1: .*not '東京駅'"):
        read_tasks(tasks)


@pytest.mark.parametrize("content", [{}, [1], [{"text": "東京", "choice": []}], [{"data": {}, "annotations": []}]])
def test_other_files_are_rejected(read_tasks, content):
    with pytest.raises(WikianchorError, match="Export as JSON"):
        read_tasks(content)


def create_task(text, *regions):
    results = [
        {
            "id": f"r{index}",
            "type": "labels",
            "value": {"start": start, "end": end, "text": quote, "labels": ["Anchor"]},
        }
        for index, (start, end, quote) in enumerate(regions)
    ]
    return {"data": {"text": text, "wikianchor": {}}, "annotations": [{"completed_by": 1, "result": results}]}


@pytest.mark.parametrize(
    ("text", "regions", "expected"),
    [
        ("😀今日はNew Yorkへ行く。", [(5, 13, "New York")], [(4, 12)]),
        ("😀今日はNew Yorkへ行く。", [(4, 12, "New York")], [(4, 12)]),
        ("😀𠮷田さんと東京", [(2, 5, "𠮷田"), (8, 10, "東京")], [(1, 3), (6, 8)]),
        ("😀はNew\nYorkへ", [(3, 11, "New\\nYork")], [(2, 10)]),
        ("😀はNew\u00a0Yorkへ", [(3, 11, "New York")], [(2, 10)]),
        ("😀ああと東京", [(2, 3, "あ"), (5, 7, "東京")], [(1, 2), (4, 6)]),
        ("😀ああと東京", [(2, 3, "あ"), (4, 6, "東京")], [(2, 3), (4, 6)]),
        ("東京😀", [(0, 2, None)], [(0, 2)]),
    ],
)
def test_offsets_are_converted_to_code_points(read_tasks, text, regions, expected):
    (annotated,) = read_tasks([create_task(text, *regions)])
    assert [span.offsets for span in annotated.passes["user-1"]] == expected


@pytest.mark.parametrize(
    ("region", "expected"), [((6, 14, "New York"), "not 'New York'"), ((5, 13, None), "may be code points or UTF-16")]
)
def test_unverifiable_offsets_are_rejected(read_tasks, region, expected):
    with pytest.raises(WikianchorError, match=expected):
        read_tasks([create_task("😀今日はNew Yorkへ行く。", region)])

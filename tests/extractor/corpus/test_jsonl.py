import io
import json
import re

import pytest
from hypothesis import given
from hypothesis import strategies as st

from extractor.corpus.document import Document, Mention, Span
from extractor.corpus.jsonl import read_documents, write_documents
from extractor.errors import WikianchorError
from extractor.file_io import open_atomic


@st.composite
def generate_documents(draw):
    text = draw(st.text('東京𠮷 \r\n\u2028"\\', min_size=2))
    offsets = st.lists(st.integers(0, len(text)), min_size=2, max_size=2, unique=True).map(sorted)
    anchors = st.builds(lambda span, title: Span(*span, title), offsets, st.none() | st.just("東京都"))
    mentions = st.builds(
        lambda span, has_head, optional: Mention(*span, ((span[0], span[0] + 1),) * has_head, optional),
        offsets,
        st.booleans(),
        st.booleans(),
    )
    chains = st.lists(st.lists(mentions, max_size=3), max_size=2)
    headline, title = draw(st.none() | st.just("見出し")), draw(st.none() | st.just("東京"))
    return Document("d", text, headline, draw(st.lists(anchors, max_size=3)), draw(chains), title)


@given(document=generate_documents())
def test_documents_round_trip(tmp_path_factory, document):
    path = tmp_path_factory.getbasetemp() / "round trip.jsonl"
    with open_atomic(path) as stream:
        write_documents([document], stream)
    assert list(read_documents(path)) == [document]


@pytest.mark.parametrize("encoding", ["utf-8-sig", "cp932"])
def test_reads_files_as_windows_saves_them(tmp_path, encoding):
    path = tmp_path / "記事 1.jsonl"
    path.write_bytes('{"id": 7, "text": "東京"}\r\n\r\n{"text": "京都", "anchors": [[0, 2.0]]}\r\n'.encode(encoding))
    assert list(read_documents(path, encoding.removesuffix("-sig"))) == [
        Document("7", "東京"),
        Document("2", "京都", anchors=[Span(0, 2)]),
    ]


@pytest.mark.parametrize(
    ("fields", "cause"),
    [
        ({"id": "first"}, "was used before"),
        ({"id": None}, "`$.id`"),
        ({"text": None}, "`$.text`"),
        ({"headline": 1}, "`$.headline`"),
        ({"format": 2}, "corpus format 1, not 2"),
        ({"anchors": {}}, "`$.anchors`"),
        ({"anchors": [{"start": "first", "end": 2}]}, "Expected `int`"),
        ({"anchors": [[False, True]]}, "Expected `int`"),
        ({"anchors": [[0, 1.5]]}, "Expected `int`"),
        ({"anchors": [[2, 2]]}, "is empty"),
        ({"anchors": [[0, 4]]}, "outside the text's 3 characters"),
        ({"anchors": [{"start": 0, "end": 2, "text": "京都"}]}, "is '東京', not '京都'"),
        ({"anchors": [{"start": 0, "end": 2, "title": 5}]}, "anchors[0].title"),
        ({"chains": [{"start": 0, "end": 2}]}, "Expected `array`"),
        ({"chains": [[{"start": 0, "end": 2, "minimal": [[1, 3]]}]]}, "outside its mention"),
        ({"chains": [[{"start": 0, "end": 2, "optional": "no"}]]}, "Expected `bool`"),
    ],
)
def test_an_invalid_record_is_reported_with_its_line(tmp_path, fields, cause):
    path = tmp_path / "bad.jsonl"
    path.write_text('{"id": "first", "text": ""}\n' + json.dumps({"text": "東京都"} | fields))
    with pytest.raises(WikianchorError, match=f"line 2: .*{re.escape(cause)}"):
        list(read_documents(path))


@pytest.mark.parametrize(
    "record",
    [
        {"text": "東京"},
        {"id": 7, "format": 1, "text": "東京", "anchors": [], "chains": [], "headline": None},
        {"format": "wikitext", "title": {"rendered": "東京"}, "text": "東京", "anchors": None, "meta": {"tags": [1]}},
        {"text": "東京", "anchors": [[0, 1], {"start": 1, "end": 2, "score": 0.5}]},
        {"text": "東京", "chains": [[[0, 1], {"start": 1, "end": 2, "type": "LOC"}]]},
    ],
)
def test_writing_adds_and_drops_no_field(tmp_path, record):
    (tmp_path / "corpus.jsonl").write_text(json.dumps(record))
    write_documents(read_documents(tmp_path / "corpus.jsonl"), stream := io.StringIO())
    assert json.loads(stream.getvalue()) == record

import pytest

from extractor.annotation.document import AnnotatedDocument
from extractor.annotation.passes import read_passes
from extractor.annotation.selection import count_selection
from extractor.annotation.voting import find_disagreements, merge_passes
from extractor.corpus.document import Document, Span
from extractor.corpus.jsonl import read_documents
from extractor.errors import WikianchorError

TOKYO, STATION, KYOTO, SHOP = Span(0, 2, "東京"), Span(0, 3, "東京駅"), Span(5, 7, "京都市"), Span(8, 11)
KYOTO_PREFECTURE, KYOTO_NIL = Span(5, 7, "京都府"), Span(5, 7)


def create_document(*passes):
    return AnnotatedDocument(Document("d", "東京駅から京都の山田屋へ"), passes=dict(zip("abcde", passes, strict=False)))


@pytest.mark.parametrize(
    ("passes", "options", "anchors"),
    [
        ([[STATION, KYOTO], [STATION], [SHOP]], {}, [STATION]),
        ([[STATION, KYOTO], [STATION]], {}, [STATION]),
        ([[KYOTO], [KYOTO], [], [], []], {}, []),
        ([[STATION, KYOTO], [STATION, KYOTO], [KYOTO]], {"min_votes": 3}, [KYOTO]),
        ([[SHOP, KYOTO], [SHOP, KYOTO]], {}, [KYOTO, SHOP]),
        ([[SHOP, KYOTO], [SHOP, KYOTO]], {"drop_nil": True}, [KYOTO]),
        ([[KYOTO], [KYOTO_PREFECTURE], [KYOTO_PREFECTURE]], {}, [KYOTO_PREFECTURE]),
        ([[KYOTO_NIL], [KYOTO]], {}, [KYOTO]),
        ([[TOKYO], [STATION]], {"min_votes": 1}, [STATION]),
        ([[TOKYO], [TOKYO], [STATION]], {"min_votes": 1}, [TOKYO]),
    ],
)
def test_merging(passes, options, anchors):
    assert merge_passes(create_document(*passes), **options).document.anchors == anchors
    assert merge_passes(create_document(*reversed(passes)), **options).document.anchors == anchors


def test_one_pass_is_not_a_vote():
    with pytest.raises(WikianchorError, match="has 1 pass"):
        merge_passes(create_document([TOKYO]))


def test_disagreements_have_a_kind():
    disagreements = find_disagreements(create_document([TOKYO, KYOTO, SHOP], [STATION, KYOTO_PREFECTURE]))
    assert [(item.start, item.end, item.kind, item.rejected_by) for item in disagreements] == [
        (0, 2, "boundary", ["b"]),
        (0, 3, "boundary", ["a"]),
        (5, 7, "title", []),
        (8, 11, "selection", ["b"]),
    ]
    assert not list(find_disagreements(create_document([TOKYO], [TOKYO])))


def test_selection_table():
    annotated = create_document([STATION, SHOP], [STATION, SHOP, KYOTO])
    annotated.entities, annotated.candidates = [KYOTO, SHOP], [STATION, KYOTO, SHOP]
    table = count_selection([merge_passes(annotated)])
    assert {stage: list(counts.values()) for stage, counts in table.items()} == {
        "before": [2, 2, 0],
        "offered": [3, 2, 1],
        "after": [2, 1, 1],
        "nil": [1, 1, 0],
        "usable": [1, 0, 1],
    }


def test_the_news_passes_merge_into_the_published_anchors(shared_data):
    path = shared_data / "news" / "wikinews-100.jsonl"
    assert [merge_passes(annotated).document for annotated in read_passes([path])] == list(read_documents(path))

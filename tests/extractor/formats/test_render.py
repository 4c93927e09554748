import csv
import json

import pytest
from click import unstyle

from extractor.errors import WikianchorError
from extractor.formats import link_document
from extractor.site import JAPANESE_WIKIPEDIA


def test_json_has_separate_headline_anchors(extractor):
    record = json.loads(link_document(extractor, "𠮷は東京", headline="東京で", id=7).render("json"))
    anchor = {
        "text": "東京",
        "score": 0.2,
        "title": "東京都",
        "page_id": 1,
        "url": JAPANESE_WIKIPEDIA.build_url("東京都"),
        "alternatives": [],
    }
    assert record == {
        "id": 7,
        "anchors": [{"start": 2, "end": 4, **anchor}],
        "headline_anchors": [{"start": 0, "end": 2, **anchor}],
    }


def test_tsv_cells_stay_text(extractor):
    table = link_document(extractor, "=LOVEと水星", id="@a\tb").render("tsv")
    rows = list(csv.DictReader(table.splitlines(), delimiter="\t"))
    assert [(row["id"], row["text"], row["title"]) for row in rows] == [
        ("'@a b", "'=LOVE", "'=LOVE"),
        ("'@a b", "水星", '水星 (惑星) "?" \''),
    ]


def test_terminal_output_has_no_control_characters(extractor):
    output = link_document(extractor, "\x1b]0;x\x07東京。\r\n大学").render("terminal")
    assert unstyle(output) == "\ufffd]0;x\ufffd東京[→東京都 0.20]。\n大学[0.20]\n"


def test_another_markup_gets_the_text_alone(extractor):
    assert link_document(extractor, "<p><b>大学</b>&lt;</p>", "html").render("wikitext") == "[[大学]]&#60;\n"


def test_unknown_formats_are_named(extractor):
    with pytest.raises(WikianchorError, match="got 'pdf'"):
        link_document(extractor, "", "pdf")
    with pytest.raises(WikianchorError, match="got 'text'"):
        link_document(extractor, "").render("text")


def test_guessed_anchors_are_marked(extractor):
    document = link_document(extractor, "大学と水星")
    document.anchors[0].guessed = True
    assert [row["guessed"] for row in csv.DictReader(document.render("tsv").splitlines(), delimiter="\t")] == ["1", "0"]
    assert unstyle(document.render("terminal")).count("guessed") == 1
    assert unstyle(document.render("terminal")).startswith("大学[0.20 guessed]")


def test_explanations_list_the_factors(link_with_model):
    document = link_with_model("東海道新幹線に乗る。", "text", options={"threshold": 0}, explain=True)
    [row, *_] = csv.DictReader(document.render("tsv").splitlines(), delimiter="\t")
    assert document.candidates[0].factors
    for factor in document.candidates[0].factors:
        assert f"{factor.description} ({factor.contribution:+.2f})" in row["factors"]
        assert f"{factor.contribution:+.2f}  {factor.description}" in document.render("terminal")

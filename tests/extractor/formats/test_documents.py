"""Whole documents, linked by the real extractor."""

import json
import re
from pathlib import Path

import pytest

from extractor.errors import WikianchorError
from extractor.formats import MAX_MARKUP_LENGTH, get_format, read_document
from extractor.site import JAPANESE_WIKIPEDIA

CASES = [json.loads(line) for line in Path(__file__).with_name("documents.jsonl").read_text().splitlines()]
FRANCE_URL = JAPANESE_WIKIPEDIA.build_url("フランス")


def get_texts(document):
    return [anchor.text for anchor in document.anchors]


@pytest.mark.parametrize("case", CASES, ids=[case["why"] for case in CASES])
def test_documents(link_with_model, case):
    path = Path(case["file"])
    input_format = get_format(path)
    document = link_with_model(case["source"], input_format, title=path.stem)
    assert get_texts(document) == case["linked"]
    if input_format != "text":
        linked = document.render(input_format)
        assert all(fragment in linked for fragment in case["keep"])
        assert link_with_model(linked, input_format, title=path.stem).anchors == []


@pytest.mark.parametrize("input_format", ["text", "html", "markdown", "wikitext"])
@pytest.mark.parametrize("line_end", ["\n", "\r\n"])
def test_a_wrapped_word_takes_no_link(link_with_model, input_format, line_end):
    source = "ドイツ\nスペインからインド\nネシアと\nイタリアへ。".replace("\n", line_end)
    assert get_texts(link_with_model(source, input_format)) == ["ドイツ", "スペイン", "イタリア"]


@pytest.mark.parametrize(
    ("input_format", "source"),
    [
        ("html", "<h2>関連 <b>Links</b></h2>フランス<h3>a</h3>イタリア<h2>b</h2>ドイツ"),
        ("markdown", "## 関連 links {#a}\nフランス\n\n### a\nイタリア\n\nb\n=\nドイツ"),
        ("wikitext", "== 関連 Links ==\nフランス\n=== a ===\nイタリア\n== b ==\nドイツ"),
    ],
)
def test_excluded_sections_include_their_subsections(link_with_model, input_format, source):
    assert get_texts(link_with_model(source, input_format)) == ["フランス", "イタリア", "ドイツ"]
    assert get_texts(link_with_model(source, input_format, excluded_sections=["関連　Links"])) == ["ドイツ"]


@pytest.mark.parametrize("options", [{"max_links": 2}, {"max_per_1000": 100}])
def test_existing_links_count_against_the_limits(link_with_model, options):
    source = f"[仏]({FRANCE_URL})と[a](b)とドイツとイタリアとスペイン"
    assert get_texts(link_with_model(source, "markdown", options=options)) == ["ドイツ"]


def test_a_navigation_link_is_not_an_existing_link(link_with_model):
    link = f'<a href="{FRANCE_URL}">仏</a>'
    assert get_texts(link_with_model(f"<nav>{link}</nav><footer>{link}</footer><main>フランス", "html")) == ["フランス"]
    assert get_texts(link_with_model(f"<p>{link}</p><main>フランス", "html")) == []


def test_resolve_link_recognizes_a_sites_own_links(link_with_model):
    titles = {"../fr.md": "フランス", "de": "ドイツ"}
    source = "[a](../fr.md)と[[de]]とフランスとドイツとイタリア"
    document = link_with_model(source, "markdown", resolve_link=lambda link: titles.get(link.destination))
    assert get_texts(document) == ["イタリア"]


@pytest.mark.parametrize("input_format", ["html", "markdown", "wikitext"])
@pytest.mark.parametrize("phrase", ["ドイツ", "JAXA", "iPhone"])  # unknown to the model, a redirect, lower case
def test_a_glossary_url_is_inert_and_linked_once(link_with_model, input_format, phrase):
    options = {"glossary": {phrase: "https://example.org/a b/(c)?d={{e}}&f=\"<g>'|$"}}
    linked = link_with_model(f"{phrase}と{phrase}", input_format, options=options).render(input_format)
    assert linked.count("example.org") == 1
    assert not re.search(r"a b|\{\{|<g>|\|", linked)
    assert link_with_model(linked, input_format, options=options).anchors == []


def test_candidates_have_source_offsets(link_with_model):
    source = "<p>これは<b>ドイツ</b>と<code>フランス</code>"
    candidates = link_with_model(source, "html", explain=True).candidates
    reasons = {source[candidate.start : candidate.end]: candidate.reason for candidate in candidates}
    assert (reasons["ドイツ"], reasons["フランス"]) == ("glossary", "excluded")


def test_bad_arguments_are_named():
    with pytest.raises(WikianchorError, match="20,000,000 characters"):
        read_document("*" * (MAX_MARKUP_LENGTH + 1), "markdown")
    with pytest.raises(WikianchorError, match="excluded_sections"):
        read_document("", "markdown", excluded_sections="Notes")

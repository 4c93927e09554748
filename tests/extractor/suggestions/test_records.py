import bz2
import random
from xml.etree import ElementTree

import mwparserfromhell
import pytest

from extractor.site import JAPANESE_WIKIPEDIA
from extractor.suggestions.ordering import sort_lines
from extractor.wikitext.text_nodes import MASK, mask_markup


def get_top_level_nodes(wikitext):
    return [node.value for node in mwparserfromhell.parse(wikitext).filter_text(recursive=False)]


@pytest.mark.parametrize(
    "markup",
    [
        *["{{箱|猫}}", "[[猫]]", "[[犬|猫]]", "[[File:a.png|猫]]", "[http://a.example 猫]", " http://a.example/猫 "],
        *["''猫''", "'''猫'''", "'''''猫'''''", "<small>猫</small>", "<ref>猫</ref>", "<!--猫-->", "<br>猫", "<br/>猫"],
        *["\n== 猫 ==\n", "\n{|\n|猫\n|}\n", "\n* 猫\n", "<div>\n猫<b>猫</b>\n</div>猫", "&amp;猫", "''a''猫''b''"],
    ],
)
def test_top_level_text_agrees_with_mwparserfromhell(markup):
    wikitext = f"猫と{markup}と猫"
    plain_text, top_level_text = mask_markup(wikitext, JAPANESE_WIKIPEDIA)
    assert top_level_text.count("猫") == sum(node.count("猫") for node in get_top_level_nodes(wikitext))
    for masked in (plain_text, top_level_text):
        assert all(kept in (original, MASK) for kept, original in zip(masked, wikitext, strict=True))


def test_top_level_text_of_real_pages(shared_data):
    with bz2.open(next((shared_data / "jawiki-sample").glob("*.xml.bz2"))) as dump:
        pages = [page.findtext("{*}revision/{*}text") for page in ElementTree.parse(dump).findall("{*}page")]
    agreements = []
    for wikitext in [page for page in pages if len(page) < 10_000][::4]:
        nodes, top_level_text = get_top_level_nodes(wikitext), mask_markup(wikitext, JAPANESE_WIKIPEDIA)[1]
        agreements += [top_level_text.count(word) == sum(node.count(word) for node in nodes) for word in "の日年"]
    assert len(agreements) > 100
    assert sum(agreements) / len(agreements) > 0.98


def test_sort_lines_is_stable():
    rng = random.Random(0)
    keyed_lines = [(rng.randrange(20), b"%d\n" % index * rng.randint(1, 3)) for index in range(500)]
    assert list(sort_lines(keyed_lines)) == [line for _, line in sorted(keyed_lines, key=lambda pair: pair[0])]
    assert list(sort_lines([])) == []

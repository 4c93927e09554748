from types import SimpleNamespace

import pytest
from msgspec.structs import replace

from extractor.formats import link_document, read_prose
from extractor.formats.wikitext import escape_text, format_link
from extractor.linking.options import LinkOptions
from extractor.site import JAPANESE_WIKIPEDIA, Site
from extractor.wikitext import parse

GERMAN_WIKI = Site(id="team", name="Team", language="de", article_url="https://example.org/$1", license="")


def get_linkable_text(source, site=JAPANESE_WIKIPEDIA):
    prose = read_prose(source, "wikitext", site)
    return "".join(character for character, length in zip(prose.text, prose.source_lengths, strict=True) if length)


@pytest.mark.parametrize(
    "markup",
    [
        *["<youtube>東京</youtube>", "<Tab-View id=1>\n東京\n</tab-view>", "<embed name=東京 />", "<x title=東京>"],
        *[f"[{url} 東京]" for url in ["tel:0", "SMS:0", "magnet:?a", "smb://a", "{{fullurl:a|b=c}}", "{{{url}}}"]],
        *[f"{scheme}a/東京" for scheme in ["xmpp:", "urn:", "News:", "redis://", "https://"]],
        *["\n<!-- a -->== 東京 ==\n", "\n__NOTOC__== 東京 ==\n", "\n{{a}}==東京==\n", "<h3>東京</h3>", "\n <br>東京\n"],
        *[
            "\n[http://a.example 東京\n",
            "\n[[東京\n",
            "\n{{!}} 東京\n",
            "-{zh-hans:東京}-",
            "__東京__",
            "{{lang|ja|text=東京}}",
        ],
        "<!-- wikianchor:off -->\n東京\n== a ==\n東京<!-- wikianchor:on -->",
    ],
)
def test_markup_takes_no_link_and_prose_around_it_does(markup):
    linkable_text = get_linkable_text(f"京都 {markup} 大学".replace("\n 大学", "\n大学"))
    assert ("京都" in linkable_text, "東京" in linkable_text, "大学" in linkable_text) == (True, False, True)


@pytest.mark.parametrize(
    "heading",
    [
        "== 参考文献 ==",
        "==脚注・出典==",
        "== '''外部リンク''' == <!-- a -->",
        "== See Also ==",
        "<h2>Notes and references</h2>",
    ],
)
def test_closing_sections_take_no_link(heading):
    assert get_linkable_text(f"甲\n{heading}\n* 乙\n=== 和書 ===\n丙\n== 文献学 ==\n丁") == "甲丁"


def test_sections_can_be_excluded_by_the_site_and_by_the_caller(extractor):
    source = "== {{lang|ja|歴史}} ==\n東京\n== 地理 ==\n京都"
    assert get_linkable_text(source, replace(JAPANESE_WIKIPEDIA, excluded_sections=("地理",))) == "東京"
    assert [a.text for a in link_document(extractor, source, "wikitext", excluded_sections=["歴史"]).anchors] == [
        "京都"
    ]


@pytest.mark.parametrize(
    ("template", "is_denied"),
    [
        *[(template, True) for template in ["{{nobots}}", "{{ Template:Nobots <!-- a -->}}", "{{a|{{nobots}}}}"]],
        *[(f"{{{{bots|{rule}}}}}", True) for rule in ["deny=all", "deny = A, WikiAnchor", "allow=none", "allow=A"]],
        *[(f"{{{{bots|{rule}}}}}", False) for rule in ["deny=A", "deny=none", "allow=all", "allow=wikianchor", ""]],
        *[(template, False) for template in ["<!--{{nobots}}-->", "<nowiki>{{nobots}}</nowiki>", "{{robots}}"]],
    ],
)
def test_bot_exclusion(template, is_denied):
    assert ("東京" not in get_linkable_text(f"東京\n\n{template}")) == is_denied


def test_redirect_takes_no_link():
    assert get_linkable_text("#WEITERLEITUNG [[Haus]]\nText", GERMAN_WIKI) == ""


@pytest.mark.parametrize(
    "link",
    [
        "[[東京都|]]",
        "[[東京都{{!}}都]]",
        "[[:ja:東京都|都]]",
        "{{箱|[[東京都]]}}",
        "[//ja.wikipedia.org/wiki/東京都 都]",
    ],
)
def test_existing_links_are_recognized(link):
    assert read_prose(link, "wikitext").linked_titles == {"東京都"}


def test_link_never_absorbs_the_next_word(extractor):
    options = LinkOptions(every_mention=True)
    linked = link_document(extractor, "東京vs京都、AT&T<!-- -->s", "wikitext", options=options).render("wikitext")
    assert linked == "東京vs[[京都市|京都]]、AT&T<!-- -->s"


def test_letters_of_any_alphabet_stay_linkable():
    assert get_linkable_text("Die Haustür des Cafés", GERMAN_WIKI) == "Die Haustür des Cafés"


@pytest.mark.parametrize(
    ("label", "title", "is_case_sensitive", "expected"),
    [
        ("haus", "Haus", False, "[[haus]]"),
        ("haus", "Haus", True, "[[Haus|haus]]"),
        ("Haus", "haus", True, "[[haus|Haus]]"),
        ("iPad", "iPad", True, "[[iPad]]"),
        ("ßa", "SSa", False, "[[SSa|ßa]]"),
        ("a_b", "A b", False, "[[A b|a_b]]"),
        ("/dev", "/dev", False, "[[:/dev|/dev]]"),
        ("a", "Kategorie:A", False, "[[:Kategorie:A|a]]"),
        ("a", "http://a", True, "[[:http://a|a]]"),
        ("a", "A]]{{b}}", False, "[https://example.org/A%5D%5D%7B%7Bb%7D%7D a]"),
    ],
)
def test_format_link(label, title, is_case_sensitive, expected):
    site = replace(GERMAN_WIKI, is_case_sensitive=is_case_sensitive)
    anchor = SimpleNamespace(title=title, url=site.build_url(title), is_external=False)
    assert label.join(format_link(label, anchor, site)) == expected


@pytest.mark.parametrize(
    ("url", "expected"),
    [
        ("https://example.org/a?b=1&c=2#d", "[https://example.org/a?b=1&c=2#d a]"),
        (
            "https://example.org/a b]''~~~__TOC__&lt;",
            "[https://example.org/a%20b%5D%27%27%7E%7E%7E_%5FTOC_%5F&amp;lt; a]",
        ),
        ("/docs/a", "[{{SERVER}}/docs/a a]"),
    ],
)
def test_format_external_link(url, expected):
    link = "a".join(format_link("a", SimpleNamespace(title="a", url=url, is_external=True), GERMAN_WIKI))
    assert (link, parse(link).text) == (expected, "a")


def test_escaped_text_is_displayed_verbatim():
    text = "* ''a'' [[b]] {{c}} <d> &amp; __TOC__ ~~~~ tel:1 ISBN 1\n== e ==\nf: g"
    assert parse(escape_text(text)).text == text
    assert escape_text("the cat: a pet") == "the cat: a pet"

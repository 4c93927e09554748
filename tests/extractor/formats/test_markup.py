import pytest

from extractor.formats import link_document
from extractor.formats.syntax import split_at_spans
from extractor.site import JAPANESE_WIKIPEDIA

TOKYO = JAPANESE_WIKIPEDIA.build_url("東京都")

# Each expected link is between ⟦ and ⟧.
HTML = [
    "\ufeff<P title='東京'>𠮷\r\n⟦東京⟧と東京\r⟦京都⟧",
    "<title>東京</title><script>'<p>東京'</script><!-- 東京 --><h2>東京</h3>⟦東京⟧",
    "<a href='/x'>東京</a><code><code>東京</code>東京</code><pre>東京</pre><textarea>東京</textarea>⟦東京⟧",
    "<nav>東京</nav><button>東京</button><svg><text>東京</text></svg><svg/>⟦東京⟧",
    "<ruby>都<rp>(<rt>東京</ruby><ruby>⟦京都⟧<rt>大学</rt></ruby>",
    "東<b>京</b>と<b>⟦東京⟧</b>⟦水星⟧",
    "⟦AT&amp;T⟧と&#x6771;と⟦&#20140;都⟧",
    "<p>⟦New\n  York⟧</p><p>New</p><p>York ⟦Node.js⟧ France.js",
    "{{ 東京 }}{% if 東京 %}<img alt='東京",
    f'東京と<a href="{TOKYO}#歴史">首都</a>と⟦京都⟧',
    '東京と<A HREF="//ja.m.wikipedia.org/wiki/東京">首都</A>',
]
MARKDOWN = [
    "\ufeff---\r\ntitle: 東京\r\n---\r\n# 東京\r\n\r\n𠮷⟦東京⟧",
    "東京\n===\n```\n東京\n```\n\n    東京\n\n`東京` $東京$ ![東京](a) [東京](b) [[東京]] ⟦東京⟧",
    "[東京] [a][東京]\n\n[東京]: /東京 '東京'",
    "<div>\n東京\n</div>\n\n<a href=x>東京</a><ruby>都<rt>東京</rt></ruby>{都|東京} ⟦東京⟧",
    "|a|\n|-|\n|⟦東京⟧|\n\n> - ⟦AT&amp;T⟧",
    "これは**⟦東京⟧**です。と「*⟦京都⟧*」",
    "> In ⟦New\n> York⟧, New\n\nYork",
    "すごい!東京 \\東京 https://example.org/東京 ⟦東京⟧",
    f"東京と[首都]({TOKYO})と⟦京都⟧",
    f"東京と[首都]\n\n[首都]: {TOKYO}",
]
WIKITEXT = [
    "== 東京 ==\n{{箱|東京}}{{lang|ja|東京}}<ref>東京</ref><nowiki>東京</nowiki><!--東京-->'''⟦東京⟧'''",
    "[[File:a.png|東京]][http://example.org 東京] http://example.org/東京\n 東京\n* ⟦東京⟧",
    "[東京]と東京towerと東''京''と⟦AT&amp;T⟧と<code>京都</code>",
    "東京と[[東京都|首都]]と⟦京都⟧",
    "{{箱|[[東京]]}}東京と[[学校|大学]]",
    "#転送 [[甲]]\n東京",
]


@pytest.mark.parametrize(
    ("markup", "marked"),
    [
        (markup, case)
        for markup, cases in [("html", HTML), ("markdown", MARKDOWN), ("wikitext", WIKITEXT)]
        for case in cases
    ],
)
def test_anchor_positions(extractor, markup, marked):
    source = marked.replace("⟦", "").replace("⟧", "")
    anchors = link_document(extractor, source, markup).anchors
    assert "".join(f"⟦{part}⟧" if anchor else part for part, anchor in split_at_spans(source, anchors)) == marked
    assert all(source[anchor.start : anchor.end] == anchor.text for anchor in anchors)


@pytest.mark.parametrize("line_end", ["\r\n", "\r"])
@pytest.mark.parametrize(
    ("markup", "source"),
    [
        ("html", "<h1>\n東京\n</h1>\n<p>大学\nと京都</p>\n"),
        ("markdown", "---\na: 東京\n---\n\n# 東京\n大学\n\n```\n東京\n```\n\n京都\n"),
        ("wikitext", "前\n== 東京 ==\n大学\n{|\n| 東京\n|}\n 東京\n* 京都\n"),
    ],
)
def test_line_ends_change_no_link(extractor, markup, source, line_end):
    document = link_document(extractor, source.replace("\n", line_end), markup)
    assert [anchor.text for anchor in document.anchors] == ["大学", "京都"]
    assert document.render(markup) == link_document(extractor, source, markup).render(markup).replace("\n", line_end)


@pytest.mark.parametrize(
    ("markup", "linked"),
    [
        ("html", f'<a href="{TOKYO}">東京</a>の<a href="{JAPANESE_WIKIPEDIA.build_url("大学")}">大学</a>'),
        ("markdown", f"[東京]({TOKYO})の[大学]({JAPANESE_WIKIPEDIA.build_url('大学')})"),
        ("wikitext", "[[東京都|東京]]の[[大学]]"),
    ],
)
def test_link_syntax(extractor, markup, linked):
    assert link_document(extractor, "東京の大学", markup).render(markup) == linked
    assert link_document(extractor, "東京の大学", "text").render(markup) == linked


@pytest.mark.parametrize(
    ("source", "expected"),
    [
        ("これは**東京**です", f"これは[**東京**]({TOKYO})です"),
        ("これは***東京***。", f"これは[***東京***]({TOKYO})。"),
        ("「**東京**」", f"「**[東京]({TOKYO})**」"),
        ("これは**東京の話**、東京です", f"これは**東京の話**、[東京]({TOKYO})です"),
    ],
)
def test_a_link_encloses_emphasis_that_touches_a_letter(extractor, source, expected):
    assert link_document(extractor, source, "markdown").render("markdown") == expected


def test_format_link_overrides_the_link_syntax(extractor):
    document = link_document(extractor, "は**東京**の", "markdown")
    assert document.get_insertions(lambda label, anchor: (f"[[{anchor.title}|", "]]")) == [(1, 7, "[[東京都|", "]]")]

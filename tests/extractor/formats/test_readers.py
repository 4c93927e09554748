"""What `read_prose` tells a site builder about a page."""

from pathlib import Path

import pytest

from extractor.formats import get_format, read_prose
from extractor.formats.markdown_masks import MAX_BLOCK_DELIMITERS


@pytest.mark.parametrize(
    ("source", "expected"),
    [
        ("\ufeff---\r\ntitle: 東京\r\ndraft: true\r\n---\r\n", {"title": "東京", "draft": True}),
        ('+++\ntitle = "東京"\naliases = ["a"]\n+++\n', {"title": "東京", "aliases": ["a"]}),
        ('{"title": "東京"}\n', {"title": "東京"}),
        ('---json\n{"title": "東京"}\n---\n', {"title": "東京"}),
        (';;;\n"title": "東京"\n;;;\n', {"title": "東京"}),
        ("Title: 東京\nTags: a,\n    b\n\n", {"title": "東京", "tags": "a, b"}),
        ("% 東京\n% a\n\n", {"title": "東京"}),
        ("---\ntitle: [\n---\n", {}),
        ("---\ndate: 2024-13-45\n---\n", {}),
        ("---\n- a\n---\n", {}),
        ("", {}),
    ],
)
@pytest.mark.parametrize("input_format", ["markdown", "html"])
def test_front_matter_is_parsed_and_is_not_prose(source, expected, input_format):
    prose = read_prose(source + "本文", input_format)
    assert (prose.front_matter, prose.text.strip()) == (expected, "本文")


@pytest.mark.parametrize(
    ("markup", "text", "label", "destination", "kind"),
    [
        ('[東*京*](<../a b.md#c> "d")', "東京", "東*京*", "../a b.md#c", "inline"),
        ('[東京]({{< relref "a b.md" >}}#c)', "東京", "東京", '{{< relref "a b.md" >}}#c', "inline"),
        ("[東京][A]", "東京", "東京", "/a", "reference"),
        ("[東京][b]", "東京", "東京", '{{< ref "b" >}}', "reference"),
        ("[[a#b|東京]]", "東京", "東京", "a#b", "wikilink"),
        ("[[東京]]", "東京", "東京", "東京", "wikilink"),
        ("<https://example.org>", "https://example.org", "https://example.org", "https://example.org", "autolink"),
        ("<a class=x href='{{ \"a\" }}?b&amp;c'><b>東京</b></a>", "東京", "<b>東京</b>", '{{ "a" }}?b&c', "html"),
    ],
)
def test_links_have_their_spans_and_destinations(markup, text, label, destination, kind):
    source = f'---\na: b\n---\n𠮷{markup}。\n\n[a]: /a\n[b]: {{{{< ref "b" >}}}}\n'
    for input_format in ["markdown", "html"] if kind == "html" else ["markdown"]:
        prose = read_prose(source, input_format)
        [link] = prose.links
        assert prose.text[link.start : link.end] == text
        assert source[link.source_start : link.source_end] == markup
        assert source[link.label_start : link.label_end] == label
        assert (link.destination, link.kind) == (destination, kind)


def test_title_and_headings():
    page = read_prose("<svg><title>a</title></svg><title> 東京 &amp;\n京都</title><h2>b <i>c</i></h2>", "html")
    assert (page.title, [heading[1:] for heading in page.headings]) == ("東京 & 京都", [(2, "b c")])
    page = read_prose("<h1>a</h1>\n\n## `b` [c](d)\n", "markdown")
    assert (page.title, page.headings) == (None, [(0, 1, "a"), (12, 2, "b c")])


@pytest.mark.parametrize("unit", ["*a_ ", "![[a]]"])
def test_a_block_of_too_many_delimiters_is_not_parsed(unit):
    prose = read_prose(unit * MAX_BLOCK_DELIMITERS + "\n\n東京", "markdown")
    assert prose.text.lstrip("!") == "…\n東京\n"
    assert prose.source_lengths.tolist()[-5:] == [0, 0, 1, 1, 0]


@pytest.mark.parametrize(
    ("name", "expected"),
    [
        ("a.MDX", "markdown"),
        ("a.blade.php", "html"),
        ("a.html.erb", "html"),
        ("a.md.j2", "markdown"),
        ("a.txt.erb", "text"),
        ("feed.xml.njk", None),
        ("a.png", None),
    ],
)
def test_suffixes_name_the_format(name, expected):
    assert get_format(Path(name)) == expected

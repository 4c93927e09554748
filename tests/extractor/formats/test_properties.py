"""Seeded random documents, checked by parsers other than the readers' own."""

import html
import random
import re

import mwparserfromhell
import pytest
import turbohtml
from markdown_it import MarkdownIt

from extractor.formats import link_document
from extractor.linking.options import LinkOptions

DOCUMENT_COUNT = 1500
WORDS = [*"東京 大学 京都 水星 AT&T AT&amp;T =LOVE の 𠮷 。 「 」 a".split(), "New York", " ", "\n", "\r\n"] * 2  # noqa: SIM905
TAGS = [f"<{slash}{tag}>" for slash in ("", "/") for tag in ("b", "p", "code", "h2", "ruby", "rt", "script", "x-y")]
TEMPLATE_SYNTAX = ["{{", "}}", "{%", "%}", "{", "}", "<?php ", "?>", "$", "$$", "@", "/", "<!--", "-->"]
EMPHASIS = ["*", "**", "***", "_", "__", "~~", "**東京**", "*京都*", "`", "\\"] * 2
FRAGMENTS = {
    "html": [*TAGS, *TEMPLATE_SYNTAX, *"<>&\"'\r\0", "<a href=x>", "</a>", "</>", "<img alt='", "&amp", "<main>"],
    "markdown": [
        *TAGS,
        *TEMPLATE_SYNTAX,
        *"*_`[]()!\\<>|#&:\"'",
        *["**", "~~", "\n\n", "\n- ", "\n> ", "\n# ", "```", "](x)", "    ", "\n===\n", "\n|-|\n", "\n[x]: y\n", "[x]"],
    ],
    "wikitext": [*TAGS, *"[]{}|*:;=<'", "[[猫|", "]]", "{{", "}}", "''", "\n==", "<ref>", "</ref>", "[http://x "],
}
ADDED_LINK = re.compile(r'<a href="https://ja\.wikipedia\.org/[^"]+">(.*?)</a>', re.DOTALL)
OPTIONS = [LinkOptions(), LinkOptions(every_mention=True)]
render_commonmark = MarkdownIt("commonmark").enable(["table", "strikethrough"]).render


def render_html(source):
    return turbohtml.parse(source).serialize()


def generate_documents(fragments, words=WORDS):
    rng = random.Random(len(fragments))
    for _ in range(DOCUMENT_COUNT):
        yield "".join(rng.choices(words + fragments, k=rng.randint(0, 16))), rng.choice(OPTIONS)


@pytest.mark.parametrize(
    ("markup", "fragments", "render"),
    [
        ("html", FRAGMENTS["html"], render_html),
        ("markdown", FRAGMENTS["markdown"], render_commonmark),
        ("markdown", EMPHASIS, render_commonmark),
    ],
    ids=["html", "markdown", "emphasis"],
)
def test_the_rendering_gains_only_links_and_only_once(extractor, markup, fragments, render):
    link_count = 0
    for source, options in generate_documents(fragments):
        document = link_document(extractor, source, markup, options=options)
        linked = document.render(markup)
        assert ADDED_LINK.subn(r"\1", render(linked)) == (render(source), len(document.anchors)), source
        assert link_document(extractor, linked, markup, options=options).anchors == [], source
        link_count += len(document.anchors)
    assert link_count > DOCUMENT_COUNT / 3


@pytest.mark.parametrize("markup", ["html", "markdown"])
def test_a_second_run_of_a_model_changes_nothing(link_with_model, markup):
    words = ["新幹線", "東海道新幹線", "東京駅", "東京", "JAXA", "水星", "の", "と", "。", " ", "\n"] * 4
    link_count = 0
    for index, (source, _) in zip(range(300), generate_documents(FRAGMENTS[markup] + EMPHASIS, words), strict=False):
        options = {"threshold": 0} | [{}, {"every_mention": True}, {"max_links": 1}, {"max_per_1000": 50}][index % 4]
        document = link_with_model(source, markup, options=options)
        assert link_with_model(document.render(markup), markup, options=options).anchors == [], source
        link_count += len(document.anchors)
    assert link_count > 50


@pytest.mark.parametrize("markup", FRAGMENTS)
def test_plain_text_stays_text(extractor, markup):
    for text, _ in generate_documents(FRAGMENTS[markup]):
        text = text.replace("\0", "")
        document = link_document(extractor, text, "text")
        linked = document.render(markup)
        if markup == "wikitext":
            code = mwparserfromhell.parse(linked.replace("]]<nowiki/>", "]]"))
            visible_text, link_count = code.strip_code(), len(code.filter_wikilinks())
        else:
            page = linked if markup == "html" else re.sub(r"</?p>|<br />", "", render_commonmark(linked))
            unlinked, link_count = ADDED_LINK.subn(r"\1", page)
            assert "<" not in unlinked, text
            visible_text = html.unescape(unlinked)
        assert (visible_text.split(), link_count) == (text.split(), len(document.anchors)), text

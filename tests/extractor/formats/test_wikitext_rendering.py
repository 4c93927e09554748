"""Generated pages, rendered before and after linking by two independent parsers."""

import json
import os
import random
import re
import shutil
import subprocess
from pathlib import Path

import mwparserfromhell
import pytest

from extractor.formats import link_document
from extractor.linking.options import LinkOptions
from extractor.wikitext import parse

PAGE_COUNT = int(os.environ.get("WIKITEXT_PAGE_COUNT", "1000"))
MEDIAWIKI_DIRECTORY = Path(os.environ.get("MW_INSTALL_PATH", "/usr/share/mediawiki"))

WORDS = ["東京", "大学", "京都", "水星", "AT&T", "AT&amp;T", "New York", "=LOVE", "の", "𠮷", "。", "a", " ", "\n"]
DELIMITERS = [
    *"[]{}|*:;=<>'#!-",
    "[[",
    "]]",
    "{{",
    "}}",
    "''",
    "'''",
    "\n==",
    "==\n",
    "\n\n",
    "\r\n",
    "\n{|\n|",
    "\n|}",
]
TAGS = [
    f"<{slash}{name}>" for slash in ("", "/") for name in ("b", "p", "code", "h2", "ruby", "rt", "nowiki", "pre", "x")
]
CONSTRUCTS = [
    *["[[猫]]", "[[猫|", "[[猫|]]", "[[:ja:猫|", "[[ファイル:a.png|", "[[Category:a]]", "{{!}}", "{{lang|en|", "{{a}}"],
    *["<!--", "-->", "<!-- a -->", "<br>", "<span title='", "__NOTOC__", "＿＿目次＿＿", "ISBN 4-00-000000-0", "&lt;"],
    *["[http://a.example ", "[tel:1 ", "[//a.example ", "[{{fullurl:a}} ", "http://a.example/", "mailto:", "geo:1"],
]
ADDED_LINK = re.compile(r'<a href="[^"]*" class="new" title="(?!猫|ファイル|Ja:|テンプレート)[^"]*">([^<]*)</a>')


@pytest.fixture(scope="module")
def linked_pages(extractor):
    """Return (source, linked source, labels of the added links) for each generated page that gained a link."""
    rng, pages = random.Random(13), []
    for _ in range(PAGE_COUNT):
        source = "".join(rng.choices(WORDS * 6 + DELIMITERS + TAGS + CONSTRUCTS, k=rng.randint(1, 14)))
        document = link_document(extractor, source, "wikitext", options=LinkOptions(every_mention=True))
        if document.anchors:
            pages.append((source, document.render("wikitext"), [anchor.text for anchor in document.text_anchors]))
    assert len(pages) > PAGE_COUNT / 2
    return pages


@pytest.fixture(scope="module")
def render_with_mediawiki(tmp_path_factory):
    if not shutil.which("php") or not (MEDIAWIKI_DIRECTORY / "maintenance").is_dir():
        pytest.skip("needs MediaWiki (Debian: mediawiki, php-cli, php-sqlite3), or MW_INSTALL_PATH")
    directory = tmp_path_factory.mktemp("mediawiki")
    environment = os.environ | {"MW_INSTALL_PATH": str(MEDIAWIKI_DIRECTORY)}

    def run_php(*arguments, text=""):
        return subprocess.run(
            ["php", *arguments], input=text, env=environment, check=True, capture_output=True, text=True
        )

    options = ["--dbtype=sqlite", f"--dbpath={directory}", f"--confpath={directory}", "--lang=ja", "--skins="]
    run_php(MEDIAWIKI_DIRECTORY / "maintenance" / "install.php", *options, "--pass=throwaway-database", "Test", "Admin")
    script = Path(__file__).with_name("render_wikitext.php")
    return lambda pages: json.loads(
        run_php(script, f"--conf={directory}/LocalSettings.php", text=json.dumps(pages)).stdout
    )


def remove_added_links(html):
    """Also normalize white space around <p>, and the no-break space that MediaWiki puts before punctuation."""
    return re.sub(r"\s*(</?p>)\s*", r"\1", ADDED_LINK.sub(r"\1", html)).replace("&#160;", " ")


def test_second_run_changes_nothing(extractor, linked_pages):
    for source, linked, _ in linked_pages:
        assert not link_document(extractor, linked, "wikitext", options=LinkOptions(every_mention=True)).anchors, source


def test_parsed_text_is_unchanged(linked_pages):
    for source, linked, labels in linked_pages:
        before, after = parse(source), parse(linked)
        assert (after.text, len(after.link_targets)) == (before.text, len(before.link_targets) + len(labels)), source


def test_mwparserfromhell_finds_the_same_templates_and_comments(linked_pages):
    for source, linked, _ in linked_pages:
        before, after = (mwparserfromhell.parse(page, skip_style_tags=True) for page in (source, linked))
        assert after.filter_templates() == before.filter_templates(), source
        assert after.filter_comments() == before.filter_comments(), source


def test_mediawiki_output_differs_only_by_the_added_links(linked_pages, render_with_mediawiki):
    rendered = render_with_mediawiki([page for source, linked, _ in linked_pages for page in (source, linked)])
    failures = []
    for (source, _, labels), before, after in zip(linked_pages, rendered[::2], rendered[1::2], strict=True):
        added_count = len(ADDED_LINK.findall(after)) - len(ADDED_LINK.findall(before))
        if (remove_added_links(after), added_count) != (remove_added_links(before), len(labels)):
            failures.append((source, before, after))
    assert not failures, "\n".join(map(repr, failures[:30]))

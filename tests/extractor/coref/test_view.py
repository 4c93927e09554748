import shutil
from pathlib import Path

import pytest

from extractor.coref.documents import WarningCounts
from extractor.coref.view import render_view
from extractor.corpus.document import Document, Mention

KEY, RESPONSE = (Path(__file__).with_name(f"muc-{side}.sgml") for side in ("key", "response"))

pytestmark = pytest.mark.browser


@pytest.fixture(scope="module")
def page():
    executable = shutil.which("chromium") or pytest.skip("needs chromium on PATH")
    with pytest.importorskip("playwright.sync_api").sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=executable).new_page()


def get_texts(page, selector):
    page.add_style_tag(content="sub { display: none }")
    return page.locator(f"section {selector}").all_inner_texts()


def test_differences_are_marked_and_a_chain_is_highlighted_in_both_versions(run_coref, page):
    page.set_content(run_coref("view", KEY, RESPONSE).stdout)
    assert get_texts(page, ".only") == ["a paper maker"]
    assert get_texts(page, ".moved") == ["the company", "company"]
    page.locator("section mark", has_text="She").first.focus()
    assert get_texts(page, ".selected") == ["an engineer from P&Q", "She", "engineer", "She", "company"]


def test_text_is_escaped_and_crossing_mentions_are_shown(page):
    text = '<img src=x>"abcd'
    chains = [[Mention(0, 14, ((0, 12),))], [Mention(13, 16)]]
    page.set_content(render_view([("<img>", [Document("<img>", text, chains=chains)])], WarningCounts()))
    assert page.locator("img").count() == 0
    assert get_texts(page, ".text") == [text]
    assert get_texts(page, '[data-chain="1"]') == ["b", "cd"]

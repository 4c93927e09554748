"""The review page in Chromium."""

import json
import re
import shutil
from dataclasses import replace
from pathlib import Path

import msgspec
import pytest
from click.testing import CliRunner
from playwright.sync_api import expect, sync_playwright

from extractor.cli.main import main
from extractor.linking.records import Reason
from extractor.model.storage import save_model
from extractor.server.model_reloader import ModelReloader

pytestmark = pytest.mark.browser
expect.set_options(timeout=30_000)

TEXT = "𠮷田さんは小惑星の本を読んだ。はやぶさは地球へ戻った。ぬるぽんが新幹線で東京へ来た。"
PHONE = {"viewport": {"width": 320, "height": 640}, "is_mobile": True, "has_touch": True}
GET_TEXT_RECTANGLE = """(phrase) => {
  const walker = document.createTreeWalker(document.getElementById("linked"), NodeFilter.SHOW_TEXT);
  while (walker.nextNode() && !walker.currentNode.data.includes(phrase));
  const range = new Range(), index = walker.currentNode.data.indexOf(phrase);
  range.setStart(walker.currentNode, index);
  range.setEnd(walker.currentNode, index + phrase.length);
  scrollBy(0, range.getBoundingClientRect().top - innerHeight / 2);
  return range.getBoundingClientRect().toJSON();
}"""


@pytest.fixture(scope="module")
def browser():
    executable_path = shutil.which("chromium") or pytest.skip("requires chromium on PATH")
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=executable_path)


@pytest.fixture
def open_page(browser, client):
    """Also assert that the page raised no error and sent no request to another origin."""
    contexts, errors = [], []

    def open_page(text=TEXT, threshold="0", locale="en-GB", url=str(client.base_url), **device):
        contexts.append(browser.new_context(locale=locale, permissions=["clipboard-read", "clipboard-write"], **device))
        page = contexts[-1].new_page()
        page.on("pageerror", lambda error: errors.append(error))
        page.on("console", lambda message: "Content Security" in message.text and errors.append(message.text))
        page.on("request", lambda request: request.url.startswith(url) or errors.append(request))
        page.goto(url)
        page.fill("#threshold", threshold)
        page.fill("#text", text)
        wait_for_result(page)
        return page

    yield open_page
    for context in contexts:
        context.close()
    assert not errors


def wait_for_result(page):
    expect(page.locator("#linked")).to_have_attribute("aria-busy", "false")
    expect(page.locator("#inspector")).not_to_have_attribute("aria-busy", "true")


def get_links(page):
    """Return the target of each linked phrase."""
    wait_for_result(page)
    return dict(page.locator("#linked .linked").evaluate_all("marks => marks.map(m => [m.textContent, m.title])"))


def get_decisions(page):
    wait_for_result(page)
    return [" ".join(text.split()[:-1]) for text in page.locator("#decision-list li").all_inner_texts()]


def click_mark(page, phrase):
    page.locator("#linked").get_by_role("button", name=phrase, exact=True).first.click()
    wait_for_result(page)


def look_up(page, phrase):
    page.fill("#lookup", phrase)
    page.press("#lookup", "Enter")
    wait_for_result(page)


def type_target(page, target):
    page.fill("#target-input", target)
    page.press("#target-input", "Enter")
    expect(page.locator("#target-input")).to_have_value("")
    wait_for_result(page)


def copy_output(page):
    page.click("#copy")
    expect(page.locator("#copy")).to_have_text("Copied")
    return page.evaluate("navigator.clipboard.readText()")


def download_file(page, selector):
    with page.expect_download() as event:
        page.click(selector)
    return event.value.suggested_filename, Path(event.value.path())


def open_file(page, name, content):
    with page.expect_file_chooser() as event:
        page.click("#open-file")
    event.value.set_files({"name": name, "mimeType": "text/plain", "buffer": content})


def test_links_follow_the_threshold_and_the_link_limit(open_page, client):
    page = open_page()
    link_counts = []
    for threshold, max_links in [(0, None), (0, 2), (1, 0)]:
        page.fill("#threshold", str(threshold))
        page.fill("#max-links", "" if max_links is None else str(max_links))
        response = client.post("/v1/link", json={"text": TEXT, "threshold": threshold, "max_links": max_links})
        assert get_links(page) == {anchor["text"]: anchor["title"] for anchor in response.json()["anchors"]}
        assert page.text_content("#linked") == TEXT
        link_counts.append(len(get_links(page)))
    assert link_counts[0] > link_counts[1] == 2 > link_counts[2]


def test_output_follows_an_alternative_target(open_page):
    page = open_page()
    page.select_option("#output-format", "wikitext")
    click_mark(page, "はやぶさ")
    for title in ("はやぶさ (列車)", "はやぶさ (探査機)"):
        page.get_by_role("radio", name=title).click()
        assert f"[[{title}|はやぶさ]]" in copy_output(page)
        wait_for_result(page)
        expect(page.get_by_role("radio", name=title)).to_be_checked()
    assert get_decisions(page) == ["はやぶさ → はやぶさ (探査機) applied"]


def test_output_follows_a_typed_title_or_url(open_page):
    page = open_page()
    click_mark(page, "はやぶさ")
    type_target(page, "ロケット")
    assert get_links(page)["はやぶさ"] == "ロケット"
    expect(page.locator("#decision-warning")).to_be_hidden()
    type_target(page, "存在しない記事")
    expect(page.locator("#decision-warning")).to_contain_text("no page with this title")
    type_target(page, "https://example.org/a?b=1&c=2")
    assert '<a href="https://example.org/a?b=1&amp;c=2">はやぶさ</a>' in copy_output(page)


@pytest.mark.parametrize("target", ["a]]b[[c", "Category:宇宙"])
def test_invalid_target_is_not_stored(open_page, target):
    page = open_page()
    click_mark(page, "はやぶさ")
    page.fill("#target-input", target)
    page.press("#target-input", "Enter")
    expect(page.locator("#target-error")).to_contain_text("valid article title")
    assert get_decisions(page) == []


def test_decisions_are_listed_stored_and_resettable(open_page, client):
    page = open_page()
    click_mark(page, "はやぶさ")
    page.click("#block")
    expected_links = get_links(page)
    assert "はやぶさ" not in expected_links
    expect(page.locator("#block")).to_have_attribute("aria-pressed", "true")
    expect(page.locator("#applied-count")).to_have_text("1 decision applied")

    page.reload()
    assert (get_links(page), get_decisions(page)) == (expected_links, ["はやぶさ → never applied"])
    page.get_by_role("link", name="API").click()
    page.go_back()
    assert (get_links(page), get_decisions(page)) == (expected_links, ["はやぶさ → never applied"])

    other_page = page.context.new_page()
    other_page.goto(str(client.base_url))
    other_page.fill("#text", "新幹線")
    assert get_decisions(other_page) == ["はやぶさ → never not in text"]
    other_page.click("#reset-decisions")
    expect(page.locator("#decision-list li")).to_have_count(0)
    other_page.click("#undo")
    expect(page.locator("#decision-list li")).to_have_count(1)
    page.get_by_label("Remove the decision for はやぶさ").click()
    assert "はやぶさ" in get_links(page)


def test_link_command_reads_the_downloaded_glossary(open_page, toy_model, tmp_path):
    decisions = {"url": "URL", "はやぶさ": "はやぶさ (列車)", "=SUM": "-1", '"Q"': "/q", "'90s": "Never"}
    text = TEXT + "".join(f"次は {phrase} です。" for phrase in decisions)
    page = open_page(text)
    for phrase, target in decisions.items():
        look_up(page, phrase)
        type_target(page, target)
    look_up(page, "新幹線")
    page.click("#block")
    expected_links = get_links(page)
    assert decisions.keys() <= expected_links.keys() and "新幹線" not in expected_links

    name, path = download_file(page, "#download-glossary")
    path = Path(shutil.copy(path, path.with_name(name)))
    assert not re.search(r"(?:^|\t)[=+@-]", path.read_text("utf-8-sig"), re.MULTILINE)
    arguments = ["link", "--model", str(toy_model), "--glossary", str(path), "--threshold", "0", "--format", "json"]
    text_path = tmp_path / "post.txt"
    text_path.write_text(text, encoding="utf-8")
    result = CliRunner().invoke(main, [*arguments, str(text_path)], catch_exceptions=False)
    assert result.exit_code == 0, result.stderr
    anchors = json.loads(result.stdout)["anchors"]
    assert {item["text"]: item["url" if item.get("is_external") else "title"] for item in anchors} == expected_links


def test_always_link_is_pressed_only_if_it_links(open_page):
    page = open_page("ぬるぽんと新幹線。`はやぶさ`", threshold="1")
    look_up(page, "新幹線")
    page.click("#allow")
    assert "新幹線" in get_links(page)
    expect(page.locator("#allow")).to_have_attribute("aria-pressed", "true")

    page.fill("#max-links", "0")
    assert get_decisions(page) == ["新幹線 → 新幹線 no effect"]
    expect(page.locator("#allow")).to_have_attribute("aria-pressed", "false")
    expect(page.locator("#reason")).to_contain_text("link limit")
    page.fill("#max-links", "")

    look_up(page, "はやぶさ")
    page.click("#allow")
    expect(page.locator("#decision-warning")).to_contain_text("adds no link")
    expect(page.locator("#allow")).to_have_attribute("aria-pressed", "false")

    look_up(page, "ぬるぽん")
    page.click("#allow")
    expect(page.locator("#target-input")).to_be_focused()
    expect(page.locator("#allow")).to_have_attribute("aria-pressed", "false")


def test_any_word_or_selection_can_be_explained_and_linked(open_page):
    page = open_page("𠮷田さんは Frobnicator と quux widget を買った。", threshold="1")
    rectangle = page.evaluate(GET_TEXT_RECTANGLE, "Frobnicator")
    page.mouse.click(rectangle["right"] - 2, rectangle["top"] + 5)
    wait_for_result(page)
    expect(page.locator("#phrase")).to_have_text("Frobnicator")
    expect(page.locator("#reason")).to_contain_text("No link or title")

    rectangle = page.evaluate(GET_TEXT_RECTANGLE, "quux widget")
    page.mouse.move(rectangle["left"] + 1, rectangle["top"] + 5)
    page.mouse.down()
    page.mouse.move(rectangle["right"] - 1, rectangle["top"] + 5)
    page.mouse.up()
    wait_for_result(page)
    type_target(page, "ロケット")
    assert get_links(page) == {"quux widget": "ロケット"}


def test_reasons_name_the_factors(open_page, client):
    page = open_page()
    click_mark(page, "はやぶさ")
    candidates = client.post("/v1/link", json={"text": TEXT, "threshold": 0, "explain": True}).json()["candidates"]
    [factors] = [candidate["factors"] for candidate in candidates if candidate["text"] == "はやぶさ"]
    descriptions = page.locator("#factors li > :first-child")
    assert [text.lower() for text in descriptions.all_text_contents()] == [f["description"].lower() for f in factors]
    assert factors
    page.click("#language")
    assert not any(text.isascii() for text in descriptions.all_text_contents())
    assert not re.search("NaN|undefined", page.text_content("#details"))


def test_phrase_lookup_needs_no_text(open_page):
    page = open_page("")
    look_up(page, "はやぶさ")
    assert sorted(page.locator("#targets label").all_text_contents()) == ["はやぶさ (列車)", "はやぶさ (探査機)"]
    expect(page.locator("#counts")).to_have_text(re.compile(r"Linked in \d+ of the \d+ articles"))


def test_title_prevents_a_self_link(open_page):
    page = open_page()
    assert "新幹線" in get_links(page)
    page.fill("#title", "新幹線")
    assert "新幹線" not in get_links(page)
    look_up(page, "新幹線")
    expect(page.locator("#reason")).to_contain_text("this page itself")


def test_guessed_names_are_opt_in_and_marked(open_page, guessable_text):
    page = open_page(guessable_text)
    expect(page.locator("#linked .guessed")).to_have_count(0)
    page.check("#guess-names")
    page.locator("#linked .guessed").first.click()
    expect(page.locator("#guess-warning")).to_be_visible()


def test_long_text_is_linked_and_explained_on_request(open_page):
    page = open_page("ぬるぽんが来た。" * 12_500 + "\n最後に新幹線に乗った。")
    expect(page.get_by_role("alert")).to_have_count(0)
    assert "新幹線" in get_links(page)
    expect(page.locator("#copy")).to_be_in_viewport()
    click_mark(page, "新幹線")
    expect(page.locator("#factors li").first).to_be_visible()
    expect(page.locator("#copy")).to_be_in_viewport()


def test_opened_file_is_downloaded_with_only_links_added(open_page, client):
    content = "\ufeff# 見出し\r\n\r\n**新幹線**に\n乗る。\r\n"
    page = open_page("下書き")
    open_file(page, "post.MD", content.encode())
    expect(page.locator("#input-format")).to_have_value("markdown")
    name, path = download_file(page, "#download")
    body = {"text": content, "input_format": "markdown", "output_format": "markdown", "threshold": 0}
    assert path.read_bytes().decode() == client.post("/v1/link", json=body).json()["output"] != content
    assert name == "post.linked.md"
    page.click("#undo")
    expect(page.locator("#text")).to_have_value("下書き")

    open_file(page, "新幹線.wiki", "新幹線に乗る。".encode())
    expect(page.locator("#title")).to_have_value("新幹線")


def test_unreadable_file_leaves_the_text(open_page):
    page = open_page()
    for encoding in ("cp932", "iso-2022-jp", "utf-16"):
        open_file(page, f"{encoding}.html", "<p>東京</p>".encode(encoding))
        expect(page.locator("#file-error")).to_contain_text(f"{encoding}.html cannot be read as UTF-8")
    open_file(page, "large.txt", b"a" * 500_001)
    expect(page.locator("#file-error")).to_contain_text("too large")
    expect(page.locator("#text")).to_have_value(TEXT)


def test_example_is_offered_only_for_an_empty_text(open_page):
    page = open_page()
    expect(page.locator("#example")).to_be_hidden()
    page.fill("#text", "")
    page.click("#example")
    assert "はやぶさ" in get_links(page)


def test_pasted_markup_is_detected_and_displayed_as_text(open_page):
    page = open_page()
    for text, expected_format in [
        ("1 < 2 なら a_b と 2*3 は (x) [1]。", "text"),
        ("## 見出し\n**新幹線**", "markdown"),
        ("'''東京'''の[[新幹線]]", "wikitext"),
        ("<img src=x onerror=alert(1)><b>本</b>と新幹線", "html"),
    ]:
        page.fill("#text", text)
        expect(page.locator("#input-format")).to_have_value(expected_format)
    assert "<b>本</b>" in re.sub("</?a[^>]*>", "", copy_output(page))
    assert page.text_content("#linked") == text
    assert page.locator("#linked :not(span)").count() == 0
    page.click("#switch-format")
    expect(page.locator("#format-hint")).to_contain_text("looks like HTML. As plain text, its markup is escaped")
    assert "&lt;" in copy_output(page)


def test_hanging_request_removes_the_old_result_and_times_out(open_page):
    page = open_page()
    page.clock.install()
    page.route("**/v1/link", lambda route: None)
    page.fill("#text", "新幹線に乗る。")
    expect(page.locator("#progress")).to_be_visible()
    expect(page.locator("#linked")).to_have_text("新幹線に乗る。")
    expect(page.locator("#linked .phrase")).to_have_count(0)
    expect(page.locator("#copy")).to_be_disabled()
    page.clock.fast_forward(100_000)
    expect(page.get_by_role("alert")).to_contain_text("timed out")
    page.unroute("**/v1/link")
    page.click("#retry")
    assert "新幹線" in get_links(page)


def test_copies_each_format(open_page, client):
    page = open_page()
    for output_format in ("markdown", "wikitext", "json", "tsv", "html"):
        page.select_option("#output-format", output_format)
        response = client.post("/v1/link", json={"text": TEXT, "threshold": 0, "output_format": output_format})
        assert copy_output(page) == response.json()["output"]
    page.evaluate("Object.defineProperty(navigator, 'clipboard', {value: undefined})")
    page.click("#copy")
    assert "<a href" in page.input_value("#output")


def test_keyboard_navigation(open_page):
    page = open_page()
    marks = page.locator("#linked .phrase")
    page.focus("#guess-names")
    for key in ("Tab", "ArrowRight", "Enter"):
        page.keyboard.press(key)
    expect(page.locator("#phrase")).to_have_text(marks.nth(1).text_content())
    expect(page.locator("#inspector")).to_be_focused()
    page.keyboard.press("Escape")
    expect(marks.nth(1)).to_be_focused()
    expect(page.locator("#details")).to_be_hidden()


@pytest.mark.parametrize("locale", ["en-GB", "ja-JP"])
def test_buttons_are_visible_on_a_phone(open_page, locale):
    page = open_page("ぬるぽんが来た。" * 100 + TEXT, locale=locale, **PHONE)
    expect(page.locator("#copy")).to_be_in_viewport(ratio=1)
    mark = page.locator("#linked .linked").last
    mark.tap()
    wait_for_result(page)
    for selector in ("#phrase", "#allow", "#block", "#copy", "#download"):
        expect(page.locator(selector)).to_be_in_viewport(ratio=1)
    assert 0 <= mark.bounding_box()["y"] < page.locator("#inspector").bounding_box()["y"]
    page.tap("#block")
    wait_for_result(page)
    assert page.evaluate("document.documentElement.scrollWidth") == 320


def test_messages_exist_in_both_languages(open_page):
    page = open_page(locale="ja-JP")
    for label in ("しきい値", "Threshold"):
        expect(page.get_by_label(label)).to_be_visible()
        page.click("#language")
    message_counts = page.evaluate(
        "import('./static/messages.js').then(({MESSAGES}) => Object.entries(MESSAGES).map(([k, v]) => [k, v.length]))"
    )
    assert {count for _, count in message_counts} == {2}
    assert {f"reason.{reason}" for reason in Reason} <= dict(message_counts).keys()


def test_oversized_text_error_is_translated(open_page):
    expect(open_page("あ" * 170_000, locale="ja-JP").get_by_role("alert")).to_contain_text("長すぎます")


def test_page_follows_the_site_of_its_model(open_page, start_server, extractor, tmp_path):
    site = msgspec.structs.replace(extractor.site, id="acme", name='"<b>Acme', article_url="https://wiki.example/$1")
    save_model(replace(extractor.model, site=site), tmp_path / "model")
    with start_server(ModelReloader(tmp_path / "model")) as client:
        page = open_page("", url=str(client.base_url))
        expect(page.locator(".tagline")).to_have_text('Review links to "<b>Acme')
        expect(page.locator("#example")).to_be_hidden()
        page.fill("#text", TEXT)
        assert "https://wiki.example/" in copy_output(page)
        look_up(page, "新幹線")
        page.click("#block")
        assert page.evaluate("Object.keys(localStorage)") == ["wikianchor:acme:glossary"]

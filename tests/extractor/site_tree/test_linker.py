"""The toy model supplies the phrases, and each test's directory the pages."""

import shutil
from dataclasses import replace

import pytest
from hypothesis import given
from hypothesis import strategies as st

from extractor import Extractor
from extractor.formats import get_format, link_document, read_prose
from extractor.linking.options import LinkOptions
from extractor.site import SitePage
from extractor.site_tree import SiteLinker, read_site_directory
from extractor.site_tree.index import IndexedPage, PageIndex
from extractor.site_tree.styles import Address, LinkStyle, format_destination
from tests.extractor.site_tree.trees import format_page, write_tree

STATION, LINE = "東京駅", "東海道新幹線"
OPTIONS = LinkOptions(allow=frozenset([STATION, LINE]))
MKDOCS = {
    "mkdocs.yml": "site_name: Manual\n",
    "docs/index.md": "# Home\n",
    "docs/places/tokyo.md": f"# {STATION}\n\n{LINE}の駅。{STATION}は広い。\n",
    "docs/lines/tokaido/index.md": f"# {LINE}\n\n{LINE}は{STATION}を出る。\n",
}
LINKED_LINE = f"# {LINE}\n\n{LINE}は[{STATION}](../../places/tokyo.md)を出る。\n"


@pytest.fixture(scope="module")
def base_model(toy_model):
    return Extractor.load(toy_model).model


@pytest.fixture
def create_extractor(base_model, tmp_path):
    def create(files):
        directory = read_site_directory(write_tree(tmp_path / "project", files))
        pages = [SitePage(page.title, page.path, page.url) for page in directory.pages]
        return Extractor(replace(base_model, site=directory.site, pages=pages))

    return create


@pytest.fixture
def create_linker(create_extractor):
    return lambda files: SiteLinker(create_extractor(files))


def link_source(linker, source, path=None, page_format="markdown", options=OPTIONS, **parameters):
    """Return the linked source, after checking that a second run adds nothing."""

    def link(text):
        page = linker.read_document(text, page_format, path=path, **parameters)
        return linker.link_documents([page], options, explain=False)[0].render(page_format)

    linked = link(source)
    assert link(linked) == linked
    return linked


def link_file(linker, path):
    return link_source(linker, path.read_text(), path, get_format(path))


@pytest.mark.parametrize(
    ("existing", "expected"),
    [
        ("", "[{}](../places/tokyo.md)"),
        ("[x](c.md)", "[{}](../places/tokyo.md)"),
        ("[x](../c/)", "[{}](../../places/tokyo/)"),
        ("[x](c.html#top)", "[{}](../places/tokyo.html)"),
        ("[x](c)", "[{}](../places/tokyo)"),
        ("[x](/a/c/)", "[{}](/places/tokyo/)"),
        ("[x](/docs/a/c)", "[{}](/docs/places/tokyo)"),
        ("[x](/a/c.html)", "[{}](/places/tokyo.html)"),
        ("[x](/a/c.md)", "[{}](/places/tokyo.md)"),
        ("[x](/a/c/) [y](/a/c/) [z](c.md)", "[{}](/places/tokyo/)"),
        ('[x]({{< ref "c" >}})', '[{}]({{< ref "/places/tokyo.md" >}})'),
        ("[x]({% link a/c.md %})", "[{}]({% link places/tokyo.md %})"),
        ("[x]({{ site.baseurl }}{% link a/c.md %})", "[{}]({{ site.baseurl }}{% link places/tokyo.md %})"),
        ("[x]({{ site.baseurl }}/a/c/)", "[{}]({{ site.baseurl }}/places/tokyo/)"),
        ('[x]({{ "/a/c/" | url }})', "[{}]({{ '/places/tokyo/' | url }})"),
        ("[[c]]", "[[tokyo|{}]]"),
    ],
)
def test_style_is_learned(create_linker, tmp_path, existing, expected):
    linker = create_linker({"a/b.md": existing, "a/c.md": "", "places/tokyo.md": f"# {STATION}"})
    linked = link_source(linker, f"{STATION}へ行く。\n\n{STATION}に着く。", tmp_path / "project/a/b.md")
    assert linked == f"{expected.replace('{}', STATION)}へ行く。\n\n{STATION}に着く。"


@pytest.mark.parametrize(
    ("config", "name", "expected"),
    [
        ({"hugo.toml": ""}, "content/a.md", '[{}]({{< relref "/tokyo.md" >}})'),
        ({"hugo.toml": ""}, "content/a.html", '<a href="{{< relref "/tokyo.md" >}}">{}</a>'),
        ({"_config.yml": ""}, "a.md", "[{}]({% link tokyo.md %})"),
        ({"_config.yml": "baseurl: /b"}, "a.md", "[{}]({{ '/tokyo.html' | relative_url }})"),
        ({".eleventy.js": ""}, "a.md", "[{}](/tokyo/)"),
        ({"config.toml": 'base_url = "/"'}, "content/a.md", "[{}](@/tokyo.md)"),
        ({".obsidian/app.json": "{}"}, "a.md", "[[tokyo|{}]]"),
        ({".obsidian/app.json": '{"useMarkdownLinks": true}'}, "a.md", "[{}](tokyo.md)"),
        ({"Home.md": "[[tokyo]]", "_Sidebar.md": ""}, "a.md", "[{}](tokyo)"),
    ],
)
def test_default_style_of_generator(create_linker, tmp_path, config, name, expected):
    target = f"{name.rpartition('a.')[0]}tokyo.md"
    linker = create_linker(config | {name: format_page("A", f"{STATION}へ。"), target: format_page(STATION)})
    assert link_file(linker, tmp_path / "project" / name) == format_page("A", f"{expected}へ。".replace("{}", STATION))


def test_html_pages_link_by_file(create_linker, tmp_path):
    menu = f'<nav><a href="../x%20&amp;%23/index.html">{STATION}</a></nav>'
    linker = create_linker({"a/b.html": f"{menu}<p>{STATION}へ。", "x &#/index.html": f"<title>{STATION}</title>"})
    expected = f'{menu}<p><a href="../x%20%26%23/index.html">{STATION}</a>へ。'
    assert link_file(linker, tmp_path / "project/a/b.html") == expected


def test_wikilinks_use_the_shortest_name_and_keep_tables_intact(create_linker, tmp_path):
    body = f"| a | b |\n|---|---|\n| {LINE} | c |\n\n{STATION}へ。\n"
    files = {
        "a.md": body,
        f"駅/{STATION}.md": "",
        "x/line.md": f"# {LINE}",
        "y/line.md": "",
        ".obsidian/app.json": "{}",
    }
    expected = f"| a | b |\n|---|---|\n| [[x/line\\|{LINE}]] | c |\n\n[[{STATION}]]へ。\n"
    assert link_file(create_linker(files), tmp_path / "project/a.md") == expected


@pytest.mark.parametrize(
    "destination",
    ["checkout/docs/lines/tokaido/index.md", "single/index.md", "single/renamed.md", "output/tokaido/index.md"],
)
def test_page_is_recognized_at_another_path(create_linker, tmp_path, destination):
    linker = create_linker(MKDOCS)
    shutil.move(tmp_path / "project", tmp_path / "checkout")
    write_tree(tmp_path, {destination: MKDOCS["docs/lines/tokaido/index.md"]})
    assert link_file(linker, tmp_path / destination) == LINKED_LINE


def test_page_is_recognized_without_a_path(create_linker):
    linker = create_linker(MKDOCS)
    assert link_source(linker, MKDOCS["docs/lines/tokaido/index.md"]) == LINKED_LINE
    assert link_source(linker, f"{LINE}と{STATION}", title=LINE) == f"{LINE}と[{STATION}](../../places/tokyo.md)"


@pytest.mark.parametrize(
    ("path", "destination"),
    [
        ("project/docs/new/deep/page.md", "../../places/tokyo.md"),
        ("project/docs/places/new.md", "tokyo.md"),
        ("elsewhere/lines/new.md", "../places/tokyo.md"),
        ("elsewhere/new.md", "/places/tokyo/"),
        ("project/README.md", "/places/tokyo/"),
    ],
)
def test_new_page(create_linker, tmp_path, path, destination):
    linker = create_linker(MKDOCS)
    write_tree(tmp_path, {path: f"# New\n\n{STATION}へ。"})
    assert link_file(linker, tmp_path / path) == f"# New\n\n[{STATION}]({destination})へ。"


@pytest.mark.parametrize("change", ["deleted", "draft"])
def test_page_that_was_withdrawn_after_the_build_is_no_target(create_linker, tmp_path, change):
    linker, target = create_linker(MKDOCS), tmp_path / "project/docs/places/tokyo.md"
    target.write_text(format_page(STATION, "", "draft: true"))
    if change == "deleted":
        target.unlink()
    assert link_file(linker, tmp_path / "project/docs/lines/tokaido/index.md") == MKDOCS["docs/lines/tokaido/index.md"]


def test_link_document_writes_and_recognizes_published_urls(create_extractor):
    extractor, expected = create_extractor(MKDOCS), f"[{STATION}](/places/tokyo/)。{STATION}。"
    for source in (f"{STATION}。{STATION}。", expected):
        assert link_document(extractor, source, "markdown", options=OPTIONS).render("markdown") == expected


def test_glossary_url_is_written_as_given(create_linker, tmp_path):
    options = LinkOptions(glossary={"切符": "https://example.org/tickets", "あの駅": STATION})
    linked = link_source(create_linker(MKDOCS), "切符をあの駅で。", tmp_path / "project/docs/index.md", options=options)
    assert linked == "[切符](https://example.org/tickets)を[あの駅](places/tokyo.md)で。"


@pytest.mark.parametrize("argument", [".", "project", "project/docs", "project/docs/places"])
def test_only_sources_of_pages_are_selected(create_linker, tmp_path, argument):
    linker = create_linker(MKDOCS | dict.fromkeys(["README.md", "site/index.html", "overrides/main.html"], ""))
    paths = [path for path in (tmp_path / argument).rglob("*") if get_format(path)]
    assert linker.select_pages(paths, tmp_path / argument) == {path for path in paths if "docs" in path.parts}


NAMES = st.text("abあ %#?&:()[]'\"|$_-+", min_size=1, max_size=4).map(lambda name: f"x{name}x")
PATHS = st.lists(NAMES, min_size=1, max_size=3).map("/".join)


@given(
    st.lists(PATHS, min_size=2, max_size=2, unique=True), st.sampled_from(LinkStyle), st.sampled_from(["/", "/a%20b/"])
)
def test_written_destination_resolves_to_its_target(paths, style, base_url):
    origin, target = (IndexedPage(path, Address(f"{path}.md", f"{path}/")) for path in paths)
    destination = format_destination(style, origin.address, target.address, base_url)
    (link,) = read_prose(f"[label]({destination})", "markdown").links
    assert PageIndex([origin, target], base_url, ()).resolve_link(link, origin.address).page == target

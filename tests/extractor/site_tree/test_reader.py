import unicodedata

import msgspec
import pytest

from extractor.errors import WikianchorError
from extractor.site import Site
from extractor.site_tree import list_site_files, read_site_directory
from tests.extractor.site_tree.trees import format_page, write_tree

MKDOCS = {"mkdocs.yml": "site_name: Manual\nx: !!python/name:a.b\ny: !ENV [A, b]\n"}
HUGO = {"hugo.toml": 'baseURL = "https://example.org/blog/"\n'}
JEKYLL = {"_config.yml": "title: Blog\n"}


@pytest.fixture
def read_files(tmp_path):
    return lambda files, **options: read_site_directory(write_tree(tmp_path, files), **options)


def get_links(directory, path):
    page = next(page for page in directory.pages if page.path == path)
    spans = zip(page.link_starts, page.link_ends, page.link_targets, strict=True)
    return [(page.text[start:end], target) for start, end, target in spans]


@pytest.mark.parametrize(
    ("name", "source", "title", "aliases"),
    [
        ("a.md", "---\ntitle: Cache\n---\n# The cache\n", "Cache", ["The cache"]),
        ("a.md", "\ufeff---\r\nTitle: 1984\r\n---\r\n", "1984", []),
        ("a.md", '+++\ntitle = "Cache"\nlinkTitle = "Caching"\naliases = ["/old/"]\n+++\n', "Cache", ["Caching"]),
        ("a.md", "---\ntitle: Cache\naliases: [TCP/IP, キャッシュ]\n---\n", "Cache", ["TCP/IP", "キャッシュ"]),
        ("a.md", "---\ntitle: Cache\naliases: one, two\n---\n", "Cache", ["one", "two"]),
        ("a.md", "Text.\n\n# The `cache` {#top}\n", "The cache", []),
        ("a.md", "---\ntitle: Cache\n---\n# Introduction\n# Summary\n", "Cache", []),
        ("a.md", "---\ntitle: Cache\n---\n## Introduction\n", "Cache", []),
        ("cache.md", "## Introduction\n## Summary\n", "cache", []),
        ("a.md", "Cache\n=====\n", "Cache", []),
        ("a.md", "## Cache\n\nText.\n", "Cache", []),
        ("02-page_cache.md", "Text.\n\n## Usage\n", "page cache", []),
        ("2024-01-02-cache/index.md", "# {{ page.title }}\n", "cache", []),
        ("Page Cache.md", "# Caching\n", "Caching", ["Page Cache"]),
        (unicodedata.normalize("NFD", "ガイド.md"), "本文", "ガイド", []),
        ("a.md", "---\ntitle: [broken\n---\n# Cache\n", "Cache", []),
        ("a.html", "<title>Cache &amp; proxy</title><p>Text</p>", "Cache & proxy", []),
    ],
)
def test_title_and_aliases(read_files, name, source, title, aliases):
    (page,) = read_files({name: source}, settings={"language": "ja"}).pages
    assert (page.title, page.aliases) == (title, aliases)


def test_english_titles_match_in_either_number(read_files):
    expected = {
        "Dashboard": ["Dashboards"],
        "API keys": ["API key"],
        "Retry policy": ["Retry policies"],
        "Mailbox": ["Mailboxes"],
        **{title: [] for title in ("HTTP", "Windows", "Getting started", "Overview", "Alert rule", "Alert rules")},
    }
    pages = read_files({f"{index}.md": format_page(title) for index, title in enumerate(expected)}).pages
    assert {page.title: page.aliases for page in pages} == expected


def test_site_name_and_banner_are_not_titles(read_files):
    files = {f"{name}.html": f"<title>{name} | Acme</title><h1>Acme Inc.</h1>" for name in ("Cache", "Proxy", "Queue")}
    pages = read_files(
        files | {"index.html": "<title>Acme</title><h1>Acme Inc.</h1>"}, settings={"language": "de"}
    ).pages
    assert [(page.title, page.aliases) for page in pages] == [
        (name, []) for name in ("Cache", "Proxy", "Queue", "Acme")
    ]


def test_duplicate_titles_are_qualified_and_shared_aliases_dropped(read_files):
    files = {name: format_page("Setup", "", "aliases: [Start]") for name in ("a/x.md", "a/y.md", "b/x.md", "x.md")}
    pages = read_files(files | {"z.md": format_page("Setup (b)")}).pages
    assert [page.title for page in pages] == ["Setup (a)", "Setup (a/y)", "Setup (b/x)", "Setup (x)", "Setup (b)"]
    assert not any(page.aliases for page in pages)


@pytest.mark.parametrize(
    "link",
    [
        "[label](../guide/%E8%A8%AD%E5%AE%9A%20A.md#top)",
        "[label](<../guide/設定 A.md>)",
        "[label](../guide/設定%20A.html?x=1)",
        "[label](../guide/設定%20A)",
        "[label](../../guide/setup/)",
        "[label](/blog/guide/setup/)",
        "[label](/blog/guide/setup/index.html)",
        "[label](/guide/setup)",
        "[label](http://www.example.org/blog/guide/setup/#top)",
        "[label](/blog/former/)",
        "[label][1]\n\n[1]: /blog/guide/setup/",
        '<a href="/blog/guide/setup/">label</a>',
        '[label]({{< relref "設定 A.md#top" >}})',
        '[label]({{< ref "/guide/設定 A" >}})',
        '[label]({{% relref path="../guide/設定 A.md" %}})',
        "[label]({% link guide/設定 A.md %})",
        "[label]({{ site.baseurl }}/guide/setup/)",
        "[label]({{ '/guide/setup/' | relative_url }})",
        "[[設定 A|label]]",
        "[[guide/設定 a#Heading|label]]",
        "[[Target|label]]",
        "[[Other name|label]]",
        "| a |\n|---|\n| [[設定 A\\|label]] |",
    ],
)
def test_link_is_resolved(read_files, link):
    target = format_page("Target", "", "slug: setup", "aliases: [/former/, Other name]")
    directory = read_files(
        HUGO | {"content/guide/設定 A.md": target, "content/posts/a.md": f"# A\n\nText.\n\n{link}\n"}
    )
    assert [target for _, target in get_links(directory, "posts/a.md")] == ["Target"]


@pytest.mark.parametrize(
    "destination",
    ["https://other.example/b.md", "//other.example/b/", "mailto:b.md", "#b", "b.png", "../b/", "a.md", "draft.md", ""],
)
def test_link_is_not_internal(read_files, destination):
    files = {"a.md": f"See [label]({destination}).", "b.md": "", "draft.md": format_page("Draft", "", "draft: true")}
    expected = [("label", "b")] if destination == "../b/" else []  # from the URL /a/
    assert get_links(read_files(files), "a.md") == expected


@pytest.mark.parametrize(
    ("files", "urls"),
    [
        (
            MKDOCS
            | dict.fromkeys(["docs/index.md", "docs/README.md", "docs/a/b.md", "docs/c/README.md", "README.md"], "")
            | dict.fromkeys(["site/index.html", "docs/templates/t.md", "docs/node_modules/x/README.md"], ""),
            {"index.md": "/", "a/b.md": "/a/b/", "c/README.md": "/c/"},
        ),
        (
            {
                "mkdocs.yml": "docs_dir: src\nuse_directory_urls: false\nsite_url: https://example.org/m\n"
                "draft_docs: |\n  wip/\nexclude_docs: |\n  *.inc.md\n"
            }
            | dict.fromkeys(["src/index.md", "src/a.md", "src/wip/b.md", "src/c.inc.md"], ""),
            {"index.md": "https://example.org/m/index.html", "a.md": "https://example.org/m/a.html"},
        ),
        (
            {
                "_config.yml": "baseurl: /b\npermalink: pretty\nexclude: [notes]\ncollections:\n"
                "  tips: {output: true}\n  people: {output: false}\n",
                "_posts/2020-01-02-first.md": format_page("1", "", "categories: News Tech"),
                "_posts/2020-01-03-hidden.md": format_page("2", "", "published: false"),
                "_posts/2999-01-01-future.md": format_page("3"),
                "about.md": format_page("4"),
                "moved.md": format_page("5", "", "permalink: /x/y.html"),
            }
            | dict.fromkeys(["_tips/t.md", "_people/p.md", "_drafts/d.md", "notes/n.md", "README.md"], "")
            | dict.fromkeys(["_site/index.html", "_layouts/post.html", "vendor/x.md"], ""),
            {
                "_posts/2020-01-02-first.md": "/b/news/tech/2020/01/02/first/",
                "_tips/t.md": "/b/tips/t/",
                "about.md": "/b/about/",
                "moved.md": "/b/x/y.html",
            },
        ),
        (
            JEKYLL | dict.fromkeys(["_posts/2020-01-02-a.md", "about.md", "x/index.html"], "---\n---\n"),
            {"_posts/2020-01-02-a.md": "/2020/01/02/a.html", "about.md": "/about.html", "x/index.html": "/x/"},
        ),
        (
            {
                ".eleventy.js": "module.exports = () => ({dir: {input: 'src', output: 'dist'}});",
                "src/posts/posts.json": '{"permalink": "/p/{{ page.fileSlug }}/index.html"}',
                "src/computed.md": format_page("1", "", 'permalink: "/{{ x | y }}/"'),
                "src/none.md": format_page("2", "", "permalink: false"),
            }
            | dict.fromkeys(["src/a.md", "src/posts/b.md", "src/_includes/base.njk", "dist/index.html"], ""),
            {"a.md": "/a/", "posts/b.md": "/p/b/"},
        ),
        (
            {"config.toml": 'base_url = "/"\ntitle = "a"', "content/a/_index.md": "", "content/a/B c.md": ""},
            {"a/_index.md": "/a/", "a/B c.md": "/a/b-c/"},
        ),
        (
            JEKYLL | {"source/_posts/a.md": format_page("1", "", "date: 2020-01-02 10:00:00"), "themes/t/a.ejs": ""},
            {"_posts/a.md": "/2020/01/02/a/"},
        ),
        (
            {
                "hugo.yaml": "defaultContentLanguage: ja\nlanguages: {ja: {}, en: {}}",
                "content/a.md": "",
                "content/a.en.md": "",
                "content/b.ja.md": "",
            },
            {"a.md": "/a/", "b.ja.md": "/b/"},
        ),
        (
            {".obsidian/templates.json": '{"folder": "Templates"}', "Templates/Daily.md": "", "a b.md": ""},
            {"a b.md": "/a%20b/"},
        ),
        (
            dict.fromkeys(["build/a.md", "public/a/index.html", "themes/x/layouts/a.html", ".git/a.md"], ""),
            {"build/a.md": "/build/a/"},
        ),
        (
            dict.fromkeys(["README.md", "public/index.html", "public/a.html"], ""),
            {"README.md": "/", "public/index.html": "/public/", "public/a.html": "/public/a.html"},
        ),
    ],
    ids=[
        "mkdocs",
        "mkdocs-options",
        "jekyll-options",
        "jekyll",
        "eleventy",
        "zola",
        "hexo",
        "hugo-languages",
        "obsidian",
        "markdown",
        "html",
    ],
)
def test_pages_and_urls(read_files, files, urls):
    assert {page.path: page.url for page in read_files(files).pages} == urls


@pytest.mark.parametrize("argument", [".", "docs", "docs/a"])
def test_paths_are_relative_to_the_content_directory(tmp_path, argument):
    write_tree(tmp_path, MKDOCS | {"docs/a/b.md": ""})
    assert [page.path for page in read_site_directory(tmp_path / argument).pages] == ["a/b.md"]
    assert list_site_files(tmp_path / argument) == [tmp_path / "mkdocs.yml", tmp_path / "docs/a/b.md"]


def test_generated_output_is_a_site_if_it_is_the_argument(tmp_path):
    write_tree(tmp_path, JEKYLL | {"a.md": "", "_site/a.html": ""})
    assert [page.path for page in read_site_directory(tmp_path / "_site").pages] == ["a.html"]


def test_base_path_is_inferred_from_links(read_files):
    directory = read_files({"a.md": "See [label](/ja/docs/x/b/).", "x/b.md": ""})
    assert get_links(directory, "a.md") == [("label", "b")]
    assert directory.pages[0].url == "/ja/docs/a/"


def test_code_is_not_counted_but_its_link_is_an_edge(read_files):
    directory = read_files({"a.md": "Run `ls` or [`b run`](b.md), not [other](https://x.example/) ones.", "b.md": ""})
    assert directory.pages[0].text == "Run … or … , not … ones.\n"
    assert get_links(directory, "a.md") == [(" ", "b")]


def test_only_labels_in_sentences_are_counted(read_files):
    source = 'A <a href="b.md">raw label</a>.\n\n[本文](b.md)。\n\n- [Cache](b.md)\n- [Page cache](b.md) guide\n'
    labels = [label for label, _ in get_links(read_files({"a.md": source, "b.md": ""}), "a.md")]
    assert labels == ["raw label", "本文", " ", " "]


def test_menus_and_headings_are_not_counted(read_files):
    page = '<nav><a href="b.html">Menu</a></nav><h1>Title</h1><p>See <a href="b.html"> this </a>.</p><h2>Next</h2>End'
    directory = read_files({"a.html": page, "b.html": ""})
    assert directory.pages[0].text.split() == ["…", "See", "this", ".", "End"]
    assert get_links(directory, "a.html") == [("this", "b")]


@pytest.mark.parametrize(
    ("files", "settings", "language"),
    [
        ({"hugo.toml": 'languageCode = "en-us"', "content/a.md": "Kubernetes の設定です。"}, {}, "ja"),
        ({"hugo.toml": 'languageCode = "de-DE"', "content/a.md": "Haus"}, {}, "de-de"),
        ({"a.html": '<html lang="fr"><p>Maison'}, {}, "fr"),
        ({"a.md": "这是中文。"}, {}, "zh"),
        ({"a.md": "House"}, {}, "en"),
        ({"a.md": "これは家です。"}, {"language": "en"}, "en"),
    ],
)
def test_language(read_files, files, settings, language):
    assert read_files(files, settings=settings).site.language == language


def test_site_is_serializable(read_files):
    site = read_files({"a.md": format_page("A", "", "aliases: [/b/]")}, base_url="https://example.org/文書").site
    assert site.article_url == "https://example.org/%E6%96%87%E6%9B%B8/$1"
    assert msgspec.json.decode(msgspec.json.encode(site), type=Site) == site


def test_encoding(read_files):
    assert read_files({"a.md": "# 設定".encode("cp932")}, encoding="cp932").pages[0].title == "設定"


@pytest.mark.parametrize(
    ("files", "options", "message"),
    [
        ({"a.txt": ""}, {}, "contains no Markdown or HTML page"),
        (MKDOCS, {}, "docs contains no Markdown or HTML page"),
        ({"a.md": format_page("A", "", "draft: yes")}, {}, "all 1 files are drafts"),
        ({"a.md": "設定".encode("cp932")}, {}, "a.md is not utf-8"),
        ({"a.md": ""}, {"base_url": "example.org"}, "The base URL must have the form"),
        ({"a.md": ""}, {"base_url": "javascript:alert(1)"}, "The base URL must have the form"),
        ({"mkdocs.yml": "a: [", "docs/a.md": ""}, {}, "mkdocs.yml is not a valid configuration file"),
    ],
)
def test_invalid_input(read_files, files, options, message):
    with pytest.raises(WikianchorError, match=message):
        read_files(files, **options)

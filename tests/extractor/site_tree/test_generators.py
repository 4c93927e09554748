"""Builds, links and renders small sites with the real commands and generators."""

import csv
import json
import re
import shutil
import subprocess
import sys
from urllib.parse import unquote, urljoin, urlsplit

import pytest
from click.testing import CliRunner

from extractor.cli.main import main
from extractor.site_tree import read_site_directory
from jobs.cli import main as jobs_main
from tests.extractor.site_tree.trees import format_page, write_tree

needs_hugo = pytest.mark.skipif(not shutil.which("hugo"), reason="needs hugo")

MKDOCS_SITE = {
    "mkdocs.yml": "site_name: Relay\n",
    "README.md": "Relay has a message queue.\n",
    "site/index.html": "<p>Relay has a message queue.</p>",
    "docs/index.md": "# Relay\n\nRelay stores events in a message queue. Set a retry policy for each consumer group.\n",
    "docs/concepts/queue.md": "# Message queue\r\n\r\nA message queue keeps events for a consumer group.\r\n",
    "docs/concepts/consumer groups.md": "# Consumer group\n\nEach consumer group reads one [queue](queue.md).\n\n"
    "It reads the message queue with an access token, and follows the retry policy.\n",
    "docs/guides/retries/index.md": "\ufeff# Retry policy\n\nA retry policy returns an event to the message queue.\n\n"
    "```sh\nrelay set retry policy --access token\n```\n\nThe planned audit log will record each attempt.\n",
    "docs/about.md": "# About\n\nRelay is made by a small team.\n",
    "docs/guides/tokens.md": format_page("Access token", "Ask about tokens for your message queues."),
    "docs/guides/audit.md": format_page("Audit log", "The audit log names the access token.", "draft: true"),
}
HUGO_SITE = {
    "config.toml": 'baseURL = "https://example.org/blog/"\nlanguageCode = "en-us"\ntitle = "珈琲日記"\n'
    'disableKinds = ["taxonomy", "term"]\n[permalinks]\nposts = "/:year/:month/:slug/"\n',
    "layouts/_default/single.html": "{{ .Content }}",
    "layouts/_default/list.html": "{{ .Content }}",
    "themes/plain/layouts/404.html": "<p>深煎りのページはありません。</p>",
    "content/_index.md": format_page("珈琲日記", "ハンドドリップとエスプレッソの記録です。"),
    "content/posts/_index.md": format_page("記事一覧", "深煎りの話が多めです。"),
    "content/posts/drip.md": format_page(
        "ハンドドリップ",
        "ハンドドリップには深煎りの豆とコーヒーミルを使います。",
        "date: 2020-03-04",
        "slug: Hand Drip",
    ),
    "content/posts/Espresso Shot.md": format_page(
        "エスプレッソ", "カフェラテにはエスプレッソが要ります。コーヒーミルで細かく挽きます。", "date: 2021-11-30"
    ),
    "content/posts/latte.md": format_page("カフェラテ", "エスプレッソに牛乳を注ぎます。", "draft: true"),
    "content/posts/future.md": format_page("水出し", "", "date: 2999-01-01"),
    "content/道具/Mill (Hand)/index.md": format_page("コーヒーミル", "ハンドドリップでも水出しでも使います。"),
    "content/道具/Mill (Hand)/notes.md": format_page("付録"),
    "content/roast.md": format_page("深煎り", "深煎りはエスプレッソに向きます。", "url: /beans/dark"),
    "content/hidden.md": format_page("下書き", "", "_build: {render: never, list: never}"),
}


def run_command(command, *arguments):
    result = CliRunner().invoke(command, list(map(str, arguments)))
    assert result.exit_code == 0, (result.output, result.exception)
    return result.stdout


def read_tree(directory):
    paths = (path for path in directory.rglob("*") if path.is_file())
    return {path.relative_to(directory).as_posix(): path.read_bytes() for path in paths}


def train_site(directory, files):
    site = write_tree(directory / "project", files)
    run_command(jobs_main, "build", "--site", site, "--out", directory / "stats")
    run_command(main, "train", "--stats", directory / "stats", "--out", directory / "model")
    return site, directory / "model"


def get_rendered_links(output_directory, base_url):
    """Return the pairs of page URL and target URL in the paragraphs, after checking that each target exists."""
    links = set()
    for path in output_directory.rglob("index.html"):
        page_path = f"{path.parent.relative_to(output_directory).as_posix()}/".removeprefix("./")
        for paragraph in re.findall(r"<p>.*?</p>", path.read_text(), re.DOTALL):
            for href in re.findall(r'href="([^"]*)"', paragraph):
                url = urljoin(base_url + page_path, href)
                if urlsplit(url).netloc == urlsplit(base_url).netloc:
                    target = unquote(url.removeprefix(base_url))
                    assert (output_directory / target / "index.html").is_file(), (path, href)
                    links.add((page_path, target))
    return links


@pytest.fixture(scope="module")
def mkdocs_site(tmp_path_factory):
    return train_site(tmp_path_factory.mktemp("mkdocs"), MKDOCS_SITE)


@pytest.mark.spark
@pytest.mark.parametrize("mode", ["--in-place", "--out-dir"])
def test_linked_mkdocs_site_builds_in_strict_mode(mkdocs_site, tmp_path, mode):
    pytest.importorskip("mkdocs")
    site, model = shutil.copytree(mkdocs_site[0], tmp_path / "checkout"), mkdocs_site[1]
    original = read_tree(site)
    run_command(main, "link", "--model", model, site, mode, *[tmp_path / "linked"] * (mode == "--out-dir"))
    site = site if mode == "--in-place" else tmp_path / "linked"
    run_command(main, "link", "--model", model, site, "--check")
    for name in ("README.md", "site/index.html"):
        assert (site / name).read_bytes() == original[name]

    arguments = [sys.executable, "-m", "mkdocs", "build", "--strict", "--site-dir", tmp_path / "html"]
    subprocess.run(arguments, cwd=site, check=True)
    links = get_rendered_links(tmp_path / "html", "https://example.org/")
    assert links >= {("", "concepts/queue/"), ("", "concepts/consumer groups/"), ("guides/retries/", "concepts/queue/")}
    assert not [(page, target) for page, target in links if target in (page, "guides/audit/", "about/")]
    assert ("guides/tokens/", "concepts/queue/") in links
    assert (site / "docs/concepts/consumer groups.md").read_text().count("queue.md") == 1

    run_command(main, "unlink", site, "--in-place")
    assert {name: data for name, data in read_tree(site).items() if not name.startswith(".")} == original


@pytest.mark.spark
def test_suggestions_for_a_site(mkdocs_site):
    site, model = mkdocs_site
    records = map(json.loads, run_command(main, "suggest", site, "--model", model, "--to", "Retry policy").splitlines())
    assert {record["title"] for record in records} == {"Relay", "Consumer group"}


@pytest.mark.spark
@needs_hugo
def test_linked_hugo_site_has_working_links(tmp_path):
    site, model = train_site(tmp_path, HUGO_SITE)
    run_command(main, "link", "--model", model, site, "--in-place")
    run_command(main, "link", "--model", model, site, "--check")
    subprocess.run(["hugo", "--quiet"], cwd=site, check=True)
    links = get_rendered_links(site / "public", "https://example.org/blog/")
    assert {target for _, target in links} >= {"2020/03/hand-drip/", "2021/11/エスプレッソ/", "道具/mill-hand/"}
    assert not [page for page, target in links if page == target]


@needs_hugo
@pytest.mark.parametrize("option", ["", "uglyURLs = true", "disablePathToLower = true"])
def test_urls_are_those_of_hugo(tmp_path, option):
    layout = "{{ with .File }}{{ .Path }}{{ end }}\t{{ .Permalink }}"
    files = {"layouts/_default/single.html": layout, "layouts/_default/list.html": layout}
    site = write_tree(tmp_path, HUGO_SITE | files | {"config.toml": f"{option}\n{HUGO_SITE['config.toml']}"})
    pages = read_site_directory(site).pages
    subprocess.run(["hugo", "--quiet"], cwd=site, check=True)
    rows = csv.reader((path.read_text() for path in (site / "public").rglob("*.html")), delimiter="\t")
    expected = {row[0]: unquote(row[1]) for row in rows if len(row) == 2 and row[0]}
    urls = {page.path: unquote(page.url) for page in pages}
    if "ugly" in option:  # the URL of a section differs between versions of Hugo
        del urls["posts/_index.md"], expected["posts/_index.md"]
    assert urls == expected

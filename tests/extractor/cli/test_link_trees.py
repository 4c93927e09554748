"""--in-place, --out-dir, --diff, --check, --exclude and wikianchor.toml."""

import json
import os
import re
import shutil
import stat
import subprocess
import sys
from pathlib import Path

import pytest

from extractor.batch.linker import Linker

TEXT = "東海道新幹線は東京駅を出た。"


def list_ids(result):
    return sorted(Path(json.loads(line)["id"]).name for line in result.stdout.splitlines())


def test_in_place_skips_unchanged_read_only_and_modified_files(run_link, site, monkeypatch):
    for name, text in {"empty.md": "。", "locked.md": TEXT, "edited.md": TEXT}.items():
        (site / name).write_text(text)
    (site / "locked.md").chmod(0o444)
    inode, link_tasks = (site / "empty.md").stat().st_ino, Linker.link_tasks

    def link_and_edit(*arguments):
        results = list(link_tasks(*arguments))
        (site / "edited.md").write_text("edited")
        return results

    monkeypatch.setattr(Linker, "link_tasks", link_and_edit)
    report = run_link(site, "--in-place", "--max-links", "1").stderr
    assert [(site / name).read_text() for name in ("locked.md", "edited.md")] == [TEXT, "edited"]
    assert (site / "empty.md").stat().st_ino == inode
    assert "locked.md: read-only" in report and "edited.md: modified during the run" in report
    assert report.endswith("Added 2 links to 2 files; 1 file unchanged; 2 files skipped.\n")


@pytest.mark.parametrize("destination", [["--in-place"], ["--out-dir", "out"]])
def test_nothing_is_written_if_one_file_does_not_decode(run_link, read_tree, site, destination):
    (site / "記事" / "z.md").write_text(TEXT, "cp932")
    before = read_tree(site.parent, with_records=True)
    assert "z.md is not utf-8" in run_link(site, *destination, fails=True).stderr
    assert read_tree(site.parent, with_records=True) == before


def test_copies_and_records_are_as_private_as_their_sources(run_link, site):
    (site / "記事").chmod(0o700)
    for name in ("index.HTML", "logo.png"):
        (site / name).chmod(0o600)
    run_link(site, "--out-dir", "out")
    records = list(Path("out/.wikianchor-links").iterdir())
    assert len(records) == 2
    for path in [Path("out/記事"), Path("out/index.HTML"), Path("out/logo.png"), *records]:
        assert stat.S_IMODE(path.stat().st_mode) & 0o077 == 0, path


def test_out_dir_copies_hidden_excluded_and_symlinked_files(run_link, read_tree, site):
    for name in (".pages", ".git/HEAD", "node_modules/a/README.md", "data.jsonl"):
        (site / name).parent.mkdir(parents=True, exist_ok=True)
        (site / name).write_text(TEXT)
    (site.parent / "shared.css").write_text("css")
    (site / "outer.css").symlink_to("../shared.css")
    (site / "inner.html").symlink_to(site / "index.HTML")
    (site / "empty").mkdir()
    for _ in range(2):
        run_link(site, "--out-dir", "build/out", "--exclude", "記事/")
    source, copy = read_tree(site), read_tree(Path("build/out"))
    assert {name for name in source if source[name] != copy.get(name)} == {"index.HTML", "inner.html", ".git/HEAD"}
    assert copy["inner.html"] == copy["index.HTML"] and Path("build/out/empty").is_dir()


def test_out_dir_with_a_report_format_copies_nothing(run_link, read_tree, site):
    run_link(site, "--out-dir", "out", "--format", "json")
    assert set(read_tree(Path("out"))) == {"index.HTML.jsonl", "記事/a.md.jsonl", "b.txt.jsonl"}


@pytest.mark.parametrize(("source", "output"), [(".", "記事"), ("記事", "."), (".", "..")])
def test_out_dir_must_not_overlap_the_input(run_link, read_tree, site, source, output):
    before = read_tree(site.parent)
    assert "the input" in run_link(site / source, "--out-dir", site / output, fails=True).stderr
    assert read_tree(site.parent) == before


def test_a_new_out_dir_inside_the_input_is_never_an_input(run_link, read_tree, site):
    run_link(site, "--out-dir", site / "linked")
    first = read_tree(site, with_records=True)
    run_link(site, "--out-dir", site / "linked", "--jobs", "2")
    assert read_tree(site, with_records=True) == first


@pytest.mark.parametrize("name", ["記事", "index.HTML", "logo.png", ".wikianchor-links"])
def test_no_write_follows_a_symlink_out_of_out_dir(run_link, site, name):
    for directory in ("out", "other"):
        Path(directory).mkdir()
    Path("out", name).symlink_to("../other" if "." not in name[1:] else "../other/file")
    assert "symbolic link" in run_link(site, "--out-dir", "out", fails=True).stderr
    assert not list(Path("other").iterdir())


def test_git_applies_the_diff(run_link, read_tree, site):
    (site / 'a "b".md').write_text("\n".join(["東京駅", *"。" * 6, "東京駅", *"。" * 7, "東京駅", "。"]))
    (site / "sjis.html").write_text(f"<meta charset=shift_jis>\n<p>{TEXT}", "cp932")
    (site / "utf16.html").write_text(f"\n<p>{TEXT}\n", "utf-16")
    (site / f"{'あ' * 82}.wiki").write_text(f"{TEXT}\n", "utf-8-sig")
    before = read_tree(site, with_records=True)
    patch = run_link(site, "--diff", "--every-mention").stdout_bytes
    assert read_tree(site, with_records=True) == before
    run_link(site, "--out-dir", "out", "--every-mention")
    subprocess.run(["git", "apply"], input=patch, check=True, capture_output=True)
    assert read_tree(site) == read_tree(Path("out")) != before


def test_check_fails_until_the_links_are_added(run_link, read_tree, site):
    before = read_tree(site, with_records=True)
    result = run_link(site, "--check", fails=True)
    assert result.exit_code == 1 and "index.HTML: " in result.stderr
    assert run_link(site, "--check", "--diff", "--in-place", fails=True).stdout.startswith("--- a/")
    assert read_tree(site, with_records=True) == before
    run_link(site, "--in-place")
    assert run_link(site, "--check", "--diff").stdout == ""


@pytest.mark.parametrize(
    "pattern",
    ["記事", "記事/", "記事/*", "*.md", "**/記事/**", "/記事", "*/記事/*", "./私の サイト/記事", "{site}/記事/a.md"],
)
def test_exclude_patterns(run_link, site, pattern):
    assert list_ids(run_link(site, "--exclude", pattern.format(site=site))) == ["b.txt", "index.HTML"]


def test_excluding_every_file_succeeds(run_link, site):
    assert "0 links" in run_link(site / "記事/a.md", "--check", "--exclude", "記事").stderr


def test_project_options(run_command, toy_model, site):
    (site / "block.list").write_text("東京駅")
    (site / "wikianchor.toml").write_text(
        f'model = "{os.path.relpath(toy_model, site)}"\nthreshold = 0\nexclude = "*.txt"\n'
        '[link]\nblock = ["block.list"]\nmax_links = 0\n',
        "utf-8-sig",
    )
    assert json.loads(run_command("link", site / "記事").stdout)["anchors"] == []
    result = run_command("link", site, "--max-links", "9", "--exclude", "*.HTML")
    phrases = [anchor["text"] for anchor in json.loads(result.stdout)["anchors"]]
    assert "東海道新幹線" in phrases and "東京駅" not in phrases
    assert len(list_ids(run_command("link", site, "--no-config", "--model", toy_model))) == 3


@pytest.mark.parametrize(
    ("content", "message"),
    [
        ("max-link = 1", "Did you mean max-links?"),
        ("max-links = 1.5", "invalid value for max-links"),
        ("dates = [true]", "invalid value for dates"),
        ('block = "missing"', "does not exist"),
        ("in-place = true", "on the command line"),
        ("dates = ", "not valid TOML"),
    ],
)
def test_invalid_project_options(run_link, site, content, message):
    Path("wikianchor.toml").write_text(content)
    error = run_link(site, fails=True).stderr
    assert "wikianchor.toml" in error and message in error


def test_a_terminal_shows_progress(toy_model, site):
    controller, terminal = os.openpty()
    command = [sys.executable, "-c", "from extractor.cli.main import main; main()", "link", site, "--in-place"]
    with os.fdopen(controller, "rb", buffering=0) as screen:
        process = subprocess.Popen(
            [*command, "--model", toy_model], stderr=terminal, env=os.environ | {"TERM": "xterm"}
        )
        os.close(terminal)
        output = b""
        while b"Added" not in output:
            output += screen.read(4096)
        assert process.wait() == 0 and b"2/2" in output


@pytest.mark.parametrize(
    ("command", "files"),
    [
        (
            [sys.executable, "-m", "mkdocs", "build", "--strict", "--site-dir", "public"],
            {
                "mkdocs.yml": "site_name: Example\nplugins: []",
                "docs/index.md": f"# Home\n\n{TEXT}\n\n![](logo.png)",
                "docs/logo.png": "",
                "docs/robots.txt": TEXT,
            },
        ),
        (
            ["hugo"],
            {
                "hugo.toml": 'disableKinds = ["taxonomy", "term", "rss", "sitemap", "home"]',
                "content/a.md": f"---\ntitle: A\n---\n{TEXT}",
                "layouts/_default/single.html": "{{ .Content }}",
                "static/robots.txt": TEXT,
            },
        ),
    ],
)
def test_a_built_site_differs_only_by_the_links(run_link, read_tree, command, files):
    if not shutil.which(command[0]):
        pytest.skip(f"requires {command[0]}")
    for name, content in files.items():
        Path("original", name).parent.mkdir(parents=True, exist_ok=True)
        Path("original", name).write_text(content)
    run_link("original", "--out-dir", "copy")
    run_link(shutil.copytree("original", "rewritten") + "/" + list(files)[1].split("/")[0], "--in-place")
    builds = []
    for directory in ("original", "copy", "rewritten"):
        subprocess.run(
            command, cwd=directory, check=True, capture_output=True, env=os.environ | {"SOURCE_DATE_EPOCH": "0"}
        )
        builds.append(read_tree(Path(directory, "public"), with_records=True))
    link = re.compile(rb'<a href="https://ja.wikipedia.org/[^"]*">(.*?)</a>')
    assert builds[0] != builds[1] == builds[2]
    assert {name: link.sub(rb"\1", data) for name, data in builds[1].items()} == builds[0]


def test_in_place_accepts_hard_links_but_not_its_own_list(run_link, site):
    (site / "copy.md").hardlink_to(site / "記事/a.md")
    assert "also an input" in run_link(site, "--in-place", "--block", site / "copy.md", fails=True).stderr
    run_link(site, "--in-place")
    assert (site / "copy.md").read_text() == (site / "記事/a.md").read_text() != TEXT

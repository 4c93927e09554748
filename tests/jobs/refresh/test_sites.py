"""Several sites in one home directory."""

import json
import re
from pathlib import Path

import pytest
from click.testing import CliRunner

from extractor import Extractor
from extractor.cli.main import main as wikianchor
from extractor.home import get_default_site_name, list_site_names, resolve_model_path
from jobs.demo.command import NEWS, TOY_DUMP
from tests.jobs.refresh.toy import (
    DECEMBER,
    JANUARY,
    create_toy_parts,
    get_states,
    run_command,
    run_subprocess,
    write_private_dump,
)

pytestmark = pytest.mark.spark

SITEINFO = {"query": {"namespacealiases": [{"id": 6, "*": "絵"}]}}


def link_with_hint(output, path, *options):
    """Run the last `link` command that `output` suggests, and return its standard output."""
    arguments = re.findall(r"`wikianchor (link[^`]*) FILE`", output)[-1].split()
    result = CliRunner().invoke(wikianchor, [*arguments, str(path), *options], catch_exceptions=False)
    assert result.exit_code == 0, result.stderr
    return result.stdout


def test_a_private_wiki_is_published_beside_japanese_wikipedia(home, tmp_path):
    jawiki_model = resolve_model_path(None)
    (tmp_path / "siteinfo.json").write_text(json.dumps(SITEINFO))
    dump = write_private_dump(tmp_path / "my wiki.xml")
    result = run_subprocess("refresh", "--dump", dump, "--siteinfo", tmp_path / "siteinfo.json")
    assert result.returncode == 0, result.stderr
    assert (resolve_model_path(None), dump.exists()) == (jawiki_model, True)
    assert Extractor.load("my_wiki").site.get_namespace_id("絵:a.png") == 6

    (tmp_path / "news.txt").write_text(NEWS, "utf-8")
    output = link_with_hint(result.stdout, tmp_path / "news.txt", "--format", "json", "--threshold", "0")
    assert {anchor["url"].split("/")[2] for anchor in json.loads(output)["anchors"]} == {"wiki.example.org"}

    assert run_command("use", "my_wiki").exit_code == 0
    assert Extractor.load().site.id == "my_wiki"
    assert run_command("use", "jawiki").exit_code == 0
    assert resolve_model_path(None) == jawiki_model

    run_command("export", tmp_path / "model.tar.gz", "--site", "my_wiki")
    assert "for my_wiki" in run_command("import", tmp_path / "model.tar.gz").stdout
    assert "belongs to wikimedia:jawiki" in run_command("import", tmp_path / "model.tar.gz", "--name", "jawiki").stderr
    assert resolve_model_path(None) == jawiki_model


def test_a_site_without_links_is_published_and_links_its_titles(empty_home, tmp_path):
    directory = tmp_path / "docs"
    directory.mkdir()
    pages = {"index": "Welcome", "deploy": "Blue-green deployment", "cache": "Cache invalidation"}
    for name, title in pages.items():
        text = f"# {title}\n\nSome text.\n" + "Plan the cache invalidation first.\n" * (name == "deploy")
        (directory / f"{name}.md").write_text(text)
    result = run_subprocess("refresh", "--site", directory)
    assert result.returncode == 0, result.stderr
    assert get_default_site_name() == "docs"
    assert "[cache invalidation](cache.md)" in link_with_hint(
        result.stdout, directory / "deploy.md", "--format", "markdown"
    )
    assert run_command("refresh", "--site", directory).stdout.startswith("Nothing new")


def test_a_changed_directory_is_rebuilt_and_a_moved_one_can_keep_its_name(empty_home, run_refresh, tmp_path):
    first, second = tmp_path / "a/docs", tmp_path / "b/docs"
    for directory in (first, second):
        directory.mkdir(parents=True)
        (directory / "index.md").write_text("# Title\n")
    assert "for docs." in run_refresh("--site", first).stdout
    assert "for docs-2." in run_refresh("--site", second).stdout
    assert "belongs to" in run_refresh("--site", second, "--name", "docs", "--force").stderr
    (first / "new.md").write_text("# New\n")
    assert "for docs." in run_refresh("--site", first).stdout
    assert "for docs." in run_refresh("--site", first.rename(tmp_path / "moved"), "--name", "docs").stdout


def test_the_first_site_stays_the_default(server, empty_home, run_refresh, build_calls, layout):
    server.add_snapshot("dumps", DECEMBER, create_toy_parts(), wiki="kwwiki", siteinfo=SITEINFO)
    server.add_snapshot(layout, JANUARY, create_toy_parts(), wiki="kwwiki")
    assert "`wikianchor link FILE` uses it" in run_refresh("--wiki", "kwwiki").stdout
    assert Path(build_calls[0]["siteinfo"]).name == "kwwiki-20261201-siteinfo-namespaces.json.gz"
    server.add_snapshot("dumps", DECEMBER, create_toy_parts())
    assert "`link` uses kwwiki; `wikianchor-jobs use jawiki`" in run_refresh().stdout
    assert build_calls[1]["reuse"] is None
    assert (get_states(), get_states("--site", "jawiki")) == ([(JANUARY, "current")], [(DECEMBER, "current")])
    assert re.findall("^Site (.*),", run_command("status").stdout, re.MULTILINE) == ["jawiki", "kwwiki (default)"]


def test_wikis_with_one_database_name_do_not_replace_each_other(home, run_refresh, tmp_path):
    jawiki_model = resolve_model_path(None)
    first = write_private_dump(tmp_path / "first.xml", "a.example.org", "jawiki")
    second = write_private_dump(tmp_path / "second.xml", "b.example.org", "jawiki")
    assert "for jawiki-2." in run_refresh("--dump", first).stdout
    assert "for jawiki-3." in run_refresh("--dump", second).stdout
    assert "for toywiki." in run_refresh("--dump", TOY_DUMP).stdout
    assert "--model jawiki-2" in run_refresh("--dump", first).stdout
    for name in ("jawiki", "jawiki-2"):
        assert "Pass another --name" in run_refresh("--dump", second, "--name", name, "--force").stderr
    assert "different wikis" in run_refresh("--dump", first, "--dump", second).stderr
    assert "site name must be" in run_refresh("--dump", first, "--name", "../x").stderr
    assert (resolve_model_path(None), len(list_site_names())) == (jawiki_model, 4)


def test_a_rollback_affects_one_site_and_lasts_until_its_dump_changes(home, run_refresh, tmp_path):
    dump, models = tmp_path / "dump.xml", []
    for comment in ("first", "second"):
        assert run_refresh("--dump", write_private_dump(dump, comment=comment)).stdout.startswith("Published")
        models.append(resolve_model_path("my_wiki"))
    assert "jawiki has no earlier build" in run_command("rollback").stderr
    assert "has no site 'other'" in run_command("rollback", "--site", "other").stderr
    assert (run_command("rollback", "--site", "my_wiki").exit_code, resolve_model_path("my_wiki")) == (0, models[0])
    assert "was rolled back" in run_refresh("--dump", dump.rename(tmp_path / "renamed.xml")).stdout
    assert (run_command("rollback", models[1].parent.name).exit_code, resolve_model_path("my_wiki")) == (0, models[1])
    assert get_states() == [(DECEMBER, "current")]

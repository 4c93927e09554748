import errno
import json
import shutil
from pathlib import Path
from types import SimpleNamespace

import pytest
from click.testing import CliRunner

from extractor.cli.main import main as wikianchor
from extractor.dump.files import read_header
from jobs.demo.command import NEWS
from jobs.refresh import stages
from jobs.refresh.mirror import MAX_ATTEMPTS
from tests.jobs.refresh.loopback import Fault
from tests.jobs.refresh.toy import (
    DECEMBER,
    FEBRUARY,
    JANUARY,
    create_toy_parts,
    get_states,
    link_news,
    run_command,
    update_json,
)

pytestmark = pytest.mark.spark


def test_link_needs_no_options_after_a_refresh(home, tmp_path):
    (tmp_path / "news.txt").write_text(NEWS, "utf-8")
    result = CliRunner().invoke(
        wikianchor, ["link", str(tmp_path / "news.txt"), "--format", "json", "--threshold", "0"]
    )
    assert "小惑星" in [anchor["title"] for anchor in json.loads(result.stdout)["anchors"]]


@pytest.mark.parametrize("day", [DECEMBER, "2026-11-01"])
def test_a_published_or_older_snapshot_is_not_downloaded(server, home, run_refresh, layout, day):
    server.add_snapshot(layout, day, create_toy_parts())
    server.add_snapshot(layout, JANUARY, create_toy_parts(), complete=False)
    result = run_refresh()
    assert (result.exit_code, result.stdout[:11]) == (0, "Nothing new")
    assert not [request for request in server.requests if request.path.endswith(".bz2")]


def test_a_failed_download_leaves_the_published_model(server, home, run_refresh, build_calls):
    _, path = server.add_snapshot("dumps", JANUARY, create_toy_parts())
    expected = link_news()
    for faults, message in [
        ([Fault(403)], "HTTP 403"),
        ([Fault(404)], "HTTP 404"),
        ([Fault(429, "86400")], "HTTP 429"),
        ([Fault(503)] * (MAX_ATTEMPTS + 1), "HTTP 503"),
        ([Fault(corrupt=True)] * 2, "checksum"),
        ([Fault(truncate_at=100), *[Fault(truncate_at=0)] * (MAX_ATTEMPTS + 1)], "finished work is kept"),
    ]:
        server.faults[path] = faults
        result = run_refresh()
        assert (result.exit_code, message in result.stderr.splitlines()[-1]) == (1, True)
        assert link_news() == expected
    server.faults.clear()
    assert get_states() == [(DECEMBER, "current"), (JANUARY, "unfinished")]
    assert run_refresh("--master", "spark://127.0.0.1:1").exit_code == 0
    assert server.list_downloads(path)[-1].range == "bytes=100-"
    assert link_news()[0] == JANUARY
    assert [(call["master"], DECEMBER in call["reuse"]) for call in build_calls] == [("spark://127.0.0.1:1", True)]


@pytest.mark.parametrize("fault", [None, Fault(410), Fault(corrupt=True)], ids=["deleted", "410", "corrupt"])
def test_a_failed_download_falls_back_to_the_other_layout(server, home, run_refresh, fault):
    _, path = server.add_snapshot("dumps", FEBRUARY, create_toy_parts())
    server.add_snapshot("exports", JANUARY, create_toy_parts())
    if fault:
        server.faults[path] = [fault] * 2
    else:
        del server.files[path]
    result = run_refresh()
    assert (result.exit_code, f"Skipped: {server.url}{path}" in result.stderr) == (0, True)
    assert get_states() == [(JANUARY, "current"), (DECEMBER, "accepted")]


def test_an_invalid_dump_falls_back_to_the_other_layout(server, home, run_refresh, monkeypatch):
    server.add_snapshot("dumps", FEBRUARY, [b"<html>"])
    server.add_snapshot("exports", JANUARY, create_toy_parts())
    copy_tables = stages.launch_build

    def check_and_copy_tables(dumps, out, **options):
        read_header(Path(dumps[0].removeprefix("file:")))
        copy_tables(dumps, out, **options)

    monkeypatch.setattr(stages, "launch_build", check_and_copy_tables)
    assert "not a MediaWiki XML dump" in run_refresh().stderr
    assert get_states() == [(JANUARY, "current"), (DECEMBER, "accepted")]


def test_a_full_disk_loses_no_finished_stage(server, home, run_refresh, build_calls, monkeypatch):
    paths = server.add_snapshot("exports", JANUARY, create_toy_parts())
    expected = link_news()

    def raise_no_space(*arguments, **options):
        raise OSError(errno.ENOSPC, "No space left on device")

    with monkeypatch.context() as patches:
        patches.setattr("shutil.disk_usage", lambda path: SimpleNamespace(free=1000))
        patches.setattr("jobs.refresh.stages.train", raise_no_space)
        assert "where 1.0 kB is free" in run_refresh().stderr
        assert not server.list_downloads(paths[0])
        assert "No space left on device" in run_refresh("--no-check-space").stderr
    assert link_news() == expected
    assert run_refresh().exit_code == 0
    assert (link_news()[0], len(build_calls), len(server.list_downloads(paths[0]))) == (JANUARY, 1, 1)


def test_a_failed_check_prevents_publication_until_forced(server, home, run_refresh, build_calls):
    update_json(home / "current/build.json", counts={"articles": 1000})
    server.add_snapshot("dumps", JANUARY, create_toy_parts())
    for _ in range(2):
        result = run_refresh()
        assert (result.exit_code, "articles fell from 1,000 to 72" in result.stderr) == (1, True)
    assert get_states() == [(DECEMBER, "current"), (JANUARY, "refused")]
    assert f"link --model '{home}/builds/" in result.stderr
    assert "articles fell" in run_command("status").output
    assert run_refresh("--force").exit_code == 0
    assert (link_news()[0], len(build_calls)) == (JANUARY, 1)


def test_the_whole_wiki_replaces_a_first_part_but_not_the_reverse(server, empty_home, run_refresh, build_calls):
    server.add_snapshot("dumps", JANUARY, create_toy_parts())
    assert "first-part" in run_refresh("--first-part").stdout
    assert run_refresh("--first-part").stdout.startswith("Nothing new")
    assert "whole" in run_refresh().stdout
    assert [(len(call["dumps"]), call["complete"]) for call in build_calls] == [(1, False), (2, True)]
    first_part_call, whole_call = build_calls
    assert [Path(title).name.partition("multistream-")[2] for title in first_part_call["titles"]] == [
        "index1.txt-p1p500.bz2",
        "index2.txt-p501p1000.bz2",
    ]
    assert whole_call["titles"] is None
    server.add_snapshot("dumps", FEBRUARY, create_toy_parts())
    result = run_refresh("--first-part")
    assert (result.exit_code, "Omit --first-part" in result.stderr, link_news()[0]) == (1, True, JANUARY)


def test_a_first_part_is_built_without_an_incomplete_index(server, empty_home, run_refresh, build_calls):
    server.add_snapshot("dumps", JANUARY, create_toy_parts())
    del server.files[next(path for path in server.files if "index2" in path)]
    result = run_refresh("--first-part")
    assert (result.exit_code, "without the title index" in result.stderr, build_calls[0]["titles"]) == (0, True, None)


def test_a_published_model_that_no_longer_loads_is_rebuilt(server, home, run_refresh):
    server.add_snapshot("dumps", DECEMBER, create_toy_parts())
    expected = link_news()
    update_json(home / "current/model/model.json", format_version=999)
    assert run_refresh().stdout.startswith("Published")
    assert link_news() == expected
    assert run_refresh().stdout.startswith("Nothing new")
    assert "999" in run_command("rollback").stderr


def test_a_rollback_lasts_until_the_next_snapshot(server, home, run_refresh):
    assert "no earlier build" in run_command("rollback").stderr
    expected = link_news()
    server.add_snapshot("dumps", JANUARY, create_toy_parts())
    run_refresh()
    january_name = (home / "current").resolve().name
    assert (run_command("rollback").exit_code, link_news()) == (0, expected)
    assert "was rolled back" in run_refresh().stdout
    assert f"Name one of: {january_name}" in run_command("rollback", "../elsewhere").stderr
    assert (run_command("rollback", january_name).exit_code, link_news()[0]) == (0, JANUARY)
    run_command("rollback")

    server.add_snapshot("dumps", FEBRUARY, create_toy_parts())
    run_refresh()
    assert get_states() == [(FEBRUARY, "current"), (DECEMBER, "accepted")]


def test_old_and_abandoned_builds_are_removed_but_no_user_file(server, home, run_refresh):
    copy = shutil.copytree(home / "current", home / "builds/my copy")
    december = (home / "current").resolve()
    user_files = [december / "notes.txt", december / "model/mine.npy", home / "builds/2020-01-01-whole-00000000/a.txt"]
    for path in user_files:
        path.parent.mkdir(exist_ok=True)
        path.write_text("mine")
    server.faults[server.add_snapshot("dumps", "2026-12-20", create_toy_parts())[0]] = [Fault(404)]
    run_refresh()
    for day in (JANUARY, FEBRUARY):
        server.add_snapshot("dumps", day, create_toy_parts())
        run_refresh("--keep", 2)
    assert get_states() == [(FEBRUARY, "current"), (JANUARY, "accepted")]
    assert {stats.parent for stats in home.resolve().glob("builds/*/stats")} == {copy, (home / "current").resolve()}
    assert not list(home.glob("builds/2026-12-20*"))
    assert [path.read_text() for path in user_files] == ["mine"] * 3


@pytest.mark.parametrize(
    ("option", "content", "message"),
    [
        ("--gold", '{"id": "1", "text": "東京"}', "nothing to adapt to"),
        ("--settings", "min_pair_docs = 0", "min_pair_docs"),
        ("--profile", "memory 4g", "line 1"),
        ("--siteinfo", "<html>", "file"),
    ],
)
def test_invalid_options_fail_before_the_download(server, empty_home, run_refresh, tmp_path, option, content, message):
    paths = server.add_snapshot("dumps", JANUARY, create_toy_parts())
    (tmp_path / "file").write_text(content, "utf-8")
    result = run_refresh(option, tmp_path / "file")
    assert (result.exit_code, message in result.stderr, server.list_downloads(paths[0])) == (1, True, [])

"""One real refresh, killed at each stage in turn."""

import signal
import subprocess
import sys
import threading

import psutil
import pytest

from extractor.stats.manifest import read_manifest
from tests.jobs.refresh.loopback import Fault
from tests.jobs.refresh.toy import (
    COMMAND,
    DECEMBER,
    JANUARY,
    create_toy_parts,
    get_states,
    link_news,
    run_command,
    run_subprocess,
)

pytestmark = pytest.mark.spark

KILL_IN_CALL_SCRIPT = """
import os, sys
from unittest.mock import patch
from jobs.cli import main
patch(sys.argv.pop(1), lambda *args, **kwargs: os.kill(os.getpid(), 9)).start()
main()
"""


def kill_after_line(server, expected_line):
    """Kill only the command's own process, as a user would. Its children must exit by themselves."""
    with subprocess.Popen([*COMMAND, "refresh", "--mirror", server.url], stderr=subprocess.PIPE, text=True) as process:
        assert any(expected_line in line for line in process.stderr)
        concurrent_result = run_command("refresh")
        children = psutil.Process(process.pid).children(recursive=True)
        process.kill()
    assert (concurrent_result.exit_code, "Another refresh is running" in concurrent_result.output) == (0, True)
    _, running = psutil.wait_procs(children, timeout=30)
    assert not [child for child in running if child.status() != psutil.STATUS_ZOMBIE]


def kill_in_call(server, function_name):
    command = [sys.executable, "-c", KILL_IN_CALL_SCRIPT, function_name]
    result = run_subprocess("refresh", "--mirror", server.url, command=command)
    assert result.returncode == -signal.SIGKILL, result.stderr
    return result.stderr


def test_a_kill_loses_neither_the_published_model_nor_finished_work(server, home):
    first, second = server.add_snapshot("exports", JANUARY, create_toy_parts("主な産地は", "最大の産地は"))
    expected, december = link_news(), (home / "current").resolve()

    server.faults[second] = [Fault(truncate_at=100, release=(release := threading.Event()))]
    kill_after_line(server, "Downloaded")
    release.set()
    assert link_news() == expected

    kill_after_line(server, "vocabulary: started")
    assert link_news() == expected
    assert len(server.list_downloads(first)) == 1
    download_count = len(server.list_downloads(second))

    log = kill_in_call(server, "numpy.save")  # while the model is written
    assert link_news() == expected
    assert "articles: resumed from a checkpoint" in log

    log = kill_in_call(server, "jobs.refresh.criteria.find_f_drop")
    assert link_news() == expected
    assert ("Building" in log, "Training" in log) == (False, True)

    log = kill_in_call(server, "pathlib.Path.symlink_to")
    assert link_news() == expected
    assert "Training" not in log

    kill_in_call(server, "jobs.refresh.cleanup.find_foreign_entry")
    assert link_news()[0] == JANUARY

    assert run_command("refresh").output.startswith("Nothing new")
    assert (len(server.list_downloads(first)), len(server.list_downloads(second))) == (1, download_count)
    assert {path.name for path in (home / "current").iterdir()} == {"build.json", "model", "stats"}
    assert {path.name for path in december.iterdir()} == {"build.json", "model"}
    manifest = read_manifest(home / "current/stats")
    assert (manifest.counts["articles"], manifest.counts["reused_articles"], manifest.complete) == (72, 70, True)
    assert get_states() == [(JANUARY, "current"), (DECEMBER, "accepted")]

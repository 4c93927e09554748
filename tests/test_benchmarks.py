"""The table of interfaces must keep running, and must name every command. No time is asserted."""

import subprocess
import sys
from pathlib import Path

from extractor.cli.main import COMMANDS

ROOT = Path(__file__).parents[1]
SCRIPT = ROOT / "scripts/benchmark_interfaces.py"


def test_the_table_has_a_row_for_every_command(monkeypatch):
    monkeypatch.syspath_prepend(SCRIPT.parent)
    import benchmark_interfaces

    timed = {name.split("`")[1].split()[0] for name in benchmark_interfaces.COMMANDS}
    assert timed >= {*COMMANDS, "build", "refresh"}


def test_a_row_is_timed_on_two_sizes(tmp_path):
    (tmp_path / "site").mkdir()
    (tmp_path / "site/a.md").write_text("# 東京駅\n\n" + "東京駅を出た。" * 100)
    (tmp_path / "corpus.jsonl").write_text(
        '{"text": "東京駅", "anchors": [{"start": 0, "end": 3, "title": "東京駅"}]}\n'
    )
    command = [sys.executable, SCRIPT, "work", "--dump", ROOT / "jobs/demo/toy-dump.xml", "--site", "site"]
    command += ["--corpus", "corpus.jsonl", "--only", "`score`"]
    result = subprocess.run(command, cwd=tmp_path, capture_output=True, text=True, check=False)
    assert result.returncode == 1 and "predictions.jsonl" in result.stderr  # an earlier row writes it

    line_counts = []
    for directory in (tmp_path / "work/small", tmp_path / "work/large"):
        (directory / "predictions.jsonl").write_bytes(corpus := (directory / "corpus.jsonl").read_bytes())
        line_counts.append(corpus.count(b"\n"))
    rows = subprocess.check_output(command, cwd=tmp_path, text=True).splitlines()[2:]
    assert line_counts == [1000, 10_000]
    assert [(row.split(" | ")[0], row.count(" | ")) for row in rows] == [("| `score`", 4)]

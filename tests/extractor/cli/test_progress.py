import os
import subprocess
import sys
from contextlib import suppress

import pytest

# The spinner starts at once, and the work waits for it.
MAIN = """
import threading
from extractor.cli import progress
from extractor.cli.main import main

progress.STATUS_DELAY_SECONDS = 0
start = threading.Timer.start
threading.Timer.start = lambda timer: (start(timer), timer.join())
main()
"""
CORPUS = '{"text": "鈴木宗男が来た。鈴木氏は東京駅へ行った。", "passes": {"a": [[0, 4]], "b": [[0, 4]]}}\n'


def run_on_terminal(*arguments, stdout=subprocess.PIPE):
    """Return what the terminal received, and the standard output unless `stdout` is None for the terminal."""
    controller, terminal = os.openpty()
    command, environment = [sys.executable, "-c", MAIN, *arguments], os.environ | {"TERM": "xterm"}
    with subprocess.Popen(command, stdout=stdout or terminal, stderr=terminal, env=environment) as process:
        os.close(terminal)
        screen = b""
        with suppress(OSError):  # Linux reports the end of a terminal as an error
            while chunk := os.read(controller, 4096):
                screen += chunk
        output = process.communicate()[0]
    os.close(controller)
    assert process.returncode == 0, screen
    return screen.decode(), output


@pytest.mark.parametrize(
    ("arguments", "expected"),
    [
        (["link", "--model", "MODEL", "a.txt"], "Linking"),
        (["corpus", "prepare", "--model", "MODEL", "corpus.jsonl"], "documents"),
        (["corpus", "merge", "corpus.jsonl"], "Merging"),
        (["coref", "resolve", "corpus.jsonl"], "1/1"),
        (["coref", "convert", "corpus.jsonl", "--to", "conll"], "Writing"),
    ],
)
def test_progress_goes_to_a_terminal_only_and_leaves_the_output(run_command, toy_model, tmp_path, arguments, expected):
    (tmp_path / "corpus.jsonl").write_text(CORPUS)
    (tmp_path / "a.txt").write_text("東海道新幹線は東京駅を出た。")
    arguments = [toy_model if argument == "MODEL" else argument for argument in arguments]
    screen, output = run_on_terminal(*arguments)
    piped = run_command(*arguments)
    assert expected in screen and expected not in piped.stderr
    assert output == piped.stdout_bytes


def test_no_progress_is_drawn_between_results_on_a_terminal(tmp_path):
    (tmp_path / "corpus.jsonl").write_text(CORPUS)
    screen, _ = run_on_terminal("coref", "convert", tmp_path / "corpus.jsonl", "--to", "conll", stdout=None)
    assert "#begin document" in screen and "Writing" not in screen

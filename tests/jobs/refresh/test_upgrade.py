"""Builds that an earlier release published or rolled back."""

import json
import shutil
import tarfile
from pathlib import Path

import pytest

from jobs.refresh.options import RefreshOptions, compute_format_1_digest
from tests.jobs.refresh.toy import DECEMBER, FEBRUARY, JANUARY, create_toy_parts, get_states, run_command, update_json

ARCHIVE = Path(__file__).parents[2] / "stored/format-1.tar.xz"
JANUARY_NAME = "2027-01-01-whole-2afa29f1"


@pytest.fixture
def old_home(empty_home):
    """The home of release 0.2.0 after it published December and January, and rolled back."""
    with tarfile.open(ARCHIVE) as archive:
        archive.extractall(empty_home, filter="data")
    january = shutil.copytree(empty_home / "current", empty_home / "builds" / JANUARY_NAME)
    update_json(january / "build.json", name=JANUARY_NAME, dump_date=JANUARY, state="withdrawn", sequence=2)
    shutil.rmtree(empty_home / "current/stats")
    return empty_home


def test_the_digests_of_release_0_2_are_reproduced(old_home, tmp_path):
    settings, gold = tmp_path / "settings.toml", tmp_path / "gold.jsonl"
    settings.write_text("min_pair_docs = 3\n")
    gold.write_text('{"id": "1", "text": "東京", "anchors": [{"start": 0, "end": 2}]}\n', "utf-8")
    options = [{}, {"preset": "paper"}, {"settings_file": settings}, {"gold": gold}]
    digests = [compute_format_1_digest(RefreshOptions(**values), old_home / "current/model") for values in options]
    assert digests == ["38558682", "6f53f406", "657c3583", "66e39f6a"]


@pytest.mark.parametrize(("day", "message"), [(DECEMBER, "is published"), (JANUARY, f"{JANUARY_NAME} was rolled back")])
def test_published_and_rolled_back_snapshots_are_recognized(server, old_home, layout, day, message):
    server.add_snapshot(layout, day, create_toy_parts())
    result = run_command("refresh")
    assert (result.stdout[:11], message in result.stdout) == ("Nothing new", True)
    assert get_states() == [(JANUARY, "withdrawn"), (DECEMBER, "current")]


def test_a_rollback_holds_if_the_withdrawn_model_is_damaged(server, old_home):
    server.add_snapshot("dumps", JANUARY, create_toy_parts())
    (old_home / "builds" / JANUARY_NAME / "model/model.json").write_text("{")
    assert "was rolled back" in run_command("refresh").stdout


def test_records_and_status_keep_their_keys(old_home):
    record = json.loads((old_home / "current/build.json").read_bytes())
    run_command("rollback", JANUARY_NAME)
    run_command("rollback")
    assert json.loads((old_home / "current/build.json").read_bytes()) == record
    status = json.loads(run_command("status", "--json").stdout)["builds"][1]
    del record["format_version"]
    assert status == record | {"current": True, "bytes": status["bytes"], "f_metric": "mention"}


@pytest.mark.spark
@pytest.mark.parametrize(
    ("day", "options"), [(FEBRUARY, []), (DECEMBER, ["--force"]), (JANUARY, ["--preset", "paper"])]
)
def test_a_new_build_replaces_a_format_1_build(server, old_home, run_refresh, day, options):
    # Neither the recorded mention F nor the format-1 phrase count is comparable.
    update_json(old_home / "current/build.json", f_score=1.0, held_out_rank=0, counts={"articles": 72, "phrases": 999})
    server.add_snapshot("dumps", day, create_toy_parts())
    assert run_refresh(*options).stdout.startswith(f"Published {day}")
    assert get_states() == [(day, "current"), (DECEMBER, "accepted")]
    assert not (old_home / "builds" / JANUARY_NAME).exists()
    assert run_command("rollback").exit_code == 0

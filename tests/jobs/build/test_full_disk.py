"""A build on a real, small file system that is mounted for this test alone."""

import shutil
import subprocess
import sys
from pathlib import Path

import pytest

from tests.conftest import TOY_DUMP

PRIVATE_MOUNTS = ["unshare", "--map-root-user", "--mount"]
# The filler leaves space for a few small files, but not for a stage's output.
SCRIPT = """
mount -t tmpfs -o size=4m tmpfs disk && cp -r "$1" disk/stats || exit 77
build() { "$2" build --dump "$3" --out disk/stats --min-pair-docs 2; }
cat /dev/zero > disk/filler
truncate --size=-16K disk/filler
build "$@" 2> error.txt
echo $? > status.txt
cp -r disk/stats after-failure
rm disk/filler
build "$@" && cp -r disk/stats after-retry
"""


def test_a_full_disk_keeps_the_old_tables_and_the_next_run_finishes(toy_stats, read_tables, tmp_path):
    if not shutil.which("unshare") or subprocess.run([*PRIVATE_MOUNTS, "true"]).returncode:
        pytest.skip("needs Linux with user namespaces")
    (tmp_path / "disk").mkdir()
    executable = Path(sys.executable).with_name("wikianchor-jobs")
    process = subprocess.run([*PRIVATE_MOUNTS, "sh", "-c", SCRIPT, "sh", toy_stats, executable, TOY_DUMP], cwd=tmp_path)
    if process.returncode == 77:
        pytest.skip("needs permission to mount a tmpfs")

    error = (tmp_path / "error.txt").read_text()
    assert (tmp_path / "status.txt").read_text() == "1\n"
    assert "No space left on device" in error
    assert "Traceback" not in error and "\tat " not in error
    old_tables = read_tables(toy_stats)
    assert read_tables(tmp_path / "after-failure") == old_tables
    assert len(read_tables(tmp_path / "after-retry")["pairs"]) > len(old_tables["pairs"])

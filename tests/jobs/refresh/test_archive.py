import json
import subprocess
import sys
import tarfile

import pytest

from extractor import Extractor
from jobs.demo.command import NEWS
from tests.jobs.refresh.toy import DECEMBER, get_states, link_news, run_command, run_subprocess

pytestmark = pytest.mark.spark

BLOCK_SPARK_EXTRA = "import sys; sys.modules.update(pyspark=None, py4j=None, httpx=None, tenacity=None, psutil=None)"


@pytest.fixture
def archive(home, tmp_path):
    assert run_command("export", tmp_path / "jawiki.tar.gz").exit_code == 0
    return tmp_path / "jawiki.tar.gz"


def test_an_exported_model_links_without_spark_and_names_its_source(archive, tmp_path):
    subprocess.run(["tar", "xf", archive], cwd=tmp_path, check=True)
    code = f"{BLOCK_SPARK_EXTRA}; sys.modules['jobs'] = None; from extractor.cli.main import main; main()"
    command = [sys.executable, "-c", code, "link", "--model", tmp_path / "jawiki"]
    output = subprocess.run(command, input=NEWS.encode(), capture_output=True, check=True).stdout
    assert [anchor["title"] for anchor in json.loads(output)["anchors"]] == [anchor.title for anchor in link_news()[1]]
    notice = (tmp_path / "jawiki/NOTICE.txt").read_text("utf-8")
    assert "CC BY-SA" in notice
    assert "jawiki-20261201-pages-articles-multistream2.xml-p501p1000.bz2" in notice


def test_stray_files_are_not_exported(home, tmp_path):
    model = home / "current/model"
    expected = {"NOTICE.txt", *(path.name for path in model.iterdir())}
    (model / "drafts").mkdir()
    for name in ("secret.txt", "mine.npy", ".env", "drafts/a.txt"):
        (model / name).write_text("private")
    run_command("export", tmp_path / "m.tar.gz")
    with tarfile.open(tmp_path / "m.tar.gz") as archive:
        assert set(archive.getnames()) == {f"m/{name}" for name in expected}


@pytest.mark.parametrize(("name", "message"), [("model.zip", "a name like"), ("current/model/a.tar.gz", "inside")])
def test_invalid_archive_paths_are_rejected(home, name, message):
    result = run_command("export", home / name)
    assert (result.exit_code, message in result.stderr, (home / name).exists()) == (1, True, False)


def test_an_import_publishes_without_spark_and_can_be_rolled_back(archive, tmp_path, monkeypatch):
    expected = Extractor.load().extract(NEWS)
    monkeypatch.setenv("WIKIANCHOR_HOME", str(tmp_path / "recipient"))
    command = [sys.executable, "-c", f"{BLOCK_SPARK_EXTRA}; from jobs.cli import main; main()"]
    result = run_subprocess("import", archive, command=command)
    assert result.returncode == 0, result.stderr
    assert Extractor.load().extract(NEWS) == expected
    assert (run_command("import", archive).exit_code, run_command("rollback").exit_code) == (0, 0)
    assert get_states() == [(DECEMBER, "withdrawn"), (DECEMBER, "current")]


@pytest.mark.parametrize("kept_share", [0, 0.5])
def test_a_truncated_archive_changes_nothing(home, archive, kept_share):
    expected = set(home.rglob("*"))
    archive.write_bytes(archive.read_bytes()[: int(archive.stat().st_size * kept_share)])
    result = run_command("import", archive)
    assert (result.exit_code, "not a complete archive" in result.stderr, set(home.rglob("*"))) == (1, True, expected)

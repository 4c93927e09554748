import json
import shutil
from contextlib import closing
from pathlib import Path

import pytest

from extractor.dump.files import parse_dump_date
from jobs.refresh.mirror import Mirror
from tests.jobs.refresh.loopback import LoopbackMirror
from tests.jobs.refresh.toy import DECEMBER, create_toy_parts, run_command, run_subprocess


@pytest.fixture
def server(monkeypatch):
    monkeypatch.setattr("jobs.refresh.mirror.INITIAL_BACKOFF_SECONDS", 0.001)
    monkeypatch.setenv("no_proxy", "127.0.0.1")
    with LoopbackMirror() as server:
        monkeypatch.setenv("WIKIANCHOR_MIRROR", server.url)
        yield server


@pytest.fixture
def mirror(server):
    with closing(Mirror(server.url)) as mirror:
        yield mirror


@pytest.fixture(params=["dumps", "exports"])
def layout(request):
    return request.param


@pytest.fixture(scope="session")
def initial_home(tmp_path_factory):
    """The home directory after one real refresh."""
    home = tmp_path_factory.mktemp("initial") / "私の home"
    with LoopbackMirror() as server, pytest.MonkeyPatch.context() as monkeypatch:
        monkeypatch.setenv("WIKIANCHOR_HOME", str(home))
        monkeypatch.setenv("no_proxy", "127.0.0.1")
        server.add_snapshot("dumps", DECEMBER, create_toy_parts())
        result = run_subprocess("refresh", "--mirror", server.url)
    assert result.returncode == 0, result.stderr
    return home


@pytest.fixture
def empty_home(tmp_path, monkeypatch):
    monkeypatch.setenv("WIKIANCHOR_HOME", str(tmp_path / "私の home"))
    return tmp_path / "私の home"


@pytest.fixture
def home(initial_home, empty_home):
    """A home directory with December's snapshot published."""
    return shutil.copytree(initial_home, empty_home, symlinks=True)


@pytest.fixture
def build_calls(initial_home, monkeypatch):
    """Replace Spark with a copy of December's real tables, and return the arguments of each build."""
    calls = []

    def copy_tables(dumps, out, **options):
        stats = shutil.copytree(initial_home / "current/stats", Path(out.removeprefix("file:")))
        manifest = json.loads((stats / "manifest.json").read_bytes())
        manifest |= {"dump_date": parse_dump_date(dumps), "complete": options["complete"] is not False}
        (stats / "manifest.json").write_text(json.dumps(manifest))
        calls.append({"dumps": dumps, **options})

    monkeypatch.setattr("jobs.refresh.stages.launch_build", copy_tables)
    return calls


@pytest.fixture
def run_refresh(server, build_calls):
    return lambda *options: run_command("refresh", *options)

import errno
import random
import threading
import time
from email.utils import formatdate
from pathlib import Path

import pytest

from extractor.errors import WikianchorError
from jobs.refresh.download import ConnectionTracker, download_files
from jobs.refresh.mirror import MAX_ATTEMPTS
from jobs.refresh.snapshots import SnapshotFinder
from tests.jobs.refresh.loopback import Fault

PARTS = [random.Random(seed).randbytes(20_000) for seed in range(8)]


@pytest.fixture
def path(server, layout):
    return server.add_snapshot(layout, "2027-01-01", PARTS[:1])[0]


@pytest.fixture
def download_snapshot(server, mirror, tmp_path):
    """Download the newest snapshot, and assert that exactly its bytes arrived."""

    def download_snapshot():
        files = SnapshotFinder(mirror, "jawiki").find_newest().dump_files
        download_files(mirror, {file: mirror.fetch_size(file.path) for file in files}, tmp_path)
        expected = {file.name: server.files[f"/{file.path}"] for file in files}
        assert {file.name: file.read_bytes() for file in tmp_path.iterdir()} == expected

    return download_snapshot


def test_uses_at_most_three_connections_and_fetches_nothing_twice(server, layout, download_snapshot):
    paths = server.add_snapshot(layout, "2027-01-01", PARTS)
    server.delay = 0.02
    download_snapshot()
    download_snapshot()
    assert server.max_active_count <= 3
    assert [len(server.list_downloads(path)) for path in paths] == [1] * len(PARTS)


def test_a_connection_may_drop_often_if_it_makes_progress(server, path, download_snapshot):
    server.faults[path] = [Fault(truncate_at=1000)] * 15
    download_snapshot()
    assert [request.range for request in server.list_downloads(path)] == [
        None,
        *(f"bytes={n}000-" for n in range(1, 16)),
    ]


def test_a_server_that_ignores_range(server, path, download_snapshot):
    server.supports_range = False
    server.faults[path] = [Fault(truncate_at=5000), Fault(truncate_at=3000), Fault(truncate_at=9000)]
    download_snapshot()
    assert len(server.list_downloads(path)) == 4


def test_fails_without_progress_and_resumes_later(server, path, download_snapshot):
    server.supports_range = False
    server.faults[path] = [Fault(truncate_at=5000)] * (1 + MAX_ATTEMPTS)
    with pytest.raises(WikianchorError, match="Run the command again"):
        download_snapshot()
    server.supports_range = True
    download_snapshot()
    assert server.list_downloads(path)[-1].range == "bytes=5000-"


@pytest.mark.parametrize("status", [429, 500, 502, 503])
def test_transient_errors_are_retried(server, path, download_snapshot, status):
    server.faults[path] = [Fault(status=status)] * (MAX_ATTEMPTS - 1)
    download_snapshot()
    assert len(server.list_downloads(path)) == MAX_ATTEMPTS


@pytest.mark.parametrize("as_date", [False, True])
def test_waits_as_long_as_retry_after_asks(server, mirror, path, download_snapshot, monkeypatch, as_date):
    delays = []
    monkeypatch.setattr(mirror.cancelled, "wait", delays.append)
    server.faults[path] = [Fault(429, formatdate(time.time() + 600, usegmt=True) if as_date else "600")]
    download_snapshot()
    assert delays == [pytest.approx(600, abs=60)]


@pytest.mark.parametrize(
    ("fault", "message"),
    [(Fault(403), "HTTP 403.*--contact"), (Fault(404), "HTTP 404"), (Fault(429, "86400"), "Retry-After 86400 s")],
)
def test_permanent_errors_are_not_retried(server, path, download_snapshot, fault, message):
    server.faults[path] = [fault]
    with pytest.raises(WikianchorError, match=f"{path}: .*{message}"):
        download_snapshot()
    assert len(server.list_downloads(path)) == 1


def test_corrupt_bytes_restart_the_download(server, path, download_snapshot):
    server.faults[path] = [Fault(corrupt=True, truncate_at=5000)]
    download_snapshot()
    assert [request.range for request in server.list_downloads(path)] == [None, "bytes=5000-", None]


def test_a_wrong_checksum_leaves_no_file(server, path, download_snapshot, tmp_path):
    server.faults[path] = [Fault(corrupt=True)] * 2
    with pytest.raises(WikianchorError, match="checksum"):
        download_snapshot()
    assert not list(tmp_path.iterdir())


def test_a_permanent_error_cancels_the_backoff_of_the_other_files(server, layout, download_snapshot):
    waiting, failing = server.add_snapshot(layout, "2027-01-01", PARTS[:2])
    server.faults[waiting] = [Fault(429, "1000")]
    server.faults[failing] = [Fault(403)]
    with pytest.raises(WikianchorError, match="403"):
        download_snapshot()
    assert len(server.list_downloads(waiting)) <= 1


@pytest.mark.skipif(not Path("/dev/full").exists(), reason="needs /dev/full")
def test_a_full_disk_is_not_retried(server, path, download_snapshot, tmp_path):
    partial_path = tmp_path / f".{Path(path).name}.part"
    partial_path.symlink_to("/dev/full")
    with pytest.raises(OSError) as error:
        download_snapshot()
    assert (error.value.errno, len(server.list_downloads(path))) == (errno.ENOSPC, 1)
    partial_path.unlink()
    download_snapshot()


@pytest.mark.parametrize(
    "over_limit_fault", [Fault(503), Fault(429), Fault(disconnect=True)], ids=["503", "429", "closed"]
)
@pytest.mark.parametrize("limit", [1, 2])
def test_a_refused_connection_waits_for_a_free_slot(server, download_snapshot, monkeypatch, over_limit_fault, limit):
    paths = server.add_snapshot("dumps", "2027-01-01", PARTS)
    # The accepted transfers stay open until a refused one waits for them, which a backoff alone never does.
    is_waiting, wait_for_slot = threading.Event(), ConnectionTracker.wait_for_slot
    monkeypatch.setattr(ConnectionTracker, "wait_for_slot", lambda *args: is_waiting.set() or wait_for_slot(*args))
    monkeypatch.setattr("jobs.refresh.mirror.MAX_ATTEMPTS", 1)
    server.download_limit, server.over_limit_fault, server.download_gate, server.delay = (
        limit,
        over_limit_fault,
        is_waiting,
        0.02,
    )
    download_snapshot()
    assert is_waiting.is_set()
    assert server.refusal_count > 0
    assert sum(len(server.list_downloads(path)) for path in paths) == len(paths) + server.refusal_count


def test_fails_if_every_connection_is_refused(server, download_snapshot):
    server.add_snapshot("dumps", "2027-01-01", PARTS)
    server.download_limit = 0
    with pytest.raises(WikianchorError, match="HTTP 503"):
        download_snapshot()

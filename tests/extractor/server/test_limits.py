"""Ordering is proved by suspending the worker process, so no test depends on how long a request takes."""

import json
import socket
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager, suppress

import psutil
import pytest

from extractor.formats import readers
from extractor.server import link_task, scheduler

LARGE_BODY = {"text": "新幹線に乗る。" + "*a_ " * 500, "input_format": "markdown", "allow": ["新幹線"]}
HEADERS = b"POST /v1/link HTTP/1.1\r\nHost: localhost\r\nContent-Type: application/json\r\n"


@pytest.fixture
def low_cost_limits(monkeypatch):
    """Classify `LARGE_BODY` as large, which keeps the tests fast."""
    monkeypatch.setattr(scheduler, "MAX_THREAD_COST", 1000)
    monkeypatch.setattr(scheduler, "MAX_MEDIUM_COST", 2000)


def open_connection(client):
    return socket.create_connection((client.base_url.host, client.base_url.port), timeout=60)


def encode_request(body):
    content = json.dumps(body).encode()
    return HEADERS + b"Content-Length: %d\r\n\r\n" % len(content) + content


def count_queued_requests(client):
    return client.get("/health").json()["queued_requests"]


def start_worker(client):
    existing_processes = set(psutil.Process().children())
    client.post("/v1/link", json=LARGE_BODY).raise_for_status()
    [worker] = set(psutil.Process().children()) - existing_processes
    return worker


@contextmanager
def suspend_process(process):
    process.suspend()
    try:
        yield
    finally:
        with suppress(psutil.NoSuchProcess):
            process.resume()


def test_small_and_medium_requests_overtake_large_ones(start_server, reloader, wait_until, low_cost_limits, text):
    with start_server(reloader, max_queued_requests=5) as client, ThreadPoolExecutor(4) as pool:
        with suspend_process(start_worker(client)):
            futures = [pool.submit(client.post, "/v1/link", json=LARGE_BODY) for _ in range(4)]
            wait_until(lambda: count_queued_requests(client) == 4)
            for smaller_text in (text, text * 7):
                assert client.post("/v1/link", json={"text": smaller_text, "threshold": 0}).json()["anchors"]

            with open_connection(client) as connection:
                connection.sendall(encode_request(LARGE_BODY))
                wait_until(lambda: count_queued_requests(client) == 5)
                rejection = client.post("/v1/link", json=LARGE_BODY)
                assert (rejection.status_code, rejection.headers["Retry-After"]) == (503, "5")
            # A client that disconnects leaves the queue.
            wait_until(lambda: count_queued_requests(client) == 4)
            assert not any(future.done() for future in futures)
        assert [future.result().json()["anchors"][0]["text"] for future in futures] == ["新幹線"] * 4


def test_worker_errors_are_reported_and_a_dead_worker_is_replaced(start_server, reloader, wait_until, low_cost_limits):
    with start_server(reloader, max_response_bytes=3000) as client, ThreadPoolExecutor(1) as pool:
        worker = start_worker(client)
        response = client.post("/v1/link", json=LARGE_BODY | {"output_format": "html", "text": "a" * 3000})
        assert (response.status_code, "3,000 bytes" in response.text) == (422, True)
        with suspend_process(worker):
            future = pool.submit(client.post, "/v1/link", json=LARGE_BODY)
            wait_until(lambda: count_queued_requests(client) == 1)
            worker.kill()
        assert (future.result().status_code, "worker process died" in future.result().text) == (503, True)
        replacement = start_worker(client)
    wait_until(lambda: not replacement.is_running() or replacement.status() == psutil.STATUS_ZOMBIE)


def test_processing_times_out(start_server, reloader, low_cost_limits):
    with start_server(reloader, processing_timeout=0) as client:
        response = client.post("/v1/link", json=LARGE_BODY)
        assert (response.status_code, "more than 0 seconds" in response.text) == (503, True)
        assert count_queued_requests(client) == 0


def test_oversized_response_is_rejected_before_rendering(start_server, reloader, monkeypatch):
    monkeypatch.setattr(link_task, "_build_record", None)
    body = {"text": "新幹線。" * 100, "allow": ["新幹線"], "every_mention": True, "output_format": "tsv"}
    with start_server(reloader, max_response_bytes=100_000) as client:
        response = client.post("/v1/link", json=body | {"id": "a" * 1000})
    assert (response.status_code, "exceed 100,000 bytes" in response.text) == (422, True)


@pytest.mark.parametrize(
    "partial_request",
    [b"Content-Length: 1001\r\n\r\n", b"Transfer-Encoding: chunked\r\n\r\n30000\r\n" + b" " * 1001],
    ids=["declared", "chunked"],
)
def test_oversized_body_is_rejected_before_it_ends(start_server, reloader, partial_request):
    with start_server(reloader, max_body_bytes=1000) as client, open_connection(client) as connection:
        connection.sendall(HEADERS + partial_request)
        assert connection.recv(100).startswith(b"HTTP/1.1 413")


@pytest.mark.parametrize(
    ("partial_request", "expected_status"),
    [
        (b"", b""),
        (HEADERS, b""),
        (HEADERS + b"Content-Length: 100\r\n\r\n{", b"408"),
        (HEADERS + b"Transfer-Encoding: chunked\r\n\r\n1\r\n{\r\n", b"408"),
        (encode_request({"text": ""}) + HEADERS, b"200"),
    ],
    ids=["nothing", "headers", "body", "chunked", "second request"],
)
def test_stalled_upload_is_closed(start_server, reloader, wait_until, partial_request, expected_status):
    with start_server(reloader, transfer_timeout=0.3) as client, open_connection(client) as connection:
        connection.sendall(partial_request)
        with connection.makefile("rb") as stream:
            assert stream.read()[9:12] == expected_status


def test_stalled_download_is_closed(start_server, reloader, wait_until, monkeypatch):
    monkeypatch.setattr(scheduler, "run_link_task", lambda *arguments: b" " * 30_000_000)
    with start_server(reloader, transfer_timeout=0.3) as client, open_connection(client) as connection:
        connection.sendall(encode_request({"text": ""}))
        assert connection.recv(12) == b"HTTP/1.1 200"
        wait_until(lambda: not client.server.server_state.connections)


def test_oversized_markup_is_rejected_before_parsing(start_server, reloader, monkeypatch):
    monkeypatch.setattr(readers, "load_syntax", None)
    monkeypatch.setattr(scheduler, "MAX_THREAD_COST", 10**9)
    with start_server(reloader, max_body_bytes=30_000_000) as client:
        response = client.post("/v1/link", json={"text": "*" * (readers.MAX_MARKUP_LENGTH + 1), "format": "markdown"})
    assert (response.status_code, f"{readers.MAX_MARKUP_LENGTH:,}" in response.text) == (422, True)

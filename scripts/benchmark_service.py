"""Benchmarks `wikianchor serve`: latency from one client, under many clients, and beside large requests.

    python scripts/benchmark_service.py --model MODEL --articles FILE.jsonl

It starts its own server on a free loopback port and connects to nothing else.
"""

import re
import subprocess
import sys
import threading
import time
from collections import Counter
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor, wait
from contextlib import closing, contextmanager
from http.client import HTTPConnection, HTTPException
from itertools import cycle, islice
from pathlib import Path

import click
import numpy as np
import orjson
import psutil

from extractor.cli.base import PlainCommand
from extractor.corpus.jsonl import read_documents
from extractor.errors import WikianchorError

HOST = "127.0.0.1"
MAX_TEXT_COUNT = 200
MEMORY_SAMPLE_COUNT = 6
# Just under the default body limit, and slow to parse.
LARGE_BODY = orjson.dumps({"text": "*a_ " * 490_000, "input_format": "markdown"})


@contextmanager
def start_server(model: Path, workers: int) -> Iterator[tuple[psutil.Process, int]]:
    command = [sys.executable, "-c", "from extractor.cli.main import main; main()", "serve", "--model", str(model)]
    command += ["--host", HOST, "--port", "0", "--workers", str(workers)]
    with subprocess.Popen(command, stderr=subprocess.PIPE, text=True) as server:
        assert server.stderr
        try:
            log = ""
            for line in server.stderr:
                log += line
                address = re.search(r"running on http://[\d.]+:(\d+)", log)
                if address and log.count("startup complete") == workers:
                    break
            else:
                raise WikianchorError(f"The server did not start.\n{log}")
            threading.Thread(target=sys.stderr.writelines, args=[server.stderr], daemon=True).start()
            yield psutil.Process(server.pid), int(address[1])
        finally:
            server.terminate()
            server.wait()


def send_request(connection: HTTPConnection, body: bytes) -> tuple[bytes, float]:
    """Return the response body and the latency in milliseconds."""
    start_time = time.perf_counter()
    connection.request("POST", "/v1/link", body, {"Content-Type": "application/json"})
    response = connection.getresponse()
    response_body = response.read()
    if response.status != 200:
        raise HTTPException(f"{response.status}: {response_body!r}")
    return response_body, 1000 * (time.perf_counter() - start_time)


def send_requests_until(
    port: int, cases: list[tuple[bytes, bytes]], deadline: float
) -> tuple[Counter[str], list[float]]:
    outcomes: Counter[str] = Counter()
    latencies = []
    with closing(HTTPConnection(HOST, port, timeout=30)) as connection:
        for body, expected_body in cycle(cases):
            if time.monotonic() >= deadline:
                break
            try:
                response_body, milliseconds = send_request(connection, body)
            except OSError, HTTPException:
                outcomes["errors"] += 1
                break
            outcomes["mismatched"] += response_body != expected_body
            latencies.append(milliseconds)
    return outcomes, latencies


def measure_beside_large_requests(port: int, body: bytes, large_request_count: int) -> dict[str, float]:
    """Time `body` ten times a second for as long as the large requests take."""

    def send_once(request_body: bytes) -> float:
        with closing(HTTPConnection(HOST, port, timeout=600)) as connection:
            return send_request(connection, request_body)[1]

    latencies = []
    with ThreadPoolExecutor(large_request_count) as pool:
        futures = [pool.submit(send_once, LARGE_BODY) for _ in range(large_request_count)]
        while wait(futures, timeout=0.1).not_done:
            latencies.append(send_once(body))
    return {
        "large_requests": large_request_count,
        "slowest_large_request_ms": round(max(future.result() for future in futures)),
        "requests": len(latencies),
        **compute_percentiles(latencies),
    }


def compute_percentiles(latencies: list[float]) -> dict[str, float]:
    return {f"p{rank}_ms": round(float(np.percentile(latencies, rank)), 2) for rank in (50, 99, 100) if latencies}


def measure_private_megabytes(server: psutil.Process) -> float:
    """Exclude the memory-mapped tables, which processes share and the kernel can evict."""
    usages = [process.memory_info() for process in (server, *server.children(recursive=True))]
    return round(sum(usage.rss - getattr(usage, "shared", 0) for usage in usages) / 1e6, 1)


def measure_cpu_seconds(server: psutil.Process) -> float:
    return sum(sum(process.cpu_times()[:2]) for process in (server, *server.children(recursive=True)))


@click.command(cls=PlainCommand, help=__doc__, context_settings={"show_default": True})
@click.option("--model", type=click.Path(exists=True, path_type=Path), required=True)
@click.option("--articles", type=click.Path(path_type=Path), required=True, help="JSON Lines that supplies the texts.")
@click.option("--characters", type=click.IntRange(1, 100_000), default=1000, help="Length of each text.")
@click.option("--requests", type=click.IntRange(1, 20_000), default=2000, help="Requests from the single client.")
@click.option("--clients", type=click.IntRange(1, 64), default=32)
@click.option("--seconds", type=click.IntRange(1, 300), default=60)
@click.option("--workers", type=click.IntRange(1, 16), default=1)
@click.option("--large-requests", type=click.IntRange(0, 16), default=4, help="Concurrent 2 MB Markdown requests.")
def main(
    model: Path,
    articles: Path,
    characters: int,
    requests: int,
    clients: int,
    seconds: int,
    workers: int,
    large_requests: int,
) -> None:
    text = "\n".join(document.text for document in read_documents(articles))
    starts = range(0, len(text) - characters + 1, characters)[:MAX_TEXT_COUNT]
    if not starts:
        raise WikianchorError(f"{articles} has fewer than {characters:,} characters of text.")
    bodies = [orjson.dumps({"text": text[start : start + characters]}) for start in starts]

    with start_server(model, workers) as (server, port):
        with closing(HTTPConnection(HOST, port, timeout=30)) as connection:
            serial = [send_request(connection, body) for body in islice(cycle(bodies), requests)]
        cases = [(body, response_body) for body, (response_body, _) in zip(bodies, serial, strict=False)]
        start_time, cpu_before = time.monotonic(), measure_cpu_seconds(server)
        with ThreadPoolExecutor(clients) as pool:
            # Each client starts at another text, so that a response sent to the wrong client is detected.
            futures = [
                pool.submit(send_requests_until, port, cases[n:] + cases[:n], start_time + seconds)
                for n in range(clients)
            ]
            memory = []
            for _ in range(MEMORY_SAMPLE_COUNT):
                time.sleep(seconds / MEMORY_SAMPLE_COUNT)
                memory.append(measure_private_megabytes(server))
        elapsed, cpu = time.monotonic() - start_time, measure_cpu_seconds(server) - cpu_before
        beside_large = measure_beside_large_requests(port, bodies[0], large_requests) if large_requests else None

    outcomes = sum((future.result()[0] for future in futures), Counter[str]())
    latencies = [milliseconds for future in futures for milliseconds in future.result()[1]]
    results = {
        "one_client": {
            "requests": requests,
            "texts": len(cases),
            **compute_percentiles([latency for _, latency in serial]),
        },
        "many_clients": {
            "clients": clients,
            "requests": len(latencies),
            "per_second": round(len(latencies) / elapsed),
            "server_cpu_ms_per_request": round(1000 * cpu / max(len(latencies), 1), 2),
            **compute_percentiles(latencies),
            "errors": outcomes["errors"],
            "mismatched_responses": outcomes["mismatched"],
            "private_megabytes": memory,
        },
        "beside_large_requests": beside_large,
    }
    click.echo(orjson.dumps(results, option=orjson.OPT_INDENT_2))
    sys.exit(bool(outcomes))


if __name__ == "__main__":
    main()

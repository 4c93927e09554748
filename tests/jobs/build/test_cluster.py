"""A standalone master and two workers on loopback, whose Python has nothing installed."""

import bz2
import json
import os
import re
import shutil
import socket
import subprocess
import sys
import time
import venv
from contextlib import suppress
from pathlib import Path
from urllib.request import urlopen

import psutil
import pyspark
import pytest

from jobs.build.config import CONF
from jobs.java import find_java_home
from tests.conftest import TOY_DUMP

pytestmark = [pytest.mark.spark, pytest.mark.timeout(900)]

BIN = Path(sys.executable).parent
SPARK_HOME = Path(pyspark.__file__).parent
CAPTURE_OUTPUT = {"stdout": subprocess.PIPE, "stderr": subprocess.STDOUT, "text": True}
JOB = Path(__file__).parents[3] / "jobs" / "build_stats.py"


def get_environment():
    inherited = {name: value for name, value in os.environ.items() if not name.startswith(("PYTHONPATH", "PYSPARK"))}
    return inherited | {
        "JAVA_HOME": str(find_java_home()),
        "SPARK_HOME": str(SPARK_HOME),
        "SPARK_LOCAL_IP": "127.0.0.1",
        "PATH": f"{BIN}{os.pathsep}{os.environ['PATH']}",
        "JAVA_TOOL_OPTIONS": "-XX:TieredStopAtLevel=1 -XX:+UseSerialGC",
    }


def find_free_port():
    with socket.create_server(("127.0.0.1", 0)) as listener:
        return str(listener.getsockname()[1])


def wait_until(condition):
    while True:
        with suppress(OSError, psutil.Error):
            if result := condition():
                return result
        time.sleep(0.2)


@pytest.fixture
def cluster(tmp_path):
    port, status_port = find_free_port(), find_free_port()
    url = f"spark://127.0.0.1:{port}"
    daemons = []

    def start_daemon(role, *arguments):
        command = [
            SPARK_HOME / "bin" / "spark-class",
            f"org.apache.spark.deploy.{role}",
            "--host",
            "127.0.0.1",
            *arguments,
        ]
        with (tmp_path / f"daemon{len(daemons)}.log").open("w") as log:
            daemons.append(psutil.Popen(command, env=get_environment(), cwd=tmp_path, stdout=log, stderr=log))

    def get_status():
        with urlopen(f"http://127.0.0.1:{status_port}/json/") as response:
            return json.load(response)

    try:
        start_daemon("master.Master", "--port", port, "--webui-port", status_port)
        wait_until(get_status)
        for name in ("first", "second"):
            start_daemon(
                "worker.Worker",
                "--cores",
                "1",
                "--memory",
                "1g",
                "--webui-port",
                "0",
                "--work-dir",
                tmp_path / name,
                url,
            )
        wait_until(lambda: get_status()["aliveworkers"] == 2)
        yield url, daemons[1:]
    finally:
        for process in [member for daemon in daemons for member in (daemon, *daemon.children(recursive=True))]:
            with suppress(psutil.Error):
                process.kill()


def test_a_cluster_that_loses_an_executor_builds_the_same_tables(cluster, toy_stats, read_tables, tmp_path):
    url, workers = cluster
    venv.create(tmp_path / "empty-venv")
    subprocess.run([BIN / "wikianchor-jobs", "pack", "wikianchor.tar"], cwd=tmp_path, check=True)
    store = tmp_path / "store"
    store.mkdir()
    header, *pages, footer = re.split(rb"(?=<page>|</mediawiki>)", TOY_DUMP.read_bytes())
    first, second = (b"".join([header, *part, footer]) for part in (pages[:60], pages[60:]))
    (store / "first.xml").write_bytes(first)
    (store / "second.xml.bz2").write_bytes(bz2.compress(second))
    properties = {
        "spark.executorEnv.PYTHONPATH": "packages",
        "spark.pyspark.python": tmp_path / "empty-venv" / "bin" / "python",
        "spark.pyspark.driver.python": sys.executable,
        "spark.executor.cores": 1,
        "spark.executor.memory": "1g",
        "spark.sql.files.maxPartitionBytes": "16k",
        "spark.ui.enabled": "false",
        # Only Hadoop can open a viewfs: URI, so a task that touched a path on its own would fail.
        "spark.hadoop.fs.viewfs.mounttable.test.link./store": store.as_uri(),
    }
    command = [BIN / "spark-submit", "--master", url, "--properties-file", CONF / "cluster.conf"]
    command += [
        "--archives",
        "wikianchor.tar#packages",
        *(f"--conf={name}={value}" for name, value in properties.items()),
    ]
    command += [JOB, "--dump", "viewfs://test/store/*.xml*", "--out", "viewfs://test/store/stats"]

    with subprocess.Popen(command, cwd=tmp_path, env=get_environment(), **CAPTURE_OUTPUT) as job:
        lines = []
        for line in job.stdout:
            lines.append(line)
            if line.startswith("counts: started"):
                executors = wait_until(
                    lambda: [child for worker in workers for child in worker.children() if child.children()]
                )
                executors[0].kill()

    assert job.returncode == 0, "".join(lines)
    assert len(list(tmp_path.glob("*/app-*/*/stderr"))) == 3, "a third executor replaces the killed one"
    assert read_tables(store / "stats") == read_tables(toy_stats)
    for directory in ("first", "second"):
        shutil.rmtree(tmp_path / directory, ignore_errors=True)
    (tmp_path / "wikianchor.tar").unlink()


def test_spark_submit_reports_an_invalid_dump_in_one_line(tmp_path):
    (tmp_path / "truncated.xml").write_bytes(TOY_DUMP.read_bytes()[:9000])
    command = [BIN / "spark-submit", JOB, "--dump", "truncated.xml", "--out", "stats"]
    job = subprocess.run(command, cwd=tmp_path, env=get_environment(), **CAPTURE_OUTPUT)
    assert job.returncode == 1
    assert f"Error: {tmp_path}/truncated.xml is truncated" in job.stdout
    assert "Traceback" not in job.stdout
    assert "FutureWarning" not in job.stdout
    assert not (tmp_path / "stats").exists()

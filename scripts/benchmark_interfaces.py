"""Times every command and API on real inputs of two sizes, one ten times the other, and prints one table.

    python scripts/benchmark_interfaces.py WORK --dump DUMP --site MARKDOWN_DIRECTORY --corpus CORPUS.jsonl

Each row is a new process, so its start-up is included. Rows read the outputs of earlier ones, which stay in WORK.
"""

import os
import re
import shlex
import subprocess
import sys
import tempfile
import time
from contextlib import closing, suppress
from http.client import HTTPConnection
from pathlib import Path

import click
import orjson
import psutil
from benchmark_inputs import Sources, write_inputs
from benchmark_service import HOST, send_request, start_server

from extractor import Extractor

DIVISOR_BY_SIZE = {"small": 10, "large": 1}
SAMPLE_INTERVAL_SECONDS = 0.25
# Both sizes are linked with the model of the whole dump, so that only the input grows.
MODEL = "--model ../large/model"
API = shlex.join(["python", "-c", "import sys, benchmark_interfaces as module; getattr(module, sys.argv[1])()"])

# Shell commands, run in the directory of one size.
COMMANDS = {
    "`build`, dump": "wikianchor-jobs build --dump dump.xml.bz2 --out stats",
    "`train`": "wikianchor train --stats stats --out model",
    "`cv`": "wikianchor cv --stats stats",
    "`cv --report`": "wikianchor cv --stats stats --report report",
    "`refresh`, dump": "WIKIANCHOR_HOME=$(mktemp -dp .) wikianchor-jobs refresh --dump dump.xml.bz2",
    "`suggest`, dump": "wikianchor suggest dump.xml.bz2 --model model --out suggestions.jsonl",
    "`build`, site": "wikianchor-jobs build --site site --out site-stats",
    "`train`, site": "wikianchor train --stats site-stats --out site-model",
    "`suggest`, site": "wikianchor suggest site --model site-model --out suggestions.jsonl",
    "`link --out-dir`, site": "wikianchor link site --model site-model --out-dir linked-site",
    "`link --diff`, site": "wikianchor link site --model site-model --diff",
    "`link --in-place`, site": "wikianchor link site --model site-model --in-place",
    "`unlink`, site": "wikianchor unlink site --in-place",
    "`link`, one text file": f"wikianchor link {MODEL} large.txt",
    "`link`, one HTML file": f"wikianchor link {MODEL} large.html --format html",
    "`link`, one wikitext file": f"wikianchor link {MODEL} large.wiki --format wikitext",
    "`link`, one Markdown file": f"wikianchor link {MODEL} large.md --in-place",
    "`unlink`, that file edited": "sed -i 's/、/，/g' large.md && wikianchor unlink large.md --in-place",
    "`link`, small files": f"wikianchor link {MODEL} files",
    "`link`, JSON Lines": f"wikianchor link {MODEL} documents.jsonl",
    "`link --jobs 0`, JSON Lines": f"wikianchor link {MODEL} documents.jsonl --jobs 0",
    "`link`, pipe": f"cat documents.jsonl | wikianchor link {MODEL} --input-format jsonl",
    "`link --explain`": f"wikianchor link {MODEL} documents.jsonl --explain",
    "`link`, corpus": f"wikianchor link {MODEL} corpus.jsonl --out predictions.jsonl",
    "`lookup`, one phrase at both sizes": f"wikianchor lookup {MODEL} 日本",
    "`Extractor.extract`": f"{API} call_extract",
    "`Extractor.extract_many`": f"{API} call_extract_many",
    "`serve`, one client": f"{API} call_service",
    "`score`": "wikianchor score corpus.jsonl predictions.jsonl",
    "`corpus prepare`": f"wikianchor corpus prepare {MODEL} corpus.jsonl -o prepared.jsonl",
    "`corpus export`": "wikianchor corpus export prepared.jsonl -o tasks.json",
    "`corpus report`": "wikianchor corpus report prepared.jsonl",
    "`corpus disagreements`": "wikianchor corpus disagreements prepared.jsonl",
    "`corpus merge`": "wikianchor corpus merge prepared.jsonl -o gold.jsonl",
    "`coref resolve`": "wikianchor coref resolve documents.jsonl -o chains.sgml",
    "`coref validate`": "wikianchor coref validate chains.sgml",
    "`coref convert`": "wikianchor coref convert chains.sgml -o chains.conll",
    "`coref score`": "wikianchor coref score chains.sgml chains.conll",
    "`coref view`": "wikianchor coref view chains.sgml -o chains.html",
}


def read_texts() -> list[str]:
    return [orjson.loads(line)["text"] for line in Path("documents.jsonl").read_bytes().splitlines()]


def call_extract() -> None:
    click.echo(sum(map(len, map(Extractor.load("../large/model").extract, read_texts()))))


def call_extract_many() -> None:
    click.echo(sum(map(len, Extractor.load("../large/model").extract_many(read_texts()))))


def call_service() -> None:
    with start_server(Path("../large/model"), 1) as (_, port), closing(HTTPConnection(HOST, port)) as connection:
        for text in read_texts():
            send_request(connection, orjson.dumps({"text": text}))


def measure_memory(process: psutil.Process) -> int:
    """Return the bytes of `process` and its descendants, with shared pages counted once."""
    byte_count = 0
    with suppress(psutil.Error):
        for member in (process, *process.children(recursive=True)):
            with suppress(psutil.Error):
                byte_count += member.memory_full_info().pss
    return byte_count


def measure_command(command: str, directory: Path) -> tuple[float, int]:
    """Return the wall seconds and the peak memory of a shell command."""
    environment = os.environ | {
        "PATH": os.pathsep.join([str(Path(sys.executable).parent), os.environ["PATH"]]),
        "PYTHONPATH": str(Path(__file__).parent.resolve()),
    }
    with tempfile.TemporaryFile("w+") as log:
        start_time, peak_memory = time.monotonic(), 0
        process = psutil.Popen(
            command, shell=True, cwd=directory, env=environment, stdout=subprocess.DEVNULL, stderr=log
        )
        while process.returncode is None:
            peak_memory = max(peak_memory, measure_memory(process))
            with suppress(psutil.TimeoutExpired):
                process.wait(SAMPLE_INTERVAL_SECONDS)
        if process.returncode:
            log.seek(0)
            raise click.ClickException(f"`{command}` exited with status {process.returncode}:\n{log.read()}")
        return time.monotonic() - start_time, peak_memory


@click.command(help=__doc__)
@click.argument("work", type=click.Path(file_okay=False, path_type=Path))
@click.option("--dump", required=True, type=click.Path(exists=True, path_type=Path), help="A Japanese XML dump.")
@click.option("--site", required=True, type=click.Path(exists=True, path_type=Path), help="A directory of Markdown.")
@click.option("--corpus", required=True, type=click.Path(exists=True, path_type=Path), help="With anchors and passes.")
@click.option("--only", default="", metavar="REGEX", help="Time only these rows again, in the WORK of an earlier run.")
def main(work: Path, dump: Path, site: Path, corpus: Path, only: str) -> None:
    for size, divisor in DIVISOR_BY_SIZE.items():
        if not (work / size).exists():
            write_inputs(Sources(dump, site, corpus), work / size, divisor)
    click.echo(
        "| Interface | Seconds | At 10 times the size | Memory MB | At 10 times the size |\n|---|--:|--:|--:|--:|"
    )
    for name, command in COMMANDS.items():
        if re.search(only, name):
            seconds, memory = zip(*(measure_command(command, work / size) for size in DIVISOR_BY_SIZE), strict=True)
            cells = [*(f"{value:,.1f}" for value in seconds), *(f"{value / 1e6:,.0f}" for value in memory)]
            click.echo(f"| {name} | {' | '.join(cells)} |")


if __name__ == "__main__":
    main()

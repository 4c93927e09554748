"""Time a build stage by stage, and optionally its lower bound, training and wikipedia2vec in the same run."""

import bz2
import shutil
import subprocess
import sys
import threading
import time
from collections.abc import Callable, Sequence
from concurrent.futures import ProcessPoolExecutor
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path

import click
import indexed_bzip2
import psutil
import pyarrow.parquet as pq

from extractor.dump.files import find_dump_files
from extractor.languages.ja import tokenizer
from extractor.stats.manifest import read_manifest
from extractor.text.normalization import normalize_phrase
from jobs.build.spark.resources import get_core_limit

SAMPLE_INTERVAL_SECONDS = 2
BIN = Path(sys.executable).parent

type Command = Sequence[str | Path]


@dataclass
class Usage:
    wall_seconds: float = 0
    cpu_seconds: float = 0
    peak_memory: int = 0  # over all processes, with shared pages counted once
    peak_disk: int = 0  # of the work directory


def get_directory_size(directory: Path) -> int:
    with suppress(FileNotFoundError):  # the build moves files while they are listed
        return sum(file.stat().st_size for file in directory.rglob("*") if file.is_file())
    return 0


def measure_command(command: Command, work_directory: Path, first_stage: str) -> dict[str, Usage]:
    """Run `command`. A line "NAME: started" on its standard error starts the next stage."""
    process = psutil.Popen(command, stderr=subprocess.PIPE, text=True)
    stages = {first_stage: Usage()}
    cpu_seconds_by_pid: dict[int, float] = {}
    last_sample_time = time.monotonic()
    lock, has_exited = threading.Lock(), threading.Event()

    def take_sample() -> None:
        nonlocal last_sample_time
        with lock:
            usage, memory = [*stages.values()][-1], 0
            with suppress(psutil.Error):
                for member in (process, *process.children(recursive=True)):
                    with suppress(psutil.Error):
                        cpu_seconds = sum(member.cpu_times()[:2])
                        usage.cpu_seconds += cpu_seconds - cpu_seconds_by_pid.get(member.pid, 0)
                        cpu_seconds_by_pid[member.pid] = cpu_seconds
                        memory += member.memory_full_info().pss
            usage.peak_memory = max(usage.peak_memory, memory)
            usage.peak_disk = max(usage.peak_disk, get_directory_size(work_directory))
            usage.wall_seconds += time.monotonic() - last_sample_time
            last_sample_time = time.monotonic()

    def sample_until_exit() -> None:
        while not has_exited.wait(SAMPLE_INTERVAL_SECONDS):
            take_sample()

    threading.Thread(target=sample_until_exit, daemon=True).start()
    for line in process.stderr:
        click.echo(line, nl=False, err=True)
        if line.endswith(": started\n"):
            take_sample()
            stages[line.partition(":")[0]] = Usage()
    exit_status = process.wait()
    has_exited.set()
    take_sample()
    if exit_status:
        raise click.ClickException(f"{command[0]} exited with status {exit_status}.")
    return stages


def print_stages(stages: dict[str, Usage], total_name: str) -> float:
    """Print a table row for each stage and for their total. Return the total wall time."""
    usages = stages.values()
    total = Usage(
        sum(usage.wall_seconds for usage in usages),
        sum(usage.cpu_seconds for usage in usages),
        max(usage.peak_memory for usage in usages),
        max(usage.peak_disk for usage in usages),
    )
    for name, usage in (stages | {total_name: total}).items():
        click.echo(
            f"| {name} | {usage.wall_seconds:,.1f} | {usage.cpu_seconds:,.1f} "
            f"| {usage.peak_memory / 1e9:.1f} | {usage.peak_disk / 1e9:.1f} |"
        )
    return total.wall_seconds


def time_sudachi(articles_file: Path) -> float:
    """Return the CPU time of the Sudachi calls alone, on the chunks that the build passes to it."""
    texts = pq.read_table(articles_file, columns=["text"])["text"].to_pylist()
    keys = (normalize_phrase(text).lower().replace(" ", "\t") for text in texts)
    chunks = [chunk for key in keys for chunk in tokenizer._split_chunks(key)]
    tokenize = tokenizer._load_dictionary().tokenizer("A", fields={"pos"}).tokenize
    morphemes = tokenize("")
    start_time = time.process_time()
    for chunk in chunks:
        tokenize(chunk, out=morphemes)
    return time.process_time() - start_time


def time_decoder(open_file: Callable, files: list[Path]) -> float:
    start_time = time.process_time()
    for file in files:
        with open_file(str(file)) as stream:
            while stream.read(1 << 20):
                pass
    return time.process_time() - start_time


def print_floor(dump: Path, stats: Path, build_seconds: float) -> None:
    """The floor is the CPU time of Sudachi and of bzip2 decompression, divided evenly among the cores."""
    core_count = get_core_limit()
    with ProcessPoolExecutor(core_count) as executor:
        sudachi_seconds = sum(executor.map(time_sudachi, (stats / "articles").glob("*.parquet")))
    files = [file for file in find_dump_files([dump]) if file.suffix == ".bz2"]
    decoders: dict[str, Callable] = {
        "libbz2": bz2.open,
        "indexed_bzip2": lambda name: indexed_bzip2.open(name, parallelization=1),
    }
    for name, open_file in decoders.items():
        decoder_seconds = time_decoder(open_file, files)
        floor = (sudachi_seconds + decoder_seconds) / core_count
        click.echo(
            f"Floor with {name}: ({sudachi_seconds:,.1f} s of Sudachi + {decoder_seconds:,.1f} s) / {core_count} cores "
            f"= {floor:,.1f} s; the build takes {build_seconds / floor:.2f} times as long"
        )


def time_peer(peer: Path, dump: Path, directory: Path) -> float:
    """Time wikipedia2vec's steps from a dump to anchor statistics, with MeCab and every core."""
    steps: list[Command] = [
        ["build-dump-db", dump.resolve(), "db"],
        ["build-dictionary", "db", "dictionary", "--tokenizer", "mecab", "--min-entity-count", "1"],
        ["build-mention-db", "db", "dictionary", "mentions", "--tokenizer", "mecab", "--min-link-prob", "0"],
    ]
    directory.mkdir()
    start_time = time.monotonic()
    for step in steps:
        command = [peer, *step, "--pool-size", str(get_core_limit())]
        subprocess.run(command, cwd=directory, check=True, capture_output=True)
    seconds = time.monotonic() - start_time
    shutil.rmtree(directory)
    return seconds


@click.command(help=__doc__)
@click.argument("dump", type=click.Path(exists=True, path_type=Path))
@click.argument("work", type=click.Path(file_okay=False, path_type=Path))
@click.option(
    "--reuse", type=click.Path(exists=True, path_type=Path), help="Also time a build that reuses these tables."
)
@click.option("--floor", is_flag=True, help="Also time Sudachi and bzip2 alone, for a Japanese dump.")
@click.option("--train", is_flag=True, help="Also time `wikianchor train`.")
@click.option("--peer", type=click.Path(exists=True, path_type=Path), help="Also time this wikipedia2vec executable.")
def main(dump: Path, work: Path, reuse: Path | None, floor: bool, train: bool, peer: Path | None) -> None:
    work.mkdir(parents=True)
    build: Command = [BIN / "wikianchor-jobs", "build", "--dump", dump, "--out"]
    stages = measure_command([*build, work / "stats"], work, "start")
    click.echo("| Stage | Wall s | CPU s | Memory GB | Disk GB |\n|---|--:|--:|--:|--:|")
    seconds = print_stages(stages, "build")
    click.echo(f"{1000 * seconds / read_manifest(work / 'stats').counts['articles']:.2f} ms per article")
    if reuse:
        stages = measure_command([*build, work / "reused", "--reuse", reuse], work, "start")
        click.echo(f"{seconds / print_stages(stages, 'build with reuse'):.2f} times as fast with reuse")
    if floor:
        print_floor(dump, work / "stats", seconds)
    if train:
        command: Command = [BIN / "wikianchor", "train", "--stats", work / "stats", "--out", work / "model"]
        print_stages(measure_command(command, work / "model", "train"), "train")
    if peer:
        peer_seconds = time_peer(peer.resolve(), dump, work / "peer")
        click.echo(f"wikipedia2vec: {peer_seconds:,.0f} s, so the build is {peer_seconds / seconds:.2f} times as fast")


if __name__ == "__main__":
    main()

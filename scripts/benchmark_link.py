"""Time linking with any model, against bare Sudachi on the same text in the same run.

    python scripts/benchmark_link.py --model MODEL --texts news.jsonl --texts STATS --markup DUMP --markup SITE

Rates are characters for each CPU second. Private memory is read from /proc, so it needs Linux.
"""

import json
import os
import resource
import statistics
import subprocess
import sys
import tempfile
import time
from collections import deque
from collections.abc import Callable, Iterator
from functools import partial
from itertools import cycle, islice
from pathlib import Path

import click
import pyarrow.parquet as pq
import pyromark
from benchmark_inputs import read_wikitexts
from sudachipy import Dictionary

from extractor import Extractor
from extractor.corpus.jsonl import read_documents
from extractor.formats import link_documents, read_document, read_prose
from extractor.linking.options import DEFAULT_OPTIONS
from extractor.linking.queries import split_batches

LINK_COMMAND = [str(Path(sys.executable).with_name("wikianchor")), "link"]
MIN_ARTICLE_LENGTH = 5000  # characters
SUDACHI_CHUNK_LENGTH = 2000
MARKUP_STRIDE = 5  # every fifth page is timed
RUN_COUNT = 5  # of the command line, whose median is reported
SIZES = {"1 KB": 1e3, "10 KB": 1e4, "100 KB": 1e5, "1 MB": 1e6, "10 MB": 1e7}


def read_texts(source: Path) -> Iterator[str]:
    """Yield the documents of a JSON Lines file, or the long articles of a directory of tables."""
    if not source.is_dir():
        yield from (document.text for document in read_documents(source, "utf-8"))
        return
    for path in sorted((source / "articles").glob("*.parquet")):
        for batch in pq.ParquetFile(path).iter_batches(100, columns=["text"]):
            yield from (text for text in batch["text"].to_pylist() if len(text) >= MIN_ARTICLE_LENGTH)


def sample_texts(source: Path, characters: int) -> list[str]:
    """Return texts of about this length in all, the source repeating if it is shorter."""
    texts = []
    for text in cycle(read_texts(source)):
        texts.append(text)
        characters -= len(text)
        if characters <= 0:
            return texts
    raise click.ClickException(f"{source} holds no text to time.")


def create_bare_sudachi() -> Callable[[str], None]:
    """Return Sudachi at its fastest: no fields loaded, and its output reused and never read."""
    tokenizer = Dictionary().tokenizer("A", fields=set())
    morphemes = tokenizer.tokenize("")

    def tokenize(text: str) -> None:
        for start in range(0, len(text), SUDACHI_CHUNK_LENGTH):
            tokenizer.tokenize(text[start : start + SUDACHI_CHUNK_LENGTH], out=morphemes)

    return tokenize


def measure_cpu_seconds(work: Iterator[object]) -> float:
    start = time.process_time()
    deque(work, maxlen=0)
    return time.process_time() - start


def run_link(model: Path, *arguments: str | Path, **variables: str) -> tuple[float, float]:
    """Return the wall and CPU seconds of one `wikianchor link`."""
    before, start = resource.getrusage(resource.RUSAGE_CHILDREN), time.perf_counter()
    command = [*LINK_COMMAND, "--model", model, "--format", "json", *arguments]
    subprocess.run(command, stdout=subprocess.DEVNULL, env=os.environ | variables, check=True)
    wall, after = time.perf_counter() - start, resource.getrusage(resource.RUSAGE_CHILDREN)
    return wall, after.ru_utime + after.ru_stime - before.ru_utime - before.ru_stime


def measure_private_megabytes(model: Path, batch: Path) -> float:
    """Return the peak anonymous memory, which excludes the memory-mapped tables, during a batch."""
    command = [*LINK_COMMAND, "--model", str(model), "--format", "json", "--jobs", "1", str(batch)]
    peak = 0
    with subprocess.Popen(command, stdout=subprocess.DEVNULL) as process:
        while process.poll() is None:
            lines = Path(f"/proc/{process.pid}/status").read_text().splitlines()
            peak = max([peak, *(int(line.split()[1]) for line in lines if line.startswith("RssAnon"))])
            time.sleep(0.02)
    return peak / 1024


def time_batch(model: Path, extractor: Extractor, texts: list[str], batch: Path, start_up: float) -> None:
    sudachi, characters = create_bare_sudachi(), sum(map(len, texts))
    other = Extractor(extractor.model)  # each caches the targets that it has resolved
    # The machine's speed drifts, so each interface alternates with Sudachi.
    timings = [
        (
            measure_cpu_seconds(map(sudachi, part)),
            measure_cpu_seconds(extractor.extract_many(part)),
            measure_cpu_seconds(map(other.extract, part)),
        )
        for part in (texts[turn::10] for turn in range(10))
    ]
    bare, many, single = map(sum, zip(*timings, strict=True))
    batch.write_text("".join(json.dumps({"id": number, "text": text}) + "\n" for number, text in enumerate(texts)))
    runs = [
        (measure_cpu_seconds(map(sudachi, texts)), *run_link(model, "--jobs", "1", batch)) for _ in range(RUN_COUNT)
    ]
    one_wall = statistics.median(wall for _, wall, _ in runs)
    all_wall, _ = run_link(model, "--jobs", str(os.cpu_count()), batch)
    click.echo(f"  bare Sudachi: {characters / bare:,.0f} characters/s")
    for name, ratio in {
        "extract_many": bare / many,
        "extract": bare / single,
        "command line": statistics.median(baseline / cpu for baseline, _, cpu in runs),
        "command line, less start-up": statistics.median(baseline / (cpu - start_up) for baseline, _, cpu in runs),
    }.items():
        click.echo(f"  {name:<28}{ratio:.2f} of Sudachi")
    sample = texts[:100]
    density = sum(map(len, extractor.extract_many(sample))) / sum(map(len, sample))
    click.echo(f"  {1000 * density:.0f} links in 1,000 characters")
    click.echo(f"  --jobs {os.cpu_count()} takes {all_wall:.1f} s of wall time, --jobs 1 {one_wall:.1f} s")
    click.echo(f"  private memory {measure_private_megabytes(model, batch):,.0f} MB")


def time_sizes(extractor: Extractor, texts: list[str]) -> None:
    whole = "\n".join(texts).encode()
    for name, size in SIZES.items():
        length, count = int(size), max(int(1e6 / size), 1)
        pool = whole * (length * count // len(whole) + 1)
        starts = islice(range(0, len(pool), length), count)
        documents = [pool[start : start + length].decode(errors="ignore") for start in starts]
        seconds = measure_cpu_seconds(map(extractor.extract, documents))
        click.echo(
            f"  {name:>6}  {seconds / count:9.4f} s  {seconds / sum(map(len, documents)) * 1e6:.2f} µs a character"
        )


def read_markup(source: Path) -> dict[str, list[str]]:
    """Return the pages of a dump, or those of a directory of Markdown both as they are and as HTML."""
    if not source.is_dir():
        return {"wikitext": read_wikitexts(source)[::MARKUP_STRIDE]}
    pages = [path.read_text("utf-8") for path in sorted(source.rglob("*.md"))[::MARKUP_STRIDE]]
    return {"markdown": pages, "html": list(map(pyromark.html, pages))}


def render_documents(extractor: Extractor, input_format: str, output_format: str, pages: list[str]) -> Iterator[str]:
    documents = map(partial(read_document, input_format=input_format, site=extractor.site), pages)
    for batch in split_batches(documents, lambda document: len(document.text)):
        yield from (linked.render(output_format) for linked in link_documents(extractor, batch, DEFAULT_OPTIONS, False))


def time_markup(extractor: Extractor, markup: str, pages: list[str]) -> None:
    """Compare `pages` with their own prose as plain text. They are written as `markup`, and it as JSON."""
    texts = [read_prose(page, markup, extractor.site).text for page in pages]
    plain_extractor, markup_extractor = Extractor(extractor.model), Extractor(extractor.model)
    deque(render_documents(extractor, markup, markup, pages[:10]), maxlen=0)  # loads the kernels
    timings = [
        (
            measure_cpu_seconds(render_documents(plain_extractor, "text", "json", texts[turn::10])),
            measure_cpu_seconds(render_documents(markup_extractor, markup, markup, pages[turn::10])),
        )
        for turn in range(10)
    ]
    plain_seconds, markup_seconds = map(sum, zip(*timings, strict=True))
    prose_share = sum(map(len, texts)) / sum(map(len, pages))
    click.echo(f"{markup}: {plain_seconds / markup_seconds:.2f} of plain text; {prose_share:.0%} of it is prose")


@click.command(help=__doc__)
@click.option("--model", required=True, type=click.Path(exists=True, path_type=Path))
@click.option(
    "--texts",
    "sources",
    required=True,
    multiple=True,
    type=click.Path(exists=True, path_type=Path),
    help="A JSON Lines file, or a directory of tables whose long articles are used. Repeats.",
)
@click.option(
    "--markup",
    "markup_sources",
    multiple=True,
    type=click.Path(exists=True, path_type=Path),
    help="A dump, or a directory of Markdown, to compare with its prose as plain text. Repeats.",
)
@click.option("--characters", default=4_000_000, show_default=True, help="Length of each batch.")
def main(model: Path, sources: tuple[Path, ...], markup_sources: tuple[Path, ...], characters: int) -> None:
    extractor = Extractor.load(model)
    extractor.warm_up()
    megabytes = sum(path.stat().st_size for path in model.iterdir()) / 1e6
    click.echo(f"Model: {extractor.info.articles:,} articles, preset {extractor.info.preset}, {megabytes:,.0f} MB")
    with tempfile.TemporaryDirectory() as temporary_directory:
        single, batch = Path(temporary_directory, "single.txt"), Path(temporary_directory, "batch.jsonl")
        single.write_text(sample_texts(sources[0], 1)[0][:1000], "utf-8")
        wall, start_up = map(statistics.median, zip(*(run_link(model, single) for _ in range(RUN_COUNT)), strict=True))
        click.echo(f"First result, median of {RUN_COUNT}: {wall:.2f} s ({start_up:.2f} s of CPU)")
        cold_wall, _ = run_link(model, single, NUMBA_CACHE_DIR=f"{temporary_directory}/kernels")
        click.echo(f"First result with no compiled kernels: {cold_wall:.1f} s")
        for source in sources:
            texts = sample_texts(source, characters)
            click.echo(f"{source.name}: {len(texts):,} documents of {sum(map(len, texts)) // len(texts):,} characters")
            time_batch(model, extractor, texts, batch, start_up)
    for source in markup_sources:
        for markup, pages in read_markup(source).items():
            time_markup(extractor, markup, pages)
    click.echo(f"One document, cut from {sources[-1].name}:")
    time_sizes(extractor, texts)


if __name__ == "__main__":
    main()

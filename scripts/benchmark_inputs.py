"""Cuts the inputs of `benchmark_interfaces.py` from a real dump, site and corpus."""

import bz2
import shutil
from collections.abc import Iterable
from itertools import cycle, islice
from pathlib import Path
from typing import NamedTuple

import orjson
import pyromark

from extractor.dump.files import open_decompressed, read_header
from extractor.dump.pages import PAGE_END, PAGE_START
from extractor.dump.partitions import read_dump
from extractor.site import read_site
from extractor.wikitext import parse

# At the large size.
DOCUMENT_COUNT, DOCUMENT_LENGTH, FILE_LENGTH = 10_000, 500, 5_000_000


class Sources(NamedTuple):
    dump: Path
    site: Path  # a directory of Markdown
    corpus: Path  # JSON Lines with `anchors` and `passes`


def read_wikitexts(dump: Path) -> list[str]:
    return [page.wikitext for page in read_dump([dump], read_site(read_header(dump))) if page.is_article]


def write_inputs(sources: Sources, directory: Path, divisor: int) -> None:
    """Write every input to `directory`, at 1/`divisor` of the large size."""
    directory.mkdir(parents=True)
    _write_dump(sources.dump, directory / "dump.xml.bz2", divisor)
    pages = sorted(sources.site.rglob("*.md"))
    for page in pages[::divisor]:
        copy = directory / "site" / page.relative_to(sources.site)
        copy.parent.mkdir(parents=True, exist_ok=True)
        shutil.copy(page, copy)

    wikitexts, markdowns = read_wikitexts(sources.dump), [page.read_text("utf-8") for page in pages]
    texts = [parse(wikitext).text for wikitext in wikitexts]
    parts_by_suffix = {"txt": texts, "wiki": wikitexts, "md": markdowns, "html": map(pyromark.html, markdowns)}
    for suffix, parts in parts_by_suffix.items():
        (directory / f"large.{suffix}").write_text(_join_parts(parts, FILE_LENGTH // divisor), "utf-8")

    count = DOCUMENT_COUNT // divisor
    text = _join_parts(texts, count * DOCUMENT_LENGTH)
    documents = [text[index * DOCUMENT_LENGTH : (index + 1) * DOCUMENT_LENGTH] for index in range(count)]
    (directory / "files").mkdir()
    for index, document in enumerate(documents):
        (directory / "files" / f"{index}.txt").write_text(document, "utf-8")
    _write_records(({"text": document} for document in documents), directory / "documents.jsonl")
    records = map(orjson.loads, sources.corpus.read_bytes().splitlines())
    _write_records(islice(cycle(records), count), directory / "corpus.jsonl")


def _write_dump(dump: Path, path: Path, divisor: int) -> None:
    with open_decompressed(dump) as stream:
        header, _, body = stream.read().partition(PAGE_START)
    *pages, footer = (PAGE_START + body).split(PAGE_END)
    path.write_bytes(bz2.compress(header + PAGE_END.join([*pages[::divisor], footer])))


def _join_parts(parts: Iterable[str], length: int) -> str:
    """Return whole parts, repeated if they are too few, of at least `length` characters in all."""
    selected = []
    for part in cycle(parts):
        selected.append(part)
        if (length := length - len(part)) <= 0:
            break
    return "\n\n".join(selected)


def _write_records(records: Iterable[dict[str, object]], path: Path) -> None:
    path.write_bytes(b"".join(orjson.dumps(record | {"id": index}) + b"\n" for index, record in enumerate(records)))

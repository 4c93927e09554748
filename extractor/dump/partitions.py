"""Splits a dump into partitions of whole pages, which other processes can decompress and parse independently."""

from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import NamedTuple

import numpy as np

from extractor.dump.bzip2 import Block, find_blocks
from extractor.dump.files import open_decompressed, read_header, translate_decompression_errors
from extractor.dump.pages import PAGE_END, Page, check_record_size, create_truncation_error, read_page
from extractor.site import Site

DEFAULT_PARTITION_BYTES = 2 << 20


class Partition(NamedTuple):
    """Consecutive pages of one file. It can be pickled."""

    file_name: str
    segments: list[bytes | Block]  # plain XML, or bzip2 blocks that are still compressed
    is_last: bool  # it contains the end of the file


def read_dump(files: Iterable[Path], site: Site) -> Iterator[Page]:
    """Yield the pages of all namespaces in file order, in constant memory."""
    for partition in split_dump(files):
        yield from read_partition(partition, site)


def split_dump(files: Iterable[Path], partition_bytes: float = DEFAULT_PARTITION_BYTES) -> Iterator[Partition]:
    """Lazily yield partitions of about `partition_bytes`: compressed bytes for bzip2, and XML bytes otherwise."""
    for path in files:
        read_header(path)
        if path.suffix == ".bz2":
            yield from split_bzip2_file(path, str(path), partition_bytes)
        else:
            yield from _split_sequential_file(path, partition_bytes)


def read_partition(partition: Partition, site: Site) -> Iterator[Page]:
    page = None
    for record in read_records(partition):
        if page := read_page(record, partition.file_name, site):
            yield page
    if partition.is_last and page:
        raise create_truncation_error(partition.file_name)


def read_records(partition: Partition) -> Iterator[bytes]:
    """Yield the bytes between consecutive </page> tags."""
    remainder = b""
    for segment in partition.segments:
        with translate_decompression_errors(partition.file_name):
            xml = segment.decompress() if isinstance(segment, Block) else segment
        *records, remainder = (remainder + xml).split(PAGE_END)
        yield from records
        check_record_size(len(remainder), partition.file_name)
    yield remainder


def split_bzip2_file(path: Path, file_name: str, partition_bytes: float) -> Iterator[Partition]:
    """Decompress only one block for each partition, to find the </page> at which it ends."""
    with translate_decompression_errors(file_name):
        blocks = find_blocks(np.asarray(np.memmap(path, np.uint8, "r")))
        segments: list[bytes | Block] = []
        byte_count, next_boundary = 0, partition_bytes
        for block in blocks:
            byte_count += len(block.content)
            if byte_count > next_boundary and block is not blocks[-1]:
                head, tag, tail = block.decompress().partition(PAGE_END)
                if tag:
                    yield Partition(file_name, [*segments, head], False)
                    segments = [tail]
                    next_boundary += partition_bytes
                    continue
            segments.append(block._replace(content=bytes(block.content)))
        yield Partition(file_name, segments, True)


def _split_sequential_file(path: Path, partition_bytes: float) -> Iterator[Partition]:
    remainder = b""
    with open_decompressed(path) as stream, translate_decompression_errors(str(path)):
        # Reading at least as much as is buffered keeps the time linear in the size of a page.
        while chunk := stream.read(max(int(partition_bytes), len(remainder), 1)):
            head, tag, remainder = (remainder + chunk).rpartition(PAGE_END)
            if tag:
                yield Partition(str(path), [head], False)
            check_record_size(len(remainder), str(path))
    yield Partition(str(path), [remainder], True)

"""A MediaWiki XML dump, on any Hadoop file system, as the source of a build."""

from collections.abc import Iterator, Mapping, Sequence
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from pathlib import Path
from typing import Any

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc
from py4j.protocol import Py4JJavaError
from pyspark.sql import SparkSession

from extractor.dump import files as dump_files
from extractor.dump.pages import InvalidDumpError, create_truncation_error
from extractor.errors import WikianchorError
from extractor.site import read_site
from jobs.build.sources.completeness import detect_completeness
from jobs.build.sources.dump_pages import read_pages
from jobs.build.sources.dump_records import distribute_records
from jobs.build.sources.source import PageKind, SourceJob, describe_file
from jobs.build.spark.parquet import read_on_driver
from jobs.build.spark.storage import Location
from jobs.build.workspace import Counters

CHECKSUM_THREAD_COUNT = 4
# Lists of a dump's files that Wikimedia publishes beside them.
LISTING_SUFFIXES = ("dumpstatus.json", "SHA256SUMS", "sha1sums.txt", "md5sums.txt")


class DumpSource:
    def __init__(self, locations: list[Location], siteinfo: Path | None, site_settings: Mapping[str, Any]) -> None:
        self._locations = locations
        sites = [read_site(_read_header(file), siteinfo, site_settings) for file in locations]
        for file, site in zip(locations, sites, strict=True):
            if not site.is_same_site(sites[0]):
                raise WikianchorError(
                    f"{locations[0]} is a dump of {sites[0].id} ({sites[0].article_url}), but {file} of {site.id} "
                    f"({site.article_url}). Build each wiki separately."
                )
        self.site = sites[0]
        self.date = dump_files.parse_dump_date(file.name for file in locations)
        with ThreadPoolExecutor(CHECKSUM_THREAD_COUNT) as executor:
            self.files = list(executor.map(describe_file, locations))

    def create_jobs(self, directory: Location) -> Iterator[SourceJob]:
        for rows, read_records in distribute_records(self._locations, directory / "partitions"):
            yield SourceJob(rows, partial(read_pages, read_records, self.site))

    def check_index(self, index: pa.Table) -> None:
        closed_files = set(index.filter(pc.field("kind") == PageKind.END_OF_FILE)["file"].to_pylist())
        for file in map(str, self._locations):
            if file not in closed_files:
                raise create_truncation_error(file)
        page_ids = np.sort(index["page_id"].drop_null().to_numpy())
        if len(duplicates := page_ids[1:][page_ids[1:] == page_ids[:-1]]):
            files = sorted(set(index.filter(pc.field("page_id") == duplicates[0])["file"].to_pylist()))
            raise InvalidDumpError(
                f"Page id {duplicates[0]} appears twice, in {' and '.join(files)}. The parts must not overlap."
            )
        if not len(index.filter(pc.field("kind").isin([PageKind.ARTICLE, PageKind.REUSED_ARTICLE]))):
            raise InvalidDumpError(f"{', '.join(map(str, self._locations))} contains no articles.")

    def detect_completeness(self, index_directory: Location, counters: Counters) -> tuple[bool, str]:
        index = read_on_driver(index_directory, ["page_id", "timestamp"])
        return detect_completeness(self.site, [file.name for file in self.files], self._read_listing, index, counters)

    def _read_listing(self) -> str:
        files = [file for file in self._locations[0].parent.iterdir() if file.name.endswith(LISTING_SUFFIXES)]
        return "\n".join(file.read_bytes().decode(errors="replace") for file in files)


def find_dump_locations(spark: SparkSession, dumps: Sequence[str]) -> list[Location]:
    """Expand files, directories and globs into the sorted files of one dump."""
    files: dict[str, Location] = {}
    for dump in dumps:
        for file in _expand_location(Location(spark, dump)):
            if file.uri in files:
                raise dump_files.create_duplicate_error(file)
            files[file.uri] = file
    return [files[uri] for uri in sorted(files)]


def _expand_location(location: Location) -> list[Location]:
    if location.exists() and not location.is_dir():
        return [location]
    matches = [location] if location.exists() else location.expand_glob()
    if not matches:
        raise WikianchorError(f"{location}: no such file.")
    children = [file for match in matches for file in (match.iterdir() if match.is_dir() else [match])]
    files = [file for file in children if dump_files.is_dump_name(file.name) and not file.is_dir()]
    if not files:
        raise dump_files.create_no_dump_error(location)
    return files


def _read_header(file: Location) -> bytes:
    if file.name.startswith(("_", ".")):
        raise WikianchorError(f"{file}: Spark skips files whose name starts with {file.name[0]!r}. Rename it.")
    try:
        header = file.read_prefix(dump_files.HEADER_BYTES) if file.get_size() else b""
    except Py4JJavaError as error:
        raise WikianchorError(
            f"{file} is truncated, corrupt or unreadable: {error.java_exception.getMessage()}"
        ) from error
    dump_files.check_header(header, str(file))
    return header

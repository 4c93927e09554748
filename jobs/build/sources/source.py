"""The interface between an input and the `articles` stage."""

import hashlib
from collections.abc import Callable, Iterator
from enum import StrEnum
from typing import NamedTuple, Protocol

import pyarrow as pa
import xxhash
from pyspark.sql import DataFrame

from extractor.arrays import Int32Array
from extractor.site import Site
from extractor.stats.manifest import SourceFile
from jobs.build.spark.parquet import Batches
from jobs.build.spark.storage import Location
from jobs.build.workspace import Counters


class PageKind(StrEnum):
    ARTICLE = "article"
    REUSED_ARTICLE = "reused"
    REDIRECT = "redirect"
    OTHER_NAMESPACE = "other_namespace"
    END_OF_FILE = "end"


class ArticleContent(NamedTuple):
    """The visible text of an article. Links are sorted, disjoint, half-open spans of `text`."""

    text: str
    link_starts: Int32Array
    link_ends: Int32Array
    link_targets: list[str]
    is_disambiguation: bool = False
    resembles_disambiguation: bool = False
    templates: tuple[str, ...] | list[str] = ()


class SourcePage(NamedTuple):
    file_name: str
    kind: PageKind
    page_id: int | None = None
    title: str | None = None  # only of an article or a redirect
    redirect: str | None = None
    timestamp: str | None = None
    source_hash: int | None = None
    parse: Callable[[], ArticleContent] | None = None  # not called for an article that can be reused
    template: tuple[str, bool, list[str]] | None = None  # the fields of `extractor.wikitext.TemplatePage`


class SourceJob(NamedTuple):
    """The input of one Spark job, and the function that its tasks call on their rows."""

    rows: DataFrame
    read_pages: Callable[[Batches], Iterator[SourcePage]]


class Source(Protocol):
    site: Site
    files: list[SourceFile]
    date: str | None

    def create_jobs(self, directory: Location) -> Iterator[SourceJob]:
        """Yield jobs that run one after the other. `directory` is the stage's, for temporary files and own tables."""

    def check_index(self, index: pa.Table) -> None:
        """Raise if `index`, which has one row for each `SourcePage`, shows that the input is invalid."""

    def detect_completeness(self, index_directory: Location, counters: Counters) -> tuple[bool, str]:
        """Return whether the source is a whole site, and the reason."""


def hash_page(page_id: int, title: str, content: bytes) -> int:
    digest = xxhash.xxh3_64(title.encode() + b"\n", seed=page_id)
    digest.update(content)
    return int.from_bytes(digest.digest(), signed=True)


def describe_file(file: Location) -> SourceFile:
    with file.get_local_path() as path, path.open("rb") as stream:
        return SourceFile(file.name, file.get_size(), hashlib.file_digest(stream, "sha256").hexdigest())

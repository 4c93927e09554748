"""The units of work of a batch, and their results. Both are pickled for worker processes."""

import sys
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import NamedTuple

from extractor.batch.diff import get_patch_path
from extractor.batch.discovery import JSON_LINES
from extractor.batch.routes import Action, Route
from extractor.batch.sources import Source, SourceReader
from extractor.batch.undo.records import LinkRecord
from extractor.batch.undo.store import RecordStore


class Task(NamedTuple):
    route_index: int
    action: Action
    output_format: str
    source: Source | None  # None marks the end of JSON Lines or, unless `is_last`, a read that may block
    is_last: bool  # of its input file
    record: LinkRecord | None = None  # the links that earlier runs added
    patch_path: Path | None = None

    def get_length(self) -> int:
        """Return the weight in a batch. A read that may block ends the batch: the sender may be awaiting results."""
        if self.source:
            return len(self.source.text)
        return 0 if self.is_last else sys.maxsize


class Result(NamedTuple):
    route_index: int
    is_last: bool
    output: bytes | None = None  # None for a task without a source
    link_count: int = 0
    input_digest: bytes = b""  # detects an edit between reading and replacing the file
    record: LinkRecord | None = None


def read_tasks(routes: Sequence[Route], reader: SourceReader, store: RecordStore) -> Iterator[Task]:
    for index, (file, action, output_format, _) in enumerate(routes):
        stored = store.load(file.path) if action in (Action.REPLACE, Action.COPY) else None
        patch_path = get_patch_path(file) if action == Action.DIFF else None
        is_single = file.format != JSON_LINES
        for source in reader.read_sources(file):
            yield Task(index, action, output_format, source, is_single, stored and stored.record, patch_path)
        if not is_single:
            yield Task(index, action, output_format, None, is_last=True)

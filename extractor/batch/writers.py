"""Writes the results of a batch to their destinations."""

import os
from collections.abc import Callable, Iterable, Sequence
from contextlib import ExitStack
from dataclasses import dataclass, field
from pathlib import Path
from typing import BinaryIO

from click import unstyle

from extractor.batch.diff import colorize_diff
from extractor.batch.rewriting import FileSkippedError, rewrite_file
from extractor.batch.routes import Action, Route
from extractor.batch.summary import Summary
from extractor.batch.tasks import Result
from extractor.batch.undo.store import RecordStore
from extractor.file_io import STANDARD_STREAM, open_atomic_binary, replace_atomic
from extractor.formats import tsv


@dataclass(slots=True)
class ResultWriter:
    routes: Sequence[Route]
    store: RecordStore
    explain: bool
    output_directory: Path | None
    project_directory: Path | None  # holds the records of files that are passed by name
    summary: Summary = field(default_factory=Summary)

    def write_results(self, results: Iterable[Result], advance_progress: Callable[[], object]) -> None:
        with ExitStack() as stack:
            stream, link_count = None, 0
            for result in results:
                index, route = result.route_index, self.routes[result.route_index]
                link_count += result.link_count
                if route.action in (Action.RENDER, Action.DIFF):
                    stream = stream or self._open_stream(stack, route)
                    _write_output(stream, route, result)
                    is_shared = index + 1 < len(self.routes) and self.routes[index + 1].destination == route.destination
                    if result.is_last and not is_shared:
                        stack.close()
                        stream = None
                elif route.action == Action.COPY:
                    self._write_copy(route, result)
                elif route.action == Action.REPLACE and result.record:
                    self._replace_file(route, result)
                if result.is_last:
                    if route.file.path not in self.summary.skip_reasons:
                        self.summary.add_file(route.file.path, link_count)
                    link_count = 0
                if result.output is not None:
                    advance_progress()

    def _open_stream(self, stack: ExitStack, route: Route) -> BinaryIO:
        source = route.file.path if self.output_directory else self._find_most_private_input()
        stream = stack.enter_context(open_atomic_binary(route.destination, source=source))
        if route.output_format == "tsv":
            stream.write(tsv.format_header(explained=self.explain).encode())
        return stream

    def _find_most_private_input(self) -> Path | None:
        if self.routes[0].destination == STANDARD_STREAM:
            return None
        paths = (route.file.path for route in self.routes if route.file.path != STANDARD_STREAM)
        return min(paths, key=lambda path: (path.stat().st_mode & 0o004, path.stat().st_mode & 0o040), default=None)

    def _write_copy(self, route: Route, result: Result) -> None:
        assert self.output_directory is not None
        with replace_atomic(route.destination, source=route.file.path) as temporary_path:
            temporary_path.write_bytes(result.output or b"")
            self.store.save(route.destination, result.record, self.output_directory, temporary_path)

    def _replace_file(self, route: Route, result: Result) -> None:
        root = route.file.root or self.store.select_root(route.destination, self.project_directory)
        try:
            # The record is written first, so an interruption cannot leave links that `unlink` does not know.
            with rewrite_file(route.destination, result.output or b"", result.input_digest) as temporary_path:
                self.store.save(route.destination, result.record, root, temporary_path)
        except FileSkippedError as error:
            self.summary.skip_reasons[route.file.path] = str(error)


def _write_output(stream: BinaryIO, route: Route, result: Result) -> None:
    if result.output is None:
        stream.flush()  # the next read may block while the sender awaits this output
    elif route.output_format == "terminal" and not _supports_color(stream):
        stream.write(unstyle(result.output.decode()).encode())
    elif route.action == Action.DIFF and _supports_color(stream) and stream.isatty():
        stream.write(colorize_diff(result.output))
    else:
        stream.write(result.output)


def _supports_color(stream: BinaryIO) -> bool:
    return not os.environ.get("NO_COLOR") and (stream.isatty() or bool(os.environ.get("FORCE_COLOR")))

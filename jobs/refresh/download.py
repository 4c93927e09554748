"""Resumable parallel downloads. A file gets its final name only after its checksum is verified."""

import hashlib
import logging
import os
import threading
from collections.abc import Iterator, Mapping
from concurrent.futures import CancelledError, ThreadPoolExecutor, as_completed
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path

import httpx
from rich.console import Console
from rich.progress import DownloadColumn, Progress, TaskID, TransferSpeedColumn

from jobs.refresh.listings import RemoteFile
from jobs.refresh.mirror import MAX_CONNECTIONS, Mirror, MirrorError, describe_error, is_transient, parse_retry_after

logger = logging.getLogger(__name__)


def download_files(mirror: Mirror, sizes: Mapping[RemoteFile, int], directory: Path) -> list[Path]:
    """Download each key of `sizes` that `directory` lacks, and return the local paths of all."""
    directory.mkdir(parents=True, exist_ok=True)
    mirror.cancelled.clear()
    console, connections = Console(stderr=True), ConnectionTracker()
    columns = [*Progress.get_default_columns(), DownloadColumn(), TransferSpeedColumn()]
    progress = Progress(*columns, console=console, transient=True, disable=not console.is_terminal)
    try:
        with progress, ThreadPoolExecutor(MAX_CONNECTIONS) as pool:
            futures = []
            for file, size in sizes.items():
                if not (directory / file.name).exists():
                    task_id = progress.add_task(file.name, total=size)
                    transfer = Transfer(mirror, connections, file, size, directory, progress, task_id)
                    futures.append(pool.submit(transfer.run))
            try:
                for future in as_completed(futures):
                    future.result()
            except BaseException:
                mirror.cancelled.set()
                raise
    finally:
        mirror.cancelled.clear()
    return [directory / file.name for file in sizes]


class ConnectionTracker:
    """Lets a refused transfer wait for the others, because the server's connection limit is unknown."""

    def __init__(self) -> None:
        self._condition = threading.Condition()
        self._open_count = 0
        self.released_count = 0  # of the closed connections that received new bytes

    @contextmanager
    def track_connection(self, transfer: Transfer) -> Iterator[None]:
        initial_size = transfer.received_size
        with self._condition:
            self._open_count += 1
        try:
            yield
        finally:
            with self._condition:
                self._open_count -= 1
                self.released_count += transfer.received_size > initial_size
                self._condition.notify_all()

    def wait_for_slot(self, initial_count: int) -> bool:
        """Return True once `released_count` exceeds `initial_count`, or False as soon as no connection is open."""
        with self._condition:
            self._condition.wait_for(lambda: self.released_count > initial_count or not self._open_count)
            return self.released_count > initial_count


@dataclass(frozen=True, slots=True)
class Transfer:
    mirror: Mirror
    connections: ConnectionTracker
    file: RemoteFile
    size: int
    directory: Path
    progress: Progress
    task_id: TaskID

    @property
    def partial_path(self) -> Path:
        return self.directory / f".{self.file.name}.part"

    @property
    def received_size(self) -> int:
        return self.partial_path.stat().st_size

    def run(self) -> None:
        # The first pass may have resumed bytes that a crash corrupted, so a mismatch restarts the file once.
        for _ in range(2):
            self.partial_path.touch()
            while self.received_size < self.size:
                self.mirror.retry_request(self.file.path, self._request_remainder)
            if self._verify_checksum():
                self.partial_path.replace(self.directory / self.file.name)
                logger.info("Downloaded %s", self.file.name)
                return
            self.partial_path.unlink()
        raise MirrorError(
            f"{self.mirror.url}{self.file.path} failed its {self.file.algorithm} checksum twice, and was discarded. "
            "Try again later, or use another --mirror."
        )

    def _request_remainder(self) -> None:
        """Make one request. It counts as a failed attempt only if neither it nor another transfer made progress."""
        offset, released_count = self.received_size, self.connections.released_count
        try:
            with self.connections.track_connection(self):
                self._append_from(offset)
        except httpx.HTTPError as error:
            if self.received_size > offset:
                return
            if not (is_transient(error) and self.connections.wait_for_slot(released_count)):
                raise
            logger.info("%s: %s; retrying now that a connection is free", self.file.path, describe_error(error))
            self.mirror.sleep_unless_cancelled(parse_retry_after(error))
            return
        if self.received_size == offset:
            raise httpx.ReadError(f"the file ends before its {self.size} bytes")

    def _append_from(self, offset: int) -> None:
        self._raise_if_cancelled()
        headers = {"Range": f"bytes={offset}-"} if offset else {}
        with (
            self.mirror.client.stream("GET", self.file.path, headers=headers) as response,
            self.partial_path.open("ab") as output,
        ):
            response.raise_for_status()
            # A server that ignores Range sends the file from its first byte.
            position = offset if response.status_code == httpx.codes.PARTIAL_CONTENT else 0
            for chunk in response.iter_raw():
                self._raise_if_cancelled()
                output.write(chunk[max(offset - position, 0) :])
                position += len(chunk)
                self.progress.update(self.task_id, completed=max(position, offset))
                if position >= self.size:
                    break

    def _raise_if_cancelled(self) -> None:
        if self.mirror.cancelled.is_set():
            raise CancelledError

    def _verify_checksum(self) -> bool:
        with self.partial_path.open("rb") as stream:
            os.fsync(stream.fileno())
            return hashlib.file_digest(stream, self.file.algorithm).hexdigest() == self.file.checksum

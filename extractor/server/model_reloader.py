"""Holds the current model, and replaces it when a new one is published."""

import logging
import threading
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import NamedTuple

from extractor.home import resolve_model_path
from extractor.linking.extractor import Extractor

logger = logging.getLogger(__name__)


class ModelKey(NamedTuple):
    """Identifies a model on disk. It changes when the directory is replaced."""

    directory: Path
    inode: int
    modification_time_ns: int


class LoadedModel(NamedTuple):
    key: ModelKey
    extractor: Extractor


class ModelReloader:
    """A request reads `current` once, so a reload cannot change its model."""

    def __init__(self, path: Path | None = None) -> None:
        self._path = path
        self._error_message: str | None = None
        self.current = _load_model(self._read_key())

    @property
    def is_stale(self) -> bool:
        """Whether the model on disk failed to load, so that `current` is an earlier one."""
        return self._error_message is not None

    def reload_if_changed(self) -> None:
        try:
            key = self._read_key()
            if key != self.current.key:
                self.current = _load_model(key)
                logger.info("Now serving model %s.", self.current.extractor.info.version)
            self._error_message = None
        except Exception as error:  # no fault of the new model may stop the service
            if str(error) != self._error_message:
                logger.error("Still serving model %s: %s", self.current.extractor.info.version, error)
            self._error_message = str(error)

    @contextmanager
    def poll_in_background(self, interval_seconds: float) -> Iterator[None]:
        stop_event = threading.Event()

        def poll_model() -> None:
            while not stop_event.wait(interval_seconds):
                self.reload_if_changed()

        thread = threading.Thread(target=poll_model, name="model-reloader", daemon=True)
        thread.start()
        try:
            yield
        finally:
            stop_event.set()
            thread.join()

    def _read_key(self) -> ModelKey:
        # Read before loading: if the directory is replaced during the load, the next poll detects it.
        directory = resolve_model_path(self._path)
        status = directory.stat()
        return ModelKey(directory, status.st_ino, status.st_mtime_ns)


def _load_model(key: ModelKey) -> LoadedModel:
    extractor = Extractor.load(key.directory)
    extractor.warm_up()  # loads the compiled kernels and exercises the model before a request depends on it
    return LoadedModel(key, extractor)

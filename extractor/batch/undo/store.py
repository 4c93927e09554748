"""Stores one record per linked file in a hidden directory, which site generators ignore."""

import os
import stat
import time
from collections.abc import Collection, Iterator
from contextlib import suppress
from functools import cache
from pathlib import Path
from typing import NamedTuple
from urllib.parse import quote, unquote

import msgspec
import xxhash

from extractor.batch.undo.records import LinkRecord
from extractor.errors import WikianchorError
from extractor.file_io import replace_atomic
from extractor.file_io.permissions import OWNER_READ_WRITE, copy_permissions

STORE_NAME = ".wikianchor-links"


class StoredRecord(NamedTuple):
    record: LinkRecord
    path: Path  # of the record file

    @property
    def linked_path(self) -> Path:
        return self.path.parent.parent / unquote(self.record.path, errors="surrogateescape")


class RecordStore:
    """A file's record is in the store of any of its ancestor directories, so any path argument finds it."""

    def __init__(self) -> None:
        self.start_time = time.time_ns()
        self._roots: dict[Path, list[Path]] = {}
        self._resolve_directory = cache(Path.resolve)

    def find_roots(self, directory: Path) -> list[Path]:
        """Return the ancestors of a resolved `directory` that contain a store, nearest first and itself included."""
        if (roots := self._roots.get(directory)) is None:
            inherited = self.find_roots(directory.parent) if directory.name else []
            roots = self._roots[directory] = [directory, *inherited] if (directory / STORE_NAME).is_dir() else inherited
        return roots

    def select_root(self, path: Path, project_directory: Path | None) -> Path:
        """Return the directory for the record of a file that was passed by name."""
        directory = self._resolve_file(path).parent
        if project_directory and directory.is_relative_to(project_directory):
            return project_directory
        roots = [root for root in self.find_roots(directory) if root.is_relative_to(Path.cwd())]
        return roots[0] if roots else directory

    def load(self, path: Path) -> StoredRecord | None:
        record_path = self._find_record_path(self._resolve_file(path))
        return _read_record(record_path) if record_path else None

    def load_orphans(self, loaded_paths: Collection[Path]) -> Iterator[StoredRecord]:
        """Yield the records of renamed or deleted files, from every store that `load` has searched."""
        for root in sorted({root for roots in self._roots.values() for root in roots}):
            for record_path in sorted((root / STORE_NAME).glob("*.json")):
                if record_path not in loaded_paths and not (stored := _read_record(record_path)).linked_path.exists():
                    yield stored

    def save(self, path: Path, record: LinkRecord | None, default_root: Path, reference_path: Path) -> None:
        """Replace or delete the record of `path`. It quotes the file, so it has the mode of `reference_path`."""
        path = self._resolve_file(path)
        record_path = self._find_record_path(path)
        if record is None:
            if record_path:
                delete_record(record_path)
            return
        record_path = record_path or _get_record_path(path, self._resolve_directory(default_root))
        root = record_path.parent.parent
        if not record_path.parent.is_dir():
            record_path.parent.mkdir(exist_ok=True)
            copy_permissions(root, record_path.parent)
            self._roots.clear()
        with replace_atomic(record_path) as temporary_path:
            copy_permissions(reference_path, temporary_path)
            if any(not parent.stat().st_mode & stat.S_IXOTH for parent in path.parents[: -len(root.parts)]):
                temporary_path.chmod(OWNER_READ_WRITE)
            record = msgspec.structs.replace(record, path=_encode_path(path, root))
            temporary_path.write_bytes(msgspec.json.encode(record) + b"\n")
            # The time tells which files were edited after this run. In the content, it would make runs differ.
            os.utime(temporary_path, ns=(self.start_time, self.start_time))

    def _resolve_file(self, path: Path) -> Path:
        return path.resolve() if path.is_symlink() else self._resolve_directory(path.parent) / path.name

    def _find_record_path(self, path: Path) -> Path | None:
        return next(filter(Path.exists, (_get_record_path(path, root) for root in self.find_roots(path.parent))), None)


def delete_record(record_path: Path) -> None:
    record_path.unlink(missing_ok=True)
    with suppress(OSError):  # the store has other records
        record_path.parent.rmdir()


def _read_record(record_path: Path) -> StoredRecord:
    try:
        return StoredRecord(msgspec.json.decode(record_path.read_bytes(), type=LinkRecord), record_path)
    except (msgspec.DecodeError, UnicodeDecodeError) as error:
        raise WikianchorError(
            f"{record_path} is not a valid record of added links ({error}). Restore it, or delete it to keep the links."
        ) from error


def _get_record_path(path: Path, root: Path) -> Path:
    return root / f"{STORE_NAME}/{xxhash.xxh3_128_hexdigest(_encode_path(path, root).encode())}.json"


def _encode_path(path: Path, root: Path) -> str:
    return quote(os.fsencode("/".join(path.parts[len(root.parts) :])))

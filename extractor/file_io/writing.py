"""Atomic replacement of files and directories."""

import io
import os
import secrets
import shutil
import sys
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import BinaryIO, TextIO

from extractor.errors import WikianchorError
from extractor.file_io.permissions import copy_permissions, create_file
from extractor.file_io.reading import STANDARD_STREAM
from extractor.file_io.signals import exit_on_termination

MAX_SYMLINK_DEPTH = 40


@contextmanager
def open_atomic(path: Path, encoding: str = "utf-8", *, source: Path | None = None) -> Iterator[TextIO]:
    """Open a text stream without newline translation. See `open_atomic_binary`."""
    if path == STANDARD_STREAM:
        if isinstance(sys.stdout, io.TextIOWrapper):
            sys.stdout.reconfigure(encoding=encoding, newline="")
        yield sys.stdout
        return
    with open_atomic_binary(path, source=source) as stream, io.TextIOWrapper(stream, encoding, newline="") as text:
        yield text


@contextmanager
def open_atomic_binary(path: Path, *, source: Path | None = None) -> Iterator[BinaryIO]:
    """Open a stream that replaces `path` if the block succeeds. `-`, pipes and devices are written directly."""
    if path == STANDARD_STREAM:
        sys.stdout.flush()
        yield sys.stdout.buffer
        sys.stdout.buffer.flush()
    elif (target := _find_stream_target(path)) is not None:
        sys.stdout.flush()
        with open(target, "wb", closefd=isinstance(target, Path)) as stream:
            yield stream
    else:
        with _replace_regular_file(path, source) as temporary_path, temporary_path.open("wb") as stream:
            yield stream


@contextmanager
def replace_atomic(path: Path, *, source: Path | None = None) -> Iterator[Path]:
    """Yield an empty temporary file that replaces `path` if the block succeeds.

    An existing file keeps its owner and mode. The result is never more readable than `source`.
    """
    if path != STANDARD_STREAM and _find_stream_target(path) is None:
        with _replace_regular_file(path, source) as temporary_path:
            yield temporary_path
        return
    with exit_on_termination(), tempfile.NamedTemporaryFile() as spool:
        yield Path(spool.name)
        with Path(spool.name).open("rb") as content, open_atomic_binary(path) as stream:
            shutil.copyfileobj(content, stream)


@contextmanager
def replace_directory(path: Path) -> Iterator[Path]:
    """Yield an empty temporary directory that replaces `path` if the block succeeds.

    The caller must have verified that an existing `path` is its own output, as the old contents are deleted.
    """
    path = path.resolve()
    if path.exists() and not path.is_dir():
        raise WikianchorError(f"{path} exists and is not a directory.")
    if path.is_mount():
        raise WikianchorError(f"{path} is a mount point and cannot be replaced. Pass a subdirectory of it.")
    path.parent.mkdir(parents=True, exist_ok=True)
    temporary_path, backup_path = _get_temporary_path(path), _get_temporary_path(path)
    with exit_on_termination():
        try:
            temporary_path.mkdir()
            if path.exists():
                copy_permissions(path, temporary_path)
            yield temporary_path
            if path.exists():
                path.rename(backup_path)
            temporary_path.rename(path)
        finally:
            if backup_path.exists() and not path.exists():  # interrupted between the two renames
                backup_path.rename(path)
            shutil.rmtree(temporary_path, ignore_errors=True)
            shutil.rmtree(backup_path, ignore_errors=True)


def is_read_only(path: Path) -> bool:
    """Return whether an existing file is write-protected. The mode bits count for root too."""
    return not (path.stat().st_mode & 0o222 and os.access(path, os.W_OK))


@contextmanager
def _replace_regular_file(path: Path, source: Path | None) -> Iterator[Path]:
    target = path.resolve() if path.is_symlink() else path
    exists = target.exists()
    if exists and is_read_only(target):
        raise WikianchorError(f"{path} is read-only.")
    if not exists:
        target.parent.mkdir(parents=True, exist_ok=True)
    temporary_path = _get_temporary_path(target)
    with exit_on_termination():
        try:
            create_file(temporary_path, target if exists else None, source)
            yield temporary_path
            temporary_path.replace(target)
        except BaseException as error:
            temporary_path.unlink(missing_ok=True)
            if isinstance(error, OSError) and str(error.filename) == str(temporary_path):
                error.filename = str(path)
            raise


def _get_temporary_path(path: Path) -> Path:
    """The name has a fixed length, because `path.name` may already be at the file system's limit."""
    return path.with_name(f".wikianchor-{secrets.token_hex(8)}.tmp")


def _find_stream_target(path: Path) -> int | Path | None:
    """Return the descriptor that `path` names, or `path` if it is a pipe or device, or None for a regular file.

    Reopening /dev/stdout by name would truncate the file that the shell redirected it to.
    """
    link = path
    for _ in range(MAX_SYMLINK_DEPTH):
        if link.name.isdecimal() and link.parent.resolve() == Path("/dev/fd").resolve():
            return int(link.name)
        if not link.is_symlink():
            break
        link = link.parent / link.readlink()
    return path if path.exists() and not path.is_file() else None

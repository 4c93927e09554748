"""Replaces a user's file, unless that would override a permission or lose an edit."""

import os
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from xxhash import xxh3_128_digest

from extractor.errors import WikianchorError
from extractor.file_io import is_read_only, replace_atomic


class FileSkippedError(WikianchorError):
    """The file was left unchanged. The message is the reason."""


@contextmanager
def rewrite_file(path: Path, data: bytes, expected_digest: bytes) -> Iterator[Path]:
    """Yield a temporary file with `data`, which then replaces `path` if its bytes still have `expected_digest`."""
    try:
        status = path.stat()
        if is_read_only(path) or not os.access(path.resolve().parent if path.is_symlink() else path.parent, os.W_OK):
            raise FileSkippedError("read-only")
        with replace_atomic(path) as temporary_path:
            if temporary_path.stat().st_uid != status.st_uid:
                raise FileSkippedError("owned by another user")
            temporary_path.write_bytes(data)
            if xxh3_128_digest(path.read_bytes()) != expected_digest:
                raise FileSkippedError("modified during the run")
            yield temporary_path
    except FileNotFoundError as error:
        if path.exists():
            raise
        raise FileSkippedError("deleted during the run") from error

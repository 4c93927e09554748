"""Reads text and JSON Lines from files or standard input."""

import codecs
import io
import sys
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from functools import partial
from pathlib import Path
from typing import Any, TextIO

import orjson

from extractor.errors import WikianchorError

STANDARD_STREAM = Path("-")
BYTE_ORDER_MARK = "\ufeff"
# In characters: a document of maximum length written entirely as \u escapes, plus its annotations.
MAX_LINE_LENGTH = 200_000_000
CHUNK_SIZE = 1 << 18  # bytes

# A JSON object with its location ("file, line 3") for error messages.
type JsonLine = tuple[str, dict[str, Any]]


def get_display_name(path: Path) -> str:
    return "standard input" if path == STANDARD_STREAM else str(path)


def open_binary(path: Path) -> io.BufferedReader:
    """Open a file, or standard input for `-`."""
    return open(sys.stdin.fileno(), "rb", closefd=False) if path == STANDARD_STREAM else path.open("rb")


@contextmanager
def open_text(path: Path, encoding: str = "utf-8") -> Iterator[TextIO]:
    """Open a file, or standard input for `-`. Newlines are not translated, so offsets match the file."""
    with _report_decode_errors(path, encoding), io.TextIOWrapper(open_binary(path), encoding, newline="") as stream:
        yield stream


def read_text(path: Path, encoding: str = "utf-8") -> str:
    with open_text(path, encoding) as stream:
        return stream.read().removeprefix(BYTE_ORDER_MARK)


def read_json_lines(path: Path, encoding: str = "utf-8") -> Iterator[JsonLine]:
    return filter(None, stream_json_lines(path, encoding))


def stream_json_lines(path: Path, encoding: str = "utf-8") -> Iterator[JsonLine | None]:
    """Yield each object, and None before each read from a pipe, which may block. Blank lines are skipped."""
    name, line_number, partial_line = get_display_name(path), 1, io.StringIO()
    decoder = io.IncrementalNewlineDecoder(codecs.getincrementaldecoder(encoding)(), translate=True)
    with _report_decode_errors(path, encoding), open_binary(path) as stream:
        while chunk := stream.read1(CHUNK_SIZE):
            *lines, remainder = decoder.decode(chunk).split("\n")
            if lines:
                lines[0], partial_line = partial_line.getvalue() + lines[0], io.StringIO()
                yield from _parse_lines(lines, name, line_number)
                line_number += len(lines)
            partial_line.write(remainder)
            _check_line_length(partial_line.tell(), f"{name}, line {line_number}")
            if not stream.seekable():
                yield None
        yield from _parse_lines([partial_line.getvalue() + decoder.decode(b"", final=True)], name, line_number)


def parse_json_lines(stream: TextIO, name: str) -> Iterator[JsonLine]:
    return _parse_lines(iter(partial(stream.readline, MAX_LINE_LENGTH + 1), ""), name, 1)


def _parse_lines(lines: Iterable[str], name: str, first_line_number: int) -> Iterator[JsonLine]:
    for line_number, line in enumerate(lines, first_line_number):
        location = f"{name}, line {line_number}"
        _check_line_length(len(line), location)
        line = line.removeprefix(BYTE_ORDER_MARK)
        if not line.strip():
            continue
        try:
            record = orjson.loads(line)
        except orjson.JSONDecodeError as error:
            excerpt = line[error.pos :].strip()[:20] or line.strip()[-20:]
            raise WikianchorError(
                f"{location}: not valid JSON at {excerpt!r} ({error.msg}). Each line must hold one whole object."
            ) from error
        if not isinstance(record, dict):
            raise WikianchorError(f"{location}: expected one JSON object on each line.")
        yield location, record


def _check_line_length(length: int, location: str) -> None:
    if length > MAX_LINE_LENGTH:
        raise WikianchorError(f"{location}: over {MAX_LINE_LENGTH:,} characters. Put one document on each line.")


@contextmanager
def _report_decode_errors(path: Path, encoding: str) -> Iterator[None]:
    try:
        yield
    except UnicodeDecodeError as error:
        raise WikianchorError(
            f"{get_display_name(path)} is not {encoding} text. Name its encoding with --encoding (cp932 for Shift_JIS)."
        ) from error

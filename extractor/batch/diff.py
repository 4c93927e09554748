"""Unified diffs that `git apply` and `patch -p1` accept, in any encoding."""

import io
import os
import re
from collections.abc import Iterator
from pathlib import Path

from extractor.batch.discovery import InputFile

CONTEXT_LINE_COUNT = 3
ANSI_COLORS = {b"-": 31, b"+": 32, b"@": 36}
QUOTED_BYTE = re.compile(rb'[\x00-\x1f"\\]')


def get_patch_path(file: InputFile) -> Path:
    """Return the path relative to the working directory. Git rejects `..`, so an outside file gets its short path."""
    path, directory = file.path.resolve(), Path.cwd()
    return path.relative_to(directory) if path.is_relative_to(directory) else file.relative_path


def format_diff(path: Path, old_data: bytes, new_data: bytes) -> bytes:
    if old_data == new_data:
        return b""
    old_lines, new_lines = io.BytesIO(old_data).readlines(), io.BytesIO(new_data).readlines()
    output = [b"--- %s\n+++ %s\n" % (_format_path("a", path), _format_path("b", path))]
    if len(old_lines) != len(new_lines):  # UTF-16, in which an added character can contain the byte 0x0A
        output.append(b"@@ -1,%d +1,%d @@\n" % (len(old_lines), len(new_lines)))
        output += [_format_line(b"-", line) for line in old_lines] + [_format_line(b"+", line) for line in new_lines]
        return b"".join(output)
    # Links add no line, so lines correspond by index. difflib would take quadratic time.
    for start, end in _find_hunks(old_lines, new_lines):
        output.append(b"@@ -%d,%d +%d,%d @@\n" % ((start + 1, end - start) * 2))
        for old, new in zip(old_lines[start:end], new_lines[start:end], strict=True):
            output.append(_format_line(b" ", old) if old == new else _format_line(b"-", old) + _format_line(b"+", new))
    return b"".join(output)


def colorize_diff(diff: bytes) -> bytes:
    return re.sub(rb"(?m)^[-+@].*", lambda line: b"\x1b[%dm%s\x1b[0m" % (ANSI_COLORS[line[0][:1]], line[0]), diff)


def _find_hunks(old_lines: list[bytes], new_lines: list[bytes]) -> Iterator[tuple[int, int]]:
    changed = [index for index, (old, new) in enumerate(zip(old_lines, new_lines, strict=True)) if old != new]
    first = changed[0]
    for index, following in zip(changed, [*changed[1:], None], strict=True):
        if following is None or following - index > 2 * CONTEXT_LINE_COUNT + 1:
            yield max(first - CONTEXT_LINE_COUNT, 0), min(index + CONTEXT_LINE_COUNT + 1, len(old_lines))
            first = following or 0


def _format_line(prefix: bytes, line: bytes) -> bytes:
    return prefix + line if line.endswith(b"\n") else prefix + line + b"\n\\ No newline at end of file\n"


def _format_path(prefix: str, path: Path) -> bytes:
    name = os.fsencode(f"{prefix}/{path}")
    if QUOTED_BYTE.search(name):
        return b'"%s"' % QUOTED_BYTE.sub(lambda match: b"\\%03o" % ord(match[0]), name)
    return name + b"\t" if b" " in name else name

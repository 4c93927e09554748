"""Applies text edits to a file's bytes. Re-encoding the text could change other bytes: cp932 has two codes for 髙."""

import codecs
import re
from collections.abc import Iterable, Iterator, Sequence
from typing import NamedTuple

from extractor.errors import WikianchorError
from extractor.file_io.documents import DecodedFile

# ISO 2022 is stateful: an escape sequence selects the character set of the bytes that follow.
ESCAPE_SEQUENCE = re.compile(rb"\x1b[ -/]+[0-~]")
ASCII_ESCAPE = b"\x1b(B"


class Edit(NamedTuple):
    """Replaces `text[start:end]`."""

    start: int
    end: int
    replacement: str


def edit_text(text: str, edits: Iterable[Edit]) -> str:
    """Apply `edits`, which are in ascending order and do not overlap."""
    parts: list[str] = []
    position = 0
    for start, end, replacement in edits:
        parts += text[position:start], replacement
        position = end
    return "".join(parts) + text[position:]


def edit_bytes(file: DecodedFile, edits: Sequence[Edit]) -> bytes:
    """Apply `edits` of `file.text` to `file.data`. The inverse edits restore `file.data`."""
    if not edits:
        return file.data
    expected = file.byte_order_mark + edit_text(file.text, edits)
    if (file.byte_order_mark + file.text).encode(file.encoding, "replace") == file.data:
        data = expected.encode(file.encoding)
    else:
        data = _splice_bytes(file, list(_merge_adjacent(edits)))
    if data.decode(file.encoding, "replace") != expected:
        raise WikianchorError(f"{file.name} cannot be edited byte for byte as {file.encoding}. Convert it to UTF-8.")
    return data


def escape_unencodable(markup: str, encoding: str) -> str:
    """Replace each character that does not round-trip through `encoding` with a numeric character reference."""
    if markup.isascii() or encoding.startswith("utf"):
        return markup
    return "".join(
        character if character.encode(encoding, "ignore").decode(encoding) == character else f"&#{ord(character)};"
        for character in markup
    )


def _merge_adjacent(edits: Sequence[Edit]) -> Iterator[Edit]:
    merged = edits[0]
    for edit in edits[1:]:
        if edit.start == merged.end:
            merged = Edit(merged.start, edit.end, merged.replacement + edit.replacement)
        else:
            yield merged
            merged = edit
    yield merged


def _splice_bytes(file: DecodedFile, edits: Sequence[Edit]) -> bytes:
    data, is_stateful = file.data, file.encoding.startswith("iso2022_jp")
    offsets = _find_byte_offsets(file, (offset for edit in edits for offset in (edit.start, edit.end)))
    output, position, state, previous_end = bytearray(), 0, ASCII_ESCAPE, 0
    for edit in edits:
        start, end = next(offsets), next(offsets)
        output += data[position:start]
        replacement, position = edit.replacement.encode(file.encoding), end
        if is_stateful:
            start_state = _find_state(data[previous_end:start], state)
            state, previous_end = _find_state(data[start:end], start_state), end
            output_state = ASCII_ESCAPE if replacement else start_state
            if output_state != start_state and not replacement.startswith(b"\x1b"):
                replacement = ASCII_ESCAPE + replacement
            # Browsers reject two consecutive escape sequences, so none is written redundantly.
            if output_state != state and data.startswith(output_state, end):
                position += len(output_state)
            elif output_state != state and not data.startswith(b"\x1b", end):
                replacement += state
        output += replacement
    return bytes(output + data[position:])


def _find_state(data: bytes, initial_state: bytes) -> bytes:
    """Return the escape sequence that is in effect at the end of `data`."""
    return [initial_state, *ESCAPE_SEQUENCE.findall(data)][-1]


def _find_byte_offsets(file: DecodedFile, offsets: Iterable[int]) -> Iterator[int]:
    """Convert ascending offsets in `file.text` to the byte offset after the preceding character."""
    decoder = codecs.getincrementaldecoder(file.encoding)()
    byte_count, character_count = 0, -len(file.byte_order_mark)
    for offset in offsets:
        while character_count < offset and byte_count < len(file.data):
            size = offset - character_count  # a character has at least one byte, so this cannot overshoot
            character_count += len(decoder.decode(file.data[byte_count : byte_count + size]))
            byte_count += size
        yield byte_count

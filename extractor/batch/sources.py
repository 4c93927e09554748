"""Reads input files as a stream of documents."""

import unicodedata
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path
from typing import NamedTuple
from urllib.parse import unquote

import msgspec

from extractor.batch.discovery import JSON_LINES, InputFile
from extractor.errors import WikianchorError
from extractor.file_io import STANDARD_STREAM
from extractor.file_io.documents import DecodedFile, read_decoded_file
from extractor.file_io.reading import JsonLine, stream_json_lines
from extractor.formats import INPUT_FORMATS


class Source(NamedTuple):
    """One document."""

    id: str | int
    text: str
    format: str
    headline: str | None
    title: str | None
    path: Path | None = None  # None for a record and for standard input
    file: DecodedFile | None = None  # None for a record


class InputRecord(msgspec.Struct):
    """A line of JSON Lines. Other fields are ignored."""

    text: str
    id: str | int | msgspec.UnsetType = msgspec.UNSET
    headline: str | msgspec.UnsetType | None = msgspec.UNSET
    title: str | None = None
    format: str | int | None = None  # in a corpus file, an integer schema version


@dataclass(frozen=True, slots=True)
class SourceReader:
    encoding: str | None = None
    headline: str | None = None
    title: str | None = None

    def read_sources(self, file: InputFile) -> Iterator[Source | None]:
        """Yield each document of `file`, and None before a read that may block."""
        if file.format != JSON_LINES:
            yield self._read_file(file)
            return
        record_count = 0
        for line in stream_json_lines(file.path, self.encoding or "utf-8"):
            record_count += line is not None
            yield line and self._convert_record(line, record_count)

    def decode_file(self, file: InputFile) -> DecodedFile:
        return read_decoded_file(file.path, self.encoding, is_html=file.format == "html")

    def _read_file(self, file: InputFile) -> Source:
        decoded = self.decode_file(file)
        path = None if file.path == STANDARD_STREAM else file.path
        title = self.title or (get_file_title(path) if path and file.format == "wikitext" else None)
        return Source(
            _replace_surrogates(str(file.path)), decoded.text, file.format, self.headline, title, path, decoded
        )

    def _convert_record(self, line: JsonLine, record_number: int) -> Source:
        location, fields = line
        try:
            record = msgspec.convert(fields, InputRecord)
        except msgspec.ValidationError as error:
            raise WikianchorError(f"{location}: {error}.") from error
        input_format = record.format.lower() if record.format and isinstance(record.format, str) else "text"
        if input_format not in INPUT_FORMATS:
            raise WikianchorError(
                f'{location}: "format" must be one of {", ".join(INPUT_FORMATS)}, got {record.format!r}.'
            )
        identifier = record_number if record.id is msgspec.UNSET else record.id
        headline = self.headline if record.headline is msgspec.UNSET else record.headline
        return Source(identifier, record.text, input_format, headline, record.title or self.title)


def get_file_title(path: Path) -> str:
    """Return the page title of a wikitext file: `AC%2FDC_Live.wiki` is "AC/DC Live". macOS stores names in NFD."""
    return unicodedata.normalize("NFC", unquote(_replace_surrogates(path.stem))).replace("_", " ")


def _replace_surrogates(name: str) -> str:
    """A file name is bytes, and may not be valid UTF-8."""
    return name.encode(errors="replace").decode()

"""Checks by its contents that a directory holds only tables that a build wrote. Needs no Spark."""

import re
from collections.abc import Iterable
from typing import Protocol, Self

import msgspec

from extractor.errors import WikianchorError
from extractor.stats.manifest import JOURNAL_NAME, MANIFEST_NAME, Manifest, parse_manifest
from extractor.stats.schemas import SCHEMAS, SUMMARY

TABLE_NAMES = {*SCHEMAS, SUMMARY, "pages"}
TABLE_FILE_NAME = re.compile(r"part-\d+(-[0-9a-f-]{36}[.-]c\d+)?\.parquet")
TEMPORARY_SUFFIX = ".wikianchor-tmp"
# Hadoop's checksum files, interrupted writes, and macOS metadata.
IGNORED_NAME = re.compile(rf"\..*(\.crc|{re.escape(TEMPORARY_SUFFIX)})|\.DS_Store|\._.*")


class PathLike(Protocol):
    """What `pathlib.Path` and `Location` have in common."""

    @property
    def name(self) -> str: ...
    def is_dir(self) -> bool: ...
    def iterdir(self) -> Iterable[Self]: ...
    def read_bytes(self) -> bytes: ...


class JournalEntry(msgspec.Struct, frozen=True):
    source: str = msgspec.field(name="source")  # relative to the work directory
    file_names: list[str] = msgspec.field(name="files")


class Journal(msgspec.Struct, frozen=True):
    """The tables that a publication moves into the output directory, and their manifest."""

    manifest: Manifest = msgspec.field(name="manifest")
    tables: dict[str, JournalEntry] = msgspec.field(name="tables")


def find_foreign_entry(directory: PathLike) -> str | None:
    """Return the relative path of an entry that no build wrote, or None if `directory` is empty or only has tables."""
    entries = _list_entries(directory)
    metadata = [entry for entry in entries if entry.name in (MANIFEST_NAME, JOURNAL_NAME)]
    for entry in entries:
        if entry in metadata:
            if not _is_valid_metadata(entry):
                return entry.name
        elif not (metadata and entry.name in TABLE_NAMES and entry.is_dir()):
            return entry.name
        else:
            for file in _list_entries(entry):
                if not TABLE_FILE_NAME.fullmatch(file.name):
                    return f"{entry.name}/{file.name}"
    return None


def _list_entries(directory: PathLike) -> list[PathLike]:
    entries = (entry for entry in directory.iterdir() if not IGNORED_NAME.fullmatch(entry.name))
    return sorted(entries, key=lambda entry: entry.name)


def _is_valid_metadata(file: PathLike) -> bool:
    try:
        if file.name == MANIFEST_NAME:
            return bool(parse_manifest(file.read_bytes(), file.name))
        tables = msgspec.json.decode(file.read_bytes(), type=Journal).tables
    except WikianchorError, msgspec.DecodeError, IsADirectoryError:
        return False
    return tables.keys() <= TABLE_NAMES and not any(".." in entry.source for entry in tables.values())

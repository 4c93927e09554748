"""Finds the newest complete snapshot of a wiki on a mirror. The two directory layouts fail independently."""

import logging
import re
from collections.abc import Callable, Iterable
from contextlib import suppress
from dataclasses import dataclass
from datetime import date, timedelta
from typing import NamedTuple

from extractor.errors import WikianchorError
from jobs.refresh.listings import Listing, RemoteFile, parse_checksum_list, parse_dump_status, parse_siteinfo_file
from jobs.refresh.mirror import Mirror, MirrorError

DATE_LINK_PATTERN = re.compile(r"""href=["'](?:[^"']*/)?(\d{4}-?\d\d-?\d\d)/?["']""", re.IGNORECASE)
# The first part of a legacy dump is a twentieth the size of an export's and has an index, so it may be this much older.
FIRST_PART_AGE_ALLOWANCE = timedelta(days=35)

logger = logging.getLogger(__name__)


@dataclass(frozen=True, slots=True)
class Layout:
    root_template: str
    subdirectory: str
    listing_name: str
    parse_listing: Callable[[str, str], Listing]


# On the same date the first is preferred: it omits talk and user pages, so the download is smaller.
LAYOUTS = {
    "dumps": Layout("{wiki}/", "", "dumpstatus.json", parse_dump_status),
    "exports": Layout("other/mediawiki_content_current/{wiki}/", "xml/bzip2/", "SHA256SUMS", parse_checksum_list),
}


class _DatedDirectory(NamedTuple):
    date: date
    path: str
    layout: str


@dataclass(frozen=True, slots=True)
class Snapshot:
    date: date
    layout: str
    dump_files: tuple[RemoteFile, ...]
    index_files: tuple[RemoteFile, ...]  # of the whole wiki; empty if `dump_files` is complete
    is_complete: bool


class SnapshotFinder:
    """Returns snapshots in order of preference, and collects the errors of those that it skips."""

    def __init__(
        self, mirror: Mirror, wiki: str, layouts: Iterable[str] = LAYOUTS, *, first_part: bool = False
    ) -> None:
        self._mirror, self._first_part = mirror, first_part
        self._roots = {layout: LAYOUTS[layout].root_template.format(wiki=wiki) for layout in layouts}
        self._errors: list[WikianchorError] = []
        self._directories: list[_DatedDirectory] = []
        for layout in self._roots:
            try:
                self._directories += self._list_directories(layout)
            except MirrorError as error:
                self.exclude_layout(layout, error)
        self._directories.sort(key=self._get_priority, reverse=True)

    def find_newest(self) -> Snapshot:
        while self._directories:
            directory = self._directories[0]
            try:
                if snapshot := self._fetch_snapshot(directory):
                    return snapshot
                logger.info("%s is not complete yet", directory.path)
            except MirrorError as error:
                if error.is_transient:  # older listings would each exhaust their retries too
                    self.exclude_layout(directory.layout, error)
                    continue
                self._record_error(error)
            self._directories.remove(directory)
        roots = " or ".join(self._roots.values())
        details = " ".join(map(str, self._errors)) or "Check --wiki and --mirror, or try again later."
        raise WikianchorError(f"{self._mirror.url} has no usable complete snapshot under {roots}. {details}")

    def find_siteinfo(self) -> RemoteFile | None:
        """Return the newest siteinfo file of the legacy dumps. Exports have none, so it serves both layouts."""
        for directory in self._list_directories("dumps") if "dumps" in self._roots else ():
            content = self._mirror.fetch_text(directory.path + LAYOUTS["dumps"].listing_name)
            with suppress(ValueError):
                if content and (file := parse_siteinfo_file(content, directory.path)):
                    return file
        return None

    def exclude_layout(self, layout: str, error: WikianchorError) -> None:
        self._directories = [directory for directory in self._directories if directory.layout != layout]
        self._record_error(error)

    def _record_error(self, error: WikianchorError) -> None:
        logger.warning("Skipped: %s", error)
        self._errors.append(error)

    def _get_priority(self, directory: _DatedDirectory) -> date:
        is_preferred = self._first_part and directory.layout == "dumps"
        return directory.date + FIRST_PART_AGE_ALLOWANCE if is_preferred else directory.date

    def _list_directories(self, layout: str) -> list[_DatedDirectory]:
        root, directories = self._roots[layout], []
        for name in set(DATE_LINK_PATTERN.findall(self._mirror.fetch_text(root) or "")):
            with suppress(ValueError):  # eight digits that are not a date
                path = f"{root}{name}/{LAYOUTS[layout].subdirectory}"
                directories.append(_DatedDirectory(date.fromisoformat(name), path, layout))
        return sorted(directories, reverse=True)

    def _fetch_snapshot(self, directory: _DatedDirectory) -> Snapshot | None:
        layout = LAYOUTS[directory.layout]
        path = directory.path + layout.listing_name
        content = self._mirror.fetch_text(path)
        try:
            listing = layout.parse_listing(content, directory.path) if content else Listing(())
        except (ValueError, RecursionError) as error:
            raise MirrorError(f"{self._mirror.url}{path} cannot be used: {error}.") from error
        if self._first_part and len(listing.dump_files) > 1:
            return Snapshot(directory.date, directory.layout, listing.dump_files[:1], listing.index_files, False)
        return Snapshot(directory.date, directory.layout, listing.dump_files, (), True) if listing.dump_files else None

"""A snapshot on a mirror as the input of a refresh."""

import logging
import shutil
from collections.abc import Iterable
from pathlib import Path

from rich.filesize import decimal

from extractor.errors import WikianchorError
from extractor.home import ROOT_SITE_NAME
from jobs.refresh.builds import Build, SourceKind
from jobs.refresh.download import download_files
from jobs.refresh.listings import RemoteFile
from jobs.refresh.mirror import Mirror, MirrorError
from jobs.refresh.options import RefreshOptions, compute_digest
from jobs.refresh.sites import WIKIMEDIA_PREFIX
from jobs.refresh.snapshots import Snapshot, SnapshotFinder
from jobs.refresh.sources import BuildInputs, SourceDescription

# Per byte of bzip2: 8 for the tables, 1 for the download, and the rest for Spark's stages and the model.
DISK_BYTES_PER_DUMP_BYTE = 15

logger = logging.getLogger(__name__)


class MirrorSource:
    def __init__(
        self, wiki: str, mirror: Mirror, finder: SnapshotFinder, snapshot: Snapshot, options: RefreshOptions
    ) -> None:
        self._wiki, self._mirror, self._finder, self._snapshot, self._options = wiki, mirror, finder, snapshot, options
        self._dump_sizes: dict[RemoteFile, int] = {}
        self.description = SourceDescription(
            kind=SourceKind.MIRROR,
            origin=WIKIMEDIA_PREFIX + wiki,
            preferred_name=wiki,
            date=snapshot.date,
            is_complete=snapshot.is_complete,
            digest=compute_digest({file.name: file.checksum for file in snapshot.dump_files}),
        )

    def check_availability(self) -> None:
        self._dump_sizes = self._fetch_sizes(self._snapshot.dump_files)

    def fetch_inputs(self, build: Build) -> BuildInputs:
        self._check_disk_space(build)
        return BuildInputs(
            dumps=tuple(download_files(self._mirror, self._dump_sizes, build.download_directory)),
            complete=self._snapshot.is_complete,
            titles=self._download_optional(self._snapshot.index_files, build, "title index"),
            siteinfo=self._options.siteinfo or self._download_siteinfo(build),
        )

    def _fetch_sizes(self, files: Iterable[RemoteFile]) -> dict[RemoteFile, int]:
        return {file: self._mirror.fetch_size(file.path) for file in files}

    def _download_optional(self, files: Iterable[RemoteFile], build: Build, subject: str) -> tuple[Path, ...]:
        """Return no paths if the mirror lacks one of `files`. A transient error still fails the download."""
        try:
            return tuple(download_files(self._mirror, self._fetch_sizes(files), build.download_directory))
        except MirrorError as error:
            if error.is_transient:
                raise
            logger.warning("Building without the %s: %s", subject, error)
            return ()

    def _download_siteinfo(self, build: Build) -> Path | None:
        if self._wiki == ROOT_SITE_NAME:  # its namespace aliases and redirect words are built in
            return None
        try:
            file = self._finder.find_siteinfo()
            return next(iter(self._download_optional([file] if file else [], build, "siteinfo file")), None)
        except MirrorError as error:
            if self._snapshot.layout == "dumps" and error.is_transient:
                raise
            logger.warning("Building without the siteinfo file: %s", error)
            return None

    def _check_disk_space(self, build: Build) -> None:
        dump_size = sum(self._dump_sizes.values())
        required_size = max(dump_size * DISK_BYTES_PER_DUMP_BYTE - build.compute_disk_usage(), 0)
        free_size = shutil.disk_usage(build.directory).free
        summary = f"about {decimal(required_size)} in {build.directory.parent}, where {decimal(free_size)} is free"
        if self._options.check_space and required_size > free_size:
            raise WikianchorError(
                f"The dump of {build.dump_date} needs {summary}. Free some space, set WIKIANCHOR_HOME to a larger "
                "disk, pass --first-part, or skip this check with --no-check-space."
            )
        logger.info("The dump of %s is %s, and needs %s", build.dump_date, decimal(dump_size), summary)

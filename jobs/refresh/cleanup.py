"""Removes old and abandoned builds. A directory is removed only if its contents prove that a refresh wrote it."""

import logging
import re
import shutil
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path

from extractor.errors import WikianchorError
from extractor.model.directory import check_destination
from jobs.build.ownership import find_foreign_entry
from jobs.refresh.builds import RECORD_NAME, Build, find_current_build, read_builds
from jobs.refresh.publishing import list_earlier_builds

# Left by `extractor.file_io`, by `_remove_directory` and by the training of earlier releases, when they are killed.
TEMPORARY_NAME_PATTERN = re.compile(r"\.wikianchor-[\w-]+\.tmp|\.(model|build\.json)\.\d+\.(tmp|old)")
DOWNLOAD_NAME_PATTERN = re.compile(r"\.[\w.-]+\.part|[\w.-]+\.(bz2|json\.gz)")

logger = logging.getLogger(__name__)


def remove_unpublished_builds(kept_build: Build) -> None:
    """Remove the site's other builds that were never published."""
    for build in read_builds(kept_build.site_name):
        if not (build.sequence or build.is_current or build.name == kept_build.name):
            _remove_build(build)


def remove_old_builds(site_name: str, keep: int) -> None:
    """Keep `keep` models, and the tables of the published build only: they are large, and linking needs none."""
    current = find_current_build(site_name)
    if current is None:
        return
    _remove_model(current.held_out_model_directory)
    remove_temporary_files(current)
    kept_names = {build.name for build in list_earlier_builds(current)[: keep - 1]}
    for build in read_builds(site_name):
        if not 0 < build.sequence < current.sequence:
            continue
        if build.name in kept_names:
            remove_tables(build)
            remove_temporary_files(build)
        else:
            _remove_build(build)


def remove_build_inputs(build: Build) -> None:
    """Remove the download and Spark's work directory."""
    _remove_owned_directory(build.download_directory, _find_foreign_download)
    _remove_directory(build.directory / f"{build.stats_directory.name}.building")


def remove_temporary_files(build: Build) -> None:
    for path in build.directory.iterdir():
        if TEMPORARY_NAME_PATTERN.fullmatch(path.name):
            if path.is_dir(follow_symlinks=False):
                shutil.rmtree(path)
            else:
                path.unlink()


def remove_tables(build: Build) -> None:
    _remove_owned_directory(build.stats_directory, find_foreign_entry)


def _remove_model(directory: Path) -> None:
    try:
        check_destination(directory)
    except WikianchorError:
        logger.warning("Not removing %s: it contains files that its model.json does not declare", directory)
    else:
        _remove_directory(directory)


def _remove_build(build: Build) -> None:
    """The record is removed last, so that the next run recognizes and completes an interrupted removal."""
    if build.directory.is_symlink():
        return
    _remove_model(build.model_directory)
    _remove_model(build.held_out_model_directory)
    remove_tables(build)
    remove_build_inputs(build)
    remove_temporary_files(build)
    (build.directory / RECORD_NAME).unlink()
    with suppress(OSError):  # it contains files of the user's
        build.directory.rmdir()


def _find_foreign_download(directory: Path) -> str | None:
    return next((path.name for path in directory.iterdir() if not DOWNLOAD_NAME_PATTERN.fullmatch(path.name)), None)


def _remove_owned_directory(directory: Path, find_foreign: Callable[[Path], str | None]) -> None:
    if directory.is_dir() and (name := find_foreign(directory)):
        logger.warning("Not removing %s: it contains %s, which is not recognized as wikianchor's", directory, name)
    else:
        _remove_directory(directory)


def _remove_directory(directory: Path) -> None:
    """Rename `directory` first, so that an interrupted removal leaves nothing that appears complete."""
    if directory.is_dir(follow_symlinks=False):
        temporary_path = directory.with_name(f".wikianchor-removed-{directory.name.replace('.', '-')}.tmp")
        shutil.rmtree(temporary_path, ignore_errors=True)
        shutil.rmtree(directory.rename(temporary_path))

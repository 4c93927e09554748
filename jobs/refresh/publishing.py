"""Switches the published build of a site, forward or back. Callers hold `lock_site`."""

import os
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from filelock import FileLock, Timeout

from extractor import Extractor
from extractor.errors import WikianchorError
from extractor.home import get_current_link, get_site_directory
from jobs.refresh.builds import Build, State, find_current_build, read_builds


class SiteLockedError(WikianchorError):
    """Another process is changing the builds of the site."""


@contextmanager
def lock_site(site_name: str) -> Iterator[None]:
    """The operating system releases this lock when its holder exits, so it is never stale."""
    directory, link = get_site_directory(site_name), get_current_link(site_name)
    directory.mkdir(parents=True, exist_ok=True)
    if link.exists() and not link.is_symlink():
        raise WikianchorError(f"{link} must be a symbolic link. Move it, and run this again.")
    try:
        lock = FileLock(directory / "refresh.lock").acquire(blocking=False)
    except Timeout as error:
        raise SiteLockedError(f"Another refresh is running in {directory}.") from error
    with lock:
        yield


def publish_build(build: Build) -> None:
    build.state = State.ACCEPTED
    build.sequence = 1 + max(other.sequence for other in read_builds(build.site_name))
    build.save_record()
    _switch_current_link(build)


def roll_back(site_name: str, build_name: str | None) -> Build:
    """Publish the previous accepted build again, or the once-published build `build_name`."""
    builds, current = read_builds(site_name), find_current_build(site_name)
    choices = [build for build in builds if build.sequence and not build.is_current]
    if build_name is None:
        target = next(iter(list_earlier_builds(current)), None) if current else None
    else:
        target = next((build for build in choices if build.name == build_name), None)
    if target is None:
        subject = f"build named {build_name}" if build_name else "earlier build"
        hint = f" Name one of: {', '.join(build.name for build in choices)}." if choices else ""
        raise WikianchorError(f"The site {site_name} has no {subject} to roll back to.{hint}")
    Extractor.load(target.model_directory)  # rejects a damaged or incompatible model before anything changes
    for build in builds:
        if build.state is State.ACCEPTED and build.sequence > target.sequence:
            build.state = State.WITHDRAWN
            build.save_record()
    target.state = State.ACCEPTED
    target.save_record()
    _switch_current_link(target)
    return target


def list_earlier_builds(current: Build) -> list[Build]:
    builds = read_builds(current.site_name)
    return [build for build in builds if build.state is State.ACCEPTED and build.sequence < current.sequence]


def can_load_model(directory: Path) -> bool:
    try:
        Extractor.load(directory)
    except WikianchorError:
        return False
    return True


def replace_link(link: Path, target: Path) -> None:
    """Atomically point `link` at `target`. The link is relative, so the home directory can be mounted anywhere."""
    temporary_path = link.with_name(f".{link.name}.tmp")
    if temporary_path.is_symlink():
        temporary_path.unlink()
    temporary_path.symlink_to(target.relative_to(link.parent))
    temporary_path.replace(link)
    _sync_path(link.parent)


def _switch_current_link(build: Build) -> None:
    # After a power failure the link must not point to files that never reached the disk.
    for path in [*build.directory.rglob("*"), build.directory, build.directory.parent]:
        if not path.is_symlink():
            _sync_path(path)
    replace_link(get_current_link(build.site_name), build.directory)


def _sync_path(path: Path) -> None:
    descriptor = os.open(path, os.O_RDONLY)
    try:
        os.fsync(descriptor)
    finally:
        os.close(descriptor)

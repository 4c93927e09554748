"""Owner, group and mode of output files."""

import os
import shutil
import stat
from contextlib import suppress
from pathlib import Path

OWNER_READ_WRITE = 0o600


def create_file(path: Path, replaced: Path | None, source: Path | None) -> None:
    """Create an empty file with the permissions of `replaced`, readable by no one who cannot read `source`."""
    source_status = source.stat() if source and source != replaced and source.is_file() else None
    if replaced:
        path.touch(OWNER_READ_WRITE, exist_ok=False)
        copy_permissions(replaced, path)
    else:
        path.touch((source_status.st_mode & 0o777 if source_status else 0o666) | OWNER_READ_WRITE, exist_ok=False)
    if source_status:
        _restrict_mode(path, source_status)


def copy_permissions(original: Path, path: Path) -> None:
    """Copy the owner and group as far as this process may, then the mode and access control lists."""
    status = original.stat()
    for user_id, group_id in ((-1, status.st_gid), (status.st_uid, -1)):
        with suppress(PermissionError):
            os.chown(path, user_id, group_id)
    shutil.copystat(original, path)
    os.utime(path)  # copystat also copies the modification time, which build tools compare
    if path.stat().st_gid != status.st_gid:
        _restrict_mode(path, status)


def _restrict_mode(path: Path, source_status: os.stat_result) -> None:
    if source_status.st_mode & stat.S_IROTH:
        return
    status = path.stat()
    can_group_read = source_status.st_mode & stat.S_IRGRP and status.st_gid == source_status.st_gid
    excess_bits = status.st_mode & (stat.S_IRWXO if can_group_read else stat.S_IRWXO | stat.S_IRWXG)
    if excess_bits:
        path.chmod(stat.S_IMODE(status.st_mode) & ~excess_bits)


def create_directory(path: Path, source: Path | None) -> None:
    """Create a directory if it is missing, and keep it from being more readable than `source`."""
    status = source.stat() if source else None
    path.mkdir((status.st_mode & 0o777 if status else 0o777) | stat.S_IRWXU, parents=True, exist_ok=True)
    if status and not status.st_mode & stat.S_IXOTH:
        _restrict_mode(path, status)

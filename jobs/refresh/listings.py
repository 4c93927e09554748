"""Parses the file lists of a snapshot: `dumpstatus.json` of the legacy dumps, and `SHA256SUMS` of the exports."""

import re
from dataclasses import dataclass
from pathlib import PurePosixPath

import msgspec

ARTICLES_JOB = "articlesmultistreamdump"
SITEINFO_SUFFIX = "-siteinfo-namespaces.json.gz"
FILE_NAME_PATTERN = re.compile(r"\w[\w.-]{0,200}", re.ASCII)
CHECKSUM_LINE_PATTERN = re.compile(r"([0-9a-fA-F]{64})\s+\*?(?:\./)?(.+)")
PAGE_RANGE_PATTERN = re.compile(r"-p(\d+)[pr]\d+")


@dataclass(frozen=True, slots=True)
class RemoteFile:
    path: str  # relative to the mirror's URL
    algorithm: str
    checksum: str

    @property
    def name(self) -> str:
        return PurePosixPath(self.path).name


@dataclass(frozen=True, slots=True)
class Listing:
    """`dump_files` is in page order, and empty while the snapshot is incomplete."""

    dump_files: tuple[RemoteFile, ...]
    index_files: tuple[RemoteFile, ...] = ()


class _FileStatus(msgspec.Struct):
    sha1: str | None = None
    md5: str | None = None


class _JobStatus(msgspec.Struct):
    status: str
    files: dict[str, _FileStatus] = {}


class _DumpStatus(msgspec.Struct):
    jobs: dict[str, msgspec.Raw]  # decoded on demand, so that an unrelated job cannot invalidate the listing


def parse_checksum_list(content: str, directory: str) -> Listing:
    files = []
    for line in filter(None, map(str.strip, content.splitlines())):
        match = CHECKSUM_LINE_PATTERN.fullmatch(line)
        if match is None:
            raise ValueError(f"{line[:80]!r} is not a checksum and a file name")
        if match[2].endswith(".bz2"):
            files.append(_create_file(directory, match[2], "sha256", match[1]))
    return Listing(_sort_parts(files))


def parse_dump_status(content: str, directory: str) -> Listing:
    jobs = msgspec.json.decode(content, type=_DumpStatus).jobs
    if ARTICLES_JOB not in jobs:
        raise ValueError(f"it has no job {ARTICLES_JOB}")
    files = _decode_job_files(jobs[ARTICLES_JOB])
    dump_files = [_convert_file(directory, name, files[name]) for name in files if "-index" not in name]
    index_files = {name: status for name, status in files.items() if "-index" in name}
    # An incomplete index would report existing articles as missing.
    if not all(status.sha1 or status.md5 for status in index_files.values()):
        index_files = {}
    dump_parts = _select_parts(dump_files)
    index_parts = _select_parts([_convert_file(directory, *item) for item in index_files.items()])
    is_index_complete = len(index_parts) == len(dump_parts) or not any(map(_get_first_page_id, index_parts))
    return Listing(dump_parts, index_parts if is_index_complete else ())


def parse_siteinfo_file(content: str, directory: str) -> RemoteFile | None:
    """Return the saved `meta=siteinfo` response that a `dumpstatus.json` lists, if any."""
    for job in msgspec.json.decode(content, type=_DumpStatus).jobs.values():
        if SITEINFO_SUFFIX.encode() in bytes(job):
            for name, status in _decode_job_files(job).items():
                if name.endswith(SITEINFO_SUFFIX):
                    return _convert_file(directory, name, status)
    return None


def _decode_job_files(content: msgspec.Raw) -> dict[str, _FileStatus]:
    job = msgspec.json.decode(content, type=_JobStatus)
    return job.files if job.status == "done" else {}


def _convert_file(directory: str, name: str, status: _FileStatus) -> RemoteFile:
    if status.sha1:
        return _create_file(directory, name, "sha1", status.sha1)
    if status.md5:
        return _create_file(directory, name, "md5", status.md5)
    raise ValueError(f"{name!r} has no checksum")


def _create_file(directory: str, name: str, algorithm: str, checksum: str) -> RemoteFile:
    # The name comes from the server and becomes a local path.
    if not FILE_NAME_PATTERN.fullmatch(name):
        raise ValueError(f"{name!r} is not a plain file name")
    return RemoteFile(directory + name, algorithm, checksum.lower())


def _select_parts(files: list[RemoteFile]) -> tuple[RemoteFile, ...]:
    """Drop a recombined file if the parts are listed too, because it repeats their pages."""
    return _sort_parts([file for file in files if PAGE_RANGE_PATTERN.search(file.name)] or files)


def _sort_parts(files: list[RemoteFile]) -> tuple[RemoteFile, ...]:
    return tuple(sorted(set(files), key=lambda file: (_get_first_page_id(file), file.name)))


def _get_first_page_id(file: RemoteFile) -> int:
    match = PAGE_RANGE_PATTERN.search(file.name)
    return int(match[1]) if match else 0

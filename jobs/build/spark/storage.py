"""Driver-side access to Hadoop file systems: local disks, HDFS, S3 and others."""

import re
from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

from filelock import FileLock, Timeout
from pyspark.sql import SparkSession

from extractor.errors import WikianchorError
from jobs.build.ownership import IGNORED_NAME, TEMPORARY_SUFFIX


class Location:
    """A file or directory, identified by a path or a Hadoop URI. No method assumes an atomic directory rename."""

    def __init__(self, spark: SparkSession, name: str, file_system: Any = None) -> None:
        self.spark = spark
        self._path = self._create_path(name)
        if file_system is None:
            file_system = self._path.getFileSystem(self._get_configuration())
            self._path = file_system.makeQualified(self._path)
            # With checksums, each local file gets a hidden .crc file and is unreadable once its owner replaces it.
            if file_system.getUri().getScheme() == "file":
                file_system.setWriteChecksum(False)
                file_system.setVerifyChecksum(False)
        self._file_system = file_system
        self.uri: str = self._path.toString()
        self.name = self._path.getName()
        self.is_local = self.uri.startswith("file:")

    def __str__(self) -> str:
        return self.uri.removeprefix("file:")

    def __truediv__(self, name: str) -> Location:
        return Location(self.spark, f"{self.uri}/{name}", self._file_system)

    @property
    def parent(self) -> Location:
        return Location(self.spark, self._path.getParent().toString(), self._file_system)

    @property
    def glob_pattern(self) -> str:
        """The URI with glob characters escaped, because Spark's readers treat every path as a glob."""
        return re.sub(r"[\\*?\[\]{}]", r"\\\g<0>", self.uri)

    def resolve_symlinks(self) -> Location:
        return Location(self.spark, f"file:{Path(str(self)).resolve()}") if self.is_local else self

    @contextmanager
    def acquire_lock(self) -> Iterator[None]:
        """Exclude other builds from a local directory. The other Hadoop file systems have no locks."""
        if not self.is_local:
            yield
            return
        lock_path = Path(str(self)).with_name(f".{self.name[:50]}.wikianchor-lock")
        try:
            lock = FileLock(lock_path).acquire(blocking=False)
        except Timeout as error:
            raise WikianchorError(f"Another build is writing {self}. Wait for it, or use another --out.") from error
        with lock:
            try:
                yield
            finally:
                lock_path.unlink(missing_ok=True)

    def exists(self) -> bool:
        return self._file_system.exists(self._path)

    def is_dir(self) -> bool:
        return self._file_system.isDirectory(self._path)

    def get_size(self) -> int:
        """Return the size in bytes, recursively for a directory."""
        return self._file_system.getContentSummary(self._path).getLength()

    def list_names(self) -> list[str]:
        """Return the sorted entries of a directory, without `IGNORED_NAME`. A missing directory has none."""
        statuses = self._file_system.listStatus(self._path) if self.is_dir() else []
        names = (status.getPath().getName() for status in statuses)
        return sorted(name for name in names if not IGNORED_NAME.fullmatch(name))

    def iterdir(self) -> list[Location]:
        return [self / name for name in self.list_names()]

    def expand_glob(self) -> list[Location]:
        uris = sorted(status.getPath().toString() for status in self._file_system.globStatus(self._path) or [])
        return [Location(self.spark, uri, self._file_system) for uri in uris]

    def delete(self) -> None:
        self._file_system.delete(self._path, True)

    def create_directory(self) -> None:
        if not self._file_system.mkdirs(self._path):
            raise WikianchorError(f"Cannot create the directory {self}.")

    def move_to(self, destination: Location) -> None:
        if destination.exists() or not self._file_system.rename(self._path, destination._path):
            raise WikianchorError(f"Cannot move {self} to {destination}.")

    @contextmanager
    def get_local_path(self) -> Iterator[Path]:
        """Yield the path of a local location, or a temporary local copy of a remote one."""
        if self.is_local:
            yield Path(str(self))
            return
        with TemporaryDirectory(dir=get_scratch_directory(self.spark)) as directory:
            copy = Path(directory) / self.name
            self._file_system.copyToLocalFile(False, self._path, self._create_path(f"file:{copy}"), True)
            yield copy

    def read_bytes(self) -> bytes:
        with self.get_local_path() as path:
            return path.read_bytes()

    def write_bytes(self, content: bytes | memoryview) -> None:
        """Write a file through a temporary name, so that it is never visible with partial content."""
        temporary = self.parent / f".{self.name}{TEMPORARY_SUFFIX}"
        with TemporaryDirectory(dir=get_scratch_directory(self.spark)) as directory:
            (copy := Path(directory) / "copy").write_bytes(content)
            self._file_system.copyFromLocalFile(False, True, self._create_path(f"file:{copy}"), temporary._path)
        self.delete()
        temporary.move_to(self)

    def read_prefix(self, byte_count: int) -> bytes:
        """Return the first `byte_count` bytes, decompressed according to the file name's extension."""
        factory = self._get_class("org.apache.hadoop.io.compress.CompressionCodecFactory")(self._get_configuration())
        codec = factory.getCodec(self._path)
        with closing(self._file_system.open(self._path)) as stream:
            return bytes((codec.createInputStream(stream) if codec else stream).readNBytes(byte_count))

    def _get_configuration(self) -> Any:
        return self.spark.sparkContext._jsc.hadoopConfiguration()

    def _get_class(self, name: str) -> Any:
        return getattr(self.spark._jvm, name)

    def _create_path(self, name: str) -> Any:
        return self._get_class("org.apache.hadoop.fs.Path")(name)


def get_scratch_directory(spark: SparkSession) -> Path:
    """Return the driver's local temporary directory, which Spark deletes on exit."""
    return Path(spark.sparkContext._temp_dir)

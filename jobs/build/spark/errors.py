"""Translates Spark's exceptions into `WikianchorError` with the root cause only."""

import re
from collections.abc import Iterator
from contextlib import contextmanager
from functools import cache
from urllib.parse import unquote

from py4j.protocol import Py4JError, Py4JNetworkError
from pyspark.errors import PySparkException

from extractor.dump.pages import MAX_PAGE_BYTES, InvalidDumpError, create_corruption_error
from extractor.errors import WikianchorError

TASK_ERROR = re.compile(rf"{InvalidDumpError.__name__}: (.+)")
UNREADABLE_FILE = re.compile(r"FAILED_READ_FILE.*? file (\S+?)\.(?:\s|$)")
CAUSE = re.compile(r"^(?:: |Caused by: )?[\w.]*(?:Error|Exception): (.+)", re.MULTILINE)
DECOMPRESSOR_FRAME = re.compile(r"GzipDecompressor|DecompressorStream")
JVM_EXITED = (
    "the JVM exited, most likely because it ran out of memory. Increase the heap with "
    f"--conf spark.driver.memory=8g, unless the dump has a page far larger than {MAX_PAGE_BYTES >> 20} MiB."
)


@contextmanager
def translate_spark_errors() -> Iterator[None]:
    try:
        yield
    except (Py4JError, PySparkException, ConnectionError) as error:
        details = JVM_EXITED if isinstance(error, Py4JNetworkError | ConnectionError) else _get_details(error)
        cause = [details.partition("\n")[0], *CAUSE.findall(details)][-1].strip()
        if task_error := TASK_ERROR.search(details):
            raise InvalidDumpError(task_error[1].strip()) from error
        if (unreadable := UNREADABLE_FILE.search(details)) and DECOMPRESSOR_FRAME.search(details):
            raise create_corruption_error(format_file_url(unreadable[1]), cause) from error
        raise WikianchorError(
            f"Spark failed: {cause}\nThe same command resumes the build; --conf spark.log.level=WARN shows Spark's log."
        ) from error


@cache
def format_file_url(url: str) -> str:
    """Convert a URL that Spark reports to the form of `str(Location)`."""
    name = unquote(url)
    return "/" + name.removeprefix("file:").lstrip("/") if name.startswith("file:") else name


def _get_details(error: Exception) -> str:
    try:
        return str(error)
    except Py4JError, ConnectionError:  # the message is fetched from the JVM
        return JVM_EXITED

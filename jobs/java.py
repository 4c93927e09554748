"""Finds a Java runtime that Spark supports. `python -m jobs.java` prints its home directory."""

import os
import re
import shutil
import subprocess
import sys
from collections.abc import Iterator
from pathlib import Path

from extractor.errors import WikianchorError

SUPPORTED_VERSIONS = (17, 21, 25)
# Spark's launcher always loads this module, which minimal runtimes omit.
REQUIRED_MODULE = "jdk.incubator.vector"


def find_java_home() -> Path:
    """Return the home of the first supported Java in JAVA_HOME, on PATH or in the virtual environment."""
    error_messages = []
    for executable in dict.fromkeys(_list_executables()):
        try:
            return _query_java_home(executable)
        except WikianchorError as error:
            error_messages.append(f" {error}")
    raise WikianchorError(
        f"Spark needs Java 17, 21 or 25, and none was found.{''.join(error_messages)} "
        "Run scripts/setup.sh in a checkout, "
        "or install one (Debian and Ubuntu: apt install openjdk-17-jre-headless) and set JAVA_HOME."
    )


def _list_executables() -> Iterator[Path]:
    if java_home := os.environ.get("JAVA_HOME"):
        yield Path(java_home, "bin/java")
    if path_executable := shutil.which("java"):
        yield Path(path_executable).resolve()
    if (venv_executable := Path(sys.prefix, "java/bin/java")).exists():
        yield venv_executable


def _query_java_home(executable: Path) -> Path:
    """Run `executable` to get its home directory, because version managers and macOS put a shim on PATH."""
    try:
        result = subprocess.run(
            [executable, f"--add-modules={REQUIRED_MODULE}", "-XshowSettings:properties", "-version"],
            capture_output=True,
            text=True,
            errors="replace",
            env=os.environ | {"LC_ALL": "C.UTF-8"},  # otherwise Java cannot start from a non-ASCII path
            check=False,
        )
    except OSError as error:
        raise WikianchorError(f"{executable} does not run ({error.strerror}).") from error
    properties = dict(re.findall(r"^\s+(java\.[\w.]+) = (.*)$", result.stderr, re.MULTILINE))
    if result.returncode or "java.home" not in properties:
        raise WikianchorError(f"{executable} is too old or lacks the module {REQUIRED_MODULE}.")
    version = properties["java.specification.version"]
    if int(version) not in SUPPORTED_VERSIONS:
        raise WikianchorError(f"{executable} is Java {version}.")
    return Path(properties["java.home"])


if __name__ == "__main__":
    try:
        print(find_java_home())
    except WikianchorError as error:
        sys.exit(str(error))

"""The names and the first bytes of a dump's files."""

import bz2
import gzip
import re
import zlib
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from io import BufferedIOBase
from pathlib import Path

from extractor.dump.pages import DUMP_START, InvalidDumpError, create_corruption_error
from extractor.errors import WikianchorError

# In a directory, these files are the dump. Indexes, checksum lists and unfinished downloads are stored beside them.
DUMP_NAME = re.compile(r"(?<!-rss)\.xml(-p\d+p\d+)?(\.bz2|\.gz)?$", re.IGNORECASE)
DATE_IN_NAME = re.compile(r"wi[kc]\w*-(20\d\d)-?(\d\d)-?(\d\d)[-.]")
# Enough for a <siteinfo> with hundreds of namespaces.
HEADER_BYTES = 64 << 10
EXTENSION_BY_MAGIC = {b"BZh": ".bz2", b"\x1f\x8b": ".gz"}


def find_dump_files(paths: Iterable[Path]) -> list[Path]:
    """Return `paths`, with each directory replaced by the dump files in it."""
    files: dict[Path, Path] = {}
    for path in paths:
        if not path.exists():
            raise WikianchorError(f"{path}: no such file.")
        children = sorted(child for child in path.iterdir() if is_dump_name(child.name)) if path.is_dir() else [path]
        if not children:
            raise create_no_dump_error(path)
        for file in children:
            if file.resolve() in files:
                raise create_duplicate_error(file)
            files[file.resolve()] = file
    return list(files.values())


def is_dump_name(name: str) -> bool:
    return bool(DUMP_NAME.search(name)) and not name.startswith("._")  # macOS metadata


def parse_dump_date(names: Iterable[str]) -> str | None:
    return max(("-".join(match.groups()) for name in names if (match := DATE_IN_NAME.search(name))), default=None)


def open_decompressed(path: Path) -> BufferedIOBase:
    """Open a file for reading, decompressed according to its extension."""
    if path.suffix == ".bz2":
        return bz2.open(path)
    return gzip.open(path) if path.suffix == ".gz" else path.open("rb")


def read_header(path: Path) -> bytes:
    """Return the validated first bytes of a dump file, for `extractor.site.read_site`."""
    with open_decompressed(path) as stream, translate_decompression_errors(str(path)):
        header = stream.read(HEADER_BYTES)
    check_header(header, str(path))
    return header


def check_header(header: bytes, file_name: str) -> None:
    """Raise unless `header`, the first decompressed bytes of a file, starts a MediaWiki XML dump."""
    if not header:
        raise InvalidDumpError(f"{file_name} is empty.")
    for magic, extension in EXTENSION_BY_MAGIC.items():
        if header.startswith(magic):
            raise InvalidDumpError(f"{file_name} is compressed, so its name must end in {extension}, in lower case.")
    if header.startswith((b"\xff\xfe", b"\xfe\xff")):
        raise InvalidDumpError(f"{file_name} is UTF-16. A dump must be UTF-8.")
    prolog, root_element, _ = header.partition(DUMP_START)
    if not root_element:
        raise InvalidDumpError(f"{file_name} is corrupt or not a MediaWiki XML dump: it has no <mediawiki> element.")
    if b"<!ENTITY" in prolog:
        raise InvalidDumpError(f"{file_name} declares XML entities, which no MediaWiki dump does.")


@contextmanager
def translate_decompression_errors(file_name: str) -> Iterator[None]:
    try:
        yield
    except (OSError, ValueError, EOFError, zlib.error) as error:
        raise create_corruption_error(file_name, error) from error


def create_no_dump_error(directory: object) -> WikianchorError:
    return WikianchorError(f"{directory} contains no dump: no file name ends in .xml, .xml.gz or .xml.bz2.")


def create_duplicate_error(file: object) -> WikianchorError:
    return WikianchorError(f"{file} is given twice, so each of its page ids would appear twice.")

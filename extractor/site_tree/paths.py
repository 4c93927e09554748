"""Operations on the POSIX paths of source files and URLs, relative to the root of a site."""

import posixpath
import re
import unicodedata
from urllib.parse import quote

from extractor.formats import FORMAT_OF_SUFFIX

PAGE_FORMATS = ("markdown", "html")
INDEX_NAMES = ("index", "_index", "readme")

_SUFFIXES = [re.escape(suffix) for suffix, name in FORMAT_OF_SUFFIX.items() if name in PAGE_FORMATS]
_PAGE_SUFFIX = re.compile(rf"(?<=[^/])(?:{'|'.join(_SUFFIXES)})+\Z", re.IGNORECASE)
_URL_DELIMITER = re.compile(r"[%#?:&]")
_PLACEHOLDER = re.compile(r":([a-z]+(?:_[a-z]+)*)")


def remove_suffix(path: str) -> str:
    return _PAGE_SUFFIX.sub("", path)


def remove_index(path: str, index_names: tuple[str, ...] = INDEX_NAMES) -> str:
    """Return `path` without its suffix, or its directory if it is an index page: `a/index.md` is `a`."""
    directory, name = posixpath.split(stem := remove_suffix(path))
    return directory if name.lower() in index_names else stem


def get_page_name(path: str) -> str:
    return posixpath.basename(remove_index(path))


def get_lookup_key(path: str) -> str:
    """Return the form that all spellings of one address share: `/A/b.html`, `a/b/` and `a/b/index.md`."""
    return normalize_unicode(remove_index(path.strip("/"))).lower()


def normalize_unicode(path: str) -> str:
    """Return `path` in NFC, as macOS stores file names decomposed."""
    return unicodedata.normalize("NFC", path)


def join_path(origin: str, reference: str) -> str | None:
    """Resolve `reference` against the file or URL path `origin`. Return None if it leaves the root."""
    path = posixpath.normpath(posixpath.join(posixpath.dirname(origin), reference).lstrip("/"))
    return None if f"{path}/".startswith("../") else "" if path == "." else path


def get_relative_path(origin: str, target: str) -> str:
    """Return the reference from the file or URL path `origin` to `target`, whose trailing slash is kept."""
    directories, (*target_directories, name) = origin.split("/")[:-1], target.split("/")
    common_count = 0
    for directory, target_directory in zip(directories, target_directories, strict=False):
        if normalize_unicode(directory) != normalize_unicode(target_directory):
            break
        common_count += 1
    return "/".join([*[".."] * (len(directories) - common_count), *target_directories[common_count:], name]) or "./"


def escape_delimiters(path: str) -> str:
    """Percent-encode the characters of a file name that would start another component of a URL."""
    return _URL_DELIMITER.sub(lambda match: quote(match[0]), path)


def format_directory_url(path: str) -> str:
    return f"{path}/" if path else ""


def expand_permalink(pattern: str, values: dict[str, str]) -> str:
    """Replace each `:name` in `pattern`, and return a URL path without empty segments."""
    return re.sub("//+", "/", _PLACEHOLDER.sub(lambda match: values.get(match[1], match[0]), pattern)).lstrip("/")


def slugify(text: str) -> str:
    return re.sub(r"[\W_]+", "-", text).strip("-").lower()

"""The base URL, language and identity of a directory site."""

import re
from collections import Counter
from collections.abc import Iterable, Mapping
from typing import Any
from urllib.parse import quote, unquote, urlsplit

from msgspec import structs

from extractor.errors import WikianchorError
from extractor.site import Site, read_site
from extractor.site.layout import SiteLayout
from extractor.site_tree.generators import Generator
from extractor.site_tree.paths import get_lookup_key

MIN_SCRIPT_SHARE = 0.05  # of the letters; technical prose in these scripts is often mostly Latin
MAX_BASE_PATH_DEPTH = 3

_BASE_URL = re.compile(r"""(?:https?://[\w.:-]+|(?=/)(?!//))(?:/[^\s"<>\\?#$]*)?""", re.IGNORECASE)
_LANGUAGE_TAG = re.compile(r"[a-z]{2,3}(?:[-_][a-z0-9]{1,8})*", re.IGNORECASE)
# Kana comes first, as Japanese has Han characters too.
_SCRIPTS = {"ja": "ぁ-ヺ", "ko": "가-힣", "th": "ก-๛", "zh": "一-鿿"}
_COMMON_DIRECTORY_NAMES = frozenset(["docs", "doc", "content", "src", "source", "site", "public", "pages", "www"])


def parse_base_url(url: str) -> str | None:
    """Return `url` percent-encoded and with a trailing slash, or None if it is not a base URL."""
    if not _BASE_URL.fullmatch(url := url.strip()):
        return None
    parts = urlsplit(url)
    return parts._replace(path=quote(unquote(parts.path.rstrip("/"))) + "/").geturl()


def validate_base_url(url: str) -> str:
    if base_url := parse_base_url(url):
        return base_url
    raise WikianchorError(f'The base URL must have the form "https://example.org/docs/" or "/docs/", got {url!r}.')


def infer_base_path(destinations: Iterable[str], url_paths: Iterable[str]) -> str:
    """Return the prefix under which the most root-relative `destinations` are pages."""
    keys = set(map(get_lookup_key, url_paths)) - {""}
    counts: Counter[str] = Counter({"/": 0})
    for destination in destinations:
        if destination.startswith("/") and not destination.startswith("//"):
            parts = unquote(re.split("[#?]", destination, maxsplit=1)[0]).split("/")
            for depth in range(1, min(len(parts), MAX_BASE_PATH_DEPTH + 2)):
                if get_lookup_key("/".join(parts[depth:])) in keys:
                    counts["/".join(parts[:depth]) + "/"] += 1
                    break
    return parse_base_url(quote(counts.most_common(1)[0][0])) or "/"


def detect_language(sample: str, declared_codes: Iterable[str]) -> str:
    """Return the language that the script of `sample` implies, otherwise the most common valid declaration.

    The script has precedence because project templates declare English, and authors leave that unchanged.
    """
    codes = Counter(code for code in declared_codes if _LANGUAGE_TAG.fullmatch(code))
    declared = codes.most_common(1)[0][0] if codes else "en"
    letter_count = sum(map(str.isalpha, sample))
    for code, characters in _SCRIPTS.items():
        if len(re.findall(f"[{characters}]", sample)) > MIN_SCRIPT_SHARE * letter_count:
            return declared if code == "zh" and declared.lower().startswith(("zh", "ja")) else code
    return declared


def create_site(generator: Generator, layout: SiteLayout, language: str, settings: Mapping[str, Any]) -> Site:
    directory = generator.project_directory
    directory = directory.parent if directory.name.lower() in _COMMON_DIRECTORY_NAMES else directory
    directory_name = directory.name.encode(errors="replace").decode().strip() or "site"
    defaults = {
        "id": directory_name,
        "name": generator.config.get_string("site_name", "title") or directory_name,
        "language": language,
        "case_sensitive": True,
    }
    # `read_site` validates the settings. It would refuse the URL of a site that is served from the root.
    site = read_site(settings={**defaults, **settings, "article_url": "/wiki/$1"})
    return structs.replace(site, kind="directory", article_url=f"{layout.base_url}$1", layout=layout)

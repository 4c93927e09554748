"""Article URL templates, in which "$1" stands for the title."""

import re
from urllib.parse import parse_qs, urlsplit

_WIKIMEDIA_HOST = re.compile(
    r"(?:([a-z0-9-]+)\.)?(wikipedia|wiktionary|wikibooks|wikinews|wikiquote|wikisource|wikiversity|wikivoyage"
    r"|wikimedia|wikidata|mediawiki)\.org"
)
_MOBILE_SUBDOMAIN = re.compile(r"\.m(?=\.wik)")
_HOST_AND_REST = re.compile(r"(?:(?:https?:)?//([^/?#]*))?(.*)", re.IGNORECASE | re.DOTALL)
# The main page's own title may contain a slash, so the usual article paths take precedence over the last slash.
_ARTICLE_PATH = re.compile(r".*?[?&]title=|.*?/index\.php/|.*?/wiki/|.*/(?=.)")


def split_url(url: str) -> tuple[str, str]:
    """Return the canonical host of `url` ("" if it has none) and everything after the host."""
    match = _HOST_AND_REST.fullmatch(url.strip())
    assert match
    return _MOBILE_SUBDOMAIN.sub("", (match[1] or "").lower()), match[2]


def match_wikimedia_host(url: str) -> tuple[str, str] | None:
    """Return the subdomain and the project of a Wikimedia `url`, such as ("ja", "wikipedia"), or None."""
    match = _WIKIMEDIA_HOST.fullmatch(split_url(url)[0])
    return (match[1] or "", match[2]) if match else None


def infer_article_url(main_page_url: str) -> str:
    """Return the article URL template of the wiki whose main page is at `main_page_url`."""
    rest = split_url(main_page_url)[1]
    article_path = _ARTICLE_PATH.match(rest)
    return f"{main_page_url.strip().removesuffix(rest)}{article_path[0] if article_path else '/wiki/'}$1"


def extract_encoded_title(url: str, article_url: str) -> str | None:
    """Return the part of `url` that stands for "$1" in `article_url`, or None if `url` displays no such page."""
    (host, rest), (site_host, template) = split_url(url), split_url(article_url)
    if host != site_host or not rest.startswith("/"):
        return None
    parts = urlsplit(f"//host{rest}")
    parameters = parse_qs(parts.query)
    if parameters.get("action", ["view"]) != ["view"]:
        return None
    prefix, _, suffix = template.partition("$1")
    if "title" in parameters and parts.path in (prefix.partition("?")[0], "/index.php", "/w/index.php"):
        return parameters["title"][0]
    if not parts.path.startswith(prefix) or not parts.path.endswith(suffix):
        return None
    return parts.path.removeprefix(prefix).removesuffix(suffix)

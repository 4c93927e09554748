"""Resolves the destination of a link to a page of the site."""

import posixpath
import re
from collections import defaultdict
from collections.abc import Iterable, Iterator
from typing import NamedTuple
from urllib.parse import unquote, urlsplit

from extractor.formats.spans import Link
from extractor.site.urls import split_url
from extractor.site_tree.paths import get_lookup_key, join_path, normalize_unicode, remove_index, remove_suffix
from extractor.site_tree.styles import Address, LinkStyle

_SCHEME = re.compile(r"[a-z][a-z0-9+.-]*:(?!//)|(?!https?:)[a-z][a-z0-9+.-]*://", re.IGNORECASE)
_ARGUMENT = r"""(?:"(?P<a>[^"]*)"|'(?P<b>[^']*)'|`(?P<c>[^`]*)`|(?P<d>[^\s"'`>%]+))"""
_BASE_URL_TAG = r"(?:\{\{-?\s*site\.(?:base)?url\s*-?\}\})+"
_LINK_TAG = r"""\{%-?\s*(?:link|post_url|post_path)\s+["']?(?P<a>[^"'%]+?)["']?\s*-?%\}"""
_FILE_TAGS = {
    LinkStyle.HUGO_RELREF: re.compile(rf"\{{\{{[<%]\s*relref\s+(?:path=)?{_ARGUMENT}"),
    LinkStyle.HUGO_REF: re.compile(rf"\{{\{{[<%]\s*ref\s+(?:path=)?{_ARGUMENT}"),
    LinkStyle.JEKYLL_LINK: re.compile(_LINK_TAG),
    LinkStyle.JEKYLL_BASEURL_LINK: re.compile(rf"{_BASE_URL_TAG}/?{_LINK_TAG}"),
    LinkStyle.ZOLA: re.compile(r"@(?P<a>/.*)"),
}
_URL_TAGS = {
    LinkStyle.JEKYLL_BASEURL: re.compile(rf"{_BASE_URL_TAG}(?P<a>[^{{]*)\Z"),
    LinkStyle.JEKYLL_RELATIVE_URL: re.compile(rf"\{{\{{-?\s*{_ARGUMENT}\s*\|\s*(?:(?:relative|absolute)_url|prepend)"),
    LinkStyle.ELEVENTY_URL: re.compile(rf"\{{\{{-?\s*{_ARGUMENT}\s*\|\s*url\b"),
}
MAX_DESTINATION_LENGTH = 2000
MAX_NAME_CANDIDATES = 50  # bounds the search among the files of one name, such as `index`


class IndexedPage(NamedTuple):
    title: str
    address: Address


class Resolution(NamedTuple):
    page: IndexedPage | None
    style: LinkStyle | None = None  # set if the syntax alone determines it


class PageIndex:
    def __init__(self, pages: Iterable[IndexedPage], base_url: str, url_aliases: Iterable[tuple[str, str]]) -> None:
        self.base_url = base_url
        self.by_title = {page.title: page for page in pages}
        self.by_path = {normalize_unicode(page.address.path): page for page in self.by_title.values()}
        self._by_path_key: dict[str, IndexedPage] = {}
        self._by_url_key: dict[str, IndexedPage] = {}
        self._by_name: defaultdict[str, list[IndexedPage]] = defaultdict(list)
        for page in sorted(self.by_title.values(), key=lambda page: (page.address.path.count("/"), page.address.path)):
            self._by_path_key.setdefault(get_lookup_key(page.address.path), page)
            self._by_url_key.setdefault(get_lookup_key(page.address.url_path), page)
            for name in {_get_name_key(page.address.path), _get_name_key(remove_index(page.address.path))}:
                self._by_name[name].append(page)
        for url_path, path in url_aliases:
            self._by_url_key.setdefault(get_lookup_key(url_path), self.by_path[normalize_unicode(path)])

    def resolve_link(self, link: Link, origin: Address | None) -> Resolution:
        """Return the page that `link` leads to from `origin`. A wikilink is matched by file name only."""
        destination = link.destination.strip()
        if len(destination) > MAX_DESTINATION_LENGTH:
            return Resolution(None)
        if link.kind == "wikilink":
            return Resolution(self.find_by_name(get_wikilink_name(link), origin), LinkStyle.WIKILINK)
        if destination.startswith(("{", "@")):
            for style, pattern in (_FILE_TAGS | _URL_TAGS).items():
                if match := pattern.match(destination):
                    argument = match[match.lastgroup or 0].partition("#")[0]
                    if style in _FILE_TAGS:
                        name = unquote(argument) if style == LinkStyle.ZOLA else argument
                        return Resolution(self.find_by_name(name, origin), style)
                    return Resolution(self._find_root_relative(unquote(argument.partition("?")[0])), style)
        return Resolution(self._resolve_url(destination, origin))

    def find_by_name(self, name: str, origin: Address | None) -> IndexedPage | None:
        """Find a file by its path from `origin`, its path from the root, or the end of its path."""
        if not name:
            return None
        page = self._find_file(join_path(origin.path if origin else "", name)) or self._find_file(join_path("", name))
        if page or name.startswith(("/", "../")):
            return page
        directory = f"/{get_lookup_key(posixpath.dirname(name))}/".replace("//", "/")
        candidates = self._by_name.get(_get_name_key(name), [])[:MAX_NAME_CANDIDATES]
        return next((page for page in candidates if directory in f"/{page.address.path.lower()}"), None)

    def get_shortest_name(self, target: IndexedPage) -> str:
        """Return the wikilink to `target`: its file name if that is unique, otherwise its path."""
        stem = normalize_unicode(remove_suffix(target.address.path))
        return posixpath.basename(stem) if len(self._by_name[_get_name_key(target.address.path)]) == 1 else stem

    def _resolve_url(self, url: str, origin: Address | None) -> IndexedPage | None:
        host, rest = split_url(url)
        path = unquote(re.split("[#?]", rest, maxsplit=1)[0])
        if _SCHEME.match(url) or not (host or path):
            return None
        if host and host.removeprefix("www.") != split_url(self.base_url)[0].removeprefix("www."):
            return None
        if not host and not path.startswith("/"):
            return next(filter(None, self._find_relative(path, origin)), None)
        base_path = unquote(urlsplit(self.base_url).path)
        if f"{path}/".startswith(base_path):
            return self._find_root_relative(path[len(base_path) :])
        return None if host else self._find_root_relative(path)  # some generators prepend the base path

    def _find_root_relative(self, path: str) -> IndexedPage | None:
        exact = self.by_path.get(normalize_unicode(path.lstrip("/")))
        return exact or self._find_url(join_path("", path)) or self._find_file(join_path("", path))

    def _find_relative(self, path: str, origin: Address | None) -> Iterator[IndexedPage | None]:
        if origin:
            yield self.by_path.get(normalize_unicode(join_path(origin.path, path) or ""))
            by_url = self._find_url(join_path(origin.url_path, path))
            by_file = self._find_file(join_path(origin.path, path))
            yield from (by_url, by_file) if path.endswith("/") else (by_file, by_url)
        if origin is None or remove_suffix(path) != path:  # Obsidian finds a file by its name alone
            yield self.find_by_name(re.sub(r"\A(?:\.\.?/)+", "", path) if origin is None else path, None)

    def _find_file(self, path: str | None) -> IndexedPage | None:
        if path is None:
            return None
        return self.by_path.get(normalize_unicode(path)) or self._by_path_key.get(get_lookup_key(path))

    def _find_url(self, path: str | None) -> IndexedPage | None:
        return None if path is None else self._by_url_key.get(get_lookup_key(path))


def get_wikilink_name(link: Link) -> str:
    """Return the destination without its heading or block, and without the backslash of a `\\|` in a table."""
    return link.destination.removesuffix("\\").partition("#")[0].strip()


def _get_name_key(path: str) -> str:
    """Wikis that store pages as files write a space as a hyphen or an underscore."""
    return re.sub("[ _]", "-", normalize_unicode(posixpath.basename(remove_suffix(path.rstrip("/")))).lower())

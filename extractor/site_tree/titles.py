"""The title and the aliases of each page."""

import html
import posixpath
import re
from collections import Counter
from collections.abc import Sequence
from typing import TYPE_CHECKING, NamedTuple

from extractor.site.titles import normalize_page_title
from extractor.site_tree.fields import Fields
from extractor.site_tree.paths import get_page_name, remove_index
from extractor.site_tree.wording import generate_number_variants

if TYPE_CHECKING:
    from extractor.formats.prose import Prose

HOME_TITLE = "Home"
_TITLE_SEPARATOR = re.compile(r" (?:[-–—·•»/]|::) | ?[|｜] ?")
_HEADING_DECORATION = re.compile(r"\s*(?:\{[^{}]*\}|¶|…)\s*\Z")
_CODE_SPAN = re.compile(r"`([^`]+)`")
_ORDER_PREFIX = re.compile(r"\A(?:\d{4}-\d\d-\d\d[-_ ]|\d{1,3}[-_](?=\D))(?=.)")
_SLUG = re.compile(r"[a-z0-9._-]*")
_ALIAS_SEPARATOR = re.compile(r"\s*,\s*")
_UNENCODABLE = re.compile(r"[\x00-\x08\ud800-\udfff]")


class PageNames(NamedTuple):
    """The names that one page gives itself. Each is normalized, and "" if it is absent."""

    path: str
    declared_title: str  # in the front matter
    heading: str
    html_title: str
    aliases: list[str]

    @property
    def file_title(self) -> str:
        name = _ORDER_PREFIX.sub("", get_page_name(self.path))
        return _normalize_name(name if " " in name else re.sub("[-_]+", " ", name)) or HOME_TITLE

    @property
    def title(self) -> str:
        return self.declared_title or self.heading or self.html_title or self.file_title


def read_page_names(path: str, prose: Prose, fields: Fields) -> PageNames:
    declared_title = _normalize_name(_CODE_SPAN.sub(r"\1", html.unescape(fields.get_string("title"))))
    aliases = [alias for alias in fields.get_strings("aliases", "alias") if not is_url_alias(alias)]
    if len(aliases) == 1 and not isinstance(fields.values.get("aliases", fields.values.get("alias")), list):
        aliases = _ALIAS_SEPARATOR.split(aliases[0].strip("[]"))
    aliases += fields.get_strings("linktitle", "sidebar_label")
    return PageNames(
        path,
        declared_title,
        _normalize_name(_HEADING_DECORATION.sub("", _find_title_heading(prose, bool(declared_title)))),
        "" if "{" in (prose.title or "") or "<" in (prose.title or "") else _normalize_name(prose.title or ""),
        list(filter(None, map(_normalize_name, aliases))),
    )


def is_url_alias(alias: str) -> bool:
    """Hugo's `aliases` are former URLs, and Obsidian's are other names, such as "TCP/IP"."""
    return alias.startswith(("/", "./", "../")) or alias.endswith(("/", ".html"))


def assign_titles(pages: Sequence[PageNames], language: str, *, has_named_files: bool) -> list[tuple[str, list[str]]]:
    """Return a unique title and the unambiguous aliases of each page.

    `has_named_files` tells that authors link by file name, so that even a name like `cache` is an alias.
    """
    pages = _remove_site_name(pages)
    titles = [page.title for page in pages]
    counts = Counter(titles)
    used_titles = {title for title in titles if counts[title] == 1}
    for index, page in enumerate(pages):
        if counts[page.title] > 1:
            titles[index] = _qualify_title(page, used_titles)
            used_titles.add(titles[index])

    reserved = {title.casefold() for title in [*counts, *titles]}
    aliases = [_list_aliases(page, has_named_files) for page in pages]
    alias_counts = Counter(key for page_aliases in aliases for key in page_aliases)
    names = [
        (title, [alias for key, alias in page_aliases.items() if alias_counts[key] == 1 and key not in reserved])
        for title, page_aliases in zip(titles, aliases, strict=True)
    ]
    if language == "en":
        reserved.update(alias_counts)
        for title, page_aliases in names:
            for variant in generate_number_variants(title):
                if variant.casefold() not in reserved:
                    reserved.add(variant.casefold())
                    page_aliases.append(variant)
    return names


def _find_title_heading(prose: Prose, has_declared_title: bool) -> str:
    """Return the heading that names the whole page. One that has siblings, like "Introduction", names a section."""
    level_counts = Counter(heading.level for heading in prose.headings)
    heading = min(prose.headings, key=lambda heading: heading.level, default=None)
    if heading is None or heading.text.startswith("…"):  # a template tag
        return ""
    is_only, is_at_top = level_counts[heading.level] == 1, prose.text.lstrip("…\n ").startswith(heading.text)
    if has_declared_title:
        is_title = heading.level == 1 and is_only and is_at_top
    else:
        is_title = heading.level == 1 or (is_only and is_at_top)
    return heading.text if is_title else ""


def _remove_site_name(pages: Sequence[PageNames]) -> list[PageNames]:
    """Remove what most HTML pages repeat: the heading of the site's banner, and the site's name in <title>."""
    parts = [_TITLE_SEPARATOR.split(page.html_title) if page.html_title else [] for page in pages]
    limit = max(sum(map(bool, parts)) / 2, 1)
    part_counts = Counter(part for page_parts in parts for part in set(page_parts))
    heading_counts = Counter(page.heading for page in pages if page.html_title)
    cleaned = []
    for page, page_parts in zip(pages, parts, strict=True):
        title = next((part for part in page_parts if part and part_counts[part] <= limit), "")
        heading = "" if page.html_title and heading_counts[page.heading] > limit else page.heading
        is_home = not remove_index(page.path)
        cleaned.append(page._replace(heading=heading, html_title=title or (page.html_title if is_home else "")))
    return cleaned


def _qualify_title(page: PageNames, used_titles: set[str]) -> str:
    stem = remove_index(page.path)
    qualifiers = filter(None, [posixpath.dirname(stem), stem, page.path])
    title = next((title for name in qualifiers if (title := _format_title(page, name)) not in used_titles), None)
    return title or _format_title(page, f"{page.path} {len(used_titles)}")


def _format_title(page: PageNames, qualifier: str) -> str:
    return _normalize_name(f"{page.title} ({qualifier})")


def _list_aliases(page: PageNames, has_named_files: bool) -> dict[str, str]:
    name = get_page_name(page.path)
    is_name = name and (has_named_files or not _SLUG.fullmatch(name))
    aliases = [*([page.file_title] if is_name else []), page.html_title, page.heading, *page.aliases]
    return {alias.casefold(): alias for alias in aliases if alias}


def _normalize_name(name: str) -> str:
    return normalize_page_title(_UNENCODABLE.sub("", name))

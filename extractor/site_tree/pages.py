"""Reads one page file for a build."""

import re
from pathlib import Path
from typing import TYPE_CHECKING, NamedTuple

from extractor.errors import WikianchorError
from extractor.file_io.documents import read_decoded_file
from extractor.formats import get_format, read_prose
from extractor.formats.spans import Link
from extractor.site_tree.fields import Fields
from extractor.site_tree.generators import Generator
from extractor.site_tree.paths import join_path, normalize_unicode
from extractor.site_tree.styles import Address
from extractor.site_tree.titles import PageNames, is_url_alias, read_page_names

if TYPE_CHECKING:
    from extractor.formats.prose import Prose

_HTML_LANGUAGE = re.compile(r"""<html\s[^<>]*?\blang=["']?([\w-]+)""", re.IGNORECASE)
_HTML_REDIRECT = re.compile(r"""<meta\s+http-equiv=["']?refresh["']?\s+content=["']0\s*;\s*url=""", re.IGNORECASE)


class PageFile(NamedTuple):
    address: Address
    format: str
    names: PageNames
    url_aliases: list[str]
    declared_language: str
    text: str
    linkable_mask: bytes  # 0 for each character of `text` that is neither linkable nor in a plain label
    links: list[Link]
    navigation_links: list[Link]


def read_page_file(generator: Generator, path: str, encoding: str | None) -> PageFile | None:
    """Return the page at `path` under the content directory, or None if it is not published."""
    file = generator.content_directory / path
    if path.encode(errors="replace").decode() != path:
        raise WikianchorError(f"The name of the file {str(file)!a} is not UTF-8, so it has no URL. Rename it.")
    page_format = get_format(Path(path)) or "markdown"
    source = read_decoded_file(file, encoding, is_html=page_format == "html").text
    try:
        prose = read_prose(
            source, page_format, resolve_link=lambda link: link.destination
        )  # every label stays linkable
    except WikianchorError as error:
        raise WikianchorError(f"{file}: {error}") from error
    fields = Fields(prose.front_matter)
    if not generator.is_published(path, fields) or (page_format == "html" and _HTML_REDIRECT.search(source)):
        return None
    address = Address(path, normalize_unicode(generator.get_url_path(path, fields)))
    aliases = [*filter(is_url_alias, fields.get_strings("aliases", "alias")), *fields.get_strings("redirect_from")]
    html_language = _HTML_LANGUAGE.search(source) if page_format == "html" else None
    return PageFile(
        address,
        page_format,
        read_page_names(path, prose, fields),
        list(filter(None, (join_path(address.url_path.rstrip("/"), alias) for alias in aliases))),
        html_language[1] if html_language else fields.get_string("lang", "language"),
        prose.text,
        _compute_linkable_mask(prose, source),
        [link for link in prose.links if not link.is_navigation],
        [link for link in prose.links if link.is_navigation],
    )


def _compute_linkable_mask(prose: Prose, source: str) -> bytes:
    """A label without markup is evidence for its phrase even where no link could be added, as in raw HTML."""
    mask = prose.source_lengths.copy()
    for link in prose.links:
        if not link.is_navigation and prose.text[link.start : link.end] == source[link.label_start : link.label_end]:
            mask[link.start : link.end] = 1
    return mask.tobytes()

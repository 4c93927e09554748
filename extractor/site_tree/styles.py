"""The conventions in which a site writes an internal link, and the selection of the one that it uses."""

import re
from collections import Counter
from collections.abc import Iterable, Sequence
from enum import StrEnum
from typing import NamedTuple
from urllib.parse import unquote, urlsplit

from extractor.formats.urls import quote_url
from extractor.site_tree.paths import escape_delimiters, get_relative_path, remove_index, remove_suffix


class LinkStyle(StrEnum):
    """The values are stored in models. Among styles that fit a site's links equally, the first is selected."""

    RELATIVE_FILE = "relative_file"  # ../guide/install.md
    DOTTED_FILE = "dotted_file"  # ./install.md
    RELATIVE_URL = "relative_url"  # ../install/
    RELATIVE_HTML = "relative_html"  # ../guide/install.html
    RELATIVE_STEM = "relative_stem"  # ../guide/install
    ROOT_URL = "root_url"  # /guide/install/
    ROOT_STEM = "root_stem"  # /guide/install
    ROOT_HTML = "root_html"  # /guide/install.html
    ROOT_FILE = "root_file"  # /guide/install.md
    ABSOLUTE_URL = "absolute_url"
    HUGO_RELREF = "hugo_relref"
    HUGO_REF = "hugo_ref"
    JEKYLL_LINK = "jekyll_link"
    JEKYLL_BASEURL_LINK = "jekyll_baseurl_link"
    JEKYLL_BASEURL = "jekyll_baseurl"
    JEKYLL_RELATIVE_URL = "jekyll_relative_url"
    ELEVENTY_URL = "eleventy_url"
    ZOLA = "zola"
    WIKILINK = "wikilink"


class Address(NamedTuple):
    """The paths of a page's source file and URL, both decoded and relative to the root of the site."""

    path: str
    url_path: str


TEMPLATES = {
    LinkStyle.HUGO_RELREF: '{{{{< relref "/{path}" >}}}}',
    LinkStyle.HUGO_REF: '{{{{< ref "/{path}" >}}}}',
    LinkStyle.JEKYLL_LINK: "{{% link {path} %}}",
    LinkStyle.JEKYLL_BASEURL_LINK: "{{{{ site.baseurl }}}}{{% link {path} %}}",
    LinkStyle.JEKYLL_BASEURL: "{{{{ site.baseurl }}}}/{url}",
    LinkStyle.JEKYLL_RELATIVE_URL: "{{{{ '/{url}' | relative_url }}}}",
    LinkStyle.ELEVENTY_URL: "{{{{ '/{url}' | url }}}}",
}
_RELATIVE_STYLES = frozenset(style for style in LinkStyle if style.startswith(("relative_", "dotted_")))
_PLAIN_STYLES = [style for style in LinkStyle if style not in TEMPLATES and style != LinkStyle.WIKILINK]
_UNSAFE_IN_TEMPLATE = re.compile(r"""["'`\\{}<>%#|\x00-\x1f]""")


def format_destination(style: LinkStyle, origin: Address | None, target: Address, base_url: str) -> str:
    """Return the destination of a link, or a root-relative URL if `style` cannot express it.

    `origin` is the page that has the link, or None if its location is unknown.
    """
    if style in TEMPLATES and not _UNSAFE_IN_TEMPLATE.search(target.path):
        return TEMPLATES[style].format(path=target.path, url=quote_url(escape_delimiters(target.url_path)))
    base_path = urlsplit(base_url).path
    match style:
        case _ if origin and style in _RELATIVE_STYLES:
            prefix, path = "", _format_relative_path(style, origin, target)
        case LinkStyle.ROOT_FILE:
            prefix, path = base_path, target.path
        case LinkStyle.ROOT_HTML:
            prefix, path = base_path, f"{remove_suffix(target.path)}.html"
        case LinkStyle.ROOT_STEM:
            prefix, path = base_path, remove_suffix(target.url_path).rstrip("/")
        case LinkStyle.ZOLA:
            prefix, path = "@/", target.path
        case _:
            prefix, path = base_url if style == LinkStyle.ABSOLUTE_URL else base_path, target.url_path
    return quote_url(prefix + escape_delimiters(path))


def find_matching_styles(destination: str, origin: Address, target: Address, base_url: str) -> list[LinkStyle]:
    """Return the styles without template tags that produce `destination`."""
    expected = unquote(re.split("[#?]", destination.strip(), maxsplit=1)[0]).lower()
    return [
        style
        for style in _PLAIN_STYLES
        if unquote(format_destination(style, origin, target, base_url)).lower() == expected
    ]


def select_style(votes: Iterable[Sequence[LinkStyle]], default: LinkStyle) -> LinkStyle:
    """Return the style that the most links fit. `votes` has the styles that fit each link."""
    counts = Counter(style for styles in votes for style in styles)
    return max([default, *LinkStyle], key=counts.__getitem__)


def _format_relative_path(style: LinkStyle, origin: Address, target: Address) -> str:
    match style:
        case LinkStyle.RELATIVE_URL:
            return get_relative_path(origin.url_path, target.url_path)
        case LinkStyle.RELATIVE_HTML:
            return get_relative_path(origin.path, f"{remove_suffix(target.path)}.html")
        case LinkStyle.RELATIVE_STEM:
            stem = remove_index(target.path)
            return get_relative_path(origin.path, stem if stem in ("", remove_suffix(target.path)) else f"{stem}/")
    path = get_relative_path(origin.path, target.path)
    return f"./{path}" if style == LinkStyle.DOTTED_FILE and not path.startswith("../") else path

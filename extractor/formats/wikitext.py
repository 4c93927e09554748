"""Reads wikitext with the parser that the statistics come from, and writes MediaWiki links."""

import re
from functools import lru_cache
from urllib.parse import quote

import numpy as np

from extractor.anchor import Anchor
from extractor.arrays import Int32Array
from extractor.formats.masks.sections import find_section_spans
from extractor.formats.prose import Heading, Link, Prose
from extractor.site import Site
from extractor.wikitext import SourceMap, map_source
from extractor.wikitext.bots import is_bot_denied
from extractor.wikitext.grammar import get_url_schemes
from extractor.wikitext.headings import is_closing_section, parse_heading

# What may separate two characters because of link markup alone.
_LINK_BRACKETS = re.compile(r"(?:\]\])?(?:\[\[(?:[^\[\]|]*\|)?)?")
_EXTERNAL_LINK = re.compile(r"\[(?!\[)([^\s\[\]]++)\s*+")
_MARKUP_IN_TEXT = re.compile(
    r"-\{[^{}]*+\}-"  # language conversion
    r"|</?[A-Za-z][^<>\n]*+(?:>|(?=<))"  # a tag that the parser does not know
    r"|\[\[[^\[\]\n]*+|\[[^\[\]]|[\[\]{}|<>\n]"  # these would break the brackets of a link
    r"|__\w{1,40}?__"  # a behavior switch that the parser does not know
    r"|(?:ISBN|RFC|PMID) [\dXx -]++"  # magic links
    r"|=(?<![^\n]=)[^\n]*=(?![^\n])"  # a heading after markup that displays nothing
)
# In a script without spaces, a word can end right before a letter of the link trail, which would join its label.
_UNSPACED_CHARACTER = "[\u0e00-\u109f\u1780-\u17ff\u2e80-\U0010ffff]"
_SPECIAL_CHARACTER = re.compile(r"[&<>\[\]{}|'~_]|^[*#＃:;=! -]|:(?=\S)|(?<=ISBN) |(?<=RFC) |(?<=PMID) ", re.MULTILINE)
_ILLEGAL_IN_TARGET = re.compile(r"[\[\]{}|<>\x00-\x1f]|~~~")
_SPECIAL_IN_URL = re.compile(r"&(?=#?\w+;)|(?<=_)_")


def read_prose(source: str, site: Site) -> Prose:
    page = map_source(source, site)
    # Inline templates reorder their arguments. Their text is not linkable, so only its order matters.
    source_offsets = np.maximum.accumulate(page.source_offsets)
    headings = [Heading(start, *parse_heading(source[start:end], site)) for start, end in page.heading_spans]
    links = _find_external_links(source, page, source_offsets)
    linked_spans = list(zip(page.link_starts.tolist(), page.link_ends.tolist(), strict=True))
    linked_titles = page.linked_titles.union(filter(None, (site.parse_url(link.destination) for link in links)))
    barriers = _find_barriers(source, page)
    prose = Prose(
        page.text, source_offsets, page.source_lengths, barriers, linked_spans, linked_titles, headings, links
    )
    if site.parse_redirect(source) is not None or is_bot_denied(source, page.construct_ends):
        prose.source_lengths[:] = 0
        return prose
    closing_sections = [heading.text for heading in headings if is_closing_section(heading.text)]
    prose.exclude_source_spans(find_section_spans(headings, [*closing_sections, *site.excluded_sections], len(source)))
    return prose.exclude_matches(_MARKUP_IN_TEXT).exclude_spans(_find_site_exclusions(page.text, site))


def escape_text(text: str) -> str:
    return _SPECIAL_CHARACTER.sub(lambda special: f"&#{ord(special[0])};", text)


def format_link(label: str, anchor: Anchor, site: Site) -> tuple[str, str]:
    title = anchor.title
    if anchor.is_external or site.kind == "directory" or _ILLEGAL_IN_TARGET.search(title):
        return f"[{_format_url(anchor.url)} ", "]"
    # Without a colon, MediaWiki would read these as a subpage, a URL, a file, a category or an interlanguage link.
    if title.startswith("/") or (
        ":" in title and (not site.normalize_title(title) or _compile_url_pattern(site).search(title))
    ):
        return f"[[:{title.removeprefix(':')}|", "]]"
    is_label_a_target = label[1:] == title[1:] and site.normalize_title(label) == title
    return "[[" if is_label_a_target else f"[[{title}|", "]]"


def _format_url(url: str) -> str:
    escaped = quote(url, safe="/:?#@!$&()*+,;=%").replace("~", "%7E")
    escaped = _SPECIAL_IN_URL.sub(lambda special: "&amp;" if special[0] == "&" else "%5F", escaped)
    return f"{{{{SERVER}}}}{escaped}" if escaped.startswith("/") else escaped  # an external link needs a host


def _find_barriers(source: str, page: SourceMap) -> list[int]:
    """Return the offsets in `page.text` at which markup other than link brackets separates linkable characters."""
    starts, ends = page.source_offsets[1:], (page.source_offsets + page.source_lengths)[:-1]
    gaps = np.flatnonzero((ends != starts) & (page.source_lengths[:-1] > 0) & (page.source_lengths[1:] > 0))
    return [
        gap + 1
        for gap, start, end in zip(gaps.tolist(), ends[gaps].tolist(), starts[gaps].tolist(), strict=True)
        if not _LINK_BRACKETS.fullmatch(source, start, end)
    ]


def _find_external_links(source: str, page: SourceMap, source_offsets: Int32Array) -> list[Link]:
    links = []
    for link in _EXTERNAL_LINK.finditer(source):
        end = page.construct_ends.item(link.start())
        if end > link.end():
            text_start, text_end = source_offsets.searchsorted(np.array([link.end(), end], np.int32)).tolist()
            url = link[1].replace("&amp;", "&").removeprefix("{{SERVER}}")
            links.append(Link(text_start, text_end, link.start(), end, link.end(), end - 1, url, "inline"))
    return links


def _find_site_exclusions(text: str, site: Site) -> list[tuple[int, int]]:
    schemes = get_url_schemes(site)
    urls = [
        (url.start() - (len(schemes[url.lastindex - 1]) if url.lastindex else 0), url.end())
        for url in _compile_url_pattern(site).finditer(text)
    ]
    return urls + [(trail.start() - 1, trail.start()) for trail in _compile_trail_pattern(site).finditer(text)]


@lru_cache(maxsize=16)
def _compile_url_pattern(site: Site) -> re.Pattern[str]:
    """Return the pattern of a bare URL from its colon on. MediaWiki links it up to the next space, in any script."""
    schemes = "|".join(f"(?<={re.escape(scheme)}:)()" for scheme in get_url_schemes(site))
    return re.compile(rf":(?=\S)(?i:{schemes}|//)\S*")


@lru_cache(maxsize=16)
def _compile_trail_pattern(site: Site) -> re.Pattern[str]:
    trail = site.link_trail_pattern.pattern
    return re.compile(f"{trail}(?<={_UNSPACED_CHARACTER}.)(?<!{trail}.)")

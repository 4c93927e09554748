"""Reads a document of any format: finds its prose and the spans that take no link."""

import re
from collections.abc import Callable, Collection
from typing import TYPE_CHECKING, NamedTuple
from urllib.parse import urljoin

from extractor.errors import WikianchorError
from extractor.formats.front_matter import find_front_matter
from extractor.formats.masks import find_text_masks, mask_source
from extractor.formats.masks.sections import find_section_spans
from extractor.formats.spans import AtomicSpan, Link, Span
from extractor.formats.syntax import INPUT_FORMATS, MARKUP_FORMATS, load_syntax
from extractor.site import JAPANESE_WIKIPEDIA, Site

if TYPE_CHECKING:
    from extractor.formats.prose import Prose

MAX_MARKUP_LENGTH = 20_000_000  # characters of source, in any format
# It ends a line in every markup, but not for every parser. Replacing it with a line feed keeps the offsets.
_BARE_CARRIAGE_RETURN = re.compile(r"\r(?!\n)")
_WIKITEXT_BLOCK_START = re.compile(r"\r?\n[*#:;=\r\n]")

type LinkResolver = Callable[[Link], str | None]


class ParsedDocument(NamedTuple):
    id: str | int | None
    source: str
    input_format: str
    site: Site
    title: str | None
    prose: Prose | None  # None for plain text, whose source is its text
    excluded: list[Span]  # offsets into `text`
    atomic_spans: list[AtomicSpan]
    headline: ParsedDocument | None

    @property
    def text(self) -> str:
        return self.prose.text if self.prose else self.source


def read_document(
    source: str,
    input_format: str,
    headline: str | None = None,
    id: str | int | None = None,
    *,
    site: Site = JAPANESE_WIKIPEDIA,
    title: str | None = None,
    excluded_sections: Collection[str] = (),
    resolve_link: LinkResolver | None = None,
) -> ParsedDocument:
    """Parse `source` for `link_documents`. The parameters are those of `link_document`; `site` is the model's."""
    if input_format not in INPUT_FORMATS:
        raise WikianchorError(f"input_format must be one of {', '.join(INPUT_FORMATS)}, got {input_format!r}.")
    if isinstance(excluded_sections, str):
        raise WikianchorError(f"excluded_sections must be a list of headings, got the string {excluded_sections!r}.")
    parsed_headline = read_document(headline, "text", None, id, site=site, title=title) if headline else None
    if input_format == "text":
        prose = None
        excluded, atomic_spans = _find_plain_text_masks(_normalize_source(source))
    else:
        prose = read_prose(source, input_format, site, resolve_link=resolve_link)
        prose.exclude_source_spans(find_section_spans(prose.headings, excluded_sections, len(source)))
        excluded, atomic_spans = prose.get_excluded_spans(), prose.atomic_spans
    return ParsedDocument(id, source, input_format, site, title, prose, excluded, atomic_spans, parsed_headline)


def read_prose(
    source: str, input_format: str, site: Site = JAPANESE_WIKIPEDIA, *, resolve_link: LinkResolver | None = None
) -> Prose:
    """Return the prose of a marked-up document, with its front matter, headings and links.

    `resolve_link` returns the title of the page that a link leads to, or None; the default is `site.parse_url`.
    """
    if input_format not in MARKUP_FORMATS:
        raise WikianchorError(f"input_format must be one of {', '.join(MARKUP_FORMATS)}, got {input_format!r}.")
    source = _normalize_source(source)
    prose = load_syntax(input_format).read_prose(source, site)
    if input_format == "wikitext":
        prose.block_ends = _find_wikitext_block_ends(prose, source)
        # Wikitext has a template syntax of its own, so only its opt-out comments are read from the source.
        prose.exclude_source_spans(mask_source(source, "wikitext").excluded)
        prose.exclude_spans(mask_source(prose.text, "text").excluded)
    else:
        _resolve_links(prose, resolve_link or (lambda link: _parse_destination(link, site)))
    excluded, atomic_spans = find_text_masks(prose.text)
    prose.atomic_spans += atomic_spans
    return prose.exclude_spans(excluded)


def _normalize_source(source: str) -> str:
    if len(source) > MAX_MARKUP_LENGTH:
        raise WikianchorError(
            f"A document may have {MAX_MARKUP_LENGTH:,} characters, and this has {len(source):,}. Split it."
        )
    return _BARE_CARRIAGE_RETURN.sub("\n", source) if "\r" in source else source


def _find_plain_text_masks(text: str) -> tuple[list[Span], list[AtomicSpan]]:
    excluded, atomic_spans = find_text_masks(text)
    return excluded + mask_source(text, "text", find_front_matter(text, is_markup=False)).excluded, atomic_spans


def _find_wikitext_block_ends(prose: Prose, source: str) -> set[int]:
    """Return the offsets of the line feeds after a heading, and before a list item, a heading or a blank line."""
    offsets = (line_feed.start() for line_feed in re.finditer("\n", prose.text))
    return {
        offset
        for offset in offsets
        if not prose.source_lengths.item(offset - 1)
        or _WIKITEXT_BLOCK_START.match(source, prose.source_offsets.item(offset))
    }


def _parse_destination(link: Link, site: Site) -> str | None:
    if link.kind == "wikilink":  # it names a note of the same vault, not an article of `site`
        return None
    url = link.destination.strip()
    if url.startswith("/") and not url.startswith("//"):
        url = urljoin(site.article_url, "/") + url[1:]
    return site.parse_url(url)


def _resolve_links(prose: Prose, resolve_link: LinkResolver) -> None:
    """Record the links to the site's articles. A label leaves no other trace, so a second run reads the same text."""
    for link in prose.links:
        title = None if link.is_navigation else resolve_link(link)
        if title is not None:
            prose.linked_titles.add(title)
        if link.start == link.end:
            prose.barriers.append(link.start)
        elif title is not None:
            prose.linked_spans.append((link.start, link.end))

"""Links parsed documents, and maps the anchors from the prose text to the source."""

from bisect import bisect_right
from collections.abc import Collection, Sequence
from dataclasses import replace
from functools import cache, partial
from typing import TYPE_CHECKING
from urllib.parse import unquote

from extractor.anchor import Anchor
from extractor.formats.document import LinkedDocument
from extractor.formats.queries import build_query
from extractor.formats.readers import LinkResolver, ParsedDocument, read_document
from extractor.formats.spans import Link
from extractor.linking.options import DEFAULT_OPTIONS, LinkOptions
from extractor.linking.records import Reason

if TYPE_CHECKING:
    from extractor.formats.prose import Prose
    from extractor.linking.extractor import Extractor


def link_document(
    extractor: Extractor,
    source: str,
    input_format: str = "text",
    *,
    options: LinkOptions = DEFAULT_OPTIONS,
    headline: str | None = None,
    explain: bool = False,
    id: str | int | None = None,
    title: str | None = None,
    excluded_sections: Collection[str] = (),
    resolve_link: LinkResolver | None = None,
) -> LinkedDocument:
    """Return `source` with the anchors to add to it.

    `headline` is plain text: context for the body, and linked separately as `.headline`. `title` is the page's own
    title, which is never linked. Sections under the headings in `excluded_sections` take no link. `resolve_link`
    returns the title that an existing link leads to, or None; the default recognizes the URLs of the model's site.
    """
    if resolve_link is None and extractor.pages:
        resolve_link = partial(_find_page_title, {unquote(page.url): page.title for page in extractor.pages})
    document = read_document(
        source,
        input_format,
        headline,
        id,
        site=extractor.site,
        title=title,
        excluded_sections=excluded_sections,
        resolve_link=resolve_link,
    )
    return link_documents(extractor, [document], options, explain)[0]


def link_documents(
    extractor: Extractor, documents: Sequence[ParsedDocument], options: LinkOptions, explain: bool
) -> list[LinkedDocument]:
    """Link the results of `read_document` as one batch, which is faster than one call for each."""

    @cache
    def is_known_phrase(phrase: str) -> bool:
        return phrase in options.allow or phrase in options.glossary or extractor.has_phrase(phrase)

    headlines = [document.headline for document in documents if document.headline]
    linked_headlines = iter(link_documents(extractor, headlines, options, explain) if headlines else ())
    queries = [build_query(document, options, is_known_phrase) for document in documents]
    explanations = extractor.explain_many(queries, options=options) if explain else None
    results = []
    for document, anchors in zip(documents, extractor.extract_many(queries, options=options), strict=True):
        linked = LinkedDocument(document.id, document.source, document.input_format, anchors, document.text, anchors)
        linked.site = document.site
        if explanations is not None:
            linked.candidates = next(explanations)
        if unsafe_starts := _find_unsafe_anchors(document, anchors):
            _remove_anchors(linked, unsafe_starts)
        if document.prose:
            _map_to_source(linked, document.prose)
        if document.headline:
            linked.headline = next(linked_headlines)
        results.append(linked)
    return results


def _find_page_title(title_by_url: dict[str, str], link: Link) -> str | None:
    return title_by_url.get(unquote(link.destination.partition("#")[0]))


def _find_unsafe_anchors(document: ParsedDocument, anchors: list[Anchor]) -> set[int]:
    """Return the starts of the anchors that break a rule which excluded spans cannot express."""
    unsafe_starts = set()
    if document.input_format == "wikitext":  # the letters after `[[Haus]]` would become part of its label
        match_trail = document.site.link_trail_pattern.match
        unsafe_starts = {anchor.start for anchor in anchors if match_trail(document.text, anchor.end)}
    ends = [anchor.end for anchor in anchors] if document.atomic_spans else []
    for span in document.atomic_spans:
        for start, end in span.excluded:
            index = bisect_right(ends, start)
            while index < len(anchors) and anchors[index].start < end:
                if anchors[index].start > span.start or anchors[index].end < span.end:
                    unsafe_starts.add(anchors[index].start)
                index += 1
    return unsafe_starts


def _remove_anchors(document: LinkedDocument, starts: set[int]) -> None:
    document.anchors = document.text_anchors = [anchor for anchor in document.anchors if anchor.start not in starts]
    for candidate in document.candidates or ():
        if candidate.linked and candidate.start in starts:
            candidate.linked, candidate.reason = False, Reason.EXCLUDED


def _map_to_source(document: LinkedDocument, prose: Prose) -> None:
    label_spans = {(span.start, span.end): span.source_span for span in prose.atomic_spans if span.source_span}
    anchors: list[Anchor] = []
    for anchor in document.text_anchors:
        start, end = prose.get_source_span(anchor.start, anchor.end)
        anchors.append(replace(anchor, start=start, end=end, text=document.source[start:end]))
        if label_span := label_spans.get((anchor.start, anchor.end)):
            document.label_spans[start] = label_span
    document.anchors = anchors
    # A candidate that is not linkable can have markup inside, so it keeps its phrase as its text.
    for candidate in document.candidates or ():
        candidate.start, candidate.end = prose.get_source_span(candidate.start, candidate.end)

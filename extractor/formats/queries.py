"""Builds the extractor's query for a parsed document: the restrictions that depend on the model or the options."""

from collections import defaultdict
from collections.abc import Callable
from functools import lru_cache
from urllib.parse import unquote

from extractor.formats.masks.line_wraps import find_wrapped_phrases
from extractor.formats.readers import ParsedDocument
from extractor.linking.options import GLOSSARY_URL, LinkOptions
from extractor.linking.queries import Query

MAX_ATOMIC_LENGTH = 100  # a longer span is not looked up as a phrase


def build_query(document: ParsedDocument, options: LinkOptions, is_known_phrase: Callable[[str], bool]) -> Query:
    text, prose = document.text, document.prose
    headline = document.headline.source if document.headline else None
    excluded = document.excluded + find_wrapped_phrases(text, prose.block_ends if prose else (), is_known_phrase)
    for span in document.atomic_spans:
        if span.end - span.start > MAX_ATOMIC_LENGTH or not is_known_phrase(text[span.start : span.end]):
            excluded += span.excluded
    if prose is None:
        return Query(text, headline, excluded, title=document.title)

    linked_titles, linked_spans = set(prose.linked_titles), set(prose.linked_spans)
    phrases_by_url = _index_glossary_urls(options) if options.glossary else {}
    for link in prose.links:
        label = link.start, link.end
        if phrases_by_url and not link.is_navigation and (phrases := phrases_by_url.get(unquote(link.destination))):
            linked_titles.update(phrases)  # the title of a glossary URL is its phrase
            linked_spans.add(label)
        elif label not in linked_spans:
            excluded.append(label)
    return Query(text, headline, excluded, linked_titles, document.title, sorted(linked_spans))


@lru_cache(maxsize=8)
def _index_glossary_urls(options: LinkOptions) -> dict[str, list[str]]:
    phrases_by_url = defaultdict(list)
    for phrase, value in options.glossary.items():
        if value and GLOSSARY_URL.match(value):
            phrases_by_url[unquote(value)].append(phrase)
    return phrases_by_url

"""Finds the disambiguation templates of a wiki from the evidence in its dump, in any language."""

import re
from collections import defaultdict
from collections.abc import Iterable
from itertools import islice
from typing import NamedTuple

from extractor.site import JAPANESE_WIKIPEDIA, Site
from extractor.wikitext.grammar import load_data, split_names
from extractor.wikitext.page import ParsedPage, normalize_template_name, parse

MAX_PAGE_LENGTH = 20_000
MAX_LEAD_LENGTH = 500
# A template is a disambiguation template if at least this many, and this share, of its articles resemble such a page.
MIN_RESEMBLING_COUNT = 3
MIN_RESEMBLING_SHARE = 0.6

_QUALIFIER = re.compile(r"\s*[(（]([^(（]*)[)）]$")
_LIST_START = re.compile(r"^[*#]", re.MULTILINE)
_LIST_ITEM = re.compile(r"^[*#]+[^\[\n]{0,40}\[\[([^\[\]|\n]*)(?:\|([^\[\]\n]*))?", re.MULTILINE)
_NOT_TRANSCLUDED = re.compile(r"<noinclude\s*>.*?(?:</noinclude\s*>|\Z)", re.DOTALL | re.IGNORECASE)
_INCLUSION_TAG = re.compile(r"</?(?:includeonly|onlyinclude)\s*>", re.IGNORECASE)
_INERT = re.compile(r"<!--.*?(?:-->|\Z)|<(nowiki|pre)\s*>.*?(?:</\1\s*>|\Z)", re.DOTALL | re.IGNORECASE)
_CALL = re.compile(r"\{\{([^{}|]{1,80})[|}]")


class TemplatePage(NamedTuple):
    name: str
    has_switch: bool  # whether it marks the pages that transclude it
    included: list[str]  # the template that it redirects to, or those that it always transcludes


def resembles_disambiguation(title: str, wikitext: str, page: ParsedPage) -> bool:
    """Return whether `title` has a disambiguation qualifier, or the page is a short lead and a list of namesakes."""
    qualifier = _QUALIFIER.search(title)
    if page.disambiguation or (qualifier and qualifier[1].lower() in split_names(load_data("headings")["qualifiers"])):
        return True
    if len(wikitext) > MAX_PAGE_LENGTH or len(page.link_targets) < 2:
        return False
    has_early_list = _LIST_START.search(wikitext, 0, MAX_LEAD_LENGTH + 1)  # most pages are not searched further
    items = list(islice(_LIST_ITEM.finditer(wikitext), 20)) if has_early_list else []
    if not items or items[0].start() > MAX_LEAD_LENGTH:
        return False
    name = (title[: qualifier.start()] if qualifier else title).casefold()
    namesake_count = sum(name in f"{item[1]}|{item[2] or ''}".casefold() for item in items)
    return namesake_count >= max(2, len(items) / 3) and not any(map(str.isdigit, name))


def read_template_page(title: str, wikitext: str, site: Site = JAPANESE_WIKIPEDIA) -> TemplatePage:
    """Return the evidence in the page `title` of the template namespace."""
    name = _remove_namespace(title)
    if target := site.parse_redirect(wikitext):
        return TemplatePage(name, False, [_remove_namespace(target)])
    body = _INCLUSION_TAG.sub("", _NOT_TRANSCLUDED.sub("", _INERT.sub("", wikitext)))
    page = parse(body, site)
    # The switch often stands in a table or in a namespace test, and a wrapper often passes many arguments.
    first_call = _CALL.match(body.lstrip())
    included = {*page.templates, normalize_template_name(first_call[1]) if first_call else ""} - {""}
    return TemplatePage(name, page.disambiguation or "__DISAMBIG__" in body, sorted(included))


def find_disambiguation_templates(
    usage: Iterable[tuple[str, int, int]], template_pages: Iterable[TemplatePage], site: Site = JAPANESE_WIKIPEDIA
) -> frozenset[str]:
    """Return the names of the disambiguation templates.

    `usage` has (name, article count, count of those articles that resemble a disambiguation page) for each template.
    """
    counts = {name: (article_count, resembling_count) for name, article_count, resembling_count in usage}
    pending = [name for name, count in counts.items() if _is_mostly_resembling(*count)]
    pending += site.disambiguation_templates
    includers = defaultdict(list)
    for page in template_pages:
        if page.has_switch:
            pending.append(page.name)
        for name in page.included:
            includers[name].append(page.name)
    names = set()
    while pending:
        name = pending.pop()
        if name not in names and not _is_contradicted(*counts.get(name, (0, 0))):
            names.add(name)
            pending += includers[name]
    return frozenset(names)


def _is_mostly_resembling(article_count: int, resembling_count: int) -> bool:
    return resembling_count >= max(MIN_RESEMBLING_COUNT, MIN_RESEMBLING_SHARE * article_count)


def _is_contradicted(article_count: int, resembling_count: int) -> bool:
    """A general-purpose template may set the switch on a condition only. Its articles then show no resemblance."""
    return article_count >= 50 and resembling_count < article_count / 20


def _remove_namespace(title: str) -> str:
    return normalize_template_name(title.split(":", 1)[-1])

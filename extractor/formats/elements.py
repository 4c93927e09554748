"""Tracks the open HTML elements that hide text or forbid links, in HTML and in Markdown."""

import html
import re
from collections.abc import Mapping
from functools import cached_property

from turbohtml import Token, TokenType

from extractor.formats.element_names import (
    HEADINGS,
    HIDDEN,
    INLINE,
    NESTABLE,
    OPTIONAL_END,
    PAGE_CHROME,
    PROSE,
    READINGS,
    SECTIONING_ROOTS,
    UNLINKABLE,
    VOID,
)
from extractor.formats.masks import MaskedSource
from extractor.formats.prose_builder import ProseBuilder
from extractor.formats.spans import Link

_END_TAG = re.compile(r"</([A-Za-z][^\s/<>]*+)")
_MAIN_CONTENT = re.compile(r"<(?:main|article)[\s>]|<\w[^<>]*\srole=[\"']?(?:main|article)\b", re.IGNORECASE)
_HREF = re.compile(r"""\shref\s*=\s*(?:"([^"]*)"|'([^']*)'|([^\s>]*))""", re.IGNORECASE)
_UNLINKABLE_ATTRIBUTES = frozenset(["hidden", "contenteditable", "v-text", "v-html", "x-text", "x-html", "data-i18n"])
_UNLINKABLE_ROLE = re.compile(r"button|link|heading|menu|tab\b|math|img")
# The classes by which scripts find their input, and by which highlighters mark code.
_UNLINKABLE_CLASS = re.compile(
    r"(?:^|\s)(?:math|katex\S*|MathJax\S*|arithmatex|mermaid|plantuml|codehilite|sourceCode|hljs|language-\S+)(?!\S)"
)
_NAVIGATION_ROLES = frozenset(["navigation", "banner", "contentinfo", "complementary"])
_CHROME_NAMES = PAGE_CHROME | {"sidebar", "site-header", "site-footer"}


class OpenElements:
    def __init__(self, builder: ProseBuilder, masked: MaskedSource) -> None:
        self.builder = builder
        self.masked = masked
        self.is_hidden = False
        self.is_linkable = True
        self._depths: dict[str, int] = {}
        # The outermost restricting element of each name, with its depth among the elements of that name.
        self._hiding: dict[str, int] = {}
        self._excluding: dict[str, int] = {}
        self._unknown: dict[str, int] = {}
        self._navigation: dict[str, int] = {}
        self._open_link: Link | None = None

    @cached_property
    def _last_end_tags(self) -> dict[str, int]:
        return {match[1].lower(): match.start() for match in _END_TAG.finditer(self.masked.text)}

    @cached_property
    def _has_main_content(self) -> bool:
        return _MAIN_CONTENT.search(self.masked.text) is not None

    def process_token(self, token: Token, start: int, end: int) -> None:
        """Update the state with a token that is not text. `start` and `end` are its span in the source."""
        name = token.tag
        is_start_tag = token.type is TokenType.START_TAG
        if token.self_closing and (self.masked.is_xml or name in ("svg", "math") or "svg" in self._hiding):
            name = None if name in INLINE else "br"  # an empty element
        if name == "a" and self._process_link_tag(is_start_tag, start, end):
            return
        if name is None or name in INLINE:
            self.builder.add_barrier()
        else:
            self.builder.end_line(start)
        if name is None or name in VOID:
            return
        if name in HEADINGS:
            self.builder.close_heading()
            if is_start_tag:
                self.builder.open_heading(start, int(name[1]))
            name = "h1"  # the end tag of any heading closes any heading
        if name in ("ruby", "rb") or (name == "rt" and is_start_tag):  # the end tag of a reading is optional
            for reading in READINGS:
                self._close_element(reading)
        if not is_start_tag:
            self._close_element(name)
        else:
            self._open_element(name, token, start)
        self.is_hidden = bool(self._hiding)
        self.is_linkable = not (self._hiding or self._excluding or self._unknown or self._navigation)

    def close_link(self, start: int, end: int) -> None:
        """Record the open link, if any, whose end tag has the source span from `start` to `end`."""
        if self._open_link:
            self.builder.links.append(
                self._open_link._replace(end=self.builder.length, source_end=end, label_end=start)
            )
            self._open_link = None

    def _process_link_tag(self, is_start_tag: bool, start: int, end: int) -> bool:
        """Return whether this `a` tag opens or closes a link. Such a tag leaves no barrier in the prose."""
        was_open = self._open_link is not None
        self.close_link(start, start if is_start_tag else end)
        href = _HREF.search(self.masked.text, start, end) if is_start_tag else None
        if href is None:
            return was_open and not is_start_tag
        destination = html.unescape(self.masked.source[slice(*href.span(href.lastindex or 0))])
        offset = self.builder.length
        self._open_link = Link(offset, offset, start, end, end, end, destination, "html", bool(self._navigation))
        return True

    def _open_element(self, name: str, token: Token, start: int) -> None:
        if name in OPTIONAL_END or ((name in HIDDEN or name in UNLINKABLE) and name not in NESTABLE):
            self._close_element(name)
        self._depths[name] = depth = self._depths.get(name, 0) + 1
        attributes = dict(token.attrs or ())
        if name in SECTIONING_ROOTS:  # custom elements around the main content are the page's layout
            self._unknown.clear()
        if (attributes or name == "nav" or name in PAGE_CHROME) and self._is_navigation(name, attributes):
            self._navigation.setdefault(name, depth)
        if name in HIDDEN:
            self._hiding.setdefault(name, depth)
        elif name in UNLINKABLE:
            self._excluding.setdefault(name, depth)
        elif name not in PROSE:
            if not token.self_closing and self._last_end_tags.get(name, -1) > start:
                self._unknown.setdefault(name, depth)
        elif attributes and name not in ("html", "body") and _has_unlinkable_attribute(attributes):
            self._excluding.setdefault(name, depth)

    def _close_element(self, name: str) -> None:
        if depth := self._depths.get(name):
            self._depths[name] = depth - 1
            if self.is_linkable:
                return
            for elements in (self._hiding, self._excluding, self._unknown, self._navigation):
                if elements.get(name) == depth:
                    del elements[name]

    def _is_navigation(self, name: str, attributes: Mapping[str, str | None]) -> bool:
        if name == "nav" or attributes.get("role") in _NAVIGATION_ROLES:
            return True
        is_chrome = name in PAGE_CHROME or not _CHROME_NAMES.isdisjoint([attributes.get("id"), attributes.get("class")])
        return is_chrome and self._has_main_content


def _has_unlinkable_attribute(attributes: Mapping[str, str | None]) -> bool:
    return bool(
        not _UNLINKABLE_ATTRIBUTES.isdisjoint(attributes)
        or _UNLINKABLE_ROLE.match(attributes.get("role") or "")
        or _UNLINKABLE_CLASS.search(attributes.get("class") or "")
    )

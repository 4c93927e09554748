"""Markdown: CommonMark with tables, footnotes and wikilinks, parsed after its extensions have been masked."""

import re
from functools import cached_property
from typing import Any

import numpy as np
from pyromark import Options, events_with_range, reference_definitions
from turbohtml import TokenType, tokenize

from extractor.anchor import Anchor
from extractor.formats.elements import OpenElements
from extractor.formats.emphasis import Emphasis, has_unmatched_delimiter, restrict_emphasis
from extractor.formats.front_matter import find_front_matter
from extractor.formats.markdown_masks import exclude_unsafe_positions, mask_dense_blocks
from extractor.formats.masks import PLACEHOLDER, MaskedSource, mask_source
from extractor.formats.prose import Prose
from extractor.formats.prose_builder import ProseBuilder
from extractor.formats.spans import Link, LinkKind
from extractor.formats.urls import quote_url
from extractor.site import Site

# Dialects disagree on where ~~ strikes text out, so tildes are read as unmatched delimiters.
_OPTIONS = Options.ENABLE_TABLES | Options.ENABLE_FOOTNOTES | Options.ENABLE_TASKLISTS | Options.ENABLE_WIKILINKS
_LINK_KINDS: dict[str, LinkKind] = {
    "Inline": "inline",
    "Autolink": "autolink",
    "Email": "autolink",
    "WikiLink": "wikilink",
}
_SPECIAL = re.compile(r"[\\`*_\[\]<>&|~$!#{}]|^[-+=:]|(?<=\d)[.)](?=\s|$)", re.MULTILINE)
_INDENT = re.compile(r"^[ \t]", re.MULTILINE)


class _MarkdownReader:
    def __init__(self, masked: MaskedSource) -> None:
        self.masked = masked
        encoded = masked.text[masked.content_start :].encode(errors="replace")  # a lone surrogate becomes `?`
        self.markup = encoded.decode()
        # The parser counts UTF-8 bytes.
        offsets = (np.frombuffer(encoded + b" ", np.uint8) & 0xC0 != 0x80).astype(np.int32)
        offsets[0] = masked.content_start
        self.offsets = offsets.cumsum(out=offsets).data
        self.builder = ProseBuilder()
        self.elements = OpenElements(self.builder, masked)
        self.hidden_depth = 0
        self.is_in_heading = False
        self.block_index = 0
        self.unbalanced_blocks: set[int] = set()
        self.emphases: list[Emphasis] = []
        self.open_emphases: list[int] = []  # their text offsets
        self.open_links: list[tuple[int, dict[str, Any]]] = []  # their text offsets and attributes

    def read_events(self) -> None:
        text, offsets, builder, elements = self.masked.text, self.offsets, self.builder, self.elements
        previous_end = 0
        event: Any
        value: Any
        for event, span in events_with_range(self.markup, options=_OPTIONS):
            start, end = offsets[span["start"]], offsets[span["end"]]
            # An event or a tag is a name, or a dictionary of one name and its value.
            kind, value = (event, None) if type(event) is str else event.popitem()
            if kind == "Text":
                if ("*" in value or "_" in value) and has_unmatched_delimiter(text, start, end):
                    self.unbalanced_blocks.add(self.block_index)
                if self.hidden_depth or elements.is_hidden:
                    pass
                elif end - start == len(value):
                    builder.add_source_text(value, start, elements.is_linkable and not self.is_in_heading)
                else:
                    builder.add_entity(value, start, end, elements.is_linkable and not self.is_in_heading)
            elif kind == "Start":
                tag, attributes = (value, None) if type(value) is str else value.popitem()
                self._open_tag(tag, attributes, start, end)
                continue
            elif kind == "End":
                self._close_tag(value if type(value) is str else value.popitem()[0], start, end, previous_end)
            elif kind == "InlineHtml":
                self._read_html(start, end, is_block=False)
            elif self.hidden_depth or elements.is_hidden or kind == "Html":
                pass
            elif kind == "Code":
                builder.add_text(value.replace(PLACEHOLDER, ""), start, 0)
            elif kind == "SoftBreak":
                builder.add_whitespace(start, elements.is_linkable and not self.is_in_heading, is_line_break=True)
            else:
                builder.end_line(start)
            previous_end = end
        elements.close_link(len(text), len(text))

    def _open_tag(self, tag: str, attributes: Any, start: int, end: int) -> None:
        builder = self.builder
        if tag == "Link":
            self.open_links.append((builder.length, attributes))
        elif tag == "Strong" or tag == "Emphasis":
            self.open_emphases.append(builder.length)
            builder.add_barrier()
        else:
            builder.end_line(start)
            if tag == "Image" or tag == "CodeBlock":
                self.hidden_depth += 1
            if tag != "Image":
                self.block_index += 1
            if tag == "Heading":
                self.is_in_heading = True
                builder.open_heading(start, int(attributes["level"][1]))
            elif tag == "HtmlBlock":
                self._read_html(start, end, is_block=True)

    def _close_tag(self, tag: str, start: int, end: int, content_end: int) -> None:
        builder = self.builder
        if tag == "Link":
            self._add_link(*self.open_links.pop(), start, end, content_end)
        elif tag == "Strong" or tag == "Emphasis":
            text_start = self.open_emphases.pop()
            inner = self.emphases[-1] if self.emphases and self.emphases[-1].source_start > start else None
            if inner and self.masked.text.startswith("***", start) and inner[2:4] == (start + 1, end - 1):
                self.emphases.pop()  # `***` is one delimiter
            elif inner:
                self.unbalanced_blocks.add(self.block_index)
            self.emphases.append(Emphasis(text_start, builder.length, start, end, self.block_index))
            builder.add_barrier()
        else:
            if tag == "Heading":
                self.is_in_heading = False
                builder.close_heading()
            elif tag == "Image" or tag == "CodeBlock":
                self.hidden_depth -= 1
            builder.end_line(end - 1)

    def _read_html(self, start: int, end: int, *, is_block: bool) -> None:
        """Track the elements in raw HTML. Its text is not linkable, as Markdown links do not work there."""
        markup, position = self.masked.text, start
        for token in tokenize(markup[start:end].replace("\r", " "), capture_source=True):
            if token.type is not TokenType.TEXT:
                tag_start = max(markup.find((token.source or "").partition(" ")[0], position, end), position)
                position = tag_start + len(token.source or "")
                self.elements.process_token(token, tag_start, position)
            elif is_block and not self.elements.is_hidden:
                self.builder.add_source_text(token.data or "", position, False)

    def _add_link(self, text_start: int, attributes: dict[str, Any], start: int, end: int, content_end: int) -> None:
        link_type, destination = attributes["link_type"], attributes["dest_url"]
        kind = _LINK_KINDS.get(link_type if type(link_type) is str else "WikiLink", "reference")
        text = self.masked.text
        label_start, label_end = start + 1, max(content_end, start + 1)
        if kind == "wikilink":
            label_start, label_end = max(text.find("|", start, end) + 1, start + 2), end - 2
        if PLACEHOLDER in destination:
            search_start = label_end if kind == "inline" else start
            if kind == "reference":
                search_start = self._definition_ends.get(attributes["id"].casefold(), 0)
            offset = text.find(destination, search_start, end if kind != "reference" else len(text))
            if offset >= 0:
                destination = self.masked.source[offset : offset + len(destination)]
        link = Link(text_start, self.builder.length, start, end, label_start, label_end, destination, kind)
        self.builder.links.append(link)

    @cached_property
    def _definition_ends(self) -> dict[str, int]:
        """By label, the source offset after the label of each link reference definition."""
        return {
            label.casefold(): self.masked.text.find("]:", self.offsets[definition["span"]["start"]])
            for label, definition in reference_definitions(self.markup, options=_OPTIONS).items()
        }


def read_prose(source: str, site: Site) -> Prose:
    front_matter = find_front_matter(source)
    masked = mask_dense_blocks(mask_source(source, "markdown", front_matter))
    reader = _MarkdownReader(masked)
    reader.read_events()
    prose = reader.builder.build_prose()
    prose.raw_front_matter = front_matter
    restrict_emphasis(prose, masked.text, reader.emphases, reader.unbalanced_blocks)
    exclude_unsafe_positions(prose, masked.text)
    return prose.exclude_source_spans(masked.excluded)


def escape_text(text: str) -> str:
    return _INDENT.sub(lambda space: f"&#{ord(space[0])};", _SPECIAL.sub(r"\\\g<0>", text))


def format_link(label: str, anchor: Anchor, site: Site) -> tuple[str, str]:
    return "[", f"]({quote_url(anchor.url)})"

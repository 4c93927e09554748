"""Builds `Prose` from the events of an HTML or Markdown parser."""

import re
from dataclasses import dataclass, field

import numpy as np

from extractor.formats.masks import PLACEHOLDER
from extractor.formats.prose import Prose
from extractor.formats.spans import Heading, Link

MAX_SOURCE_LENGTH = np.iinfo(np.uint8).max
_SPACE = r"[ \t\r\n\f]"
# Whitespace that a browser collapses into one space, or masked source.
_COLLAPSIBLE = re.compile(rf"\n{_SPACE}*+|\r{_SPACE}*+| {_SPACE}++|\t{_SPACE}++|{PLACEHOLDER}{PLACEHOLDER}*+")
# A line break after these scripts does not separate words.
_UNSPACED_CHARACTER = re.compile("[\u2e80-\u9fff\uf900-\ufaff\uff00-\uffef\U00020000-\U0003ffff]")


@dataclass(slots=True)
class ProseBuilder:
    length: int = 0
    parts: list[str] = field(default_factory=list)
    source_offsets: list[int] = field(default_factory=list)  # of each part
    source_lengths: list[int] = field(default_factory=list)  # of each character of each part
    barriers: list[int] = field(default_factory=list)
    block_ends: set[int] = field(default_factory=set)
    links: list[Link] = field(default_factory=list)
    headings: list[Heading] = field(default_factory=list)
    _open_heading: tuple[int, int, int] | None = None  # source offset, level and index of its first part

    def add_text(self, text: str, source_offset: int, source_length: int) -> None:
        if text:
            self.parts.append(text)
            self.source_offsets.append(source_offset)
            self.source_lengths.append(source_length)
            self.length += len(text)

    def add_entity(self, text: str, start: int, end: int, is_linkable: bool) -> None:
        is_linkable = is_linkable and len(text) == 1 and end - start <= MAX_SOURCE_LENGTH
        self.add_text(text, start, end - start if is_linkable else 0)

    def add_source_text(self, text: str, source_offset: int, is_linkable: bool) -> None:
        """Add `text`, which the source has verbatim at `source_offset`."""
        position = 0
        if PLACEHOLDER in text or "\n" in text or "  " in text or "\t" in text:
            for match in _COLLAPSIBLE.finditer(text):
                start = match.start()
                self.add_text(text[position:start], source_offset + position, is_linkable)
                if text[start] == PLACEHOLDER:
                    self.add_text("…", source_offset + start, 0)
                else:
                    self.add_whitespace(source_offset + start, is_linkable, is_line_break="\n" in match[0])
                position = match.end()
        self.add_text(text[position:], source_offset + position, is_linkable)

    def add_whitespace(self, source_offset: int, is_linkable: bool, *, is_line_break: bool) -> None:
        previous = self.parts[-1][-1] if self.parts else "\n"
        if is_line_break and _UNSPACED_CHARACTER.match(previous):
            self.add_text("\n", source_offset, 0)
        elif previous != "\n":
            self.add_text(" ", source_offset, is_linkable)

    def end_line(self, source_offset: int) -> None:
        if self.parts and self.parts[-1] != "\n":
            self.add_text("\n", source_offset, 0)
        self.block_ends.add(self.length - 1)

    def add_barrier(self) -> None:
        if not self.barriers or self.barriers[-1] != self.length:
            self.barriers.append(self.length)

    def open_heading(self, source_offset: int, level: int) -> None:
        self.close_heading()
        self._open_heading = source_offset, level, len(self.parts)

    def close_heading(self) -> None:
        if self._open_heading:
            source_offset, level, first_part = self._open_heading
            self.headings.append(Heading(source_offset, level, " ".join("".join(self.parts[first_part:]).split())))
            self._open_heading = None

    def build_prose(self) -> Prose:
        self.close_heading()
        lengths = np.fromiter(map(len, self.parts), np.int32, len(self.parts))
        shifts = np.array(self.source_offsets, np.int32) - (np.cumsum(lengths, dtype=np.int32) - lengths)
        source_offsets = np.repeat(shifts, lengths) + np.arange(self.length, dtype=np.int32)
        np.maximum.accumulate(source_offsets, out=source_offsets)  # generated text can be longer than its source
        source_lengths = np.repeat(np.array(self.source_lengths, np.uint8), lengths)
        self.links.sort(key=lambda link: link.source_start)
        text = "".join(self.parts)
        prose = Prose(text, source_offsets, source_lengths, self.barriers, [], set(), self.headings, self.links)
        prose.block_ends = self.block_ends
        return prose

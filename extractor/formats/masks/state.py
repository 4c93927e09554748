"""The state of one left-to-right scan of a source, which the handlers of each syntax update."""

import re
from collections import defaultdict
from typing import Literal, NamedTuple

from extractor.formats.spans import Span

# A noncharacter, which every parser reads as a letter. It stands for each character of a template tag.
PLACEHOLDER = "\ufdd0"
_PARAGRAPH_END = re.compile(r"\n[ \t]*\r?\n")
_LINE_END = re.compile(r"\r?\n")
_LINE_PREFIX = re.compile(r"(?:\A\ufeff?|\n)[ \t>]*+(?:(?:[-*+:]|\d{1,9}[.)])[ \t]++)*+\Z")
MAX_LINE_PREFIX = 100

type Dialect = Literal["text", "html", "markdown", "wikitext"]


class MaskedSource(NamedTuple):
    source: str
    text: str  # `source` with its template tags replaced; offsets are the same in both
    excluded: list[Span]  # what takes no link, in no particular order
    content_start: int  # after the byte order mark and the front matter
    is_xml: bool  # whether `<name/>` closes an element


class ScanState:
    def __init__(self, source: str, dialect: Dialect, is_xml: bool) -> None:
        self.source = source
        self.dialect = dialect
        self.is_xml = is_xml
        self.excluded: list[Span] = []
        self.code_spans: list[Span] = []
        self.replacements: list[tuple[int, str]] = []  # offset and text, ascending
        self._open_tags: defaultdict[str, list[tuple[int, bool]]] = defaultdict(list)
        self._searches: dict[re.Pattern[str], tuple[int, re.Match[str] | None]] = {}

    def find_next(self, pattern: re.Pattern[str], start: int) -> re.Match[str] | None:
        """Return the first match at or after `start`. The cache keeps unclosed delimiters from quadratic time."""
        cached_start, match = self._searches.get(pattern, (len(self.source) + 1, None))
        if start < cached_start or (match and match.start() < start):
            match = pattern.search(self.source, start)
            self._searches[pattern] = start, match
        return match

    def find_in_paragraph(self, pattern: re.Pattern[str], start: int) -> re.Match[str] | None:
        match = self.find_next(pattern, start)
        return match if match and match.start() < self.find_paragraph_end(start) else None

    def find_paragraph_end(self, start: int) -> int:
        match = self.find_next(_PARAGRAPH_END, start)
        return match.start() if match else len(self.source)

    def find_line_end(self, start: int) -> int:
        match = self.find_next(_LINE_END, start)
        return match.start() if match else len(self.source)

    def is_line_start(self, offset: int) -> bool:
        """Return whether only indentation, quote markers and list markers precede `offset` on its line."""
        return _LINE_PREFIX.search(self.source, max(offset - MAX_LINE_PREFIX, 0), offset) is not None

    def exclude_span(self, start: int, end: int) -> int:
        """Forbid links in a span that the markup parser still reads. Return `end`."""
        self.excluded.append((start, end))
        return end

    def replace_span(self, start: int, end: int, character: str = PLACEHOLDER) -> int:
        """Hide a span from the markup parser. Return `end`."""
        source = self.source
        # Hiding one delimiter of a code block would make the parser read all later code as prose.
        cuts_code = self.dialect == "markdown" and any(
            source.count(delimiter, start, end) % 2 for delimiter in ("`", "```", "~~~")
        )
        return self.exclude_span(start, end) if cuts_code else self.replace_block(start, end, character)

    def replace_block(self, start: int, end: int, character: str = PLACEHOLDER) -> int:
        """Hide a span from the markup parser, whatever it contains. Return `end`."""
        self.replacements.append((start, character * (end - start)))
        return self.exclude_span(start, end)

    def open_tag(self, key: str, start: int, *, has_prose_body: bool = False) -> None:
        """Record a tag that `close_tag(key)` may close. A tag that is never closed has no body."""
        self._open_tags[key].append((start, has_prose_body))

    def close_tag(self, key: str, end: int) -> None:
        if stack := self._open_tags.get(key):
            start, has_prose_body = stack.pop()
            if not has_prose_body:
                self.exclude_span(start, end)

"""The stored description of the links added to one file."""

import re
from collections.abc import Collection, Iterable, Iterator, Sequence
from typing import Literal, NamedTuple

import msgspec
import xxhash

CONTEXT_LENGTH = 48  # characters on each side of a link


class LinkSpan(NamedTuple):
    """A link in a file's text. `before` and `after` are the markup around its label."""

    start: int
    before: str
    label: str
    after: str

    @property
    def markup(self) -> str:
        return self.before + self.label + self.after

    @property
    def end(self) -> int:
        return self.start + len(self.before) + len(self.label) + len(self.after)


class Occurrence(msgspec.Struct, frozen=True):
    """A link with its context, in which every recorded link is reduced to its label."""

    span: LinkSpan = msgspec.field(name="link")
    left_context: str = msgspec.field(name="left")
    right_context: str = msgspec.field(name="right")
    is_added: bool = msgspec.field(name="added")  # False for an author's link with the same markup


class LinkRecord(msgspec.Struct, frozen=True):
    version: Literal[1] = msgspec.field(name="version")
    digest: str = msgspec.field(name="digest")  # of the linked text
    encoding: str | None = msgspec.field(name="encoding")  # the --encoding that was passed
    occurrences: list[Occurrence] = msgspec.field(name="links")
    path: str = msgspec.field(name="path", default="")  # percent-encoded, relative to the store's parent

    @property
    def added_spans(self) -> list[LinkSpan]:
        return [occurrence.span for occurrence in self.occurrences if occurrence.is_added]


def compute_digest(text: str) -> str:
    return xxhash.xxh3_128_hexdigest(text.encode(errors="surrogatepass"))


def build_record(text: str, added_spans: Sequence[LinkSpan], encoding: str | None) -> LinkRecord:
    """Describe `added_spans` of the linked `text`, and the author's links that are identical to one of them."""
    scanner, spans, position = MarkupScanner(added_spans), [], 0
    for span in added_spans:
        spans += [*scanner.find_spans(text, position, span.start), span]
        position = span.end
    spans += scanner.find_spans(text, position, len(text))
    return LinkRecord(1, compute_digest(text), encoding, add_contexts(text, spans, set(added_spans)))


def add_contexts(text: str, spans: Sequence[LinkSpan], added_spans: Collection[LinkSpan] = ()) -> list[Occurrence]:
    parts: list[str] = []
    label_starts, position, length = [], 0, 0
    for span in spans:
        gap = text[position : span.start].replace("\r", "")  # editors and Git convert newlines
        parts += gap, span.label
        label_starts.append(length + len(gap))
        position, length = span.end, length + len(gap) + len(span.label)
    plain_text = "".join(parts) + text[position : position + 2 * CONTEXT_LENGTH].replace("\r", "")
    occurrences = []
    for span, start in zip(spans, label_starts, strict=True):
        end = start + len(span.label)
        left, right = plain_text[max(start - CONTEXT_LENGTH, 0) : start], plain_text[end : end + CONTEXT_LENGTH]
        occurrences.append(Occurrence(span, left, right, span in added_spans))
    return occurrences


class MarkupScanner:
    """Finds the markup of any number of known links in one pass."""

    def __init__(self, spans: Iterable[LinkSpan]) -> None:
        self.spans = {span.markup: span for span in spans}
        self.max_length = max(map(len, self.spans), default=0)
        self.opening = _compile_alternatives({span.markup[:1] + span.before[1:2] for span in self.spans.values()})
        self.closing = _compile_alternatives({markup[-1:] for markup in self.spans})

    def find_spans(self, text: str, start: int, end: int) -> Iterator[LinkSpan]:
        while opening := self.opening.search(text, start, end):
            start = opening.start()
            closings = self.closing.finditer(text, start, min(start + self.max_length, end))
            matches = [span for closing in closings if (span := self.spans.get(text[start : closing.end()]))]
            if matches:
                yield LinkSpan(start, *matches[-1][1:])
            start += len(matches[-1].markup) if matches else 1


def _compile_alternatives(strings: set[str]) -> re.Pattern[str]:
    return re.compile("|".join(map(re.escape, sorted(filter(None, strings)))) or "(?!)")

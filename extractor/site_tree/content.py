"""The text of a page as the tables store it."""

import re
from bisect import bisect_right
from collections.abc import Iterable
from itertools import chain, groupby, pairwise
from typing import NamedTuple

from extractor.formats.spans import Link, Span

# The label of a link that is not prose. The build skips a blank label, but keeps the link in the link graph.
BLANK_LABEL = " "
PLACEHOLDER = "…"
MAX_KEPT_LENGTH = 3  # punctuation and its neighbors are unlinkable too, but still part of a sentence

_SENTENCE_END = re.compile(r"[。．！？।]|[.!?](?!\w)")
_UNLINKABLE_RUN = re.compile(rb"\x00+")


class Content(NamedTuple):
    text: str
    link_starts: list[int]
    link_ends: list[int]
    link_targets: list[str]


def extract_content(text: str, linkable_mask: bytes, links: Iterable[tuple[Link, str | None]]) -> Content:
    """Return `text` with a placeholder for whatever takes no link, and the spans of the `links` that have a target.

    A phrase in code, a heading, a menu or a list of links is no evidence of what authors link in a sentence.
    """
    mask = bytearray(linkable_mask)
    internal_links = []
    for link, target in links:
        if target is None:
            mask[link.start : link.end] = bytes(link.end - link.start)
        else:
            internal_links.append((link.start, link.end, target))
    parts: list[str] = []
    content, position, length = Content("", [], [], []), 0, 0
    internal_links.sort()
    entry_starts = _find_list_entries(text, [(start, end) for start, end, _ in internal_links])
    for start, end, target in internal_links:
        label, is_entry = text[start:end], start in entry_starts
        if start < position:
            continue
        if label.strip():
            start, end = end - len(label.lstrip()), start + len(label.rstrip())
        before, label = _mask_span(text, mask, position, start), _mask_span(text, mask, start, end)
        if is_entry or label != text[start:end] or not label.strip():
            before, label = before + PLACEHOLDER, BLANK_LABEL
        parts += before, label
        position, length = end, length + len(before) + len(label)
        content.link_starts.append(length - len(label))
        content.link_ends.append(length)
        content.link_targets.append(target)
    return content._replace(text="".join([*parts, _mask_span(text, mask, position, len(text))]))


def _find_list_entries(text: str, spans: list[Span]) -> set[int]:
    """Return the starts of the sorted `spans` in lines that are mostly links and no sentence, as in "See also"."""
    line_starts = [0, *(match.end() for match in re.finditer("\n", text)), len(text) + 1]
    starts: set[int] = set()
    for line_index, group in groupby(spans, lambda span: bisect_right(line_starts, span[0])):
        line_spans = list(group)
        offsets = [line_starts[line_index - 1], *chain.from_iterable(line_spans), line_starts[line_index]]
        parts = [text[start:end] for start, end in pairwise(offsets)]
        context, labels = " ".join(parts[::2]), "".join(parts[1::2])
        if sum(map(str.isalpha, context)) < sum(map(str.isalpha, labels)) and not _SENTENCE_END.search(context):
            starts.update(start for start, _ in line_spans)
    return starts


def _mask_span(text: str, mask: bytearray, start: int, end: int) -> str:
    parts: list[str] = []
    for run in _UNLINKABLE_RUN.finditer(mask, start, end):
        first, *lines = text[run.start() : run.end()].split("\n")  # whole lines in between are dropped
        parts += text[start : run.start()], "\n".join(map(_mask_fragment, [first, *lines[-1:]]))
        start = run.end()
    return "".join([*parts, text[start:end]])


def _mask_fragment(fragment: str) -> str:
    is_word = len(fragment) > 1 and fragment.isalnum()
    return PLACEHOLDER if is_word or len(fragment) > MAX_KEPT_LENGTH else fragment

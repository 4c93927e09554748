"""Runs the three passes over a page."""

from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from extractor.arrays import Int32Array, decode_code_points, encode_code_points
from extractor.site import JAPANESE_WIKIPEDIA, Site
from extractor.wikitext.grammar import compile_grammar
from extractor.wikitext.instructions import HEADING, TEMPLATE_NAME, select_spans
from extractor.wikitext.matching import match_delimiters
from extractor.wikitext.rendering import LABEL_END, LABEL_START, TARGET_END, TARGET_START, render_text
from extractor.wikitext.targets import find_all_targets, read_titles
from extractor.wikitext.traversal import traverse_page


@dataclass(slots=True)
class ParsedPage:
    """Running text and lists. Links are sorted, disjoint, half-open spans of `text` that lead to articles."""

    text: str
    link_starts: Int32Array
    link_ends: Int32Array
    link_targets: list[str]
    disambiguation: bool
    templates: list[str]  # the distinct normalized names of short top-level template calls that display nothing


@dataclass(slots=True)
class SourceMap:
    """The same text and links. `text[i]` stands for `source_lengths[i]` characters from `source_offsets[i]` on.

    A link may be inserted where the lengths are above 0, the source is contiguous, and there is no link yet.
    """

    text: str
    link_starts: Int32Array
    link_ends: Int32Array
    source_offsets: Int32Array
    source_lengths: NDArray[np.uint8]
    linked_titles: set[str]  # every article that the page links, in tables, templates and captions too
    heading_spans: list[tuple[int, int]]  # in the source, with their delimiters
    construct_ends: Int32Array  # for each source offset, the end of the construct that starts there, or 0


def parse(wikitext: str, site: Site = JAPANESE_WIKIPEDIA) -> ParsedPage:
    source, grammar = encode_code_points(wikitext), compile_grammar(site)
    instructions = traverse_page(source, match_delimiters(source, grammar.names), *grammar)
    text, links, is_disambiguation, _, _ = render_text(source, instructions, False)
    titles, rejected_indices = read_titles(source, links[TARGET_START], links[TARGET_END], site)
    name_spans = select_spans(instructions, TEMPLATE_NAME).tolist()
    templates = {normalize_template_name(name) for name in {wikitext[start:end] for start, end in name_spans}}
    label_starts, label_ends = _select_labels(links, rejected_indices)
    return ParsedPage(
        decode_code_points(text), label_starts, label_ends, titles, is_disambiguation, sorted(templates - {""})
    )


def map_source(wikitext: str, site: Site = JAPANESE_WIKIPEDIA) -> SourceMap:
    source, grammar = encode_code_points(wikitext), compile_grammar(site)
    ends = match_delimiters(source, grammar.names)
    instructions = traverse_page(source, ends, *grammar)
    text, links, _, source_offsets, source_lengths = render_text(source, instructions, True)
    titles, rejected_indices = read_titles(source, links[TARGET_START], links[TARGET_END], site)
    for index in rejected_indices:
        source_lengths[links[LABEL_START, index] : links[LABEL_END, index]] = 0
    return SourceMap(
        decode_code_points(text),
        *_select_labels(links, rejected_indices),
        source_offsets,
        source_lengths,
        {*titles, *read_titles(source, *find_all_targets(source, ends), site)[0]},
        list(map(tuple, select_spans(instructions, HEADING).tolist())),
        ends,
    )


def normalize_template_name(name: str) -> str:
    """Return `name` in lower case with spaces for underscores, or "" for a parser function or a parameter."""
    return "" if ":" in name or "{" in name else name.replace("_", " ").strip().lower()


def _select_labels(links: Int32Array, rejected_indices: list[int]) -> tuple[Int32Array, Int32Array]:
    if rejected_indices:
        links = np.ascontiguousarray(np.delete(links, rejected_indices, axis=1))
    return links[LABEL_START], links[LABEL_END]

"""Render a self-contained HTML page that highlights chains and the differences between two versions."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from itertools import pairwise
from typing import Any, NamedTuple

from jinja2 import Environment, PackageLoader
from markupsafe import Markup, escape

from extractor.coref.chains import get_sort_key
from extractor.coref.documents import WarningCounts
from extractor.coref.metrics.alignment import Alignment, align_mentions, pair_documents
from extractor.coref.metrics.assignment import find_best_assignment
from extractor.coref.metrics.chain_metrics import LABELS, score_overlaps
from extractor.corpus.document import Document, Mention
from extractor.languages.ja.characters import is_japanese

GOLDEN_ANGLE = 137.5  # keeps the hues of neighbouring chains far apart
DIFFERENCES = {"only": "marked in this version only", "moved": "in another chain in the other version"}


class Highlight(NamedTuple):
    mention: Mention
    chain_number: int  # aligned chains have the same number in both versions
    is_singleton: bool
    difference: str = ""


def render_view(versions: Sequence[tuple[str, Sequence[Document]]], warnings: WarningCounts) -> str:
    """`versions` is one or two named corpora. Of two, the first is the key."""
    sections, scores = [], None
    if len(versions) == 1:
        for document in versions[0][1]:
            sections.append(_build_section([document], [list(_create_highlights(document.chains, {}, {}))]))
    else:
        pairs = pair_documents(versions[0][1], versions[1][1])
        alignments = [align_mentions(key, response, warnings) for key, response in pairs]
        sections = [
            _build_section(pair, _compare_chains(alignment)) for pair, alignment in zip(pairs, alignments, strict=True)
        ]
        scores = score_overlaps([alignment.compute_overlap() for alignment in alignments])
    environment = Environment(loader=PackageLoader("extractor.coref", "."), autoescape=True, trim_blocks=True)
    names = [name for name, _ in versions]
    return environment.get_template("view.html").render(
        names=names, sections=sections, scores=scores, labels=LABELS, differences=DIFFERENCES
    )


def _compare_chains(alignment: Alignment) -> list[list[Highlight]]:
    overlap = alignment.compute_overlap()
    chain_numbers = {column: len(alignment.key) + column for column in range(len(alignment.response))}
    chain_numbers |= {column: row for row, column in find_best_assignment(overlap.shared_counts)}
    key_chain_indices = {mention: row for row, chain in enumerate(alignment.key) for mention in chain}
    key_differences = dict.fromkeys(key_chain_indices, "only")
    response_differences = {}
    for column, chain in enumerate(alignment.response):
        for mention in chain:
            response_differences[mention] = "only"
            if match := alignment.matches.get(mention):
                response_differences[mention] = key_differences[match] = (
                    "" if key_chain_indices[match] == chain_numbers[column] else "moved"
                )
    return [
        list(_create_highlights(alignment.key, {}, key_differences)),
        list(_create_highlights(alignment.response, chain_numbers, response_differences)),
    ]


def _create_highlights(
    chains: list[list[Mention]], chain_numbers: dict[int, int], differences: dict[Mention, str]
) -> Iterator[Highlight]:
    for index, chain in enumerate(chains):
        for mention in chain:
            yield Highlight(mention, chain_numbers.get(index, index), len(chain) == 1, differences.get(mention, ""))


def _build_section(documents: Sequence[Document], highlights: list[list[Highlight]]) -> dict[str, Any]:
    return {
        "id": documents[0].id,
        "language": "ja" if is_japanese(documents[0].text) else "en",
        "texts": [_render_text(document.text, side) for document, side in zip(documents, highlights, strict=True)],
        "only": sum(highlight.difference == "only" for side in highlights for highlight in side),
        "moved": Counter(highlight.difference for highlight in highlights[0])["moved"],
    }


def _render_text(text: str, highlights: list[Highlight]) -> Markup:
    highlights_by_start = defaultdict(list)
    for highlight in sorted(highlights, key=lambda highlight: get_sort_key(highlight.mention)):
        highlights_by_start[highlight.mention.start].append(highlight)
    end_counts = Counter(highlight.mention.end for highlight in highlights)
    html: list[str] = []
    stack: list[Highlight] = []
    for start, end in pairwise(sorted({0, len(text), *highlights_by_start, *end_counts})):
        for highlight in highlights_by_start[start]:
            html.append(_render_opening_tag(highlight, text))
            stack.append(highlight)
        html.append(escape(text[start:end]))
        # HTML elements cannot cross, so a mention that ends after its parent is closed and reopened.
        interrupted = []
        while end_counts[end]:
            highlight = stack.pop()
            if highlight.mention.end == end:
                end_counts[end] -= 1
                html.append(f"<sub>{highlight.chain_number + 1}</sub>")
            else:
                interrupted.append(highlight)
            html.append("</mark>")
        highlights_by_start[end][:0] = sorted(interrupted, key=lambda highlight: -highlight.mention.end)
    return Markup("".join(html))


def _render_opening_tag(highlight: Highlight, text: str) -> Markup:
    mention = highlight.mention
    tooltip_parts = [
        f"chain {highlight.chain_number + 1}",
        *(f"MIN {text[start:end]}" for start, end in mention.minimal),
    ]
    tooltip_parts += filter(None, ["optional" * mention.optional, DIFFERENCES.get(highlight.difference)])
    classes = " ".join(
        filter(None, ["singleton" * highlight.is_singleton, "optional" * mention.optional, highlight.difference])
    )
    return Markup('<mark class="{}" data-chain="{}" style="--hue:{}" title="{}" tabindex="0">').format(
        classes,
        highlight.chain_number,
        round(210 + highlight.chain_number * GOLDEN_ANGLE) % 360,
        "; ".join(tooltip_parts),
    )

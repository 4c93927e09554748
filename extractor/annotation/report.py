"""Terminal and JSON output of agreement, selection counts and disagreements."""

from typing import Any

from rich.box import SIMPLE_HEAD
from rich.table import Column, Table
from rich.text import Text

from extractor.annotation.agreement import METRIC_NAMES
from extractor.annotation.voting import Disagreement
from extractor.corpus.document import Document

CONTEXT_LENGTH = 12  # characters on each side of a disputed span
STAGE_NAMES = {
    "before": "Before selection",
    "offered": "Offered as candidates",
    "after": "After selection",
    "nil": "  without an article (NIL)",
    "usable": "  with an article",
}


def build_agreement_table(agreement: dict[str, Any]) -> Table:
    def format_metrics(row: dict[str, Any]) -> list[str]:
        return ["-" if row[name] is None else f"{row[name]:.3f}" for name in METRIC_NAMES]

    table = _create_table("Annotators", "Documents", agreement["unit"].title(), "Agreement", "F", "Kappa")
    for pair in agreement["pairs"]:
        names = Text(_replace_unprintable(" / ".join(pair["annotators"])))
        table.add_row(names, f"{pair['documents']:,}", f"{pair['items']:,}", *format_metrics(pair))
    table.add_row("Mean", "", "", *format_metrics(agreement["mean"]))
    return table


def build_selection_table(selection: dict[str, dict[str, int]]) -> Table:
    table = _create_table("Anchors", "All", "Named entities", "Others")
    for stage, counts in selection.items():
        table.add_row(STAGE_NAMES[stage], *(f"{count:,}" for count in counts.values()))
    return table


def encode_disagreement(document: Document, disagreement: Disagreement) -> dict[str, Any]:
    start, end, text = disagreement.start, disagreement.end, document.text
    left_context, right_context = text[max(0, start - CONTEXT_LENGTH) : start], text[end : end + CONTEXT_LENGTH]
    return {
        "id": document.id,
        "start": start,
        "end": end,
        "text": text[start:end],
        "kind": disagreement.kind,
        "chosen_by": disagreement.votes,
        "passed_over_by": disagreement.rejected_by,
        "context": f"{left_context}【{text[start:end]}】{right_context}",
    }


def format_disagreement(record: dict[str, Any]) -> str:
    if record["kind"] == "title":
        details = ", ".join(f"{name}: {title or 'NIL'}" for name, title in record["chosen_by"].items())
    else:
        details = f"yes: {', '.join(record['chosen_by'])}; no: {', '.join(record['passed_over_by'])}"
    return _replace_unprintable(
        f"{record['id']} {record['start']}-{record['end']} {record['kind']} ({details}) {record['context']}"
    )


def _create_table(label_header: str, *number_headers: str) -> Table:
    number_columns = (Column(header, justify="right") for header in number_headers)
    return Table(Column(label_header, overflow="fold"), *number_columns, box=SIMPLE_HEAD)


def _replace_unprintable(text: str) -> str:
    """Replace newlines and control characters with spaces, so that the terminal does not interpret them."""
    return "".join(character if character.isprintable() else " " for character in text)

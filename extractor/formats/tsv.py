"""Tab-separated output, whose cells a spreadsheet opens as text."""

import csv
import io

import orjson

from extractor.anchor import Anchor
from extractor.linking.records import Candidate

_COLUMNS = ["id", "part", "start", "end", "text", "score", "title", "page_id", "url"]
_EXPLANATION_COLUMNS = ["linked", "reason", "companion", "features", "factors"]
_FORMULA_PREFIXES = ("=", "+", "-", "@", "＝", "＋", "－", "＠")


def format_header(*, explained: bool) -> str:
    return "\t".join([*_COLUMNS, *(_EXPLANATION_COLUMNS if explained else ()), "guessed"]) + "\n"


def format_rows(
    document_id: str | int | None, part: str, anchors: list[Anchor], candidates: list[Candidate] | None
) -> str:
    """Return a row for each candidate or, if `candidates` is None, for each anchor."""
    stream = io.StringIO()
    writer = csv.writer(stream, delimiter="\t", lineterminator="\n")
    spans: list[Anchor] | list[Candidate] = anchors if candidates is None else candidates
    for span in spans:
        target = span if isinstance(span, Anchor) else next(iter(span.targets), None)
        row: list[object] = [document_id, part, span.start, span.end, span.text, round(span.score, 4)]
        row += [target.title, target.page_id, target.url] if target else [None] * 3
        if isinstance(span, Candidate):
            row += [int(span.linked), span.reason.value, span.companion, orjson.dumps(span.features).decode()]
            row.append("; ".join(f"{factor.description} ({factor.contribution:+.2f})" for factor in span.factors))
        writer.writerow(map(_escape_cell, [*row, int(span.guessed)]))
    return stream.getvalue()


def _escape_cell(value: object) -> object:
    if not isinstance(value, str):
        return value
    text = value.replace("\t", " ").replace("\r", " ").replace("\n", " ")
    return "'" + text if text != "-" and text.lstrip().startswith(_FORMULA_PREFIXES) else text

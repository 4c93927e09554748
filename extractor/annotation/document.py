"""A document under annotation: its candidates and each annotator's pass, stored beside the corpus fields."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any, TextIO

import msgspec

from extractor.corpus.document import Document, Offsets, Span
from extractor.corpus.jsonl import decode_documents, decode_spans, encode_document, encode_spans, write_records
from extractor.corpus.records import Record, SpanRecord, convert_record, prefix_errors
from extractor.file_io import read_json_lines


class AnnotationRecord(msgspec.Struct):
    entities: list[SpanRecord | Offsets] | None = None
    candidates: list[SpanRecord | Offsets] | None = None
    passes: dict[str, list[SpanRecord | Offsets] | None] | None = None


@dataclass(slots=True)
class AnnotatedDocument:
    document: Document
    entities: list[Span] = field(default_factory=list)  # named entity mentions, as supplied
    candidates: list[Span] | None = None  # None until the document is prepared
    passes: dict[str, list[Span]] = field(default_factory=dict)  # by annotator

    def resolve_anchors(self) -> list[Span]:
        """Return the document's anchors, with missing titles inherited from its entities and candidates."""
        return _inherit_titles(self.document.anchors, [*self.entities, *(self.candidates or ())])


def read_annotated_documents(path: Path, encoding: str = "utf-8") -> Iterator[AnnotatedDocument]:
    return decode_annotated_documents(read_json_lines(path, encoding))


def write_annotated_documents(documents: Iterable[AnnotatedDocument], stream: TextIO) -> None:
    write_records(map(encode_annotated_document, documents), stream)


def decode_annotated_documents(records: Iterable[tuple[str, Record]]) -> Iterator[AnnotatedDocument]:
    for location, document in decode_documents(records):
        with prefix_errors(location):
            annotated = _decode_annotations(document)
        yield annotated


def encode_annotated_document(annotated: AnnotatedDocument) -> Record:
    """Return the record, always with an id: annotators' files are joined by it."""
    text = annotated.document.text
    record = {"id": annotated.document.id} | encode_document(annotated.document)
    if annotated.entities:
        record["entities"] = encode_spans(annotated.entities, text)
    if annotated.candidates is not None:
        record["candidates"] = encode_spans(annotated.candidates, text)
    if annotated.passes:
        record["passes"] = {annotator: encode_spans(spans, text) for annotator, spans in annotated.passes.items()}
    return record


def _decode_annotations(document: Document) -> AnnotatedDocument:
    source: Any = document.source
    record, text = convert_record(source, AnnotationRecord), document.text
    entities = decode_spans(record.entities, source.get("entities"), text, '"entities"')
    candidates = decode_spans(record.candidates, source.get("candidates"), text, '"candidates"')
    annotated = AnnotatedDocument(document, entities, None if record.candidates is None else candidates)
    known_spans = [*entities, *candidates, *annotated.resolve_anchors()]
    for annotator, items in (record.passes or {}).items():
        spans = decode_spans(items, source["passes"][annotator], text, f"the pass {annotator!r}")
        annotated.passes[annotator] = _inherit_titles(spans, known_spans)
    return annotated


def _inherit_titles(spans: list[Span], known_spans: list[Span]) -> list[Span]:
    """Deduplicate `spans`. One with no "title" field takes the title of the known span at its offsets; null is NIL."""
    titles = {span.offsets: span.title for span in known_spans}
    resolved = {}
    for span in spans:
        if isinstance(span.source, list):
            span = Span(*span.offsets, titles.get(span.offsets))
        elif span.source is not None and "title" not in span.source:
            title = titles.get(span.offsets)
            span = Span(*span.offsets, title, span.source | {"title": title})
        resolved[span.offsets] = span
    return list(resolved.values())

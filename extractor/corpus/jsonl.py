"""Documents as JSON Lines: the format of the corpus tools, `score`, `cv --gold` and `train --gold`."""

from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import Any, TextIO

import msgspec
import orjson

from extractor.corpus.document import Document, Mention, Offsets, Span, check_depth
from extractor.corpus.records import (
    DocumentRecord,
    MentionRecord,
    Record,
    SpanRecord,
    convert_record,
    prefix_errors,
    validate_offsets,
)
from extractor.errors import WikianchorError
from extractor.file_io import read_json_lines

FORMAT_VERSION = 1


def read_documents(path: Path, encoding: str = "utf-8") -> Iterator[Document]:
    """Yield validated documents. The default id is the document's 1-based position."""
    return (document for _, document in decode_documents(read_json_lines(path, encoding)))


def write_documents(documents: Iterable[Document], stream: TextIO) -> None:
    write_records(map(encode_document, documents), stream)


def write_records(records: Iterable[Record], stream: TextIO) -> None:
    for record in records:
        stream.write(orjson.dumps(record).decode() + "\n")


def decode_documents(records: Iterable[tuple[str, Record]]) -> Iterator[tuple[str, Document]]:
    """Map each (location, record) to (location, document), rejecting duplicate ids."""
    locations: dict[str, str] = {}
    for position, (location, record) in enumerate(records, 1):
        with prefix_errors(location):
            document = _decode_document(record, default_id=position)
            if document.id in locations:
                raise WikianchorError(f"the id {document.id!r} was used before ({locations[document.id]}).")
        locations[document.id] = location
        yield location, document


def decode_spans(items: list[SpanRecord | Offsets] | None, sources: Any, text: str, field_name: str) -> list[Span]:
    """Validate `items`, which were converted from the JSON values `sources`, against `text`."""
    spans = [
        Span(*validate_offsets(item, text, field_name), getattr(item, "title", None) or None, source)
        for item, source in zip(items or (), sources if items else (), strict=True)
    ]
    check_depth(spans, f"the spans in {field_name}")
    return spans


def encode_document(document: Document) -> Record:
    """Return the source record updated with the document's values. No field is dropped, and no empty one is added."""
    record: Record = {"id": document.id} if document.source is None else dict(document.source)
    if str(record.get("id", document.id)) != document.id:
        record["id"] = document.id
    strings = {"title": document.title, "headline": document.headline, "text": document.text}
    record |= {name: value for name, value in strings.items() if value is not None}
    if document.anchors or document.has_anchors:
        record["anchors"] = encode_spans(document.anchors, document.text)
    if document.chains or record.get("chains"):
        record["chains"] = [[_encode_mention(item, document.text) for item in chain] for chain in document.chains]
    return record


def encode_spans(spans: Iterable[Span], text: str) -> list[Any]:
    return [
        span.source or msgspec.to_builtins(SpanRecord(*span.offsets, text[span.start : span.end], span.title))
        for span in spans
    ]


def _encode_mention(mention: Mention, text: str) -> Any:
    return mention.source or msgspec.to_builtins(
        MentionRecord(*mention.offsets, text[mention.start : mention.end], [*mention.minimal] or None, mention.optional)
    )


def _decode_document(source: Record, default_id: int) -> Document:
    record = convert_record(source, DocumentRecord)
    if isinstance(record.format, int) and record.format != FORMAT_VERSION:
        raise WikianchorError(f"this release reads corpus format {FORMAT_VERSION}, not {record.format}.")
    chains = [
        [_decode_mention(*pair, record.text) for pair in zip(chain, source["chains"][index], strict=True)]
        for index, chain in enumerate(record.chains or ())
    ]
    check_depth([mention for chain in chains for mention in chain], 'the mentions in "chains"')
    return Document(
        id=str(default_id if record.id is msgspec.UNSET else record.id),
        text=record.text,
        headline=record.headline,
        anchors=decode_spans(record.anchors, source.get("anchors"), record.text, '"anchors"'),
        chains=chains,
        title=record.title if isinstance(record.title, str) else None,
        has_anchors=record.anchors is not None,
        source=source,
    )


def _decode_mention(item: MentionRecord | Offsets, source: Any, text: str) -> Mention:
    start, end = validate_offsets(item, text, '"chains"')
    if isinstance(item, tuple):
        return Mention(start, end, source=source)
    minimal = tuple(validate_offsets(span, text, '"minimal"') for span in item.minimal or ())
    if any(minimal_start < start or minimal_end > end for minimal_start, minimal_end in minimal):
        raise WikianchorError(f'a "minimal" span lies outside its mention [{start}, {end}].')
    return Mention(start, end, minimal, item.optional, source)

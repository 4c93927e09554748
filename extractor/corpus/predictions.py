"""Read a system's predicted links from JSON Lines, and pair them with the gold documents."""

from collections.abc import Sequence
from dataclasses import dataclass
from math import isfinite
from pathlib import Path

import msgspec

from extractor.corpus.document import Document, Offsets
from extractor.corpus.records import OffsetRecord, convert_record, prefix_errors, validate_offsets
from extractor.errors import WikianchorError
from extractor.file_io import get_display_name, read_json_lines


class PredictedLink(OffsetRecord, gc=False):
    title: str | None = None
    score: float | None = None


class PredictionRecord(msgspec.Struct):
    id: int | str | None = None
    text: str | None = None
    anchors: list[PredictedLink | Offsets] | None = None


type LocatedRecords = list[tuple[str, PredictionRecord]]


@dataclass(frozen=True, slots=True)
class Predictions:
    links: dict[str, list[PredictedLink]]  # by gold document id; a missing document has no entry
    extra_ids: list[str]  # documents that the gold file lacks


def read_predictions(path: Path, gold: Sequence[Document], encoding: str = "utf-8") -> Predictions:
    """Pair records with `gold` by id, or by order if no record has an id. Offsets are validated against `gold`."""
    records: LocatedRecords = []
    for location, source in read_json_lines(path, encoding):
        with prefix_errors(location):
            records.append((location, convert_record(source, PredictionRecord)))
    texts = {document.id: document.text for document in gold}
    with prefix_errors(get_display_name(path)):
        if all(record.anchors is None for _, record in records):
            raise WikianchorError('no record has "anchors". Write predictions as `wikianchor link --format json` does.')
        ids = _get_record_ids(records, list(texts))
    links, locations = {}, dict[str, str]()
    for document_id, (location, record) in zip(ids, records, strict=True):
        with prefix_errors(location):
            if document_id in locations:
                raise WikianchorError(f"the id {document_id!r} was used before ({locations[document_id]}).")
            locations[document_id] = location
            if document_id in texts:
                links[document_id] = _validate_links(record, texts[document_id])
    return Predictions(links, [document_id for document_id in ids if document_id not in texts])


def _get_record_ids(records: LocatedRecords, gold_ids: list[str]) -> list[str]:
    if all(record.id is None for _, record in records):
        if len(records) != len(gold_ids):
            raise WikianchorError(
                f'its {len(records):,} records have no "id", so they cannot be paired with {len(gold_ids):,} gold '
                "documents."
            )
        return gold_ids
    ids = [str(number if record.id is None else record.id) for number, (_, record) in enumerate(records, 1)]
    if set(gold_ids).isdisjoint(ids):
        raise WikianchorError(f"no id is in the gold file: the first is {ids[0]!r}, and gold has {gold_ids[0]!r}.")
    if len(ids) == len(gold_ids) and _is_numbered_from(0, ids) and _is_numbered_from(1, gold_ids):
        raise WikianchorError('its ids start at 0 and the gold ids at 1. Use the same "id" values in both files.')
    return ids


def _is_numbered_from(first_number: int, ids: list[str]) -> bool:
    return set(ids) == {str(first_number + index) for index in range(len(ids))}


def _validate_links(record: PredictionRecord, text: str) -> list[PredictedLink]:
    if record.text not in (None, text):
        raise WikianchorError('"text" differs from the gold document with this id, so offsets cannot be compared.')
    links = [PredictedLink(*item) if isinstance(item, tuple) else item for item in record.anchors or ()]
    for link in links:
        validate_offsets(link, text, '"anchors"')
        if link.score is not None and not isfinite(link.score):
            raise WikianchorError(f'"score" of [{link.start}, {link.end}] must be finite, got {link.score}.')
        link.title = link.title or None
    return links

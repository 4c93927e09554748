"""The msgspec schemas of JSON Lines records, and their validation. Field names here are the stored names."""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

import msgspec

from extractor.corpus.document import Offsets
from extractor.errors import WikianchorError

type Record = dict[str, Any]

OFFSET_CONVENTION = 'Offsets are half-open and count code points of "text", without the headline.'


class OffsetRecord(msgspec.Struct, omit_defaults=True):
    start: int
    end: int
    text: str | None = None  # if present, validated against the offsets


class SpanRecord(OffsetRecord):
    title: str | msgspec.UnsetType | None = msgspec.UNSET  # None is NIL


class MentionRecord(OffsetRecord):
    minimal: list[OffsetRecord | Offsets] | None = None
    optional: bool = False


class DocumentRecord(msgspec.Struct, kw_only=True, omit_defaults=True):
    format: int | str | None = None  # the corpus format version, or the markup of `text`
    id: int | str | msgspec.UnsetType = msgspec.UNSET
    title: Any = None  # ignored unless a string: corpora may use this name for a field of their own
    headline: str | None = None
    text: str
    anchors: list[SpanRecord | Offsets] | None = None
    chains: list[list[MentionRecord | Offsets]] | None = None


def convert_record[T](record: Any, schema: type[T]) -> T:
    """Validate `record` against `schema`. The lax mode accepts 2.0 for 2, as data frames write it."""
    try:
        return msgspec.convert(record, schema, strict=False)
    except msgspec.ValidationError as error:
        raise WikianchorError(f"{error}.") from error


def validate_offsets(item: OffsetRecord | Offsets, text: str, field_name: str) -> Offsets:
    """Return the offsets of `item`, after checking that they select its text within `text`."""
    start, end, span_text = (*item, None) if isinstance(item, tuple) else (item.start, item.end, item.text)
    if not 0 <= start < end <= len(text):
        raise WikianchorError(
            f"in {field_name}, [{start}, {end}] is empty or lies outside the text's {len(text)} characters. "
            + OFFSET_CONVENTION
        )
    if span_text is not None and span_text != text[start:end]:
        raise WikianchorError(
            f"in {field_name}, [{start}, {end}] is {text[start:end]!r:.80}, not {span_text!r:.80}. {OFFSET_CONVENTION}"
        )
    return start, end


@contextmanager
def prefix_errors(location: str) -> Iterator[None]:
    """Prefix `location` to the message of a `WikianchorError` raised in the block."""
    try:
        yield
    except WikianchorError as error:
        raise WikianchorError(f"{location}: {error}") from error

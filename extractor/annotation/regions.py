"""Conversion between spans and Label Studio regions.

Label Studio counts offsets in code points or in UTF-16 code units, depending on its version, and an export does not
say which. The unit is determined from the text that each region quotes.
"""

import re
from bisect import bisect_left
from typing import Any

import msgspec

from extractor.corpus.document import Offsets, Span
from extractor.corpus.records import OffsetRecord, Record, convert_record
from extractor.errors import WikianchorError

CODE_POINTS, UTF16_UNITS = "code points", "UTF-16 code units"
_SUPPLEMENTARY_CHARACTER = re.compile("[\U00010000-\U0010ffff]")
_WHITESPACE = re.compile(r"\s|\\[nr]")  # the editor rewrites whitespace, and escapes newlines


class Result(msgspec.Struct):
    type: str
    id: str | int | None = None
    value: dict[str, Any] = {}


class LabelsValue(OffsetRecord):
    labels: list[str] = []  # noqa: RUF012 (msgspec copies the default)


class TextAreaValue(msgspec.Struct):
    text: list[str] = []


def encode_candidate(span: Span, text: str) -> list[Record]:
    region = {"id": _get_candidate_id(span.start, span.end), "to_name": "text"}
    offsets = {"start": span.start, "end": span.end}
    label = offsets | {"text": text[span.start : span.end], "labels": ["Candidate"]}
    results = [region | {"from_name": "choice", "type": "labels", "value": label}]
    if span.title:
        results.append(region | {"from_name": "title", "type": "textarea", "value": offsets | {"text": [span.title]}})
    return results


def decode_anchors(results: list[Result], text: str) -> list[Span]:
    """Return the regions labelled Anchor, with offsets in code points."""
    titles: dict[str | int | None, str] = {
        result.id: "".join(convert_record(result.value, TextAreaValue).text[-1:]).strip()
        for result in results
        if result.type == "textarea" and result.id is not None
    }
    regions = [(result.id, convert_record(result.value, LabelsValue)) for result in results if result.type == "labels"]
    surrogate_offsets = [match.start() + index for index, match in enumerate(_SUPPLEMENTARY_CHARACTER.finditer(text))]
    matches = [_match_region(region_id, region, text, surrogate_offsets) for region_id, region in regions]
    observed_units = {unit for match in matches if len(match) == 1 for unit in match}
    return [
        Span(*_select_offsets(region, match, observed_units, text), titles.get(region_id) or None)
        for (region_id, region), match in zip(regions, matches, strict=True)
        if "Anchor" in region.labels
    ]


def _get_candidate_id(start: int, end: int) -> str:
    return f"c{start}-{end}"


def _match_region(region_id: Any, region: LabelsValue, text: str, surrogate_offsets: list[int]) -> dict[str, Offsets]:
    """Return the region's code point offsets under each unit that is consistent with its quoted text."""
    start, end = (offset - bisect_left(surrogate_offsets, offset) for offset in (region.start, region.end))
    readings = {CODE_POINTS: (region.start, region.end), UTF16_UNITS: (start, end)}
    readings = {unit: (start, end) for unit, (start, end) in readings.items() if 0 <= start < end <= len(text)}
    if region.text:
        exact = {unit: offsets for unit, offsets in readings.items() if text[slice(*offsets)] == region.text}
        stripped = _WHITESPACE.sub("", region.text)
        readings = exact or {
            unit: offsets
            for unit, offsets in readings.items()
            if _WHITESPACE.sub("", text[slice(*offsets)]) == stripped
        }
    if CODE_POINTS in readings and region_id == _get_candidate_id(region.start, region.end):
        # An unmoved candidate has the exported offsets, and is no evidence of the editor's unit.
        return dict.fromkeys((CODE_POINTS, UTF16_UNITS), readings[CODE_POINTS])
    return readings


def _select_offsets(region: LabelsValue, match: dict[str, Offsets], observed_units: set[str], text: str) -> Offsets:
    description = f"the region [{region.start}, {region.end}]"
    if not match:
        expected = f", not {region.text!r:.80}" if region.text else ""
        raise WikianchorError(
            f"{description} selects {text[region.start : region.end]!r:.80}{expected}, in a text of {len(text)} "
            f"{CODE_POINTS}. It does not match in {UTF16_UNITS} either."
        )
    if len(set(match.values())) == 1:
        return next(iter(match.values()))
    if len(observed_units) == 1:
        return match[next(iter(observed_units))]
    if not region.text:
        raise WikianchorError(
            f'{description} has no "text", so its offsets may be {CODE_POINTS} or {UTF16_UNITS}. '
            'Set saveTextResult="yes" on the Text tag.'
        )
    return match[CODE_POINTS]  # both units select the quoted text

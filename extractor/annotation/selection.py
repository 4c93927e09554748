"""Span counts before and after selection (Kotani et al., Table 1)."""

from collections.abc import Iterable

from extractor.annotation.document import AnnotatedDocument

STAGES = ("before", "offered", "after", "nil", "usable")


def count_selection(merged_documents: Iterable[AnnotatedDocument]) -> dict[str, dict[str, int]]:
    """Count the named entities and the other spans at each of `STAGES`."""
    counts = {stage: {"all": 0, "entities": 0, "others": 0} for stage in STAGES}
    for annotated in merged_documents:
        entity_offsets = {span.offsets for span in annotated.entities}
        anchors = annotated.document.anchors
        spans_by_stage = {
            "before": annotated.entities,
            "offered": annotated.candidates or [],
            "after": anchors,
            "nil": [span for span in anchors if span.title is None],
            "usable": [span for span in anchors if span.title is not None],
        }
        for stage, spans in spans_by_stage.items():
            for span in spans:
                counts[stage]["all"] += 1
                counts[stage]["entities" if span.offsets in entity_offsets else "others"] += 1
    return counts

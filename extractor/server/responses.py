"""The response schemas. They only wrap the core's dataclasses, whose `to_dict` methods produce the content."""

from dataclasses import dataclass
from typing import Annotated, Any, Literal

import orjson
from msgspec import UNSET, Meta, Struct, UnsetType

from extractor.anchor import Anchor, Target
from extractor.linking.extractor import Extractor
from extractor.linking.records import Candidate, ModelInfo, PhraseInfo

Model = Annotated[ModelInfo, Meta(description="The model that produced this response.")]
Anchors = Annotated[list[Anchor], Meta(description="Offsets are code points (not UTF-16 units) into the text as sent.")]


class DocumentResult(Struct, kw_only=True):
    id: str | int | None
    anchors: Anchors
    output: Annotated[str | UnsetType, Meta(description="Present with `output_format`.")] = UNSET
    candidates: Annotated[list[Candidate] | UnsetType, Meta(description="Present with `explain`.")] = UNSET
    headline_anchors: Annotated[list[Anchor] | UnsetType, Meta(description="Offsets are into `headline`.")] = UNSET
    headline_candidates: Annotated[list[Candidate] | UnsetType, Meta(description="Present with both.")] = UNSET


class LinkResponse(DocumentResult, kw_only=True):
    model: Model


class BatchResponse(Struct):
    documents: Annotated[list[DocumentResult], Meta(description="In request order.")]
    model: Model


@dataclass(frozen=True, kw_only=True)
class LookupResponse(PhraseInfo):
    """The counts, targets and co-occurring phrases of a phrase."""

    model: Model


class TargetResponse(Struct):
    target: Annotated[Target | None, Meta(description="Redirects are followed. Null if the model has no such page.")]
    model: Model


class HealthResponse(Struct):
    status: Annotated[Literal["ok", "stale"], Meta(description="`stale`: the model on disk failed to load.")]
    max_body_bytes: int
    queued_requests: Annotated[int, Meta(description="Large requests that are running or waiting.")]
    model: Model


class ErrorResponse(Struct):
    detail: Annotated[str, Meta(description="The cause.")]


def encode_response(extractor: Extractor, content: dict[str, Any]) -> bytes:
    return orjson.dumps(content | {"model": extractor.info.to_dict()})

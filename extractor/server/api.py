"""The JSON endpoints."""

from typing import Annotated

from fastapi import APIRouter, HTTPException, Query, Request, Response

from extractor.server.json_body import MAX_JSON_DEPTH, decode_body, receive_body
from extractor.server.openapi import describe_operation
from extractor.server.requests import MAX_NAME_LENGTH, BatchRequest, LinkRequest, LinkTask
from extractor.server.responses import (
    BatchResponse,
    HealthResponse,
    LinkResponse,
    LookupResponse,
    TargetResponse,
    encode_response,
)

QUERY_ERRORS = {422: "A parameter is missing or invalid."}
BODY_ERRORS = {
    400: f"The body is not JSON in UTF-8, or is nested more than {MAX_JSON_DEPTH} levels deep.",
    408: "The body was not received in time.",
    413: "The body is larger than `max_body_bytes` in /health.",
    415: "The Content-Type is not application/json.",
    422: "A field is missing or invalid, or the response would be too large.",
    503: "The queue of large requests is full, or processing timed out.",
}
Name = Annotated[str, Query(min_length=1, max_length=MAX_NAME_LENGTH)]

router = APIRouter()


class EncodedJsonResponse(Response):
    media_type = "application/json"


@router.post("/v1/link", **describe_operation(LinkResponse, BODY_ERRORS, LinkRequest))
async def link_document(request: Request) -> Response:
    """Link one document."""
    return await _handle_link_request(request, LinkRequest)


@router.post("/v1/batch", **describe_operation(BatchResponse, BODY_ERRORS, BatchRequest))
async def link_batch(request: Request) -> Response:
    """Link several documents with the same settings and the same model."""
    return await _handle_link_request(request, BatchRequest)


@router.get("/v1/lookup", **describe_operation(LookupResponse, QUERY_ERRORS | {404: "The phrase is unknown."}))
def look_up_phrase(phrase: Name, request: Request) -> Response:
    """Return the counts, targets and co-occurring phrases of a phrase."""
    extractor = request.app.state.reloader.current.extractor
    phrase_info = extractor.lookup(phrase)
    if phrase_info is None:
        raise HTTPException(404, f"The model does not contain the phrase {phrase!r}.")
    return EncodedJsonResponse(encode_response(extractor, phrase_info.to_dict()))


@router.get("/v1/target", **describe_operation(TargetResponse, QUERY_ERRORS))
def find_target(title: Name, request: Request) -> Response:
    """Return the page that has a title."""
    extractor = request.app.state.reloader.current.extractor
    target = extractor.find_target(title)
    return EncodedJsonResponse(encode_response(extractor, {"target": target and target.to_dict()}))


@router.get("/health", **describe_operation(HealthResponse, {}))
async def get_health(request: Request) -> Response:
    """Return the status of the service and its model."""
    state = request.app.state
    content = {
        "status": "stale" if state.reloader.is_stale else "ok",
        "max_body_bytes": state.limits.max_body_bytes,
        "queued_requests": state.scheduler.count_queued_requests(),
    }
    return EncodedJsonResponse(encode_response(state.reloader.current.extractor, content))


async def _handle_link_request(request: Request, schema: type) -> Response:
    state = request.app.state
    body = await receive_body(request, state.limits.transfer_timeout)
    task = LinkTask.from_request(decode_body(body, schema))
    # After the body, the only ASGI message is `http.disconnect`.
    return EncodedJsonResponse(await state.scheduler.run_task(state.reloader.current, task, len(body), request.receive))

"""Converts errors to `{"detail": ...}` responses that name the cause without echoing the document."""

from typing import Any

from fastapi import Request, Response
from fastapi.exceptions import RequestValidationError
from fastapi.responses import JSONResponse
from starlette.requests import ClientDisconnect

from extractor.errors import WikianchorError

MAX_DETAIL_LENGTH = 500


async def _handle_invalid_query(request: Request, error: RequestValidationError) -> Response:
    return _build_response(422, " ".join(f"{cause['loc'][-1]}: {cause['msg']}." for cause in error.errors()))


async def _handle_invalid_input(request: Request, error: WikianchorError) -> Response:
    return _build_response(422, str(error))


async def _handle_disconnect(request: Request, error: ClientDisconnect) -> Response:
    return _build_response(400, "The client closed the connection.")


def _build_response(status_code: int, detail: str) -> Response:
    return JSONResponse({"detail": detail[:MAX_DETAIL_LENGTH]}, status_code)


EXCEPTION_HANDLERS: dict[int | type[Exception], Any] = {
    RequestValidationError: _handle_invalid_query,
    WikianchorError: _handle_invalid_input,
    ClientDisconnect: _handle_disconnect,
}

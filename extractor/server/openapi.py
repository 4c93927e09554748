"""Describes msgspec types in the OpenAPI document, which FastAPI generates only for pydantic models."""

from typing import Any

import msgspec
from fastapi import FastAPI

from extractor.server.responses import ErrorResponse

_REFERENCE_TEMPLATE = "#/components/schemas/{name}"
_schema_types: list[type] = []


def describe_operation(response_type: type, errors: dict[int, str], request_type: type | None = None) -> dict[str, Any]:
    """Return the keyword arguments of a route decorator."""
    responses = {200: {"description": "Success.", "content": _describe_content(response_type)}}
    for status_code, description in errors.items():
        # Starlette's 413 response is plain text.
        content = {} if status_code == 413 else {"content": _describe_content(ErrorResponse)}
        responses[status_code] = {"description": description, **content}
    extra = request_type and {"requestBody": {"required": True, "content": _describe_content(request_type)}}
    return {"responses": responses, "openapi_extra": extra}


def generate_openapi(app: FastAPI) -> dict[str, Any]:
    _, schemas = msgspec.json.schema_components(_schema_types, ref_template=_REFERENCE_TEMPLATE)
    return FastAPI.openapi(app) | {"components": {"schemas": dict(sorted(schemas.items()))}}


def _describe_content(schema_type: type) -> dict[str, Any]:
    _schema_types.append(schema_type)
    return {"application/json": {"schema": {"$ref": _REFERENCE_TEMPLATE.format(name=schema_type.__name__)}}}

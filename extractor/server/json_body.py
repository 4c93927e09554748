"""Receives and decodes a JSON request body."""

import re
from typing import Any

import anyio
import msgspec
import numpy as np
from fastapi import HTTPException, Request

from extractor.errors import WikianchorError

MAX_JSON_DEPTH = 32

_JSON_MEDIA_TYPE = re.compile(r"application/(?:[\w.-]+\+)?json\s*(?:;|$)", re.IGNORECASE)
_VALIDATION_MESSAGE = re.compile(r"(?P<cause>.*?)(?: - at (?:`key` in )?`\$(?P<path>[^`]*)`)?", re.DOTALL)
_MISSING_FIELD = re.compile(r"Object missing required field `(\w+)`")
_DEPTH_CHANGES = np.array([(byte in b"[{") - (byte in b"]}") for byte in range(256)], np.int8)


async def receive_body(request: Request, timeout: float) -> bytes:
    if not _JSON_MEDIA_TYPE.match(request.headers.get("content-type", "")):
        raise HTTPException(415, "Send the body as JSON, with the header Content-Type: application/json.")
    with anyio.move_on_after(timeout):
        return await request.body()
    raise HTTPException(408, f"The body was not received within {timeout:g} seconds.", {"Connection": "close"})


def decode_body(body: bytes, schema: type) -> Any:
    if measure_json_depth(body) > MAX_JSON_DEPTH:
        raise HTTPException(400, f"The body is nested more than {MAX_JSON_DEPTH} levels deep.")
    try:
        return msgspec.json.decode(body.decode("utf-8-sig"), type=schema)
    except UnicodeDecodeError as error:
        raise HTTPException(400, "The body is not UTF-8.") from error
    except msgspec.ValidationError as error:
        raise WikianchorError(_format_validation_error(error)) from error
    except msgspec.DecodeError as error:
        raise HTTPException(400, f"The body is not valid JSON: {error}.") from error


def measure_json_depth(body: bytes) -> int:
    """Return the maximum nesting depth of arrays and objects, without parsing `body`."""
    codes = np.frombuffer(body.replace(b"\\\\", b"").replace(b'\\"', b""), np.uint8)
    is_in_string = np.logical_xor.accumulate(codes == ord('"'))
    return int(np.cumsum(_DEPTH_CHANGES[codes[~is_in_string]], dtype=np.int32).max(initial=0))


def _format_validation_error(error: msgspec.ValidationError) -> str:
    """Return `path: cause.`, with a dotted path such as `documents.1.text`."""
    match = _VALIDATION_MESSAGE.fullmatch(str(error))
    assert match is not None
    cause, path = match["cause"], re.findall(r"\w+", match["path"] or "")
    if missing_field := _MISSING_FIELD.fullmatch(cause):
        cause, path = "Field required", [*path, missing_field[1]]
    return f"{'.'.join(path) or 'body'}: {cause}."

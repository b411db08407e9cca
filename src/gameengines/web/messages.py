"""Reading requests, and writing answers."""

from __future__ import annotations

import json
from typing import Any

from starlette.requests import HTTPConnection, Request
from starlette.responses import Response

from gameengines.web.faults import fault


async def body(request: Request, limit: int) -> bytes:
    received = bytearray()
    async for chunk in request.stream():
        received += chunk
        if len(received) > limit:
            raise fault("too_large")
    return bytes(received)


def read(raw: str | bytes) -> Any:
    try:
        return json.loads(raw)
    except (ValueError, RecursionError):
        raise fault("bad_request") from None


def answer(data: object, status: int = 200) -> Response:
    # Starlette's own JSON is not escaped, so a lone surrogate in a user's text would fail to encode.
    return Response(json.dumps(data), status, media_type="application/json")


def language(request: HTTPConnection) -> str:
    return "ja" if request.query_params.get("lang") == "ja" else "en"


def address(request: HTTPConnection) -> str:
    """What tells one visitor from another, for the limits."""
    return request.client.host if request.client else ""

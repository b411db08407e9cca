"""Keeps other sites' pages out, and adds the headers that every answer has."""

from __future__ import annotations

from urllib.parse import urlsplit

import attrs
from starlette.datastructures import Headers, MutableHeaders
from starlette.responses import PlainTextResponse
from starlette.types import ASGIApp, Message, Receive, Scope, Send
from starlette.websockets import WebSocketClose

POLICY = (
    "default-src 'self'; img-src data:; style-src 'self' 'unsafe-inline'; "
    "base-uri 'none'; form-action 'self'; frame-ancestors 'none'"
)
_HEADERS = {
    "Content-Security-Policy": POLICY,
    "Referrer-Policy": "no-referrer",
    "X-Content-Type-Options": "nosniff",
    "Cache-Control": "no-cache",
}


@attrs.frozen
class Guard:
    app: ASGIApp
    origin: str | None
    is_local: bool  # if so, refuse a name that another site has pointed at this machine

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        async def send_with_headers(message: Message) -> None:
            if message["type"] == "http.response.start":
                headers = MutableHeaders(scope=message)
                for name, value in _HEADERS.items():
                    headers.setdefault(name, value)
            await send(message)

        app = self.app
        if scope["type"] != "lifespan" and not self._admits(Headers(scope=scope)):
            refusal = PlainTextResponse("Unknown site. Behind a proxy, give its address as the origin.", 403)
            app = refusal if scope["type"] == "http" else WebSocketClose()
        await app(scope, receive, send_with_headers)

    def _admits(self, headers: Headers) -> bool:
        host = headers.get("host", "")
        names = "127.0.0.1", "localhost", self.origin and urlsplit(self.origin).hostname
        if self.is_local and host.partition(":")[0] not in names:
            return False
        return headers.get("origin") in (None, f"http://{host}", f"https://{host}", self.origin)

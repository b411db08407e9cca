"""Keeps other sites' pages out, and sees to the headers of every answer."""

from __future__ import annotations

from pathlib import PurePosixPath
from urllib.parse import urlsplit

import attrs
from starlette.datastructures import Headers, MutableHeaders
from starlette.responses import PlainTextResponse
from starlette.types import ASGIApp, Message, Receive, Scope, Send
from starlette.websockets import WebSocketClose

_POLICY = (
    "default-src 'self'; img-src data:; style-src 'self' 'unsafe-inline'; "
    "base-uri 'none'; form-action 'self'; frame-ancestors 'none'"
)
_HEADERS = {
    "Content-Security-Policy": _POLICY,
    "Referrer-Policy": "no-referrer",
    "X-Content-Type-Options": "nosniff",
    "Cache-Control": "no-cache",
}
# Python takes these from Windows' registry, where some editors call a script plain text.
_MEDIA_TYPES = {".js": "text/javascript; charset=utf-8", ".css": "text/css; charset=utf-8"}
_USUAL_PORTS = {"http": 80, "https": 443}

Origin = tuple[str, str, int]


def origin_of(address: str) -> Origin | None:
    """The scheme, host and port, however they are spelt; None if the address is more or less than those."""
    try:
        parts = urlsplit(address.strip())
        host = (parts.hostname or "").encode("idna").decode().lower()
        origin = parts.scheme, host, parts.port or _USUAL_PORTS[parts.scheme]
    except (ValueError, KeyError):
        return None
    has_more = parts.path.strip("/") or parts.query or parts.fragment or "@" in parts.netloc
    is_sound = parts.scheme in _USUAL_PORTS and host and not {" ", "*", ","} & {*host}
    return origin if is_sound and not has_more else None


@attrs.frozen
class Guard:
    app: ASGIApp
    origin: Origin | None
    is_local: bool  # if so, refuse a name that another site has pointed at this machine

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        async def send_with_headers(message: Message) -> None:
            if message["type"] == "http.response.start":
                _complete(MutableHeaders(scope=message), message["status"], scope["path"])
            await send(message)

        app = self.app
        if scope["type"] != "lifespan" and not self._admits(Headers(scope=scope)):
            refusal = PlainTextResponse("Unknown site. Behind a proxy, give its address as the origin.", 403)
            app = refusal if scope["type"] == "http" else WebSocketClose()
        await app(scope, receive, send_with_headers)

    def _admits(self, headers: Headers) -> bool:
        own = [origin_of(f"{scheme}://{headers.get('host', '')}") for scheme in _USUAL_PORTS]
        names = "127.0.0.1", "localhost", self.origin and self.origin[1]
        if self.is_local and not (own[0] and own[0][1] in names):
            return False
        if "origin" not in headers:
            return True
        return (sender := origin_of(headers["origin"])) is not None and sender in (*own, self.origin)


def _complete(headers: MutableHeaders, status: int, path: str) -> None:
    for name, value in _HEADERS.items():
        headers.setdefault(name, value)
    if status == 200 and (media_type := _MEDIA_TYPES.get(PurePosixPath(path).suffix)):
        headers["Content-Type"] = media_type
    if (target := urlsplit(headers.get("location", ""))).netloc:
        # Starlette is adding or dropping a slash. The address that it knows may be behind a proxy.
        last = PurePosixPath(target.path).name
        relative = f"./{last}/" if target.path.endswith("/") else f"../{last}"
        headers["Location"] = f"{relative}?{target.query}".removesuffix("?")

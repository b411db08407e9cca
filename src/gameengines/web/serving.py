"""Runs the application on loopback."""

from __future__ import annotations

import gc
import os
import socket

from gameengines import GameError, Text
from gameengines.data.extras import require
from gameengines.data.validation import check_whole
from gameengines.web import APP_NEEDS, limits

_NEW_OBJECTS_TO_COLLECT = 50_000
_READY = Text("Open {address} (Ctrl-C stops it)", "{address} を開いてください（Ctrl-C で終了）")
_TAKEN = Text(
    "Port {port} cannot be used ({cause}). Choose another --port.",
    "ポート{port}は使えません（{cause}）。別の --port を指定してください。",
)


def serve(
    port: int, database: str | None, *, origin: str | None = None, pace: float = 0.7, lang: str = "en"
) -> None:
    """Serve until interrupted. Without a database there is no table, and the simulator is the front page."""
    uvicorn, *_ = (require(module, "web") for module in ("uvicorn", "websockets", *APP_NEEDS))
    from gameengines.web import site

    try:
        listener = socket.create_server(("127.0.0.1", check_whole("--port", port, 0, 65535)), backlog=1024)
    except OSError as error:
        raise GameError("bad_port", _TAKEN.format(port=port, cause=os.strerror(error.errno or 0))) from None
    with listener:
        # asyncio does not do this for a socket that it is handed, and small messages would wait 40 ms.
        listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
        if database is None:
            app = site.simulator_alone()
        else:
            app = site.whole_site(database, origin=origin, pace=pace, is_local=True)
        config = uvicorn.Config(
            app,
            log_level="warning",
            ws="websockets-sansio",
            ws_max_size=limits.MESSAGE,
            ws_per_message_deflate=False,  # it would compress the same picture again for each watcher
            timeout_graceful_shutdown=2,
        )
        # With Python's usual 700, a busy server spends a twelfth of its time looking for cycles.
        gc.set_threshold(_NEW_OBJECTS_TO_COLLECT)
        print(_READY.format(address=f"http://127.0.0.1:{listener.getsockname()[1]}/")[lang], flush=True)
        uvicorn.Server(config).run([listener])

"""Runs the application on loopback."""

from __future__ import annotations

import contextlib
import gc
import signal
import socket
import sys
import threading
from typing import Any

from gameengines import GameError, Text
from gameengines.data.extras import require
from gameengines.data.validation import check_whole
from gameengines.web import APP_NEEDS, limits

_NEW_OBJECTS_TO_COLLECT = 50_000
_FILES_WANTED = 10_240  # the most that macOS grants
_FILES_RESERVED = 96  # for the database, the workers' pipes, and the pages' own files
_REFUSAL = (
    b"HTTP/1.1 503 Service Unavailable\r\nConnection: close\r\nContent-Length: 24\r\n\r\n"
    b"Too many pages are open."
)
_READY = Text("Open {address} (Ctrl-C stops it)", "{address} を開いてください（Ctrl-C で終了）")
_TAKEN = Text(
    "Port {port} cannot be used ({cause}). Choose another --port.",
    "ポート{port}は使えません（{cause}）。別の --port を指定してください。",
)


class _Listener(socket.socket):
    """Refuses visitors before the process runs out of files. After that, they would wait for ever."""

    highest_file = sys.maxsize

    def accept(self) -> tuple[socket.socket, Any]:
        while True:
            connection, peer = super().accept()
            if connection.fileno() <= self.highest_file:  # the system gives the lowest free number
                return connection, peer
            with connection, contextlib.suppress(OSError):
                connection.setblocking(False)
                connection.send(_REFUSAL)
                connection.recv(65_536)  # closing with the request unread could take the answer with it


def _listen(port: int) -> _Listener:
    try:
        bound = socket.create_server(("127.0.0.1", check_whole("--port", port, 0, 65535)), backlog=1024)
    except OSError as error:
        cause = str(error.strerror).partition(" (while")[0]
        raise GameError("bad_port", _TAKEN.format(port=port, cause=cause)) from None
    listener = _Listener(fileno=bound.detach())
    # asyncio does not do this for a socket that it is handed, and small messages would wait 40 ms.
    listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
    if sys.platform != "win32":
        import resource

        files, most = resource.getrlimit(resource.RLIMIT_NOFILE)
        wanted = _FILES_WANTED if most == resource.RLIM_INFINITY else min(most, _FILES_WANTED)
        if 0 <= files < wanted:
            with contextlib.suppress(ValueError, OSError):
                resource.setrlimit(resource.RLIMIT_NOFILE, (wanted, most))
                files = wanted
        if files != resource.RLIM_INFINITY:
            listener.highest_file = max(files - _FILES_RESERVED, files // 2)
    return listener


def serve(port: int, database: str, lang: str, **settings: Any) -> None:
    """Serve until interrupted. The `settings` are those of `gameengines.web.app`."""
    uvicorn, *_ = (require(module, "web") for module in ("uvicorn", "websockets", *APP_NEEDS))
    from gameengines.web import site

    with _listen(port) as listener:
        config = uvicorn.Config(
            site.whole_site(database, **settings, is_local=True),
            log_level="warning",
            loop="asyncio",  # uvloop would go round the listener's own `accept`
            ws="websockets-sansio",
            ws_max_size=limits.MESSAGE,
            ws_per_message_deflate=False,  # it would compress the same picture again for each watcher
            timeout_graceful_shutdown=2,
        )
        server = uvicorn.Server(config)
        # Closing the terminal is an orderly stop too, unless nohup says to ignore it.
        is_main = threading.current_thread() is threading.main_thread()
        if sys.platform != "win32" and is_main and signal.getsignal(signal.SIGHUP) == signal.SIG_DFL:
            signal.signal(signal.SIGHUP, lambda *_: setattr(server, "should_exit", True))
        # With Python's usual 700, a busy server spends a twelfth of its time looking for cycles.
        gc.set_threshold(_NEW_OBJECTS_TO_COLLECT)
        print(_READY.format(address=f"http://127.0.0.1:{listener.getsockname()[1]}/")[lang], flush=True)
        server.run([listener])

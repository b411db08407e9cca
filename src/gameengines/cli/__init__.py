"""The ``gameengines`` command: a thin layer over the public API."""

from __future__ import annotations

import io
import os
import sys
from collections.abc import Sequence

from gameengines import GameError, Text

__all__ = ["main"]

_INTERRUPTED, _CLOSED_PIPE = 130, 141  # as a shell reports those signals


def main(argv: Sequence[str] | None = None) -> int:
    """Run the command, and give its exit status."""
    for stream in sys.stdin, sys.stdout, sys.stderr:
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(errors="replace")  # a terminal without Japanese is no reason to fail
    lang = "en"
    try:
        # Loading the games takes long enough for a Ctrl-C to land in it.
        from gameengines.cli.arguments import parser

        options = parser().parse_args(argv)
        lang = options.lang
        status: int = options.run(options) or 0
        sys.stdout.flush()
    except BrokenPipeError:
        # Python would otherwise complain again, as it flushes on exit.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        return _CLOSED_PIPE
    except KeyboardInterrupt:
        print(file=sys.stderr)
        return _INTERRUPTED
    except (GameError, OSError) as error:
        place = "".join(f"{note}: " for note in getattr(error, "__notes__", ()))
        print(f"gameengines: {place}{_message(error, lang)}", file=sys.stderr)
        return 1
    return status


def _message(error: GameError | OSError, lang: str) -> str:
    if isinstance(error, GameError):
        return error.message(lang)
    cause = (
        Text("no such file or folder", "ファイルかフォルダがありません")[lang]
        if isinstance(error, FileNotFoundError)
        else error.strerror
    )
    return f"{error.filename}: {cause}" if error.filename else str(error)

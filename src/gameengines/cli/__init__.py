"""The ``gameengines`` command: arguments and files in, and text out."""

from __future__ import annotations

import io
import os
import sys
from collections.abc import Sequence

from gameengines import GameError
from gameengines.cli import inputs
from gameengines.cli.outputs import complain

__all__ = ["main"]

_INTERRUPTED, _CLOSED_PIPE = 130, 141  # as a shell reports those signals


def main(argv: Sequence[str] | None = None) -> int:
    """Run the command with these arguments, or else the process's own, and give its exit status."""
    for stream in sys.stdin, sys.stdout, sys.stderr:
        if isinstance(stream, io.TextIOWrapper):
            # A terminal without Japanese is no reason to fail. A file or a pipe can always have it.
            needs_utf_8 = not stream.isatty() and not "斬".encode(stream.encoding, "ignore")
            stream.reconfigure(encoding="utf-8" if needs_utf_8 else stream.encoding, errors="replace")
    lang = "en"
    try:
        # Loading the games takes long enough for a Ctrl-C to land in it.
        from gameengines.cli import arguments

        lang = arguments.language(argv)
        args = arguments.parse(argv, lang)
        with inputs.warnings_in(lang):
            status: int = args.run(args) or 0
        sys.stdout.flush()
    except BrokenPipeError:
        # Python would otherwise complain again, as it flushes on exit.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        return _CLOSED_PIPE
    except KeyboardInterrupt:
        print(file=sys.stderr)
        return _INTERRUPTED
    except (GameError, OSError) as error:
        complain(error, lang)
        return 1
    finally:
        inputs.read.cache_clear()
    return status

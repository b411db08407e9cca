"""Packages that only some users need."""

from __future__ import annotations

import importlib
from typing import Any

from gameengines.text.errors import GameError
from gameengines.text.phrases import Text


class MissingExtraError(GameError, ImportError):
    """Both what the library raises on purpose, and what Python programmers expect of a missing package."""


def require(module: str, extra: str) -> Any:
    """The module, or an error that gives the command to install it."""
    try:
        return importlib.import_module(module)
    except ImportError as error:
        text = Text(
            'This needs {module}. In a clone of gameengines, run: pip install ".[{extra}]"',
            '{module} が必要です。gameengines のフォルダで pip install ".[{extra}]" を実行してください。',
        )
        raise MissingExtraError("missing_extra", text.format(module=module, extra=extra)) from error

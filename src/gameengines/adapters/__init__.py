"""Any game with an encoding, in PettingZoo and in OpenSpiel. Each needs the extra of its name."""

import importlib
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from gameengines.adapters import openspiel, pettingzoo
else:

    def __getattr__(name):
        # One framework must work where the other is not installed.
        if name in __all__:
            return importlib.import_module(f"{__name__}.{name}")
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")


__all__ = ["openspiel", "pettingzoo"]

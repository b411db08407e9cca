"""The observations of the earlier rules, which agents may have been trained on."""

from __future__ import annotations

from collections.abc import Iterator

from gameengines.celestial import encoding
from gameengines.celestial.state import View


class Encoding(encoding.Encoding):
    def details(self, view: View) -> Iterator[float]:
        return iter(())

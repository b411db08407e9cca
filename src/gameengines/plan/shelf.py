"""A cache with a bound in bytes."""

from __future__ import annotations

import threading
from collections.abc import Hashable
from typing import Generic, TypeVar

T = TypeVar("T")


class Shelf(Generic[T]):
    """Holds values up to a total size, and drops the oldest to make room."""

    def __init__(self, room: int) -> None:
        self._room = room
        self._held: dict[Hashable, tuple[T, int]] = {}
        self._lock = threading.Lock()

    def get(self, key: Hashable) -> T | None:
        held = self._held.get(key)
        return held[0] if held else None

    def put(self, key: Hashable, value: T, size: int) -> T:
        with self._lock:
            if key not in self._held:
                self._held[key] = value, size
                self._room -= size
            while self._room < 0:
                self._room += self._held.pop(next(iter(self._held)))[1]
        return value

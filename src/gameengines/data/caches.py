"""Caches of large values. Each is safe under threads, and bounded by size and not only by count."""

from __future__ import annotations

import threading
from collections.abc import Callable
from typing import Any, ParamSpec, TypeVar, cast

import cachetools

P = ParamSpec("P")
T = TypeVar("T")


def cached(max_bytes: int, size_of: Callable[[Any], int]) -> Callable[[Callable[P, T]], Callable[P, T]]:
    """Remember a function's latest results, up to an estimated `max_bytes` in all."""

    def decorate(function: Callable[P, T]) -> Callable[P, T]:
        cache: cachetools.LRUCache[Any, Any] = cachetools.LRUCache(max_bytes, getsizeof=size_of)
        return cast("Callable[P, T]", cachetools.cached(cache, lock=threading.Lock())(function))

    return decorate

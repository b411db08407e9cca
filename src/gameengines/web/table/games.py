"""The catalog, read once: looking for other packages' games takes longer than a move."""

import functools

from gameengines import catalog

installed = functools.cache(catalog)

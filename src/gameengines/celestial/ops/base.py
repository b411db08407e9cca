"""Moved to rules.operations.base."""

from gameengines.celestial.rules.operations.base import *  # noqa: F403

"""Moved to rules.sheet."""

from gameengines.celestial.rules.sheet import *  # noqa: F403

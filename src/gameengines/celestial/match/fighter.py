"""Moved to rules.fighter."""

from gameengines.celestial.rules.fighter import *  # noqa: F403

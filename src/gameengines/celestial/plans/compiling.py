"""Moved to sheets.character."""

from gameengines.celestial.sheets.character import *  # noqa: F403

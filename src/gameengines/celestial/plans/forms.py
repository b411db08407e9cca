"""Moved to templates.forms."""

from gameengines.celestial.templates.forms import *  # noqa: F403

"""The operations from which skills are composed, and what it takes to write your own."""

from gameengines.celestial.rules.operations import *  # noqa: F403
from gameengines.celestial.rules.operations import __all__ as __all__

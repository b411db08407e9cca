"""The operations from which skills, special panels and abilities are composed, and the bases of new ones."""

from gameengines.celestial.rules.operations import *  # noqa: F403
from gameengines.celestial.rules.operations import __all__ as __all__

"""What each action is worth, and where a game went wrong. It works on any game."""

from gameengines.analysis.hints import Hint, analyse
from gameengines.analysis.reviews import Review, review

__all__ = ["Hint", "Review", "analyse", "review"]

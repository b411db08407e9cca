"""The plan language, in which players write strategies. It knows no game: each game brings a vocabulary."""

from gameengines.plan.plan import Plan, compile_plan
from gameengines.plan.reasons.explanation import Explanation
from gameengines.plan.reasons.reports import Usage, explain, usage
from gameengines.plan.vocabulary import Command, Vocabulary, Word

__all__ = [
    "Command",
    "Explanation",
    "Plan",
    "Usage",
    "Vocabulary",
    "Word",
    "compile_plan",
    "explain",
    "usage",
]

"""The plan language, in which players write strategies. It knows no game: each game brings a vocabulary."""

from gameengines.plan.plan import Explanation, Plan, Verdict, compile_plan
from gameengines.plan.vocabulary import Command, Vocabulary, Word

__all__ = ["Command", "Explanation", "Plan", "Verdict", "Vocabulary", "Word", "compile_plan"]

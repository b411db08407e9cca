"""A compiled plan, and the way to one from text."""

from __future__ import annotations

import functools
import pickle
import random
from collections.abc import Callable, Sequence
from typing import Any, TypeAlias

import attrs

from gameengines.core.state import ActionT, AnyView, Choosing
from gameengines.data.caches import cached
from gameengines.data.validation import check_type
from gameengines.plan.advice.finding import finding
from gameengines.plan.advice.refusal import error_at, refusal
from gameengines.plan.advice.warnings import PlanWarning, warnings_of
from gameengines.plan.dialect import Dialect
from gameengines.plan.language.outline import Outline
from gameengines.plan.language.reading import Reading
from gameengines.plan.language.source import MAX_LENGTH, ZERO_WIDTH_SPACES, Source
from gameengines.plan.language.syntax import MAX_NESTING
from gameengines.plan.reasons.explanation import Explanation
from gameengines.plan.reasons.tracing import Tracer
from gameengines.plan.reasons.verdicts import Explainer
from gameengines.plan.running import stack
from gameengines.plan.running.compiler import Statement
from gameengines.plan.running.deciding import Program, Seat
from gameengines.plan.vocabulary import Vocabulary, Word
from gameengines.text.display import shorten

Recipe: TypeAlias = Vocabulary | Callable[[], Vocabulary | Dialect]
"""What a plan keeps of its words, so that it can be pickled."""
MAX_UNPICKLED_BYTES = 100_000_000  # that the plans which a process remembers may take up
_BYTES_PER_CHARACTER = 450  # of the densest plans, once compiled for deciding and for explaining
_BYTES_OF_WORDS = 50_000
_BYTES_PER_PICKLED_BYTE = 50


@attrs.frozen(repr=False, slots=False)
class Plan:
    """Compiled plans, as a `~gameengines.Bot`. Make one with a game's ``compile_plan``.

    ``len()`` is the number of plans. Plans compare by their source, and are pickled as it.

    Attributes:
        source: The text as it was typed.

    Example:
        >>> import random
        >>> from gameengines import combinator
        >>> plan = combinator.compile_plan("play S; play T;")
        >>> view = combinator.view(combinator.from_position(("IKT", "CCS")), 0)
        >>> str(plan(view, random.Random(0)))
        'play T'
    """

    source: str
    _recipe: Recipe = attrs.field(eq=False)
    _program: Program = attrs.field(eq=False)

    def __len__(self) -> int:
        return len(program_of(self).outline.plans)

    def __repr__(self) -> str:
        return f"<Plan {shorten(' '.join(self.source.split()))!r}>"

    def __reduce__(self) -> tuple[Any, ...]:
        return _unpickled, (self.source, pickle.dumps(self._recipe), program_of(self).outline.source.numbers)

    def __call__(self, view: Choosing[ActionT], rng: random.Random) -> ActionT:
        action: ActionT = Seat(self._program)(view, rng)
        return action

    def seated(self) -> Callable[[Any, random.Random], Any]:
        """The plan as a bot for one game, whose work is limited over that whole game.

        `~gameengines.play` and the arena call this. A plan that is called directly is limited only at each
        decision.
        """
        return Seat(self._program)

    def explain(self, view: AnyView, rng: random.Random) -> Explanation:
        """Choose as a call would, and say what became of each command."""
        return explainer_of(self)(view, rng)

    @functools.cached_property
    def warnings(self) -> tuple[PlanWarning, ...]:
        """The lines that compile but cannot do what they seem to, in the order of the text."""
        return stack.with_room(lambda: warnings_of(program_of(self).outline))

    @property
    def words(self) -> tuple[Word, ...]:
        """The game's words, without the names of its cards or skills, then those of every game."""
        return program_of(self).dialect.reference()

    @functools.cached_property
    def _traced(self) -> list[list[Statement]]:
        return Tracer(program_of(self).outline).plans()


def program_of(plan: Plan) -> Program:
    return plan._program


def explainer_of(plan: Plan) -> Explainer:
    return Explainer(program_of(plan), lambda: plan._traced)


def compile_plan(text: str, vocabulary: Vocabulary | Callable[[], Vocabulary]) -> Plan:
    """Compile plans for a game of your own.

    Args:
        text: The plans, separated by lines of ``====``.
        vocabulary: The game's words. Lambdas do not pickle, so for a plan that does, pass a module-level
            function that returns the vocabulary.

    Raises:
        PlanError: If the text has mistakes. Its ``errors`` lists them all.

    Example:
        >>> from gameengines.plan import Command, Vocabulary, Word, compile_plan
        >>> last = Word("last", "command", "Play the last one.", lambda: Command(lambda _, left: left[-1:]))
        >>> compile_plan("if odd turn_count then last;", Vocabulary([last]))
        <Plan 'if odd turn_count then last;'>
    """
    return compile_in(text, vocabulary)


def compile_in(text: str, recipe: Recipe, lines: Sequence[int] = ()) -> Plan:
    """`compile_plan`. If the text is part of a file, `lines` are the numbers that its lines have there."""
    check_type("text", text, str)
    try:
        return Plan(text, recipe, stack.with_room(lambda: _program(text, _dialect(recipe), tuple(lines))))
    except stack.TooDeep:
        raise error_at(Source(text, lines), finding("too_deep", 0, limit=MAX_NESTING)) from None


def _dialect(recipe: Recipe) -> Dialect:
    words = recipe() if callable(recipe) else recipe
    if isinstance(words, Dialect):
        return words
    check_type("vocabulary", words, Vocabulary)
    return Dialect(words.words, words.rewind)


def _program(text: str, dialect: Dialect, lines: tuple[int, ...]) -> Program:
    source = Source(text[:MAX_LENGTH], lines)
    if len(text) > MAX_LENGTH:
        raise error_at(source, finding("too_long", len(source.plain), limit=MAX_LENGTH))
    reading = Reading(source, dialect)
    if reading.mistakes and len(text) < MAX_LENGTH // 4 and any(space in text for space in ZERO_WIDTH_SPACES):
        # Such a space may stand between two words or in the middle of one, and nobody can see which.
        joined = Reading(Source(text, lines, joined=True), dialect)
        reading = min(reading, joined, key=lambda each: len(each.mistakes))
    if reading.mistakes:
        raise refusal(reading)
    return Program(Outline(reading.source, dialect, reading.plans, reading.meanings))


def weight_of(plan: Plan) -> int:
    """At most how many bytes a compiled plan takes up, for the caches that hold plans."""
    return _BYTES_PER_CHARACTER * len(plan.source) + _BYTES_OF_WORDS


@cached(MAX_UNPICKLED_BYTES, lambda known: weight_of(known[0]) + known[1])
def _compiled_once(text: str, recipe: bytes, lines: tuple[int, ...]) -> tuple[Plan, int]:
    """The plan, and the bytes that its own copy of the rules takes up."""
    return compile_in(text, pickle.loads(recipe), lines), _BYTES_PER_PICKLED_BYTE * len(recipe)


def _unpickled(text: str, recipe: bytes, lines: tuple[int, ...]) -> Plan:
    """A worker is sent the same plan with every batch of games, and compiles it only the first time."""
    return _compiled_once(text, recipe, lines)[0]

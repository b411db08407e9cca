"""A game under one set of options, and all that depends on them."""

from __future__ import annotations

import sys
import typing
from collections.abc import Callable, Mapping, Sequence
from typing import TYPE_CHECKING, Any, Generic, Protocol, Self, TypeVar

import attrs

from gameengines.core.contract import AnyBot
from gameengines.data.decoding import decode_text
from gameengines.data.models import model_of
from gameengines.data.options import options_of
from gameengines.data.validation import Field, whole
from gameengines.text.errors import FormatError, Problem, RulesError, as_problem
from gameengines.text.phrases import Text, as_text

if TYPE_CHECKING:
    from gameengines.plan import Plan
else:
    Plan = Any  # `plan` is built on this module

R = TypeVar("R")


def option(
    default: Any,
    title: Text | str,
    description: Text | str = "",
    *,
    within: range | None = None,
    labels: Mapping[str, Text] | None = None,
) -> Any:
    """A field of a `Variant`, with what a form needs to show it.

    Args:
        default: Its value if none is given.
        title: A word or two.
        description: What it does.
        within: The bounds of a whole number.
        labels: What to call each of its choices. The schema has them under ``"labels"``.
    """
    validator = None if within is None else attrs.validators.optional(whole(within[0], within[-1]))
    metadata = as_option(title, description, labels)
    return attrs.field(default=default, validator=validator, metadata=metadata, kw_only=True)


def as_option(
    title: Text | str, description: Text | str, labels: Mapping[str, Text] | None = None
) -> dict[str, Any]:
    """The metadata that makes a field of a game's ``Rules`` an option too."""
    return {"title": as_text(title), "description": as_text(description or title), "labels": labels}


def with_options_of(rules: type, *, leading: int = 0) -> Callable[[type, list[Field]], list[Field]]:
    """A field transformer for attrs, which gives a `Variant` each option that the class `rules` declares.

    So many `leading` ones come before the variant's own.
    """

    def transform(_: type, own: list[Field]) -> list[Field]:
        hints = typing.get_type_hints(rules)
        borrowed = [_borrowed(field, hints[field.name]) for field in _options_in(rules)]
        # Forms and lists show them in this order, so the tables of changes and the revision go last.
        fields = [*borrowed[:leading], *own, *borrowed[leading:]]
        return sorted(fields, key=lambda field: (field.name == "revision", hasattr(field.default, "factory")))

    return transform


def _options_in(rules: type) -> list[Field]:
    return [field for field in attrs.fields(rules) if "title" in field.metadata]


def _borrowed(field: Field, hint: Any) -> Field:
    metadata = {key: field.metadata[key] for key in ("title", "description", "labels")}
    if hasattr(field.default, "factory"):  # the rules work the default out, so None leaves it to them
        validator = attrs.validators.optional(field.validator) if field.validator else None
        field, hint = field.evolve(default=None, validator=validator), hint | None
    return field.evolve(type=hint, converter=None, metadata=metadata, kw_only=True)


def figures_for(rules: type, variant: Variant) -> dict[str, Any]:
    """The variant's options that are passed unchanged to the class `rules`, as keyword arguments."""
    given = {field.name: getattr(variant, field.name) for field in _options_in(rules)}
    return {name: value for name, value in given.items() if value is not None}


@attrs.frozen
class Item:
    """A card or a skill, as `GameSpec.reference` lists it.

    Attributes:
        name: What options, plans and studies call it.
        text: What it does, with its numbers.
        numbers: Those numbers.
        facts: Any other plain data, such as ``{"copies": 3}``. A `Text` is given in the reader's language.
        title: What players read as its name, if that is not `name`.
    """

    name: str
    text: Text = attrs.field(converter=as_text)
    numbers: tuple[int, ...] = ()
    facts: Mapping[str, Any] = attrs.field(factory=dict, hash=False)
    title: Text = attrs.Factory(lambda self: Text(self.name), takes_self=True)

    @property
    def badge(self) -> str:
        """Whichever of its ``"copies"``, ``"points"`` and ``"cost"`` it has, to stand beside its name."""
        copies = f"×{self.facts['copies']}" if "copies" in self.facts else ""
        return f"{copies} {price_of(self).en}".strip()


def price_of(item: Item) -> Text:
    """What it costs, or else the points that it is worth, if either is among its facts."""
    if "points" in item.facts:
        return Text("{n} pt", "{n}点").format(n=item.facts["points"])
    return Text(str(item.facts.get("cost", "")))


@attrs.frozen(kw_only=True)
class Entrant:
    """What a player hands in, once it has been read: a plan, or a character with its plans.

    Attributes:
        bot: What plays for it.
        name: Its own name; None for a bare plan.
        sheet: The character as anyone may read it, without plans; empty for a bare plan.
        text: All of it, plans included, as text that reads back the same.
        warnings: What was left out or can never act.
        faults: The tournament's limits that it breaks.
        character: What `WithCharacters.between` needs of it.
        owner: Whose it is, if it says.
        background: Its story, if it has one.
    """

    bot: AnyBot
    name: Text | None = None
    sheet: str = ""
    text: str = ""
    warnings: tuple[Problem, ...] = ()
    faults: tuple[Problem, ...] = ()
    character: Any = None
    owner: str = ""
    background: str = ""


@attrs.frozen
class Growth:
    """How an entry differs from its last one, as `WithCharacters.growth` judges it.

    Attributes:
        cost: The experience points that it takes.
        changes: Each change that is paid for, with its cost.
        problems: Why it is not allowed; none if it is.
    """

    cost: int = 0
    changes: tuple[Text, ...] = ()
    problems: tuple[Problem, ...] = ()


@attrs.frozen
class Trial:
    """A game in which one player is made to take an item, or to do without it.

    Attributes:
        start: The state that it begins from.
        narrow: Gives the view that a bot gets in place of the true one: the same, with fewer legal actions
            where the trial forbids some. It is applied to every seat.
    """

    start: Any
    narrow: Callable[[Any], Any] = lambda view: view


class Encoding(Protocol):
    """A game as numbers, for learning agents. Everything is made from the view alone.

    It may also have ``max_length``, the most actions that a game can take. OpenSpiel is otherwise told
    10,000.
    """

    @property
    def actions(self) -> int:
        """How many action ids there are."""

    @property
    def size(self) -> int:
        """How many floats an observation has."""

    def action_id(self, view: Any, action: Any) -> int:
        """The id of a legal action, from 0."""

    def action(self, view: Any, id: int) -> Any:
        """The legal action with that id. Any other id is an `IllegalActionError`."""

    def observe(self, view: Any) -> Sequence[float]:
        """What the view's player knows, as `size` floats from 0 to 1."""


class ListedDeal(Protocol):
    """Optional methods of a `Variant`, for a game whose only chance is its deal. OpenSpiel uses them."""

    __slots__ = ()

    def chances(self, drawn: Sequence[int]) -> Mapping[int, float]:
        """Each draw that can follow those `drawn`, from 0, with its probability.

        It is empty once the deal is complete, and `dealt` then gives the state. OpenSpiel gets such a deal as
        chance nodes. Any other game leaves this empty from the start.
        """
        return {}

    def dealt(self, drawn: Sequence[int]) -> Any:
        """The first state, after a complete series of draws from `chances`."""
        raise _lacking(Text("This game does not list its deals.", "このゲームは配り方を列挙できません。"))

    def redealt(self, drawn: Sequence[int], state: Any, sample: Any) -> Sequence[int] | None:
        """The draws from which the same actions lead to `sample`, where `drawn` led to `state`.

        The sample is of one player's view of the state. OpenSpiel's resampling then has a true history.
        """
        return None


class WithCharacters(Protocol):
    """Optional methods of a `Variant`, for a game in which each player brings a character."""

    __slots__ = ()

    def is_sheet(self, source: str | bytes) -> bool:
        """Whether this is meant as a character of this game, sound or not, rather than as a plan."""
        return False

    def entrants(self) -> Sequence[Entrant]:
        """The characters that the options put in the seats. Most games have none."""
        return ()

    def between(self, entrants: Sequence[Entrant]) -> Self:
        """The variant with these in its seats. Bare plans change nothing about a game."""
        return self

    def in_round(self, number: int) -> Self:
        """The variant whose limits apply to entries in that round of a lasting tournament, from 1."""
        return self

    def experience_for(self, round: int) -> int:
        """The experience points that winning that round brings."""
        return 0

    def growth(self, before: Entrant, after: Entrant, *, points: int) -> Growth:
        """Whether an entrant with so many points may hand in this new entry.

        By default any change is free.
        """
        return Growth(problems=after.faults)


class Variant(ListedDeal, WithCharacters):
    """A game under one set of options.

    Derive an ``attrs.frozen`` class whose fields are the options, each made with `option`, and give it
    `new_game`. Their annotations say what plain data is accepted, and make the schema. Each further method
    that you give opens more of the library to your game. Few games need those of `ListedDeal` or
    `WithCharacters`. A host may call them on any variant: by default they say that there is no such thing.
    """

    __slots__ = ()

    @classmethod
    def __get_pydantic_core_schema__(cls, source: object, handler: object) -> Any:
        spec = getattr(sys.modules[cls.__module__], "SPEC", None)
        if getattr(spec, "variant_type", None) is not cls:
            raise TypeError(f"To serve as a model, {cls.__name__} needs its GameSpec beside it, named SPEC.")
        return model_of(cls, spec.variant, options_of, spec.schema("options"))  # type: ignore[union-attr]

    def new_game(self, *, seed: int | None = None) -> Any:
        """A new state. The same seed gives the same game."""
        raise NotImplementedError

    def compile_plan(self, text: str) -> Plan:
        """A `~gameengines.plan.Plan` in this game's words."""
        raise _lacking(Text("This game has no plans.", "このゲームにはプランがありません。"))

    def warnings(self) -> Sequence[Problem]:
        """What the writer of these options should know, though they can be played."""
        return ()

    def items(self) -> Sequence[Item]:
        """Each kind of card or skill in play."""
        return ()

    def pieces(self) -> Sequence[Item]:
        """The tokens to print with the deck. Their facts are ``"copies"``, and maybe whose: ``"player"``."""
        return ()

    def encoding(self) -> Encoding:
        """The game as numbers, for the adapters."""
        raise _lacking(
            Text(
                "This game's Variant has no encoding method.",
                "このゲームの Variant には encoding がありません。",
            )
        )

    def trial(self, item: str, *, seat: int, take: bool, seed: int) -> Trial | None:
        """A game in which `seat` must `take` an item, or must not; None if that cannot be arranged.

        A study plays both with one seed, so they should differ in as little else as possible.
        """
        return None

    def entrant(self, source: str | bytes) -> Entrant:
        """Read what a player hands in, or raise a `GameError`. Unless a game says otherwise, it is a plan."""
        plan = self.compile_plan(text := as_typed(source))
        warnings = [as_problem(warning) for warning in plan.warnings]
        return Entrant(bot=plan, text=text, warnings=tuple(warnings))


class VariantByRules(Variant, Generic[R]):
    """A variant whose cards and plan words depend only on its `rules`.

    A save keeps its rules but not the options behind them, so a loaded game gets its cards and words from
    `under`.
    """

    __slots__ = ()

    @property
    def rules(self) -> R:
        raise NotImplementedError

    def compile_under(self, text: str, rules: R) -> Plan:
        raise NotImplementedError

    def items_under(self, rules: R) -> Sequence[Item]:
        raise NotImplementedError

    def compile_plan(self, text: str) -> Plan:
        return self.compile_under(text, self.rules)

    def items(self) -> Sequence[Item]:
        return self.items_under(self.rules)

    def under(self, rules: R) -> Variant:
        return _UnderWay(self, rules)


@attrs.frozen
class _UnderWay(Variant, Generic[R]):
    game: VariantByRules[R]
    rules: R

    def compile_plan(self, text: str) -> Plan:
        return self.game.compile_under(text, self.rules)

    def items(self) -> Sequence[Item]:
        return self.game.items_under(self.rules)


def as_typed(source: str | bytes) -> str:
    """The text of a file, in any of the usual encodings."""
    if (text := decode_text(source)) is None:
        message = Text("This is not text. Save it as UTF-8.", "UTF-8のテキストで保存してください。")
        raise FormatError("encoding", message)
    return text


def refuse_position(position: object) -> None:
    """Raise if a position is given.

    An encoding is sized for the game's own deal, and a position may have any cards.
    """
    if position is not None:
        raise _lacking(Text("A given position has no encoding.", "指定した局面には encoding がありません。"))


def _lacking(text: Text) -> RulesError:
    return RulesError("not_offered", text)

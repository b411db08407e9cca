"""The base of a game's options."""

from __future__ import annotations

import functools
import types
import typing
from collections.abc import Iterable, Mapping, Sequence
from typing import TYPE_CHECKING, Any, Self, TypeVar

import attrs

from gameengines.core.items import Item
from gameengines.data.models import model_of
from gameengines.data.options import decode_options, options_of
from gameengines.data.validation import DESCRIBED_AS, NOT_SAVED, Field, as_int, whole
from gameengines.text.phrases import Text, as_text

if TYPE_CHECKING:
    from gameengines.core.game import AnyGame
    from gameengines.core.offers import Encoding
    from gameengines.plan import Plan
else:
    Encoding = Plan = Any  # both are built on this module

R = TypeVar("R", bound="Rules")
_SHOWN = ("title", "description", "labels")
_WRITTEN_AS = "written_as"


@attrs.frozen(kw_only=True)
class Rules:
    """The options of a game. Derive an ``attrs.frozen`` class, and make each field with `option`.

    The fields' annotations say what plain data is accepted, and make the schema. An option named ``players``
    gives the number of seats, which is otherwise two. The methods here say what follows from the options
    alone; whatever makes or reads a position belongs to the `Game`.
    """

    _written: Any = attrs.field(init=False, default=None, eq=False, repr=False)  # see `from_options`
    _in_play: Any = attrs.field(init=False, default=None, eq=False, repr=False)  # see `in_play`

    if TYPE_CHECKING:

        @property
        def game(self) -> AnyGame:
            """The game that these are the rules of. `Game` sets it."""

    @property
    def players(self) -> int:
        """How many seats there are."""
        return 2

    @property
    def revision(self) -> int:
        """Which version of the rulings is played by. A game that has had several makes this an option."""
        return 1

    def new_game(self, *, seed: int | None = None) -> Any:
        """A new state under these rules. The same seed gives the same game."""
        return self.game.new_game(seed=seed, rules=self)

    def compile_plan(self, text: str) -> Plan:
        """A `~gameengines.plan.Plan` that knows the cards of these rules, or a `PlanError`."""
        return self.game.compile_plan(text, rules=self)

    def encoding(self) -> Encoding:
        """The game under these rules as an `Encoding`, for learning agents."""
        return self.game.encoding(self)

    def items(self) -> Sequence[Item]:
        """Each kind of card or skill in play."""
        return ()

    def appendices(self) -> Mapping[Text, Sequence[Item]]:
        """Further lists for the reference, by heading, of things that are not cards."""
        return {}

    def pieces(self) -> Sequence[Item]:
        """The tokens to print with the deck. Their facts are ``"copies"``, and maybe whose: ``"player"``.

        One that is named TRACK gives a points track its ``"start"`` and ``"goal"``.
        """
        return ()

    def in_round(self, number: int) -> Self:
        """The rules whose limits apply to entries in that round of a lasting tournament, from 1."""
        return self

    def experience_for(self, round: int) -> int:
        """The experience points that winning that round brings."""
        return 0

    def __deepcopy__(self, memo: object) -> Self:
        return self

    @classmethod
    def __get_pydantic_core_schema__(cls, source: object, handler: object) -> Any:
        spec = cls().game.spec
        return model_of(cls, spec.variant, _as_written, spec.schema("options"))


def option(
    default: Any,
    title: Text | str,
    description: Text | str = "",
    *,
    within: range | None = None,
    labels: Mapping[str, Text] | None = None,
) -> Any:
    """A field of a game's `Rules`, with what a form needs to show it.

    Args:
        default: Its value if none is given.
        title: A word or two.
        description: What it does.
        within: The bounds of a whole number.
        labels: What to call each of its choices. The schema has them under ``"labels"``.
    """
    metadata = as_option(title, description, labels)
    if within is None:
        return attrs.field(default=default, metadata=metadata, kw_only=True)
    bounds = whole(within[0], within[-1])
    validator = attrs.validators.optional(bounds) if default is None else bounds
    return attrs.field(
        default=default, converter=as_int, validator=validator, metadata=metadata, kw_only=True
    )


def as_option(
    title: Text | str,
    description: Text | str,
    labels: Mapping[str, Text] | None = None,
    *,
    written_as: object = None,
    described_as: object = None,
    saved: bool = True,
) -> dict[str, Any]:
    """The metadata of an option that needs more than `option` offers.

    Args:
        title: As for `option`, like the next two.
        description: What it does.
        labels: What to call each of its choices.
        written_as: Its type as plain data, if the field holds something else, such as a deck for its name.
        described_as: A type that tells the schema more.
        saved: False for an option that only sets a game up. States and saves leave it out, so it may be
            secret.
    """
    shown = {"title": as_text(title), "description": as_text(description or title), "labels": labels}
    special = {_WRITTEN_AS: written_as, DESCRIBED_AS: described_as, NOT_SAVED: not saved}
    return shown | {key: value for key, value in special.items() if value}


def position_option() -> Any:
    """The option ``position``, which may show the hands or the deck."""
    about = Text("Where the game starts, in place of a deal.", "配る代わりに、この局面から始めます。")
    return attrs.field(
        default=None, repr=False, metadata=as_option(Text("Position", "局面"), about, saved=False)
    )


def cards_option(change: type) -> Any:
    """The option ``cards``, whose values have the fields of the class `change`."""
    metadata = as_option(
        Text("Changed cards", "カードの変更"),
        Text("Changes to the deck's cards, and new cards, by name.", "カードの変更と追加（名前ごと）。"),
        written_as=Mapping[str, Mapping[str, Any]],
        described_as=types.GenericAlias(Mapping, (str, change)),
        saved=False,
    )
    return attrs.field(default=None, eq=False, repr=False, metadata=metadata)


def fold_in(rules: Rules, name: str, cards: Mapping[str, object], *changes: str) -> None:
    """Give a field its final cards as the rules are made, and empty the options that have gone into it."""
    fields = attrs.fields_dict(type(rules))
    object.__setattr__(rules, name, tuple(cards.values()))
    for change in changes:
        object.__setattr__(rules, change, fields[change].default)
    attrs.validate(rules)


def in_play(rules: R) -> R:
    """The rules as a state holds them. A view shows these, so they lack the options that set the game up."""
    if rules._in_play is None:
        defaults = {
            field.name: field.default
            for field in attrs.fields(type(rules))
            if NOT_SAVED in field.metadata and getattr(rules, field.name) != field.default
        }
        # False stands for the rules themselves, which could not be pickled if they held themselves.
        object.__setattr__(rules, "_in_play", attrs.evolve(rules, **defaults) if defaults else False)
    return rules._in_play or rules


def with_setup(rules: R, **options: object) -> R:
    """The rules with other options of the kind that only sets a game up.

    Both have the same rules `in_play`.
    """
    changed = attrs.evolve(rules, **options)
    object.__setattr__(changed, "_in_play", in_play(rules))
    return changed


def from_options(cls: type[R], options: Mapping[str, object], operations: Iterable[type]) -> R:
    """The rules that plain data spells, or a `RulesError` that names the key at fault."""
    written = attrs.asdict(decode_options(options, form_of(cls), operations), recurse=False)
    left_to_rules = {field.name for field in attrs.fields(form_of(cls)) if field.default is None}
    rules = cls(
        **{key: value for key, value in written.items() if value is not None or key not in left_to_rules}
    )
    object.__setattr__(rules, "_written", written)
    return rules


def _as_written(rules: Rules) -> dict[str, Any]:
    names = attrs.fields_dict(form_of(type(rules)))
    return options_of(rules._written or {name: getattr(rules, name) for name in names})  # type: ignore[no-any-return]


def form_of(cls: type) -> Any:
    """A class with each option as it is written, from which the codec reads and the schema is made."""
    return _form_of(cls)


@functools.lru_cache(maxsize=64)
def _form_of(cls: Any) -> Any:
    hints = typing.get_type_hints(cls)
    options = [field for field in attrs.fields(cls) if "title" in field.metadata]
    fields = {field.name: _as_written_field(field, hints[field.name]) for field in options}
    # Forms and lists show them in this order, so the tables of changes and the revision go last.
    order = sorted(fields, key=lambda name: (name == "revision", _is_table(fields[name].type)))
    about = f"The options of {cls().game.spec.title.en}."
    return attrs.make_class(
        "Options", {name: fields[name] for name in order}, kw_only=True, class_body={"__doc__": about}
    )


def _as_written_field(field: Field, hint: Any) -> Any:
    default = field.default
    validator = None if _WRITTEN_AS in field.metadata else field.validator
    hint = field.metadata.get(_WRITTEN_AS, hint)
    if _WRITTEN_AS in field.metadata and _is_table(hint):
        default = attrs.Factory(dict)
    elif getattr(default, "takes_self", False):  # the rules work the default out, so None leaves it to them
        default, hint, validator = None, hint | None, validator and attrs.validators.optional(validator)
    metadata = {key: field.metadata[key] for key in (*_SHOWN, DESCRIBED_AS) if key in field.metadata}
    return attrs.field(default=default, type=hint, validator=validator, metadata=metadata)


def _is_table(hint: object) -> bool:
    return typing.get_origin(hint) in (Mapping, dict)

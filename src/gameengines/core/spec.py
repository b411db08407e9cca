"""A game's description of itself, from which hosts, saves and the command learn all that they need."""

from __future__ import annotations

import contextlib
import importlib
import os
from collections.abc import Callable, Mapping
from types import MappingProxyType, ModuleType
from typing import TYPE_CHECKING, Any, Generic, Literal, TypeVar

import attrs

from gameengines.core.contract import AnyBot, AnyView, Game
from gameengines.core.variant import Encoding, Variant, VariantByRules
from gameengines.data import schema
from gameengines.data.clients import to_json
from gameengines.data.options import decode_variant, load_options
from gameengines.data.validation import any_of, as_tuple, check_type, instance, refuse
from gameengines.text.errors import RulesError, text_of
from gameengines.text.phrases import Text, as_text

if TYPE_CHECKING:
    import typing_extensions

    from gameengines.plan import Plan

    State = typing_extensions.TypeVar("State", default=Any, covariant=True)  # so that a bare GameSpec will do
else:
    Plan, State = Any, TypeVar("State")  # `plan` is built on this module

NO_OPTIONS: Mapping[str, Any] = MappingProxyType({})


def _read_only(table: Mapping[str, object]) -> Mapping[str, Any]:
    return MappingProxyType(dict(table))


def _texts(table: Mapping[str, Text | str]) -> Mapping[str, Text]:
    return _read_only({key: as_text(text) for key, text in table.items()})


def _ply(view: AnyView) -> float:
    return view.ply


@attrs.frozen(kw_only=True, eq=False, repr=False)
class GameSpec(Generic[State]):
    """A game, described so that a program can host it without knowing which it is.

    `catalog` has ours. *Options* are plain data, the same in a JSON request, a rules file and ``--set``.

    Attributes:
        name: Its key in the catalog and in saves, such as ``"nightmare"``.
        title: Its name for people.
        about: What it is and whose, in two or three sentences.
        guide: How to play, for someone who has never seen it, in paragraphs with blank lines between them.
        game: The module or object with the functions of `Game`.
        players: How many can play.
        bots: Opponents by name: ``first``, ``uniform``, ``quick``, ``search``, the levels ``easy``,
            ``medium`` and ``hard``, and maybe more.
        variant_type: The `Variant` whose fields are its options.
        state_type: The class of its states.
        view_type: The class of its views, for the schema.
        event_types: The class of each kind of event, for the schema.
        endings: Each reason of an `Outcome`, as it follows "wins" or "A draw", such as "on points".
        unit: What its length is counted in, such as "turns".
        length: Gives that length from a view.
        revision: The latest revision of its rulings. With several, a game states its own as
            ``view.rules.revision``.
        setup_type: What a save keeps in place of the whole first state, if anything: an attrs class with
            ``of(state)``, ``start()``, and ``facts(state)`` for the digest.
        operations: The operations that options and saves may name.

    Example:
        >>> import gameengines
        >>> spec = gameengines.catalog()["combinator"]
        >>> state = spec.start({"mode": "long", "reversals": ["queue"]}, seed=1)
        >>> gameengines.play(state, [spec.bots["quick"]] * 2, seed=1).outcome is not None
        True
    """

    name: str = attrs.field(validator=instance(str))
    title: Text = attrs.field(converter=as_text)
    about: Text = attrs.field(default=Text(""), converter=as_text)
    guide: Text = attrs.field(default=Text(""), converter=as_text)
    game: Game[Any, Any, Any, Any]
    players: range = attrs.field(validator=instance(range))
    bots: Mapping[str, AnyBot] = attrs.field(converter=_read_only)
    variant_type: type[Variant]
    state_type: type[State]
    view_type: type
    event_types: tuple[type, ...] = attrs.field(default=(), converter=as_tuple)
    endings: Mapping[str, Text] = attrs.field(factory=dict, converter=_texts)
    unit: Text = attrs.field(default=Text("actions", "手"), converter=as_text)
    length: Callable[[Any], float] = _ply
    revision: int = 1
    setup_type: type | None = None
    operations: tuple[type, ...] = attrs.field(default=(), converter=as_tuple)

    def __repr__(self) -> str:
        return f"<GameSpec {self.name}>"

    def __reduce__(self) -> tuple[Any, ...]:
        # A module does not pickle, so it travels by name.
        game = self.game.__name__ if isinstance(self.game, ModuleType) else self.game
        if getattr(self.game, "SPEC", None) is self:
            return _unpickled, (game, None)
        fields = attrs.asdict(self, recurse=False) | {"bots": {**self.bots}, "endings": {**self.endings}}
        del fields["game"]
        return _unpickled, (game, fields)

    def start(
        self, options: Mapping[str, object] | Variant = NO_OPTIONS, *, seed: int | None = None
    ) -> State:
        """A new state. Without a `seed`, the deal is secret.

        Raises:
            RulesError: For a bad option, naming its key in either language.
        """
        state: State = self.variant(options).new_game(seed=seed)
        return state

    def variant(self, options: Mapping[str, object] | Variant = NO_OPTIONS) -> Variant:
        """The options, read once for many games: ``arena.run(spec.variant(options).new_game, ...)``.

        Options that state no ``revision`` get the latest that they can apply to, so that those which were
        written for an earlier one still open.
        """
        if isinstance(options, Variant):
            check_type("options", options, self.variant_type)
            return options
        try:
            return decode_variant(options, self.variant_type, self.operations)
        except RulesError:
            is_open = isinstance(options, Mapping) and "revision" not in options
            for revision in reversed(range(1, self.revision if is_open else 1)):
                with contextlib.suppress(RulesError):
                    return decode_variant(
                        {**options, "revision": revision}, self.variant_type, self.operations
                    )
            raise

    def compile_plan(self, text: str, options: Mapping[str, object] = NO_OPTIONS) -> Plan:
        """A `~gameengines.plan.Plan` that knows the cards of these options, or a `PlanError`."""
        return self.variant(options).compile_plan(text)

    def encoding(self, options: Mapping[str, object] = NO_OPTIONS) -> Encoding:
        """The game as action ids and observations, for learning agents."""
        return self.variant(options).encoding()

    def reference(self, options: Mapping[str, object] = NO_OPTIONS, lang: str = "en") -> dict[str, Any]:
        """What a player looks up, as plain data.

        ``"cards"`` has each card or skill with its ``name``, ``title``, ``text``, ``numbers`` and the game's
        own facts. ``"words"`` has each word of the plan language with its ``name``, ``type`` and ``meaning``.
        """
        variant = self.variant(options)
        has_plans = type(variant).compile_plan is not Variant.compile_plan
        cards = [
            {"name": item.name, "title": item.title, "text": item.text, "numbers": item.numbers, **item.facts}
            for item in variant.items()
        ]
        return {
            "game": self.name,
            "title": self.title[lang],
            "cards": [
                {key: fact[lang] if isinstance(fact, Text) else to_json(fact) for key, fact in card.items()}
                for card in cards
            ],
            "words": [
                {"name": word.name, "type": word.type, "meaning": word.meaning[lang]}
                for word in (variant.compile_plan("").words if has_plans else ())
            ],
        }

    def schema(self, kind: Literal["options", "screen"], lang: str = "en") -> dict[str, Any]:
        """The JSON Schema (2020-12) of the options, with titles in that language, or of `screen`'s data."""
        if kind == "options":
            return schema.options_schema(self.variant_type, self.operations, self.title[lang], lang)
        if kind == "screen":
            return schema.screen_schema(self.view_type, self.event_types, f"{self.title.en} screen")
        raise refuse("kind", any_of(["options", "screen"]), kind)


def load_variant(spec: GameSpec, path: str | os.PathLike[str]) -> Any:
    """The variant in a rules file."""
    try:
        return spec.variant(load_options(path))
    except RulesError as error:
        if error.code != "bad_option":
            raise
        raise RulesError("bad_rules_file", text_of(error)) from None


def variant_behind(spec: GameSpec, view: Any) -> Variant:
    """The cards and plan words of a game under way."""
    variant = spec.variant()
    return variant.under(view.rules) if isinstance(variant, VariantByRules) else variant


def _unpickled(game: Any, fields: dict[str, Any] | None) -> Any:
    game = importlib.import_module(game) if isinstance(game, str) else game
    return game.SPEC if fields is None else GameSpec(game=game, **fields)

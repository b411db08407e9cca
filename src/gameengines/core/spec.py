"""A game as hosts see it: by name, and with its options as plain data."""

from __future__ import annotations

import contextlib
import os
from collections.abc import Mapping
from types import MappingProxyType
from typing import TYPE_CHECKING, Any, Generic, Literal, TypeVar

import attrs

from gameengines.core.events import Ended
from gameengines.core.offers import Encoding
from gameengines.core.rules import Rules, form_of, from_options
from gameengines.core.screen import screen_schema
from gameengines.core.state import ActionT, Bot, State, ViewT
from gameengines.data.clients import to_json
from gameengines.data.options import load_options
from gameengines.data.schema import options_schema
from gameengines.data.validation import Whole, any_of, check_type, refuse
from gameengines.text.errors import RulesError, text_of
from gameengines.text.phrases import Text, as_text

if TYPE_CHECKING:
    import typing_extensions

    from gameengines.core.game import AnyGame
    from gameengines.plan import Plan

    # The default lets a bare `GameSpec` stand for any game's.
    StateT_co = typing_extensions.TypeVar("StateT_co", default=Any, covariant=True)
else:
    AnyGame, Plan, StateT_co = Any, Any, TypeVar("StateT_co")

NO_OPTIONS: Mapping[str, Any] = MappingProxyType({})
_FITS_EARLIER = Text(
    " These options fit revision {n} of the rules, which is an earlier game. To play that one, "
    "add the line: revision = {n}",
    "この指定は、以前のルールである第{n}版には合っています。"
    "その版で遊ぶなら、次の行を足してください：revision = {n}",
)


@attrs.frozen(eq=False, repr=False)
class GameSpec(Generic[StateT_co]):
    """A game, described so that a program can host it without knowing which it is.

    `catalog` has ours. *Options* are plain data, the same in a JSON request, a rules file and ``--set``.

    Attributes:
        game: The `Game`, which has the pure functions.

    Example:
        >>> import gameengines
        >>> spec = gameengines.catalog()["combinator"]
        >>> state = spec.start({"mode": "long", "reversals": ["queue"]}, seed=1)
        >>> gameengines.play(state, ["quick", "quick"], seed=1).outcome is not None
        True
    """

    game: AnyGame

    def __repr__(self) -> str:
        return f"<GameSpec {self.name}>"

    def __reduce__(self) -> tuple[Any, ...]:
        return getattr, (self.game, "spec")

    @property
    def name(self) -> str:
        """Its key in the catalog and in saves, such as ``"nightmare"``."""
        return self.game.name

    @property
    def title(self) -> Text:
        """Its name for people."""
        return as_text(getattr(self.game, "title", self.name))

    @property
    def about(self) -> Text:
        """What it is and whose, in two or three sentences."""
        return as_text(self.game.about)

    @property
    def players(self) -> range:
        """How many can play."""
        field = attrs.fields_dict(self.variant_type).get("players")
        if field and isinstance(field.validator, Whole):
            return range(field.validator.low, field.validator.high + 1)
        usual = self.variant_type().players
        return range(usual, usual + 1)

    @property
    def bots(self: GameSpec[State[ViewT, ActionT]]) -> Mapping[str, Bot[ViewT, ActionT]]:
        """Opponents by name: ``first``, ``uniform``, ``quick``, ``search``, the levels ``easy``, ``medium``
        and ``hard``, and maybe more.
        """
        return MappingProxyType(self.game.bots)

    @property
    def revision(self) -> int:
        """The latest revision of its rulings."""
        field = attrs.fields_dict(self.variant_type).get("revision")
        return field.default if field else 1  # type: ignore[return-value]

    @property
    def variant_type(self) -> Any:
        """The class of its `Rules`, which also serves as a pydantic model of its options."""
        return self.game.rules_type

    def start(
        self, options: Mapping[str, object] | Rules = NO_OPTIONS, *, seed: int | None = None
    ) -> StateT_co:
        """A new state. Without a `seed`, the deal is secret.

        Raises:
            RulesError: For a bad option, naming its key in either language.
        """
        state: StateT_co = self.variant(options).new_game(seed=seed)
        return state

    def variant(self, options: Mapping[str, object] | Rules = NO_OPTIONS) -> Rules:
        """The options as `Rules`, read once for many games: ``arena.run(spec.variant(options).new_game,
        ...)``.

        Raises:
            RulesError: For a bad option. If the options would fit an earlier revision, it says so.
        """
        if isinstance(options, Rules):
            check_type("options", options, self.variant_type)
            return options
        try:
            return self._read(options)
        except RulesError as error:
            if isinstance(options, Mapping) and (earlier := self._earlier_revision_for(options)):
                raise RulesError(error.code, text_of(error) + _FITS_EARLIER.format(n=earlier)) from None
            raise

    def _read(self, options: Mapping[str, object]) -> Rules:
        rules: Rules = from_options(self.variant_type, options, self.game.operations)
        rules.game.check_rules(rules)
        return rules

    def _earlier_revision_for(self, options: Mapping[str, object]) -> int | None:
        for revision in () if "revision" in options else reversed(range(1, self.revision)):
            with contextlib.suppress(RulesError):
                return self._read({**options, "revision": revision}).revision
        return None

    def compile_plan(self, text: str, options: Mapping[str, object] | Rules = NO_OPTIONS) -> Plan:
        """A `~gameengines.plan.Plan` that knows the cards of these options, or a `PlanError`."""
        return self.variant(options).compile_plan(text)

    def encoding(self, options: Mapping[str, object] | Rules = NO_OPTIONS) -> Encoding:
        """The game as action ids and observations, for learning agents."""
        return self.game.encoding(self.variant(options))

    def guide(self, options: Mapping[str, object] | Rules = NO_OPTIONS) -> Text:
        """How to play under these options, in paragraphs with blank lines between them."""
        return self.game.guide(self.variant(options))

    def reference(
        self, options: Mapping[str, object] | Rules = NO_OPTIONS, lang: str = "en"
    ) -> dict[str, Any]:
        """What a player looks up, as plain data.

        ``"cards"`` has each card or skill with its ``name``, ``title``, ``text``, ``numbers`` and the game's
        own facts. ``"words"`` has each word of the plan language with its ``name``, ``type`` and ``meaning``.
        """
        rules = self.variant(options)
        cards = [
            {"name": item.name, "title": item.title, "text": item.text, "numbers": item.numbers, **item.facts}
            for item in rules.items()
        ]
        words = rules.compile_plan("").words if self.game.offers("compile_plan") else ()
        return {
            "game": self.name,
            "title": self.title[lang],
            "cards": [
                {key: fact[lang] if isinstance(fact, Text) else to_json(fact) for key, fact in card.items()}
                for card in cards
            ],
            "words": [
                {"name": word.name, "type": word.type, "meaning": word.meaning[lang]} for word in words
            ],
        }

    def schema(self, kind: Literal["options", "screen"], lang: str = "en") -> dict[str, Any]:
        """The JSON Schema (2020-12) of the options, with titles in that language, or of `screen`'s data."""
        game = self.game
        if kind == "options":
            return options_schema(form_of(self.variant_type), game.operations, self.title[lang], lang)
        if kind == "screen":
            return screen_schema(game.view_type, event_types_of(game), f"{self.title.en} screen")
        raise refuse("kind", any_of(["options", "screen"]), kind)


def event_types_of(game: AnyGame) -> list[type]:
    """The classes of all the game's events; none if it does not list them."""
    return list(dict.fromkeys([*game.events, Ended])) if game.events else []


def load_rules_of(spec: GameSpec, path: str | os.PathLike[str]) -> Any:
    """The rules in a rules file."""
    try:
        return spec.variant(load_options(path))
    except RulesError as error:
        if error.code != "bad_option":
            raise
        raise RulesError("bad_rules_file", text_of(error)) from None

"""The table's work that is done in other processes."""

from __future__ import annotations

import functools
import json
import random
import re
from typing import Any

from gameengines import GameError, GameSpec, Record, Rules, Text, analysis, dumps, parse_options
from gameengines.core.record import AnyRecord
from gameengines.core.state import AnyView
from gameengines.web.faults import fault
from gameengines.web.glossary import terms
from gameengines.web.table.games import installed
from gameengines.web.table.scenes import names_at, picture
from gameengines.web.table.store import Seat

_LEVELS = ("easy", "medium", "hard")
_PLAIN_LEVELS = ("uniform", "quick", "search")  # offered by a game that lacks the three above
_PLACE = re.compile(r"^(\w+)\[(\d+)\]")
_HINTS = 3


def games(lang: str) -> list[dict[str, Any]]:
    return [
        {"name": name, "title": spec.title[lang], "about": spec.about[lang]}
        | {"players": [spec.players[0], spec.players[-1]], "schema": spec.schema("options", lang)}
        for name, spec in installed().items()
    ]


def _prepare(order: object) -> tuple[GameSpec, dict[str, object], Rules, list[str]]:
    """What the lobby's form comes to: a spec, its options, their variant, and the bots to offer."""
    match order:
        case {"game": str(game), "options": dict(form), "rules": str(rules)} if game in installed():
            spec, options = installed()[game], form | parse_options(rules)
            try:
                variant = spec.variant(options)
            except GameError as error:
                raise _in_the_forms_words(error, spec) from None
            levels = [level for level in _LEVELS if level in spec.bots]
            levels = levels or [level for level in _PLAIN_LEVELS if level in spec.bots]
            return spec, options, variant, levels + ["plans"] * bool(variant.game.entrants(variant))
    raise fault("bad_request")


def _in_the_forms_words(error: GameError, spec: GameSpec) -> GameError:
    """Reword an error so that it names the form's field, as in "Characters, seat 0" for ``characters[0]``."""

    def message(lang: str) -> str:
        said = error.message(lang)
        place = _PLACE.match(said)
        field = spec.schema("options", lang)["properties"].get(place[1], {}) if place else {}
        if not place or "title" not in field:
            return said
        is_by_seat = field.get("minItems", 0) == field.get("maxItems")
        name = Text("{title}, seat {n}", "席{n}の{title}") if is_by_seat else Text("{title}")
        return name.format(title=field["title"], n=place[2])[lang] + said[place.end() :]

    return GameError(error.code, Text(message("en"), message("ja")))


def preview(order: Any, lang: str) -> dict[str, Any]:
    spec, options, variant, levels = _prepare(order)
    view = spec.game.view(variant.new_game(seed=1), None)
    seats = [Seat(kind="host", name="", joined=True, key="")] * view.players
    return {
        "players": view.players,
        "levels": levels,
        "overruled": [*parse_options(order["rules"])],
        "warnings": [
            each.message(lang) for entrant in variant.game.entrants(variant) for each in entrant.warnings
        ],
        "picture": picture(view, lang, names_at(view, seats, lang)),
        "reference": reference(spec.name, options, lang),
    }


def deal(order: object) -> tuple[dict[str, Any], str, int | None]:
    """A new game's options, its save, and who moves first. The order's seats and name are checked too."""
    spec, options, variant, levels = _prepare(order)
    state = variant.new_game()
    allowed = ["host", "friend", *levels, *(level for level in _PLAIN_LEVELS if level in spec.bots)]
    match order:
        case {"seats": [*kinds], "name": str()} if (
            len(kinds) == spec.game.view(state, None).players
            and all(kind in allowed for kind in kinds)
            and ("friend" in kinds) <= kinds.count("host") <= 1
        ):
            return options, dumps(Record(state)), spec.game.to_move(state)
    raise fault("bad_seats")


def reference(game: str, options: dict[str, object], lang: str) -> dict[str, Any]:
    """What a player looks up: the cards, how to play, the game's terms, and the options in force."""
    spec, in_force = installed()[game], []
    for name, field in spec.schema("options", lang)["properties"].items():
        value = options.get(name, field.get("default"))
        if value not in (None, [], {}) and name not in ("revision", "version"):
            in_force.append([field.get("title", name), _worded(value, field, lang), field.get("description")])
    guide = (spec.guide(options)[lang] or spec.about[lang]).split("\n\n")
    return spec.reference(options, lang) | {"guide": guide, "terms": terms(game, lang), "options": in_force}


def _worded(value: object, field: dict[str, Any], lang: str) -> str:
    if isinstance(value, list | dict):
        return Text(", ", "、")[lang].join(_worded(each, field, lang) for each in value)
    if isinstance(value, bool):
        return (Text("yes", "あり") if value else Text("no", "なし"))[lang]
    text = str(value)
    if "\n" in text or len(text) > 40:  # a pasted sheet, whose plans are its player's secret
        return Text("pasted", "貼り付け")[lang]
    return str(field.get("labels", {}).get(text, text))


@functools.lru_cache(maxsize=16)
def _variant(game: str, options: str) -> Rules:
    return installed()[game].variant(json.loads(options))


def think(game: str, options: dict[str, Any], level: str, view: Any) -> str:
    if level == "plans":
        bot = view.game.entrants(_variant(game, json.dumps(options)))[view.player].bot
    else:
        bot = installed()[game].bots[level]
    if (action := bot(view, random.Random())) not in view.legal_actions:
        raise fault("failed")
    return str(action)


def hint(view: AnyView, lang: str, names: list[str]) -> list[dict[str, Any]]:
    return [
        {"text": str(each.action), "label": view.game.label(view, each.action, lang=lang, names=names)}
        | {"value": each.value, "low": each.low, "high": each.high, "exact": each.exact}
        for each in analysis.analyse(view)[:_HINTS]
    ]


def review(record: AnyRecord, seat: int, lang: str, names: list[str]) -> list[dict[str, Any]]:
    mistakes = analysis.review(record, seat, seed=1).mistakes
    return [{"ply": each.ply, "text": each.message(lang, names)} for each in mistakes]

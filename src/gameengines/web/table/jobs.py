"""The table's work that is done in other processes."""

from __future__ import annotations

import random
import re
from collections.abc import Callable
from typing import Any

from gameengines import GameError, GameSpec, Record, Rules, Text, analysis, dumps, parse_options
from gameengines.core.playing import with_seats
from gameengines.core.record import AnyRecord
from gameengines.core.state import AnyView
from gameengines.web import limits
from gameengines.web.faults import complaint, fault
from gameengines.web.table.games import PLAIN_LEVELS, fields_of, installed, levels_of, own_option
from gameengines.web.table.scenes import names_at, picture
from gameengines.web.table.sitting import PEOPLE, Seat, Sitting, new_key, tidy_name

_KEY = re.compile(r"(\w+)(?:\[(\d+)\])?(: |：|)", re.ASCII)  # how an error starts: "characters[1]: "
_OTHER_KEY = re.compile(r"[a-z]+_\w+", re.ASCII)
_LONGEST_SHOWN = 40  # characters of an option's value


def _read(order: object) -> tuple[GameSpec, dict[str, Any]]:
    """The game and the options that the lobby's form comes to."""
    match order:
        case {"game": str(game), "options": dict(form), "rules": str(rules)} if game in installed():
            return installed()[game], form | parse_options(rules)
    raise fault("bad_request")


def _levels(spec: GameSpec, rules: Rules) -> list[str]:
    return [*levels_of(spec), "plans"] if spec.game.entrants(rules) else levels_of(spec)


def _in_the_forms_words(error: GameError, order: Any, lang: str) -> dict[str, object]:
    """A refusal with the field that it is about, and with fields' titles in place of their keys."""
    refusal, spec = complaint(error, lang), installed()[order["game"]]
    fields, key = fields_of(spec, lang), _KEY.match(said := error.message(lang))
    if error.code == "bad_rules_file" or (key and key[1] in parse_options(order["rules"])):
        return refusal | {"field": "rules"}
    if not key or key[1] not in fields:
        return refusal | {"field": "rules" if order["rules"].strip() else None}
    title = fields[key[1]].get("title", key[1])
    if key[2] and key[1] == own_option(spec):
        title = Text("{title}, seat {n}", "席{n}の{title}").format(title=title, n=key[2])[lang]
    rest = _OTHER_KEY.sub(lambda word: fields.get(word[0], {}).get("title", word[0]), said[key.end() :])
    return refusal | {"error": title + key[3] + (rest.lstrip() if lang == "ja" else rest), "field": key[1]}


def preview(order: Any, lang: str) -> dict[str, Any]:
    try:
        spec, options = _read(order)
        rules = spec.variant(options)
    except GameError as error:
        if error.code == "bad_request":
            raise
        return _in_the_forms_words(error, order, lang)
    view = spec.game.view(rules.new_game(seed=1), None)
    return {
        "players": rules.players,
        "levels": _levels(spec, rules),
        "overruled": [*parse_options(order["rules"])],
        "warnings": [
            each.message(lang) for entrant in spec.game.entrants(rules) for each in entrant.warnings
        ],
        "picture": picture(view, lang, names_at(view, [Seat("host")] * rules.players, lang)),
        "reference": reference(spec.name, options, lang, rules),
    }


def arrange(order: Any) -> tuple[Sitting, str | None]:
    """The game that the form asks for, with its save unless friends have yet to choose their characters."""
    spec, options = _read(order)
    rules, kinds, clock = spec.variant(options), order.get("seats"), order.get("clock", limits.USUAL_CLOCK)
    allowed = [*PEOPLE, *_levels(spec, rules), *(level for level in PLAIN_LEVELS if level in spec.bots)]
    if not isinstance(kinds, list) or len(kinds) != rules.players or not isinstance(order.get("name"), str):
        raise fault("bad_seats")
    has_two_hosts, lacks_a_host = kinds.count("host") > 1, "friend" in kinds and "host" not in kinds
    if has_two_hosts or lacks_a_host or not all(kind in allowed for kind in kinds):
        raise fault("bad_seats")
    if type(clock) is not int or not limits.SHORTEST_CLOCK <= clock <= limits.LONGEST_CLOCK:
        raise fault("bad_clock")
    if own := own_option(spec):
        options = {own: fields_of(spec, "en")[own]["default"]} | options

    def seat(kind: str) -> Seat:
        if kind == "friend":
            return Seat(kind, invitation=new_key(), joined=False, is_ready=own is None)
        return Seat(kind, tidy_name(order["name"]), new_key()) if kind == "host" else Seat(kind)

    sitting = Sitting(spec.name, options, tuple(map(seat, kinds)), clock)
    return sitting, None if sitting.awaited else deal(sitting)


def deal(sitting: Sitting) -> str:
    """The save of a new game, which remembers the computer's seats."""
    rules = sitting.spec.variant(sitting.options)

    def bot(number: int, seat: Seat) -> Any:
        if seat.kind == "plans":
            return sitting.spec.game.entrants(rules)[number].bot
        return None if seat.kind in PEOPLE else seat.kind

    return dumps(with_seats(Record(rules.new_game()), [bot(*each) for each in enumerate(sitting.seats)]))


def check_character(sitting: Sitting, seat: int, lang: str) -> list[str]:
    """What its player should know of a character. A `GameError` says why it cannot play."""
    try:
        rules = sitting.spec.variant(sitting.options)
    except GameError as error:
        said = (_KEY.sub("", error.message(each), count=1) for each in ("en", "ja"))
        raise GameError(error.code, Text(*said)) from None
    entrant = sitting.spec.game.entrants(rules)[seat]
    return [problem.message(lang) for problem in (*entrant.faults, *entrant.warnings)]


def reference(game: str, options: dict[str, object], lang: str, rules: Rules | None) -> dict[str, Any]:
    """What a player looks up: the cards, how to play, the game's terms, and the options in force.

    There are no `rules` while characters are being chosen, and nothing is then said of those.
    """
    spec, in_force = installed()[game], []
    fields, unseen = fields_of(spec, lang), None if rules else own_option(spec)
    rules = rules or spec.variant({name: value for name, value in options.items() if name != unseen})
    for name, field in fields.items():
        value = options.get(name, field.get("default"))
        # A figure or a switch that was left alone goes without saying, and many are for tournaments only.
        is_notable = value != field.get("default") or not isinstance(value, int | list) or "labels" in field
        if is_notable and value not in (None, [], {}) and name not in ("revision", "version", unseen):
            in_force.append([field.get("title", name), _worded(value, field, lang), field.get("description")])
    return spec.reference(rules, lang) | {
        "guide": (spec.guide(rules)[lang] or spec.about[lang]).split("\n\n"),
        "terms": [
            {"term": term[lang], "pattern": pattern[lang], "meaning": meaning[lang]}
            for term, pattern, meaning in spec.game.glossary
        ],
        "options": in_force,
        "own": unseen and fields[unseen],
    }


def _worded(value: object, field: dict[str, Any], lang: str) -> str:
    if isinstance(value, list | dict):
        return Text(", ", "、")[lang].join(_worded(each, field, lang) for each in value)
    if isinstance(value, bool):
        return (Text("yes", "あり") if value else Text("no", "なし"))[lang]
    text = str(value)
    if "\n" in text or len(text) > _LONGEST_SHOWN:  # a pasted sheet, whose plans are its player's secret
        return Text("pasted", "貼り付け")[lang]
    return str(field.get("labels", {}).get(text, text))


def think(bot: Any, view: Any) -> str:
    """The move of a plan, or of the bot with that name."""
    action = (view.game.bots[bot] if isinstance(bot, str) else bot)(view, random.Random())
    if action not in view.legal_actions:
        raise fault("failed")
    return str(action)


def hint(view: AnyView, lang: str, names: list[str], *, progress: object) -> dict[str, Any]:
    """It takes `progress` as a review does, but is too short to report any."""
    return analysis.analyse(view, seed=view.ply).for_client(lang, names)


def review(
    record: AnyRecord, seat: int, lang: str, names: list[str], *, progress: Callable[[int, int], object]
) -> dict[str, Any]:
    """The review, with the board that the player saw before each mistake."""
    found = analysis.review(record, seat, seed=1, progress=progress).for_client(lang, names)
    for mistake in found["mistakes"]:
        view = record.at(mistake["ply"]).view(seat)
        mistake["board"] = picture(view, lang, names)
    return found


def download(record: AnyRecord, kind: str, lang: str, names: list[str]) -> str:
    """A finished game, as a save or as a log. Neither has a seat's key or a plan."""
    if kind == "save":
        return dumps(record, host={"names": names})
    board = record.spec.game.render(record.view(None), lang=lang, names=names)
    return f"{record.spec.title[lang]}\n\n{record.log(lang, names)}\n\n{board}\n"

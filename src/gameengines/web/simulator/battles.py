"""Battles, odds and coaching, as values for the templates."""

from __future__ import annotations

import secrets
from collections.abc import Iterator
from typing import Any

import attrs

from gameengines import GameError, PlanLimitError, Record, Text, celestial, plan
from gameengines.celestial import Character
from gameengines.celestial.rules.options import STANDARD
from gameengines.core.steps import story
from gameengines.plan.reasons.reports import explained_steps
from gameengines.stored import simulator as stored
from gameengines.text.names import who
from gameengines.web.simulator.editing import helplessness, warnings
from gameengines.web.simulator.form import LANGUAGES, Form, as_fields
from gameengines.web.simulator.reasons import Cards

USAGE_GAMES = 100
COACH_EFFORT = 8_000  # the least at which its rates are exact wherever the page's odds are
ODDS_SEED = 1  # the same dice each time, so that a change in the odds comes from the characters
MAX_LOG_LINES = 5_000
LONG_JOBS = ("odds", "usage", "coach")
MARKS = "①②"  # before the names, wherever the page shows a side
_HEADINGS = ("turn_started", "bout_started")  # kinds of event
_BAD_SEED = Text("The seed must be a whole number.", "シードは整数で入力してください。")
_IDLE = Text(
    "It used no skill on its own turns. Tick “Show plan lines” to see whether its plans held it back; "
    "passive skills only answer the opponent.",
    "自分の行動中に一度もスキルを使いませんでした。「プランの行を表示」でプランが止めていないか確かめられます。"
    "受動スキルは相手に応じるときしか使えません。",
)


def fight(form: Form) -> dict[str, Any]:
    """The result of the form's job; or the fields' `problems`, or an `error`."""
    (a, problems_a), (b, problems_b) = form.character("a"), form.character("b")
    problems, job, typed = problems_a | problems_b, form.get("do"), form.get("seed").strip()
    if typed and not (typed.isdecimal() and len(typed) < 40):
        problems["seed"] = [_BAD_SEED[form.lang]]
    if problems or a is None or b is None:
        return {"problems": problems}
    rules, seed = form.rules, int(typed or (ODDS_SEED if job in LONG_JOBS else secrets.randbelow(10**6)))
    cards = [Cards(each, form.lang, rules) for each in (a, b)]
    result: dict[str, Any] = {"seed": seed, "cards": cards, "idle": [helplessness(a), helplessness(b)]}
    result["warnings"] = [warnings(each) for each in cards]
    try:
        opening = celestial.view(celestial.new_game(a, b, seed=seed, rules=rules), None)
        result["names"] = [Text(mark) + name for mark, name in zip(MARKS, opening.shown_names, strict=True)]
        if job == "odds" and rules is STANDARD:
            return result | {"odds": celestial.chances(a, b, seed=seed)}
        if job == "odds":
            return result | {"odds": stored.odds_as_shown(a, b, seed, rules)}
        if job == "usage":
            usage = plan.usage(
                lambda seed: celestial.new_game(a, b, seed=seed, rules=rules),
                [a.plans, b.plans],
                games=USAGE_GAMES,
                seed=seed,
            )
            return result | {"usage": usage}
        if job == "coach":
            seat = int(form.get("side") == "b")
            return result | _coach((a, b)[seat], (b, a)[seat], result["names"][1 - seat], seed, rules)
        return result | _battle(form, seed, cards, result["names"])
    except GameError as error:
        return {"error": error.message(form.lang)}


def _coach(
    pupil: Character, rival: Character, rivals_name: Text, seed: int, rules: celestial.Rules
) -> dict[str, object]:
    found = celestial.coach(pupil, against=[rival], effort=COACH_EFFORT, seed=seed, rules=rules)
    marked = tuple(attrs.evolve(each, title=rivals_name) for each in found.matchups)
    builds = [_changed_fields(pupil, each.character) for each in found.builds]
    worded = {
        lang: attrs.evolve(
            found, matchups=marked, idle_lines=Cards(pupil, lang, rules).in_words(found.idle_lines)
        )
        for lang in LANGUAGES
    }
    return {"coachings": worded, "builds": builds}


def _changed_fields(before: Character, after: Character) -> dict[str, str]:
    """Only these are replaced in the form, so that the others stay as they were typed."""
    old = as_fields(before)
    return {field: text for field, text in as_fields(after).items() if text.strip() != old[field].strip()}


def _battle(form: Form, seed: int, cards: list[Cards], names: list[Text]) -> dict[str, object]:
    a, b = (each.character for each in cards)
    record: Record[Any]
    try:
        record, stopped = celestial.battle(a, b, seed=seed, rules=form.rules), None
    except PlanLimitError as error:
        if error.record is None:
            raise
        record, stopped = error.record, error
    log = list(_log(form, record, seed, cards, names))
    view = celestial.view(record.state, None)
    acted = {step.player for step in record.steps() if step.action.kind == "use"}
    is_telling = view.turn > 1 and not stopped  # a fighter may be defeated before it has had a turn
    return {
        "idle": [
            helplessness(each) or (is_telling and n not in acted and _IDLE) for n, each in enumerate((a, b))
        ],
        "outcome": record.outcome,
        "ending": record.outcome and celestial.SPEC.game.endings[record.outcome.reason],
        "stopped": stopped,
        "view": view,
        "log": log[:MAX_LOG_LINES],
        "left_out": len(log[MAX_LOG_LINES:]),
        "picture": celestial.to_svg(view, lang=form.lang, names=names),
    }


def _log(
    form: Form, record: Record[Any], seed: int, cards: list[Cards], names: list[Text]
) -> Iterator[tuple[str, str]]:
    """Each line of the log, with its class on the page."""
    lang, game = form.lang, record.spec.game
    bots = None if "explain" in form.values else [None, None]
    for step, choice in explained_steps(record, bots, seed=seed):
        if choice:
            action = game.label(choice.view, step.action, lang=lang, names=names)
            for line in cards[step.player].reasons(choice, who(step.player, names)[lang], action):
                yield line, f"reason seat-{step.player + 1}"
        for event, line in story(step, lang, names):
            yield line, "turn" if event.kind in _HEADINGS else ""

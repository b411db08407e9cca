"""Battles, odds and coaching, as values for the templates."""

from __future__ import annotations

import secrets
from typing import Any

from gameengines import GameError, PlanLimitError, Record, Text, celestial, plan
from gameengines.celestial import Character
from gameengines.web.simulator.editing import helplessness
from gameengines.web.simulator.form import Form, as_fields
from gameengines.web.simulator.reasons import Cards, cards_of, choosers, reword

ODDS_GAMES, USAGE_GAMES, COACH_EFFORT = 500, 100, 4_000
ODDS_SEED = 1  # the same dice each time, so that a change in the odds comes from the characters
MAX_LOG_LINES = 5_000
LONG_JOBS = ("odds", "usage", "coach")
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
    cards = [cards_of(form, "a", a), cards_of(form, "b", b)]
    result: dict[str, Any] = {"seed": seed, "cards": cards, "idle": [helplessness(a), helplessness(b)]}
    result["advice"] = [celestial.check_sheet(each, rules=rules) for each in (a, b)]
    try:
        result["names"] = celestial.view(celestial.new_game(a, b, seed=seed, rules=rules), None).shown_names
        if job == "odds":
            return result | {"odds": celestial.odds(a, b, games=ODDS_GAMES, seed=seed, rules=rules)}
        if job == "usage":
            usage = plan.usage(
                lambda seed: celestial.new_game(a, b, seed=seed, rules=rules),
                [a.plans, b.plans],
                games=USAGE_GAMES,
                seed=seed,
            )
            return result | {"usage": usage}
        if job == "coach":
            found = celestial.coach(a, against=[b], effort=COACH_EFFORT, seed=seed, rules=rules)
            builds = [_changed_fields(a, each.character) for each in found.builds]
            return result | {"coaching": found, "builds": builds}
        return result | _battle(form, a, b, seed, cards)
    except GameError as error:
        return {"error": error.message(form.lang)}


def _changed_fields(before: Character, after: Character) -> dict[str, str]:
    """Only these are replaced in the form, so that the others stay as they were typed."""
    old = as_fields(before)
    return {field: text for field, text in as_fields(after).items() if text.strip() != old[field].strip()}


def _battle(form: Form, a: Character, b: Character, seed: int, cards: list[Cards]) -> dict[str, object]:
    record: Record[Any]
    try:
        record, stopped = celestial.battle(a, b, seed=seed, rules=form.rules), None
    except PlanLimitError as error:
        if error.record is None:
            raise
        record, stopped = error.record, error
    lang, story = form.lang, record.log(form.lang)
    told = plan.explain(record, seed=seed, lang=lang) if "explain" in form.values else story
    log, events, seats, seat = [], story.split("\n")[::-1], choosers(record), 0
    for line in told.split("\n"):  # a reason starts with ">", but so may a name
        if events[-1:] == [line]:
            log.append((events.pop(), "turn" if line.startswith("==") else ""))
            continue
        if not line.startswith(">   "):
            seat = next(seats)
        log.append((reword(line, cards[seat], lang), f"reason seat-{seat + 1}"))
    view = celestial.view(record.state, None)
    acted = {step.player for step in record.steps() if str(step.action).startswith("use ")}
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
        "picture": celestial.to_svg(view, lang=lang),
    }

"""The costliest inputs that we know, each in a capped process: `python -m tests.benchmarks.costly [WORD]`."""

import json
import resource
import sys
import time
from concurrent.futures import ProcessPoolExecutor
from functools import partial

from gameengines import GameError, PlanLimitError, bots, celestial, combinator, dumps, loads, nightmare, play
from gameengines.celestial import Action, Character, Skill
from gameengines.celestial import ops as skill_ops
from gameengines.nightmare import ops
from tests.plan import costly

CAPS = {resource.RLIMIT_CPU: 60, resource.RLIMIT_AS: 1 << 30}


def timed(name, call, *arguments):
    began = time.process_time()
    try:
        return call(*arguments)
    finally:
        print(f" {name} {time.process_time() - began:.1f} s;", end="")


def whole_game(start, bot=bots.first, players=2):
    try:
        record = timed("play", play, start, [bot] * players)
        ending = record.outcome.reason
    except PlanLimitError as error:
        record, ending = error.record, error.code
    timed("loads", loads, dumps(record))
    timed("log", record.log)
    return f"{ending} at ply {record.ply}"


def stubborn(view, rng):
    """Use all it can, keep every hold, and never answer."""
    return {"hold": Action("keep"), "answer": Action("pass")}.get(view.question, view.legal_actions[0])


def giants(patterns, skills):
    def eight(operation):
        return [operation] * 8

    counters = eight(skill_ops.Counter(0))
    invented = [
        Skill("連打", "flurry", "水", effect=eight(skill_ops.Damage(0))),
        Skill("刃", "edge", "火", ["hold", "sword"], trigger="attack_only", reaction=counters),
        Skill("棘", "thorn", "地", ["hold"], trigger="sword", reaction=counters),
        Skill("癒し", "balm", "火", ["hold"], trigger="attack_only", reaction=eight(skill_ops.Mend(1))),
        Skill("盾", "guard", "火", ["passive"], trigger="attack_only", reaction=eight(skill_ops.Reduce(1))),
        Skill("再生", "rebirth", "火", effect=eight(skill_ops.Restore())),
    ]
    rules = celestial.Rules(skills=invented, final_turn=1000, turn_limit=1000)
    giant = Character.from_fields("😀" * 900, 999, patterns=patterns, skills=skills, rules=rules)
    return whole_game(celestial.new_game(giant, giant, seed=1, rules=rules), stubborn)


def rulebook_giants(patterns, skills, plans=""):
    giant = Character.from_fields("x", 999, patterns=patterns, skills=skills, plans=plans)
    rules = celestial.Rules(turn_limit=1000)
    return whole_game(celestial.new_game(giant, giant, seed=1, rules=rules))


def scanning_sheet(condition):
    plans = costly.FORTY + rf"if any (\a -> any (\b -> {condition}) l) l then wait;"
    giant = Character.from_fields("x", 999, patterns="水" * 64, skills="安らぎ×128", plans=plans)
    return whole_game(celestial.new_game(giant, giant, seed=1), giant.plans)


def one_card(effect, length, bits, **fields):
    seesaw = [ops.Gain(1), ops.Damage(1, "you")]
    card = nightmare.Card("X" * 40, effect=[*seesaw, *effect], **fields)
    rules = nightmare.Rules(players=6, deck=[card], bits=bits)
    return whole_game(nightmare.from_position([card.name] * length, rules=rules), players=6)


def often(operation):
    return ops.Repeat(20, ops.Repeat(20, operation))


def endless_rewriting():
    rules = combinator.Rules(mode="long", turn_limit=100_000, identity_after=100_000)
    return whole_game(combinator.from_position(["I" * 200] * 2, rules=rules))


def solving(hand, **rules):
    timed("solve", combinator.solve, combinator.from_position([hand] * 2, rules=combinator.Rules(**rules)))


def long_names(length, times):
    start = celestial.new_game(*[Character.from_fields("Ann", 999, patterns="剣", skills="斬撃")] * 2, seed=1)
    save = dumps(play(start, [bots.first] * 2))

    def ending(name):
        try:
            loads(save.replace('"Ann"', json.dumps(name), 1)).log()
        except GameError as error:
            return error.code
        return "loaded"

    return timed("loads", set, (ending("x" * (length + count)) for count in range(times)))


JOBS = {
    "celestial: counterattacks multiply": partial(giants, "水火地" * 21, "刃,棘,連打"),
    "celestial: blows without damage": partial(giants, "水" * 64, "連打"),
    "celestial: reserved healing": partial(giants, "火水" * 32, "癒し,連打"),
    "celestial: answers never given": partial(giants, "火水" * 32, "連打,盾×127"),
    "celestial: the largest sheet restored": partial(giants, ",".join(["火" * 64] * 64), "再生×128"),
    "celestial: chains of 沙羅双樹": partial(rulebook_giants, "剣" * 64, "沙羅双樹×31,斬撃"),
    "celestial: layers of poison": partial(rulebook_giants, "水剣" * 32, "毒牙,安らぎ×127"),
    "celestial: every ailment": partial(rulebook_giants, "火水剣" * 21, "狂乱爪,修復×127"),
    "celestial: crumbling": partial(rulebook_giants, ",".join(["火地" * 32] * 64), "崩れゆく聖域×128"),
    "celestial: everything converted": partial(rulebook_giants, ",".join(["火" * 64] * 64), "炎上×128"),
    "celestial: plans bound": partial(rulebook_giants, "火風" * 32, "灼熱波", "use 灼熱波\n====\n" * 500),
    "plan: scans 128 slots": partial(scanning_sheet, "length (skills_ready self) < 0"),
    "plan: only calls": partial(scanning_sheet, "a + b < 0"),
    "nightmare: events": partial(
        one_card, [often(ops.Damage(1, "everyone")), often(ops.Gain(1, "everyone"))], 12, 3
    ),
    "nightmare: operations": partial(one_card, [often(ops.Gain(1)), often(ops.Damage(1, "you"))], 60, 3),
    "nightmare: runs that do nothing": partial(
        one_card, [often(ops.Gain(0)), *[ops.InsertCard(), ops.Redirect(0)] * 14], 60, 3, runs="always"
    ),
    "nightmare: 200 bits each": partial(one_card, [ops.Multiply(20), ops.MoveBit()], 1000, 200),
    "nightmare: a ring of 1,000": partial(
        one_card, [often(ops.Float(0)), ops.Repeat(20, ops.Reverse())], 1000, 200
    ),
    "nightmare: copies": partial(one_card, [ops.Repeat(20, ops.Copy(20))] * 30, 60, 10),
    "combinator: the longest game": endless_rewriting,
    "solve: ten cards each": partial(solving, "IKTCSIKTCS"),
    "solve: twenty, with reversals": partial(solving, "SSCTS" * 4, reversals=["space", "queue"]),
    "save: a name of 300,000 characters": partial(long_names, 300_000, 1),
    "save: forty of 9.9 MB": partial(long_names, 9_900_000, 40),
}


def measure(name):
    for limit, cap in CAPS.items():
        resource.setrlimit(limit, (cap, cap))
    print(f"{name:40}", end="")
    try:
        ending = JOBS[name]()
    except GameError as error:
        ending = error.code
    print(f" {resource.getrusage(resource.RUSAGE_SELF).ru_maxrss // 1024} MB; {ending}", flush=True)


if __name__ == "__main__":
    with ProcessPoolExecutor(1, max_tasks_per_child=1) as pool:
        list(pool.map(measure, [name for name in JOBS if "".join(sys.argv[1:]) in name]))

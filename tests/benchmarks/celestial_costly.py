"""What the costliest Celestial Gaze matches take: `python -m tests.benchmarks.celestial_costly`."""

import resource
import time
from concurrent.futures import ProcessPoolExecutor

from gameengines import celestial, play
from gameengines.celestial import Action, Character, Rules, Skill, ops

BLOWS = Skill("連打", "flurry", "水", effect=[ops.Damage(0)] * 8)
SKILLS = [
    BLOWS,
    Skill("刃", "edge", "火", ["hold", "sword"], trigger="attack_only", reaction=[ops.Counter(0)] * 8),
    Skill("棘", "thorn", "地", ["hold"], trigger="sword", reaction=[ops.Counter(0)] * 8),
    Skill("癒し", "balm", "火", ["hold"], trigger="attack_only", reaction=[ops.Mend(1)] * 8),
    Skill("盾", "guard", "火", ["passive"], trigger="attack_only", reaction=[ops.Reduce(1)] * 8),
    Skill("再生", "rebirth", "火", effect=[ops.Renew()] * 8),
]
RULES = Rules(skills=SKILLS, final_turn=1000, turn_limit=1000)
MATCHES = {
    "counterattacks multiply": ("水火地" * 21, ["刃", "棘", "連打"]),
    "blows without damage": ("水" * 64, ["連打"]),
    "reserved healing": ("火水" * 32, ["癒し", "連打"]),
    "answers never given": ("火水" * 32, ["連打"] + ["盾"] * 127),
    "the largest sheet restored": (",".join(["火" * 64] * 64), ["再生"] * 128),
}


def stubborn(view, rng):
    """Use all it can, keep every hold, and never answer."""
    return {"hold": Action("keep"), "answer": Action("pass")}.get(view.question, view.legal_actions[0])


def measure(name):
    patterns, skills = MATCHES[name]
    giant = Character.from_fields("😀" * 900, 999, patterns=patterns, skills=",".join(skills), rules=RULES)
    began = time.process_time()
    record = play(celestial.new_game(giant, giant, seed=1, rules=RULES), [stubborn] * 2)
    played = time.process_time()
    record.log()
    times = f"play {played - began:.1f} s, log {time.process_time() - played:.1f} s"
    peak = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss // 1024
    return f"{name:28}{record.outcome.reason} at ply {record.ply}: {times}, {peak} MB"


if __name__ == "__main__":
    with ProcessPoolExecutor(1, max_tasks_per_child=1) as pool:
        for line in pool.map(measure, MATCHES):
            print(line, flush=True)

"""No sheet, rules or dice make a match run without end."""

import pytest

from gameengines import FormatError, bots, celestial, dumps, loads, play
from gameengines.celestial import Rules, Skill, ops
from gameengines.celestial.match import work
from tests.celestial.fighters import fighter, match

HOLDS = [
    Skill("刃", "edge", "水", ["hold", "sword"], trigger="attack_only", reaction=[ops.Counter(0)] * 8),
    Skill("棘", "thorn", "地", ["hold"], trigger="sword", reaction=[ops.Counter(0)] * 8),
    Skill("連打", "flurry", "火", ["attack"], effect=[ops.Damage(0)] * 8),
]


@pytest.fixture
def low_limit(monkeypatch):
    monkeypatch.setattr(work, "MAX_WORK", 5000)


@pytest.mark.usefixtures("low_limit")
def test_counterattacks_that_multiply_end_by_a_rule_that_the_log_tells():
    rules = Rules(skills=HOLDS)
    a, b = (fighter("水地火" * 20, "刃、棘、連打", vitality=vitality, rules=rules) for vitality in (5, 6))
    record = celestial.battle(a, b, seed=1, rules=rules)
    assert (record.outcome.winner, record.outcome.reason) == (1, "work_limit")
    assert record.log().endswith("wins on HP, as the match ran past the work limit (21 : 15).")
    assert record.steps()[-1].state == record.state == loads(dumps(record)).state
    assert celestial.view(record.state, 0).question is None


def test_a_save_that_goes_past_the_limit_is_refused_by_the_name_of_the_rule(monkeypatch):
    save = dumps(celestial.battle(fighter(), fighter(), seed=1))
    monkeypatch.setattr(work, "MAX_WORK", 20)
    with pytest.raises(FormatError, match="ran past the work limit"):
        loads(save)


@pytest.mark.usefixtures("low_limit")
def test_dice_that_always_tie_end_in_a_draw():
    record = play(match(fighter(), fighter(), [1] * 20_000), [bots.first] * 2)
    assert (record.ply, record.outcome.winner, record.outcome.reason) == (1, None, "work_limit")


def test_the_limit_is_twenty_times_four_full_bouts_between_busy_tournament_builds():
    busy = fighter("水水水水水水水", "安らぎ", vitality=1)
    record = celestial.battle(busy, busy, seed=1)
    assert record.outcome.reason == "first_move"
    assert 20 * record.state.board.work <= work.MAX_WORK


def test_the_count_of_work_is_pinned():
    # A save that ended at the limit replays only if every release counts alike.
    skills = "楽園、狂乱爪、灼熱波、崩れゆく聖域、" + "霧の防壁、" * 30
    giant = fighter(",".join(["水地火風剣" * 12] * 8), skills, "hold 霧の防壁; hold 崩れ", vitality=30)
    record = play(
        celestial.new_game(giant, giant, seed=1, rules=Rules(turn_limit=2)), [bots.uniform] * 2, seed=1
    )
    assert (record.ply, record.state.board.work) == (421, 4059)

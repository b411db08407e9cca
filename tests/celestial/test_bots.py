import itertools
import pickle
import random
from collections import Counter

import attrs
import pytest

from gameengines import IllegalActionError, RulesError, bots, celestial, play
from gameengines.celestial import SPEC, Character, ops
from gameengines.celestial.bots.instinct import instinct
from gameengines.celestial.bots.quick import evaluate
from gameengines.celestial.encoding import Encoding
from tests.celestial.fighters import fighter
from tests.helpers import after, mover_view

QUICK, SEARCH = SPEC.bots["quick"], SPEC.bots["search"]


def by_instinct(view, rng):
    return instinct(view.board)


def choice(bot, start, *actions):
    return str(bot(mover_view(after(start, "begin", *actions).state), random.Random(0)))


def wins(bot_of):
    """How often each preset wins when that bot plays it, against each preset with its own plans."""
    pairs = itertools.product(celestial.presets().values(), repeat=2)
    starts = [
        (celestial.new_game(a, b, seed=seed), [bot_of(a), b.plans])
        for seed, (a, b) in enumerate([*pairs] * 2)
    ]
    return sum(play(start, players, seed=0).outcome.winner == 0 for start, players in starts)


def test_quick_is_well_ahead_of_the_simple_bots_and_keeps_up_with_the_presets_plans():
    quick = wins(lambda _: QUICK)
    assert quick > 1.25 * max(wins(lambda _: bots.first), wins(lambda _: bots.uniform))
    assert quick >= wins(lambda own: own.plans)


@pytest.mark.parametrize("bot", [QUICK, by_instinct, attrs.evolve(SEARCH, iterations=6)])
def test_skills_are_judged_by_what_they_do(bot):
    def pick(damage):
        rules = SPEC.variant({"skills": {"炸撃": {"low": damage, "high": damage}}})
        return choice(
            bot,
            celestial.new_game(
                fighter("火火", "炸撃,爆撃"), fighter("火火", "爆撃"), rules=rules, dice=[6, 1]
            ),
        )

    assert (pick(1), pick(5)) == ("use 2", "use 1")


@attrs.frozen
class Halve(ops.Effect):
    def apply(self, match, source, place):
        return [ops.Damage(match.fighter(1 - source.player).hp // 2)]


@attrs.frozen
class Gift(ops.Effect):
    def apply(self, match, source, place):
        match.heal(1 - source.player, 9)


@pytest.mark.parametrize("bot", [QUICK, by_instinct])
@pytest.mark.parametrize(("effect", "expected"), [((Halve(),), "use 2"), ((ops.Damage(2), Gift()), "use 1")])
def test_a_users_own_effect_is_used_only_if_it_helps(bot, effect, expected):
    rules = celestial.Rules(
        skills=[*celestial.Rules().skills, celestial.Skill("新技", "novel", "火", effect=effect)]
    )
    hero = Character.from_fields(patterns="火", skills="炸撃,新技", rules=rules)
    assert choice(bot, celestial.new_game(hero, hero, rules=rules, dice=[6, 1])) == expected


def test_quick_disarms_a_passive_before_it_strikes():
    start = celestial.new_game(fighter("剣剣剣風", "暗殺,空圧"), fighter("火水水水", "水鏡の盾"), dice=[6, 1])
    assert choice(QUICK, start) == "use 2"
    assert choice(QUICK, start, "use 2") != "panel 1"


@pytest.mark.parametrize(("vitality", "expected"), [(1, "release"), (4, "keep")])
def test_quick_keeps_a_growing_spell_until_it_is_enough(vitality, expected):
    start = celestial.new_game(
        fighter("火水風", "オルゴー"), fighter("地", "報復", vitality=vitality), dice=[6, 1]
    )
    assert choice(QUICK, start, "use 1") == expected


def test_the_evaluation_favours_the_stronger_in_either_seat():
    strong, weak = fighter("剣剣", "斬撃"), fighter("火", "炸撃", vitality=3)
    one, other = (
        evaluate(celestial.view(celestial.new_game(*pair), 0)) for pair in [(strong, weak), (weak, strong)]
    )
    assert one[0] > 0.9
    assert one == pytest.approx(other[::-1])


def form_of(sheet):
    return {
        **{name: getattr(sheet, name) for name in ("vitality", "reflexes", "intelligence")},
        "patterns": ",".join(map(str, sheet.patterns)),
        "skills": ",".join(sheet.skills),
    }


@pytest.mark.parametrize("options", [{}, {"build_points": 5, "extra_slots": 0}, {"build_points": 9999}])
def test_a_trial_is_between_legal_builds_that_differ_in_the_skill(options):
    variant = SPEC.variant(options)
    for seed, item in enumerate(item for item in variant.items() if not item.facts["boss"]):
        seat = seed % 2
        trials = [
            variant.game.trial(variant, item.name, seat=seat, take=take, seed=seed) for take in (True, False)
        ]
        having, lacking = (
            [each.sheet for each in celestial.view(trial.start, None).fighters] for trial in trials
        )
        assert item.name in having[seat].skills
        assert item.name not in lacking[seat].skills
        assert having[1 - seat] == lacking[1 - seat]
        assert having[seat].vitality == lacking[seat].vitality
        for sheet in (*having, lacking[seat]):
            character = Character.from_fields(**form_of(sheet))
            assert celestial.check_build(character, rules=attrs.evolve(variant, dark_skills=True)) == ()
            for skill in character.skills:
                assert any(Counter(skill.cost) <= Counter(row.panels) for row in character.patterns)


def test_a_skill_that_no_build_can_pay_for_has_no_trial():
    assert (
        SPEC.game.trial(
            SPEC.variant({"skills": {"炸撃": {"cost": "火" * 9}}}), "炸撃", seat=0, take=True, seed=0
        )
        is None
    )


def test_any_build_is_played_and_encoded_within_its_bounds():
    variant, rng = SPEC.variant(), random.Random(0)
    for seed, item in enumerate(item for item in variant.items() if not item.facts["boss"]):
        state = variant.game.trial(variant, item.name, seat=0, take=True, seed=seed).start
        encoding = Encoding(celestial.view(state, None))
        for step in play(state, [QUICK, bots.uniform], seed=seed).steps():
            view = celestial.view(step.state, celestial.to_move(step.state) or 0)
            ids = [encoding.action_id(view, action) for action in view.legal_actions]
            assert [encoding.action(view, id) for id in ids] == list(view.legal_actions)
            assert all(0 <= id < encoding.actions for id in ids)
            if rng.random() < 0.3:
                floats = encoding.observe(view)
                assert (len(floats), min(floats) >= 0, max(floats) <= 1) == (encoding.size, True, True)


def test_an_encoding_refuses_other_ids_and_larger_characters():
    encoding, view = SPEC.encoding(), celestial.view(SPEC.start(seed=0), 0)
    for id in -1, 1, encoding.actions:
        with pytest.raises(IllegalActionError):
            encoding.action(view, id)
    giant = fighter("火" * 20, "炸撃")
    with pytest.raises(RulesError, match="smaller"):
        encoding.observe(celestial.view(celestial.new_game(giant, giant), 0))


def test_seating_entrants_keeps_their_characters():
    variant = SPEC.variant()
    warden, plan = variant.game.entrant(variant, "Warden"), variant.game.entrant(variant, "wait")
    seated = variant.game.between(variant, [warden, plan])
    assert seated == SPEC.variant({"characters": [warden.text, "Mirror"]})
    assert (
        pickle.loads(pickle.dumps(seated)).new_game(seed=1)
        == seated.new_game(seed=1)
        != variant.new_game(seed=1)
    )


@pytest.mark.parametrize("name", celestial.famous())
def test_the_famous_are_played_no_worse_than_at_random(name):
    def wins_by(bot):
        starts = [celestial.new_game(celestial.famous()[name], rival, seed=seed) for seed in range(3)]
        return sum(play(start, [bot, rival.plans], seed=0).outcome.winner == 0 for start in starts)

    rival = fighter("剣剣剣剣火火", "斬撃、爆撃", vitality=6)
    assert wins_by(QUICK) >= wins_by(bots.uniform)


def test_instinct_heals_in_answer_and_spares_itself_a_fatal_recoil():
    slasher, healer = fighter("剣剣", "斬撃"), fighter("淵", "安らぎ")
    start = celestial.new_game(slasher, healer, dice=[6, 1])
    assert choice(by_instinct, start, "use 1", "pass", "use 1") == "use 1"
    frail = fighter("剣", "黒の槍", vitality=1)
    assert choice(by_instinct, celestial.new_game(frail, slasher, dice=[6, 1])) == "end"

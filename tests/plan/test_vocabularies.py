import pickle
import random

import pytest

from gameengines import RulesError, arena, bots, combinator, nightmare, plan
from tests.helpers import ROOT, after, mover_view
from tests.nightmare.boards import board, seen
from tests.plan.probes import VIEW, holds


@pytest.mark.parametrize(("game", "name"), [(combinator, "combinator"), (nightmare, "nightmare")])
def test_the_sample_plans_clearly_beat_uniform_play(game, name):
    sample = game.compile_plan((ROOT / f"docs/examples/{name}.plan").read_text(encoding="utf-8"))
    assert arena.run(game.new_game, [sample, bots.uniform], games=100, seed=0).interval(0)[0] > 0.6


def test_gain_runs_the_queue_through_the_space():
    # K T I: the opponent moves the I and takes K and I. Then T K x: they move x too, and take T.
    view = mover_view(combinator.from_position(("CS", "I"), "TIK", "K"))
    assert holds(
        combinator.compile_plan, view, "gain_after [] == -9 and gain_after [C] == -12 and space == [K]"
    )
    why = combinator.compile_plan(r"prefer (\a -> gain a == -12)").explain(view, random.Random(0))
    assert why.verdicts[0].left == view.legal_actions


@pytest.mark.parametrize(
    ("program", "texts", "plans", "action"),
    [
        ("BUG:0 ZAP:1", [], "decline ZAP; run BUG", "run"),
        ("BUG:0 ZAP:1", [], "decline BUG", "pass"),
        ("TIME_DELAY:0 ERASE:1", ["run", "run"], "skip ERASE", "skip"),
        (
            "FUTURE=1:0 WORM ZAP:1",
            ["run"],
            r"if running == WORM and name host == FUTURE then target_card (\c -> distance c == 2)",
            "card 3",
        ),
        ("BIT_MOVER:0 ZAP:01", ["run"], r"target_bit (\b -> bit_owner b == opp)", "bit 2.2"),
        ("INCREMENT:0 DEFEND:1", ["run"], r"target_number (\n -> number_value n == 2)", "number 2.2"),
        ("FLOATER:0 ZAP:1", ["run"], "backward", "backward"),
    ],
)
def test_nightmare_commands(program, texts, plans, action):
    assert str(nightmare.compile_plan(plans)(seen(after(board(program), *texts)), random.Random(0))) == action


def test_opp_is_the_leading_opponent():
    view = seen(after(board("ZAP:012", players=3, points=(19, 5, 7)), "run"))
    assert str(nightmare.compile_plan("target_player (eq opp)")(view, random.Random(0))) == "player 2"


def test_custom_cards_become_constants():
    rules = combinator.Rules(deck=[combinator.Card("B x y z = x (y z)")])
    assert len(pickle.loads(pickle.dumps(combinator.compile_plan("play B", rules=rules)))) == 1
    assert (
        len(
            nightmare.compile_plan(
                "claim BIG_ZAP", rules=nightmare.Rules(deck=[nightmare.Card("BIG ZAP", effect=())])
            )
        )
        == 1
    )


def own_words():
    return plan.Vocabulary(
        [
            plan.Word(
                "last",
                "command",
                "Play the last action.",
                lambda: plan.Command(lambda view, actions: actions[-1:]),
            )
        ]
    )


def test_a_vocabulary_of_ones_own():
    compiled = pickle.loads(pickle.dumps(plan.compile_plan("if odd turn_count then last", own_words)))
    assert str(compiled(VIEW, random.Random(0))) == "play S"
    with pytest.raises(RulesError, match="malformed"):
        plan.Word("bad", "int ->", "", id)

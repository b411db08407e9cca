"""An expected value for every common word, and for every word of Battle Combinator and Nightmare."""

import pickle
import random

import attrs
import pytest

from gameengines import RulesError, arena, bots, combinator, nightmare, plan
from gameengines.plan.common import COMMON
from tests.helpers import ROOT, after, mover_view
from tests.nightmare.boards import board, seen
from tests.plan.probes import VIEW, check, choice, holds, left

# fmt: off
COMMON_ROWS = [
    ("prefer", "opening", r"prefer (\a -> action_card a in [T, K])", "play K, play T"),
    ("avoid", "opening", r"avoid (\a -> action_card a in [T, K])", "play I, play C, play S"),
    ("avoid", "opening", "avoid (const false)", None),
    ("maximize", "opening", r"maximize (\a -> if action_card a in [T, S] then 2 else 1)", "play T, play S"),
    ("maximize", "opening", "maximize (const nil)", None),
    ("minimize", "opening", r"minimize (\a -> if action_card a == C then 9 else nil)", "play C"),
    ("minimize", "opening", r"minimize (\a -> if action_card a == C then 0 else 1)", "play C"),
    ("each", "opening", "each forbid (without K hand)", "play K"),
    ("stop", "opening", "forbid I; stop ==== play S", "play K, play T, play C, play S"),
    ("self", "later", "hand_size self == 3"),
    ("opp", "later", "hand_size opp == 1"),
    ("turn_count", "later", "turn_count == 2"),
    ("chance", "opening", "chance 1 1 and not chance 0 1 and chance 1 0 == nil and chance nil 2 == nil"),
    ("true", "opening", "true == (1 < 2)"),
    ("false", "opening", "false == (2 < 1)"),
    ("nil", "opening", "nil == 1 / 0"),
    ("id", "opening", "id 3 == 3"),
    ("const", "opening", "const 1 2 == 1 and const 1 nil == 1"),
    ("eq", "opening", "map (eq 2) [1, 2, nil] == [false, true, false] and eq nil nil and eq [1] [1]"),
    ("even", "opening", "filter even [-2, -1, 0, 1, 2, 3] == [-2, 0, 2]"),
    ("odd", "opening", "filter odd [-2, -1, 0, 1, 2, 3] == [-1, 1, 3]"),
    ("pow", "opening", "map (pow 2) [-1, 0, 3, 62, 63] == [nil, 1, 8, 4611686018427387904, nil]"),
    ("pow", "opening", "map (pow (-1)) [0, 1, 2, 3, 4, 999999999999] == [1, -1, 1, -1, 1, -1]"),
    ("pow", "opening", "map (pow 0) [0, 1, 4, 5] == [1, 0, 0, 0] and pow (-2) 63 < 0"),
    ("min", "opening", "min 2 3 == 2 and min 3 2 == 2"),
    ("max", "opening", "max 2 3 == 3 and max 3 2 == 3"),
    ("abs", "opening", "map abs [-3, 3] == [3, 3]"),
    ("length", "opening", "length [7, 7] == 2"),
    ("sum", "opening", "sum [2, 3] == 5 and sum [] == 0 and sum [1, nil] == nil"),
    ("min_of", "opening", "min_of [2, 1, 3] == 1 and min_of [] == nil and min_of [1, nil] == nil"),
    ("max_of", "opening", "max_of [2, 3, 1] == 3"),
    ("last_of", "opening", "last_of [4, 5, 6] == 6 and last_of [] == nil"),
    ("nth", "opening", r"map (\n -> nth n [5, 6]) [0, 1, 2, 3] == [nil, 5, 6, nil]"),
    ("distinct", "opening", "distinct [2, 1, 2] == [2, 1]"),
    ("without", "opening", "without 1 [2, 1, 3, 1] == [2, 3, 1] and without 9 [1] == [1]"),
    ("count", "opening", "count odd [1, 2, 3, nil] == 2"),
    ("highest", "opening", "highest abs [1, -3, nil, 3] == [-3, 3] and highest abs [nil] == []"),
    ("any", "opening", "any odd [2, 3] and not any odd [2, nil]"),
    ("all", "opening", "all odd [1, 3] and not all odd [1, 2]"),
    ("map", "opening", "map (min 2) [1, 3] == [1, 2]"),
    ("filter", "opening", "filter odd [3, 2, 1] == [3, 1]"),
]

COMBINATOR_ROWS = [
    ("play", "later", "play S", "play S"),
    ("play", "later", "play I", None),
    ("forbid", "later", "forbid C", "play S, reverse space, reverse queue"),
    ("reverse_space", "later", "reverse_space", "reverse space"),
    ("reverse_queue", "later", "reverse_queue", "reverse queue"),
    ("hand", "later", "hand == [C, C, S]"),
    ("queue", "later", "queue == [K, I]"),
    ("space", "later", "space == [C, T]"),
    ("unseen", "opening", r"map (\c -> count (eq c) unseen) [I, K, T, C, S] == [2, 1, 1, 1, 0]"),
    ("score", "scored", "score self == 0 and score opp == points I"),
    ("hand_size", "later", "map hand_size [self, opp] == [3, 1]"),
    ("may_reverse", "later", "may_reverse self and not may_reverse opp"),
    ("points", "opening", "map points [I, K, T, C, S] == [5, 4, 3, 2, 1]"),
    ("action_card", "later", r"prefer (\a -> action_card a in [nil, S] or action_card a == nil)",
     "play S, reverse space, reverse queue"),
    ("is_reversal", "later", "prefer is_reversal", "reverse space, reverse queue"),
    # K T I: the opponent moves the I and takes K and I. Then T K x: they move x too, and take T.
    ("gain", "queued", r"prefer (\a -> gain a == -12 and gain nil == nil)", "play C, play S"),
    # T C K gives us the T, and K C I gives them K and I. C T I K gives them all but the K.
    ("gain", "later", r"prefer (\a -> is_reversal a and gain a == 3 - 9)", "reverse space"),
    ("gain", "later", r"prefer (\a -> is_reversal a and gain a == -10)", "reverse queue"),
    ("gain_after", "queued", "gain_after [] == -9 and gain_after [C] == -12"),
    ("gain_after", "scored", "gain_after [] == 0 and gain_after [I] == 0 and gain_after [I, K] == -8"),
    ("gain_after", "scored", "gain_after [I, I, K] == -9 + 5"),
    ("gain_after", "scored", "gain_after [nil] == nil and gain_after nil == nil"),
    ("gain_after", "scored", f"gain_after [{'K, ' * 14}K] != nil and gain_after [{'K, ' * 15}K] == nil"),
    ("gain_after", "endless", "gain_after [W] == 0 and gain_after [W, W, W] == nil"),
]

NIGHTMARE_ROWS = [
    ("claim", "claim", "claim ZAP", "claim 1, claim 3"),
    ("claim", "claim", "claim WORM", None),
    ("claim", "bit", "claim ZAP", None),
    ("run", "run", "run BUG", "run"),
    ("run", "run", "run ZAP", None),
    ("decline", "run", "decline BUG", "pass"),
    ("decline", "run", "decline ZAP", None),
    ("skip", "skip", "skip ERASE", "skip"),
    ("skip", "skip", "skip ZAP", None),
    ("forward", "direction", "forward", "forward"),
    ("backward", "direction", "backward", "backward"),
    ("target_card", "copied", r"target_card (\c -> distance c == 2)", "card 3"),
    ("target_card", "claim", r"target_card (\c -> name c == BUG)", "claim 2"),
    ("target_card", "number", r"target_card (\c -> name c == DEFEND)", "number 2.1, number 2.2"),
    ("target_card", "player", "target_card (const true)", None),
    ("target_bit", "bit", r"target_bit (\b -> bit_owner b == opp)", "bit 2.2"),
    ("target_bit", "number", "target_bit (const true)", None),
    ("target_player", "player", "target_player (eq opp)", "player 2"),
    ("target_player", "bit", "target_player (const true)", None),
    ("target_number", "number", r"target_number (\n -> number_value n == 2)", "number 2.2"),
    ("target_number", "bit", "target_number (const true)", None),
    ("opp", "player", "points opp == 7"),
    ("opponents", "player", "map points opponents == [5, 7]"),
    ("points", "player", "points self == 19"),
    ("goal", "run", "goal == 20"),
    ("tokens", "skip", "tokens self == 1 and tokens opp == 0"),
    ("shield", "shielded", "shield self == 0 and shield opp == 2"),
    ("question", "bit", 'question == "bit"'),
    ("claiming", "claim", "claiming"),
    ("claiming", "run", "not claiming"),
    ("host", "copied", "name host == FUTURE"),
    ("host", "claim", "host == nil"),
    ("running", "copied", "running == WORM"),
    ("runner", "skip", "runner == opp"),
    ("runner", "run", "runner == nil"),
    ("program", "run", "map name program == [BUG, ZAP, DEFEND, WORM]"),
    ("program", "reversed", "map name program == [ZAP, WORM, REVERSE_PROGRAM, BUG]"),
    ("name", "run", "name host == BUG"),
    ("numbers", "run", "numbers (nth 3 program) == [7, 4]"),
    ("owners", "run", "owners (nth 2 program) == [opp, self]"),
    ("distance", "run", "map distance program == [0, 1, 2, 3]"),
    ("ahead", "run", r"map (\n -> name (ahead n host)) [0, 1, 2, -1, 5] == [BUG, ZAP, DEFEND, WORM, ZAP]"),
    ("ahead", "run", "name (ahead 1 (nth 3 program)) == WORM"),
    ("ahead", "reversed", "name (ahead 1 host) == WORM"),
    ("bit_owner", "bit", r"target_bit (\b -> bit_owner b == self and bit_card b != host)", "bit 2.1"),
    ("bit_card", "bit", r"target_bit (\b -> name (bit_card b) == ZAP)", "bit 2.1, bit 2.2"),
    ("number_card", "number", r"target_number (\n -> name (number_card n) == ZAP)", "number 3.1"),
    ("number_index", "number", r"target_number (\n -> number_index n == 2)", "number 2.2"),
    ("number_value", "number", r"target_number (\n -> number_value n == 9)", "number 3.1"),
    ("action_text", "bit", r'prefer (\a -> action_text a == "bit 2.1")', "bit 2.1"),
    ("action_card", "bit", r"prefer (\a -> name (action_card a) == ZAP)", "bit 2.1, bit 2.2"),
    ("action_bit", "bit", r"prefer (\a -> bit_owner (action_bit a) == opp)", "bit 2.2"),
    ("action_number", "number", r"prefer (\a -> number_index (action_number a) == 2)", "number 2.2"),
    ("action_player", "player", r"prefer (\a -> points (action_player a) == 5)", "player 1"),
]
# fmt: on

_REVERSALS = combinator.Rules(reversals=("space", "queue"))
_ENDLESS = combinator.Rules(deck=[combinator.Card("W x y = x y y", copies=15)])
COMBINATOR_SCENES = {
    "opening": VIEW,
    "later": mover_view(
        after(combinator.from_position(("K", "CCS"), "IKT", "C", rules=_REVERSALS), "reverse queue").state
    ),
    "queued": mover_view(combinator.from_position(("CS", "I"), "TIK", "K")),
    "scored": mover_view(after(combinator.from_position(("KK", "KT"), "", "I"), "play K").state),
    "endless": mover_view(combinator.from_position(("WW", "WW"), rules=_ENDLESS)),
}
_run = seen(board("BUG:0 ZAP:10 DEFEND=7,4 WORM"))
NIGHTMARE_SCENES = {
    "claim": mover_view(nightmare.from_position(["ZAP", "BUG", "ZAP"], [])),
    "run": _run,
    "shielded": attrs.evolve(_run, board=_run.board._replace(shields=(0, 2))),
    "reversed": seen(after(board("REVERSE_PROGRAM:0 WORM ZAP:1 BUG"), "run")),
    "skip": seen(after(board("TIME_DELAY:0 ERASE:1"), "run", "run")),
    "direction": seen(after(board("FLOATER:0 ZAP:1"), "run")),
    "copied": seen(after(board("FUTURE=1:0 WORM ZAP:1"), "run")),
    "bit": seen(after(board("BIT_MOVER:0 ZAP:01"), "run")),
    "number": seen(after(board("INCREMENT:0 DEFEND:1 ZAP=9"), "run")),
    "player": seen(after(board("ZAP:012", players=3, points=(19, 5, 7)), "run")),
}


@pytest.mark.parametrize("row", COMMON_ROWS + COMBINATOR_ROWS, ids=lambda row: row[0])
def test_common_and_combinator_words(row):
    check(COMBINATOR_SCENES, *row)


@pytest.mark.parametrize("row", NIGHTMARE_ROWS, ids=lambda row: row[0])
def test_nightmare_words(row):
    check(NIGHTMARE_SCENES, *row)


@pytest.mark.parametrize(("game", "rows"), [(combinator, COMBINATOR_ROWS), (nightmare, NIGHTMARE_ROWS)])
def test_no_word_lacks_an_expected_value(game, rows):
    assert {row[0] for row in COMMON_ROWS} == COMMON.keys()
    own = {word.name for word in game.compile_plan("").words if word is not COMMON.get(word.name)}
    assert {row[0] for row in rows} == own


@pytest.mark.parametrize(("game", "name"), [(combinator, "combinator"), (nightmare, "nightmare")])
def test_the_sample_plans_draw_no_warning_and_clearly_beat_uniform_play(game, name):
    sample = game.compile_plan((ROOT / f"docs/examples/{name}.plan").read_text(encoding="utf-8"))
    assert sample.warnings == ()
    assert arena.run(game.new_game, [sample, bots.uniform], games=60, seed=0).interval(0)[0] > 0.6


def test_custom_cards_become_constants():
    rules = combinator.Rules(deck=[combinator.Card("B x y z = x (y z)")])
    assert pickle.loads(pickle.dumps(combinator.compile_plan("play B", rules=rules))).warnings == ()
    rules = nightmare.Rules(deck=[nightmare.Card(name, effect=()) for name in ("ERASE", "BIG ZAP")])
    view = mover_view(nightmare.from_position(["BIG ZAP", "ERASE", "BIG ZAP"], [], rules=rules))
    assert (left("claim BIG_ZAP", view), left("claim ERASE", view)) == ("claim 1, claim 3", "claim 2")
    assert holds(view, "ERASE != REMOVE_CARD and DELETE == REMOVE_BIT")


@attrs.frozen
class Mixed(nightmare.ops.Operation):
    def options(self, table, picks):
        return None if picks else [nightmare.Action("card", 1), nightmare.Action("player", 1)]

    def apply(self, table, picks):
        pass


def test_commands_reach_a_users_operation_that_mixes_its_options():
    view = seen(after(board("MIXED:0 ZAP:1", extra=[nightmare.Card("MIXED", effect=Mixed())]), "run"))
    assert (view.question, choice("target_player (eq opp)", view)) == ("card", "player 1")


@attrs.frozen
class Asks(Mixed):
    def options(self, table, picks):
        return None if picks else [nightmare.Action("run"), nightmare.Action("pass")]


def test_a_command_names_the_text_that_asks_even_if_it_is_a_copy():
    view = seen(after(board("FUTURE=1:0 ASKS ZAP:1", extra=[nightmare.Card("ASKS", effect=Asks())]), "run"))
    assert (choice("decline ASKS", view), choice("decline FUTURE", view)) == ("pass", "run")


def own_words():
    last = plan.Word("last", "command", "Play the last one.", lambda: plan.Command(lambda _, left: left[-1:]))
    return plan.Vocabulary(
        [last, plan.Word("twice", "command -> command", "The same.", lambda orders: orders)]
    )


def test_opp_is_the_next_player_unless_a_game_says_otherwise():
    vocabulary = plan.Vocabulary([*own_words().words, plan.Word.constant("one", "player", "Seat 1.", 1)])
    assert (
        str(plan.compile_plan("if opp == one then last", vocabulary)(NIGHTMARE_SCENES["player"], None))
        == "player 2"
    )


def test_a_constant_may_be_a_function():
    double = plan.Word.constant("double", "int -> int", "Twice a number.", lambda n: 2 * n)
    compiled = plan.compile_plan("if double 2 == 4 then last", plan.Vocabulary([double, *own_words().words]))
    assert str(compiled(VIEW, random.Random(0))) == "play S"


def test_a_vocabulary_of_ones_own():
    compiled = pickle.loads(pickle.dumps(plan.compile_plan("if odd turn_count then twice last", own_words)))
    assert str(compiled(VIEW, random.Random(0))) == "play S"
    assert compiled.explain(VIEW, random.Random(0)).reasons[0].message() == "last: followed, and decided it"
    with pytest.raises(RulesError, match="malformed"):
        plan.Word("bad", "int ->", "", id)

"""Why a plan chose as it did."""

import functools

import attrs
import pytest

from gameengines import Record, RulesError, bots, celestial, combinator, nightmare, plan, play, to_json
from gameengines.celestial.rules.fighter import changed
from gameengines.celestial.state import view_of
from tests.celestial.fighters import fighter
from tests.helpers import ROOT, mover_view
from tests.plan.probes import VIEW, explained
from tests.plan.test_celestial_words import SCENES, scene
from tests.plan.test_words import COMBINATOR_SCENES, NIGHTMARE_SCENES

DUEL = scene(fighter("B:風剣剣水", "夜鳴き刃,毒牙,斬撃,爆撃,報復,旋風"), fighter())


def after_a_reversal():
    record = Record(combinator.new_game(seed=1, rules=combinator.Rules(reversals=["queue"])))
    while (view := mover_view(record.state)).may_reverse[view.player]:
        record = record.then(view.legal_actions[-1])
    return view


def fates(text, view=DUEL):
    why = explained(text, view)
    return why.decisive and why.decisive.line, [reason.message() for reason in why.reasons]


def test_only_what_changed_the_choice_is_blamed():
    assert fates("forbid 夜鳴き刃;\nforbid 斬撃;") == (
        1,
        ["forbid 夜鳴き刃: followed, and decided it", "forbid 斬撃: followed, but changed nothing"],
    )
    assert fates("forbid 毒牙;\nforbid 夜鳴き刃;") == (
        2,
        ["forbid 毒牙: followed", "forbid 夜鳴き刃: followed, and decided it"],
    )
    assert fates("use 夜鳴き刃") == (None, ["use 夜鳴き刃: followed, but changed nothing"])


def test_the_default_is_stated_when_it_decides():
    assert explained("", SCENES["hold"]).cause() == "by default, release"
    assert explained("", SCENES["hold"]).cause("ja") == "既定の動作（維持を解除する）"
    assert explained("", NIGHTMARE_SCENES["skip"]).cause() == "by default, allow it"
    assert explained("play I;\nplay K").cause() == "by default, the first legal action, as line 1 insists"
    assert (
        explained("forbid I").cause() == "plan 1, line 1: forbid I (then by default, the first action left)"
    )
    assert explained("play K").cause() == "plan 1, line 1: play K"


@pytest.mark.parametrize(
    ("text", "reasons"),
    [
        ("if HP self < 5 then use slash", ["use slash: condition false (HP self is 15)"]),
        (
            "if first and opp == first_to_move then wait",
            ["wait: condition false (first is true, first_to_move is self)"],
        ),
        (
            "if 火 in kinds (current_pattern opp) then wait",
            ["wait: condition false (kinds (current_pattern opp) is [水])"],
        ),
        (
            "let low = HP self < 5; if low then do hold 霧の; wait end",
            ["wait: condition false (low is false)"],
        ),
        ("if at previous_turn first then wait", ["wait: condition false (at previous_turn first is nil)"]),
        (
            "if first then hold 霧の else wait",
            ["wait: not reached, as the condition before it was true (first is true)"],
        ),
        (
            "if second then wait else use 斬撃",
            ["wait: condition false (second is false)", "use 斬撃: followed, and decided it"],
        ),
        (r"each (\s -> if is_heal s then use s) [斬撃]", ["use s: condition false (is_heal s is false)"]),
        ("each use (skills opp)", ["each use (skills opp): gave no command (an empty list, or nil)"]),
        ("use (nth 3 (skills self))", ["use 斬撃: followed, and decided it"]),
        ("use 斬撃;\nwait", ["use 斬撃: followed, and decided it", "wait: overruled by line 1"]),
        (
            "use 斬撃;\n====\nforbid 斬撃",
            ["use 斬撃: followed, and decided it", "forbid 斬撃: overruled by line 1"],
        ),
        ("stop\n====\nwait; hold 霧の", ["stop: followed", "wait: overruled by 'stop' in line 1"]),
        ("use blast", ["use blast: impossible: pattern B has no 火"]),
        ("use whirlwind", ["use whirlwind: impossible: pattern B has too few 風"]),
        ("save_for blast", ["save_for blast: impossible: pattern B has no 火"]),
        ("use solace", ["use solace: impossible: the sheet does not have it"]),
        ("use reprisal", ["use reprisal: impossible: it is passive"]),
        ("prefer (const false)", ["prefer (const false): impossible: no legal action fits it"]),
        ("avoid (const true)", ["avoid (const true): impossible: it would drop all the actions, or none"]),
        (
            r"prefer (\a -> chance 0 2)",
            [r"prefer (\a -> chance 0 2): impossible: no action that was left passed its test"],
        ),
        ('if false then hold 霧の; pattern "B"; forbid 爆撃; if second then forbid 爆撃; answer 報復', []),
    ],
)
def test_what_became_of_each_command(text, reasons):
    assert fates(text)[1] == reasons


def ailing(**ailment):
    one, other = DUEL.board.fighters
    one = changed(one, slots=(*one.slots[:3], attrs.evolve(one.slots[3], **ailment), *one.slots[4:]))
    return view_of(attrs.evolve(DUEL.board, fighters=(one, other)), 0)


@pytest.mark.parametrize(
    ("view", "text", "why"),
    [
        (ailing(bound=True), "use 爆撃", "its slot has Bind"),
        (ailing(lost=True), "use 爆撃", "its slot is lost"),
        (SCENES["turn 3"], "use 斬撃", "pattern A has too few 剣 left free"),
        (SCENES["again"], "answer 報復", "it has already answered this"),
        (SCENES["countered"], "answer 安らぎ", "it is not passive"),
        (SCENES["doom used"], "answer 霧の防壁", "it does not react to オルゴーの滅びの呪文"),
        (SCENES["aim"], "aim 空圧 is_lost", "no panel on offer passes its test"),
        (SCENES["aim_slot"], "aim_slot 火炎縛 is_bound", "no slot on offer passes its test"),
        (SCENES["pattern"], 'pattern "{Z}"', "the sheet has no such pattern"),
        (NIGHTMARE_SCENES["claim"], "claim WORM", "no WORM is vacant"),
        (NIGHTMARE_SCENES["bit"], "target_bit (const false)", "no target passes its test"),
        (COMBINATOR_SCENES["later"], "play K", "you hold no K"),
        (VIEW, "reverse_queue", "these rules do not allow it"),
        (after_a_reversal(), "reverse_queue", "you have no such reversal left"),
    ],
)
def test_why_a_command_is_impossible(view, text, why):
    (reason,) = explained(text, view).reasons
    assert (reason.status, reason.message()) == ("impossible", f"{text}: impossible: {why}")


def test_a_command_is_overruled_by_the_line_that_took_its_last_action():
    (*_, reason) = explained("forbid I;\nforbid T;\nforbid K;\nplay T").reasons
    assert (reason.line, reason.status, reason.by, reason.message("ja")) == (
        4,
        "overruled",
        2,
        "play T：2行目が優先",
    )


_SAMPLE = nightmare.compile_plan((ROOT / "docs/examples/nightmare.plan").read_text(encoding="utf-8"))


@pytest.mark.parametrize("lang", ["en", "ja"])
def test_a_log_gains_the_reasons_of_the_seats_that_have_plans(lang):
    players = [bots.uniform, _SAMPLE, bots.first]
    record = play(nightmare.new_game(seed=1, rules=nightmare.Rules(players=3)), players, seed=1)
    lines = plan.explain(record, players, seed=1, lang=lang, names=["Ann", "Bob", "Cy"]).splitlines()
    assert [line for line in lines if line[0] != ">"] == record.log(lang, ["Ann", "Bob", "Cy"]).splitlines()
    choices = [line for line in lines if line[0] == ">" and line[2] != " "]
    assert len(choices) == sum(step.player == 1 for step in record.steps())
    assert all(line.startswith("> Bob: ") for line in choices)
    "\n".join(lines).encode("cp932")


def test_a_forced_move_is_explained_if_the_plan_had_a_say_in_it():
    players = [combinator.compile_plan("forbid S"), combinator.compile_plan("")]
    record = play(combinator.from_position(("S", "K")), players, seed=0)
    lines = plan.explain(record, players, seed=0).splitlines()
    assert [line.partition(" ← ")[2] for line in lines if line[0] == ">"] == ["the only legal action"]


def test_other_plans_cannot_explain_a_record():
    record = play(combinator.from_position(("IS", "KT")), [bots.first] * 2, seed=0)
    with pytest.raises(RulesError, match="did not play"):
        plan.explain(record, [combinator.compile_plan("play S"), None], seed=0)
    with pytest.raises(RulesError, match="one for each seat"):
        plan.explain(record, [None], seed=0)


def test_usage_counts_each_line_and_names_those_that_never_acted():
    text = (
        "use solace;\nif HP self < 0 then wait;\n# a note\nuse blast;\nuse slash;\nlet x = 1;\nhold mist_wall"
    )
    a, b = fighter("剣水", "斬撃,安らぎ,爆撃", text), fighter(vitality=50)
    start = functools.partial(celestial.new_game, a, b, rules=celestial.Rules(final_turn=15))
    counts = plan.usage(start, [a.plans, bots.first], games=2, seed=0)
    # In each of 15 turns: first solace, although slash is above it; then slash, which is the default.
    assert [attrs.astuple(row)[:2] + attrs.astuple(row)[3:] for row in counts.rows] == [
        (0, 1, 30, 0, 0, 30, 0),
        (0, 2, 0, 0, 60, 0, 0),
        (0, 4, 0, 0, 0, 60, 0),
        (0, 5, 0, 30, 0, 0, 30),
        (0, 7, 0, 0, 0, 0, 0),
    ]
    assert str(counts).splitlines()[-1] == "Lines that never acted: 2, 4, 5, 7"
    assert counts.table("ja", ["甲", "乙"]).startswith("甲（2試合）：\n行  採用")
    assert to_json(counts)["rows"][0]["text"] == "use solace;"

"""Special panels, dark skills and abilities, beyond the recorded rulings."""

import attrs
import pytest
from hypothesis import given, settings

from gameengines import RulesError, SheetError, Text, celestial, dumps, loads
from gameengines.celestial import SPEC, Rules, check_build, check_sheet, ops, parse_character, templates
from gameengines.celestial.match.work import MAX_WORK
from gameengines.celestial.trials import allowed_skills
from tests.celestial.fighters import characters, fight, fighter, match
from tests.helpers import after, events, legal, mover_view

HEAD = "体力/神経反射/知力: 4/3/2\nパターン: 剣剣\nスキル: 斬撃\n"


def hp(record):
    return mover_view(record.state).scores


def codes(problems):
    return [problem.code for problem in problems]


def test_the_champion_wins_the_final_by_its_own_plans():
    boss = fighter("A:風地風地風地風地、B:水水水地地地風風", "陥穽", 'pattern "B"', 9, abilities="黄金の肉体")
    record = fight(celestial.famous()["撃鉄"], boss, [5, 3])
    champion = [step.state.board.scores[0] for step in record.steps()]
    assert [*dict.fromkeys(champion)] == [55, 52, 49, 46, 27, 9]
    assert ([hit.damage for hit in events(record, "hit")], record.outcome.winner) == ([48], 0)


@pytest.mark.parametrize(
    ("a", "b", "actions", "expected"),
    [
        # Each shield shares by itself, and each share is doubled twice: 3 dealt, and 2 x 12 taken.
        (fighter("地地剣", "成し、斬撃", vitality=9), fighter(), "use 1, use 1, use 2", (21, 12)),
        # A share is not shared back. The blow is (3 - 2) x 2, and its share 2 x 2.
        (fighter("地", "成し"), fighter("地剣", "成し、斬撃"), "use 1, use 1, use 2", (13, 11)),
        # 刃 starts used, so ヒュドラ frees it. It adds to the blow, and not to the recoil.
        (fighter("火刃", "ヒュドラ、黒の槍"), fighter(), "use 1, use 2", (7, 9)),
        # Nothing reduces 岩穿ちの剣.
        (fighter("水地剣", "岩穿"), fighter("壌壌", abilities="黄金の肉体"), "use 1", (15, 10)),
        (fighter("剣", "斬撃"), fighter("壌水", abilities="黄金の肉体"), "use 1", (15, 14)),
        # An unused 壌 stops 炎's damage, but not one that pays beside it.
        (fighter("炎壌", "炸撃"), fighter(), "use 1", (15, 13)),
        (fighter("炎壌", "焦熱"), fighter(), "use 1", (14, 15)),
        # 炎's damage is doubled and shared: 1 x 2, and then 2 x 2.
        (fighter("地", "成し"), fighter("地炎", "成し、焦熱、血色、炸撃"), "use 1, use 1, use 4", (11, 13)),
        # 黄金の肉体 reduces a recoil, and not 炎's damage.
        (fighter("炎剣", "黒の槍、炸撃", abilities="黄金の肉体"), fighter(), "use 1, use 2", (10, 8)),
        # Each ヒュドラ hurts anew, and 壌 reduces none of it: 3 for the second, then 6 for 斬撃.
        (fighter("火剣壌", "ヒュドラ、斬撃"), fighter(), "use 1, use 1, use 2", (6, 12)),
        # A hold remembers its two 刃: each counterattack is 4 + 2.
        (fighter("火刃刃", "ヒュドラ、沙羅"), fighter("剣", "斬撃"), "use 1, use 2, end, use 1", (6, 3)),
        # 修復 answers by 淵, and heals after the blow: 15 - 3 + 3.
        (fighter("剣", "斬撃"), fighter("淵地", "修復"), "use 1, use 1", (15, 15)),
        # 報復 cannot answer what 嵐 paid for.
        (fighter("嵐剣", "夜鳴き刃"), fighter("地", "報復"), "use 1", (15, 11)),
        # 楽園の抱擁 answers 空圧, which still takes effect first. Its 淵 heals the opponent.
        (fighter("炎風", "炸撃、空圧"), fighter("火淵地剣", "楽園"), "use 1, pass, use 2, use 1", (15, 15)),
    ],
)
def test_damage_and_healing(a, b, actions, expected):
    assert hp(after(match(a, b), "begin", *actions.split(", "))) == expected


def test_insight_picks_in_public_before_an_answer_and_holds_in_answer():
    yoi = fighter("A:水、B:剣剣", "沙羅双樹", abilities="絶対心眼")
    record = after(match(fighter("剣", "斬撃"), yoi), "begin", "pattern A", "use 1", "pattern A")
    view = record.view(1)
    assert (view.question, view.attack.damage) == ("pattern", 3)
    assert celestial.prompt(view).endswith("pick a pattern, before you answer 斬撃 (slash).")
    record = after(record, "pattern B")
    assert (record.view(0).fighters[1].current, legal(record)) == (1, ["use 1", "pass"])
    assert hp(after(record, "use 1")) == (7, 12)


def test_hydra_lasts_for_one_turn():
    record = fight(
        fighter("火", "ヒュドラ", "if times_in_force self ヒュドラ > 0 then wait"),
        fighter(),
        rules=Rules(turn_limit=2),
    )
    assert (len(events(record, "refreshed")), events(record, "hurt")) == (8, [])


@pytest.mark.parametrize(
    ("options", "hero", "reason"),
    [
        ({}, fighter("火", "ヒュドラ", vitality=999, abilities="地母神の直系"), "work_limit"),
        ({"skills": {"hydra_voltage": {"hurt": 0}}}, fighter("火", "ヒュドラ"), "work_limit"),
        ({}, fighter("地" * 63 + "剣", "成し、斬撃", vitality=999), "defeat"),
    ],
)
def test_loops_and_stacked_doubling_stay_within_the_limits(options, hero, reason):
    record = fight(hero, fighter(), rules=SPEC.variant(options))
    assert record.outcome.reason == reason
    assert record.state.board.work < 1.01 * MAX_WORK
    assert min(record.outcome.scores) > -(10**9)


@settings(max_examples=15)
@given(characters(), characters())
def test_the_fast_path_equals_battle(a, b):
    rules = Rules(turn_limit=4)
    for seed in range(3):
        record = celestial.battle(a, b, seed=seed, rules=rules)
        assert SPEC.game.simulate(record.start, [a.plans, b.plans], seed) in (
            None,
            (record.outcome, record.ply),
        )


def test_an_encoding_grows_only_for_characters_that_need_it():
    basic, late = SPEC.encoding(), SPEC.encoding({"characters": ["Duelist", HEAD.replace("剣剣", "刃刃")]})
    plain, special = (celestial.view(match(fighter(row), fighter()).state, 0) for row in ("火", "炎"))
    assert late.observe(plain) != late.observe(special)
    with pytest.raises(RulesError, match="plainer"):
        basic.observe(special)


def test_each_round_opens_what_it_did():
    hero = fighter("炎火", "ヒュドラ", vitality=4)
    found = [codes(check_build(hero, rules=Rules().in_round(number))) for number in (5, 6, 7)]
    assert found == [["dark_skill", "special_panel"], ["dark_skill"], []]
    assert codes(check_build(hero)) == found[0]
    assert (
        check_build(hero, rules=SPEC.variant({"special_panels_from": 1, "dark_skills": True}).in_round(1))
        == ()
    )
    assert codes(check_build(fighter(vitality=4, abilities="insight"), rules=Rules().in_round(9))) == [
        "ability"
    ]
    assert [len(allowed_skills(rules)) for rules in (Rules(), Rules().in_round(7))] == [35, 40]


@pytest.mark.parametrize(("row", "reflexes", "cost"), [("火火炎", 3, 1), ("火炎", 2, 1), ("火炎炎", 3, 2)])
def test_a_special_panel_is_a_rewrite_unless_it_is_new(row, reflexes, cost):
    before, grown = fighter("火火", reflexes=2), fighter(row, reflexes=reflexes)
    found = [
        celestial.check_growth(before, grown, points=n, rules=Rules().in_round(6)) for n in (cost - 1, cost)
    ]
    assert [*map(codes, found)] == [["too_costly"], []]


@pytest.mark.parametrize(
    ("text", "abilities", "left_out"),
    [
        ("特殊能力: 黄金の肉体、絶対心眼", ["golden_body", "insight"], 0),
        ("Abilities: Golden Body", ["golden_body"], 0),
        ("## 特殊能力\n- 地母神の直系\n- 【絶対心眼】\n\nプラン:\nwait;", ["earth_born", "insight"], 0),
        ("| Abilities | insight |", ["insight"], 0),
        ("特殊能力: 黄金の肉体、飛行", ["golden_body"], 1),
        ("特殊能力: 空を飛べる", [], 1),
        ("特殊能力:\n絶対に負けない心。\n特殊能力: なし", [], 3),
    ],
)
def test_a_sheet_lists_abilities_and_may_have_a_line_of_its_own(text, abilities, left_out):
    assert [each.english for each in parse_character(HEAD + text).abilities] == abilities
    assert codes(check_sheet(HEAD + text)).count("left_out") == left_out


def test_a_form_refuses_an_unknown_ability():
    with pytest.raises(SheetError, match="Did you mean '黄金の肉体'"):
        fighter(abilities="黄金の肉休")


@pytest.mark.parametrize(
    ("typed", "read"),
    [
        ("flame fire blade", "A:炎火刃"),
        ("攻め 炎×2 刃", "攻め:炎炎刃"),
        ("[Blade] sword sword", "Blade:剣剣"),
        ("Blade\nsword", "Blade:剣"),
        ("blade", "A:刃"),
    ],
)
def test_special_panels_as_they_are_typed(typed, read):
    assert str(fighter(typed).patterns[0]) == read


@pytest.mark.parametrize("lang", ["en", "ja"])
@pytest.mark.parametrize("name", ["Yoi", "カスミスト", "撃鉄"])
def test_the_famous_are_sheets_by_name_but_no_presets(name, lang):
    character = celestial.famous()[name]
    assert SPEC.game.is_sheet(name)
    assert SPEC.game.entrant(Rules(), name).character == character
    assert name not in celestial.presets()
    assert "Niv-Mizzet" in character.background
    assert parse_character(celestial.format_character(character, lang=lang)) == character


def test_menus_and_warnings_know_what_a_trait_allows():
    healer, yoi = fighter("淵", "安らぎ"), fighter("剣剣", "沙羅双樹", abilities="絶対心眼")
    warned = [
        codes(celestial.compile_plan(plan, character=who).warnings)
        for plan, who in (("answer 安らぎ", healer), ("answer 沙羅", yoi), ("use 沙羅", yoi))
    ]
    assert warned == [[], [], ["never_acts"]]
    filled = templates.fill({"template": "pay_special", "holes": ["安らぎ", "淵"]}, character=healer)
    assert filled.text == "pay 安らぎ (of_special 淵);"
    assert templates.reopen(filled.text, character=healer) == (filled,)


def test_a_picture_tells_a_special_panel_by_more_than_its_colour():
    plain, special = (celestial.to_svg(match(fighter(row), fighter()).view(None)) for row in ("火", "炎"))
    assert special.count("<rect") == plain.count("<rect") + 1


def test_a_rules_file_changes_and_adds_panels_and_abilities():
    rules = SPEC.variant(
        {
            "panel_kinds": {
                "soil": {"reduce": 2},
                "氷": {"english": "ice", "base": "water", "traits": [{"type": "Armour", "reduce": 1}]},
            },
            "abilities": {"巨体": {"traits": [{"type": "MultiplyHP", "times": 2}]}},
        }
    )
    giant = fighter("ice soil", abilities="巨体", rules=rules)
    record = after(match(fighter("地剣", "イアテム"), giant, rules=rules), "begin", "use 1")
    assert (str(giant.patterns[0]), hp(record)) == ("A:氷壌", (15, 28))
    assert loads(dumps(record)) == record
    assert parse_character(celestial.format_character(giant), rules=rules) == giant
    with pytest.raises(RulesError, match="panels"):
        match(fighter(), attrs.evolve(giant, abilities=()))


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        ({"panel_kinds": {"氷": {"traits": []}}}, "needs a base"),
        ({"panel_kinds": {"火": {"base": "火", "traits": []}}}, "one kanji"),
        ({"abilities": {"不死": {"traits": [{"type": "Undying"}]}}}, "fit 'ability'"),
        ({"abilities": {"insight": {"reduce": 1}}}, "abilities.insight.reduce"),
        ({"abilities": {"flame": {"traits": []}}}, "flame"),
    ],
)
def test_a_mistake_in_a_panel_or_an_ability_is_named(options, cause):
    with pytest.raises(RulesError, match=cause):
        SPEC.variant(options)


@attrs.frozen
class Witness(ops.Trait):
    """Rolls a die at each hook, so that the log shows their order."""

    says = Text("")

    def on_used(self, match, bearer):
        match.roll(bearer.player, f"used {bearer.cause}")

    def on_pattern(self, match, bearer):
        match.roll(bearer.player, f"pattern {bearer.cause}")

    def after_damage(self, match, bearer, victim, damage):
        match.roll(bearer.player, f"damage {bearer.cause}")


def test_hooks_run_in_the_stated_order():
    rules = Rules(
        panel_kinds=[ops.PanelKind(name, name, "火", traits=[Witness()]) for name in "甲乙"],
        abilities=[ops.Ability("眼", "eye", traits=[Witness()])],
    )
    hero = fighter("A:水、B:乙甲", "爆撃", abilities="眼", rules=rules)
    record = after(match(hero, fighter(), rules=rules), "begin", "pattern B", "use 1", "panel 1")
    assert [roll.purpose for roll in events(record, "rolled") if roll.purpose != "initiative"] == [
        *("pattern 眼", "pattern 乙", "pattern 甲"),
        *("used 甲", "used 乙", "used 眼", "used 眼"),
        *("damage 眼", "damage 乙", "damage 甲"),
    ]
    assert loads(dumps(record), types=[Witness]) == record


TWO_DAMAGE = {"cost": "火", "effect": [{"type": "Damage", "damage": 2}]}


@pytest.mark.parametrize(
    ("changes", "name", "cost", "text", "is_dark"),
    [
        # Release 0.3 could read these, and they mean what they did.
        ({"hydra_voltage": {"damage": 7}}, "hydra_voltage", "火地剣", "7 damage; the opponent", False),
        ({"ヒュドラボルテージ": {"cost": "剣"}}, "hydra_voltage", "剣", "5 damage; the opponent", False),
        ({"ヒュドラボルテージ": TWO_DAMAGE}, "hydra_voltage", "火", "2 damage", False),
        ({"成し得ぬ盾": TWO_DAMAGE}, "成し得ぬ盾", "火", "2 damage", False),
        ({"槍": TWO_DAMAGE | {"english": "black_spear"}}, "black_spear", "火", "2 damage", False),
        # It could not read these.
        ({"hydra_voltage": {"hurt": 1}}, "hydra_voltage", "火", "the user's used panels", True),
        ({"hydra_voltage": {"cost": "剣", "dark": True}}, "hydra_voltage", "剣", "the user's used", True),
        ({"hydra_voltage": {"effect": [{"type": "Refresh"}]}}, "hydra_voltage", "火", "the user's", True),
        ({"黒の槍": {"cost": "火"}}, "black_spear", "火", "5 damage", True),
        ({"黒の槍": TWO_DAMAGE | {"dark": True}}, "black_spear", "火", "2 damage", True),
    ],
)
def test_a_rules_file_that_uses_a_dark_skills_name(changes, name, cost, text, is_dark):
    rules = SPEC.variant({"skills": changes})
    skill = rules.skill(name)
    assert (skill.cost, skill.text()[: len(text)], skill.dark) == (cost, text, is_dark)
    assert not skill.while_held
    warned = any("dark = true" in problem.message() for problem in SPEC.game.warnings(rules))
    assert warned == (name == "hydra_voltage" and not is_dark)
    record = fight(fighter("火地剣", name, rules=rules), fighter(vitality=2), rules=rules)
    assert loads(dumps(record)) == record


@pytest.mark.parametrize(
    ("typed", "read", "is_unclear"),
    [
        ("Blade sword sword", "Blade:剣剣", True),
        ("A: fire, flame. fire", "A:火 flame:火", True),
        ("FireBlade\tsword sword", "FireBlade:剣剣", True),
        ("Blade: sword sword", "Blade:剣剣", False),
        ("A: blade sword", "A:刃剣", False),
        ("blade blade sword", "A:刃刃剣", False),
        ("blade sword, fire flame", "A:刃剣 B:火炎", False),
    ],
)
def test_a_pattern_may_have_a_special_panels_english_name(typed, read, is_unclear):
    sheet = HEAD.replace("剣剣", typed)
    assert " ".join(map(str, parse_character(sheet).patterns)) == read
    assert ("unclear_pattern_name" in codes(check_sheet(sheet))) == is_unclear


def test_a_form_tells_a_name_from_a_panel_by_its_capital():
    assert [str(fighter(typed).patterns[0]) for typed in ("Blade sword", "blade sword")] == [
        "Blade:剣",
        "A:刃剣",
    ]


@pytest.mark.parametrize(
    ("patterns", "line"),
    [
        ("剣剣水、火", "A: sword sword water, B: fire"),
        ("fire:風、Blade2:地地、x:剣", "fire: wind, Blade2: earth earth, x: sword"),
        ("攻め:剣", "攻め:剣"),
        ("刃火", "A:刃火"),
    ],
)
def test_an_english_sheet_has_its_panels_in_words(patterns, line):
    character = fighter(patterns, "斬撃")
    sheet = celestial.format_character(character, lang="en")
    assert f"Patterns: {line}\n" in sheet
    assert parse_character(sheet) == character


def test_the_champion_by_name_draws_no_warning():
    assert not SPEC.game.entrant(Rules(), "撃鉄").warnings


@pytest.mark.parametrize("name", ["slash", "shock_ward", "hydra_voltage"])
def test_a_sword_stays_one_when_only_its_cost_is_changed(name):
    assert "sword" in Rules(skills={name: {"cost": "火"}}).skill(name).tags
    tags = ["hold" if name == "shock_ward" else "attack"]
    assert "sword" not in Rules(skills={name: {"cost": "火", "tags": tags}}).skill(name).tags


def test_a_threat_counts_doubling_in_its_multiplier():
    target = fighter("地", "報復", abilities="地母神の直系")
    view = after(match(fighter("剣", "斬撃"), target), "begin", "use 1").view(1)
    assert (view.attack.damage, view.attack.multiplier) == (3, 2)


def test_the_reference_has_special_panels_and_abilities():
    panels, abilities = Rules().appendices().values()
    assert [(item.name, item.badge) for item in panels][-1] == ("刃", "剣")
    assert abilities[1].text.en == "each attack and counterattack on its owner is reduced by 1"

"""Every skill, special panel and ability, one entry each.

The skills are the rulebook's 35 by level, the one boss's skill that tcgsim had, and the five dark skills.
"""

from __future__ import annotations

from typing import Any

from gameengines.celestial.rules import operations as ops
from gameengines.celestial.rules.skill import Skill

_TWO_IN_THREE, _ONE_IN_THREE = 3, 5  # the lowest roll that succeeds


def _skill(names: str, cost: str, tags: str, **parts: Any) -> Skill:
    """`names` are the Japanese name, the English one, and the rulebook's reading."""
    name, english, *aliases = names.split()
    return Skill(name, english, cost, tags.split(), aliases=aliases, cost_from="D", effect_from="D", **parts)


# fmt: off
SKILLS = (
    _skill("炸撃 burst ファイアクラッカー", "火", "attack",
           effect=[ops.RollDamage(low=1, high=2)]),
    _skill("安らぎ solace レスト", "水", "heal",
           effect=[ops.Heal(2)]),
    _skill("空圧 pressure プレシャライズ", "風", "disrupt",
           effect=[ops.Exhaust()]),
    _skill("報復 reprisal アベンジャー", "地", "passive defence counter",
           trigger="sword", reaction=[ops.Reduce(3), ops.Counter(1)]),
    _skill("斬撃 slash スラッシュ", "剣", "attack",
           effect=[ops.Damage(3)]),

    _skill("爆撃 blast イラプション", "火火", "attack",
           effect=[ops.Damage(4)]),
    _skill("火炎縛 flame_bind フレイムバインド", "火水", "attack ailment",
           effect=[ops.Damage(2), ops.Afflict(["bind"], "slot", _TWO_IN_THREE, only=["sword"])]),
    _skill("灼熱波 scorch_wave ヒートウェイブ", "火風", "attack ailment",
           effect=[ops.Damage(2), ops.Afflict(["bind"], "plan", _TWO_IN_THREE)]),
    _skill("焦熱の外套 fiery_cloak ファイアリークローク", "火地", "hold defence counter",
           trigger="fire_or_sword", reaction=[ops.Reduce(1, against="火"), ops.Counter(3, against="sword")]),
    _skill("草薙の剣 kusanagi くさなぎのけん", "火剣", "passive defence counter",
           trigger="fire", reaction=[ops.Divide(2), ops.Deflect(), ops.Counter(2)]),
    _skill("水変化 water_form アクアフォーム", "水水", "passive defence heal",
           trigger="sword", reaction=[ops.Nullify(), ops.Mend(2)]),
    _skill("霧の防壁 mist_wall シールドミスト", "水風", "passive defence hold",
           trigger="attack_or_counter", reaction=[ops.Divide(2)]),
    _skill("修復 restore レストア", "水地", "heal",
           effect=[ops.Heal(5), ops.Cure()]),
    _skill("毒牙 poison_fang ポイゾナスファング", "水剣", "attack ailment",
           effect=[ops.Damage(3), ops.Afflict(["poison"], "panel", _TWO_IN_THREE)]),
    _skill("旋風 whirlwind ワールウィンド", "風風", "attack disrupt",
           effect=[ops.Damage(1), ops.RollPanel()]),
    _skill("陥穽 pitfall スキルエンスネア", "風地", "passive disrupt",
           trigger="use", reaction=[ops.Snare()]),
    _skill("夜鳴き刃 night_blade ナイトシュリーカー", "風剣", "attack ailment",
           effect=[ops.Damage(4), ops.Afflict(["confuse"], "panel", _TWO_IN_THREE)]),
    _skill("生命吸収 life_drain ドレインライフ", "地地", "attack heal",
           effect=[ops.Overpower(least=1), ops.Drain()]),
    _skill("イアテムの呪いの剣 cursed_sword イア＝テムの呪いの剣", "地剣", "attack ailment",
           effect=[ops.Damage(5), ops.Afflict(["bind"], "slot", _ONE_IN_THREE, only=["magic"])]),
    _skill("沙羅双樹 sal_tree さらそうじゅ", "剣剣", "hold counter",
           while_held=[ops.Undying()], trigger="sword", reaction=[ops.CounterTwice(4)]),

    _skill("オルゴーの滅びの呪文 doom_spell オルガンローデ", "火水風", "attack hold",
           while_held=[ops.Swell(growth=2)]),
    _skill("楽園の抱擁 paradise レストロオセ", "火水地", "heal",
           effect=[ops.Heal(10), ops.Restore()]),
    _skill("狂乱爪 frenzy_claw デリリウムクロウ", "火水剣", "attack ailment",
           effect=[ops.Damage(4), ops.Afflict(["poison", "confuse", "bind"], "panel", _TWO_IN_THREE)]),
    _skill("炎天使 flame_angel エンジェルファイア", "火風地", "hold defence boost",
           while_held=[ops.Empower(vitality=3, bonus=2, only="sword")],
           trigger="sword", reaction=[ops.Reduce(2)]),
    _skill("災厄の剣 calamity_sword レーヴァテイン", "火風剣", "attack disrupt",
           effect=[ops.Damage(9), ops.LoseBound(), ops.Damage(9, to="self")]),
    _skill("貪る炎 ravenous_flame フレイムデヴォアラー", "火地剣", "attack heal",
           effect=[ops.Damage(6), ops.Drain()]),
    _skill("シャルマキヒュの凍視 frozen_gaze シャルマキヒュのとうし", "水風地", "passive disrupt",
           trigger="use", reaction=[ops.Freeze()]),
    _skill("嵐の運び手 stormbringer ストームブリンガー", "水風剣", "attack disrupt",
           effect=[ops.Damage(5), ops.Wither(1)]),
    _skill("岩穿ちの剣 rock_piercer いわうがちのけん", "水地剣", "attack",
           effect=[ops.Pierce(5)]),
    _skill("風蝕刃 weathering_blade ウェザーリングブレード", "風地剣", "attack ailment",
           effect=[ops.Damage(3), ops.Afflict(["weaken"], "slot", _TWO_IN_THREE,
                                              only=["attack", "counter", "defence", "heal"])]),
    _skill("炎上 blaze フラッシュファイア", "火火火", "disrupt",
           effect=[ops.ConvertAll("火")]),
    _skill("水鏡の盾 mirror_shield リフレクション", "水水水", "passive defence counter",
           trigger="attack_or_counter", reaction=[ops.Reflect()]),
    _skill("静謐 serenity サイレンス", "風風風", "passive disrupt",
           trigger="magic_use", reaction=[ops.Cancel("bind")]),
    _skill("キュトスの羊膜 amnion キュトスのようまく", "地地地", "passive defence hold",
           trigger="attack_or_counter", reaction=[ops.Cap(1)]),
    _skill("暗殺 assassination カットスロート", "剣剣剣", "attack",
           effect=[ops.Ambush(2)]),

    _skill("崩れゆく聖域 crumbling_sanctuary パラダイス・ロスト", "火地", "disrupt hold",
           while_held=[ops.Crumble()], boss=True),

    _skill("ヒュドラボルテージ hydra_voltage", "火", "boost",
           effect=[ops.Refresh(), ops.Overheat(3)], dark=True),
    _skill("血色の戦場旗 blood_banner", "水", "heal",
           effect=[ops.Heal(7), ops.Wither(1, to="self")], dark=True),
    _skill("氷血のコルセスカ ice_corsesca", "風", "passive disrupt",
           trigger="use", reaction=[ops.Cancel(), ops.Strain()], dark=True),
    _skill("成し得ぬ盾 impossible_shield", "地", "hold defence",
           while_held=[ops.MultiplyDamage(2), ops.ShareDamage()],
           trigger="attack_or_counter", reaction=[ops.Reduce(2)], dark=True),
    _skill("黒の槍 black_spear", "剣", "attack",
           effect=[ops.Damage(5), ops.Damage(5, to="self")], dark=True),
)

# When several panels become used at once, their kinds act in this order.
PANEL_KINDS = (
    ops.PanelKind("炎", "flame", "火", traits=[ops.Ward(), ops.HurtWhenUsed(1)]),
    ops.PanelKind("淵", "abyss", "水", traits=[ops.AlsoAnswer("heal", "attack_or_counter"),
                                               ops.AlsoAnswer("楽園の抱擁", "disrupt_action"),
                                               ops.HealWhenUsed(2, to="opponent")]),
    ops.PanelKind("嵐", "tempest", "風", traits=[ops.BarAnswers(), ops.ExhaustOnChange()]),
    ops.PanelKind("壌", "soil", "地", traits=[ops.Cushion(1), ops.SnareWhenUsed()]),
    ops.PanelKind("刃", "blade", "剣", traits=[ops.Sharpen(1), ops.StartsUsed()]),
)

ABILITIES = (
    ops.Ability("地母神の直系", "earth_born", traits=[ops.MultiplyHP(20), ops.MultiplyDamage(2)]),
    ops.Ability("黄金の肉体", "golden_body", traits=[ops.Armour(1)]),
    ops.Ability("絶対心眼", "insight", traits=[ops.HoldsAnswer(), ops.Repick()]),
)

# These two were ours, and are not in the game. A sheet that names one still plays, but no list offers them.
RETIRED = (
    Skill("煉獄炎", "purgatory", "火風", ["attack"], cost_from="R", effect_from="O",
          effect=[ops.Damage(3), ops.Afflict(["confuse"], "panel")]),
    Skill("感電結界", "shock_ward", "剣地", ["hold"], cost_from="R", effect_from="O",
          trigger="sword", reaction=[ops.Counter(2)]),
)

# A start of a name that meant one skill goes on meaning it, so the skills that were added to ours yield.
ADDED_LAST = {"血色の戦場旗", "氷血のコルセスカ", "成し得ぬ盾", "黒の槍"}
ADDED = {"灼熱波", "焦熱の外套", "毒牙", "狂乱爪", "貪る炎", "シャルマキヒュの凍視", "嵐の運び手",
         "岩穿ちの剣", "風蝕刃", *ADDED_LAST}
# fmt: on

"""Ready-made characters of our own. Each is a legal tournament build."""

from __future__ import annotations

import functools
from typing import Any, Literal, TypeAlias

import attrs

from gameengines.celestial.sheets.character import Character, parse_character
from gameengines.core.typed import fold

PresetName: TypeAlias = Literal[
    "Duelist",
    "Assassin",
    "Pyromancer",
    "Doomsayer",
    "Bulwark",
    "Mirror",
    "Trickster",
    "Revenant",
    "Wrecker",
    "Warden",
]
_JAPANESE: dict[PresetName, str] = {
    "Duelist": "決闘者",
    "Assassin": "暗殺者",
    "Pyromancer": "炎術師",
    "Doomsayer": "滅びの預言者",
    "Bulwark": "鉄壁",
    "Mirror": "鏡使い",
    "Trickster": "奇術師",
    "Revenant": "亡者",
    "Wrecker": "壊し屋",
    "Warden": "番人",
}
_MAX_TYPED = 40


def presets() -> dict[str, Character]:
    """Ten characters with commented plans, to fight or to copy.

    The keys are their English names. A Japanese name finds its character too.

    Example:
        >>> from gameengines import celestial
        >>> celestial.presets()["暗殺者"].name
        'Assassin'
    """
    return _Presets({name: preset(name) for name in _JAPANESE})


def preset_named(text: object) -> PresetName | None:
    """The preset that has this name in either language, whatever its case and width."""
    if isinstance(text, str) and len(text) <= _MAX_TYPED:
        for name, japanese in _JAPANESE.items():
            if fold(text) in (name.casefold(), japanese):
                return name
    return None


@functools.cache
def preset(name: PresetName) -> Character:
    character = parse_character(f"名前: {name}{_SHEETS[name]}")
    return attrs.evolve(character, japanese_name=_JAPANESE[name])


class _Presets(dict[str, Character]):
    def __missing__(self, name: str) -> Character:
        if name not in self:
            raise KeyError(name)
        return self[str(preset_named(name))]

    def __contains__(self, name: object) -> bool:
        return super().__contains__(name) or super().__contains__(preset_named(name))

    def get(self, name: str, default: Any = None, /) -> Any:
        return self[name] if name in self else default  # noqa: SIM401 - this is `get`


_SHEETS: dict[PresetName, str] = {
    "Duelist": r"""
体力/神経反射/知力: 4/3/2
スキルパターン: A:風剣剣、B:剣剣地
スキル: 夜鳴き刃、斬撃、イアテムの呪いの剣、報復
プラン:
# Bring 報復 only against swords. 相手に剣の攻撃があるときだけ報復を構える。
if any (\s -> is_sword s and is_attack s) (skills opp) then pattern "B";
====
# Take a panel that a ready passive needs. 相手の受動スキルのパネルを奪う。
each (\s -> aim 夜鳴き刃 (\p -> kind p in cost s)) (filter is_passive (skills_ready opp));
# Against a wall, one heavy blow beats two light ones. 羊膜には重い一撃を。
if has_skill opp キュトス then use イアテム;
""",
    "Assassin": r"""
体力/神経反射/知力: 3/5/1
スキルパターン: A:風風剣剣剣
スキル: 空圧、暗殺、斬撃
プラン:
# Disarm the defence, then strike once. 守りを崩してから一撃で仕留める。
each (\s -> aim 空圧 (\p -> kind p in cost s)) (filter is_passive (skills_ready opp));
# If one answer could still stop it all, make three small cuts. 止められそうなら斬撃で削る。
if ready opp 水鏡の盾 or ready opp 水変化 or ready opp 陥穽 then forbid 暗殺;
""",
    "Pyromancer": r"""
体力/神経反射/知力: 4/4/1
スキルパターン: A:火火火地
スキル: 炎上、爆撃、炸撃
プラン:
# Set fire for good to the panels that attacks need. 攻撃に必要なパネルを火に変えてしまう。
aim 炎上 (\p -> any (\s -> is_attack s and kind p in cost s) (skills opp));
# A blast into a mirror comes straight back. 鏡に爆撃を撃てば跳ね返ってくる。
if ready opp 水鏡の盾 then forbid 爆撃;
""",
    "Doomsayer": r"""
体力/神経反射/知力: 4/4/1
スキルパターン: A:火水風地
スキル: オルゴーの滅びの呪文、報復、霧の防壁
プラン:
# Let the spell grow until it is enough, or time runs out. 呪文が育つのを、限界まで待つ。
let blow = 4 + 4 * times_kept self オルゴー;
if blow < HP opp and HP self > 4 and not final_turn then hold オルゴー;
""",
    "Bulwark": r"""
体力/神経反射/知力: 4/4/1
スキルパターン: A:地地地剣
スキル: 斬撃、キュトスの羊膜、報復
プラン:
# Put up the wall at once, and never lower it. すぐに羊膜を張り、解かない。
if not holding self キュトス then use キュトス;
hold キュトス;
# Do not spend panels on a blow that is already stopped. 止めた攻撃には反応しない。
if answering and damage_left current_attack == 0 then wait;
""",
    "Mirror": r"""
体力/神経反射/知力: 4/4/1
スキルパターン: A:水水水火
スキル: 炸撃、水鏡の盾、安らぎ
プラン:
# Keep the water for the mirror until the enemy has acted. 相手の行動が済むまで、水は盾に残す。
if first then save_for 水鏡の盾;
if HP self == max_HP self then forbid 安らぎ;
""",
    "Trickster": r"""
体力/神経反射/知力: 4/3/2
スキルパターン: A:地風剣、B:火風剣
スキル: 煉獄炎、斬撃、陥穽
プラン:
# Moving second, lay a trap; moving first, sow confusion. 後攻なら罠を張り、先攻なら惑わせる。
if first then pattern "B" else pattern "A";
====
# Spoil the panels that attacks need. 攻撃に必要なパネルを狂わせる。
aim 煉獄炎 (\p -> any (\s -> is_attack s and kind p in cost s) (skills opp));
""",
    "Revenant": r"""
体力/神経反射/知力: 5/3/1
スキルパターン: A:地剣剣
スキル: 沙羅双樹、斬撃
プラン:
# While healthy, plain cuts do more. 元気なうちは斬撃の方が強い。
if HP self > 8 then forbid 沙羅双樹;
# Near death, live on vitality instead. 瀕死になったら体力で持ちこたえる。
hold 沙羅双樹;
""",
    "Wrecker": r"""
体力/神経反射/知力: 4/4/1
スキルパターン: A:火風地剣
スキル: ヒュドラボルテージ、災厄の剣、崩れゆく聖域
プラン:
# Finish it if one blow will; otherwise tear down holds. とどめを優先し、次に維持を崩す。
if HP opp <= 7 then use 災厄の剣;
if length (skills_held opp) > 0 then use 崩れゆく聖域;
# Destroy a skill that the enemy can pay for. 相手が支払えるスキルを壊す。
aim_slot ヒュドラ (\s -> affordable opp (slot_skill s));
""",
    "Warden": r"""
体力/神経反射/知力: 4/4/1
スキルパターン: A:水地火剣
スキル: 楽園の抱擁、火炎縛、斬撃
プラン:
# Paradise works once, so wait until it is needed. 楽園は一度きり。危なくなるまで待つ。
if HP self > 5 then forbid 楽園の抱擁;
# Bind what the enemy can pay for, attacks first. 相手が支払えるスキル、特に攻撃を縛る。
aim_slot 火炎縛 (\s -> affordable opp (slot_skill s));
aim_slot 火炎縛 (\s -> is_attack (slot_skill s));
""",
}

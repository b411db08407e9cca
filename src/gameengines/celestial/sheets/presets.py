"""Ready-made characters of our own. Each is a legal tournament build."""

from __future__ import annotations

import functools

from gameengines.celestial.sheets.character import Character, parse_character


def presets() -> dict[str, Character]:
    """Characters with commented plans, by name, to fight or to copy."""
    return {character.name: character for character in _characters()}


@functools.cache
def _characters() -> tuple[Character, ...]:
    return tuple(map(parse_character, _SHEETS.split("\n\n")))


_SHEETS = r"""名前: Duelist
体力/神経反射/知力: 4/3/2
スキルパターン: A:風剣剣、B:剣剣地
スキル: 夜鳴き刃、イアテムの呪いの剣、斬撃、報復
プラン:
# Bring 報復 only against swords. 相手に剣の攻撃があるときだけ報復を構える。
if any (\s -> is_sword s and is_attack s) (skills opp) then pattern "B";
====
# Take a panel that a ready passive needs. 相手の受動スキルのパネルを奪う。
each (\s -> aim 夜鳴き刃 (\p -> kind p in cost s)) (filter is_passive (skills_ready opp));

名前: Assassin
体力/神経反射/知力: 4/4/1
スキルパターン: A:風剣剣剣
スキル: 空圧、暗殺、斬撃
プラン:
# Disarm the defence, then strike once. 守りを崩してから一撃で仕留める。
each (\s -> aim 空圧 (\p -> kind p in cost s)) (filter is_passive (skills_ready opp));
# If one answer could still stop it all, make three small cuts. 止められそうなら斬撃で削る。
if ready opp 水鏡の盾 or ready opp 水変化 or ready opp 陥穽 then forbid 暗殺;

名前: Pyromancer
体力/神経反射/知力: 3/5/1
スキルパターン: A:火火火火火
スキル: 炎天使、爆撃、炸撃
プラン:
# The angel burns through armour; without armour, plain fire does more. 炎天使は堅い相手にだけ使う。
let armoured = has_skill opp キュトス;
if armoured then hold 炎天使 else forbid 炎天使;

名前: Doomsayer
体力/神経反射/知力: 3/5/1
スキルパターン: A:火水風水風
スキル: オルゴーの滅びの呪文、霧の防壁、安らぎ
プラン:
# Shelter behind the mist until the spell is enough. 霧に隠れ、呪文が育つのを待つ。
let blow = 4 + 4 * times_kept self オルゴー;
hold 霧の防壁;
if holding self 霧の防壁 then forbid 霧の防壁;
if blow < HP opp and HP self > 3 and not final_turn then hold オルゴー;

名前: Bulwark
体力/神経反射/知力: 3/5/1
スキルパターン: A:地地地地地
スキル: 生命吸収、キュトスの羊膜、報復
プラン:
# Put up the wall at once, and never lower it. すぐに羊膜を張り、解かない。
if not holding self キュトス then use キュトス;
hold キュトス;
# Do not spend panels on a blow that is already stopped. 止めた攻撃には反応しない。
if answering and damage_left current_attack == 0 then wait;

名前: Mirror
体力/神経反射/知力: 3/4/2
スキルパターン: A:水水水火、B:水水水地
スキル: 修復、炸撃、水鏡の盾、水変化
プラン:
# Mend when badly hurt. 深手を負ったら修復する。
share hurt = max_HP self - HP self;
if hurt >= 5 then pattern "B" else pattern "A";
====
# Otherwise keep the water for the mirror. それ以外は水を盾に残す。
if hurt < 5 then save_for 水鏡の盾;

名前: Trickster
体力/神経反射/知力: 3/4/2
スキルパターン: A:火風地風、B:風風風火
スキル: 煉獄炎、旋風、陥穽、静謐
プラン:
# Silence a mage; trip anyone else. 魔法使いには静謐、それ以外には陥穽。
if not any is_sword (skills opp) and odd turn_count then pattern "B" else pattern "A";
====
# Spoil the panels that attacks need. 攻撃に必要なパネルを狂わせる。
let needed p = any (\s -> is_attack s and kind p in cost s) (skills opp);
aim 煉獄炎 needed;
aim 旋風 needed;
save_for 静謐;

名前: Revenant
体力/神経反射/知力: 5/3/1
スキルパターン: A:地剣剣
スキル: 沙羅双樹、感電結界、斬撃
プラン:
# Near death, live on vitality instead. 瀕死になったら体力で持ちこたえる。
if HP self <= 8 then hold 沙羅双樹;
# While healthy, plain cuts do more. 元気なうちは斬撃の方が強い。
if HP self > 12 then do forbid 沙羅双樹; use 斬撃; end;

名前: Wrecker
体力/神経反射/知力: 4/3/2
スキルパターン: A:火地剣、B:火風地
スキル: ヒュドラボルテージ、災厄の剣、崩れゆく聖域、炎上
プラン:
# Tear down holds; otherwise go for the throat. 維持は崩し、なければ斬る。
if length (skills_held opp) > 0 then pattern "B" else pattern "A";
====
# Destroy a passive if there is one. 受動スキルがあればそれを壊す。
aim_slot ヒュドラ (\s -> is_passive (slot_skill s));
if HP opp <= 7 then use 災厄の剣;

名前: Warden
体力/神経反射/知力: 3/4/2
スキルパターン: A:火水水剣、B:水風地剣
スキル: 楽園の抱擁、火炎縛、斬撃、草薙の剣
プラン:
# Paradise works once, so wait until it is needed. 楽園は一度きり。危なくなるまで待つ。
if HP self <= 5 and has_skill self 楽園 then pattern "B" else pattern "A";
====
# Bind what the enemy can pay for, attacks first. 相手が支払えるスキル、特に攻撃を縛る。
aim_slot 火炎縛 (\s -> affordable opp (slot_skill s));
aim_slot 火炎縛 (\s -> is_attack (slot_skill s));"""

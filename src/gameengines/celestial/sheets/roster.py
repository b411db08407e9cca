"""The sheets of the ready-made characters.

Each of the ten presets is a legal build around one idea, which its comments give. The last three are from the
tournament of 2007, and their plans are retold from their authors' prose.
"""

SHEETS = {
    "Duelist": r"""
体力/神経反射/知力: 4/3/2
スキルパターン: A:地地剣、B:剣剣剣
スキル: イアテムの呪いの剣、斬撃、報復
プラン:
# Fence with a swordsman. Against anyone else, or to finish, cut three times.
# 剣士とは斬り結ぶ。それ以外の相手と、とどめには斬撃3連。
let swordsman = any is_sword (filter is_attack (skills opp));
let finish = first and HP opp <= 9 and not any is_passive (skills_ready opp);
if swordsman and not finish then pattern "A" else pattern "B";
====
# Parry until nothing is left of the blow. ダメージが残る限り報復を重ねる。
if damage_left current_attack > 0 then stack 報復;
""",
    "Assassin": r"""
体力/神経反射/知力: 4/4/1
スキルパターン: A:水剣剣風
スキル: 毒牙、斬撃、空圧
プラン:
# Disarm the defence before striking, or else an attack. 斬る前に守りを崩す。なければ攻撃を封じる。
if any is_passive (skills_ready opp) then use 空圧;
aim 空圧 (pays_for (filter is_passive (skills_ready opp)));
aim 空圧 (\p -> panel_layers Poison p > 0);
aim 空圧 (pays_for (filter is_attack (skills_ready opp)));
# Poison what the enemy must pay with. 相手が使わざるを得ないパネルに毒を盛る。
aim 毒牙 (pays_for (filter is_attack (skills opp)));
""",
    "Pyromancer": r"""
体力/神経反射/知力: 5/3/1
スキルパターン: A:火火火
スキル: 炎上、炸撃
プラン:
# Burn away the enemy's other panels. When only 火 is left to use, throw sparks.
# 相手のパネルを焼き尽くす。火しか使えなくなったら炸撃で削る。
let needs_more s = any (\k -> k != 火) (cost s);
if not any needs_more (filter (affordable opp) (skills opp)) then forbid 炎上;
""",
    "Doomsayer": r"""
体力/神経反射/知力: 3/4/2
スキルパターン: A:火水風地、B:地地地火
スキル: オルゴーの滅びの呪文、報復、炸撃
プラン:
# Let the spell double until it is enough. 呪文が足りるまで育てる。
if skill_damage self オルゴー < HP opp and not final_turn then hold オルゴー;
====
# A swordsman leaves no time for that, so wait behind parries. 剣士には時間がないので、報復で耐える。
if any is_sword (filter is_attack (skills opp)) then pattern "B" else pattern "A";
if damage_left current_attack > 0 then stack 報復;
""",
    "Bulwark": r"""
体力/神経反射/知力: 5/3/1
スキルパターン: A:地地火
スキル: 生命吸収、報復、炸撃
プラン:
# Keep both 地 for a swordsman who has yet to strike. 剣士が攻めてくる前は、地を報復に残す。
if first and any is_sword (filter is_attack (skills opp)) then forbid 生命吸収;
if damage_left current_attack > 0 then stack 報復;
""",
    "Mirror": r"""
体力/神経反射/知力: 4/4/1
スキルパターン: A:水水水火
スキル: 水鏡の盾、炸撃、安らぎ
プラン:
# Keep the mirror up while an attack may come, and rest only after it.
# 攻撃が来るかもしれない間は鏡を構え、その後でだけ休む。
if first and any is_attack (skills_ready opp) then save_for 水鏡の盾;
""",
    "Trickster": r"""
体力/神経反射/知力: 5/3/1
スキルパターン: A:風風火
スキル: 旋風、炸撃、空圧
プラン:
# Spoil the panels of the best skill that the enemy can still pay for.
# 相手がまだ支払える、最もレベルの高いスキルのパネルを狂わせる。
aim 旋風 (pays_for (highest level (filter (affordable opp) (skills opp))));
aim 旋風 (pays_for (filter is_attack (skills opp)));
""",
    "Revenant": r"""
体力/神経反射/知力: 4/3/2
スキルパターン: A:剣剣火、B:火火火
スキル: 沙羅双樹、爆撃、炸撃
プラン:
# Against swords, live on vitality and answer every cut twice. 剣には体力で耐え、二度ずつ斬り返す。
share swordsman = any is_sword (filter is_attack (skills opp));
if swordsman or HP self <= 0 then hold 沙羅双樹;
if not swordsman or holding self 沙羅双樹 then forbid 沙羅双樹;
====
# Burn anyone else. それ以外の相手は焼き払う。
if swordsman or HP self <= 0 then pattern "A" else pattern "B";
""",
    "Wrecker": r"""
体力/神経反射/知力: 4/4/1
スキルパターン: A:火風剣剣
スキル: 災厄の剣、斬撃、炸撃
プラン:
# Wear the enemy down to 9 HP. The recoil never comes if the blow finishes them.
# HP9まで削ってから振るう。倒しきれば反動は来ない。
if HP opp > 9 then use 斬撃;
if HP opp > 9 and HP self <= 9 then forbid 災厄の剣;
""",
    "Warden": r"""
体力/神経反射/知力: 5/3/1
スキルパターン: A:火水火
スキル: 火炎縛、炸撃、安らぎ
プラン:
# Bind a sword that the enemy can pay for. 相手が支払える剣技を縛る。
aim_slot 火炎縛 (\s -> affordable opp (slot_skill s) and not is_bound s);
# With no sword to bind, two sparks and a rest are better. 縛る剣技がなければ、炸撃2回と安らぎ。
if not any is_sword (skills opp) then forbid 火炎縛;
""",
    "Yoi": r"""
オーナー: Niv-Mizzet
体力/神経反射/知力: 5/6/6
スキルパターン:
八重霞:風水風水剣剣
鹿威し:風風風風風風
血時雨:地風風風剣剣
鬼百合:水地剣水地剣
鏖死ヶ紬:地地地地剣剣
刹激嘩:剣剣剣剣剣剣
スキル: 岩穿ちの剣、斬撃、報復、空圧、旋風、静謐、霧の防壁、沙羅双樹
特殊能力: 絶対心眼
プラン:
if first and HP opp <= 10 and not ready opp シャルマキヒュ and not ready opp 水変化 then pattern "鬼百合";
====
let is_casting s = in_use opp s and is_magic s and level s > 1;
if any (reduces 火) (skills_held opp) or hold_count opp > 1 or any is_casting (skills_ready opp)
then pattern "鹿威し";
====
if hold_count opp > 0 then pattern "鏖死ヶ紬";
====
if second and panel_count opp 火 > 0 then pattern "八重霞";
====
if HP opp >= 19 or any (\s -> is_passive s and is_magic s) (skills_ready opp)
then pattern "血時雨" else pattern "刹激嘩";
====
if assigned_damage current_attack >= 4 then stack_up_to 報復 2;
if skills_ready opp == [] then use 旋風;
""",
    "Kasumist": r"""
オーナー: Niv-Mizzet
体力/神経反射/知力: 4/5/3
スキルパターン: A:火火地地地、B:火風火火火、C:火火地地地
スキル: 崩れゆく聖域、灼熱波、報復、爆撃、炸撃
特殊能力: 地母神の直系
プラン:
if holding self 崩れゆく聖域 or holding opp 崩れゆく聖域 then forbid 崩れゆく聖域;
====
if reflexes opp >= 2 then hold 崩れゆく聖域;
====
if not any (\s -> is_sword s or is_hold s) (skills opp) then pattern "B";
""",
    "Gekitetsu": r"""
体力/神経反射/知力: 10/7/8
スキルパターン:
斬:風風炎壌刃刃刃
鉄:壌壌壌壌壌壌壌
剣:刃刃刃刃刃刃刃
撃:炎炎炎炎炎炎炎
Ω:炎淵嵐壌壌壌壌
A:火火火火火火炎
B:地地火火火火炎
C:地地地火火火炎
スキル: 空圧、炎天使、ヒュドラボルテージ、暗殺、オルゴーの滅びの呪文、炎上、爆撃、炸撃、報復、炸撃
プラン:
if ready opp 陥穽 then aim 空圧 (of_kind 水) else aim 空圧 (of_kind 地);
if unused_panels opp == [] then forbid 空圧;
if not ready self 暗殺 then forbid 炎天使;
if map kind (unused_panels opp) == [水, 水, 水] then use 暗殺;
====
if HP self > 10 and not final_turn then hold オルゴー;
forbid 報復;
# The plans below come into play only if this one is bound or lost.
# 以下のプランは、このプランが封じられるか失われたときにだけ働く。
if plan_layers Bind self 2 == 0 then stop;
====
if ready opp 静謐 or ready opp 草薙の剣 or all (\k -> k == 火) (kinds (current_pattern opp)) then forbid 炎上;
====
if ready opp 草薙の剣 or ready opp 陥穽 or holding opp 沙羅双樹 then use 炸撃;
====
if (first and HP opp <= 8) or not any is_sword (filter is_attack (skills opp)) then pattern "A";
====
pattern "鉄";
====
pattern "剣";
====
pattern "撃";
""",
}

"""The presets' sheets as they were built for the earlier rules, which still get them under the same names."""

SHEETS = {
    "Duelist": r"""
体力/神経反射/知力: 4/3/2
スキルパターン: A:風剣剣、B:剣剣水
スキル: 夜鳴き刃、イアテムの呪いの剣、草薙の剣、斬撃
プラン:
# Moving second, be ready to parry. 後攻なら草薙の剣を構える。
if second then pattern "B" else pattern "A";
====
# Take a panel that a ready passive needs. 相手の受動スキルのパネルを奪う。
each (\s -> aim 夜鳴き刃 (\p -> kind p in cost s)) (filter is_passive (skills_ready opp));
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
体力/神経反射/知力: 3/5/1
スキルパターン: A:火火火剣剣
スキル: 炎天使、爆撃、斬撃
プラン:
# If one turn will do, burn everything. 1ターンで倒せるなら全力で。
if HP opp <= 10 then forbid 炎天使;
# Otherwise the angel's vitality wins the next initiative. 長引くなら炎天使で次の先攻を取る。
hold 炎天使;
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
スキル: 斬撃、キュトスの羊膜、生命吸収
プラン:
# Put up the wall at once, and never lower it. すぐに羊膜を張り、解かない。
if not holding self キュトス then use キュトス;
hold キュトス;
# Do not spend panels on a blow that is already stopped. 止めた攻撃には反応しない。
if answering and damage_left current_attack == 0 then wait;
""",
    "Mirror": r"""
体力/神経反射/知力: 4/3/2
スキルパターン: A:水水水、B:水地火
スキル: 修復、炸撃、水鏡の盾、水変化
プラン:
# Steal a point if the judgement is near and not yet won. 判定が近く、勝っていなければ1点を取りに行く。
if final_turn and HP self <= HP opp then pattern "B";
====
# Wait behind the mirror, and mend only when hurt and behind. 鏡の陰で待ち、傷ついて劣勢のときだけ修復する。
if HP self <= 6 and HP self < HP opp then pattern "B" else pattern "A";
""",
    "Trickster": r"""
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
if first then save_for 静謐;
""",
    "Revenant": r"""
体力/神経反射/知力: 5/3/1
スキルパターン: A:地剣剣
スキル: 沙羅双樹、斬撃、感電結界
プラン:
# Live on vitality, and answer every blow. 体力で持ちこたえ、すべての攻撃に反撃する。
hold 沙羅双樹;
# Against a parry the tree will not stand: cut, behind a ward. 草薙の剣には結界を張って斬る。
if ready opp 草薙の剣 then do forbid 沙羅双樹; use 感電結界; end;
""",
    "Wrecker": r"""
体力/神経反射/知力: 4/3/2
スキルパターン: A:火地剣、B:火風地
スキル: ヒュドラボルテージ、災厄の剣、崩れゆく聖域、炎上
プラン:
# Tear down holds; otherwise go for the throat. 維持は崩し、なければ斬る。
if length (skills_held opp) > 0 then do pattern "B"; use 崩れゆく聖域; end else pattern "A";
====
# Destroy what the enemy's attacks need. 相手の攻撃に必要なものを壊す。
let needed p = any (\s -> is_attack s and kind p in cost s) (skills opp);
aim 崩れゆく聖域 needed;
aim 炎上 needed;
aim_slot ヒュドラ (\s -> affordable opp (slot_skill s));
# The sword finishes, unless it would finish its bearer. とどめは災厄の剣。自滅するなら使わない。
if HP opp <= 7 then use 災厄の剣 else if HP self <= 2 then forbid 災厄の剣;
""",
    "Warden": r"""
体力/神経反射/知力: 5/3/1
スキルパターン: A:水地火
スキル: 楽園の抱擁、火炎縛、安らぎ
プラン:
# Paradise works once, so wait until it is needed. 楽園は一度きり。危なくなるまで待つ。
if HP self > 7 then forbid 楽園の抱擁;
# Rest rather than strike a mirror. 鏡を攻撃するくらいなら休む。
if ready opp 水鏡の盾 then use 安らぎ;
# Bind what the enemy can pay for, attacks first. 相手が支払えるスキル、特に攻撃を縛る。
aim_slot 火炎縛 (\s -> affordable opp (slot_skill s));
aim_slot 火炎縛 (\s -> is_attack (slot_skill s));
""",
}

"""The skills as they were reconstructed without the rulebook."""

from __future__ import annotations

from typing import Any

import attrs

from gameengines.celestial import ops
from gameengines.celestial.rules.skill import Skill
from gameengines.stored.celestial import operations as old


def _skill(names: str, cost: str, tags: str, marks: str, **parts: Any) -> Skill:
    """`names` are the Japanese and the English one. `marks` say where the cost and the effect came from."""
    (name, english), (cost_from, effect_from) = names.split(), marks.split()
    return Skill(name, english, cost, tags.split(), cost_from=cost_from, effect_from=effect_from, **parts)


# fmt: off
SKILLS = (
    _skill("炸撃 burst", "火", "attack", "I R", effect=[ops.Damage(1)]),
    _skill("安らぎ solace", "水", "heal", "D I", effect=[ops.Heal(2)]),
    _skill("空圧 pressure", "風", "", "D I", effect=[ops.Exhaust()]),
    _skill("報復 reprisal", "地", "passive", "D R",
           trigger="sword", reaction=[ops.Reduce(3), ops.Counter(1)]),
    _skill("斬撃 slash", "剣", "attack sword", "R R", effect=[ops.Damage(3)]),
    _skill("爆撃 blast", "火火", "attack", "O O", effect=[ops.Damage(4)]),
    _skill("水変化 water_form", "水水", "passive", "D part",
           trigger="sword", reaction=[ops.Nullify(), ops.Mend(2)]),
    _skill("旋風 whirlwind", "風風", "", "D part", effect=[old.Rotate()]),
    _skill("生命吸収 life_drain", "地地", "attack heal", "D O", effect=[ops.Damage(2), ops.Drain()]),
    _skill("イアテムの呪いの剣 cursed_sword", "剣剣", "attack sword", "O O",
           effect=[ops.Damage(5), old.Weaken()]),
    _skill("火炎縛 flame_bind", "火水", "attack", "R O", effect=[ops.Damage(2), old.Bind()]),
    _skill("煉獄炎 purgatory", "火風", "attack", "R O", effect=[ops.Damage(3), old.Confuse()]),
    _skill("炎上 blaze", "火地", "attack", "O O", effect=[ops.Damage(1), old.Convert("火")]),
    _skill("災厄の剣 calamity_sword", "火剣", "attack sword", "O part",
           effect=[ops.Damage(7), ops.Damage(2, to="self")]),
    _skill("霧の防壁 mist_wall", "水風", "passive hold", "D R",
           trigger="attack_or_counter", reaction=[ops.Divide(2)]),
    _skill("修復 restore", "水地", "heal", "D I", effect=[ops.Heal(5)]),
    _skill("草薙の剣 kusanagi", "水剣", "passive sword", "O part",
           trigger="attack_use", reaction=[old.Parry(2)]),
    _skill("陥穽 pitfall", "地風", "passive", "D part", trigger="use", reaction=[ops.Cancel("weaken")]),
    _skill("夜鳴き刃 night_blade", "風剣", "attack sword", "R O", effect=[ops.Damage(4), ops.Exhaust()]),
    _skill("感電結界 shock_ward", "剣地", "hold", "R O", trigger="sword", reaction=[ops.Counter(2)]),
    _skill("炎天使 flame_angel", "火火火", "hold", "O part", while_held=[ops.Empower(vitality=3, bonus=1)]),
    _skill("水鏡の盾 mirror_shield", "水水水", "passive", "D part",
           trigger="attack_or_counter", reaction=[ops.Reflect()]),
    _skill("静謐 serenity", "風風風", "passive", "O O", trigger="magic_use", reaction=[ops.Cancel("bind")]),
    _skill("キュトスの羊膜 amnion", "地地地", "passive hold", "D part",
           trigger="attack_or_counter", reaction=[ops.Reduce(4)]),
    _skill("暗殺 assassination", "剣剣剣", "attack sword", "O part", effect=[ops.Damage(4, multiplier=3)]),
    _skill("オルゴーの滅びの呪文 doom_spell", "火水風", "hold attack", "O part",
           while_held=[old.Doom(damage=4, per_keep=4)]),
    _skill("楽園の抱擁 paradise", "水地火", "heal", "R part", effect=[old.Renew(), old.LoseOwnSlot()]),
    _skill("崩れゆく聖域 crumbling_sanctuary", "火風地", "", "O part",
           effect=[old.ReleaseAll(), old.LosePanel()]),
    _skill("沙羅双樹 sal_tree", "地剣剣", "attack sword hold", "O part",
           effect=[ops.Damage(2), ops.Damage(2)], while_held=[ops.Undying()],
           trigger="attack_only", reaction=[ops.Counter(2)]),
    _skill("ヒュドラボルテージ hydra_voltage", "火地剣", "attack", "O O",
           effect=[ops.Damage(5), old.LoseSlot(), old.LoseOwnSlot()]),
)
# fmt: on

INVENTED_HYDRA = SKILLS[-1]
"""What release 0.3 still played under the name ヒュドラボルテージ."""

FIRST_SKILLS = tuple(
    attrs.evolve(skill, cost="水風地", cost_from="O") if skill.english == "paradise" else skill
    for skill in SKILLS
)
"""Those of revision 1."""

"""The games and options on which both adapters are tried."""

import pytest

BIG_SHEET = """名前: Many, (and) "odd"
体力/神経反射/知力: 4/9/3
スキルパターン: 守:水水水火風剣剣地地、攻:火火火火、C:風
スキル: 炸撃、空圧、旋風、火炎縛、煉獄炎、水鏡の盾、陥穽、炎天使、オルゴーの滅びの呪文、沙羅双樹、崩れゆく聖域
"""
VARIANTS = {
    "combinator": ("combinator", {}),
    "combinator-long": ("combinator", {"mode": "long", "reversals": ["space", "queue"], "turn_limit": 20}),
    "combinator-large": (
        "combinator",
        {"cards": {"K": {"copies": 9}, "W": {"rule": "W x y = x y y", "copies": 2, "points": 3}}},
    ),
    "nightmare": ("nightmare", {}),
    "nightmare-six": (
        "nightmare",
        {"players": 6, "goto": "range", "starting_points": 2, "goal": 5, "bits": 2},
    ),
    "celestial": ("celestial", {}),
    "celestial-large": ("celestial", {"characters": ["Warden", BIG_SHEET], "hp_per_vitality": 5}),
}
every_variant = pytest.mark.parametrize(("name", "options"), VARIANTS.values(), ids=VARIANTS)

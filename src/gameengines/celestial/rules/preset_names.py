"""What the ready-made characters are called."""

from typing import Literal, TypeAlias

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
    "Yoi",
    "Kasumist",
    "Gekitetsu",
]
JAPANESE_NAMES: dict[PresetName, str] = {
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
FAMOUS_NAMES: dict[PresetName, str] = {
    "Yoi": "二刀無双 宵",
    "Kasumist": "欠落者カスミスト",
    "Gekitetsu": "撃鉄",
}
"""The two examiners and the champion of 2007, who are not among the ten presets."""
ALL_NAMES = JAPANESE_NAMES | FAMOUS_NAMES

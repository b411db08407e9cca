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

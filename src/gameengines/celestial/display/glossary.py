"""The terms of Celestial Gaze, as `Game.glossary` lists them."""

from gameengines.celestial.rules.ailments import AILMENTS
from gameengines.text.phrases import Text

# fmt: off
GLOSSARY = (
    (Text("Pattern", "パターン"), Text("pattern", "パターン"),
     Text("a row of panels. Only the current one pays for skills.",
          "パネルの並び。スキルのコストを払えるのは、現在のパターンだけです。")),
    (Text("Panel", "パネル"), Text("panel|pay", "パネル|支払"),
     Text("地 earth, 火 fire, 水 water, 風 wind or 剣 sword. A cost uses panels until they refresh.",
          "地・火・水・風・剣の5種類。コストに使ったパネルは、回復するまで使えません。")),
    (Text("Marks on panels", "パネルの印"), Text("pay", "支払"),
     Text("pale is used, ringed in gold is held, and dashed is lost. ! is Poison, # Bind, ? Confuse "
          "and * a snare.",
          "薄色は使用済み、金枠は維持中、点線は喪失。! は毒、# は束縛、? は混乱、* は陥穽の罠。")),
    (Text("Slot", "スロット"), Text("slot", "スロット"),
     Text("a place on the sheet that holds one skill.", "スキルを1つ入れる枠。")),
    (Text("Hold", "維持"), Text(r"\bholds?\b|\bheld\b|release", "維持"),
     Text("a skill that lasts, and ties up its panels. It works only while their pattern is current.",
          "パネルを使い続けて効果を保つスキル。そのパターンが現在のパターンである間だけ働きます。")),
    (Text("Ready (構えている)", "構えている"), Text(r"\bready\b", "構え"),
     Text("the skill is not bound, and the current pattern's free panels can pay for it now.",
          "スキルが束縛されておらず、現在のパターンの空いているパネルで今すぐコストを払える状態。")),
    (Text("Passive skill", "受動スキル"), Text("passive|answer", "受動"),
     Text("one that answers the opponent's skill. Leave panels unused to pay for it.",
          "相手のスキルに応じて使うスキル。そのためのパネルを残しておく必要があります。")),
    (Text("Special panel", "特殊パネル"), Text("[炎淵嵐壌刃] \\(", "[炎淵嵐壌刃]（"),
     Text("炎 淵 嵐 壌 刃 pay as 火 水 風 地 剣, and each has a gift and a price. They have an inner frame.",
          "炎・淵・嵐・壌・刃は火・水・風・地・剣として支払え、それぞれ利点と代償があります。内枠が目印です。")),
    (Text("Dark skill", "ダークスキル"), Text("dark", "ダーク"),
     Text("one of five strong skills of level 1, each of which harms its own user.",
          "使う側にも害のある、レベル1の強力な5つのスキル。")),
    (Text("Ability", "特殊能力"), Text("abilit|before you", "特殊能力|する前に"),
     Text("a boss's gift, which nothing binds or takes. 絶対心眼 lets its owner change patterns in mid-turn.",
          "ボスの持つ力で、封じることも奪うこともできません。絶対心眼は、ターンの途中でパターンを変更できます。")),
    *((each.title, Text(each.name), each.meaning + Text(".", "。")) for each in AILMENTS.values()),
)
# fmt: on

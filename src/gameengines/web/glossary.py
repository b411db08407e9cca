"""The games' terms, which a page explains beside the question that uses them."""

from __future__ import annotations

from gameengines import Text
from gameengines.celestial.rules.ailments import AILMENTS

# Each row: the term, a regular expression that finds it in a text, and its meaning.
_Row = tuple[Text, Text, Text]
# fmt: off
_TERMS: dict[str, list[_Row]] = {
    "combinator": [
        (Text("Space", "評価スペース"), Text("space", "スペース"),
         Text("where cards go from the queue. Its first card runs once it has enough cards after it.",
              "キューから移ったカードが並ぶ場所。先頭のカードは、後ろに必要な枚数がそろうと実行されます。")),
        (Text("Queue", "キュー"), Text("queue", "キュー"),
         Text("the face-up row of cards that wait to come into the space.",
              "評価スペースに入るのを待つ、表向きのカードの列。")),
    ],
    "nightmare": [
        (Text("Bit", "ビット"), Text(r"\bbits?\b|claim", "ビット|確保"),
         Text("your marker on a card, which lets you run it. With no bits on any card you are out, "
              "whatever your points.",
              "カードに置く自分の駒で、そのカードを発動できます。1個もなくなると、ポイントに関係なく脱落します。")),
        (Text("Run", "発動"), Text(r"\brun\b", "発動"),
         Text("do what the card says. You may pass instead.", "カードの効果を使うこと。パスもできます。")),
        (Text("Counter", "カウンタ"), Text("counter|direction", "カウンタ|向き"),
         Text("it goes round the cards, and the bits on the card that it reaches act in turn.",
              "カードの輪を回る印。止まったカードのビットが順に働きます。")),
        (Text("Host", "ホスト"), Text(r"\bhost\b", "ホスト"),
         Text("the card that the counter is on.", "カウンタが止まっているカード。")),
        (Text("SKIP token", "SKIPトークン"), Text("skip", "SKIP"),
         Text("spend one when another player runs a card, and the counter moves on instead.",
              "他の人が発動するときに使うと、カウンタがそのカードを飛ばします。")),
    ],
    "celestial": [
        (Text("Pattern", "パターン"), Text("pattern", "パターン"),
         Text("a row of panels. Only the current one pays for skills.",
              "パネルの並び。スキルのコストを払えるのは、現在のパターンだけです。")),
        (Text("Panel", "パネル"), Text("panel|pay", "パネル|支払"),
         Text("地 earth, 火 fire, 水 water, 風 wind or 剣 sword. A cost uses panels until they refresh.",
              "地・火・水・風・剣の5種類。コストに使ったパネルは、回復するまで使えません。")),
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
        *((each.title, Text(each.name), each.meaning + Text(".", "。")) for each in AILMENTS.values()),
    ],
}
# fmt: on


def terms(game: str, lang: str) -> list[dict[str, str]]:
    rows = _TERMS.get(game, [])
    return [
        {"term": term[lang], "pattern": found[lang], "meaning": means[lang]} for term, found, means in rows
    ]

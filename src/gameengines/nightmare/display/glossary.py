"""The terms of Programmer's Nightmare, as `Game.glossary` lists them."""

from gameengines.text.phrases import Text

# fmt: off
GLOSSARY = (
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
)
# fmt: on

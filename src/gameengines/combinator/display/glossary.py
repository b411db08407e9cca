"""The terms of Battle Combinator, as `Game.glossary` lists them."""

from gameengines.text.phrases import Text

# fmt: off
GLOSSARY = (
    (Text("Space", "評価スペース"), Text("space", "スペース"),
     Text("where cards go from the queue. Its first card runs once it has enough cards after it.",
          "キューから移ったカードが並ぶ場所。先頭のカードは、後ろに必要な枚数がそろうと実行されます。")),
    (Text("Queue", "キュー"), Text("queue", "キュー"),
     Text("the face-up row of cards that wait to come into the space.",
          "評価スペースに入るのを待つ、表向きのカードの列。")),
)
# fmt: on

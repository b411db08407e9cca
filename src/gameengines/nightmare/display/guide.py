"""How to play, for a printed deck and for hosts."""

from gameengines.nightmare.rules import Rules
from gameengines.text.phrases import Text

_GUIDE = Text("\n\n").join(
    [
        Text(
            "You win by reaching the goal, 20 points from a start of 10, or by being the last one in. You"
            " are out as soon as you have no points, or no bits on any card, however far ahead you are.",
            "10ポイントから始め、目標の20ポイントに達するか、最後の1人になれば勝ちです。"
            "ポイントがなくなるか、カードの上の自分のビットがなくなると、どれだけ勝っていても脱落します。",
        ),
        Text(
            "Deal cards face up in a ring, the program: 14 for two players, 18 for three to five, and 21 "
            "for six. The rest are the deck. Your markers are called bits: 6 each for two players, 5 for "
            "three, 4 for four, and 3 for more. Take turns to claim an empty card by putting a bit on it.",
            "カードを表向きで輪に並べ、プログラムとします。2人なら14枚、3〜5人なら18枚、"
            "6人なら21枚で、残りは山札です。各自の駒をビットと呼びます。2人なら6個、3人なら5個、"
            "4人なら4個、5人以上なら3個を持ち、空いているカードに順番に1個ずつ置きます。",
        ),
        Text(
            "Then the counter goes round the ring from the first card. Each bit on the card that it "
            "reaches acts once, the oldest first: its owner runs the card, or passes. One run, with all "
            "that it copies, is an activation. Wins and eliminations are checked after each.",
            "次に、カウンタが最初のカードから輪を回ります。止まったカードのビットが古い順に1回ずつ働き、"
            "持ち主は発動するかパスするかを選びます。コピーした効果も含めて1回の発動で、"
            "勝敗と脱落はその後に判定します。",
        ),
        Text(
            "A digit on a card is a number that INCREMENT and DECREMENT can change; an amount that is "
            "spelt out is fixed. Next and previous follow the counter's direction. When another player "
            "says run, you may spend a SKIP token to move the counter on.",
            "カードの算用数字は INCREMENT と DECREMENT で増減でき、"
            "漢数字は変わりません。「次」と「手前」はカウンタの進む向きで決まります。"
            "他の人が発動を宣言したとき、SKIPトークンを使うと、カウンタはそのカードを飛ばします。",
        ),
        Text(
            "Our own rulings: a card may jump or reverse three times between changes of points, and the "
            "game is drawn if the counter reaches 200 cards without such a change.",
            "私たちの裁定：1枚のカードでジャンプや逆転ができるのは、ポイントが動くまでに3回までです。"
            "ポイントが動かないままカウンタが200枚進むと、引き分けです。",
        ),
    ]
)


def guide(rules: Rules) -> Text:
    return _GUIDE

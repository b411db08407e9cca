"""How to play, for a printed deck and for hosts."""

from gameengines.combinator.rules import Rules
from gameengines.text.phrases import Text

_GUIDE = Text("\n\n").join(
    [
        Text(
            "Deal five cards to each of the two players, and lay five more face up in a line, the queue. "
            "Beside it is the space, which starts empty.",
            "2人に5枚ずつ配り、さらに5枚を表向きで1列に並べます。これがキューです。"
            "その隣の評価スペースは、空の状態で始めます。",
        ),
        Text(
            "On your turn, play a card to the back of the queue, or pass if you have none. Then move the "
            "queue's front card to the end of the space. So the card that you play acts only five turns "
            "later.",
            "手番には、手札を1枚キューの最後に出します。手札がなければパスします。次に、"
            "キューの先頭のカードを評価スペースの最後へ移します。出したカードが働くのは5ターン後です。",
        ),
        Text(
            "Now evaluate: while the space's first card has enough cards after it for its rule, rewrite "
            "by that rule. K x y = x turns K T I into T. You capture each card that leaves the space, "
            "here K and I.",
            "続いて評価します。先頭のカードの後ろに規則に必要な枚数がある限り、その規則で書き換えます。"
            "K x y = x なら、K T I は T になります。"
            "消えたカード（この例では K と I）は、手番の人が獲得します。",
        ),
        Text(
            "Cards in parentheses count as one until they come first. Where a rule puts a card in two "
            "places, a pointer stands in the second, and the card is captured only when both have gone.",
            "括弧の中のカードは、先頭に来るまで1枚として扱います。1枚が2か所に置かれるときは、"
            "2か所目にポインタを置き、両方が消えたときに獲得します。",
        ),
        Text(
            "The short game ends when the queue and both hands are empty, and the higher total of "
            "captured points wins.",
            "ショートは、キューと両者の手札がなくなると終わり、獲得した点数の合計が高い方の勝ちです。",
        ),
        Text(
            "In the long game, captures join your hand, and your score is what your hand is worth. You "
            "lose if you have no card on your turn. After turn 13, a rewrite that leaves a lone I ends the "
            "game, and the higher score wins.",
            "ロングでは、獲得したカードが手札に入り、手札の点数の合計が得点です。"
            "手番に手札がなければ負けです。13ターンを過ぎてから、書き換えで I が1枚だけ残ると、"
            "得点の高い方が勝ちます。",
        ),
    ]
)


def guide(rules: Rules) -> Text:
    return _GUIDE

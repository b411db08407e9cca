"""How to play under the options in force, for a printed deck and for hosts."""

from gameengines.combinator.rules import DEALT, PARTS, Rules
from gameengines.text.phrases import Text

_DEAL = Text(
    "Deal five cards to each of the two players, and lay five more face up in a line, the queue. Beside it "
    "is the space, which starts empty.",
    "2人に5枚ずつ配り、さらに5枚を表向きで1列に並べます。これがキューです。"
    "その隣の評価スペースは、空の状態で始めます。",
)
_LEFT_OVER = Text(" The other cards stay out of the game, unseen.", "残りのカードは、見ないまま除きます。")
_POSITION = Text(
    "The two players start from a given position: their hands, a line of cards called the queue, and beside "
    "it the space.",
    "2人で、指定された局面から始めます。各自の手札と、キューと呼ぶカードの列、評価スペースがあります。",
)
_TURN = Text(
    "On your turn, play a card to the back of the queue. Then move the queue's front card to the end of the "
    "space. So the card that you play acts only after those that are ahead of it.",
    "手番には、手札を1枚キューの最後に出します。次に、キューの先頭のカードを評価スペースの最後へ移します。"
    "出したカードが働くのは、前に並んだカードの後です。",
)
_REVERSAL = Text(
    "Once in the game, each player may reverse the order of {parts} in place of playing a card. The turn "
    "then goes on as usual. Cards in parentheses keep their order.",
    "各自1ゲームに1回だけ、カードを出す代わりに{parts}を逆順にできます。手番の残りはいつもどおりです。"
    "括弧の中の順序は変わりません。",
)
_EVALUATION = Text(
    "Now evaluate: while the space's first card has enough cards after it for its rule, rewrite by that "
    "rule. K x y = x turns K T I into T. You capture each card that leaves the space, here K and I.",
    "続いて評価します。先頭のカードの後ろに規則に必要な枚数がある限り、その規則で書き換えます。"
    "K x y = x なら、K T I は T になります。消えたカード（この例では K と I）は、手番の人が獲得します。",
)
_MARKS = Text(
    "Cards in parentheses count as one until they come first. Where a rule puts a card in two places, a "
    "pointer stands in the second, and the card is captured only when both have gone. With printed cards, "
    "put one token of a pair of pointers on the card, and the other in the second place.",
    "括弧の中のカードは、先頭に来るまで1枚として扱います。1枚が2か所に置かれるときは、"
    "2か所目にポインタを置き、両方が消えたときに獲得します。印刷したカードでは、"
    "同じ文字のポインタを、そのカードの上と2か所目に1つずつ置きます。",
)
_SHORT = Text(
    "This is the short game. With an empty hand you pass, and the queue still moves. The game ends when the "
    "queue and both hands are empty, and the higher total of captured points wins.",
    "このゲームはショートです。手札がなければパスし、キューだけ進めます。"
    "キューと両者の手札がなくなると終わり、獲得した点数の合計が高い方の勝ちです。",
)
_LONG = Text(
    "This is the long game. Captures join your hand, and your score is what your hand is worth. You lose if "
    "you have no card on your turn. The higher score wins when a rewrite leaves a lone I{after}, or after "
    "turn {limit}.",
    "このゲームはロングです。獲得したカードが手札に入り、手札の点数の合計が得点です。"
    "手番に手札がなければ負けです。{after}書き換えで I が1枚だけ残るか、{limit}ターンが終わると、"
    "得点の高い方が勝ちます。",
)
_AFTER = Text(" later than turn {n}", "{n}ターンを過ぎてから")


def guide(rules: Rules) -> Text:
    paragraphs = [_setup(rules), _TURN, _EVALUATION, _MARKS]
    if rules.reversals:
        parts = Text(" or ", "か").join(Text("the ", "") + PARTS[part] for part in rules.reversals)
        paragraphs.append(_REVERSAL.format(parts=parts))
    after = _AFTER.format(n=rules.identity_after) if rules.identity_after else ""
    ending = _SHORT if rules.mode == "short" else _LONG.format(after=after, limit=rules.turn_limit)
    return Text("\n\n").join([*paragraphs, ending])


def _setup(rules: Rules) -> Text:
    if rules.position:
        return _POSITION
    return _DEAL + _LEFT_OVER if sum(card.copies for card in rules.deck) > DEALT else _DEAL

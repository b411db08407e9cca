"""How to play under the options in force, for a printed deck and for hosts."""

from gameengines.nightmare.ops import DelayBit
from gameengines.nightmare.rules import Rules, bits_each, program_size
from gameengines.text.phrases import Text

_GOAL = Text(
    "You win by reaching the goal, {rules.goal} points from a start of {rules.starting_points}, or by being "
    "the last one in. You are out as soon as you have no points, or no bits on any card, however far ahead "
    "you are.",
    "{rules.starting_points}ポイントから始め、目標の{rules.goal}ポイントに達するか、"
    "最後の1人になれば勝ちです。ポイントがなくなるか、カードの上の自分のビットがなくなると、"
    "どれだけ勝っていても脱落します。",
)
_DEAL = Text(
    "Deal {cards} cards face up in a ring, the program. The rest are the deck. Your markers are called bits, "
    "and each of the {players} players has {bits}. Take turns to claim an empty card by putting a bit on it.",
    "カード{cards}枚を表向きで輪に並べ、プログラムとします。残りは山札です。各自の駒をビットと呼びます。"
    "{players}人がそれぞれ{bits}個を持ち、空いているカードに順番に1個ずつ置きます。",
)
_POSITION = Text(
    "The {players} players start from a given position. Its ring of cards is the program, and the players' "
    "markers on them are called bits. If none are placed, take turns to claim an empty card with a bit.",
    "{players}人で、指定された局面から始めます。輪に並んだカードをプログラム、各自の駒をビットと呼びます。"
    "ビットが置かれていなければ、空いているカードに順番に1個ずつ置きます。",
)
_RUNNING = Text(
    "Then the counter goes round the ring. Each bit on the card that it reaches acts once, the oldest first: "
    "its owner runs the card, or passes. One run, with all that it copies, is an activation. Wins and "
    "eliminations are checked after each. Next and previous follow the counter's direction, so turn the "
    "counter round when a card reverses it.",
    "次に、カウンタが輪を回ります。止まったカードのビットが古い順に1回ずつ働き、"
    "持ち主は発動するかパスするかを選びます。コピーした効果も含めて1回の発動で、"
    "勝敗と脱落はその後に判定します。「次」と「手前」はカウンタの進む向きで決まるので、"
    "逆転したらカウンタの向きを変えます。",
)
_NUMBERS = Text(
    "A digit on a card is a number that INCREMENT and DECREMENT can change; an amount that is spelt out is "
    "fixed. With printed cards, mark each change with a +1 or -1 token.",
    "カードの算用数字は INCREMENT と DECREMENT で増減でき、漢数字は変わりません。"
    "印刷したカードでは、+1 と -1 のトークンを置いて示します。",
)
_SKIP = Text(
    "When another player says run, you may spend a SKIP token to move the counter on.",
    "他の人が発動を宣言したとき、SKIPトークンを使うと、カウンタはそのカードを飛ばします。",
)
_SKIP_LIMIT = Text(" Nobody may hold more than {n}.", "1人が持てるのは{n}個までです。")
_NO_SKIP = Text("Nobody may hold a SKIP token.", "SKIPトークンは持てません。")
_DELAY = Text(
    "A SKIP token that is put on a bit makes it pass the next time that it would act, and then goes.",
    "ビットに置かれたSKIPトークンは、そのビットの次の番をパスにして、なくなります。",
)
_TARGETS = {
    "fixed": Text("to the card n ahead", "n枚先"),
    "range": Text("to the card n ahead, give or take one", "n枚先か、その前後1枚"),
    "either_way": Text("to the card n ahead or n behind", "n枚先かn枚手前"),
    "far": Text("to any card at least n away, both ways round", "前後ともn枚以上離れたカード"),
}
_GOTO = Text(
    "A GOTO with the number n jumps {target}, and from then on always to that card. With printed cards, put "
    "a pair of GOTO tokens on the two.",
    "数字がnの GOTO は、{target}へジャンプし、以後のジャンプ先はそのカードに固定されます。"
    "印刷したカードでは、その2枚に同じ GOTO トークンを置きます。",
)
_OUR_RULINGS = Text(
    "Our own rulings: a card may jump or reverse three times between changes of points, and the game is "
    "drawn if the counter reaches 200 cards without such a change.",
    "私たちの裁定：1枚のカードでジャンプや逆転ができるのは、ポイントが動くまでに3回までです。"
    "ポイントが動かないままカウンタが200枚進むと、引き分けです。",
)


def guide(rules: Rules) -> Text:
    setup = _POSITION if rules.position else _DEAL
    paragraphs = [
        _GOAL.format(rules=rules),
        setup.format(cards=program_size(rules), players=rules.players, bits=bits_each(rules)),
        _RUNNING,
        _NUMBERS,
        _skipping(rules),
    ]
    if any(card.name == "GOTO" and card.copies for card in rules.deck):
        paragraphs.append(_GOTO.format(target=_TARGETS[rules.goto]))
    return Text("\n\n").join([*paragraphs, _OUR_RULINGS])


def _skipping(rules: Rules) -> Text:
    if any(isinstance(step, DelayBit) for card in rules.deck if card.copies for step in card.effect):
        return _DELAY
    if rules.max_skip_tokens is None:
        return _SKIP
    return _SKIP + _SKIP_LIMIT.format(n=rules.max_skip_tokens) if rules.max_skip_tokens else _NO_SKIP

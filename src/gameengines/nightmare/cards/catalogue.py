"""Every card, one entry each: NISHIO Hirokazu's two revisions, and the four cards outside them."""

from __future__ import annotations

from collections.abc import Mapping
from types import MappingProxyType

from gameengines.nightmare import ops
from gameengines.nightmare.cards.card import Card
from gameengines.text.phrases import Text

N1, N2 = ops.Number(1), ops.Number(2)

GOTO_TEXTS = {
    "fixed": Text("Jump {1} cards ahead.", "{1}枚先へジャンプする。"),
    "range": Text("Jump {1} cards ahead, give or take one.", "{1}枚先か、その前後一枚へジャンプする。"),
    "either_way": Text("Jump {1} cards ahead or back.", "{1}枚先か、同じだけ手前へジャンプする。"),
    "far": Text(
        "Jump to a card at least {1} away, both ways round.", "前後とも{1}枚以上離れたカードへジャンプする。"
    ),
}

_REVISED = (
    Card(
        "ACQUIRE",
        copies=3,
        numbers=(2,),
        effect=ops.Gain(N1),
        text=Text("Gain {1}.", "{1}ポイント回復する。"),
        note=Text(
            "Reach the goal and you win when the activation ends.",
            "発動の終了時に目標ポイント以上なら勝利する。",
        ),
    ),
    Card(
        "BIT_MOVER",
        copies=2,
        numbers=(1,),
        effect=ops.Repeat(N1, ops.MoveBit()),
        text=Text("Move any bit to an adjacent card, {1}×.", "ビットを隣のカードへ動かす（{1}回）。"),
        note=Text(
            "The bit arrives as the newest, and waits for the counter's next arrival.",
            "動かしたビットは最も新しいビットになり、カウンタが次に来るまで働かない。",
        ),
    ),
    Card(
        "BIT_SWAPPER",
        copies=1,
        numbers=(1,),
        effect=ops.Repeat(N1, ops.SwapBits()),
        text=Text("Swap the colours of two bits, {1}×.", "ビット二個の色を入れ替える（{1}回）。"),
        note=Text(
            "The two must differ in colour and lie on different cards.",
            "色も、乗っているカードも違う二個を選ぶ。",
        ),
    ),
    Card(
        "BUG",
        copies=2,
        numbers=(1,),
        effect=ops.Damage(N1, "everyone"),
        text=Text("Everyone takes {1} damage.", "全員が{1}ダメージを受ける。"),
        note=Text(
            "That includes you, so all can fall together.",
            "自分も受けるので、全員が同時に脱落することもある。",
        ),
    ),
    Card(
        "COPY",
        copies=2,
        numbers=(2,),
        effect=ops.Copy(N1, "previous"),
        text=Text("Copy the previous {1} cards.", "手前の{1}枚をコピーする。"),
        note=Text(
            "The farthest runs first. Each runs as if it were printed on this card.",
            "遠いカードから順に、このカードの文面として発動する。",
        ),
    ),
    Card(
        "DECREMENT",
        copies=2,
        numbers=(1,),
        effect=ops.Lower(N1),
        text=Text("Lower a number on any card by {1}.", "カードの数字を一つ選び、{1}下げる。"),
        note=Text("Numbers stop at zero.", "数字はゼロより小さくならない。"),
    ),
    Card(
        "DEFEND",
        copies=1,
        numbers=(1, 2),
        effect=(ops.Damage(N1, "you"), ops.Defend(N2)),
        text=Text(
            "Take {1} damage, then none in the next {2} activations.",
            "{1}ダメージを受け、続く{2}回の発動ではダメージを受けない。",
        ),
        note=Text(
            "Anyone's activations count; passes do not. A later DEFEND replaces the count.",
            "誰の発動でも数え、パスは数えない。重ねて使うと回数は上書きされる。",
        ),
    ),
    Card(
        "FLOATER",
        copies=2,
        numbers=(1,),
        effect=(ops.Float(N1), ops.Copy(1)),
        text=Text(
            "Move this card {1} either way, then copy the next card.",
            "このカードを前後どちらかへ{1}つ動かし、次のカードをコピーする。",
        ),
        note=Text("The counter goes with it.", "カウンタもこのカードと一緒に動く。"),
    ),
    Card(
        "FUTURE",
        copies=2,
        numbers=(2,),
        effect=ops.Copy(N1, "next"),
        text=Text("Copy the next {1} cards.", "この先の{1}枚をコピーする。"),
        note=Text(
            "The nearest runs first. Each runs as if it were printed on this card.",
            "近いカードから順に、このカードの文面として発動する。",
        ),
    ),
    Card(
        "GOTO",
        copies=3,
        numbers=(6,),
        effect=ops.Jump(N1),
        text=GOTO_TEXTS["fixed"],
        note=Text(
            "It locks on to its first target, and does nothing once that has gone. A copy has no lock.",
            "最初のジャンプ先に固定され、そのカードがなくなると何もしない。コピーは固定を無視する。",
        ),
    ),
    Card(
        "INCREMENT",
        copies=2,
        numbers=(1,),
        effect=ops.Raise(N1),
        text=Text("Raise a number on any card by {1}.", "カードの数字を一つ選び、{1}上げる。"),
        note=Text("A card's numbers stop at twenty.", "数字は二十より大きくならない。"),
    ),
    Card(
        "MOVE_CARD",
        copies=1,
        numbers=(1,),
        effect=ops.Repeat(N1, ops.MoveCard()),
        text=Text("Move a card anywhere, {1}×.", "カードを好きな位置へ動かす（{1}回）。"),
        note=Text(
            "Bits travel with their card, and the counter stays with this one.",
            "ビットはカードと一緒に動き、カウンタはこのカードに残る。",
        ),
    ),
    Card(
        "MULTIPLIER",
        copies=1,
        numbers=(1,),
        effect=ops.Multiply(N1),
        text=Text(
            "Everyone with a bit here gets {1} more here.", "ここにビットがある全員が、ここに{1}個追加する。"
        ),
        note=Text(
            "The new bits wait for the next arrival. A card holds twenty at most.",
            "新しいビットはカウンタが次に来るまで働かない。一枚に置けるのは二十個まで。",
        ),
    ),
    Card(
        "OVERWRITE",
        copies=2,
        numbers=(1,),
        effect=ops.IfDeck((ops.Repeat(N1, ops.TakeBit(), different=True), ops.ReplaceHost())),
        text=Text(
            "Take over a bit, {1}×; then replace this card.",
            "他人のビットを自分の色にし（{1}回）、このカードを置き換える。",
        ),
        note=Text(
            "Each bit must be on a different card. With an empty deck nothing happens.",
            "毎回違うカードのビットを選ぶ。山札がなければ何も起きない。",
        ),
    ),
    Card(
        "POINTER",
        copies=1,
        numbers=(2,),
        effect=ops.Redirect(N1),
        text=Text(
            "Pass on the damage you took in the last {1} activations.",
            "直前{1}回の発動で受けたダメージを他人に移す。",
        ),
        note=Text(
            "You gain that much and another player takes it. Damage is passed on only once.",
            "その分を回復し、他のプレイヤーが同じだけ受ける。同じダメージは一度しか移せない。",
        ),
    ),
    Card(
        "POWER_SURGE",
        copies=2,
        numbers=(3, 1),
        effect=(ops.Damage(N1, "off_host"), ops.Damage(N2, "on_host")),
        text=Text(
            "{1} damage to players with no bit here, {2} to the rest.",
            "ここにビットがない人は{1}、ある人は{2}ダメージ。",
        ),
        note=Text(
            "When it is copied, the bits on the copying card count.",
            "コピーされたときは、コピーした側のカードのビットで決まる。",
        ),
    ),
    Card(
        "REMOVE_BIT",
        copies=1,
        numbers=(1, 1),
        effect=ops.Repeat(N2, ops.RemoveBits(N1), different=True),
        text=Text("Remove {1} of a card's bits, {2}×.", "カードを選んでビットを{1}個除く（{2}回）。"),
        note=Text(
            "Each time a different card. A player with no bit left is out.",
            "毎回違うカードを選ぶ。ビットがなくなったプレイヤーは脱落する。",
        ),
    ),
    Card(
        "REMOVE_CARD",
        copies=2,
        effect=ops.RemovePrevious(1),
        text=Text("Remove the previous card.", "一つ手前のカードを除く。"),
        note=Text("Its bits go with it.", "乗っているビットも失われる。"),
    ),
    Card(
        "REPLACE",
        copies=1,
        effect=ops.ReplaceCard(),
        text=Text("Replace a card with one from the deck.", "カードを一枚選び、山札のカードと置き換える。"),
        note=Text(
            "Choose first, then draw. Bits stay; changed numbers and locks go.",
            "選んでから引く。ビットは残り、数字の増減と固定は消える。",
        ),
    ),
    Card(
        "REVERSE_PROGRAM",
        copies=2,
        effect=ops.Reverse(),
        text=Text("Reverse the running direction.", "進む向きを逆にする。"),
        note=Text(
            "A later bit on this card can turn it back.",
            "同じカードの後のビットが、向きを元に戻すこともできる。",
        ),
    ),
    Card(
        "SELF_DESTRUCT",
        copies=1,
        numbers=(1, 4),
        effect=(ops.Repeat(N1, ops.Damage(N2), different=True), ops.SelfDestruct()),
        text=Text(
            "Pick {1} of the others to take {2} damage; remove this card.",
            "他の{1}人に{2}ダメージを与え、このカードを除く。",
        ),
        note=Text(
            "It goes when the activation ends, with all its bits.",
            "発動の終了時に、乗っているビットごと除かれる。",
        ),
    ),
    Card(
        "SWAP_CARD",
        copies=1,
        numbers=(2, 2),
        effect=ops.SwapCards(N1, N2),
        text=Text(
            "Reorder the {1} cards before, the {2} after, or the two neighbours.",
            "手前の{1}枚、先の{2}枚、両隣のどれかを入れ替える。",
        ),
        note=Text(
            "Two cards trade places. Three or more go in any order you like.",
            "二枚なら交換し、三枚以上なら好きな順に並べる。",
        ),
    ),
    Card(
        "TIME_DELAY",
        copies=1,
        effect=ops.GainToken(),
        text=Text("Get a SKIP token.", "SKIPトークンを一個得る。"),
        note=Text(
            "Spend it when another player says run: the counter moves on from that card.",
            "他人が発動を宣言したときに使うと、カウンタはそのカードを飛ばす。",
        ),
    ),
    Card(
        "UPGRADE",
        copies=1,
        numbers=(1,),
        effect=ops.Repeat(N1, ops.InsertCard()),
        text=Text("Draw a card into a gap, {1}×.", "山札のカードを好きな位置に挿入する（{1}回）。"),
        note=Text(
            "Choose the gap first, then draw. The new card has no bits.",
            "位置を選んでから引く。新しいカードにビットはない。",
        ),
    ),
    Card(
        "WORM",
        copies=1,
        effect=ops.AddBit(),
        text=Text("Put a new bit of yours on another card.", "別のカードに自分のビットを一個置く。"),
        note=Text("That card may already have bits.", "すでにビットがあるカードでもよい。"),
    ),
    Card(
        "ZAP",
        copies=3,
        numbers=(1,),
        effect=ops.Damage(N1),
        text=Text("Another player takes {1} damage.", "他の一人が{1}ダメージを受ける。"),
        note=Text(
            "A player at zero points or fewer is out when the activation ends.",
            "発動の終了時にゼロポイント以下なら脱落する。",
        ),
    ),
)

_DROPPED_IN_REVISED2 = ("DEFEND", "POINTER")
_CHANGED_IN_REVISED2 = (
    Card(
        "REMOVE_CARD",
        copies=2,
        numbers=(1,),
        effect=ops.RemovePrevious(N1),
        text=Text("Remove the previous card, {1}×.", "手前の{1}枚を除く。"),
        note=Text("Their bits go with them.", "乗っているビットも失われる。"),
    ),
    Card(
        "REPLACE",
        copies=1,
        numbers=(1,),
        effect=ops.Repeat(N1, ops.ReplaceCard(), different=True),
        text=Text(
            "Replace a card with one from the deck, {1}×.",
            "カードを選び、山札のカードと置き換える（{1}回）。",
        ),
        note=Text(
            "Each time a different card, chosen before the draw. Bits stay.",
            "毎回違うカードを、引く前に選ぶ。ビットは残る。",
        ),
    ),
    Card(
        "SWAP_CARD",
        copies=1,
        numbers=(2,),
        effect=ops.RotateCards(N1),
        text=Text("Swap any {1} cards.", "好きな{1}枚を入れ替える。"),
        note=Text(
            "Each moves to the place of the next one picked, the last to the first's.",
            "各カードは次に選んだカードの位置へ、最後のカードは最初の位置へ動く。",
        ),
    ),
    Card(
        "TIME_DELAY",
        copies=1,
        effect=ops.DelayBit(),
        text=Text("A bit misses its next run.", "ビットを一個選び、一回休ませる。"),
        note=Text(
            "The token stays with the bit through moves and changes of colour.",
            "トークンは、ビットが動いても色が変わっても付いたまま。",
        ),
    ),
)

_EXTRA = (
    Card(
        "DEBUG",
        copies=2,
        numbers=(1,),
        effect=ops.Gain(N1, "everyone"),
        text=Text("Everyone gains {1}.", "全員が{1}ポイント回復する。"),
        note=Text(
            "If several reach the goal, the highest wins.", "複数人が目標に達したら、最も高い人が勝つ。"
        ),
    ),
    Card(
        "BIT_MAKER",
        copies=1,
        effect=ops.GiveBit(),
        text=Text("Put a new bit of another player on any card.", "他人のビットを好きなカードに一個置く。"),
        note=Text(
            "It can prop up a weak player, or put them on a harmful card.",
            "劣勢の人を助けることも、不利なカードに乗せることもできる。",
        ),
    ),
    Card(
        "OVERSIGHT",
        copies=2,
        numbers=(1,),
        effect=ops.Damage(N1, "everyone"),
        runs="vacant",
        text=Text(
            "With no bit here, everyone takes {1} damage.",
            "ここにビットがなければ、全員が{1}ダメージを受ける。",
        ),
        note=Text(
            "Bits on it do nothing, and neither does a copy of it.",
            "乗っているビットは何もしない。コピーしても何も起きない。",
        ),
    ),
    Card(
        "PROGRAM_ERROR",
        copies=3,
        numbers=(1,),
        effect=ops.Damage(N1, "you"),
        runs="always",
        claim_for="another",
        text=Text(
            "Each bit here deals its owner {1} damage.",
            "ここのビット一個ごとに、持ち主が{1}ダメージを受ける。",
        ),
        note=Text(
            "It runs unasked and cannot be skipped. Claiming it gives another player a spare bit on it.",
            "必ず発動し、SKIPできない。確保すると、他人の予備のビットが置かれる。",
        ),
    ),
)

_REVISED2 = {
    card.name: card for card in _REVISED + _CHANGED_IN_REVISED2 if card.name not in _DROPPED_IN_REVISED2
}

DECKS: Mapping[str, tuple[Card, ...]] = MappingProxyType(
    {"revised": _REVISED, "revised2": tuple(_REVISED2.values())}
)
EXTRA_CARDS: Mapping[str, Card] = MappingProxyType({card.name: card for card in _EXTRA})
OLD_NAMES = {
    "DELETE": "REMOVE_BIT",
    "ERASE": "REMOVE_CARD",
    "SEQUENCE_MOD": "MOVE_CARD",
    "SWAP_INSTRUCTION": "SWAP_CARD",
    "SWAP_INSTRUCTIONS": "SWAP_CARD",
}

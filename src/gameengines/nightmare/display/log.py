"""Each event as a line of a log."""

from __future__ import annotations

from typing import Any

from gameengines.core.events import Event
from gameengines.core.outcome import verdict
from gameengines.data.clients import json_fields
from gameengines.data.validation import check_type
from gameengines.nightmare import events as ev
from gameengines.text.names import Names, who
from gameengines.text.phrases import Text

DIRECTIONS = {"forward": Text("forward", "順方向"), "backward": Text("backward", "逆方向")}
ENDINGS = {
    "points": Text("on points", "目標ポイントに到達"),
    "last_standing": Text("as the last one standing", "ほかは全員脱落"),
    "all_out": Text("as everyone is out", "全員脱落"),
    "stalemate": Text("by stalemate", "膠着"),
    "ply_limit": Text("at the limit of actions", "手数上限"),
    "work_limit": Text("as the cards have run too many operations", "処理量の上限"),
}
_EVENTS: dict[type[Event], Text] = {
    ev.Claimed: Text("{player} claims {card}.", "{player}は{card}を確保した。"),
    ev.Ran: Text("{player} runs {card}.", "{player}は{card}を発動した。"),
    ev.Passed: Text("{player} passes on {card}.", "{player}は{card}をパスした。"),
    ev.Allowed: Text("{player} keeps a SKIP token.", "{player}はSKIPトークンを使わなかった。"),
    ev.Skipped: Text(
        "{player} spends a SKIP token: {target} may not run {card}.",
        "{player}はSKIPトークンを使い、{target}の{card}の発動を止めた。",
    ),
    ev.Copied: Text("  It copies {card}.", "  {card}をコピーした。"),
    ev.Gained: Text(
        "  {player} gains {amount} (now {points}).", "  {player}は{amount}ポイント回復した（現在{points}）。"
    ),
    ev.Damaged: Text(
        "  {player} takes {amount} damage (now {points}).",
        "  {player}は{amount}ダメージを受けた（現在{points}）。",
    ),
    ev.Prevented: Text(
        "  {player} is protected from {amount} damage.", "  {player}は{amount}ダメージを防いだ。"
    ),
    ev.Protected: Text(
        "  {player} takes no damage in the next {activations} activations.",
        "  {player}は続く{activations}回の発動でダメージを受けない。",
    ),
    ev.TokenGained: Text("  {player} gets a SKIP token.", "  {player}はSKIPトークンを得た。"),
    ev.BitAdded: Text("  {player} gets a bit on {card}.", "  {card}に{player}のビットが置かれた。"),
    ev.BitRemoved: Text("  {player} loses a bit on {card}.", "  {card}から{player}のビットが除かれた。"),
    ev.BitMoved: Text(
        "  {player}'s bit moves from {card} to #{to}.", "  {player}のビットが{card}から#{to}へ動いた。"
    ),
    ev.BitRecoloured: Text(
        "  {player}'s bit on {card} becomes {target}'s.",
        "  {card}の{player}のビットが{target}のものになった。",
    ),
    ev.BitDelayed: Text(
        "  {player}'s bit on {card} will miss a run.", "  {card}の{player}のビットは1回休みになった。"
    ),
    ev.NumberChanged: Text(
        "  The {index} number of {card} goes from {old} to {new}.",
        "  {card}の{index}の数字が{old}から{new}になった。",
    ),
    ev.CardMoved: Text("  {card} now follows #{after}.", "  {card}は#{after}の次に移った。"),
    ev.CardInserted: Text("  {card} is drawn in after #{after}.", "  {card}が#{after}の次に挿入された。"),
    ev.CardReplaced: Text("  #{id} {old} is replaced by {name}.", "  #{id} {old}が{name}に置き換わった。"),
    ev.CardRemoved: Text("  {card} is removed.", "  {card}が除かれた。"),
    ev.Reversed: Text("  The program now runs {direction}.", "  進む向きが{direction}になった。"),
    ev.Jumped: Text("  The counter jumps to {card}.", "  カウンタは{card}へジャンプした。"),
    ev.Locked: Text("  {card} locks on to #{to}.", "  {card}のジャンプ先が#{to}に固定された。"),
    ev.Eliminated: Text("{player} is out.", "{player}は脱落した。"),
}
# These serve as the prompt's warnings too, so they are in the present tense.
_FIZZLES = {
    "nobody": Text("  {card} does nothing: nobody runs it.", "  {card}は不発（発動者がいない）。"),
    "loop_limit": Text(
        "  {card} does nothing: a card may jump or reverse only 3 times until someone's points change.",
        "  {card}は不発（ポイントが動くまで、1枚のカードでのジャンプと反転は3回まで）。",
    ),
    "target_gone": Text(
        "  {card} does nothing: the card it had locked on to has gone.",
        "  {card}は不発（固定したジャンプ先がもうない）。",
    ),
    "jump_lapsed": Text(
        "  The jump to {card} lapses, as that card is gone.", "  {card}がなくなり、そこへのジャンプは不発。"
    ),
    "condition": Text("  The condition of {card} does not hold.", "  {card}は不発（条件を満たさない）。"),
    "empty_deck": Text("  {card} cannot act: the deck is empty.", "  {card}は不発（山札がない）。"),
    "token_limit": Text(
        "  {card} gives no token: no more may be held.", "  {card}は不発（SKIPトークンが上限）。"
    ),
    "card_full": Text(
        "  {card} places no bit: a card holds 20 at most.", "  {card}は不発（ビットは1枚に20個まで）。"
    ),
    "no_damage": Text(
        "  {card} does nothing: there is no recent damage to pass on.",
        "  {card}は不発（移せるダメージがない）。",
    ),
    "zero": Text(
        "  A number of {card} is 0, so that effect is left out.", "  {card}の数字が0なので、その効果は不発。"
    ),
    "no_choice": Text("  {card} has nothing left to choose from.", "  {card}には選べる対象が残っていない。"),
    "no_change": Text("  {card} changes nothing.", "  {card}では何も変わらない。"),
    "already_running": Text(
        "  {card} is not copied: it is already running.", "  {card}は発動中なのでコピーされない。"
    ),
    "text_limit": Text(
        "  {card} is not copied: an activation runs 100 texts at most.",
        "  {card}はコピーされない（1回の発動で100枚まで）。",
    ),
    "never_copied": Text("  A copy of {card} does nothing.", "  {card}はコピーしても何も起きない。"),
}
_FOR_ANOTHER = Text("{player} puts {target}'s bit on {card}.", "{player}は{card}に{target}のビットを置いた。")
_UNATTENDED = Text("{card} has no bit, and runs.", "{card}にビットがなく、発動した。")
_DELAYED = Text("{player}'s bit on {card} misses its run.", "{card}の{player}のビットは1回休んだ。")
_PROTECTED_ONCE = Text(
    "  {player} takes no damage in the next activation.", "  {player}は次の発動でダメージを受けない。"
)
_UNPROTECTED = Text("  {player} gets no protection.", "  {player}はダメージを防げない。")
_SAME_NUMBER = Text(
    "  The {index} number of {card} stays at {old}.", "  {card}の{index}の数字は{old}のまま。"
)
_OUT = {
    "points": Text("{player} has no points left, and is out.", "{player}はポイントがなくなり脱落した。"),
    "bits": Text("{player} has no bit left, and is out.", "{player}はビットがなくなり脱落した。"),
}
_REMOVED_WITH_BITS = Text("  {card} is removed, with its bits.", "  {card}がビットごと除かれた。")


def describe(event: Event, *, lang: str = "en", names: Names = None) -> str:
    """An event as a line of a log."""
    check_type("event", event, Event)
    if isinstance(event, ev.Ended):
        return verdict(event.outcome, ENDINGS, names)[lang]
    kind: type = type(event)
    fields: dict[str, Any] = {name: getattr(event, name) for name in json_fields(kind)}
    for role in "player", "target":
        if fields.get(role) is not None:
            fields[role] = who(fields[role], names)[lang]
    if "card" in fields:
        fields["id"], fields["card"] = fields["card"], f"#{fields['card']} {fields['name']}"
    if "index" in fields:
        fields["index"] = ordinal(fields["index"])[lang]
    if "direction" in fields:
        fields["direction"] = DIRECTIONS[fields["direction"]][lang]
    return _line(event)[lang].format_map(fields)


def _line(event: Event) -> Text:
    match event:
        case ev.Fizzled():
            return _FIZZLES.get(event.reason, _FIZZLES["no_change"])
        case ev.Claimed() if event.target != event.player:
            return _FOR_ANOTHER
        case ev.Ran(player=None):
            return _UNATTENDED
        case ev.Passed(delayed=True):
            return _DELAYED
        case ev.Protected(activations=0 | 1):
            return _PROTECTED_ONCE if event.activations else _UNPROTECTED
        case ev.NumberChanged() if event.old == event.new:
            return _SAME_NUMBER
        case ev.Eliminated() if event.cause in _OUT:
            return _OUT[event.cause]
        case ev.CardRemoved() if event.bits:
            return _REMOVED_WITH_BITS
    return _EVENTS[type(event)]


def ordinal(index: int) -> Text:
    return Text(f"{index}{ {1: 'st', 2: 'nd', 3: 'rd'}.get(index, 'th') }", f"{index}つ目")

"""Programmer's Nightmare in words: the board, the question, buttons and log lines."""

from __future__ import annotations

from gameengines.core.display import columns
from gameengines.core.names import Names, who
from gameengines.core.narration import fields_of, verdict
from gameengines.core.referee import check_action
from gameengines.core.text import LINES, Text, listed
from gameengines.nightmare import events as ev
from gameengines.nightmare.actions import NAMES_A_CARD, Action
from gameengines.nightmare.cards.card import ProgramCard, with_numbers
from gameengines.nightmare.events import Event
from gameengines.nightmare.state import View, board_of

TITLE = Text("Programmer's Nightmare")
_DIRECTIONS = {"forward": Text("forward", "順方向"), "backward": Text("backward", "逆方向")}
_REASONS = {
    "points": Text("on points", "20ポイント到達"),
    "last_standing": Text("as the last one standing", "最後の1人"),
    "all_out": Text("as everyone is out", "全員脱落"),
    "stalemate": Text("by stalemate", "膠着"),
    "ply_limit": Text("at the limit of actions", "手数上限"),
}
_EVENTS: dict[type[Event], Text] = {
    ev.Claimed: Text("{player} claims {card}.", "{player}は{card}を確保した。"),
    ev.Ran: Text("{player} runs {card}.", "{player}は{card}を実行した。"),
    ev.Passed: Text("{player} passes on {card}.", "{player}は{card}をパスした。"),
    ev.Allowed: Text("{player} keeps a SKIP token.", "{player}はSKIPトークンを使わなかった。"),
    ev.Skipped: Text(
        "{player} spends a SKIP token: {target} may not run {card}.",
        "{player}はSKIPトークンで{target}の{card}を飛ばした。",
    ),
    ev.Copied: Text("  It copies {card}.", "  {card}をコピーした。"),
    ev.Gained: Text(
        "  {player} gains {amount} (now {points}).", "  {player}は{amount}ポイント得た（残り{points}）。"
    ),
    ev.Damaged: Text(
        "  {player} takes {amount} damage (now {points}).",
        "  {player}は{amount}ダメージを受けた（残り{points}）。",
    ),
    ev.Prevented: Text(
        "  {player} is protected from {amount} damage.", "  {player}は{amount}ダメージを防いだ。"
    ),
    ev.Protected: Text(
        "  {player} is protected for {activations} activations.",
        "  {player}は続く{activations}回の発動で守られる。",
    ),
    ev.TokenGained: Text("  {player} gets a SKIP token.", "  {player}はSKIPトークンを得た。"),
    ev.BitAdded: Text("  {player} gets a bit on {card}.", "  {card}に{player}のビットが置かれた。"),
    ev.BitRemoved: Text("  {player} loses a bit on {card}.", "  {card}から{player}のビットが除かれた。"),
    ev.BitMoved: Text(
        "  A bit of {player} moves from {card} to #{to}.", "  {player}のビットが{card}から#{to}へ動いた。"
    ),
    ev.BitRecoloured: Text(
        "  A bit on {card} goes from {player} to {target}.",
        "  {card}の{player}のビットが{target}のものになった。",
    ),
    ev.BitDelayed: Text(
        "  A bit of {player} on {card} will miss a run.", "  {card}の{player}のビットは1回休みになった。"
    ),
    ev.NumberChanged: Text(
        "  Number {index} of {card} goes from {old} to {new}.",
        "  {card}の{index}つ目の数字が{old}から{new}になった。",
    ),
    ev.CardMoved: Text("  {card} now follows #{after}.", "  {card}は#{after}の次に移った。"),
    ev.CardInserted: Text("  {card} is drawn in after #{after}.", "  {card}が#{after}の次に挿入された。"),
    ev.CardReplaced: Text("  {card} replaces {old}.", "  {old}が{card}に置き換わった。"),
    ev.CardRemoved: Text("  {card} is removed.", "  {card}が除かれた。"),
    ev.Reversed: Text("  The program now runs {direction}.", "  実行の向きが{direction}になった。"),
    ev.Jumped: Text("  The counter jumps to {card}.", "  カウンタは{card}へジャンプした。"),
    ev.Eliminated: Text("{player} is out.", "{player}は脱落した。"),
}
_LABELS = {
    "claim": Text("claim {card}", "{card}を確保"),
    "run": Text("run {card}", "{card}を実行"),
    "pass": Text("pass", "パス"),
    "card": Text("{card}"),
    "bit": Text("{player}'s bit ({index}) on {card}", "{card}の{player}のビット（{index}個目）"),
    "number": Text("number {index} of {card} (now {number})", "{card}の{index}つ目の数字（現在{number}）"),
    "player": Text("{player}"),
    "after": Text("after {card}", "{card}の次"),
    "forward": Text("with the running direction", "実行の向きへ"),
    "backward": Text("against the running direction", "実行と逆の向きへ"),
    "swap before": Text("swap the cards before", "手前のカードを入れ替える"),
    "swap after": Text("swap the cards after", "先のカードを入れ替える"),
    "swap around": Text("swap the two neighbours", "両隣を入れ替える"),
    "allow": Text("allow it", "実行させる"),
    "skip": Text("spend a SKIP token", "SKIPトークンを使う"),
}


def _tag(card: ProgramCard) -> str:
    return f"#{card.id} {card.name}"


def describe(event: Event, *, lang: str = "en", names: Names = None) -> str:
    """An event as a line of a log."""
    if isinstance(event, ev.Ended):
        return verdict(event.outcome, _REASONS, names)[lang]
    line, fields = _EVENTS[type(event)], fields_of(event, names)
    if "card" in fields:
        fields["card"] = f"#{fields['card']} {fields['name']}"
    match event:
        case ev.Claimed() if event.target != event.player:
            line = Text(
                "{player} puts a bit of {target} on {card}.", "{player}は{card}に{target}のビットを置いた。"
            )
        case ev.Ran(player=None):
            line = Text("{card} has no bit, and runs.", "{card}にビットがなく、実行された。")
        case ev.Passed(delayed=True):
            line = Text(
                "The bit of {player} on {card} misses its run.", "{card}の{player}のビットは1回休んだ。"
            )
        case ev.Reversed():
            fields["direction"] = _DIRECTIONS[event.direction]
    return line.format(**fields)[lang]


def prompt(view: View, *, lang: str = "en", names: Names = None) -> str:
    """Who is asked what, by which card and why; once the game is over, how it ended."""
    board = board_of(view)
    if board.outcome:
        return verdict(board.outcome, _REASONS, names)[lang]
    asked, card = board.asked, board.ring[0]
    assert asked is not None
    fields: dict[str, object] = {"text": with_numbers(card.card.text, card.numbers), "card": _tag(card)}
    if board.question == "claim":
        line = Text(
            "{player}, claim a card (bits left: {bits}).",
            "{player}、カードを確保してください（残りビット{bits}）。",
        )
        fields["bits"] = board.spare_bits[asked]
    elif board.claiming:
        line = Text(
            "{player}, choose whose bit goes on {card}.",
            "{player}、{card}に誰のビットを置くか選んでください。",
        )
        fields["card"] = _tag(board_of(view).card(board.picks[0].target))
    elif board.question == "run":
        line = Text("{player}, run {card}? {text}", "{player}、{card}を実行しますか？ {text}")
    elif not board.active:
        assert board.runner is not None
        line = Text(
            "{player}, {runner} wants to run {card}. Skip it? {text}",
            "{player}、{runner}が{card}を実行します。SKIPしますか？ {text}",
        )
        fields["runner"] = who(board.runner, names)
    else:
        task = board.tasks[-1]
        assert task.operation is not None
        script, prompts = task.script, task.operation.prompts
        line = Text("{player}, {why} for {card}. {text}", "{player}、{card}：{why}。 {text}")
        fields["why"] = prompts[min(len(board.picks), len(prompts) - 1)]
        fields["text"] = with_numbers(script.card.text, script.numbers)
        fields["card"] = f"#{script.id} {script.card.name}"
        if len(script.chain) > 1:
            copied = Text("{card}, copied by {host}", "{host}がコピーした{card}")
            fields["card"] = copied.format(card=fields["card"], host=_tag(card))
    return line.format(player=who(asked, names), **fields)[lang].rstrip()


def label(view: View, action: Action, *, lang: str = "en", names: Names = None) -> str:
    """The text of a button for a legal action."""
    check_action(action, board_of(view).legal, view.to_move, None)
    if action.kind not in _LABELS:
        return str(action)  # the choice of a user's own operation
    card = board_of(view).card(action.target if action.kind in NAMES_A_CARD else board_of(view).ring[0].id)
    fields: dict[str, object] = {"card": _tag(card), "index": action.index}
    if action.kind == "player":
        fields["player"] = who(action.player, names)
    elif action.kind == "bit":
        fields["player"] = who(card.bits[action.place], names)
    elif action.kind == "number":
        fields["number"] = card.numbers[action.place]
    return _LABELS[action.kind].format(**fields)[lang]


def render(view: View, *, lang: str = "en", names: Names = None) -> str:
    """The board as text: the players, then a line per card. An arrow marks the counter and its direction.

    Bits are their owners' seats, with ``z`` for a token. A changed number has the printed one beside it.
    """
    arrow = "v" if view.direction == "forward" else "^"
    players = [
        [f"[{seat}]", who(seat, names)[lang], standing(view, seat)[lang]] for seat in range(view.players)
    ]
    ring = [
        [
            arrow if card.id == view.counter else "",
            f"#{card.id}",
            card.name,
            "".join(
                f"[{owner}{'z' * delayed}]" for owner, delayed in zip(card.bits, card.delayed, strict=True)
            ),
            " ".join(filter(None, [card.text(lang), *(f"<{mark[lang]}>" for mark in marks(card))])),
        ]
        for card in view.program
    ]
    piles = Text("Deck: {deck}. Discards: {discards}.", "山札：{deck}枚　捨て札：{discards}")
    lines = [heading(view), Text(columns(players)), Text(columns(ring))]
    lines.append(piles.format(deck=len(view.undrawn), discards=listed(view.discards)))
    if view.outcome:
        lines.append(verdict(view.outcome, _REASONS, names))
    return LINES.join(lines)[lang]


def heading(view: View) -> Text:
    if view.outcome:
        phase = Text("over", "終了")
    elif view.counter is None:
        phase = Text("claiming", "ビット配置中")
    else:
        phase = Text("running {way}", "{way}に実行中").format(way=_DIRECTIONS[view.direction])
    return Text("{title}: {phase}", "{title}：{phase}").format(title=TITLE, phase=phase)


def standing(view: View, seat: int) -> Text:
    counts = {
        Text("bits to place: {n}", "残りビット{n}"): view.spare_bits[seat],
        Text("SKIP ×{n}"): view.tokens[seat],
        Text("protected for {n}", "防御あと{n}回"): view.shields[seat],
        Text("out", "脱落"): view.out[seat],
    }
    points = Text("{n} points", "{n}ポイント").format(n=view.points[seat])
    return listed([points, *(text.format(n=count) for text, count in counts.items() if count)])


def marks(card: ProgramCard) -> list[Text]:
    """What has happened to a card since it was dealt."""
    changes = zip(card.card.numbers, card.numbers, strict=True)
    found = [Text(f"{printed}→{now}") for printed, now in changes if printed != now]
    if card.lock is not None:
        found.append(Text("locked on #{id}", "#{id}に固定").format(id=card.lock))
    if card.broken:
        found.append(Text("target gone", "ジャンプ先消滅"))
    return found

"""The open question and its answers."""

from __future__ import annotations

from gameengines.core.outcome import verdict
from gameengines.core.referee import check_action
from gameengines.data.validation import check_type
from gameengines.nightmare.actions import NAMES_A_CARD, Action
from gameengines.nightmare.cards.card import ProgramCard, with_numbers
from gameengines.nightmare.display.log import ENDINGS, describe
from gameengines.nightmare.machine.board import Board
from gameengines.nightmare.machine.flow import obstacles
from gameengines.nightmare.state import View
from gameengines.text.display import printable
from gameengines.text.names import Names, who
from gameengines.text.phrases import COMMA, Text

_MAX_WARNINGS = 2
_MENU = 25  # the most that a chat's menu holds
_LABELS = {
    "claim": Text("claim {card}", "{card}を確保"),
    "run": Text("run {card}", "{card}を発動"),
    "pass": Text("pass", "パス"),
    "card": Text("{card}"),
    "bit": Text("{player}'s bit ({index}) on {card}", "{card}の{player}のビット（{index}個目）"),
    "number": Text("number {index} of {card} (now {number})", "{card}の{index}つ目の数字（現在{number}）"),
    "player": Text("{player}"),
    "after": Text("after {card}", "{card}の次"),
    "forward": Text("with the running direction", "進む向きへ"),
    "backward": Text("against the running direction", "進む向きと逆へ"),
    "swap before": Text("swap the cards before", "手前のカードを入れ替える"),
    "swap after": Text("swap the cards after", "先のカードを入れ替える"),
    "swap around": Text("swap the two neighbours", "両隣を入れ替える"),
    "allow": Text("allow it", "発動させる"),
    "skip": Text("spend a SKIP token", "SKIPトークンを使う"),
}
_GROUPS = {
    "claim": Text("Cards", "カード"),
    "card": Text("Cards", "カード"),
    "after": Text("Gaps", "位置"),
    "player": Text("Players", "プレイヤー"),
}


def tag(card: ProgramCard) -> str:
    return f"#{card.id} {card.name}"


def prompt(view: View, *, lang: str = "en", names: Names = None) -> str:
    """Who is asked what, by which card and why; once the game is over, how it ended.

    It repeats what has been picked so far, and warns of a run that would come to nothing.
    """
    check_type("view", view, View)
    board = view.board
    if board.outcome:
        return verdict(board.outcome, ENDINGS, names)[lang]
    parts = [_question(board, names)[lang].rstrip()]
    if board.picks and not board.claiming:
        parts.append(picked(view, names)[lang])
    if board.question in ("run", "skip"):
        for event in list(dict.fromkeys(obstacles(board)))[:_MAX_WARNINGS]:
            parts.append(Text("Warning: ", "注意：")[lang] + describe(event, lang=lang).lstrip())
    return printable(" ".join(parts))


def _question(board: Board, names: Names) -> Text:
    assert board.to_move is not None
    host = board.ring[0]
    fields: dict[str, object] = {"text": with_numbers(host.card.text, host.numbers), "card": tag(host)}
    if board.question == "claim":
        line = Text(
            "{player}, claim a card (bits left: {bits}).",
            "{player}、カードを確保してください（残りビット{bits}）。",
        )
        fields["bits"] = board.spare_bits[board.to_move]
    elif board.claiming:
        line = Text(
            "{player}, choose whose bit goes on {card}.",
            "{player}、{card}に誰のビットを置くか選んでください。",
        )
        fields["card"] = tag(board.card(board.picks[0].target))
    elif board.runner is None:
        line = Text("{player}, run {card}? {text}", "{player}、{card}を発動しますか？ {text}")
    elif not board.active:
        line = Text(
            "{player}, {runner} wants to run {card}. Skip it? {text}",
            "{player}、{runner}が{card}を発動します。SKIPしますか？ {text}",
        )
        fields["runner"] = who(board.runner, names)
    else:
        operation, script = board.tasks[-1].operation, board.tasks[-1].script
        assert operation is not None
        line = Text("{player}, {why} for {card}. {text}", "{player}、{card}：{why}。 {text}")
        fields["why"] = operation.prompts[min(len(board.picks), len(operation.prompts) - 1)]
        fields["text"] = with_numbers(script.card.text, script.numbers)
        fields["card"] = f"#{script.id} {script.card.name}"
        if len(script.chain) > 1:
            copied = Text("{card}, copied by {host}", "{host}がコピーした{card}")
            fields["card"] = copied.format(card=fields["card"], host=tag(host))
    return line.format(player=who(board.to_move, names), **fields)


def picked(view: View, names: Names) -> Text:
    picks = COMMA.join(_label(view.board, pick, names) for pick in view.picks)
    return Text("Picked so far: {picks}.", "選択済み：{picks}。").format(picks=picks)


def label(view: View, action: Action, *, lang: str = "en", names: Names = None) -> str:
    """The text of a button for a legal action."""
    return _label(_asking(view, action), action, names)[lang]


def _asking(view: View, action: Action) -> Board:
    check_type("view", view, View)
    board = view.board
    check_action(action, board.legal, board.to_move, None)
    return board


def _label(board: Board, action: Action, names: Names) -> Text:
    if action.kind not in _LABELS:
        return Text(str(action))  # the choice of a user's own operation
    card = board.card(action.target) if action.kind in NAMES_A_CARD else board.ring[0]
    fields: dict[str, object] = {"card": tag(card), "index": action.index}
    if action.kind == "player":
        fields["player"] = who(action.player, names)
    elif action.kind == "bit":
        fields["player"] = who(card.bits[action.place], names)
    elif action.kind == "number":
        fields["number"] = card.numbers[action.place]
    return _LABELS[action.kind].format(**fields)


def group(view: View, action: Action, *, lang: str = "en", names: Names = None) -> str:
    """The heading under which to offer a legal action: for a bit or a number, its card.

    Where that would make more than 25 groups, or one of more than 25, it is a stretch of cards.
    """
    board = _asking(view, action)
    if len({option.target for option in board.legal}) > _MENU:
        start = board.legal.index(action) // _MENU * _MENU
        stretch = board.legal[start : start + _MENU]
        heading = Text("#{first} to #{last}", "#{first}から#{last}")
        return heading.format(first=stretch[0].target, last=stretch[-1].target)[lang]
    if action.kind in ("bit", "number"):
        return tag(board.card(action.target))
    return _GROUPS.get(action.kind, Text("Answers", "選択肢"))[lang]

"""Battle Combinator in words: the board, the question, buttons and log lines."""

from __future__ import annotations

from collections import Counter

from gameengines.combinator import events as ev
from gameengines.combinator.actions import Action
from gameengines.combinator.logic import terms
from gameengines.combinator.logic.space import Space
from gameengines.combinator.rules import PARTS
from gameengines.combinator.state import View
from gameengines.core import referee
from gameengines.core.events import Event, fields_of
from gameengines.core.outcome import verdict
from gameengines.data.validation import check_type
from gameengines.text.display import columns, printable
from gameengines.text.names import Names, who
from gameengines.text.phrases import COMMA, LINES, NONE, Text

TITLE = Text("Battle Combinator", "バトルコンビネータ")
ENDINGS = {
    "points": Text("on points", "得点勝負"),
    "identity": Text("as the space is the identity", "恒等関数で終了"),
    "no_cards": Text("as the other player has no card", "相手の手札切れ"),
    "turn_limit": Text("at the turn limit", "ターン上限"),
    "divergence": Text("as the rewriting would not stop", "評価が停止しない"),
}
_EVENTS: dict[type[Event], Text] = {
    ev.Played: Text("{player} plays {card}.", "{player}は{card}をキューに出した。"),
    ev.Passed: Text("{player} has no card and passes.", "{player}は手札がなくパスした。"),
    ev.Reversed: Text("{player} reverses the {what}.", "{player}は{what}を逆順にした。"),
    ev.Moved: Text("  {card} moves into the space.", "  {card}が評価スペースに移った。"),
    ev.Rewrote: Text(
        "  The rule of {card} leaves {space}.", "  {card}を評価し、評価スペースは {space} になった。"
    ),
    ev.Captured: Text(
        "  {player} captures {cards} (+{points}).", "  {player}は {cards} を獲得した（+{points}）。"
    ),
}


def describe(event: Event, *, lang: str = "en", names: Names = None) -> str:
    """An event as a line of a log."""
    check_type("event", event, Event)
    if isinstance(event, ev.Ended):
        return verdict(event.outcome, ENDINGS, names)[lang]
    line, fields = _EVENTS[type(event)], fields_of(event, names)
    if isinstance(event, ev.Reversed):
        fields["what"] = PARTS[event.what]
    if isinstance(event, ev.Captured):
        fields["cards"] = " ".join(event.cards)
        if event.rewrites > 1:
            line += Text(" A combo of {rewrites}!", "{rewrites}コンボ！")
    return line.format(**fields)[lang]


def prompt(view: View, *, lang: str = "en", names: Names = None) -> str:
    """Who must choose what; once the game is over, how it ended."""
    check_type("view", view, View)
    if view.outcome:
        return verdict(view.outcome, ENDINGS, names)[lang]
    mover = view.ply % 2
    if view.hand_sizes[mover]:
        question = Text("{player}, play a card to the queue", "{player}、キューに出すカードを選んでください")
    else:
        question = Text("{player}, your hand is empty: pass", "{player}、手札がないのでパスしてください")
    question += (
        Text(", or use your reversal.", "（逆順も使えます）。")
        if view.may_reverse[mover]
        else Text(".", "。")
    )
    return question.format(player=who(mover, names))[lang]


def label(view: View, action: Action, *, lang: str = "en", names: Names = None) -> str:
    """The text of a button for a legal action."""
    check_type("view", view, View)
    check_type("action", action, Action)
    if view.player == view.to_move:  # another's view must not tell what the mover holds
        referee.check_action(action, view.legal_actions, view.to_move, None)
    if action.target is None:
        return Text("pass", "パス")[lang]
    if action.kind == "reverse":
        return Text("reverse the {what}", "{what}を逆順にする").format(what=PARTS[action.target])[lang]
    card = view.rules.card(action.target)
    return Text("play {name} ({rule})", "{name}を出す（{rule}）").format(
        name=card.name, rule=printable(card.rule)
    )[lang]


def render(view: View, *, lang: str = "en", names: Names = None) -> str:
    """The board as text. A card shown in two places is ``T*`` where it lies and ``^T`` at its pointer."""
    check_type("view", view, View)
    space = " ".join(marked_rows(view.space))
    if "^" in space:
        space += Text("   (^ points to the card marked *)", "   （^ は * のカードへのポインタ）")[lang]
    table = [
        [Text("Space", "評価スペース")[lang], space or NONE[lang]],
        [Text("Queue", "キュー")[lang], " ".join(view.queue) or NONE[lang]],
    ]
    for player in (0, 1):
        table.append(
            [
                ("> " if player == view.to_move else "  ") + who(player, names)[lang],
                Text("   ").join(standing(view, player))[lang],
            ]
        )
    lines = [heading(view), Text(columns(table))]
    if view.outcome:
        lines.append(verdict(view.outcome, ENDINGS, names))
    return LINES.join(lines)[lang]


def summary(view: View, *, lang: str = "en", names: Names = None) -> str:
    """The board for a chat: short, and with no columns to keep aligned."""
    check_type("view", view, View)
    table = Text(
        "Space: {space}\nQueue, front first: {queue}", "評価スペース：{space}\nキュー（左が先頭）：{queue}"
    )
    lines = [
        heading(view),
        table.format(space=" ".join(marked_rows(view.space)) or NONE, queue=" ".join(view.queue) or NONE),
    ]
    lines += [who(player, names) + Text(": ", "：") + COMMA.join(standing(view, player)) for player in (0, 1)]
    return LINES.join(lines)[lang]


def group(view: View, action: Action, *, lang: str = "en", names: Names = None) -> str:
    """The heading under which to offer an action."""
    return (Text("Reverse", "逆順") if action.kind == "reverse" else Text("Your hand", "手札"))[lang]


def heading(view: View) -> Text:
    mode = Text("long game", "ロング") if view.rules.mode == "long" else Text("short game", "ショート")
    turn = view.ply + (view.outcome is None)
    return Text("{title}, {mode}, turn {turn}", "{title}（{mode}）ターン{turn}").format(
        title=TITLE, mode=mode, turn=turn
    )


def standing(view: View, player: int) -> list[Text]:
    hand = view.hand if player == view.player else "?" * view.hand_sizes[player]
    return [
        Text("score {n}", "{n}点").format(n=view.scores[player]),
        Text("hand ", "手札 ") + (" ".join(hand) or NONE),
        Text("captured ", "獲得 ") + (" ".join(view.captured[player]) or NONE),
        *[Text("may reverse", "逆順可")] * view.may_reverse[player],
    ]


def marked_rows(space: Space) -> list[str]:
    """Each row as text, with shared cards and their pointers marked, and numbered if there are several."""
    shared = [card for card, places in Counter(terms.leaves(space.rows)).items() if places > 1]
    met: set[int] = set()

    def name(card: int) -> str:
        if card not in shared:
            return space.cards[card]
        number = shared.index(card) + 1 if len(shared) > 1 else ""
        mark = f"^{space.cards[card]}{number}" if card in met else f"{space.cards[card]}{number}*"
        met.add(card)
        return mark

    return [terms.show(row, name) for row in space.rows]

"""Battle Combinator in words: the board, the question, buttons and log lines."""

from __future__ import annotations

from collections import Counter

from gameengines.combinator import events as ev
from gameengines.combinator import terms
from gameengines.combinator.actions import Action
from gameengines.combinator.events import Event
from gameengines.combinator.space import Space
from gameengines.combinator.state import View
from gameengines.core.display import columns
from gameengines.core.names import Names, who
from gameengines.core.narration import fields_of, verdict
from gameengines.core.text import LINES, NONE, Text

TITLE = Text("Battle Combinator", "バトルコンビネータ")
PARTS = {"space": Text("space", "評価スペース"), "queue": Text("queue", "キュー")}
_REASONS = {
    "points": Text("on points", "得点"),
    "identity": Text("as the space is the identity", "恒等関数で終了"),
    "no_cards": Text("as the other hand is empty", "手札切れ"),
    "turn_limit": Text("at the turn limit", "ターン上限"),
    "divergence": Text("as the rewriting would not stop", "評価が停止しない"),
}
_EVENTS: dict[type[Event], Text] = {
    ev.Played: Text("{player} plays {card}.", "{player}は{card}を出した。"),
    ev.Passed: Text("{player} has no card and passes.", "{player}は手札がなくパスした。"),
    ev.Reversed: Text("{player} reverses the {what}.", "{player}は{what}を逆順にした。"),
    ev.Moved: Text("  {card} moves into the space.", "  {card}が評価スペースに移った。"),
    ev.Rewrote: Text("  {card} rewrites it to {space}.", "  {card}を評価して {space} になった。"),
    ev.Captured: Text(
        "  {player} captures {cards} (+{points}).", "  {player}は {cards} を獲得した（+{points}）。"
    ),
}


def describe(event: Event, *, lang: str = "en", names: Names = None) -> str:
    """An event as a line of a log."""
    if isinstance(event, ev.Ended):
        return verdict(event.outcome, _REASONS, names)[lang]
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
    if view.outcome:
        return verdict(view.outcome, _REASONS, names)[lang]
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
    if action.target is None:
        return Text("pass", "パス")[lang]
    if action.kind == "reverse":
        return Text("reverse the {what}", "{what}を逆順にする").format(what=PARTS[action.target])[lang]
    card = view.rules.card(action.target)
    return Text("play {name} ({rule})", "{name}を出す（{rule}）").format(name=card.name, rule=card.rule)[lang]


def render(view: View, *, lang: str = "en", names: Names = None) -> str:
    """The board as text. A card shown in two places is ``T*`` where it lies and ``^T`` at its pointer."""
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
                standing(view, player)[lang],
            ]
        )
    lines = [heading(view), Text(columns(table))]
    if view.outcome:
        lines.append(verdict(view.outcome, _REASONS, names))
    return LINES.join(lines)[lang]


def heading(view: View) -> Text:
    mode = Text("long game", "ロング") if view.rules.mode == "long" else Text("short game", "ショート")
    turn = view.ply + (view.outcome is None)
    return Text("{title}, {mode}, turn {turn}", "{title}（{mode}）ターン{turn}").format(
        title=TITLE, mode=mode, turn=turn
    )


def standing(view: View, player: int) -> Text:
    hand = view.hand if player == view.player else "?" * view.hand_sizes[player]
    line = Text(
        "score {score}   hand {hand}   captured {captured}", "{score}点   手札 {hand}   獲得 {captured}"
    )
    if view.may_reverse[player]:
        line += Text("   may reverse", "   逆順可")
    captured = " ".join(view.captured[player])
    return line.format(score=view.scores[player], hand=" ".join(hand) or NONE, captured=captured or NONE)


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

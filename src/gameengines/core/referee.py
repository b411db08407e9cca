"""The checks on a move that are the same in every game."""

from __future__ import annotations

import re
from collections.abc import Sequence
from typing import Any

from gameengines.core.outcome import GAME_OVER
from gameengines.core.state import ActionT, Choosing
from gameengines.data.validation import as_int
from gameengines.text.display import shorten
from gameengines.text.errors import IllegalActionError
from gameengines.text.names import Names
from gameengines.text.phrases import COMMA, Text
from gameengines.text.typed import fold

_MAX_CHOICES_SHOWN = 12
_MAX_TYPED = 1000


def check_player(player: Any, players: int) -> int:
    """`player` as an `int`, if there is such a seat."""
    if type(player) is int and 0 <= player < players:
        return player
    if type(seat := as_int(player)) is not int or not 0 <= seat < players:
        text = Text("There is no player {player!r}.", "プレイヤー{player!r}はいません。")
        raise IllegalActionError("no_such_player", text.format(player=player))
    return seat


def check_open(to_move: int | None) -> None:
    if to_move is None:
        raise IllegalActionError("game_over", GAME_OVER)


def check_action(action: object, legal: Sequence[object], to_move: int | None, by: int | None) -> None:
    if by is None or by == to_move:
        for option in legal:
            if option is action:  # nearly always so, and much quicker to find than an equal one
                return
    check_open(to_move)
    if by is not None and by != to_move:
        raise _wrong_player()
    if action not in legal:
        if isinstance(action, str):
            raise IllegalActionError(
                "illegal_action", f"{shorten(action)!r} is text. Give it to submit, or to parse_action."
            )
        raise _not_legal(str(action), legal)


def choices(view: Choosing[ActionT]) -> tuple[ActionT, ...]:
    """The legal actions of a view whose player is being asked to choose."""
    if legal := view.legal_actions:
        return legal
    check_open(view.to_move)
    raise _wrong_player()


def parse_action(view: Choosing[ActionT], text: str) -> ActionT:
    legal = choices(view)
    if not isinstance(text, str):
        raise _not_legal(repr(text), legal)
    # The exact spelling comes first, since two names may differ by case alone.
    for action in legal:
        if str(action) == text.strip():
            return action
    typed = fold(text[:_MAX_TYPED])
    matches = [action for action in legal if fold(str(action)) == typed.replace("#", "")]
    matches = matches or labelled(view, text, None)
    if len(matches) != 1:
        raise _not_legal(text, legal)
    return matches[0]


def labelled(view: Choosing[ActionT], text: str, names: Names) -> list[ActionT]:
    """The legal actions whose button says `text` in either language, with or without its asides."""
    typed = fold(text[:_MAX_TYPED])
    labels = [
        (action, fold(view.game.label(view, action, lang=lang, names=names)))
        for action in view.legal_actions
        for lang in ("en", "ja")
    ]
    for aside in "$^", r"\([^()]*\)$", r"\([^()]*\)":
        if found := {action: None for action, label in labels if typed and re.sub(aside, "", label) == typed}:
            return list(found)
    return []


def _wrong_player() -> IllegalActionError:
    return IllegalActionError("wrong_player", Text("It is not your turn.", "あなたの手番ではありません。"))


def _not_legal(text: str, legal: Sequence[object]) -> IllegalActionError:
    shown = [str(action) for action in legal[:_MAX_CHOICES_SHOWN]]
    if len(legal) > len(shown):
        shown.append("…")
    message = Text(
        "'{text}' is not possible now. The choices are: {choices}.",
        "「{text}」は今は選べません。選べるのは {choices} です。",
    )
    return IllegalActionError("illegal_action", message.format(text=shorten(text), choices=COMMA.join(shown)))

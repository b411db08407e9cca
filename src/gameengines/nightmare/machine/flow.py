"""The course of a game: claiming, the counter, activations and endings."""

from __future__ import annotations

from typing import Any

from gameengines.core.events import Event
from gameengines.core.outcome import Outcome, leader
from gameengines.data.tuples import replaced
from gameengines.nightmare import events as ev
from gameengines.nightmare.actions import ALLOW, PASS, RUN, SKIP, Action, Actions, Kind, Question, naming
from gameengines.nightmare.cards.card import changed
from gameengines.nightmare.machine.board import Board, Script, Task
from gameengines.nightmare.machine.scratch import NobodyError, Scratch
from gameengines.nightmare.ops.base import Operation, numbers_in

MAX_ARRIVALS = 200
MAX_PLIES = 5000
MAX_TEXTS = 100
# Only custom cards can run this many operations with nobody asked.
MAX_UNASKED_OPERATIONS = 100_000
# A whole game's work: 1 for each operation, event and 16 options, and 2 for each card to be copied.
MAX_WORK = 700_000
_CARDS_PER_SHARE = 64
_FORESIGHT = 100  # operations

_RUN_OR_PASS = (RUN, PASS)
_QUESTIONS: dict[Kind, Question] = {"forward": "direction", "swap before": "swap"}  # others are their kind


def work_allowed(cards: int) -> int:
    """A game with very many cards gets a share of `MAX_WORK`, since each part of it takes longer."""
    return MAX_WORK // (1 + cards // _CARDS_PER_SHARE)


def answer(table: Scratch, pick: Action) -> None:
    """Take the asked player's answer, which is legal, and go on to the next question."""
    player, question = table.to_move, table.question
    assert player is not None
    table.question = None
    table.ply += 1
    if table.active:
        table.picks += (pick,)
    elif question != "run":
        _claim_or_poll(table, player, pick)
    elif pick.kind == "run":
        table.runner = player
        if any(table.tokens):
            _poll_tokens(table, player)
        else:
            _activate(table, player)
    elif table.events is not None:
        table.events.append(ev.Passed(player, table.ring[0].id, table.ring[0].name, delayed=False))
    run_on(table)


def _claim_or_poll(table: Scratch, player: int, pick: Action) -> None:
    if table.claiming:
        table.picks += (pick,)
        claim(table, player)
    elif pick.kind == "allow":
        table.emit(ev.Allowed, player)
        _poll_tokens(table, player)
    else:
        table.emit(ev.Skipped, player, table.you, table.ring[0].id, table.ring[0].name)
        table.tokens = replaced(table.tokens, player, table.tokens[player] - 1)
        table.runner, table.last_bit = None, 0


def run_on(table: Scratch) -> None:
    """Go on until someone must be asked, or the game ends."""
    operations = 0
    while table.question is None and table.outcome is None:
        if table.work_left < 0:
            end(table, None, "work_limit")
        elif table.tasks:
            _work(table)
            operations += 1
            if operations == MAX_UNASKED_OPERATIONS:
                end(table, None, "stalemate")
        elif table.active:
            _finish_activation(table)
        elif table.next_bit < table.last_bit:
            _next_bit(table)
        else:
            _arrive(table, 1)
    if table.ply >= MAX_PLIES and table.outcome is None:
        end(table, None, "ply_limit")


def _ask(table: Scratch, player: int, question: Question, legal: Actions) -> None:
    table.to_move, table.question, table.legal = player, question, legal


# Claiming


def claim(table: Scratch, player: int) -> None:
    """Finish the claim that `player` has picked, or ask whose bit it takes."""
    card, owner = table.card(table.picks[0].target), player
    if card.card.claim_for == "another":
        options = table.picks[1:] or tuple(
            naming("player")(other) for other in table.players if other != player
        )
        if len(options) > 1:
            _ask(table, player, "player", options)
            return
        owner = options[0].player
    else:
        table.spare_bits = replaced(table.spare_bits, player, table.spare_bits[player] - 1)
    table.put_bit(card, owner)
    table.emit(ev.Claimed, player, card.id, card.name, owner)
    offer_claim(table, player + 1)


def offer_claim(table: Scratch, first: int) -> None:
    """Ask the next player with bits left, from `first` on; with none, start the program."""
    table.picks, seats = (), table.rules.players
    if vacant := tuple(map(naming("claim"), [card.id for card in table.ring if not card.bits])):
        for seat in range(first, first + seats):
            if table.spare_bits[seat % seats]:
                _ask(table, seat % seats, "claim", vacant)
                return
    start_running(table)


def start_running(table: Scratch) -> None:
    table.claiming, table.spare_bits = False, (0,) * table.rules.players
    _check_players(table)
    if table.outcome is None:
        _arrive(table, 0)


# Running


def _arrive(table: Scratch, ahead: int) -> None:
    """Move the counter so far ahead, and on past any cards at which nothing can happen."""
    ring, size = table.ring, len(table.ring)
    arrivals, host = table.arrivals + 1, ring[ahead % size]
    while not host.bits and host.card.runs != "vacant" and arrivals < MAX_ARRIVALS:
        ahead += 1
        arrivals, host = arrivals + 1, ring[ahead % size]
    table.arrivals = arrivals
    table.laps += ahead / size
    ahead %= size
    table.ring, table.next_bit, table.last_bit = ring[ahead:] + ring[:ahead], 0, len(host.bits)
    if arrivals >= MAX_ARRIVALS:
        end(table, None, "stalemate")
    elif host.bits:
        _next_bit(table)
    else:
        _activate(table, None)


def _next_bit(table: Scratch) -> None:
    host, place = table.ring[0], table.next_bit
    table.next_bit += 1
    if host.card.runs == "asked":
        if host.delayed[place]:
            table.update(changed(host, delayed=replaced(host.delayed, place, False)))
            table.emit(ev.Passed, host.bits[place], host.id, host.name, True)
        else:
            table.to_move, table.question, table.legal = host.bits[place], "run", _RUN_OR_PASS
    elif host.card.runs == "always":
        _activate(table, host.bits[place])


def _poll_tokens(table: Scratch, after: int) -> None:
    """Ask the next holder of a SKIP token. Once the turn is back at the runner, the card runs."""
    seats = table.rules.players
    while (after := (after + 1) % seats) != table.runner:
        if table.tokens[after]:
            _ask(table, after, "skip", (ALLOW, SKIP))
            return
    _activate(table, after)


def _activate(table: Scratch, runner: int | None) -> None:
    host = table.ring[0]
    table.active, table.runner, table.texts = True, runner, 1
    table.activations += 1
    if any(table.shields):
        table.protected = tuple([player for player in table.players if table.shields[player]])
        table.shields = tuple([max(count - 1, 0) for count in table.shields])
    table.work_left -= 1
    if table.events is not None:
        table.events.append(ev.Ran(runner, host.id, host.name))
    table.script = Script(host.card, host.id, host.numbers, (host.serial,))
    table.then(host.card.effect)


def _work(table: Scratch) -> None:
    """Do the next task once, or stop at a choice in it."""
    tasks = table.tasks
    try:
        _do_task(table)
    except NobodyError:  # the card runs because it is vacant, so there is nobody to choose or to gain
        table.tasks, table.picks = tasks[:-1], ()
        table.fizzle("nobody")


def _do_task(table: Scratch) -> None:
    task = table.tasks[-1]
    operation, script, taken = task.operation, task.script, task.taken
    table.script, picks = script, table.picks
    table.work_left -= 1
    if operation is None:
        table.tasks = table.tasks[:-1]
        _start_copy(table, script)
        return
    while (options := operation.options(table, picks)) is not None:
        if taken and not picks:
            options = [option for option in options if option.target not in taken]
        if not options:
            break
        if len(options) > 1:
            table.picks = picks
            question: Any = _QUESTIONS.get(options[0].kind, options[0].kind)
            _ask(table, table.you, question, tuple(options))
            return
        picks += (options[0],)
    table.tasks, table.picks = table.tasks[:-1], ()
    if task.times > 1:
        taken = None if taken is None else (*taken, *[pick.target for pick in picks[:1]])
        table.tasks += (Task(operation, script, task.times - 1, taken),)
    if table.events is not None:
        _apply_aloud(table, operation, picks if options is None else None)
    elif options is None:
        operation.apply(table, picks)


def _apply_aloud(table: Scratch, operation: Operation, picks: Actions | None) -> None:
    """Apply an operation while events are being recorded.

    If it changes nothing, add an event that says why.
    """
    if picks is not None:
        before = _footprint(table)
        operation.apply(table, picks)
        if _footprint(table) != before:
            return
    work_left = table.work_left  # being listened to must not change the game
    try:
        reason = operation.why_not(table)
    except NobodyError:
        reason = "nobody"
    table.work_left = work_left
    if reason is not None:
        table.fizzle(reason)
    elif any(table.value(number) == 0 for number in numbers_in(operation)):
        table.fizzle("zero")
    elif picks is None:
        table.fizzle("no_choice")
    elif picks or len(table.script.card.effect) == 1:  # one half of POWER_SURGE often finds nobody
        table.fizzle("no_change")


def _footprint(table: Scratch) -> object:
    return len(table.events or ()), len(table.tasks), table.ring, table.loops, table.doomed, table.wounds


def _start_copy(table: Scratch, script: Script) -> None:
    if table.texts >= MAX_TEXTS:
        table.fizzle("text_limit", script)
        return
    table.texts += 1
    table.emit(ev.Copied, script.id, script.card.name)
    if script.card.runs == "vacant":
        table.fizzle("never_copied")
    else:
        table.then(script.card.effect)


def _report_if_silent(table: Scratch) -> None:
    silent = table.events and isinstance(table.events[-1], ev.Ran | ev.Copied)
    if silent and table.destination is None and not table.doomed:
        table.fizzle("no_change")


def _finish_activation(table: Scratch) -> None:
    if table.events:
        _report_if_silent(table)
    if doomed := table.doomed:
        table.last_bit = 0
        table.take_out(table.ring[0])
    jump = table.destination
    table.active = table.doomed = False
    table.runner = table.destination = None
    table.protected = ()
    if table.at_risk:
        _check_players(table)
    if table.outcome is not None:
        return
    if jump is not None:
        table.emit(ev.Jumped, jump, table.card(jump).name)
        _arrive(table, table.place(jump))
    elif doomed:
        _arrive(table, 0)


# Leaving and ending


def _check_players(table: Scratch) -> None:
    table.at_risk = False
    for player in table.players:
        if table.points[player] <= 0:
            _eliminate(table, player, "points")
        elif not _has_bit(table, player):
            _eliminate(table, player, "bits")
    if len(table.players) > 1 and max(table.points) < table.rules.goal:
        return
    points = tuple([table.points[player] for player in table.players])
    if not points:
        end(table, None, "all_out")
    elif max(points) >= table.rules.goal:
        best = leader(points)
        end(table, None if best is None else table.players[best], "points")
    elif len(table.players) == 1:
        end(table, table.players[0], "last_standing")


def _has_bit(table: Scratch, player: int) -> bool:
    for card in table.ring:  # noqa: SIM110 - this runs after every activation, and any() takes twice as long
        if player in card.bits:
            return True
    return False


def _eliminate(table: Scratch, player: int, cause: str) -> None:
    table.players = tuple([other for other in table.players if other != player])
    table.spare_bits = replaced(table.spare_bits, player, 0)
    table.tokens, table.shields = replaced(table.tokens, player, 0), replaced(table.shields, player, 0)
    for card in table.ring:
        while player in card.bits:
            table.lift_bit(card, card.bits.index(player))
            card = table.card(card.id)
    table.emit(ev.Eliminated, player, cause)


def obstacles(board: Board) -> list[ev.Fizzled]:
    """Try running the host, up to its first choice or draw, and list the parts that would do nothing."""
    events: list[Event] = []
    table = Scratch(board, board.undrawn, events)
    table.question = None
    _activate(table, board.to_move if board.runner is None else board.runner)
    for _ in range(_FORESIGHT):
        if not table.tasks or table.question or table.undrawn != board.undrawn:
            break
        _work(table)
    if not table.tasks:
        _report_if_silent(table)
    return [event for event in events if isinstance(event, ev.Fizzled)]


def withdraw(table: Scratch, player: int, reason: str) -> None:
    """Take out a player who resigns or runs out of time, and mend the open question."""
    asked, question = table.to_move, table.question
    assert asked is not None
    if any(_concerns(table, pick, player) for pick in table.picks):
        table.picks = ()
    _eliminate(table, player, reason)
    table.question = None
    if len(table.players) == 1:
        end(table, table.players[0], reason)
    elif table.claiming and table.picks and player != asked:
        claim(table, asked)
    elif table.claiming:
        offer_claim(table, asked)
    elif player == table.runner:
        table.tasks, table.picks, table.runner = (), (), None
    elif player == asked and question == "skip":
        _poll_tokens(table, player)
    elif player != asked and not table.active:
        table.question = question


def _concerns(table: Scratch, pick: Action, player: int) -> bool:
    """Whether a pick loses its meaning when `player` and their bits go."""
    if pick.kind == "bit":
        return player in table.card(pick.target).bits[: pick.index]
    return pick.kind == "player" and pick.target == player


def end(table: Scratch, winner: int | None, reason: str) -> None:
    table.outcome = Outcome(winner, reason, table.points)
    table.to_move = table.question = None
    table.legal = table.tasks = table.picks = ()

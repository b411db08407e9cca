"""A game against the computer or a friend, at the terminal."""

from __future__ import annotations

import sys
from argparse import Namespace
from collections.abc import Callable, Sequence

from gameengines import Entrant, PlanLimitError, Record, Text, play
from gameengines.cli import inputs, outputs, terminal
from gameengines.cli.inputs import mistake
from gameengines.cli.parser import Commands
from gameengines.core.playing import with_seats
from gameengines.core.record import AnyRecord, Seat, unsaved_bot
from gameengines.core.referee import check_player
from gameengines.data.validation import check_whole
from gameengines.games import find


def add(commands: Commands) -> None:
    job = Text("Play against the computer.", "コンピュータと対戦する。")
    parser = commands.add("play", run, job, "game?", "--rules", "--set", "--seed", "--save")
    parser.add(
        "--resume", metavar="FILE", help=Text("go on with a saved game instead", "保存したゲームの続きを遊ぶ")
    )
    parser.add(
        "--bot",
        help=Text(
            "easy, medium, hard, search (the default), a plan file, or plans for a character's own",
            "easy、medium、hard、search（既定）、プランのファイル、またはキャラ自身のプランなら plans",
        ),
    )
    parser.add("--seat", type=int, help=Text("your seat, from 0", "自分の席（0から）"))
    parser.add(
        "--people",
        type=int,
        metavar="N",
        help=Text(
            "how many share this terminal, from --seat on", "この端末で遊ぶ人数（--seat の席から順に座る）"
        ),
    )
    parser.add(
        "--characters",
        nargs=2,
        metavar="SHEET",
        help=Text(
            "sheets or presets; the rival plays by its own plans",
            "シートか定義済みキャラ（相手は自分のプランで動く）",
        ),
    )


def run(args: Namespace) -> None:
    if bool(args.game) == bool(args.resume):
        raise mistake(
            "Name either a game or a save to --resume.",
            "ゲーム名か --resume のどちらか一方を指定してください。",
        )
    with outputs.save_file(args.save or args.resume, args.lang, resumed=args.resume) as save:
        _play(_resumed(args) if args.resume else _new(args), save, args)


def _play(record: AnyRecord, save: Callable[[AnyRecord], None], args: Namespace) -> None:
    people = [place for place, each in enumerate(record.seats or ()) if each is None]
    seat = args.seat if args.seat in people else next(iter(people), None)
    if seat is not None:
        terminal.introduce(record, seat, args.lang)
    shown = 0
    while True:
        save(record)
        try:
            record = play(record, seed=args.seed)
        except PlanLimitError as error:
            record = error.record
            raise
        finally:
            save(record)
            if seat is not None and record.to_move in people and record.to_move != seat:
                terminal.hand_over(record, seat, seat := record.to_move, args.lang)
            print(record.log(args.lang, since=shown, player=seat))
        print("\n" + record.spec.game.render(record.view(seat), lang=args.lang))
        if seat is None or record.outcome or (later := terminal.turn(record, seat, args.lang)) is None:
            return
        record, shown = later, min(record.ply, later.ply)


def _new(args: Namespace) -> AnyRecord:
    spec = find(args.game)
    rules = inputs.variant(spec, args)
    entrants = spec.game.entrants(rules)
    if args.characters:
        if not entrants:
            raise mistake(f"{spec.name} has no characters.", f"{spec.name} にキャラクターはありません。")
        entrants = [inputs.character(rules, name) for name in args.characters]
        for name, entrant in zip(args.characters, entrants, strict=True):
            outputs.warn(name, entrant, args.lang)
        rules = spec.game.between(rules, entrants)
    record = Record(rules.new_game(seed=args.seed))
    people = _people(record, args.seat or 0, args.people)
    seats = [
        None if seat in people else _computer(record, entrants, seat, args) for seat in range(rules.players)
    ]
    return with_seats(record, seats)


def _resumed(args: Namespace) -> AnyRecord:
    """The saved game. Its seats are as they were, apart from what --seat, --people and --bot change."""
    if args.characters or args.rules or args.set:
        raise mistake("A saved game goes on by its own rules.", "保存したゲームのルールは変更できません。")
    record = inputs.saved(args.resume)
    saved = record.seats or (None,) * record.rules.players
    people = [seat for seat, each in enumerate(record.seats or ()) if each is None]
    if record.seats is None or args.people or args.seat not in (None, *people):
        first = args.seat if args.seat is not None else people[0] if people else _forgotten_seat(record, args)
        people = _people(record, first, args.people)

    named = [
        each for each in saved if isinstance(each, str)
    ]  # one of these takes a seat that a person leaves

    def rival(seat: int) -> Seat:
        if saved[seat] is unsaved_bot and not args.bot and not record.outcome:
            raise mistake(
                f"The save does not have the bot of seat {seat}. Name one with --bot.",
                f"席{seat}のボットはセーブデータに入っていません。--bot で指定してください。",
            )
        if args.bot or (saved[seat] is None and not named):
            return _computer(record, (), seat, args)
        return named[0] if saved[seat] is None else saved[seat]

    return with_seats(record, [None if seat in people else rival(seat) for seat in range(len(saved))])


def _forgotten_seat(record: AnyRecord, args: Namespace) -> int:
    """The person's seat, in a save that does not say. A wrong one would show them the computer's hand."""
    if record.outcome or args.people == record.rules.players:
        return 0
    if sys.stdin.isatty():
        ask = Text("This save does not say which seat is yours. Type its number: ", "あなたの席の番号：")
        if (typed := input(ask[args.lang]).strip()).isdecimal():
            return int(typed)
    elif record.to_move == 0:  # a game is left at the person's turn
        return 0
    raise mistake(
        "This save does not say which seat is yours. Give it with --seat.",
        "このセーブデータには、あなたの席が記録されていません。--seat で指定してください。",
    )


def _people(record: AnyRecord, first: int, count: int | None) -> list[int]:
    players = record.rules.players
    first, count = check_player(first, players), 1 if count is None else count
    return [(first + place) % players for place in range(check_whole("--people", count, 1, players))]


def _computer(record: AnyRecord, entrants: Sequence[Entrant], seat: int, args: Namespace) -> Seat:
    own = entrants[seat].bot if entrants else None
    if args.bot == "plans":
        if own is None:
            raise mistake("No character here has plans of its own.", "自分のプランを持つキャラがいません。")
        return own
    # A character without any plan is an empty bot, and no fun to play.
    if own and args.characters and not args.bot:
        return own
    return inputs.bot(record.spec, record.rules, args.bot or "search")

"""A chat-style host for Programmer's Nightmare: `python docs/examples/chat_host.py`.

Each line of input is a message, "sender: text". Nothing is kept in memory between messages, so the
process may be killed at any time. To put it in a real chat, call `reply` from the bot's message handler.
"""

import argparse
import contextlib
import re
import sqlite3
import sys

from gameengines import GameError, Record, Text, bots, dumps, loads, nightmare, play

COMPUTER = "cpu"
HELP = Text(
    "Say 'new bob cpu' to play with bob and the computer, a button's number, 'board' or 'resign'.",
    "「new bob cpu」で bob とコンピュータとの対戦を始めます。ほかにボタンの番号、board、resign が使えます。",
)
BUSY = Text("A game is already under way here.", "すでにゲームが進行中です。")
NOT_SEATED = Text("You are not in this game.", "あなたはこのゲームに参加していません。")
NO_BUTTON = Text("There is no such button.", "そのボタンはありません。")
TWICE = Text(
    "Each person takes one seat, and 'cpu' is the computer.", "1人1席です。cpu はコンピュータの名前です。"
)


def connect(path):
    database = sqlite3.connect(path)
    # A button's number is `base` + ply, so that one from an earlier game is stale too.
    database.execute(
        "CREATE TABLE IF NOT EXISTS games (channel TEXT PRIMARY KEY, names TEXT, base INT, save TEXT)"
    )
    return database


def reply(database, channel, sender, text, *, lang="en", seed=None):
    """Handle one message, in one transaction, and give the answer to post."""
    with database:
        database.execute("BEGIN IMMEDIATE")
        row = database.execute("SELECT names, base, save FROM games WHERE channel = ?", [channel]).fetchone()
        names, base, record = (row[0].split(), row[1], loads(row[2])) if row else ([], 0, None)
        ply = nightmare.view(record.state, None).ply if record else 0
        command, *guests = text.split() or [""]
        button = re.fullmatch(r"(\d{1,9})[.．](\d{1,4})", command)

        if command == "new":
            if record and not record.outcome:
                return BUSY[lang]
            names, base, ply = [sender, *(guests or [COMPUTER])], base + ply + 1, 0
            if sender == COMPUTER or any(names.count(name) > 1 for name in names if name != COMPUTER):
                return TWICE[lang]
            record = Record(nightmare.new_game(seed=seed, rules=nightmare.Rules(players=len(names))))
        elif record is None or not (button or command in ("board", "resign")):
            return HELP[lang]
        elif command == "board":
            return show(record, names, base, ply, lang)
        elif sender not in names or sender == COMPUTER:
            return NOT_SEATED[lang]
        elif command == "resign":
            record = record.resign(names.index(sender))
        else:
            legal = nightmare.legal_actions(record.state)
            action, asked_at = dict(enumerate(legal, 1)).get(int(button[2])), int(button[1]) - base
            if action is None and legal and asked_at == ply:
                return NO_BUTTON[lang]
            record = record.then(action, by=names.index(sender), ply=asked_at)

        record = play(record, [bots.Search(30) if name == COMPUTER else None for name in names], seed=seed)
        database.execute(
            "REPLACE INTO games VALUES (?, ?, ?, ?)", [channel, " ".join(names), base, dumps(record)]
        )
        return show(record, names, base, ply, lang)


def show(record, names, base, since, lang):
    """What has happened, the board, and the next question with its buttons."""
    view = nightmare.view(record.state, nightmare.to_move(record.state))
    lines = [record.log(lang, names, since=since), nightmare.render(view, lang=lang, names=names)]
    if not record.outcome:
        lines.append(nightmare.prompt(view, lang=lang, names=names))
    for number, action in enumerate(view.legal_actions, 1):
        lines.append(
            f"  [{base + view.ply}.{number}] {nightmare.label(view, action, lang=lang, names=names)}"
        )
    return "\n".join(filter(None, lines))


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--database", default="games.sqlite")
    parser.add_argument("--channel", default="lobby")
    parser.add_argument("--lang", choices=["en", "ja"], default="en")
    parser.add_argument("--seed", type=int, help="for tests: a known seed gives the deck away")
    options = parser.parse_args()
    print("alice: new cpu  <-", HELP[options.lang], end="\n\n", flush=True)
    with contextlib.closing(connect(options.database)) as database, contextlib.suppress(KeyboardInterrupt):
        for line in sys.stdin:
            message = re.fullmatch(r"\s*([^\s:：]+)\s*[:：](.*)", line.rstrip())
            sender, text = message.groups() if message else ("", "")
            try:
                answer = reply(database, options.channel, sender, text, lang=options.lang, seed=options.seed)
            except GameError as error:
                answer = error.message(options.lang)
            print(answer, end="\n\n", flush=True)


if __name__ == "__main__":
    main()

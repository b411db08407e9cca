"""A chat-style host for every game in the catalog: `python docs/examples/chat_host.py`.

Each line of input is a message, "sender: text". Nothing is kept in memory between messages, so the
process may be killed at any time. To put it in a real chat, call `reply` from the bot's message handler.
"""

import argparse
import contextlib
import json
import re
import sqlite3
import string
import sys
import threading
import time
import unicodedata
from pathlib import Path
from typing import NamedTuple

import gameengines
from gameengines import GameError, IllegalActionError, Record, RulesError, Text, dumps, loads, play, screen
from gameengines.stored.chat_host import upgrade

GAMES = gameengines.catalog()
USUAL_GAME, COMPUTER = "nightmare", "cpu"
MAX_MESSAGE, MAX_BUTTONS, MAX_NAME = 2000, 25, 32
ABANDONED_AFTER = 3600  # seconds without a move, after which a new game may take the channel
WRITING = threading.Lock()  # threads share a connection, and with it its transaction
SCHEMA = """
    CREATE TABLE games (channel TEXT PRIMARY KEY, save TEXT, moved REAL);
    CREATE TABLE earlier (channel TEXT, save TEXT);
    CREATE TABLE people (channel TEXT, name TEXT, PRIMARY KEY (channel, name))
"""
SAVE_IF_UNCHANGED = """
    INSERT INTO games VALUES (?, ?, ?) ON CONFLICT (channel)
    DO UPDATE SET save = excluded.save, moved = excluded.moved WHERE save = ?
"""
HELP = Text(
    "Say 'new @bob cpu' to play with bob and the computer, a button's number, 'board', 'hand', 'log' or "
    "'resign'. Name a game ({games}) and options as in 'new combinator Bob Smith, mode=long'.",
    "「new @bob cpu」で bob とコンピュータとの対戦を始めます。ほかにボタンの番号、board、hand、log、resign "
    "が使えます。ゲーム（{games}）と設定は「new combinator 山田 太郎、mode=long」のように指定します。",
).format(games=", ".join(GAMES))
BUSY = Text("A game is already under way here.", "すでにゲームが進行中です。")
NOT_SEATED = Text("You are not in this game.", "あなたはこのゲームに参加していません。")
NO_BUTTON = Text("There is no such button.", "そのボタンはありません。")
STALE = Text("The game has moved on since that choice was offered.", "その選択肢はもう古くなっています。")
TWICE = Text(
    "Each person takes one seat, and 'cpu' is the computer.", "1人1席です。cpu はコンピュータの名前です。"
)
SEATS = Text("{title} is for {count} players.", "{title}は{count}人用です。")
ASK_HAND = Text("Say 'hand' to get your choices in private.", "hand と言うと、選択肢を本人にだけ送ります。")
ASK_BOARD = Text("(Say 'board' to see the board.)", "（盤面は「board」で見られます）")
EARLIER = Text("(Say 'log {n}' for what came before.)", "（これより前は「log {n}」で読めます）")
ONLY_TO = Text("(to {name} only)", "（{name}にだけ表示）")


class Private(str):
    """An answer with a secret in it. Send it to the sender alone, not to the channel."""


class Game(NamedTuple):
    """All of it is in one save: the record knows its seats, and the rest is the host's data."""

    record: Record
    names: list[str]
    base: int  # A button's number is `base` + ply, so that one from an earlier game is stale too.


def connect(path):
    """The database, which any thread may use. It holds every hand, so only its owner may read it."""
    database = sqlite3.connect(path, check_same_thread=False)
    upgrade(database, SCHEMA)  # in a bot of your own, which has no earlier data, just create the tables
    if Path(path).is_file():
        Path(path).chmod(0o600)
    return database


def reply(database, channel, sender, text, *, lang="en", seed=None, now=None):
    """Handle one message, and give the answer to post. A refused move or option is a `GameError`.

    Neither can mention anyone, whatever the players are called.
    """
    try:
        answer = handle(database, channel, name_in(sender), text.strip(), lang, seed, now or time.time())
    except (IllegalActionError, RulesError) as error:
        raise type(error)(error.code, Text(muted(error.message("en")), muted(error.message("ja")))) from None
    return type(answer)(muted(answer))


def muted(text):
    return text.replace("@", "＠").replace("<!", "<！")  # Discord's @everyone, and Slack's <!channel>


def handle(database, channel, sender, text, lang, seed, now):
    """No lock is held while bots think. If the game has changed meanwhile, the message is handled afresh."""
    while True:
        with WRITING, database:
            database.execute("INSERT OR IGNORE INTO people VALUES (?, ?)", [channel, sender])
            people = database.execute("SELECT name FROM people WHERE channel = ?", [channel]).fetchall()
            row = database.execute("SELECT save, moved FROM games WHERE channel = ?", [channel]).fetchone()
        save, moved = row or (None, now)
        game = save and Game(loads(save), **gameengines.host_data(save))
        is_abandoned = now - moved > ABANDONED_AFTER
        answer, later = respond(game, sender, text, lang, seed, [name for (name,) in people], is_abandoned)
        if later is None:
            return answer
        new_save = dumps(later.record, host={"names": later.names, "base": later.base})
        with WRITING, database:
            if database.execute(SAVE_IF_UNCHANGED, [channel, new_save, now, save]).rowcount:
                if game and later.base != game.base:
                    database.execute("INSERT INTO earlier VALUES (?, ?)", [channel, save])
                return answer


def respond(game, sender, text, lang, seed, people=(), is_abandoned=False):
    """The answer to a message, and the game after it if that has changed."""
    command, rest = [*text.split(maxsplit=1), "", ""][:2]
    command = plain(command).lower()
    if command == "new" and sender and asks_for_a_game(rest, {*people, *(game.names if game else ())}):
        if game and not game.record.outcome and not is_abandoned:
            return BUSY[lang], None
        return begin(sender, rest, game.base + game.record.ply + 1 if game else 0, lang, seed)
    if game is None:
        return HELP[lang], None
    record, button = game.record, re.fullmatch(r"([0-9]{1,9})\.(?:([0-9]{1,4})|([a-z]))", command)
    seat = game.names.index(sender) if sender in game.names and sender != COMPUTER else None
    if command == "board":
        return show(game, record.ply, lang), None
    if command == "log":
        lines = record.log(lang, shown_names(game)).splitlines()
        end = int(rest) if rest.isdecimal() and len(rest) < 9 else len(lines)
        return excerpt(lines[:end], 0, MAX_MESSAGE, lang) or show(game, 0, lang), None
    if not (button or command in ("hand", "resign")):
        with contextlib.suppress(IllegalActionError):  # anything but an action's text or label is chatter
            return go_on(game, record.submit(text, by=seat, names=shown_names(game)), lang, seed)
        return HELP[lang], None
    if seat is None:
        return NOT_SEATED[lang], None
    if command == "hand":
        return Private(show(game, record.ply, lang, viewer=seat)), None
    if command == "resign":
        return go_on(game, record.resign(seat), lang, seed)

    if int(button[1]) != game.base + record.ply:
        raise IllegalActionError("stale_ply", STALE)
    actions = screen(record, seat, lang=lang, names=shown_names(game), since=record.ply)["actions"]
    if not actions:
        record.submit("", by=seat)  # which refuses, and says why
    if button[3] and (group := groups_of(actions).get(button[3])):
        answer = show(game, record.ply, lang, viewer=seat, group=group)
        return Private(answer) if has_secrets(game, seat) else answer, None
    if not 1 <= int(button[2] or 0) <= len(actions):
        return NO_BUTTON[lang], None
    return go_on(game, record.submit(actions[int(button[2]) - 1]["text"], by=seat), lang, seed)


def asks_for_a_game(words, people):
    """Whether what follows 'new' is meant for us, and is not chatter such as 'new laptop arrived'.

    It is if it names a game, an option or the computer, starts with a guest marked with @, or has only people
    who have spoken here.
    """
    first, guests = plain(re.match(r"[^\s,，、]*", words)[0]).lower(), guests_in(words)
    is_marked = re.search(r"\w[=＝]|^(?:<?[@＠](?!&)|[\"“「].*[@＠])", words)
    return first in GAMES or bool(is_marked) or COMPUTER in guests or all(name in people for name in guests)


def guests_in(words):
    """Commas or quotes keep a name's spaces."""
    bare = r'[^,，、"“”「」<]+' if re.search("[,，、]", words) else r'[^\s"“”「」<]+'
    found = re.findall(rf'["“”「]([^"“”」]*)["“”」]|(<@[^>]*>|<?{bare})', words)
    return [name for pair in found for name in map(name_in, pair) if name]


def name_in(text):
    """A name without the marks of a mention. Discord's <@123> is the person whose messages come from 123."""
    return re.sub(r"^<@!?(\w+)(?:\|[^>]*)?>$", r"\1", " ".join(text.split())).lstrip("@＠")


def begin(sender, words, base, lang, seed):
    """Start the game of 'new [game] [guests] [key=value ...]'."""
    option = re.compile(r"(?<!\w)(\w+)[=＝](\[[^][]*\]|[^\s,，、]+)")
    options = {plain(key): value_of(plain(value)) for key, value in option.findall(words)}
    words = option.sub("", words).strip()
    first = re.match(r"[^\s,，、]*", words)[0]
    spec = GAMES.get(plain(first).lower())
    words, spec = (words[len(first) :], spec) if spec else (words, GAMES[USUAL_GAME])
    names = [sender, *(guests_in(words) or [COMPUTER] * (spec.players[0] - 1))]
    people = [name for name in names if name != COMPUTER]
    if sender == COMPUTER or len({*people}) < len(people):
        return TWICE[lang], None
    if len(names) in spec.players and len(spec.players) > 1:
        options.setdefault("players", len(names))
    if (rules := spec.variant(options)).players != len(names):
        counts = [rules.players] if "players" in options else [spec.players[0], spec.players[-1]]
        count = Text(" to ", "～").join(dict.fromkeys(map(str, counts)))
        return SEATS.format(title=spec.title, count=count)[lang], None
    start = rules.new_game(seed=seed)
    record = play(start, ["quick" if name == COMPUTER else None for name in names], seed=seed)
    return go_on(Game(Record(start), names, base), record, lang, seed)


def value_of(text):
    """An option's value: a number, a word, or a list such as [space, queue]."""
    if text.startswith("["):
        return [value_of(item.strip()) for item in re.split("[,、]", text.strip("[]")) if item.strip()]
    return json.loads(text) if re.fullmatch("-?(0|[1-9][0-9]{0,9})|true|false", text) else text


def go_on(game, record, lang, seed):
    """Let the computer play until a person is asked, and show all that is new since `game`."""
    later = game._replace(record=play(record, seed=seed))
    return show(later, game.record.ply, lang), later


def show(game, since, lang, *, viewer=None, group=None):
    """One message: what has happened, the board, and the question with its buttons."""
    record, names = game.record, shown_names(game)
    mover = record.to_move
    withheld = viewer is None and mover is not None and has_secrets(game, mover)
    seat = mover if viewer is None and not withheld else viewer
    shown = screen(record, seat, lang=lang, names=names, since=since)
    story = [event["text"] for event in shown["events"] if not event["minor"]]
    question = [] if story and shown["result"] else [cut(shown["prompt"], 200), *[ASK_HAND[lang]] * withheld]
    buttons = [f"  [{game.base + record.ply}.{key}] {label}" for key, label in keys(shown["actions"], group)]
    width = 1300 // max(len(buttons), 1)
    question += [cut(button, width) for button in buttons]

    # What does not fit can be asked for: first the start of a long log, then the board.
    board, room = "" if group else shown["summary"], MAX_MESSAGE - size(question)
    if story and len(board) >= room - min(size(story), 300):
        board = ASK_BOARD[lang]
    board = cut(board, room - 1)
    if size([*story, board]) > room:
        log = record.log(lang, names).splitlines()
        story = [excerpt(log, len(log) - len(shown["events"]), room - size([board]), lang)]
    return "\n".join(filter(None, "\n".join([*story, board, *question]).splitlines()))


def keys(actions, group):
    """Each button's key and label. Where there are too many, a letter first opens one group of them."""
    if len(actions) > MAX_BUTTONS and not group:
        return [(letter, f"{heading} …") for letter, heading in groups_of(actions).items()]
    numbered = [(n, each["label"]) for n, each in enumerate(actions, 1) if group in (None, each["group"])]
    return numbered[:MAX_BUTTONS]


def excerpt(log, start, room, lang):
    """As much of the end of `log[start:]` as there is room for, and how to read on."""
    first, room = len(log), room - 60
    while first > start and (room := room - len(cut(log[first - 1], 300)) - 1) >= 0:
        first -= 1
    more = [EARLIER.format(n=first)[lang]] * (first > start)
    return "\n".join(more + [cut(line, 300) for line in log[first:]])


def has_secrets(game, seat):
    """Whether that player sees more than a spectator does, and has another person to hide it from."""
    own, public = (screen(game.record, each, since=game.record.ply)["view"] for each in (seat, None))
    differs = any(own[key] != public[key] for key in own.keys() - {"player", "legal_actions"})
    return differs and len({*game.names} - {COMPUTER}) > 1


def groups_of(actions):
    return dict(zip(string.ascii_lowercase, dict.fromkeys(each["group"] for each in actions), strict=False))


def shown_names(game):
    return [cut(name, MAX_NAME) for name in game.names]


def cut(text, room):
    return text if len(text) <= room else text[: room - 1] + "…"


def size(lines):
    return sum(len(line) + 1 for line in lines)


def plain(text):
    return unicodedata.normalize("NFKC", text)


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--database", default="games.sqlite")
    parser.add_argument("--channel", default="lobby")
    parser.add_argument("--lang", choices=["en", "ja"], default="en")
    parser.add_argument("--seed", type=int, help="for tests: a known seed gives the deck away")
    options = parser.parse_args()
    print("alice: new cpu  <-", HELP[options.lang], end="\n\n", flush=True)
    try:
        database = connect(options.database)
    except (GameError, sqlite3.Error) as error:
        sys.exit(f"{options.database}: {error}")
    with contextlib.closing(database), contextlib.suppress(KeyboardInterrupt):
        for line in sys.stdin:
            message = re.fullmatch(r"([^:：]+)[:：](.*)", line.strip())
            sender, text = message.groups() if message else ("", "")
            try:
                answer = reply(database, options.channel, sender, text, lang=options.lang, seed=options.seed)
            except GameError as error:
                answer = cut(error.message(options.lang), MAX_MESSAGE)
            if isinstance(answer, Private):
                print(ONLY_TO.format(name=cut(sender.strip(), MAX_NAME))[options.lang])
            print(answer, end="\n\n", flush=True)


if __name__ == "__main__":
    main()

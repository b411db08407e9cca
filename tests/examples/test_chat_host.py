import contextlib
import json
import os
import random
import re
import sqlite3
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor

import pytest

from docs.examples import chat_host, guess
from docs.examples.chat_host import Private, connect, reply
from gameengines import GameError, IllegalActionError, bots, host_data, loads
from tests.helpers import ROOT


@contextlib.contextmanager
def host(database):
    """A running host, which is killed without warning afterwards."""
    command = [
        sys.executable,
        "-X",
        "utf8",
        ROOT / "docs/examples/chat_host.py",
        "--database",
        database,
        "--seed",
        "1",
    ]
    with subprocess.Popen(
        command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, encoding="utf-8"
    ) as process:

        def say(message=None):
            if message is not None:
                print(message, file=process.stdin, flush=True)
            lines = []
            while line := process.stdout.readline().rstrip("\n"):
                lines.append(line)
            return "\n".join(lines)

        try:
            say()
            yield say
        finally:
            process.kill()


def first_button(answer):
    return re.search(r"^  \[(\d+\.1)\]", answer, re.M)[1]


def test_people_and_the_computer_play_across_a_kill(tmp_path):
    with host(tmp_path / "games.sqlite") as say:
        assert say("ann: hello").startswith("Say 'new")
        assert "2 to 6" in say("ann: new @a b c d e f")
        stale = first_button(say("ann: new bo cpu"))
        assert say(f"bo: {stale}") == "It is not your turn."
        assert say(f"eve: {stale}") == "You are not in this game."
        assert say(f"ann: {stale}99") == "There is no such button."
        assert say("eve: new") == "A game is already under way here."
        answer = say(f"ann: {stale}")
        assert answer.startswith("ann claims #1")
        assert "moved on" in say(f"bo: {stale}")
    with host(tmp_path / "games.sqlite") as say:
        assert answer.endswith(say("eve: board"))
        assert "cpu claims" in say(f"bo: {first_button(answer)}")
        assert say("ann: resign").startswith("ann resigns.")
        assert say("ann: resign") == "You are already out."
        assert "cpu wins by resignation" in say("bo: resign")
        assert first_button(say("ann: new bo")) != stale
        assert "moved on" in say(f"ann: {stale}")
        assert say("Alice Smith： resign") == "You are not in this game."
        say("bo: resign")
        assert "Alice Smith, play a card" in say("Alice Smith: new combinator bo")
        assert say("Alice Smith: hand").startswith("(to Alice Smith only)\n")


@pytest.fixture
def database(tmp_path, monkeypatch):
    """An empty database, with a fourth game in the catalog and the quickest of bots."""
    for name, spec in (chat_host.GAMES | {"guess": guess.SPEC}).items():
        monkeypatch.setitem(chat_host.GAMES, name, spec)
        monkeypatch.setitem(spec.game.bots, "quick", bots.uniform)
    monkeypatch.setattr(
        chat_host, "loads", lambda save: loads(save, spec=chat_host.GAMES[json.loads(save)["game"]])
    )
    with contextlib.closing(connect(tmp_path / "games.sqlite")) as database:
        yield database


def stored(database, channel="lobby"):
    [(save,)] = database.execute("SELECT save FROM games WHERE channel = ?", [channel])
    return chat_host.Game(chat_host.loads(save), **host_data(save))


def buttons(answer):
    """The keys of a message's buttons, once it has been found fit for a chat."""
    found = re.findall(r"^  \[(\d+\.\w+)\]", answer, re.M)
    assert 0 < len(answer) <= 2000
    assert len(found) <= 25
    assert "\n\n" not in answer
    return found


@pytest.fixture
def released(tmp_path):
    """Opens the database that a release wrote."""
    with contextlib.ExitStack() as stack:

        def open_sample(version):
            with contextlib.closing(sqlite3.connect(path := tmp_path / "old.sqlite")) as old:
                old.executescript((ROOT / f"tests/examples/chat_host-{version}.sql").read_text("utf-8"))
            return stack.enter_context(contextlib.closing(connect(path)))

        yield open_sample


@pytest.mark.parametrize("version", ["v2", "v3"])
def test_a_database_of_a_later_release_opens_with_all_its_games(released, version):
    database = released(version)
    assert (stored(database).names, stored(database).record.seats) == (["Ann Lee", "cpu"], (None, "quick"))
    assert "cpu claims" in reply(
        database, "lobby", "Ann Lee", buttons(reply(database, "lobby", "eve", "board"))[0]
    )
    assert stored(database, "annex").record.spec.name == "celestial"
    assert len(database.execute("SELECT * FROM earlier").fetchall()) == (version == "v3")


def test_the_database_is_private_and_another_programs_is_left_alone(tmp_path):
    with contextlib.closing(sqlite3.connect(other := tmp_path / "other.sqlite")) as database:
        database.execute("CREATE TABLE games (title TEXT)")
    before = other.read_bytes(), other.stat().st_mode
    with pytest.raises(GameError, match="another program's"):
        connect(other)
    assert (other.read_bytes(), other.stat().st_mode) == before
    connect(own := tmp_path / "own.sqlite").close()
    assert os.name != "posix" or own.stat().st_mode & 0o777 == 0o600


@pytest.mark.parametrize("words", ["video from <@222> is great", "laptop for @bo", "<@&999>"])
def test_chatter_with_a_mention_starts_no_game(database, words):
    assert reply(database, "lobby", "111", f"new {words}").startswith("Say 'new")


def test_a_new_game_keeps_the_finished_one(database):
    for message in "new cpu", "resign", "new cpu":
        reply(database, "lobby", "ann", message)
    [(save,)] = database.execute("SELECT save FROM earlier")
    assert loads(save).outcome.reason == "resigned"


@pytest.mark.parametrize("guests", ["<@123> <@!456>", "<@123><@456>", "<@123>, <@456>"])
@pytest.mark.parametrize("sender", ["123", "<@123>"])
def test_a_mention_as_discord_sends_it_is_that_person(database, guests, sender):
    assert "<@" not in reply(database, "lobby", "<@9>", f"new {guests}")
    assert stored(database).names == ["9", "123", "456"]
    assert reply(database, "lobby", sender, "resign").startswith("123 resigns.")


def test_a_database_of_the_first_release_opens_and_its_buttons_still_work(released):
    database = released("v1")
    assert reply(database, "lobby", "ann", "4.2").startswith("ann claims #3 FUTURE")
    assert reply(database, "lobby", "bo", "５．１").startswith("bo claims #2 MOVE_CARD")
    assert stored(database).names == ["ann", "bo", "cpu"]


@pytest.mark.parametrize(
    ("words", "guests"),
    [
        ("", ["cpu"]),
        ("@bo @cy", ["bo", "cy"]),
        ("Bob  Jones, cpu", ["Bob Jones", "cpu"]),
        ('"Bob Jones" cpu goal=30', ["Bob Jones", "cpu"]),
        ("nightmare　山田　太郎、「佐藤 花子」", ["山田 太郎", "佐藤 花子"]),
        ("Combinator Bob Jones, reversals=[space, queue] mode=long", ["Bob Jones"]),
        ('"combinator" @O\'Neil', ["combinator", "O'Neil"]),
    ],
)
def test_names_keep_their_spaces(database, words, guests):
    reply(database, "lobby", "Alice Smith", f"new {words}")
    assert stored(database).names == ["Alice Smith", *guests]
    assert reply(database, "lobby", "Alice", "resign") == "You are not in this game."
    assert reply(database, "lobby", "Alice Smith", "resign").startswith("Alice Smith resigns.")


def test_options_are_read_or_refused(database):
    assert reply(database, "lobby", "ann", "new combinator bo cy") == "Battle Combinator is for 2 players."
    assert reply(database, "lobby", "ann", "new bo players=3").endswith("is for 3 players.")
    assert reply(database, "lobby", "ann", "new ann").startswith("Each person takes one seat")
    with pytest.raises(GameError, match="mode"):
        reply(database, "lobby", "ann", "new combinator mode=medium")
    reply(database, "lobby", "ann", "new combinator reversals=[space, queue] turn_limit＝３０")
    state = stored(database).record.state
    rules = state.game.view(state, None).rules
    assert ({*rules.reversals}, rules.turn_limit) == ({"space", "queue"}, 30)


@pytest.mark.parametrize("lang", ["en", "ja"])
@pytest.mark.parametrize("words", ["combinator", "celestial", "guess highest=99", "cpu cpu cpu cpu cpu"])
def test_every_game_plays_to_its_end_in_messages_that_fit(database, words, lang):
    rng = random.Random(1)

    def say(text):
        return reply(database, "lobby", "名" * 500, text, lang=lang, seed=1)

    answer = say(f"new {words}")
    while offered := buttons(answer):
        answer = say(rng.choice(offered))
    assert stored(database).record.outcome
    assert buttons(say("board")) == []


def test_many_choices_come_in_groups_that_hold_them_all(database):
    groups = buttons(reply(database, "lobby", "ann", "new guess highest=99"))
    assert groups == ["0.a", "0.b", "0.c", "0.d"]
    offered = [key for group in groups for key in buttons(reply(database, "lobby", "ann", group))]
    assert offered == [f"0.{n}" for n in range(1, 100)]
    assert reply(database, "lobby", "ann", "0.e") == "There is no such button."
    assert reply(database, "lobby", "ann", "50").startswith("50?")


def test_a_long_log_is_cut_and_can_be_read_back_whole(database):
    reply(database, "lobby", "ann", "new cpu cpu cpu", seed=1)
    answer = reply(database, "lobby", "ann", "resign", seed=1)
    assert buttons(answer) == []
    assert answer.startswith("(Say 'log ")
    lines, command = [], "log"
    while command:
        page = reply(database, "lobby", "eve", command)
        assert buttons(page) == []
        more = re.match(r"\(Say '(log \d+)'", page)
        lines[:0], command = page.splitlines()[bool(more) :], more and more[1]
    game = stored(database)
    assert lines == game.record.log(names=game.names).splitlines()


def test_a_hand_goes_to_its_owner_alone(database):
    public = reply(database, "lobby", "ann", "new combinator bo", seed=1)
    own, other = (reply(database, "lobby", name, "hand") for name in ("ann", "bo"))
    assert [isinstance(answer, Private) for answer in (public, own, other)] == [False, True, True]
    assert [answer.count("? ? ? ? ?") for answer in (public, own, other)] == [2, 1, 1]
    assert buttons(public) == buttons(other) == []
    assert reply(database, "lobby", "ann", "play Z").startswith("Say 'new")  # the error would list her cards
    assert buttons(reply(database, "lobby", "ann", buttons(own)[0])) == []


def test_others_write_while_a_bot_thinks_and_a_double_click_counts_once(database, tmp_path, monkeypatch):
    key, meanwhile = buttons(reply(database, "lobby", "ann", "new", seed=1))[0], []

    def thinker(view, rng):
        if not meanwhile:
            with contextlib.closing(connect(tmp_path / "games.sqlite")) as other:
                other.execute("PRAGMA busy_timeout = 0")
                meanwhile.append(reply(other, "annex", "bo", "new @cy"))
                meanwhile.append(reply(other, "lobby", "ann", key))
        return view.legal_actions[0]

    monkeypatch.setitem(chat_host.GAMES["nightmare"].game.bots, "quick", thinker)
    with pytest.raises(IllegalActionError, match="moved on"):
        reply(database, "lobby", "ann", key)
    assert meanwhile[1].startswith("ann claims #1")
    assert (stored(database).record.ply, stored(database, "annex").names) == (2, ["bo", "cy"])


def test_no_answer_can_mention_anyone():
    with contextlib.closing(connect(":memory:")) as database:
        assert "@" not in reply(database, "c", "x@everyone", "new cpu <@1>", seed=1)
        with pytest.raises(GameError) as caught:
            reply(database, "d", "ann", "new combinator mode=@here")
        assert "@" not in str(caught.value)


def test_chatter_starts_no_game_but_people_who_have_spoken_can_be_named():
    with contextlib.closing(connect(":memory:")) as database:
        for chatter in "new laptop arrived", "New phone":
            assert reply(database, "c", "bo", chatter).startswith("Say 'new")
        assert "claim" in reply(database, "c", "ann", "new bo")


def test_an_abandoned_game_gives_way_and_is_kept():
    with contextlib.closing(connect(":memory:")) as database:
        reply(database, "c", "ann", "new @bo", now=1)
        assert "under way" in reply(database, "c", "cy", "new cpu", now=3000)
        assert "cy" in reply(database, "c", "cy", "new cpu", now=4000)
        assert [host_data(save)["names"] for (save,) in database.execute("SELECT save FROM earlier")] == [
            ["ann", "bo"]
        ]


def test_one_connection_serves_worker_threads():
    with contextlib.closing(connect(":memory:")) as database, ThreadPoolExecutor(4) as pool:
        answers = pool.map(lambda channel: reply(database, channel, "ann", "new @bo"), "abcdefgh")
        assert all("claim" in answer for answer in answers)

import contextlib
import re
import subprocess
import sys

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
        assert "2 to 6" in say("ann: new a b c d e f")
        stale = first_button(say("ann: new bo cpu"))
        assert say(f"bo: {stale}") == "It is not your turn."
        assert say(f"eve: {stale}") == "You are not in this game."
        assert say("ann: 1.99") == "There is no such button."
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

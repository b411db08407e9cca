"""What a release promises: its public names, signatures and types."""

import ast
import inspect
import pkgutil
import subprocess
import sys
import typing

import pytest

from tests.helpers import ROOT
from tests.surface import outline_of, outlines, public

for framework in "pettingzoo", "pyspiel":
    pytest.importorskip(framework, reason="the adapters are part of the surface, and need their frameworks")

PINS = sorted((ROOT / "tests/surface").glob("*.txt"))


def pinned(path):
    return dict(line.partition(" ")[::2] for line in path.read_text(encoding="utf-8").splitlines())


def arguments(outline):
    """The names that may be given by place, and whether each name of any kind is required."""
    found = ast.parse(f"def f{outline}: ...").body[0].args
    by_place = [argument.arg for argument in found.args]
    required = {name: place < len(by_place) - len(found.defaults) for place, name in enumerate(by_place)}
    by_name = zip(found.kwonlyargs, found.kw_defaults, strict=True)
    return by_place, required | {argument.arg: default is None for argument, default in by_name}


@pytest.mark.parametrize("pin", PINS, ids=lambda pin: pin.stem)
def test_every_call_that_a_release_offered_still_works(pin):
    """A pin is never edited once its version is released."""
    today = outlines()
    for name, outline in pinned(pin).items():
        if name not in today:  # it may have moved to a base class, and otherwise this raises
            today[name] = outline_of(name, pkgutil.resolve_name(name))
        if outline:
            (old_places, old), (places, new) = arguments(outline), arguments(today[name])
            assert places[: len(old_places)] == old_places, name
            assert old.keys() <= new.keys(), name
            assert [key for key, required in new.items() if required and not old.get(key)] == [], name


def test_nothing_becomes_public_unnoticed():
    """To offer more, pin it for the coming version: `python -m tests.surface`."""
    assert outlines() == pinned(PINS[-1])


def test_every_public_function_class_and_module_has_a_docstring():
    kinds = inspect.isclass, inspect.isroutine, inspect.ismodule, lambda value: isinstance(value, property)
    assert [
        name for name, value in public() if any(it(value) for it in kinds) and not inspect.getdoc(value)
    ] == []


def test_every_public_annotation_can_be_read_at_run_time():
    read = []
    for _, value in public():
        for part in value, getattr(value, "fget", None), inspect.isclass(value) and value.__init__:
            if inspect.isclass(part) or inspect.isfunction(part) or inspect.ismethod(part):
                read.append(typing.get_type_hints(part))
    assert sum(map(len, read)) > 1000


def test_importing_loads_no_parser_and_no_extra():
    script = "import sys, gameengines.cli.arguments; from gameengines import *; print(*sys.modules)"
    loaded = subprocess.check_output([sys.executable, "-c", script], text=True).split()
    extras = {"hypothesis", "flask", "numpy", "jinja2", "matplotlib", "pyspiel", "pettingzoo"}
    assert not {"pyparsing", *extras} & {*loaded}


USERS_SCRIPT = """
from typing import assert_type
from gameengines import Game, Outcome, Record, arena, bots, celestial, combinator, nightmare, play, screen

record = play(combinator.new_game(seed=1), [bots.uniform, combinator.compile_plan("")])
assert_type(record, Record[combinator.State])
assert_type(record.actions, tuple[combinator.Action, ...])
assert_type(record.outcome, Outcome | None)
assert_type(record.undo().then(record.actions[-1]).state, combinator.State)
assert_type(record.steps()[0].events, tuple[combinator.Event, ...])
assert_type(play(Record(nightmare.new_game()), [None, bots.Search()]).state, nightmare.State)
game: Game[celestial.State, celestial.View, celestial.Action, celestial.Event] = celestial
arena.run(combinator.new_game, [combinator.perfect, bots.first], games=1, seed=0)
record.then(nightmare.Action("run"))  # type: ignore[arg-type]
for event in record.steps()[0].events:
    if isinstance(event, combinator.events.Captured):
        assert_type(event.points, int)
assert_type(screen(record.submit("pass", by=0).at(0), 0)["actions"][0]["label"], str)
"""


def test_a_users_script_gets_precise_types(tmp_path):
    (tmp_path / "script.py").write_text(USERS_SCRIPT)
    result = subprocess.run(
        [sys.executable, "-m", "mypy", "--strict", "script.py"], cwd=tmp_path, capture_output=True, text=True
    )
    assert result.returncode == 0, result.stdout

"""The public names, their docstrings and their types."""

import importlib
import inspect
import pkgutil
import subprocess
import sys
import typing

import pytest

import gameengines

for framework in "pettingzoo", "pyspiel":
    pytest.importorskip(framework, reason="the adapters are part of the surface, and need their frameworks")


def public(module=gameengines):
    """Each exported value with its path, and each class's own public members."""
    for name in module.__all__:
        path = f"{module.__name__}.{name}"
        yield path, (value := getattr(module, name))
        if inspect.ismodule(value):
            yield from public(value)
        elif inspect.isclass(value):
            yield from ((f"{path}.{key}", member) for key, member in vars(value).items() if key[0] != "_")


def test_the_surface_stays_small():
    packages = [
        f"gameengines.{each.name}" for each in pkgutil.iter_modules(gameengines.__path__) if each.ispkg
    ]
    modules = [gameengines, *map(importlib.import_module, packages)]
    assert sum(len(getattr(module, "__all__", ())) for module in modules) <= 190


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
from gameengines import Event, Outcome, Record, arena, bots, combinator, loads, nightmare, play, screen

record = play(combinator.new_game(seed=1), [bots.uniform, combinator.compile_plan("")])
assert_type(record, Record[combinator.State])
assert_type(record.actions, tuple[combinator.Action, ...])
assert_type(record.outcome, Outcome | None)
assert_type(record.undo().then(record.actions[-1]).state, combinator.State)
assert_type(record.steps()[0].events, tuple[Event, ...])
assert_type(play(Record(nightmare.new_game()), [None, bots.Search()]).state, nightmare.State)
assert_type(record.view(0), combinator.View)
assert_type(record.legal_actions, tuple[combinator.Action, ...])
assert_type(loads("", spec=nightmare.SPEC), Record[nightmare.State])
assert_type(play(record, ["quick", combinator.SPEC.bots["quick"]]), Record[combinator.State])
play(nightmare.new_game(), [None, combinator.perfect])  # type: ignore
play(record, [None, nightmare.SPEC.bots["quick"]])  # type: ignore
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

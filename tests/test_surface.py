"""What a release promises: its public names and signatures, its types, and the direction of its imports."""

import ast
import importlib
import inspect
import re
import subprocess
import sys

import attrs

from tests.helpers import ROOT

MODULES = [
    f"gameengines{suffix}"
    for suffix in (
        *("", ".arena", ".bots", ".cli", ".plan", ".testing", ".combinator", ".combinator.events"),
        *(".nightmare", ".nightmare.events", ".nightmare.ops"),
        *(".celestial", ".celestial.events", ".celestial.ops", ".celestial.templates"),
    )
]
LAYERS = [
    {"cli", "__main__"},
    {"saving"},
    {"combinator", "nightmare", "celestial"},
    {"plan", "bots", "arena", "testing"},
    {"core"},
]


def public():
    """Each public name and its value. Of a class's methods, those with a docstring are public."""
    for module in map(importlib.import_module, MODULES):
        for name in module.__all__:
            yield f"{module.__name__}.{name}", (value := getattr(module, name))
            for member, attribute in sorted(vars(value).items()) if inspect.isclass(value) else ():
                function = inspect.isfunction(attribute) or isinstance(attribute, property | classmethod)
                if function and attribute.__doc__ and not member.startswith("_"):
                    yield f"{module.__name__}.{name}.{member}", getattr(value, member)


def outline(value):
    if inspect.isclass(value) and attrs.has(value):
        fields = [field.name for field in attrs.fields(value) if not field.name.startswith("_")]
        own = any(field.name.startswith("_") and field.init for field in attrs.fields(value))
        return " has " + (", ".join(fields) or "no fields") if own else arguments(value)
    return arguments(value) if inspect.isroutine(value) else ""


def arguments(function):
    signature = inspect.signature(function)
    bare = [
        parameter.replace(annotation=parameter.empty, default=brief(parameter.default))
        for parameter in signature.parameters.values()
    ]
    return str(signature.replace(parameters=bare, return_annotation=signature.empty)).replace(
        "Ellipsis", "..."
    )


def brief(default):
    return (
        default
        if default is inspect.Parameter.empty or re.fullmatch(r"[\w'.()]{1,12}", repr(default))
        else ...
    )


def surface():
    return [name + outline(value) for name, value in public()]


def test_the_public_surface_is_as_pinned():
    """Lines may be added to surface.txt, and never changed or removed."""
    assert surface() == (ROOT / "tests/surface.txt").read_text(encoding="utf-8").splitlines()


def test_every_public_function_class_and_module_has_a_docstring():
    documentable = [
        (n, v) for n, v in public() if inspect.isclass(v) or inspect.isroutine(v) or inspect.ismodule(v)
    ]
    assert [name for name, value in documentable if not value.__doc__] == []


def test_imports_run_one_way():
    depth = {name: level for level, names in enumerate(LAYERS) for name in names}
    package = ROOT / "src/gameengines"
    for path in set(package.rglob("*.py")) - {package / "__init__.py"}:
        own = path.relative_to(package).parts[0].removesuffix(".py")
        for node in ast.walk(ast.parse(path.read_text(encoding="utf-8"))):
            prefix = f"{node.module}." if isinstance(node, ast.ImportFrom) else ""
            for alias in node.names if isinstance(node, ast.Import | ast.ImportFrom) else ():
                top, other, *_ = f"{prefix}{alias.name}.".split(".")
                if top == "gameengines" and other != own and depth[own] > 0:
                    assert depth[other] > depth[own], f"{path} imports {other}"


def test_importing_loads_no_parser_and_no_extra():
    script = "import sys, gameengines.cli.arguments, gameengines.testing; print(*sys.modules)"
    loaded = subprocess.check_output([sys.executable, "-c", script], text=True).split()
    assert not {"pyparsing", "hypothesis", "flask"} & {*loaded}


USERS_SCRIPT = """
from typing import assert_type
from gameengines import Game, Outcome, Record, arena, bots, celestial, combinator, nightmare, play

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
"""


def test_a_users_script_gets_precise_types(tmp_path):
    (tmp_path / "script.py").write_text(USERS_SCRIPT)
    result = subprocess.run(
        [sys.executable, "-m", "mypy", "--strict", "script.py"], cwd=tmp_path, capture_output=True, text=True
    )
    assert result.returncode == 0, result.stdout

"""Every example in the README and the manual runs, page by page, in the order written."""

import doctest
import io
import re
import shlex
import sys
import types
from pathlib import Path

import pytest

import gameengines
from gameengines.cli import main
from tests.helpers import ROOT

PAGES = {
    path.name: re.findall(r"^```([\w-]+)\n(.*?)^```", path.read_text(encoding="utf-8"), re.S | re.M)
    for path in [ROOT / "README.md", *sorted(ROOT.glob("docs/*.md"))]
}
RUNNABLE = {
    "python",
    "pycon",
    "console",
    "sheet",
    "toml",
    "combinator-plan",
    "nightmare-plan",
    "celestial-plan",
}


@pytest.mark.parametrize(
    "page", [page for page, blocks in PAGES.items() if RUNNABLE & {kind for kind, _ in blocks}]
)
def test_page(page, tmp_path, monkeypatch):
    module = types.ModuleType("page")
    monkeypatch.setitem(sys.modules, "page", module)
    monkeypatch.setattr(sys, "stdin", io.StringIO())
    monkeypatch.chdir(tmp_path)
    for kind, text in PAGES[page]:
        assert kind in RUNNABLE | {"sh", "text"}
        if kind == "python":
            exec(text, vars(module))
        elif kind == "pycon":
            examples = doctest.DocTestParser().get_doctest(text, vars(module), page, page, 0)
            assert (
                doctest.DocTestRunner(optionflags=doctest.ELLIPSIS).run(examples, clear_globs=False).failed
                == 0
            )
            vars(module).update(examples.globs)
        elif kind == "console":
            for command in re.findall(r"^\$ gameengines (.*)", text, re.M):
                assert main(shlex.split(command, comments=True)) == 0
        elif kind == "sheet":
            Path("hero.txt").write_text(text, encoding="utf-8")
            assert gameengines.celestial.load_character("hero.txt").skills
        elif kind == "toml":
            Path("rules.toml").write_text(text, encoding="utf-8")
            assert gameengines.celestial.load_rules("rules.toml") != gameengines.celestial.Rules()
        elif kind.endswith("-plan"):
            assert len(getattr(gameengines, kind.removesuffix("-plan")).compile_plan(text)) > 0

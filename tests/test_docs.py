"""Every example runs: those of the README and the manual page by page, in order, and those of docstrings."""

import contextlib
import doctest
import importlib
import io
import pkgutil
import re
import shlex
import shutil
import sys
import textwrap
import types
from pathlib import Path

import pytest

import gameengines
from docs import generated
from gameengines import RulesError, catalog, load_options
from gameengines.cli import main
from tests.helpers import ROOT

PAGES = {
    path.relative_to(ROOT).as_posix(): re.findall(
        r"^```([\w-]+)\n(.*?)^```", path.read_text(encoding="utf-8"), re.S | re.M
    )
    for path in [ROOT / "README.md", *sorted(ROOT.glob("docs/*.md")), *sorted(ROOT.glob("docs/ja/*.md"))]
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
    monkeypatch.setenv("LOKY_MAX_CPU_COUNT", "1")  # pools are slow to start, and have tests of their own
    monkeypatch.chdir(tmp_path)
    shutil.copytree(ROOT / "docs/examples", "docs/examples")
    for kind, text in PAGES[page]:
        assert kind in RUNNABLE | {"sh", "text", "json", "ini"}
        if kind == "python":
            for framework, adapter in ("pettingzoo", "pettingzoo"), ("pyspiel", "openspiel"):
                if f"adapters.{adapter}" in text:
                    pytest.importorskip(framework)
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
            assert any(starts(spec, load_options("rules.toml")) for spec in catalog().values()), text
        elif kind.endswith("-plan"):
            Path(kind.replace("-", ".")).write_text(text, encoding="utf-8")
            assert len(catalog()[kind.removesuffix("-plan")].compile_plan(text)) > 0


def starts(spec, options):
    with contextlib.suppress(RulesError):
        return spec.start(options)


def test_the_readme_the_quick_start_and_the_reference_open_with_the_same_loop():
    loop = PAGES["README.md"][0][1]
    assert PAGES["docs/quickstart.md"][0][1] == loop
    assert textwrap.indent(loop, "   ") in (ROOT / "docs/api/index.rst").read_text(encoding="utf-8")


def test_the_pages_have_nothing_that_only_sphinx_can_show():
    raw = re.compile(r"```\{|(?<!`)\{[\w:]+\}`")
    assert [page for page in PAGES if raw.search((ROOT / page).read_text(encoding="utf-8"))] == []


def test_the_examples_in_docstrings(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    runner = doctest.DocTestRunner(optionflags=doctest.ELLIPSIS)
    for found in pkgutil.walk_packages(gameengines.__path__, "gameengines."):
        if not found.name.endswith("__main__"):
            with contextlib.suppress(ImportError):  # an adapter whose framework is not installed
                for examples in doctest.DocTestFinder().find(importlib.import_module(found.name)):
                    runner.run(examples)
    assert (runner.failures, runner.tries > 50) == (0, True)


def test_the_generated_tables_and_pictures_are_fresh():
    stale = [
        path.name for path, text in generated.fresh().items() if path.read_text(encoding="utf-8") != text
    ]
    assert stale == [], "Run: python -m docs.generated"

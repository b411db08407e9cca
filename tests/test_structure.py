"""How the source hangs together. The layers are import-linter's, in pyproject.toml."""

import ast
from collections import Counter

import grimp

from tests.helpers import ROOT

NAMED_TUPLES = {"_replace", "_asdict", "_fields", "_make"}


def test_no_import_cycle_has_more_than_three_modules():
    graph = grimp.build_graph("gameengines", cache_dir=None, exclude_type_checking_imports=True)
    # The gateway to the frozen revisions imports them only when it is called.
    graph.remove_import(
        importer="gameengines.celestial.rules.revisions", imported="gameengines.stored.celestial"
    )
    # A trait's hooks name the fighters, skills and panels that hold traits. These imports come last in
    # their module, and only let its annotations be read at run time.
    for holder in "fighter", "skill", "specials":
        rules = "gameengines.celestial.rules"
        graph.remove_import(importer=f"{rules}.operations.base", imported=f"{rules}.{holder}")
    for module in graph.modules:
        knot = graph.find_upstream_modules(module) & graph.find_downstream_modules(module) | {module}
        assert len(knot) <= 3, sorted(knot)


def test_no_folder_has_more_than_sixteen_modules():
    sizes = Counter(path.parent for path in (ROOT / "src").rglob("*.py"))
    assert [folder for folder, size in sizes.items() if size > 16] == []


def test_an_underscore_means_private_to_its_module():
    strays = []
    for path in sorted((ROOT / "src").rglob("*.py")):
        nodes = list(ast.walk(ast.parse(path.read_text(encoding="utf-8"))))
        attributes = [node for node in nodes if isinstance(node, ast.Attribute)]
        own = {node.name for node in nodes if isinstance(node, ast.FunctionDef)}
        own |= {node.id for node in nodes if isinstance(node, ast.Name) and isinstance(node.ctx, ast.Store)}
        own |= {node.attr for node in attributes if getattr(node.value, "id", None) == "self"}
        used = {node.attr for node in attributes} - own - NAMED_TUPLES - {"_exit"}  # os._exit is public
        used |= {alias.name for node in nodes if isinstance(node, ast.ImportFrom) for alias in node.names}
        strays += [f"{path.name}: {name}" for name in used if name[0] == "_" and name[:2] != "__"]
    assert strays == []

"""A Sphinx directive that makes a page of the API reference from an outline of tasks.

    .. reference:: gameengines.nightmare

       Start a game: new_game Rules
       Events: events.*

It gives a summary table and then the entries, and warns of any public name that no page has.
"""

import importlib
import inspect
import re
import textwrap
import typing

import attrs
from docutils import nodes
from sphinx.ext.napoleon import Config, GoogleDocstring
from sphinx.util import logging
from sphinx.util.docutils import SphinxDirective

# Only the library makes these, so their constructors' arguments are no part of the API.
MADE_FOR_YOU = re.compile(
    r".*\.(State|View|Plan|Problem|ProgramCard|Fighter|Hold|Table|Match|Source|Attack|Use|Encoding|\w+Error"
    r"|Game|Screen|Button|Result)"
)
# What a reader calls each type variable and alias, and each game's own board.
_WORDS = "Game", "Rules", "Board", "State", "View", "Action", "Bot", "Record", "Thing"
TYPE_NAMES = {form.format(word): word for word in _WORDS for form in ("{}T", "{}T_co", "Any{}")}
TYPE_NAMES |= {"T": "Thing", "Board": "Board", "Choosing": "View"}
BASES = "Rules", "State", "View"
logger = logging.getLogger(__name__)
placed = set()


def look_up(path):
    module, _, name = path.rpartition(".")
    return getattr(importlib.import_module(module), name) if module else importlib.import_module(name)


def public(path):
    """The names in a module, with those of the modules in it."""
    for name in look_up(path).__all__:
        inner = f"{path}.{name}"
        if not inner.endswith(".events.Ended"):  # which is `gameengines.Ended`
            yield from public(inner) if inspect.ismodule(look_up(inner)) else [inner]


class Reference(SphinxDirective):
    required_arguments = 1
    has_content = True

    def run(self):
        package, tasks = self.arguments[0], {}
        for line in "\n".join(self.content).replace("\n  ", " ").splitlines():
            task, _, names = line.partition(": ")
            tasks[task] = paths = []
            for name in (f"{package}.{name}" for name in names.split()):
                paths += [path for path in public(name[:-2]) if path not in placed] if "*" in name else [name]
                placed.update(paths)
        lines = []
        for task, paths in tasks.items():
            lines += [f".. rubric:: {task}", "", ".. list-table::", "   :class: summary", ""]
            lines += [f"   * - :py:obj:`~{path}`\n     - {summary(path)}\n" for path in paths]
        for task, paths in tasks.items():
            lines += [task, "-" * 2 * len(task), "", *(line for path in paths for line in entry(path))]
        return self.parse_text_to_nodes(
            "\n".join([".. currentmodule:: None", "", *lines]), allow_section_headings=True
        )


def summary(path):
    """The first sentence of its entry."""
    text = DATA.get(path.rpartition(".")[2]) or inspect.getdoc(look_up(path)).partition("\n\n")[0]
    return re.split(r"(?<=[^.]\.) ", " ".join(text.split()))[0]


def entry(path):
    module, _, name = path.rpartition(".")
    value = look_up(path)
    if inspect.isclass(value):
        # A field is listed once, from the docstring's Attributes.
        fields = re.findall(r"^    (\w+):", (inspect.getdoc(value) or "").partition("Attributes:")[2], re.M)
        has = getattr(value, "_fields", ())
        if attrs.has(value):  # a game's view and rules point to their base for its fields
            has = [field.name for field in attrs.fields(value) if not (field.inherited and name in BASES)]
        if missing := [field for field in has if field not in fields and not field.startswith("_")]:
            logger.warning("%s does not list %s under Attributes", path, ", ".join(missing))
        hidden = ", ".join([*fields, "json_fields", "always_in_json", "game", "from_text", "text_pattern"])
        directive = [f".. autoclass:: {name}", "   :members:", f"   :exclude-members: {hidden}"]
        directive += ["   :show-inheritance:"] * (name in BASES and module != "gameengines")
    elif inspect.ismethod(value) or (inspect.isfunction(value) and typing.get_overloads(value)):
        # Overloads are for type checkers. And autodoc would drop an argument each time that it met a method.
        text = textwrap.indent(str(GoogleDocstring(inspect.getdoc(value))), "   ")
        directive = [f".. py:function:: {name}{plain_signature(value)}", "", *text.splitlines()]
    elif inspect.isroutine(value):
        directive = [f".. autofunction:: {name}"]
    else:
        directive = [f".. py:data:: {name}", "", f"   {DATA[name]}"]
    return [f".. currentmodule:: {module}", "", *directive, ""]


def plain_signature(function):
    signature = inspect.signature(function)
    bare = [each.replace(annotation=each.empty) for each in signature.parameters.values()]
    return str(signature.replace(parameters=bare, return_annotation=signature.empty))


DATA = {
    "Bot": "A player: any callable ``(view, rng: random.Random) -> action``. Annotate one as "
    "``Bot[View, Action]``.",
    "Names": "What to call the players: a name for each seat, in order, or None for the usual ones.",
    "SPEC": "This game's `~gameengines.GameSpec`, which `~gameengines.catalog` has too.",
    "DECKS": "The ready-made decks by name, each a tuple of cards. The game's page lists them.",
    "EXTRA_CARDS": "The cards that can be added to a deck, by name.",
}


def tidy_signature(app, what, name, value, options, signature, returns):
    """A class's arguments are its attributes, which have their types, so it shows only names and defaults."""
    if signature is None:
        return None
    if what not in ("class", "exception"):
        return signature.replace("= STANDARD", "= Rules()").replace("= NO_OPTIONS", "= {}"), returns
    if MADE_FOR_YOU.fullmatch(name) or not attrs.has(value):
        return "", None
    if not (fields := [field for field in attrs.fields(value) if field.init]):
        return None
    by_place, by_name = (
        [argument(field) for field in fields if field.kw_only == only] for only in (False, True)
    )
    return f"({', '.join(by_place + ['*'] * bool(by_name) + by_name)})", None


def argument(field):
    if field.default is attrs.NOTHING:
        return field.alias
    return f"{field.alias}={repr(field.default) if len(repr(field.default)) < 13 else '...'}"


def tidy_docstring(app, what, name, value, options, lines):
    """Read Google's sections, and put each attribute's type on its own line, as a property has it."""
    if what != "property":  # where napoleon would take all that stands before a colon for a type
        text = str(GoogleDocstring(lines, Config(napoleon_use_rtype=False), app, what, name, value, options))
        lines[:] = re.sub(
            r"(\.\. attribute:: \w+\n)((?:\n|   .*\n)*?)(   :type: .*\n)", r"\1\3\2", text + "\n"
        ).split("\n")


def link_or_leave(app, env, node, text):
    """A word in backquotes links to the one public thing of that name. Any other is just code."""
    if node["refdomain"] != "py":
        return None
    if name := TYPE_NAMES.get(node["reftarget"].rpartition(".")[2]):
        return nodes.Text(name)
    if node["reftype"] not in ("obj", "exc"):
        return None
    domain, target = env.get_domain("py"), node["reftarget"]
    found = [path for path in placed if path.endswith("." + target.partition(".")[0])]
    if len(found) == 1:
        path = found[0].rpartition(".")[0] + "." + target
        return domain.resolve_xref(env, node["refdoc"], app.builder, "obj", path, node, text) or text
    return text if node["reftype"] == "obj" else None


def check_placed(app, env):
    if app.fresh_env_used:
        for path in sorted({*public("gameengines")} - placed):
            logger.warning("%s is public, but on no page of the reference", path)


def setup(app):
    app.add_directive("reference", Reference)
    app.connect("autodoc-process-signature", tidy_signature)
    app.connect("autodoc-process-docstring", tidy_docstring)
    app.connect("missing-reference", link_or_leave)
    app.connect("env-check-consistency", check_placed)

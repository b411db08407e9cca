import importlib.util
import sys
from pathlib import Path
from typing import ClassVar

from pygments import token
from pygments.lexer import RegexLexer
from pygments.lexers.special import TextLexer
from sphinx.ext.autodoc.mock import mock

import gameengines

sys.path.insert(0, str(Path(__file__).parent))

# The adapters' pages must build where their frameworks are not installed.
frameworks = mock(
    [name for name in ("numpy", "gymnasium", "pettingzoo", "pyspiel") if not importlib.util.find_spec(name)]
)
frameworks.__enter__()

project = "gameengines"
release = gameengines.__version__
html_title = f"{project} {release}"
html_theme = "furo"
html_show_copyright = False
html_static_path = ["static"]
html_css_files = ["manual.css"]
exclude_patterns = ["_build", "examples"]
extensions = ["myst_parser", "sphinx.ext.autodoc", "reference"]

default_role = "py:obj"
autodoc_member_order = "bysource"
autodoc_preserve_defaults = True
autodoc_inherit_docstrings = False
python_use_unqualified_type_names = True
toc_object_entries_show_parents = "hide"
myst_heading_anchors = 3

nitpicky = True
# Other packages' types, whose manuals a build without a network cannot link to.
nitpick_ignore_regex = [
    (
        "py:.*",
        r"(collections|concurrent|fractions|os|pathlib|random|typing|hypothesis|numpy|pyspiel|pettingzoo)\..*",
    ),
    ("py:.*", "ValueError|AssertionError|ImportError|TypeError|KeyError"),
]


class PlanLexer(RegexLexer):
    tokens: ClassVar = {
        "root": [
            (r"#.*", token.Comment),
            (r'"[^"]*"|「[^」]*」', token.String),
            (r"={4,}|(?:let|share|if|then|else|do|end|at|or|and|not|in)\b", token.Keyword),
            (r"\d+", token.Number),
            (r"\w+|\W", token.Text),
        ]
    }


def mark_japanese(app, page, template, context, doctree):
    """So that browsers draw its kanji in their Japanese forms."""
    if page.startswith("ja/"):
        context["language"] = "ja"


def setup(app):
    for game in gameengines.catalog():
        app.add_lexer(f"{game}-plan", PlanLexer)
    app.add_lexer("sheet", TextLexer)
    app.connect("html-page-context", mark_japanese)

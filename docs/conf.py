import re
import sys
from importlib import metadata
from pathlib import Path
from typing import ClassVar

import attrs
from pygments import token
from pygments.lexer import RegexLexer
from pygments.lexers.special import TextLexer

sys.path.insert(0, str(Path(__file__).parent))
from generated import SUBSTITUTIONS

project = "gameengines"
release = metadata.version(project)
html_title = project
html_theme = "furo"
html_show_copyright = False
exclude_patterns = ["_build", "examples"]
extensions = ["myst_parser", "sphinx.ext.autodoc"]

default_role = "code"
autodoc_default_options = {"members": True}
autodoc_member_order = "bysource"
autodoc_preserve_defaults = True
python_use_unqualified_type_names = True
toc_object_entries_show_parents = "hide"

myst_enable_extensions = ["substitution"]
myst_heading_anchors = 3
myst_substitutions = SUBSTITUTIONS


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


# Only the library makes these, so their constructors' arguments are no part of the API.
MADE_FOR_YOU = re.compile(
    r".*\.(State|View|Plan|Problem|ProgramCard|Fighter|Hold|Table|Match|Source|\w+Error)"
)


def tidy_signature(app, what, name, value, options, signature, returns):
    def default(match):
        given = attrs.fields_dict(value)[match[1]].default
        return repr(given) if len(repr(given)) < 16 else "..."

    def tidy(text):
        text = re.sub(r"attr_dict\['(\w+)'\]\.default", default, text)
        text = re.sub(r"(?<![\w.])Action\b", f"~gameengines.{name.split('.')[1]}.Action", text)
        return text.replace("= STANDARD", "= Rules()").replace("= NOTHING", "= ...")

    if signature:
        return ("", None) if MADE_FOR_YOU.fullmatch(name) else (tidy(signature), returns and tidy(returns))
    return None


def setup(app):
    for game in "combinator", "nightmare", "celestial":
        app.add_lexer(f"{game}-plan", PlanLexer)
    app.add_lexer("sheet", TextLexer)
    app.connect("autodoc-process-signature", tidy_signature)

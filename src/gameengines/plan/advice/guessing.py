"""What a name or an expression was meant to be: by its meaning, by the type needed, and by its spelling."""

from __future__ import annotations

import difflib
import re
from collections.abc import Iterable, Iterator

from gameengines.core.typed import fold
from gameengines.plan.dialect import Dialect
from gameengines.plan.language import syntax, types

_SYNONYMS = {
    "self": "me my i myself mine own you your player 自分 自身 私 僕 俺 自キャラ",
    "opp": "opponent opponents enemy enemies foe rival other them their 相手 敵 あいて",
    "turn_count": "turn turns round rounds turn_number current_turn ターン ターン数",
    "chance": "random rand probability 確率",
    "length": "len size count number_of 長さ 個数",
    "true": "yes always 真",
    "false": "no never 偽",
    "nil": "null none nothing",
    "maximize": "maximise max best highest 最大化",
    "minimize": "minimise min lowest 最小化",
    "each": "for foreach",
    "stop": "exit break return quit",
}
_MAX_GUESSES = 5


def synonyms(dialect: Dialect, typed: str) -> list[str]:
    """The words that people mean by this one."""
    tables = (*dialect.synonyms.items(), *_SYNONYMS.items())
    return [word for word, others in tables if typed.lower() in others.split()]


def guesses(dialect: Dialect, typed: str, defined: Iterable[str], wanted: types.Type | None) -> list[str]:
    """The likeliest names first. Where the type is known, only names that can lead to it."""
    words = [*dialect.by_name.values(), *dialect.homonyms.values()]
    known = [*defined, *(word.name for word in words if leads_to(word.type, wanted))]
    key, by_key = _key(typed[:60]), {_key(name): name for name in reversed([*known, *syntax.RESERVED])}
    same = [by_key[key]] if key in by_key else []
    meant = [word for word in synonyms(dialect, typed) if word in known]
    if typed.isascii():
        holding = [name for name in known if typed.lower() in name.lower().split("_")]
        holding += [name for name in known if len(key) > 2 and _key(name).startswith(key)]
    else:
        holding = sorted((name for name in known if typed in name), key=lambda name: name.index(typed))
    alike = difflib.get_close_matches(key, by_key, cutoff=0.65 if typed.isascii() else 0.5)
    if any(_says_more(key, each) for each in alike):
        alike = []
    unsuited = [word for word in synonyms(dialect, typed) if word in dialect.by_name]
    return list(dict.fromkeys([*same, *meant, *holding, *unsuited, *map(by_key.get, alike, alike)]))[
        :_MAX_GUESSES
    ]


def _says_more(typed: str, name: str) -> bool:
    """Whether what was typed has words beside the name, which may reverse it, as in 斬撃以外 or unready."""
    if name not in typed:
        return False
    rest = typed.replace(name, "", 1)
    return rest in ("un", "no", "non", "not", "dont") if rest.isascii() else len(rest) > 1


def likeness(typed: str, name: str) -> float:
    return difflib.SequenceMatcher(None, _key(typed[:60]), _key(name)).ratio()


def completions(dialect: Dialect, text: str, found: types.Type, wanted: types.Type) -> Iterator[str]:
    """Expressions that are made from `text`, which has the type `found`, and have the type `wanted`."""
    have, want = types.show(found), types.show(wanted)
    atom = text if " " not in text or text[0] in "([{" else f"({text})"
    if have.startswith("player -> ") and have.count("->") == 1:
        yield f"{text} self"
    if have.startswith("[") and want == "int":
        yield f"length {atom}"
    if want in (f"{have} -> bool", "… -> bool"):
        yield f"eq {atom}"
    for word in dialect.words if want != "bool" else ():
        takes, _, gives = word.type.partition(" -> ")
        x = takes[0]
        if takes == have not in ("int", "player") and (gives == want or (want, gives[:1]) == ("[…]", "[")):
            yield f"{word.name} {atom}"
        elif (f"{takes} -> bool", gives) == (want, have):
            yield f"\\{x} -> {word.name} {x} == {text}"
        elif have.startswith(f"{gives} -> ") and want == takes + have.removeprefix(gives):
            if function := re.fullmatch(r"\(?\\(\w+) ?-> ?(.*?)\)", text):
                x = function[1]
                yield f"\\{x} -> " + re.sub(rf"\b{x}\b", f"({word.name} {x})", function[2])
            else:
                yield f"\\{x} -> {atom} ({word.name} {x})"


def leads_to(signature: str, wanted: types.Type | None) -> bool:
    """Whether a word has the type that is wanted, or gives it."""
    name = types.name_of(wanted)
    parameters, result = types.split(types.parse_signature(signature))
    return name is None or (bool(parameters) if name == "->" else types.name_of(result) == name)


def _key(name: str) -> str:
    return re.sub("[_-]", "", fold(name))

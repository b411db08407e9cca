"""What an unknown name was meant to be: by its meaning, by the type that is needed, and by its spelling."""

from __future__ import annotations

import difflib
import re
from collections.abc import Iterable

from gameengines.core.typed import fold
from gameengines.plan import syntax, types
from gameengines.plan.dialect import Dialect

_SYNONYMS = {
    "self": "me my i myself mine own you your player 自分 自身 私 僕 俺 自キャラ",
    "opp": "opponent opponents enemy enemies foe rival other them their 相手 敵 あいて",
    "turn_count": "turn turns round rounds turn_number current_turn ターン ターン数",
    "chance": "random rand probability 確率",
    "length": "len size count number_of 長さ 個数",
    "true": "yes always 真",
    "false": "no never 偽",
    "nil": "null none nothing",
    "maximize": "maximise max best highest",
    "minimize": "minimise min lowest",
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
    return list(dict.fromkeys([*same, *meant, *holding, *map(by_key.__getitem__, alike)]))[:_MAX_GUESSES]


def leads_to(signature: str, wanted: types.Type | None) -> bool:
    """Whether a word has the type that is wanted, or gives it."""
    name = types.name_of(wanted)
    parameters, result = types.split(types.parse_signature(signature))
    return name is None or (bool(parameters) if name == "->" else types.name_of(result) == name)


def _key(name: str) -> str:
    return re.sub("[_-]", "", fold(name))

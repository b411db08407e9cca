"""What to say about a name that the compiler does not know."""

from __future__ import annotations

from collections.abc import Iterable

from gameengines.plan import messages
from gameengines.plan.advice.finding import Edit, Finding, finding
from gameengines.plan.language import syntax, types
from gameengines.plan.language.reading import Reading
from gameengines.text.display import shorten
from gameengines.text.phrases import COMMA, Text
from gameengines.text.typed import did_you_mean, fold, nearest

_SYNONYMS = {
    "self": "me my myself mine 自分 自身 私",
    "opp": "opponent enemy foe rival 相手 敵",
    "turn_count": "turn turns turn_number current_turn ターン ターン数",
    "chance": "random probability 確率",
    "length": "len size count 長さ 個数",
    "nil": "null none",
    "maximize": "maximise 最大化",
    "minimize": "minimise 最小化",
    "if": "when もし",
    "else": "otherwise でなければ",
    "else if": "elif elsif elseif",
    "and": "かつ",
    "or": "または",
    "let": "var def define",
}
_COMPARING = {
    "is",
    "equals",
    "less",
    "more",
    "greater",
    "below",
    "above",
    "under",
    "over",
    "以上",
    "以下",
    "未満",
}
_SIGNS = Text(
    "Comparisons are written with signs: <, <=, ==, !=, >= and >.",
    "比較は記号で書きます（<、<=、==、!=、>=、>）。",
)
_MEANS = Text("It means: {meaning}", "その意味：{meaning}")
_EXPECTED = Text("Expected {wanted}.", "ここには{wanted}が必要です。")
_SHARE = Text(
    "To use a name from an earlier plan, define it there with 'share'.",
    "前のプランの名前を使うには、そこで share で定義してください。",
)
_LIKENESS = 0.8  # one wrong letter in five. Below it, first_to_move counts as a slip for last_to_move.
_MAX_SPLIT = 40
_MAX_LISTED = 12


def unknown_name(
    reading: Reading, at: int, defined: Iterable[str] = (), wanted: types.Type | None = None
) -> Finding:
    """The finding for the name that starts `at` a position, where a value of the type `wanted` belongs."""
    name = reading.token(at)
    if name.lower() in syntax.RESERVED:
        edit = Edit(at, at + len(name), name.lower())
        return Finding("unknown_name", at, messages.INSTEAD.format(wrong=name, right=edit.text), edit)
    if cut := _missing_space(reading, name):
        fixed = shorten(f"{name[:cut]} {name[cut:]}")
        return finding("missing_space", at + cut, Edit(at + cut, at + cut, " "), fixed=fixed)
    return finding("unknown_name", at, name=shorten(name)).with_hint(_hint(reading, name, defined, wanted))


def listed(names: Iterable[str]) -> Text:
    shown = [shorten(name) for name in names]
    return COMMA.join(shown[:_MAX_LISTED]) + "…" * (len(shown) > _MAX_LISTED)


def _hint(reading: Reading, name: str, defined: Iterable[str], wanted: types.Type | None) -> Text | None:
    dialect, kind = reading.dialect, types.name_of(wanted)
    if name.lower() in _COMPARING:
        return _SIGNS
    if name in reading.defined:
        return _SHARE if len(reading.plans) > 1 else None
    for word, others in (*dialect.synonyms.items(), *_SYNONYMS.items()):
        if name.lower() in others.split():
            return _question(reading, word)
    if kind == "string":
        return messages.USE_QUOTES.format(right=f'"{shorten(name)}"')
    known = [*defined, *(word.name for word in dialect.by_name.values() if _can_give(word.type, kind))]
    match _near(name, known if kind else [*known, *syntax.RESERVED]):
        case [word]:
            return _question(reading, word)
        case []:
            return _EXPECTED.format(wanted=reading.describe(wanted)) if kind else None
        case several:
            return messages.MESSAGES["ambiguous_name"].format(name=shorten(name), candidates=listed(several))


def _near(typed: str, known: list[str]) -> list[str]:
    """The names that `typed` may be a slip for, or the start of."""
    if same := [name for name in known if _letters(name) == _letters(typed)]:
        return same[:1]
    if not typed.isascii() and (longer := [name for name in known if name.startswith(typed)]):
        return longer
    # Extra letters may reverse a name, as in unready and 斬撃以外, so only one is taken for a slip.
    candidates = [name for name in known if len(typed) <= len(name) + 1 and name != "do"]  # nor in don't
    guess = nearest(typed, candidates, likeness=_LIKENESS)
    return [guess] if guess else []


def _question(reading: Reading, name: str) -> Text:
    """Offer a name with its meaning, so that the writer can see whether it is the one they want."""
    word, question = reading.dialect.by_name.get(name), did_you_mean(shorten(name))
    return messages.SENTENCES.join([question, _MEANS.format(meaning=word.meaning)]) if word else question


def _missing_space(reading: Reading, name: str) -> int:
    """The offset at which a space would split the name into two known names; 0 if there is none."""

    def is_word(part: str) -> bool:
        return part in reading.dialect.by_name or part in reading.defined or part in syntax.RESERVED

    for cut in range(min(len(name) - 1, _MAX_SPLIT), 1, -1):
        head, tail = name[:cut], name[cut:]
        is_abbreviated = head[-1].isascii() != tail[0].isascii() and reading.dialect.starting(tail)
        if is_word(head) and (is_word(tail) or tail.isdigit() or is_abbreviated):
            return cut
    return 0


def _can_give(signature: str, kind: str | None) -> bool:
    """Whether a word is a value of that kind, or gives one."""
    parameters, result = types.split(types.parse_signature(signature))
    return kind is None or (bool(parameters) if kind == "->" else types.name_of(result) in (kind, None))


def _letters(name: str) -> str:
    """A name's letters, whatever their case and order."""
    return "".join(sorted(fold(name[:100]).replace("_", "")))

"""What can be wrong with a sheet, in both languages."""

from __future__ import annotations

from gameengines.core.display import shorten
from gameengines.core.errors import PlanError, Problem, SheetError
from gameengines.core.text import LINES, Text

FIELDS = {
    "sheet": Text("Sheet", "シート"),
    "name": Text("Name", "名前"),
    "vitality": Text("Vitality", "体力"),
    "reflexes": Text("Reflexes", "神経反射"),
    "intelligence": Text("Intelligence", "知力"),
    "patterns": Text("Patterns", "スキルパターン"),
    "skills": Text("Skills", "スキル"),
    "plans": Text("Plans", "プラン"),
}
_MESSAGES = {
    "encoding": Text(
        "The file is not text in a known encoding. Save it as UTF-8.",
        "文字コードを判別できません。UTF-8で保存してください。",
    ),
    "not_text": Text("This must be text.", "文字列で指定してください。"),
    "too_long": Text("This is longer than {limit:,} characters.", "{limit:,}文字を超えています。"),
    "missing": Text("This is missing.", "入力がありません。"),
    "repeated": Text("This is given twice, again on line {line}.", "{line}行目で二重に指定されています。"),
    "stray_line": Text(
        "Line {line} belongs to no field: '{text}'.", "{line}行目はどの項目にも属していません：「{text}」"
    ),
    "unknown_field": Text(
        "Line {line} has the heading '{text}'. Did you mean '{guess}'?",
        "{line}行目の見出し「{text}」は「{guess}」の間違いではありませんか？",
    ),
    "figure_count": Text(
        "Line {line} must give one number for each heading, as in 4/3/2.",
        "{line}行目には、4/3/2 のように見出しと同じ数の数値が必要です。",
    ),
    "not_one_line": Text("A name must be one line.", "名前は1行で書いてください。"),
    "bad_number": Text(
        "'{text}' is not a whole number from {low} to {high}.",
        "「{text}」は{low}から{high}までの整数ではありません。",
    ),
    "unknown_panel": Text(
        "'{text}' is not a panel. The kinds are 地 火 水 風 剣.",
        "「{text}」というパネルはありません。使えるのは 地 火 水 風 剣 です。",
    ),
    "special_panel": Text(
        "The special panel {text} is not supported.", "特殊パネル「{text}」には対応していません。"
    ),
    "ambiguous_pattern": Text(
        "Is '{text}' one pattern or several? Separate patterns with '、' or ','.",
        "「{text}」の区切りが分かりません。パターンは「、」か「,」で区切ってください。",
    ),
    "duplicate_pattern": Text("Two patterns are named {text}.", "パターン名「{text}」が重複しています。"),
    "too_many_patterns": Text(
        "There are {count} patterns; the limit is {limit}.", "パターンが{count}個あります（上限{limit}）。"
    ),
    "too_many_panels": Text(
        "Pattern {text} has {count} panels; the limit is {limit}.",
        "パターン{text}のパネルが{count}枚あります（上限{limit}）。",
    ),
    "too_many_slots": Text(
        "There are {count} slots; the limit is {limit}.", "スロットが{count}個あります（上限{limit}）。"
    ),
    "too_many_plans": Text(
        "There are {count} plans; the limit is {limit}.", "プランが{count}個あります（上限{limit}）。"
    ),
    "too_many_points": Text(
        "The three figures add up to {count}; the limit is {limit}.",
        "能力値の合計が{count}です（上限{limit}）。",
    ),
    "unknown_skill": Text("There is no skill '{text}'.{hint}", "「{text}」というスキルはありません。{hint}"),
    "ambiguous_skill": Text(
        "'{text}' could be {candidates}.", "「{text}」は {candidates} のどれなのか決まりません。"
    ),
}
_MAX_PROBLEMS = 300


class Problems:
    """Collects a sheet's problems, so that they can all be reported at once."""

    def __init__(self) -> None:
        self.found: list[Problem] = []

    def add(self, field: str, code: str, text: str = "", **details: object) -> None:
        self._add(field, code, _MESSAGES[code].format(text=shorten(text), **details))

    def add_plan_error(self, error: PlanError) -> None:
        self._add("plans", error.code, Text(error.message("en"), error.message("ja")))

    def _add(self, field: str, code: str, text: Text) -> None:
        # Text that is no sheet at all could otherwise have a problem on each of a million lines.
        if len(self.found) < _MAX_PROBLEMS and (problem := Problem(field, code, text)) not in self.found:
            self.found.append(problem)

    def has(self, field: str) -> bool:
        return any(problem.field == field for problem in self.found)

    def error(self) -> SheetError:
        found = sorted(self.found, key=lambda problem: list(FIELDS).index(problem.field))
        lines = (FIELDS[problem.field] + Text(": ", "：") + problem._text for problem in found)
        return SheetError(tuple(found), LINES.join(lines))

"""What can be wrong with a sheet, or worth a note, in both languages."""

from __future__ import annotations

from gameengines.text.display import shorten
from gameengines.text.errors import Problem, SheetError, text_of
from gameengines.text.phrases import LINES, Text

FIELDS = {
    "sheet": Text("Sheet", "シート"),
    "name": Text("Name", "名前"),
    "japanese_name": Text("Japanese name", "和名"),
    "owner": Text("Owner", "オーナー"),
    "vitality": Text("Vitality", "体力"),
    "reflexes": Text("Reflexes", "神経反射"),
    "intelligence": Text("Intelligence", "知力"),
    "patterns": Text("Patterns", "スキルパターン"),
    "skills": Text("Skills", "スキル"),
    "abilities": Text("Abilities", "特殊能力"),
    "background": Text("Background", "設定"),
    "plans": Text("Plans", "プラン"),
}
_MESSAGES = {
    "encoding": Text(
        "The file is not text in a known encoding. Save it as UTF-8.",
        "文字コードを判別できません。UTF-8で保存してください。",
    ),
    "not_text": Text("This must be text.", "文字列で指定してください。"),
    "too_long": Text("This is longer than {limit:,} characters.", "{limit:,}文字を超えています。"),
    "too_many_lines": Text("This has more than {limit:,} lines.", "{limit:,}行を超えています。"),
    "missing": Text("This is missing.", "入力がありません。"),
    "repeated": Text(
        "This is given twice. If there are two characters, give each a sheet of its own.",
        "二重に指定されています。キャラクターが2人いるなら、シートを分けてください。",
    ),
    "stray_line": Text("'{text}' belongs to no field.", "「{text}」はどの項目にも属していません。"),
    "unknown_field": Text(
        "There is no heading '{text}'. Did you mean '{guess}'?",
        "見出し「{text}」は「{guess}」の間違いではありませんか？",
    ),
    "figure_count": Text(
        "There must be one number for each heading, as in 4/3/2.",
        "4/3/2 のように、見出しと同じ数の数値が必要です。",
    ),
    "not_one_line": Text("A name must be one line.", "名前は1行で書いてください。"),
    "bad_number": Text(
        "'{text}' is not a whole number from {low} to {high}.",
        "「{text}」は{low}から{high}までの整数ではありません。",
    ),
    "unknown_panel": Text(
        "'{text}' is not a panel. The kinds are {kinds}.",
        "「{text}」というパネルはありません。使えるのは {kinds} です。",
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
    "figure_too_low": Text("{name} must be at least 1.", "{name}は1以上にしてください。"),
    "too_many_high_skills": Text(
        "There are {count} skills above level 1; the limit is the intelligence, {limit}.",
        "レベル2以上のスキルが{count}個あります（上限は知力と同じ{limit}）。",
    ),
    "level_too_high": Text(
        "{text} is of level {count}; the limit is {limit}.", "{text}はレベル{count}です（上限{limit}）。"
    ),
    "boss_skill": Text("{text} is a boss's skill.", "{text}はボス専用のスキルです。"),
    "special_panel": Text(
        "{text} is a special panel. A tournament allows those from round {round}.",
        "{text}は特殊パネルです。大会で使えるのは第{round}回戦からです。",
    ),
    "dark_skill": Text(
        "{text} is a dark skill. A tournament allows those from round {round}.",
        "{text}はダークスキルです。大会で使えるのは第{round}回戦からです。",
    ),
    "ability": Text(
        "{text} is an ability, which no entrant may have.", "{text}は特殊能力です。大会の参加者は持てません。"
    ),
    "unknown_ability": Text(
        "There is no ability '{text}'.{hint}", "「{text}」という特殊能力はありません。{hint}"
    ),
    "too_many_abilities": Text(
        "There are {count} abilities; the limit is {limit}.", "特殊能力が{count}個あります（上限{limit}）。"
    ),
    "figure_lowered": Text("{name} cannot go below {old}.", "{name}を{old}より下げることはできません。"),
    "skill_dropped": Text(
        "{text} is missing. A skill once learnt is never exchanged.",
        "{text}がありません。一度覚えたスキルは入れ替えられません。",
    ),
    "too_many_new_skills": Text(
        "New skills: {count}. Each needs 1 more intelligence, which has gone up by {limit}.",
        "スキルが{count}個増えています。増やせるのは、知力が上がった分（{limit}）までです。",
    ),
    "too_costly": Text(
        "The changes cost {cost}, with {points} to spend: {changes}.",
        "変更には経験点が{cost}点必要です（使えるのは{points}点）：{changes}。",
    ),
    "unknown_skill": Text("There is no skill '{text}'.{hint}", "「{text}」というスキルはありません。{hint}"),
    "ambiguous_skill": Text(
        "'{text}' could be {candidates}.", "「{text}」は {candidates} のどれなのか決まりません。"
    ),
    "ambiguous_count": Text(
        "Is the number in '{text}' a count or a place? Write '斬撃×2' for a count, or '2. 斬撃' for a place.",
        "「{text}」の数字が個数か順番か分かりません。"
        "個数なら「斬撃×2」、順番なら「2. 斬撃」と書いてください。",
    ),
    # The rest are notes on a sheet that reads.
    "left_out": Text("'{text}' was left out.", "「{text}」は読み込まれていません。"),
    "unclear_name": Text(
        "The name was read as '{text}'. To have a name taken as it stands, put '| ' before it.",
        "名前を「{text}」と読みました。書いたとおりの名前にするには、前に「| 」を付けてください。",
    ),
    "unclear_pattern": Text("'{text}' was read as a pattern.", "「{text}」をパターンとして読みました。"),
    "unclear_pattern_name": Text(
        "'{text}' was read as a pattern's name. Write '{text}:' for a name, or 'A: {text}' for a panel.",
        "「{text}」をパターン名と読みました。名前なら「{text}:」、パネルなら「A: {text}」と書いてください。",
    ),
    "unclear_commas": Text(
        "The patterns were read as '{text}'. Write commas between patterns, and not between panels.",
        "パターンを「{text}」と読みました。「、」はパネルの間ではなく、パターンの間に書いてください。",
    ),
    "unclear_count": Text(
        "'{text}' was read as filling {count} of the slots. For a count, write '{text}×2'.",
        "「{text}」を{count}枠と読みました。個数は「{text}×2」のように書いてください。",
    ),
    "unclear_order": Text(
        "'{text}' is numbered out of order. The slots are in the order written.",
        "「{text}」の番号が順番どおりではありません。スロットは書かれた順に並びます。",
    ),
    "unclear_plans": Text(
        "'{text}' was read as the start of another plan. Write ==== between plans.",
        "「{text}」から別のプランと読みました。プランの間には ==== を書いてください。",
    ),
    "not_a_separator": Text(
        "This line was left out, so the plan goes on. Write ==== between plans.",
        "この行は読み込まれず、同じプランが続きます。プランの間には ==== を書いてください。",
    ),
    "unpayable_skill": Text(
        "No pattern can pay for {text}, which costs {cost}.",
        "{text}のコスト（{cost}）を支払えるパターンがありません。",
    ),
    "retired_skill": Text(
        "{text} is not in the basic game. It plays as it did in release 0.2.",
        "{text}は基本ルールにないスキルです。リリース0.2と同じ効果で動きます。",
    ),
    "more_notes": Text("There are more notes than can be listed.", "注意が多すぎるため、残りは省略します。"),
}
_AT_LINE = Text("Line {line}: ", "{line}行目：")
MAX_PROBLEMS = 300
"""Text that is no sheet at all could otherwise have a problem on each of a million lines."""


class Problems:
    """Collects the faults that refuse a sheet and the notes that do not, to report them all at once."""

    def __init__(self) -> None:
        self.faults: list[Problem] = []
        self.notes: list[Problem] = []
        self._seen: set[tuple[str, str, str | Text, int | None]] = set()

    def add(
        self, field: str, code: str, text: str | Text = "", *, line: int | None = None, **details: object
    ) -> None:
        if len(self.faults) < MAX_PROBLEMS:
            self.faults += self._new(field, code, text, line, details)

    def note(
        self, field: str, code: str, text: str | Text = "", *, line: int | None = None, **details: object
    ) -> None:
        if len(self.notes) < MAX_PROBLEMS:
            self.notes += self._new(field, code, text, line, details)
        elif len(self.notes) == MAX_PROBLEMS:
            self.notes += self._new("sheet", "more_notes", "", None, {})

    def leave_out(self, field: str, text: str, *, line: int | None) -> None:
        """Note text that was not read. A form has no lines and gets no notes, so there it is a fault."""
        if line is None:
            self.add(field, "stray_line", text)
        else:
            self.note(field, "left_out", text, line=line)

    def has(self, field: str) -> bool:
        return any(problem.field == field for problem in self.faults)

    def error(self) -> SheetError:
        faults = sorted(self.faults, key=lambda problem: list(FIELDS).index(problem.field))
        worded = (FIELDS[problem.field] + Text(": ", "：") + text_of(problem) for problem in faults)
        return SheetError(tuple(faults), LINES.join(worded))

    def _new(
        self, field: str, code: str, text: str | Text, line: int | None, details: dict[str, object]
    ) -> list[Problem]:
        text = text if isinstance(text, Text) else shorten(text.strip())
        if (field, code, text, line) in self._seen:
            return []
        self._seen.add((field, code, text, line))
        return [at_line(field, code, _MESSAGES[code].format(text=text, **details), line)]


def at_line(field: str, code: str, text: Text, line: int | None) -> Problem:
    """A problem whose message begins with its line, if it has one."""
    text = text if line is None else _AT_LINE.format(line=line) + text
    return Problem(
        field,
        code,
        text,
        line=line,
        heading=FIELDS[field] + Text(": ", "：") if field != "sheet" else Text(""),
    )

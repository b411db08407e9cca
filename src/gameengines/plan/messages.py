"""What the compiler and the evaluator say when they refuse a plan, by error code."""

from gameengines.text.phrases import Text

MESSAGES = {
    "too_long": Text("The text is longer than {limit:,} characters.", "{limit:,}文字を超えています。"),
    "too_deep": Text(
        "This is nested more than {limit} deep. Name a part of it with 'let'.",
        "入れ子が{limit}段を超えています。一部に let で名前を付けてください。",
    ),
    "syntax": Text("Expected {expected}, but found {found}.", "{expected}が必要ですが、{found}があります。"),
    "missing_semicolon": Text("A ';' is missing before this.", "この前に「;」が必要です。"),
    "semicolon_before_else": Text(
        "Remove the ';' before 'else': it ends the 'if'.",
        "else の前の「;」を消してください。そこで if が終わってしまいます。",
    ),
    "comma_in_call": Text(
        "Arguments are separated by spaces: write 'f a b', not 'f(a, b)'.",
        "引数は空白で区切ります。「f(a, b)」ではなく「f a b」と書いてください。",
    ),
    "wrong_operator": Text(
        "Write '{right}' instead of '{wrong}'.", "「{wrong}」ではなく「{right}」と書いてください。"
    ),
    "unclosed_string": Text(
        "This string is not closed on its line.", "この文字列は行内で閉じられていません。"
    ),
    "chained_comparison": Text(
        "Comparisons do not chain: write 'a < b and b < c'.",
        "比較はつなげられません。「a < b and b < c」と書いてください。",
    ),
    "needs_parentheses": Text(
        "Put this '{word}' and what belongs to it in parentheses.",
        "この「{word}」の部分を括弧で囲んでください。",
    ),
    "at_arguments": Text(
        "'at' takes a time and one more item, as in 'at previous_turn (HP opp)'.",
        "at は「at previous_turn (HP opp)」のように、時点と式を1つずつ取ります。",
    ),
    "prose": Text(
        "This looks like prose. Plans are written in the plan language, as in 'if … then …;'.",
        "文章のようです。プランは「if … then …;」のように、プラン言語で書いてください。",
    ),
    "unknown_name": Text("The name '{name}' is unknown.", "「{name}」という名前はありません。"),
    "missing_space": Text(
        "A space is missing: write '{fixed}'.", "空白が必要です。「{fixed}」と書いてください。"
    ),
    "ambiguous_name": Text(
        "'{name}' could be {candidates}.", "「{name}」は {candidates} のどれなのか決まりません。"
    ),
    "self_reference": Text(
        "'{name}' cannot refer to itself.", "「{name}」の定義の中で、それ自身は使えません。"
    ),
    "share_in_block": Text(
        "'share' works only at the top level of a plan; use 'let' here.",
        "share はプランの最上位でしか使えません。ここでは let を使ってください。",
    ),
    "no_past": Text(
        "This game has no past for 'at' to look at.", "このゲームでは at で過去を参照できません。"
    ),
    "unknown_choice": Text(
        "'{word}' takes one of {choices}, not '{name}'.",
        "{word} に「{name}」は指定できません。指定できるのは {choices} です。",
    ),
    "type_mismatch": Text(
        "Expected {expected}, but '{text}' is {found}.", "{expected}が必要ですが、「{text}」は{found}です。"
    ),
    "too_many_arguments": Text(
        "'{text}' is {found}, and takes no further argument.",
        "「{text}」は{found}なので、これ以上引数を取れません。",
    ),
    "not_comparable": Text("Functions and commands cannot be compared.", "関数やコマンドは比較できません。"),
    "circular_type": Text(
        "The type of '{text}' would have to contain itself.", "「{text}」の型が自分自身を含んでしまいます。"
    ),
    "type_too_deep": Text(
        "The type of this is too deep or too large.", "この式の型は深すぎるか、大きすぎます。"
    ),
    "too_many_calls": Text(
        "The plan made more than {limit:,} calls at one decision.",
        "プランの呼び出しが、1回の判断で{limit:,}回を超えました。",
    ),
    "game_too_costly": Text(
        "The plan made more than {limit:,} calls in one game.",
        "プランの呼び出しが、1試合で{limit:,}回を超えました。",
    ),
    "calls_too_deep": Text(
        "The plan's calls and definitions are nested too deeply (the limit is {limit}).",
        "プランの呼び出しと定義の入れ子が深すぎます（上限は{limit}段）。",
    ),
    "value_too_large": Text(
        "The plan made a value of more than {limit:,} items.",
        "プランが{limit:,}個を超える要素を持つ値を作りました。",
    ),
}

NEEDS_PLAYER = Text(
    "Say whose: '{text} self' is yours, and '{text} opp' your opponent's.",
    "誰のものかを書きます。「{text} self」は自分の、「{text} opp」は相手のものです。",
)
NEEDS_ARGUMENT = Text("An argument may be missing: {needed} should follow it.", "後ろに{needed}が必要です。")
NEEDS_ELSE = Text(
    "An 'if' without 'else' must give a command.", "else のない if はコマンドにしか使えません。"
)

SENTENCES = Text(" ", "")
USE_QUOTES = Text("A text goes in double quotes: {right}.", "文字列は二重引用符で囲みます：{right}")
NEEDS_COMPARISON = Text(
    "Compare it with something, as in '… <= 5'.", "「… <= 5」のように、何かと比べてください。"
)
CONDITION_FIRST = Text(
    "A condition comes before its command, as in 'if … then …;', and a ';' ends the command before it.",
    "条件は「if … then …;」のようにコマンドより先に書きます。その前のコマンドは「;」で終えます。",
)
INSTEAD = MESSAGES["wrong_operator"]
MISSING = Text("'{sign}' is missing here.", "ここに「{sign}」が必要です。")

AN_EXPRESSION = Text("an expression", "式")
A_NAME = Text("a name", "名前")
THE_END = Text("the end of the text", "テキストの終わり")
QUOTED = Text("'{text}'", "「{text}」")

TYPE_NAMES = {
    "int": Text("a number", "数"),
    "bool": Text("a condition (true or false)", "条件（真偽値）"),
    "string": Text("a text in double quotes", '「"」で囲んだ文字列'),
    "command": Text("a command", "コマンド"),
    "player": Text("a player (self or opp)", "プレイヤー（self か opp）"),
    "action": Text("an action", "行動"),
    "time": Text("a time", "時点"),
    "->": Text("a function ({type})", "関数（{type}）"),
    "[]": Text("a list ({type})", "リスト（{type}）"),
}
OTHER_TYPE = Text("a value of type {type}", "{type}型の値")

"""How to play, for a printed deck and for hosts."""

from gameengines.celestial.rules.options import Rules, follows_rulebook
from gameengines.celestial.rules.skill import title
from gameengines.text.phrases import Text

_GENERAL = (
    Text(
        "Two characters duel, and whoever runs out of HP loses. A character has skills, and patterns,"
        " which are rows of panels: 火 (fire), 水 (water), 風 (wind), 地 (earth) and 剣 (sword). Each "
        "skill costs certain panels of the current pattern.",
        "2人のキャラが戦い、HPがなくなった方が負けです。キャラはスキルと、パネル（火、水、風、地、"
        "剣）の並びであるパターンを持ちます。スキルを使うには、"
        "今のパターンから決まったパネルを支払います。",
    ),
    Text(
        "Each turn, both add a die to their vitality, and the higher moves first. Both pick a pattern"
        "{secretly}. Then each in turn uses active skills. When attacked, you may answer with a "
        "passive skill, if you still have the panels for it.",
        "毎ターン、体力にダイスの目を足し、大きい方が先攻になります。パターンは{secretly}選びます。"
        "その後、先攻から順にアクティブスキルを使います。攻撃されたときは、"
        "パネルが残っていれば受動スキルで応じられます。",
    ),
    Text(
        "Panels come back every turn, except those that a hold ties up for its lasting effect. A "
        "skill is ready (構えている) if free panels can pay for it, and it is neither lost nor bound.",
        "パネルは毎ターン戻りますが、効果が続く間パネルを縛るスキルに使った分は戻りません。"
        "空いているパネルで支払えて、失っても封じられてもいないスキルを「構えている」といいます。",
    ),
    Text(
        "In a tournament nobody chooses during the match: each character follows the plans on its "
        "sheet. Without a plan, it uses the topmost skill that it can pay for.",
        "大会では試合中に人は選ばず、キャラはシートのプランに従います。プランがなければ、"
        "支払える一番上のスキルを使います。",
    ),
)


def guide(rules: Rules) -> Text:
    secretly = Text(" in secret", "互いに伏せて") if follows_rulebook(rules) else Text("", "先攻から順に")
    opening, turn, panels, plans = _GENERAL
    paragraphs = [
        opening + _hp(rules),
        turn.format(secretly=secretly),
        panels + _recovery(rules),
        _ending(rules),
    ]
    return Text("\n\n").join([*paragraphs, plans + _builds(rules), *_special_panels(rules)])


def _hp(rules: Rules) -> Text:
    if rules.hp_per_vitality is None:
        return Text(" HP starts at 1 + 2 + … + vitality.", "最初のHPは、1 + 2 + … + 体力です。")
    return Text(" HP starts at {n} times vitality.", "最初のHPは、体力の{n}倍です。").format(
        n=rules.hp_per_vitality
    )


def _recovery(rules: Rules) -> Text:
    if rules.cure_from > 6:
        return Text(" Bind and Confuse never pass by themselves.", "BindとConfuseは、自然には治りません。")
    text = Text(
        " Bind and Confuse pass on a roll of {n} or more.",
        "BindとConfuseは、毎ターン{n}以上の出目で治ります。",
    )
    return text.format(n=rules.cure_from)


def _ending(rules: Rules) -> Text:
    if rules.final_turn is None:
        text = Text(
            "If both still stand after turn {rules.turn_limit}, both start afresh. The fourth such bout is "
            "sudden death: whoever first takes damage loses.",
            "第{rules.turn_limit}ターンが終わっても決着しなければ、仕切り直します。4戦目はサドンデスで、"
            "先にダメージを受けた方が負けです。",
        )
    else:
        text = Text(
            "From the end of turn {rules.final_turn} on, the higher HP wins. A match that is level after "
            "turn {rules.turn_limit} is drawn.",
            "第{rules.final_turn}ターンの終わりからは、HPの多い方が勝ちです。"
            "第{rules.turn_limit}ターンが終わっても同じなら引き分けです。",
        )
    return text.format(rules=rules)


def _builds(rules: Rules) -> Text:
    text = Text(
        " A new character shares {rules.build_points} points among vitality, reflexes and intelligence, and "
        "has intelligence + {rules.extra_slots} slots for skills.",
        "新しいキャラは体力・神経反射・知力に{rules.build_points}点を割り振り、"
        "スキルを知力＋{rules.extra_slots}個まで持てます。",
    )
    return text.format(rules=rules)


def _special_panels(rules: Rules) -> list[Text]:
    line = Text(" {kind} pays as {base}: {text}.", "{kind}は{base}として支払えます。{text}。")
    kinds = [
        line.format(kind=title(each), base=each.base, text=Text(each.text(), each.text("ja")))
        for each in rules.panel_kinds
    ]
    heading = Text("Some panels are special.", "特殊パネルもあります。")
    if not rules.special_panels:
        heading = Text(
            "From round {n} of a tournament, panels may be special.",
            "大会の第{n}回戦からは、特殊パネルも使えます。",
        ).format(n=rules.special_panels_from)
    return [Text("").join([heading, *kinds])] if kinds else []

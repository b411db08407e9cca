"""How to play, for a printed deck and for hosts."""

from gameengines.celestial.rules.options import Rules
from gameengines.text.phrases import Text

_GUIDE = Text("\n\n").join(
    [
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
            " in secret. Then each in turn uses active skills. When attacked, you may answer with a "
            "passive skill, if you still have the panels for it.",
            "毎ターン、体力にダイスの目を足し、大きい方が先攻になります。パターンは互いに伏せて選びます。"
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
    ]
)


def guide(rules: Rules) -> Text:
    return _GUIDE

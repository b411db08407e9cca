"""Write the manual's tables and pictures from the library's own data: `python -m docs.generated`.

A page marks the place with `<!-- generated: NAME -->` and `<!-- end -->`. A test checks that all are fresh.
"""

import os
import re
from pathlib import Path

from gameengines import Text, bots, catalog, celestial, combinator, nightmare, plan, play
from gameengines.celestial.rules.ailments import AILMENTS
from gameengines.celestial.rules.tags import SORTS
from gameengines.plan.messages import MESSAGES

DOCS = Path(__file__).parent
PLACE = re.compile(r"(<!-- generated: (\w+?)(_ja)? -->\n).*?(<!-- end -->)", re.S)
SPECS = catalog()
TAGGED = Text(
    "Whether a skill has that tag.",
    "順に、攻撃・反撃・変化・妨害・受動・防御・回復・維持・強化スキルかどうか。",
)
PICTURED = 22  # the seed of a match in which a poisoned fighter is asked about a hold


def table(headings, rows, lang):
    lines = [headings[lang].split("|"), ["---"] * len(headings.en.split("|")), *rows]
    cells = ([str(cell).replace("|", r"\|") for cell in line] for line in lines)
    return "".join(f"| {' | '.join(line)} |\n" for line in cells)


def combinator_cards(lang):
    rows = [[f"`{card.rule}`", card.copies, card.points] for card in combinator.DECKS["standard"]]
    return table(Text("Rule|Copies|Points", "規則|枚数|点数"), rows, lang)


def nightmare_cards(cards, lang):
    rules = {
        "cards": {card.name: {} for card in cards},
        "deck": "revised2" if cards[0] not in REVISED else "revised",
    }
    texts = {card["name"]: card["text"] for card in SPECS["nightmare"].reference(rules, lang)["cards"]}
    rows = [[card.name, card.copies, texts[card.name], card.note[lang]] for card in cards]
    return table(Text("Card|Copies|Text|Note", "カード|枚数|文面|補足"), rows, lang)


def celestial_skills(lang):
    rows = [
        [
            "<br>".join([skill.name, *skill.aliases, f"`{skill.english}`"]),
            f"`{skill.cost}`",
            Text(", ", "、").join(SORTS[tag] for tag in skill.tags if tag != "sword")[lang],
            skill.text(lang),
        ]
        for skill in celestial.Rules().skills
    ]
    return table(Text("Skill|Cost|Tags|Effect", "スキル|コスト|種別|効果"), rows, lang)


def celestial_specials(lang):
    rules = celestial.Rules()
    rows = [
        [
            f"{each.name}<br>`{each.english}`",
            getattr(each, "base", Text("ability", "特殊能力")[lang]),
            each.text(lang),
        ]
        for each in (*rules.panel_kinds, *rules.abilities)
    ]
    return table(Text("Name|Counts as|Effect", "名前|扱い|効果"), rows, lang)


def celestial_ailments(lang):
    places = {"slot": "スロット", "plan": "プラン", "panel": "パネル"}
    rows = [
        [
            each.title[lang],
            Text(", ", "、").join(Text(place, places[place]) for place in each.on)[lang],
            each.meaning[lang],
            each.mark and f"`{each.mark}`",
        ]
        for each in AILMENTS.values()
    ]
    return table(Text("Ailment|On|Effect|Sign on a panel", "状態異常|付く場所|効果|パネルの記号"), rows, lang)


def celestial_presets(lang):
    rows = [
        [
            f"{each.name}<br>{each.japanese_name}",
            f"{each.vitality}/{each.reflexes}/{each.intelligence}",
            " ".join(map(str, each.patterns)),
            Text(", ", "、").join(Text(skill.english, skill.name) for skill in each.skills)[lang],
        ]
        for each in celestial.presets().values()
    ]
    return table(Text("Preset|Figures|Patterns|Skills", "キャラ|能力値|パターン|スキル"), rows, lang)


def words(game, lang):
    """A game's own words; for None, those that every game has."""
    common = plan.compile_plan("", plan.Vocabulary([])).words
    listed = [word for word in SPECS[game].compile_plan("").words if word not in common] if game else common
    in_prose = ("special", "ability", "kind", "ailment") if game == "celestial" else ()
    names = {}
    for word in listed:
        meaning = word.meaning[lang]
        if word.meaning.en.startswith("Whether a skill is tagged"):
            meaning = TAGGED[lang]
        if word.type not in in_prose:
            names.setdefault((f"`{word.type}`", meaning), []).append(f"`{word.name}`")
    rows = [[" ".join(alike), *cells] for cells, alike in names.items()]
    return table(Text("Word|Type|Meaning", "単語|型|意味"), rows, lang)


def options(game, lang):
    rows = [
        [f"`{key}`", f"`{each['default']}`" if each.get("default") is not None else "", each["description"]]
        for key, each in SPECS[game].schema("options", lang)["properties"].items()
        if key != "version"
    ]
    return table(Text("Option|Default|Meaning", "オプション|既定値|意味"), rows, lang)


def is_worth_a_picture(view):
    return view.question == "hold" and view.fighters[0].places(ailing=True)


def views():
    pointer = combinator.from_position(("KIT", "CCI"), "TKIKI", "S C I")
    ring = play(nightmare.new_game(seed=5), [bots.uniform] * 2, seed=1).steps(since=40)
    cast = celestial.presets()["Doomsayer"], celestial.presets()["Assassin"]
    duel = play(celestial.new_game(*cast, seed=PICTURED), [bots.uniform] * 2, seed=PICTURED).steps()
    states = {
        "combinator": combinator.step(pointer, combinator.legal_actions(pointer)[0]),
        "nightmare": next(step.state for step in ring if nightmare.view(step.state, 0).question == "run"),
        "celestial": next(step.state for step in duel if is_worth_a_picture(celestial.view(step.state, 0))),
    }
    return {name: state.game.view(state, state.game.to_move(state)) for name, state in states.items()}


REVISED = nightmare.DECKS["revised"]
TABLES = {
    "combinator_cards": combinator_cards,
    "nightmare_cards": lambda lang: nightmare_cards(REVISED, lang),
    "nightmare_revised2": lambda lang: nightmare_cards(
        [c for c in nightmare.DECKS["revised2"] if c not in REVISED], lang
    ),
    "nightmare_extra": lambda lang: nightmare_cards([*nightmare.EXTRA_CARDS.values()], lang),
    "celestial_skills": celestial_skills,
    "celestial_specials": celestial_specials,
    "celestial_ailments": celestial_ailments,
    "celestial_presets": celestial_presets,
    "common_words": lambda lang: words(None, lang),
    "plan_codes": lambda lang: ", ".join(f"`{code}`" for code in MESSAGES) + "\n",
}


def fresh():
    """What each page and picture should hold, by its path."""
    files, shown = {}, views()

    def fill(page, place):
        name, lang = place[2], "ja" if place[3] else "en"
        game, _, kind = name.partition("_")
        if kind == "picture":
            path = DOCS / "pictures" / f"{game}{'-ja' * (lang == 'ja')}.svg"
            files[path] = SPECS[game].game.to_svg(shown[game], lang=lang) + "\n"
            text = f"![{SPECS[game].title[lang]}]({Path(os.path.relpath(path, page.parent)).as_posix()})\n"
        else:
            text = (
                TABLES[name](lang)
                if name in TABLES
                else {"words": words, "options": options}[kind](game, lang)
            )
        return f"{place[1]}\n{text}\n{place[4]}"

    for page in DOCS.parent / "README.md", *DOCS.glob("*.md"), *DOCS.glob("ja/*.md"):
        files[page] = PLACE.sub(lambda place, page=page: fill(page, place), page.read_text(encoding="utf-8"))
    return files


if __name__ == "__main__":
    for path, text in fresh().items():
        path.write_text(text, encoding="utf-8", newline="\n")

"""The manual's tables and pictures, made from the library's own data so that they cannot go stale."""

from gameengines import bots, celestial, combinator, nightmare, play
from gameengines.celestial.vocabulary.words import vocabulary as celestial_vocabulary
from gameengines.combinator.vocabulary import WORDS as COMBINATOR_WORDS
from gameengines.nightmare.card import with_numbers
from gameengines.nightmare.vocabulary import WORDS as NIGHTMARE_WORDS
from gameengines.plan.common import COMMON
from gameengines.plan.messages import MESSAGES


def table(headings, rows):
    lines = [headings, ["---"] * len(headings), *rows]
    return "\n".join("| " + " | ".join(map(str, line)) + " |" for line in lines)


def nightmare_cards(cards):
    rows = [
        [card.name, card.copies, with_numbers(card.text, card.numbers).en, card.note.en] for card in cards
    ]
    return table(["Card", "Copies", "Text", "Note"], rows)


def words(vocabulary):
    rows = [
        [f"`{word.name}`", f"`{word.type}`", f"{word.meaning.en}<br>{word.meaning.ja}"] for word in vocabulary
    ]
    return table(["Word", "Type", "Meaning"], rows)


def picture(state, player=None):
    svg = state.game.to_svg(state.game.view(state, player))
    return "<div>" + svg.replace("<svg ", '<svg style="max-width:100%;height:auto" ', 1) + "</div>"


_pointer = combinator.from_position(("KIT", "CCI"), "TKIKI", "S C I")
_ring = play(nightmare.new_game(seed=5), [bots.uniform] * 2, seed=1)
_presets = celestial.presets()
_duel = celestial.battle(_presets["Duelist"], _presets["Doomsayer"], seed=1)
_revised = nightmare.DECKS["revised"]

SUBSTITUTIONS = {
    "combinator_picture": picture(combinator.step(_pointer, combinator.legal_actions(_pointer)[0]), 1),
    "nightmare_picture": picture(_ring.steps()[len(_ring.actions) // 2].state),
    "celestial_picture": picture(
        next(s.state for s in _duel.steps() if celestial.view(s.state, None).question == "hold")
    ),
    "combinator_cards": table(
        ["Rule", "Copies", "Points"],
        [[f"`{card.rule}`", card.copies, card.points] for card in combinator.DECKS["standard"]],
    ),
    "nightmare_cards": nightmare_cards(_revised),
    "nightmare_revised2": nightmare_cards(
        card for card in nightmare.DECKS["revised2"] if card not in _revised
    ),
    "nightmare_extra": nightmare_cards(nightmare.EXTRA_CARDS.values()),
    "celestial_skills": table(
        ["Skill", "Cost", "Tags", "Effect", "From"],
        [
            [
                f"{s.name}<br>`{s.english}`",
                "\u2060".join(s.cost),
                ", ".join(s.tags),
                s.text(),
                f"{s.cost_from}&nbsp;/&nbsp;{s.effect_from}",
            ]
            for s in celestial.Rules().skills
        ],
    ),
    "celestial_presets": table(
        ["Preset", "Figures", "Patterns", "Skills"],
        [
            [
                c.name,
                f"{c.vitality}/{c.reflexes}/{c.intelligence}",
                " ".join(map(str, c.patterns)),
                "、".join(map(str, c.skills)),
            ]
            for c in _presets.values()
        ],
    ),
    "common_words": words(COMMON.values()),
    "combinator_words": words(COMBINATOR_WORDS),
    "nightmare_words": words(NIGHTMARE_WORDS),
    "celestial_words": words(
        word for word in celestial_vocabulary(celestial.Rules()).words if word.type != "skill"
    ),
    "plan_codes": ", ".join(f"`{code}`" for code in MESSAGES),
}

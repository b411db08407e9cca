"""Battle Combinator as a `Game`."""

from __future__ import annotations

import os
from collections import Counter
from collections.abc import Sequence

from gameengines.bots import lineup
from gameengines.combinator import dealing, engine, events, sampling, vocabulary
from gameengines.combinator.actions import Action
from gameengines.combinator.bots import levels, quick, solver
from gameengines.combinator.display import glossary, guide, layout, picture, wording
from gameengines.combinator.encoding import Encoding
from gameengines.combinator.rules import DEALT, HAND_SIZE, Rules
from gameengines.combinator.saved import Setup
from gameengines.combinator.state import State, View, parts_of, without
from gameengines.core.events import Event
from gameengines.core.game import Game, refuse_position
from gameengines.core.offers import Trial
from gameengines.core.spec import load_rules_of
from gameengines.core.stream import Stream
from gameengines.text.phrases import Text


class Combinator(Game[Rules, State, View, Action]):
    name = "combinator"
    title = wording.TITLE
    about = Text(
        "NISHIO Hirokazu's card game for two. Each card is a tiny function, such as K x y = x. You feed "
        "cards into a queue, and capture those that their evaluation uses up on your turn.",
        "西尾泰和氏の2人用カードゲーム。カードは K x y = x のような小さな関数です。キューにカードを出し、"
        "自分の手番の評価で消えたカードを獲得します。",
    )
    bots = lineup(
        quick=quick.quick, search=quick.search, easy=levels.easy, medium=levels.medium, hard=levels.hard
    ) | {"perfect": solver.perfect}
    endings = wording.ENDINGS
    glossary = glossary.GLOSSARY
    unit = Text("turns", "ターン")
    events = tuple(map(vars(events).__getitem__, events.__all__))
    setup_type = Setup

    new_game = staticmethod(dealing.new_game)
    choices = staticmethod(engine.legal_actions)
    sample_state = staticmethod(sampling.sample_state)
    exact_values = staticmethod(solver.exact_values)
    compile_plan = staticmethod(vocabulary.compile_plan)

    # A search calls these at every step, so they skip the base's general way.
    to_move = staticmethod(engine.to_move)
    legal_actions = staticmethod(engine.legal_actions)
    view = staticmethod(engine.view)
    step = staticmethod(engine.step)

    render = staticmethod(wording.render)
    summary = staticmethod(wording.summary)
    prompt = staticmethod(wording.prompt)
    label = staticmethod(wording.label)
    group = staticmethod(wording.group)
    describe = staticmethod(wording.describe)
    to_svg = staticmethod(picture.to_svg)
    layout = staticmethod(layout.layout)
    guide = staticmethod(guide.guide)

    def apply(self, state: State, action: Action) -> tuple[State, list[Event]]:
        after = engine.step(state, action)
        return after, list(engine.events_of(state.board, action, after.board))

    def check_rules(self, rules: Rules) -> None:
        if rules.position:
            dealing.new_game(rules=rules)

    def encoding(self, rules: Rules) -> Encoding:
        refuse_position(rules.position)
        return Encoding(rules)

    def draws(self, rules: Rules, drawn: Sequence[int]) -> dict[int, float]:
        """Each card of the deal is drawn in turn, as its kind's place in the deck."""
        left = Counter(without(dealing.pack_of(rules), _names(rules, drawn)) if len(drawn) < DEALT else "")
        kinds = enumerate(rules.deck)
        return {kind: left[card.name] / left.total() for kind, card in kinds if left[card.name]}

    def dealt(self, rules: Rules, drawn: Sequence[int]) -> State:
        cards = _names(rules, drawn)
        return dealing.deal(rules, cards + without(dealing.pack_of(rules), cards))

    def redealt(self, drawn: Sequence[int], state: State, sample: State) -> list[int]:
        """Change the dealt hands so that the same play leads to the sample's hands instead of the true
        ones.
        """
        rules = state.board.rules
        cards, order = _names(rules, drawn), [card.name for card in rules.deck]
        hands = [
            without(cards[seat * HAND_SIZE : (seat + 1) * HAND_SIZE] + supposed, held)
            for seat, (held, supposed) in enumerate(zip(parts_of(state)[1], parts_of(sample)[1], strict=True))
        ]
        return [order.index(card) for card in "".join(hands) + cards[2 * HAND_SIZE :]]

    def trial(self, rules: Rules, item: str, *, seat: int, take: bool, seed: int) -> Trial | None:
        """The player is dealt that card, or trades it for one of another kind from outside the hand."""
        if rules.position:
            return None
        shuffled, stream = Stream.from_seed(seed).shuffle(dealing.pack_of(rules))
        cards, hand = list(shuffled), range(seat * HAND_SIZE, (seat + 1) * HAND_SIZE)
        places, _ = stream.shuffle(range(len(cards)))

        def trade(place: int) -> None:
            cards[hand[0]], cards[place] = cards[place], cards[hand[0]]

        trade(next(place for place in places if cards[place] == item))
        if not (others := [place for place in places if cards[place] != item and place not in hand]):
            return None
        if not take:
            trade(others[-1])
        return Trial(dealing.deal(rules, "".join(cards)))


def _names(rules: Rules, drawn: Sequence[int]) -> str:
    return "".join(rules.deck[kind].name for kind in drawn)


GAME = Combinator()


def load_rules(path: str | os.PathLike[str]) -> Rules:
    """The rules in a rules file. A mistake is a `RulesError` that names its key."""
    rules: Rules = load_rules_of(GAME.spec, path)
    return rules

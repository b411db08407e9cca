"""Programmer's Nightmare as a `Game`."""

from __future__ import annotations

import os

from gameengines.bots import Search, lineup
from gameengines.core.game import Game, refuse_position
from gameengines.core.offers import Trial
from gameengines.core.spec import load_rules_of
from gameengines.nightmare import dealing, engine, events, opening, trials, vocabulary
from gameengines.nightmare.actions import Action
from gameengines.nightmare.bots.easy import easy
from gameengines.nightmare.bots.quick import cost, evaluate, quick
from gameengines.nightmare.cards.changes import OPERATIONS
from gameengines.nightmare.display import board, glossary, guide, layout, log, picture, question
from gameengines.nightmare.encoding import Encoding
from gameengines.nightmare.formulas import check_formulas
from gameengines.nightmare.rules import Rules
from gameengines.nightmare.saved import Setup
from gameengines.nightmare.state import State, View
from gameengines.text.phrases import Text


class Nightmare(Game[Rules, State, View, Action]):
    name = "nightmare"
    title = board.TITLE
    about = Text(
        "Cards in a ring form a program. Claim them with your bits, run yours as the counter comes round, "
        "and rewrite the program as it runs, to reach the goal or put the others out. "
        "Tom Jolly's game, as simplified by NISHIO Hirokazu.",
        "輪に並んだカードがプログラムです。ビットを置いてカードを確保し、カウンタが回ってきたら発動します。"
        "動いているプログラムを書き換えながら、目標ポイントか相手の脱落を目指します。"
        "Tom Jolly のゲームを西尾泰和が簡略化したものです。",
    )
    bots = lineup(
        quick=quick, search=Search(300, policy=quick, evaluate=evaluate, horizon=24, cost=cost), easy=easy
    )
    endings = log.ENDINGS
    glossary = glossary.GLOSSARY
    unit = Text("laps", "周")
    events = tuple(map(vars(events).__getitem__, events.__all__))
    operations = OPERATIONS
    setup_type = Setup

    new_game = staticmethod(opening.new_game)
    choices = staticmethod(engine.legal_actions)
    apply = staticmethod(engine.apply)
    withdraw = staticmethod(engine.withdraw)
    sample_state = staticmethod(dealing.sample_state)
    compile_plan = staticmethod(vocabulary.compile_plan)

    # A search calls these at every step, so they skip the base's general way.
    to_move = staticmethod(engine.to_move)
    legal_actions = staticmethod(engine.legal_actions)
    view = staticmethod(engine.view)
    step = staticmethod(engine.step)
    playout = staticmethod(engine.playout)

    render = staticmethod(board.render)
    summary = staticmethod(board.summary)
    prompt = staticmethod(question.prompt)
    label = staticmethod(question.label)
    group = staticmethod(question.group)
    describe = staticmethod(log.describe)
    to_svg = staticmethod(picture.to_svg)
    layout = staticmethod(layout.layout)
    guide = staticmethod(guide.guide)

    def length(self, view: View) -> float:
        return view.board.laps

    def check_rules(self, rules: Rules) -> None:
        check_formulas(rules)
        if rules.position:
            opening.new_game(seed=0, rules=rules)

    def encoding(self, rules: Rules) -> Encoding:
        refuse_position(rules.position)
        return Encoding(rules)

    def trial(self, rules: Rules, item: str, *, seat: int, take: bool, seed: int) -> Trial | None:
        return (
            None if rules.position else trials.trial(rules, rules.card(item), seat=seat, take=take, seed=seed)
        )


GAME = Nightmare()


def load_rules(path: str | os.PathLike[str]) -> Rules:
    """The rules in a rules file. A mistake is a `RulesError` that names its key."""
    rules: Rules = load_rules_of(GAME.spec, path)
    return rules

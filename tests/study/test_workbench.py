"""Cards' texts, sweeps, terms and puzzles."""

import io
import json
import re
import sys

import pytest

from gameengines import RulesError, combinator, dumps, loads, nightmare, play
from gameengines.cli import main
from gameengines.study.variants.estimates import Sample

CARDS = [*nightmare.DECKS["revised"], *nightmare.DECKS["revised2"], *nightmare.EXTRA_CARDS.values()]


@pytest.mark.parametrize("lang", ["en", "ja"])
def test_the_digits_on_a_card_are_its_changeable_numbers_in_order(lang):
    for card in CARDS:
        digits = re.findall(r"\{?\d+\}?", card.text[lang] + card.note[lang])
        assert digits == [f"{{{index + 1}}}" for index in range(len(card.numbers))], card.name


def test_goto_says_where_it_jumps():
    rules = [nightmare.Rules(goto=goto) for goto in ("fixed", "range", "either_way", "far")]
    assert len({each.card("GOTO").text for each in rules}) == 4
    assert nightmare.Rules(deck=rules[3].deck).card("GOTO").text == rules[0].card("GOTO").text


def test_a_constant_difference_in_length_is_exact():
    sample = Sample()
    for _ in range(10):
        sample.add({("length", ""): 5})
    assert sample.paired_interval(("length", "")) == (5, 5)


def test_a_sweep_has_a_variant_for_each_value_and_tries_only_its_card(capsys):
    command = "study combinator --vary cards.S.points=1,9 --games 4 --seed 1 --workers 1 --json"
    assert main(command.split()) == 0
    found = json.loads(capsys.readouterr().out)["variants"]
    assert [each["options"] for each in found] == [{"cards": {"S": {"points": n}}} for n in (1, 9)]
    assert {card["name"] for each in found for card in each["cards"]} == {"S"}
    assert main(["study", "combinator", "--vary", "mode=long"]) == 1


@pytest.mark.parametrize(
    ("term", "steps"),
    [
        ("S K K x", ["S K K x", "K x (K x)", "x"]),
        ("ｆ（Ｉ ｘ）（Ｔ ｙ ｚ）", ["f (I x) (T y z)", "f x (T y z)", "f x (z y)"]),
        ("K x (S I I (S I I))", ["K x (S I I (S I I))", "x"]),
    ],
)
def test_reducing(term, steps):
    assert combinator.reduce(term) == steps


@pytest.mark.parametrize(
    ("term", "code"),
    [("SII(SII)", "divergence"), ("S (K", "bad_term"), ("", "bad_term"), ("Q x", "unknown_card")],
)
def test_a_bad_term(term, code):
    with pytest.raises(RulesError) as refusal:
        combinator.reduce(term)
    assert refusal.value.code == code


@pytest.mark.parametrize("cards", [2, 3, 4])
def test_exactly_one_move_wins_a_puzzle(cards):
    state = combinator.puzzle(cards=cards, seed=cards)
    ends = [
        play(combinator.step(state, action), [combinator.perfect] * 2, seed=1).outcome.winner
        for action in combinator.legal_actions(state)
    ]
    assert (len(ends), ends.count(0)) == (cards, 1)


def test_each_revision_of_the_long_game_saves_as_it_was_played():
    for revision, turns in (1, 0), (2, 13):
        start = combinator.SPEC.start({"mode": "long", "revision": revision}, seed=1)
        record = loads(dumps(play(start, [combinator.SPEC.bots["first"]] * 2)))
        assert combinator.view(record.state, None).rules.identity_after == turns


@pytest.mark.parametrize(("game", "pauses"), [("combinator", 1), ("nightmare", 0)])
def test_two_people_share_a_terminal_which_waits_if_they_have_secrets(game, pauses, monkeypatch, capsys):
    monkeypatch.setattr(sys, "stdin", io.StringIO("1\n"))
    assert main(["play", game, "--people", "2", "--seed", "1"]) == 0
    assert capsys.readouterr().out.count("Player 1, press Enter.") == pauses

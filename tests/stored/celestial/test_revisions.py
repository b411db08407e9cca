import json

import attrs
import pytest

from gameengines import RulesError, bots, celestial, dumps, loads, play
from gameengines.celestial import Rules
from tests.celestial.fighters import fighter, match
from tests.helpers import ROOT, after, events, mover_view


def test_hp_is_triangular_unless_a_house_rule_or_revision_1_makes_it_linear():
    assert [Rules().max_hp(vitality) for vitality in range(1, 8)] == [1, 3, 6, 10, 15, 21, 28]
    assert Rules(hp_per_vitality=4).max_hp(7) == Rules(revision=1).max_hp(7) == 28
    assert Rules(revision=1, hp_per_vitality=5).max_hp(3) == 15
    assert Rules(revision=1) == Rules(revision=1, hp_per_vitality=4) != Rules(hp_per_vitality=4)


def test_only_paradise_differs_among_the_skills():
    pairs = zip(Rules(revision=1).skills, Rules(revision=2).skills, strict=True)
    assert [(old.name, old.cost, new.cost) for old, new in pairs if old != new] == [
        ("楽園の抱擁", "水風地", "水地火")
    ]


@pytest.mark.parametrize("revision", [0, 4, "1", None, True, []])
def test_an_unknown_revision_is_refused(revision):
    with pytest.raises(RulesError, match="revision must be"):
        Rules(revision=revision)


def test_a_save_of_the_first_release_holds_revision_1_and_plays_on_under_it():
    record = loads((ROOT / "tests/saves/celestial-v1.json").read_bytes())
    assert mover_view(record.state).rules == Rules(revision=1)
    longer = play(record.at(5), [bots.uniform] * 2, seed=1)
    assert json.loads(dumps(longer))["revision"] == 1
    assert loads(dumps(longer)) == longer


def test_a_save_of_revision_2_replays():
    record = loads((ROOT / "tests/stored/celestial/cases/save-revision-2.json").read_bytes())
    assert mover_view(record.state).rules.revision == 2
    assert "rerolled" in [event.change for event in events(record, "panel_changed")]
    assert record.outcome.reason == "defeat"


def test_a_rules_file_corrects_the_skills_of_its_revision(tmp_path):
    (tmp_path / "rules.toml").write_text("revision = 1\n[skills.slash]\ndamage = 4")
    rules = celestial.load_rules(tmp_path / "rules.toml")
    assert (rules.skill("paradise").cost, rules.skill("slash").text()) == ("水風地", "4 damage")
    assert attrs.evolve(rules, skills=Rules(revision=1).skills) == Rules(revision=1)


@pytest.mark.parametrize(("revision", "told"), [(1, 0), (2, 1)])
def test_revision_1_tells_only_the_kinds_of_event_that_it_always_did(revision, told):
    start = match(fighter("風", "空圧"), fighter("A:"), rules=Rules(revision=revision))
    assert len(events(after(start, "begin", "use 1"), "no_effect")) == told

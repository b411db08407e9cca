import re

import pytest

from gameengines import RulesError, celestial, dumps, loads
from gameengines.cli import main
from tests.celestial.fighters import fighter
from tests.helpers import ROOT, events

SAMPLE = ROOT / "tests/saves/rules-v1.toml"


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp932"])
def test_a_version_1_file_corrects_and_adds(tmp_path, encoding):
    (tmp_path / "rules.toml").write_text(
        SAMPLE.read_text(encoding="utf-8"), encoding=encoding, newline="\r\n"
    )
    rules = celestial.load_rules(tmp_path / "rules.toml")
    slash, calamity = rules.skill("斬撃"), rules.skill("災厄の剣")
    assert (slash.text(), slash.cost_from, slash.effect_from) == ("4 damage", "D", "user")
    assert (calamity.cost, calamity.cost_from, calamity.text()) == (
        "火剣剣",
        "D",
        "8 damage; the opponent loses a bound slot, plan or panel; 1 damage to oneself",
    )
    record = celestial.battle(
        fighter("剣風風", "斬撃、雷", "use 雷撃", rules=rules), fighter(), seed=1, rules=rules
    )
    assert [(hit.damage, hit.hp) for hit in events(record, "hit")[:2]] == [(2, 23), (4, 19)]
    assert loads(dumps(record)) == record


@pytest.mark.parametrize(
    ("text", "revision"),
    [
        ("[skills.slash]\ndamage = 4", 3),
        ("final_turn = 20\ncure_from = 4", 3),
        ("[skills.purgatory]\ndamage = 4", 3),
        ("[skills.doom_spell]\nper_keep = 2", 2),
        ("[skills.sal_tree]\ndamage = [3, 3]", 2),
        ("[skills.burst]\ndamage = 2", 2),
    ],
)
def test_a_file_that_fits_only_an_earlier_revision_is_refused_with_the_line_to_add(tmp_path, text, revision):
    (path := tmp_path / "rules.toml").write_text(text)
    if revision < 3:
        with pytest.raises(RulesError, match=f"add the line: revision = {revision}"):
            celestial.load_rules(path)
        assert main(["battle", "Duelist", "Mirror", "--rules", str(path), "--seed", "1"]) == 1
        path.write_text(f"revision = {revision}\n{text}")
    assert celestial.load_rules(path).revision == revision


def test_a_file_typed_with_an_input_method(tmp_path):
    (tmp_path / "rules.toml").write_bytes("［skills.”斬撃”］\rｄａｍａｇｅ　＝　４".encode())
    assert celestial.load_rules(tmp_path / "rules.toml").skill("slash").text() == "4 damage"


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("[skills.slash]\ndamge = 4", "skills.slash.damge: unknown key. Did you mean 'damage'?"),
        ("[skills.slash]\ndamage = '4'", "skills.slash.damage: must be a whole number"),
        ("[skills.slash]\ncost = ''", "skills.slash.cost: cost must be 1 to 64 panels"),
        ("[skills.slash]\ncost = 3", "skills.slash.cost: expected text"),
        ("[skills.slash]\neffect = [{type = 'Zap'}]", "skills.slash.effect[0].type: 'Zap' is not one of"),
        ("[skills.slash]\neffect = [{type = 'Damage'}]", "skills.slash.effect[0].damage: missing"),
        ("[skills.calamity_sword]\ndamage = 3", "as in [9, 9]"),
        ("[skills.slsh]\ncost = '剣'", "Did you mean 'slash'?"),
        ("[skills.slash]\n[skills.'斬撃']", "also changed"),
        ("[skills.斬撃]", "needs quotes"),
        ("revision = 3\n[skills.burst]\ndamage = 2", "skills.burst.damage: unknown key"),
        ("skills = 3", "skills: expected a table"),
        ("final_trun = 3", "final_trun: unknown key"),
        ("final_turn = 0", "final_turn must be"),
        ("version = 2", "version 1 only"),
        ("x = " + "[" * 5000, "not valid TOML"),
    ],
    ids=lambda text: text[:30],
)
def test_a_mistake_is_reported_with_its_key(tmp_path, text, message):
    (tmp_path / "rules.toml").write_text(text, encoding="utf-8")
    with pytest.raises(RulesError, match=re.escape(message)):
        celestial.load_rules(tmp_path / "rules.toml")

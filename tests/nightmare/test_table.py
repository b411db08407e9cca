"""The interface that users' operations get."""

import ast
import inspect
import pickle
import re
from collections.abc import Callable

import attrs
import pytest

from gameengines import RulesError, nightmare
from gameengines.nightmare import Action, Card, ops
from gameengines.nightmare.machine.board import FIELDS, Board
from gameengines.nightmare.machine.scratch import Scratch
from tests.helpers import after, events
from tests.nightmare.boards import board, order, ring, seen


@attrs.frozen
class Do(ops.Operation):
    change: Callable

    def apply(self, table, picks):
        self.change(table)


def doing(change, program="DO:0 ZAP:1 BUG:1", deck="", **options):
    """The record after the host has run `change` on the table."""
    return after(board(program, deck, extra=[Card("DO", effect=Do(change))], **options), "run")


def test_the_built_in_operations_use_only_the_public_table():
    public = {name for name in (*vars(ops.Table), *ops.Table.__annotations__) if not name.startswith("_")}
    sources = {inspect.getsource(module) for module in (ops.bits, ops.control, ops.points, ops.program)}
    used = {
        node.attr
        for source in sources
        for node in ast.walk(ast.parse(source))
        if isinstance(node, ast.Attribute) and getattr(node.value, "id", None) == "table"
    }
    assert public - used == {"points", "tokens"}
    assert used <= public
    assert not any(re.search(r"nightmare\.(machine|events)|import events", source) for source in sources)


def test_the_table_is_abstract_and_the_scratch_copy_has_its_signatures():
    members = {name: member for name, member in vars(ops.Table).items() if not name.startswith("_")}
    assert ops.Table.__abstractmethods__ == set(members)
    for name, member in members.items():
        if name in ("you", "copying", "may_loop", "goto"):
            assert isinstance(member, property)
        else:
            assert inspect.signature(member) == inspect.signature(getattr(Scratch, name))


def test_a_table_takes_no_attributes_of_its_own():
    with pytest.raises(AttributeError, match="my_flag"):
        doing(lambda table: setattr(table, "my_flag", 1))


def test_a_scratch_copy_keeps_each_field_under_its_name():
    marked = Board(*FIELDS)
    assert Scratch(marked, (), None).freeze() == marked


def test_a_plain_jump_makes_no_lock_and_counts_as_a_loop():
    record = doing(lambda table: table.jump(1))
    assert (seen(record).counter, seen(record).program[0].lock) == (1, None)
    assert seen(after(record, "run", "run")).counter == 1
    assert seen(after(record, "run", "run", "run")).counter == 2


def test_locks_are_set_broken_and_cleared():
    def marks(*changes):
        card = seen(doing(lambda table: [change(table) for change in changes])).program[1]
        return card.lock, card.broken

    lock, remove, clear = (lambda t: t.lock(2, 3)), (lambda t: t.remove_card(3)), (lambda t: t.lock(2, None))
    assert marks(lock) == (3, False)
    assert marks(lock, remove) == (None, True)
    assert marks(lock, remove, clear) == (None, False)


def test_a_token_can_go_to_another_player_but_not_to_one_who_is_out():
    record = doing(lambda table: [table.add_token(1), table.add_token(2)], players=3)
    assert seen(record).tokens == (0, 1, 0)


def test_a_full_card_takes_no_bit():
    full = "ZAP:" + "1" * 20
    record = doing(lambda table: [table.add_bit(2, 0), table.move_bit(1, 1, 2)], f"DO:0 {full}")
    assert ring(record) == f"DO:0 {full}"


def test_arranging_keeps_changes_made_since_the_cards_were_read():
    def shuffle(table):
        host, zap, bug = table.ring
        table.add_bit(zap.id, 0)
        table.arrange([zap, host, bug], moved=[zap])

    record = doing(shuffle)
    assert (order(record), ring(record)) == ([1, 3, 2], "DO:0 BUG:1 ZAP:10")
    assert events(record, "card_moved") == [nightmare.events.CardMoved(2, "ZAP", 3)]


@pytest.mark.parametrize(
    ("change", "cause"),
    [
        (lambda table: table.card(9), "no card 9"),
        (lambda table: table.place(9), "no card 9"),
        (lambda table: table.jump(9), "no card 9"),
        (lambda table: table.remove_bit(2, 0), "no bit 2.0"),
        (lambda table: table.remove_bit(2, 2), "no bit 2.2"),
        (lambda table: table.change_number(2, None, 1), "no number 2.None"),
        (lambda table: table.arrange(table.ring[1:], ()), "each card of the ring once"),
    ],
)
def test_a_slip_in_an_operation_is_named(change, cause):
    with pytest.raises(RulesError, match=cause):
        doing(change)


def test_an_action_has_a_player_or_a_place_only_if_it_names_one():
    assert (Action("player", 0).player, Action("bit", 7, 2).place) == (0, 1)
    assert not hasattr(Action("card", 1), "player")
    assert not hasattr(Action("card", 1), "place")


def test_a_moved_bit_keeps_its_token():
    record = board("TIME_DELAY:0 BIT_MOVER:0 ZAP:1 BUG:0", edition="revised2")
    record = after(record, "run", "bit 3.1", "run", "bit 3.1", "card 4")
    assert seen(record).program[3].delayed == (False, True)
    assert [event.player for event in events(after(record, "pass"), "passed") if event.delayed] == [1]


@pytest.mark.parametrize(("lifted", "askers"), [(1, [0, 2]), (2, [0, 2]), (3, [2]), (4, [0])])
def test_lifting_a_bit_from_the_host_leaves_the_others_their_turns(lifted, askers):
    record = after(board("REMOVE_BIT:1102 ZAP:012", players=3), "pass", "run", "card 1", f"bit 1.{lifted}")
    asked = []
    while seen(record).counter == 1:
        asked.append(seen(record).to_move)
        record = after(record, "pass")
    assert asked == askers


def test_lifting_a_bit_that_came_late_costs_no_other_its_turn():
    record = doing(lambda table: [table.add_bit(1, 0), table.remove_bit(1, 3)], "DO:01 ZAP:0")
    assert (seen(record).counter, seen(record).to_move) == (1, 1)


def test_each_drawn_card_has_a_serial_of_its_own():
    record = after(board("REPLACE:0 ZAP:1", "ZAP BUG"), "run", "card 2", "pass", "run", "card 2")
    assert [card.serial for card in seen(record).program] == [1, 4]
    assert pickle.loads(pickle.dumps(record.state)) == record.state

"""Whatever a host does to a record, in any order, it agrees with a plain list of states."""

import pytest
from hypothesis import settings
from hypothesis import strategies as st
from hypothesis.stateful import (
    RuleBasedStateMachine,
    initialize,
    invariant,
    precondition,
    rule,
    run_state_machine_as_test,
)

from docs.examples import guess, standoff
from gameengines import IllegalActionError, Record, catalog, dumps, loads, screen

OPTIONS = {"nightmare": {"players": 3}, "combinator": {"mode": "long", "reversals": ["queue"]}}
is_open = precondition(lambda host: host.record.outcome is None)


class Host(RuleBasedStateMachine):
    def __init__(self, spec):
        super().__init__()
        self.spec, self.game = spec, spec.game

    @initialize(seed=st.integers(0, 999))
    def start(self, seed):
        self.states = [self.spec.start(OPTIONS.get(self.spec.name, {}), seed=seed)]
        self.record = Record(self.states[0])
        self.saves = []

    @is_open
    @rule(data=st.data(), moves=st.integers(1, 12))
    def submit(self, data, moves):
        while self.record.outcome is None and (moves := moves - 1) >= 0:
            before, action = self.record, data.draw(st.sampled_from(self.record.legal_actions))
            self.record = before.submit(str(action), by=before.to_move, token=before.token)
            self.states.append(self.game.step(self.states[-1], action))
            with pytest.raises(IllegalActionError, match="moved on"):
                self.record.submit(str(action), by=before.to_move, token=before.token)

    @is_open
    @rule(data=st.data(), on_time=st.booleans())
    def resign(self, data, on_time):
        seat = data.draw(
            st.sampled_from([seat for seat, out in enumerate(self.record.view(None).out) if not out])
        )
        self.record = self.record.time_out(seat) if on_time else self.record.resign(seat)
        self.states.append(self.game.give_up(self.states[-1], seat, "timeout" if on_time else "resigned")[0])

    @precondition(lambda host: host.record.ply)
    @rule(data=st.data())
    def undo(self, data):
        ply = self.record.ply - data.draw(st.integers(1, self.record.ply))
        self.record = self.record.undo() if ply == self.record.ply - 1 else self.record.at(ply)
        self.states = self.states[: ply + 1]

    @rule()
    def save(self):
        self.saves.append((dumps(self.record), self.record, [*self.states]))

    @precondition(lambda host: host.saves)
    @rule(data=st.data())
    def load(self, data):
        text, saved, states = self.saves[data.draw(st.integers(0, len(self.saves) - 1))]
        self.record, self.states = loads(text, spec=self.spec), [*states]
        assert (self.record, self.record.token, self.record.log()) == (saved, saved.token, saved.log())

    @invariant()
    def the_record_is_where_the_states_are(self):
        record = self.record
        assert (record.state, record.ply) == (self.states[-1], len(self.states) - 1)
        assert (record.to_move is None) == (record.outcome is not None) == (not record.legal_actions)
        buttons = screen(record, record.to_move, since=record.ply)["actions"]
        assert [button["text"] for button in buttons] == [*map(str, record.legal_actions)]


@pytest.mark.parametrize("spec", [*catalog().values(), standoff.SPEC, guess.SPEC], ids=lambda spec: spec.name)
def test_a_record_follows_its_states(spec):
    run_state_machine_as_test(lambda: Host(spec), settings=settings(max_examples=10, stateful_step_count=15))

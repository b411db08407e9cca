"""The dice to come, which are secret."""

from __future__ import annotations

from collections.abc import Iterable

import attrs

from gameengines.celestial.match.values import value
from gameengines.core.stream import Stream
from gameengines.data.secret import Secret
from gameengines.data.validation import as_tuple, check_whole, refuse
from gameengines.text.phrases import Text

_PLACES = tuple(6**power for power in range(11))  # one draw from the stream gives this many rolls


@value
class Dice(Secret):
    """The rolls in `script` come first, and then random ones.

    `rolled` counts those of the script that are used.
    """

    script: tuple[int, ...] = attrs.field(repr=False)
    stream: Stream = attrs.field(repr=False)
    rolled: int = attrs.field(default=0, repr=False)

    def roll(self) -> tuple[int, Dice]:
        if self.rolled < len(self.script):
            return self.script[self.rolled], Dice(self.script, self.stream, self.rolled + 1)
        digits, stream = self.stream.below(6 ** len(_PLACES))
        rolls = tuple([digits // place % 6 + 1 for place in _PLACES])
        return rolls[0], Dice(rolls, stream, 1)


def scripted(rolls: Iterable[int], stream: Stream) -> Dice:
    if not isinstance(script := as_tuple(rolls), tuple):
        raise refuse("dice", Text("a list of rolls", "出目のリスト"), rolls)
    for roll in script:
        check_whole("each of dice", roll, 1, 6)
    return Dice(script, stream)

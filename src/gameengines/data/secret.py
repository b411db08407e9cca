"""The mark of what players must not see."""

from typing import Self


class Secret:
    """The base of a game's state, and of anything else that holds secrets. `to_json` refuses all such.

    It must be immutable, so a deep copy of it is the value itself.
    """

    __slots__ = ()

    def __deepcopy__(self, memo: object) -> Self:
        # Frameworks copy states freely, and the contract makes them immutable.
        return self

"""All that an operation may read and change."""

from __future__ import annotations

from abc import ABC, abstractmethod
from collections.abc import Callable, Iterable, Sequence

from gameengines.nightmare.actions import Action, Kind
from gameengines.nightmare.cards.card import ProgramCard
from gameengines.nightmare.ops.base import Number, Operation


class Table(ABC):
    """The game as an `Operation` sees and changes it. The built-in operations use nothing else.

    Cards are named by id, and a card's bits and numbers by an index from 1, as in an `Action`. The methods
    keep the game's limits and write the log. A table lasts for one step and takes no attributes of yours.

    Attributes:
        ring: The cards in running order. ``ring[0]`` is the host, and ``ring[-1]`` the card before it.
        players: The players who are still in.
        points: Each seat's points.
        tokens: Each seat's SKIP tokens.
        undrawn: The names of the cards in the deck, in alphabetical order.
    """

    __slots__ = ()

    ring: tuple[ProgramCard, ...]
    players: tuple[int, ...]
    points: tuple[int, ...]
    tokens: tuple[int, ...]
    undrawn: tuple[str, ...]

    # Reading

    @property
    @abstractmethod
    def you(self) -> int:
        """Whoever said ``run``. On a card that runs when vacant, an operation that asks this is left out."""

    @property
    @abstractmethod
    def copying(self) -> bool:
        """Whether the running text is other than the host's own."""

    @property
    @abstractmethod
    def may_loop(self) -> bool:
        """Whether the host may still jump or reverse: it may three times between changes of points."""

    @property
    @abstractmethod
    def goto(self) -> str:
        """The option `Rules.goto`."""

    @abstractmethod
    def value(self, amount: int | Number | str) -> int:
        """An amount. A `Number` is read from the text that is running, and a formula gives 0 to 20."""

    @abstractmethod
    def holds(self, condition: str) -> bool:
        """Whether a formula is true now."""

    @abstractmethod
    def card(self, id: int | None) -> ProgramCard:
        """The card with that id, as it is now."""

    @abstractmethod
    def place(self, id: int | None) -> int:
        """Where that card is in `ring`."""

    # Offering choices

    @abstractmethod
    def card_options(self, cards: Iterable[ProgramCard], kind: Kind = "card") -> list[Action]:
        """Actions for these cards, by ascending id. `kind` is ``"card"``, ``"after"`` or ``"number"``."""

    @abstractmethod
    def bit_options(self, fits: Callable[[ProgramCard, int], bool] | None = None) -> list[Action]:
        """``bit`` actions for every bit, or for those that fit: each is a card and a place in its `bits`."""

    @abstractmethod
    def player_options(self) -> list[Action]:
        """``player`` actions for everyone else who is still in."""

    # Players

    @abstractmethod
    def gain(self, player: int, amount: int) -> None:
        """Give points."""

    @abstractmethod
    def damage(self, player: int, amount: int) -> None:
        """Deal damage, unless the player is protected."""

    @abstractmethod
    def recent_damage(self, activations: int, *, forget: bool = False) -> int:
        """The damage that you took in up to 20 activations before this one. `forget` uses it up."""

    @abstractmethod
    def protect(self, player: int, activations: int) -> None:
        """Keep damage from a player in so many activations after this one."""

    @abstractmethod
    def add_token(self, player: int) -> None:
        """Give a SKIP token, up to `Rules.max_skip_tokens`."""

    # Bits

    @abstractmethod
    def add_bit(self, id: int | None, player: int) -> None:
        """Put a new bit of `player` on a card, unless it is full."""

    @abstractmethod
    def remove_bit(self, id: int | None, index: int | None) -> None:
        """Remove a bit."""

    @abstractmethod
    def move_bit(self, id: int | None, index: int | None, to: int | None) -> None:
        """Move a bit, with its token, to the card `to`, unless that is full."""

    @abstractmethod
    def recolour_bit(self, id: int | None, index: int | None, player: int) -> None:
        """Make a bit that of `player`, in place."""

    @abstractmethod
    def delay_bit(self, id: int | None, index: int | None) -> None:
        """Put a token on a bit, so that it misses its next run."""

    # Cards

    @abstractmethod
    def change_number(self, id: int | None, index: int | None, by: int) -> None:
        """Raise or lower one of a card's numbers, within 0 and 20."""

    @abstractmethod
    def lock(self, id: int | None, target: int | None) -> None:
        """Set a card's `ProgramCard.lock`, or clear it with None. It breaks when the target goes."""

    @abstractmethod
    def arrange(self, cards: Sequence[ProgramCard], moved: Iterable[ProgramCard]) -> None:
        """Lay all the cards in this running order, and log those `moved`. The counter stays with the host."""

    @abstractmethod
    def insert_card(self, after: int | None) -> None:
        """Draw a card into the gap after a card, if the deck has any."""

    @abstractmethod
    def replace_card(self, id: int | None) -> None:
        """Replace a card by one from the deck, if the deck has any. Its id and bits stay."""

    @abstractmethod
    def remove_card(self, id: int | None) -> None:
        """Discard a card with its bits: at once, or if it is the host, when the activation ends."""

    # What runs next

    @abstractmethod
    def then(self, effect: Sequence[Operation]) -> None:
        """Run these operations next, before the rest of the text."""

    @abstractmethod
    def repeat(self, operation: Operation, times: int, *, different: bool = False) -> None:
        """Run an operation next, so many times. With `different`, no first pick has the same target twice."""

    @abstractmethod
    def copy(self, cards: Sequence[ProgramCard]) -> None:
        """Run the texts of these cards next, as if printed on the host."""

    @abstractmethod
    def jump(self, id: int | None) -> None:
        """If the host `may_loop`, send the counter to a card when the activation ends. This makes no lock."""

    @abstractmethod
    def reverse(self) -> None:
        """If the host `may_loop`, reverse the running direction."""

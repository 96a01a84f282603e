"""A deck as it is turned, and the row being played at the end of it."""

from dataclasses import dataclass, field, replace
from enum import Enum, auto
from typing import NamedTuple

from upcard.cards import Rank
from upcard.checks import choice, flag, whole_number
from upcard.errors import InputError
from upcard.higher_lower.deck import Call, Deck
from upcard.higher_lower.row import MOST_CALLS, Tie


class Result(Enum):
    MADE = auto()
    MISSED = auto()
    TIED = auto()  # and the call is made again
    CHANGED = auto()


class RowQuestion(NamedTuple):
    deck: Deck
    calls: int
    tie: Tie
    change: bool


@dataclass(frozen=True, slots=True)
class RowGame:
    """`played` holds the move before each of the deck's last cards; the base card precedes them."""

    deck: Deck = field(default_factory=Deck)
    calls: int = 4
    tie: Tie = Tie.LOSE
    change: bool = True
    played: tuple[Call, ...] = ()
    # The move announced for the next card, if any.
    chosen: Call | None = None

    def __post_init__(self) -> None:
        for name, value in {
            "calls": whole_number(self.calls, "the number of calls", 1, MOST_CALLS),
            "tie": choice(Tie, self.tie, "the tie rule"),
            "change": flag(self.change, "change"),
            "played": tuple(choice(Call, call, "a call") for call in self.played),
            "chosen": None if self.chosen is None else choice(Call, self.chosen, "a call"),
        }.items():
            object.__setattr__(self, name, value)
        if self.played and len(self.played) >= len(self.deck.seen):
            raise InputError("a row needs a base card, and a card for each call")
        if Call.CHANGE in (self.played[1:] if self.change else self.played):
            raise InputError("only the base card may be changed, once, if the rules allow it")
        earlier = self.results[:-1]
        if Result.MISSED in earlier or earlier.count(Result.MADE) >= self.calls:
            raise InputError("the row has calls after its end")
        if self.chosen is not None and self.chosen not in self.moves:
            raise InputError(f"{self.chosen} is not a move now")

    @property
    def cards(self) -> tuple[Rank, ...]:
        """The row's own cards, from its base."""
        return self.deck.seen[-len(self.played) - 1 :]

    @property
    def results(self) -> tuple[Result, ...]:
        return tuple(map(self._result, self.played, self.cards, self.cards[1:]))

    @property
    def calls_left(self) -> int:
        return self.calls - self.results.count(Result.MADE)

    @property
    def missed(self) -> bool:
        return Result.MISSED in self.results

    @property
    def over(self) -> bool:
        return self.missed or not self.calls_left or not self.deck.left.size

    @property
    def moves(self) -> tuple[Call, ...]:
        """Empty when the next card needs no call, because it is a base card."""
        if self.over or self.deck.face is None:
            return ()
        return tuple(call for call in Call if call is not Call.CHANGE or self._may_change)

    @property
    def question(self) -> RowQuestion | None:
        if self.over:
            return None
        return RowQuestion(self.deck, self.calls_left, self.tie, self._may_change)

    def restarted(self, deck: Deck | None = None) -> "RowGame":
        """A new row, whose base is the card face up on this deck or the one given."""
        return replace(self, deck=deck or self.deck, played=(), chosen=None)

    def turn(self, card: Rank, advice: Call | None = None) -> "RowGame":
        """Play the chosen move, or else `advice`. After a row's end, the card starts the next."""
        deck = self.deck.turn(card)
        if not self.moves:
            return self.restarted(deck)
        if (call := self.chosen or advice) is None:
            raise InputError("choose higher or lower first")
        return replace(self, deck=deck, played=(*self.played, call), chosen=None)

    @property
    def _may_change(self) -> bool:
        return self.change and not self.played

    def _result(self, call: Call, face: Rank, card: Rank) -> Result:
        if call is Call.CHANGE:
            return Result.CHANGED
        if card is face:
            return {Tie.ADVANCE: Result.MADE, Tie.REDO: Result.TIED}.get(self.tie, Result.MISSED)
        rose = self.deck.order.index(card) > self.deck.order.index(face)
        return Result.MADE if rose == (call is Call.HIGHER) else Result.MISSED

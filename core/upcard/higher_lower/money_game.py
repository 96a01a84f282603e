"""A game of Money Cards as it is played: its cards, and the move before each."""

from dataclasses import dataclass, replace
from functools import cached_property

from upcard.cards import Rank
from upcard.checks import choice, whole_number
from upcard.errors import InputError
from upcard.higher_lower.deck import Call
from upcard.higher_lower.money_rules import MONEY_RULES, Position
from upcard.notation import Numbering, described, parse_cards

_LARGEST_BET = 10**9


@dataclass(frozen=True, slots=True)
class Move:
    call: Call
    bet: int = 0

    def __post_init__(self) -> None:
        object.__setattr__(self, "call", choice(Call, self.call, "a call"))
        most = 0 if self.call is Call.CHANGE else _LARGEST_BET
        object.__setattr__(self, "bet", whole_number(self.bet, "the bet", 0, most))


@dataclass(frozen=True)
class MoneyGame:
    """`played` holds the move before each card but the first."""

    rules: str = "1978"
    cards: tuple[Rank, ...] = ()
    played: tuple[Move, ...] = ()
    # The move announced for the next card, if any.
    chosen: Move | None = None

    def __post_init__(self) -> None:
        if not isinstance(self.rules, str) or self.rules not in MONEY_RULES:
            years = ", ".join(MONEY_RULES)
            raise InputError(f"the rules must be one of {years}, not {described(self.rules)}")
        object.__setattr__(self, "cards", parse_cards(self.cards, Numbering.HIGHER_LOWER))
        object.__setattr__(self, "played", tuple(self.played))
        if len(self.played) != max(len(self.cards) - 1, 0):
            raise InputError("Money Cards needs one move before each card but the first")
        position = self.position
        if self.chosen is not None:
            _check(position, self.chosen)

    @cached_property
    def positions(self) -> tuple[Position, ...]:
        """The opening, then the position after each card."""
        positions = [Position.opening(MONEY_RULES[self.rules])]
        if self.cards:
            positions.append(positions[0].after_base(self.cards[0]))
        for move, card in zip(self.played, self.cards[1:], strict=True):
            position = positions[-1]
            _check(position, move)
            if move.call is Call.CHANGE:
                positions.append(position.after_change(card))
            else:
                positions.append(position.after_call(move.call, move.bet, card))
        return tuple(positions)

    @property
    def position(self) -> Position:
        return self.positions[-1]

    @property
    def moves(self) -> tuple[Call, ...]:
        """Empty before the first card and after the last."""
        return _moves(self.position)

    def turn(self, card: Rank, advice: Move | None = None) -> "MoneyGame":
        """Play the chosen move, or else `advice`."""
        if self.position.over:
            raise InputError("the game is over: start a new deck, or undo")
        if not self.cards:
            return replace(self, cards=(card,))
        if (move := self.chosen or advice) is None:
            raise InputError("choose higher or lower first")
        return MoneyGame(self.rules, (*self.cards, card), (*self.played, move))


def _moves(position: Position) -> tuple[Call, ...]:
    if position.over or position.deck.face is None:
        return ()
    return tuple(call for call in Call if call is not Call.CHANGE or position.changes)


def _check(position: Position, move: object) -> None:
    if not isinstance(move, Move):
        raise InputError(f"{described(move)} is not a move")
    if move.call not in _moves(position):
        raise InputError(f"{move.call} is not a move now")
    if move.call is not Call.CHANGE and move.bet not in position.bets:
        raise InputError(f"${move.bet:,} is not a bet allowed now")

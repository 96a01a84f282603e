"""Money Cards: the rules of each year, and a position with the moves that lead from it."""

from dataclasses import dataclass, replace

from upcard.cards import Rank
from upcard.checks import whole_number
from upcard.errors import InputError
from upcard.higher_lower.deck import Call, Deck

STEP = 50
OPENING_BANK = 200
# The first call of each row: two rows of three, then the final card.
SECOND_ROW = 4
LAST_CALL = 7


@dataclass(frozen=True, slots=True)
class MoneyRules:
    year: str
    added: int  # on reaching the second row
    tie_pushes: bool
    # Whether a row's one change may wait until after its first call.
    changes_any_card: bool

    def largest_bank(self, call: int) -> int:
        """What winning every bet, all in, would have made by this call."""
        added = self.added << (call - SECOND_ROW) if call >= SECOND_ROW else 0
        return (OPENING_BANK << (call - 1)) + added

    def may_change(self, call: int) -> bool:
        return self.changes_any_card or call in (1, SECOND_ROW, LAST_CALL)


MONEY_RULES = {
    rules.year: rules
    for rules in (
        MoneyRules("1978", added=200, tie_pushes=False, changes_any_card=False),
        MoneyRules("1980", added=200, tie_pushes=True, changes_any_card=False),
        MoneyRules("1986", added=400, tie_pushes=True, changes_any_card=True),
    )
}


@dataclass(frozen=True, slots=True)
class Position:
    rules: MoneyRules
    deck: Deck
    # From 1; one past LAST_CALL once the game is over.
    call: int
    # In dollars, with this row's added money.
    bank: int
    # How many times the card showing may be changed now: 0 or 1.
    changes: int

    def __post_init__(self) -> None:
        if self.deck.decks != 1:
            raise InputError("Money Cards is played with one deck")
        whole_number(self.call, "the call", 1, LAST_CALL + 1)
        whole_number(self.changes, "the number of changes", 0, 1)
        if self.over:
            return
        largest = self.rules.largest_bank(self.call)
        if whole_number(self.bank, f"the bank at call {self.call}", STEP, largest) % STEP:
            raise InputError(f"the bank must be a multiple of {STEP}, not {self.bank}")
        if self.changes and not self.rules.may_change(self.call):
            raise InputError(
                f"under the {self.rules.year} rules only a row's first card may be changed "
                f"(calls 1, {SECOND_ROW} and {LAST_CALL})"
            )

    @classmethod
    def opening(cls, rules: MoneyRules) -> "Position":
        """Before the base card is turned."""
        return cls(rules, Deck(), 1, OPENING_BANK, 1)

    @property
    def over(self) -> bool:
        return self.call > LAST_CALL

    @property
    def bets(self) -> list[int]:
        """Every legal bet, smallest first. The last must be at least half the bank."""
        if self.over:
            return []
        steps = range(STEP, self.bank + 1, STEP)
        if self.call < LAST_CALL:
            return list(steps)
        half = self.bank // 2
        return [half, *(bet for bet in steps if bet > half)]

    def after_base(self, card: Rank) -> "Position":
        if self.deck.face is not None:
            raise InputError("the base card has been turned already")
        return replace(self, deck=self.deck.turn(card))

    def after_change(self, card: Rank) -> "Position":
        if self.deck.face is None or not self.changes:
            raise InputError("the card cannot be changed now")
        return replace(self, deck=self.deck.turn(card), changes=0)

    def after_call(self, call: Call, bet: int, card: Rank) -> "Position":
        if self.over:
            raise InputError("the game is over")
        if call is Call.CHANGE:
            raise InputError("a bet is on higher or lower")
        if bet not in self.bets:
            raise InputError(
                f"the bet must be from {self.bets[0]} to {self.bank}, in steps of {STEP}"
            )
        side = self.deck.side_of(card)
        pushed = side is None and self.rules.tie_pushes
        bank = self.bank + (0 if pushed else bet if side is call else -bet)
        deck = self.deck.turn(card)
        if self.call < SECOND_ROW and (bank == 0 or self.call + 1 == SECOND_ROW):
            return Position(self.rules, deck, SECOND_ROW, bank + self.rules.added, 1)
        if bank == 0 or self.call == LAST_CALL:
            return Position(self.rules, deck, LAST_CALL + 1, bank, 0)
        kept = self.changes if self.rules.changes_any_card else 0
        changes = 1 if self.call + 1 == LAST_CALL else kept
        return Position(self.rules, deck, self.call + 1, bank, changes)

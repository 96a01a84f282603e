"""The best play in Money Cards: the one with the largest expected final bank."""

import ctypes
import sys
import threading
import time
from dataclasses import dataclass, field
from math import comb

from upcard.cards import Rank
from upcard.checks import whole_number
from upcard.control import Control
from upcard.errors import InputError, NoValueError
from upcard.higher_lower._kernel.money import MoneySolver
from upcard.higher_lower.deck import Call, Deck
from upcard.higher_lower.money_rules import (
    LAST_CALL,
    MONEY_RULES,
    OPENING_BANK,
    SECOND_ROW,
    STEP,
    MoneyRules,
    Position,
)
from upcard.notation import Cards, described

_TIE = 1e-12
_MOST_BYTES_KEPT = 280_000_000


@dataclass(frozen=True, slots=True)
class Option:
    """One move, followed by best play."""

    call: Call
    bet: int | None  # None for a change
    value: float  # the expected final bank, in dollars
    bust: float  # the chance of finishing with nothing

    @property
    def name(self) -> str:
        return str(self.call) if self.bet is None else f"{self.call} {self.bet}"


@dataclass(frozen=True, slots=True, kw_only=True)
class MoneyAnalysis:
    value: float
    bust: float
    # "change", or a call and a bet such as "higher 50". Before the base card is turned there is
    # no move: these three are None, and there are no options.
    best: str | None
    call: Call | None
    bet: int | None
    # Every legal move, in the order that breaks ties: small bets first, and the change last.
    options: list[Option]
    seconds: float = field(compare=False)


def analyze_money_cards(
    cards: Cards = "",
    *,
    rules: str | int = "1978",
    call: int = 1,
    bank: int = OPENING_BANK,
    changes: int | None = None,
) -> MoneyAnalysis:
    """The best move at `call` (1 to 7). `cards` are those out, the last face up.

    `changes` is 1 if the card may be changed now, and by default is so wherever the rules allow.
    """
    return value_money(read_position(cards, rules, call, bank, changes), Control())


def read_position(
    cards: Cards, rules: str | int, call: int, bank: int, changes: int | None
) -> Position:
    year = MONEY_RULES.get(str(rules).strip())
    if year is None:
        raise InputError(f"rules must be one of {', '.join(MONEY_RULES)}, not {described(rules)}")
    call = whole_number(call, "the call", 1, LAST_CALL)
    if changes is None:
        changes = int(year.may_change(call))
    return Position(year, Deck.read(cards), call, bank, changes)


class _KeptSolver:
    """The opening solves every later position, so its solver is kept for the steps that follow."""

    def __init__(self) -> None:
        self.lock = threading.Lock()
        self._kept: tuple[MoneyRules, MoneySolver] | None = None

    def solver_for(self, rules: MoneyRules) -> MoneySolver:
        if self._kept is None or self._kept[0] != rules or self._kept[1].size > _MOST_BYTES_KEPT:
            largest = [rules.largest_bank(call) // STEP for call in range(1, LAST_CALL + 1)]
            solver = MoneySolver(
                largest, rules.added // STEP, rules.tie_pushes, rules.changes_any_card
            )
            self._kept = (rules, solver)
        return self._kept[1]

    def forget(self) -> None:
        """Give its memory back to the system."""
        with self.lock:
            self._kept = None
        # glibc would keep a third of it for later. Other allocators have no such call.
        if sys.platform == "linux" and (trim := getattr(ctypes.CDLL(None), "malloc_trim", None)):
            trim(0)


kept_solver = _KeptSolver()


def value_money(position: Position, control: Control) -> MoneyAnalysis:
    started = time.perf_counter()
    _check_playable(position)
    expected = _second_row_decks(position)
    while not kept_solver.lock.acquire(timeout=0.02):
        control.check()
    try:
        control.check()
        solver = kept_solver.solver_for(position.rules)
        solver.watch(lambda done: control.report(min(done / expected, 1)))
        if position.deck.face is None:
            value, bust = _after_turning(solver, position, position.changes)
            options = []
        else:
            options = _options(solver, position, position.deck.face)
    finally:
        kept_solver.lock.release()
    best = None
    if options:
        highest = max(option.value for option in options)
        best = next(option for option in options if option.value >= highest * (1 - _TIE))
        value, bust = best.value, best.bust
    return MoneyAnalysis(
        value=value,
        bust=bust,
        best=best.name if best else None,
        call=best.call if best else None,
        bet=best.bet if best else None,
        options=options,
        seconds=time.perf_counter() - started,
    )


def _check_playable(position: Position) -> None:
    if position.over:
        raise NoValueError("the game is over")
    calls = LAST_CALL + 1 - position.call
    later_rows = (position.call < SECOND_ROW) + (position.call < LAST_CALL)
    needed = calls + position.changes + later_rows + (position.deck.face is None)
    if position.deck.left.size < needed:
        raise NoValueError(
            f"the cards could run out: the game may need {needed} more, "
            f"and the deck has {position.deck.left.size}"
        )


def _second_row_decks(position: Position) -> int:
    """About how many decks the second row can start from; it only paces the progress."""
    turned = SECOND_ROW - position.call + position.changes + (position.deck.face is None) + 1
    return comb(len(Rank) + max(turned, 0), len(Rank))


def _after_turning(solver: MoneySolver, position: Position, changes: int) -> tuple[float, float]:
    value, bust = solver.after_turning(
        position.call, changes, position.deck.ladder, position.bank // STEP
    )
    return value * STEP, bust


def _options(solver: MoneySolver, position: Position, face: Rank) -> list[Option]:
    deck, bank = position.deck, position.bank
    if position.call < LAST_CALL:
        curves = solver.sides(position.call, position.changes, deck.ladder, deck.order.index(face))

        def outlook(side: int, after: int) -> tuple[float, float]:
            value, bust = curves[side][after // STEP]
            return value * STEP, bust
    else:
        chances = [count / deck.left.size for count in deck.sides()]

        def outlook(side: int, after: int) -> tuple[float, float]:
            return chances[side] * after, chances[side] * (after == 0)

    options = []
    for bet in position.bets:
        tied = outlook(2, bank if position.rules.tie_pushes else bank - bet)
        for call, right, wrong in ((Call.HIGHER, 0, 1), (Call.LOWER, 1, 0)):
            outcomes = (outlook(right, bank + bet), outlook(wrong, bank - bet), tied)
            value, bust = map(sum, zip(*outcomes, strict=True))
            options.append(Option(call, bet, value, bust))
    if position.changes:
        options.append(Option(Call.CHANGE, None, *_after_turning(solver, position, 0)))
    return options

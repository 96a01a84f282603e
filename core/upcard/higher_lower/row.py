"""The chance of making the remaining calls of a row, with best play."""

import time
from dataclasses import dataclass, field
from math import comb

from upcard.cards import Rank
from upcard.checks import Choice, choice, flag, whole_number
from upcard.control import Control
from upcard.errors import InputError
from upcard.higher_lower._kernel.row import RowSolver
from upcard.higher_lower.deck import Call, Deck
from upcard.notation import Cards
from upcard.shoe import SUITS

MOST_CALLS = 12
# What keeps the longest row within a few seconds and a few hundred megabytes.
_MOST_POSITIONS = 1_500_000
_MOST_TIES = 10_000_000
_MOST_OF_A_RANK = 511  # as a memo key can hold
_CHANGE_MULTIPLIES = 6
_TIE = 1e-12


class Tie(Choice):
    """What a card of the same rank does."""

    LOSE = "lose"
    ADVANCE = "advance"  # it counts as a call made
    REDO = "redo"  # it is used up, and the call is made again


@dataclass(frozen=True, slots=True, kw_only=True)
class RowAnalysis:
    value: float
    # None, with no options, before the base card is turned.
    best: Call | None
    options: dict[Call, float]
    seconds: float = field(compare=False)


def analyze_row(
    cards: Cards,
    calls: int,
    *,
    tie: str = Tie.LOSE,
    change: bool = False,
    decks: int = 1,
    aces_low: bool = False,
) -> RowAnalysis:
    """The chance of `calls` right calls in a row. `cards` are those out, the last face up.

    With `change`, the face-up card may be swapped once before the first call.
    """
    deck = Deck.read(cards, decks=decks, aces_low=aces_low)
    return value_row(deck, calls, choice(Tie, tie, "tie"), flag(change, "change"), Control())


def longest_row(deck: Deck, tie: Tie, change: bool) -> int:
    """Replayed ties can use up any number of cards, so they allow only shorter rows."""
    if tie is not Tie.REDO:
        return MOST_CALLS
    each = SUITS * deck.decks
    calls = 2
    while each <= _MOST_OF_A_RANK:
        positions = comb(len(Rank), calls - 1) * each ** (calls - 1)
        positions *= _CHANGE_MULTIPLIES if change else 1
        if positions > _MOST_POSITIONS or positions * each > _MOST_TIES:
            break
        calls += 1
    return calls


def value_row(deck: Deck, calls: int, tie: Tie, change: bool, control: Control) -> RowAnalysis:
    started = time.perf_counter()
    calls = whole_number(calls, "the number of calls", 1, MOST_CALLS)
    if calls > (longest := longest_row(deck, tie, change)):
        raise InputError(f"with ties replayed, this game can be solved for at most {longest} calls")
    control.check()
    expected = max(1, _positions(deck, calls, tie, change))
    solver = RowSolver(list(Tie).index(tie), lambda done: control.report(min(done / expected, 1)))
    if deck.face is None:
        value = solver.after_turning(calls, deck.ladder, change)
        return RowAnalysis(
            value=value, best=None, options={}, seconds=time.perf_counter() - started
        )
    higher, lower = solver.calls(calls, deck.ladder, deck.order.index(deck.face))
    options = {Call.HIGHER: higher, Call.LOWER: lower}
    if change and deck.left.size > 0:
        options[Call.CHANGE] = solver.after_turning(calls, deck.ladder, False)
    value = max(options.values())
    best = next(call for call, chance in options.items() if chance >= value * (1 - _TIE))
    return RowAnalysis(
        value=value, best=best, options=options, seconds=time.perf_counter() - started
    )


def _positions(deck: Deck, calls: int, tie: Tie, change: bool) -> int:
    """About how many decks the solver will remember; it only paces the progress."""
    turned = calls - 3 + (deck.face is None) + change
    # ways[n]: the decks that n turned cards can lead to.
    ways = [1] + [0] * max(turned, 0)
    for count in deck.ladder:
        for n in reversed(range(1, len(ways))):
            if tie is Tie.REDO:
                ways[n] += ways[n - 1] * count
            else:
                ways[n] += sum(ways[max(n - count, 0) : n])
    if tie is Tie.REDO and deck.face is not None and not change:
        return sum(ways) * (deck.left.count(deck.face) + 1)
    # A deck and its mirror image count once.
    return sum(ways) // 2 if deck.ladder == deck.ladder[::-1] else sum(ways)

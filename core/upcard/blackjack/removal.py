"""The effects of removal: what one card of each value, leaving the shoe, does to the edge."""

import time
from dataclasses import dataclass, field

from upcard.blackjack.round import value_round
from upcard.blackjack.rules import Rules, SplitStrategy
from upcard.cards import Rank, Value
from upcard.control import Control
from upcard.errors import NoValueError
from upcard.shoe import Shoe


@dataclass(frozen=True, slots=True, kw_only=True)
class RemovalAnalysis:
    # The edge before any card is removed.
    ev: float
    # For each of A, 2 to 9 and T: the change in the edge, with play at its best again.
    removal: dict[str, float | None]
    # Why a value's effect is None.
    unavailable: dict[str, str]
    split_strategy: SplitStrategy
    # For the shoe itself, or for it less any one card.
    split_fallback: bool
    seconds: float = field(compare=False)


def analyze_removal(shoe: Shoe, rules: Rules, *, threads: int | None = None) -> RemovalAnalysis:
    """The change in the edge from removing one card of each value, with strategy re-optimised."""
    return value_removal(shoe, rules, Control(), threads)


def value_removal(
    shoe: Shoe, rules: Rules, control: Control, threads: int | None = None
) -> RemovalAnalysis:
    started = time.perf_counter()
    steps = len(Value) + 1
    whole = value_round(shoe, rules, control.within(0, 1 / steps), threads)
    edge, fallback = whole.ev, whole.split_fallback
    removal: dict[str, float | None] = dict.fromkeys(value.symbol for value in Value)
    unavailable = {}
    for value in Value:
        if not shoe.counts[value - 1]:
            unavailable[value.symbol] = "none is left in the shoe"
            continue
        try:
            step = control.within(value / steps, (value + 1) / steps)
            after = value_round(shoe.without([Rank(value)]), rules, step, threads)
            fallback |= after.split_fallback
            removal[value.symbol] = after.ev - edge
        except NoValueError as error:
            unavailable[value.symbol] = f"without it, {error}"
        control.report((value + 1) / steps)
    return RemovalAnalysis(
        ev=edge,
        removal=removal,
        unavailable=unavailable,
        split_strategy=rules.split_strategy,
        split_fallback=fallback,
        seconds=time.perf_counter() - started,
    )

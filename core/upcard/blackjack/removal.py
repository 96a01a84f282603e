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
    seconds: float = field(compare=False)


def analyze_removal(shoe: Shoe, rules: Rules, *, threads: int | None = None) -> RemovalAnalysis:
    """The change in the edge from removing one card of each value, with strategy re-optimised."""
    return value_removal(shoe, rules, Control(), threads)


def value_removal(
    shoe: Shoe, rules: Rules, control: Control, threads: int | None = None
) -> RemovalAnalysis:
    started = time.perf_counter()
    edge = value_round(shoe, rules, control, threads).ev
    removal: dict[str, float | None] = dict.fromkeys(value.symbol for value in Value)
    unavailable = {}
    for value in Value:
        if not shoe.counts[value - 1]:
            unavailable[value.symbol] = "none is left in the shoe"
            continue
        try:
            after = value_round(shoe.without([Rank(value)]), rules, control, threads)
            removal[value.symbol] = after.ev - edge
        except NoValueError as error:
            unavailable[value.symbol] = f"without it, {error}"
        control.report(value / len(Value))
    return RemovalAnalysis(
        ev=edge,
        removal=removal,
        unavailable=unavailable,
        split_strategy=rules.split_strategy,
        seconds=time.perf_counter() - started,
    )

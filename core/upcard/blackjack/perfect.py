"""Split hands that are played as is best for the whole round, given every card seen."""

import math
from collections.abc import Iterator
from dataclasses import dataclass, replace
from typing import NamedTuple

from upcard.blackjack._kernel.book import Move
from upcard.blackjack._kernel.joint import Joint
from upcard.blackjack.compiled.book import MOVES, compiled
from upcard.blackjack.rules import Rules, rulebook
from upcard.blackjack.rules.hands import OWN_BET, Action, Hand, Stake
from upcard.cards import Value
from upcard.control import Control
from upcard.errors import NoValueError

# For one split: about a minute, and the memory of the layers that are kept at once.
MOST_STATES = 8 * 10**9
MOST_BYTES = 1.9e9
# The dealer's sums for a multiset take about as long as this many of its positions.
_STATES_A_SHOE = 40
_STATES_A_STEP = 5 * 10**6
_LAYERS_KEPT = len(Value) + 1


class Cost(NamedTuple):
    states: float
    bytes: float

    @property
    def fits(self) -> bool:
        return self.states <= MOST_STATES and self.bytes <= MOST_BYTES


class TooLargeError(NoValueError):
    """The work is past a stated limit. The message says what would fit."""


class Nets(NamedTuple):
    """Of all the hands together, joint with the up card. What is ruled out is left out."""

    by_action: dict[Action, float]
    # After each card that a hit could bring.
    by_card: dict[int, float]


@dataclass(frozen=True, slots=True)
class SplitHands:
    """A split hand in play, whose first card is the one that was split, and those behind it."""

    rules: Rules
    # With the up card, but without any card that the hands hold.
    counts: tuple[int, ...]
    up: Value
    # Whether the dealer is known not to have blackjack.
    peeked: bool
    hand: Hand
    waiting: int
    resplits: int

    @classmethod
    def of_pair(
        cls,
        rules: Rules,
        counts: tuple[int, ...],
        up: Value,
        peeked: bool,
        pair: Value,
        stake: Stake = OWN_BET,
        hands: int = 1,
    ) -> "SplitHands":
        """A pair, one of so many `hands`, the moment that it is split. Its only move is to hit."""
        resplits = rulebook.hand_limit(rules, pair) - hands - 1
        return cls(rules, counts, up, peeked, rulebook.split(rules, pair, stake)[0], 1, resplits)

    def open(self, keeps_moves: bool = False) -> Joint:
        game = compiled(self.rules)
        return Joint(
            game.pays(),
            self.counts,
            self.up - 1,
            self.peeked,
            self.hand.cards[0] - 1,
            game.kinds.number_of(self.hand),
            self.waiting,
            self.resplits,
            keeps_moves,
        )

    def cost(self) -> Cost:
        layers = self.open().layers()
        sizes = [size for _, _, size in layers]
        return Cost(
            sum(_states(layers)),
            max(sum(sizes[first : first + _LAYERS_KEPT]) for first in range(len(sizes))),
        )

    def checked_cost(self) -> Cost:
        if (cost := self.cost()).fits:
            return cost
        fewer = (replace(self, resplits=resplits) for resplits in reversed(range(self.resplits)))
        fitting = next((each for each in fewer if each.cost().fits), None)
        advice = "a smaller shoe"
        if fitting:
            hands = rulebook.hand_limit(self.rules, self.hand.cards[0])
            advice = f"a limit of {hands - self.resplits + fitting.resplits} hands"
        pair = self.hand.cards[0].symbol
        raise TooLargeError(
            f"a perfect split of {pair},{pair} against {self.up.symbol} is too large: it takes "
            f"{cost.states / 1e9:,.1f} billion states and {cost.bytes / 1e9:,.1f} GB, and the "
            f"limits are {MOST_STATES / 1e9:g} and {MOST_BYTES / 1e9:g}; {advice} would fit"
        )

    def solve(self, control: Control) -> Nets:
        """The caller has checked the cost."""
        joint = self.open()
        states = list(_states(joint.layers()))
        done, due, layers, total = 0.0, 0.0, 0, sum(states)
        for each in states:
            due, layers = due + each, layers + 1
            if due >= _STATES_A_STEP:
                joint.step(layers)
                done, due, layers = done + due, 0.0, 0
                control.report(done / total)
        joint.step(layers)
        nets, after = joint.nets()
        return Nets(
            {MOVES[move]: nets[move] for move in Move if not math.isnan(nets[move])},
            {card: net for card, net in enumerate(after) if not math.isnan(net)},
        )


def _states(layers: list[tuple[float, int, float]]) -> Iterator[float]:
    return (shoes * (positions + _STATES_A_SHOE) for shoes, positions, _ in layers)

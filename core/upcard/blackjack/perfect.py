"""Split hands that are played as is best for the whole round, given every card seen."""

import math
from collections.abc import Iterator, Sequence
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
# For all the splits of a round.
MOST_STATES_IN_ALL = 10 * MOST_STATES
# The dealer's sums for a multiset take about as long as this many of its positions.
_STATES_A_SHOE = 40
_STATES_A_STEP = 5 * 10**6
_LAYERS_KEPT = len(Value) + 1


class Cost(NamedTuple):
    states: float
    bytes: float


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


def checked_costs(splits: Sequence[SplitHands]) -> list[Cost]:
    """Of one split, or of a round's."""
    costs = [split.cost() for split in splits]
    if not (excess := _excess(splits, costs)):
        return costs
    advice = "a smaller shoe"
    for hands in reversed(range(2, splits[0].rules.max_hands)):
        fewer = [_limited(split, hands) for split in splits]
        if all(each.resplits >= 0 for each in fewer) and not _excess(
            fewer, [each.cost() for each in fewer]
        ):
            advice = f"a limit of {hands} hands"
            break
    raise TooLargeError(f"{excess}; {advice} would fit")


def _excess(splits: Sequence[SplitHands], costs: Sequence[Cost]) -> str:
    for split, cost in zip(splits, costs, strict=True):
        if cost.states > MOST_STATES or cost.bytes > MOST_BYTES:
            pair = split.hand.cards[0].symbol
            return (
                f"a perfect split of {pair},{pair} against {split.up.symbol} is too large: it "
                f"takes {cost.states / 1e9:,.1f} billion states and {cost.bytes / 1e9:,.1f} GB, "
                f"and the limits are {MOST_STATES / 1e9:g} billion and {MOST_BYTES / 1e9:g} GB"
            )
    if (total := sum(cost.states for cost in costs)) > MOST_STATES_IN_ALL:
        return (
            f"the round's perfect splits are too large: they take {total / 1e9:,.0f} billion "
            f"states, and the limit is {MOST_STATES_IN_ALL / 1e9:g} billion"
        )
    return ""


def _limited(split: SplitHands, hands: int) -> SplitHands:
    lost = max(rulebook.hand_limit(split.rules, split.hand.cards[0]) - hands, 0)
    return replace(split, resplits=split.resplits - lost)


def _states(layers: list[tuple[float, int, float]]) -> Iterator[float]:
    return (shoes * (positions + _STATES_A_SHOE) for shoes, positions, _ in layers)

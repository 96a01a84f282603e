"""What each play gains over its best alternative, as the shoe tilts with a count.

A shoe's tilt is how far the mean tag of its cards is from the full shoe's, in standard deviations
of the tags. Each gain is valued exactly twice over: on very large shoes at a range of tilts, which
gives the shape of its curve, and off the top of the real shoe, which gives its height. The second
takes in the hand's own cards, which in a small shoe matter as much as the count.
"""

import math
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from functools import cache, lru_cache, partial, reduce
from typing import TYPE_CHECKING, NamedTuple

import numpy as np
from numpy.typing import NDArray

from upcard.blackjack.compiled.book import MOVES
from upcard.blackjack.rules import Rules, rulebook
from upcard.blackjack.rules.hands import Action
from upcard.blackjack.strategy.plays import Play
from upcard.blackjack.strategy.rows import ROWS, Row, Section
from upcard.blackjack.strategy.solver import BestChart
from upcard.cards import Value
from upcard.control import Control
from upcard.counting.correlation import standardised
from upcard.counting.game import CountedGame
from upcard.pool import results_in_order
from upcard.shoe import MAX_DECKS, Shoe

if TYPE_CHECKING:
    from upcard.blackjack._kernel.chart_search import Mix
    from upcard.blackjack._kernel.whole_round import Shares

Curve = NDArray[np.float64]

# For Hi-Lo these move the true count by 12.8. Much further, some tags would empty a value.
TILTS = np.linspace(-0.28, 0.28, 15)
# Large enough that whole cards follow any tilt closely, with room for rounding up.
_LARGE_DECKS = MAX_DECKS - 1
# The cards in a hand that has hit.
_FEWEST_DRAWN = 3
# Each action, and those that it is chosen ahead of.
_ALTERNATIVES = {
    Action.SURRENDER: (Action.SPLIT, Action.DOUBLE, Action.HIT, Action.STAND),
    Action.SPLIT: (Action.DOUBLE, Action.HIT, Action.STAND),
    Action.DOUBLE: (Action.HIT, Action.STAND),
    Action.STAND: (Action.HIT,),
}


class Decision(NamedTuple):
    """Whether to take one action in one cell of the chart."""

    row: Row
    up: Value
    action: Action
    # Where the chart takes the action only with fewer cards than some number, the hands under that
    # limit are one decision, and the `longer` ones another.
    limit: int | None = None
    longer: bool = False


@dataclass(frozen=True, slots=True, kw_only=True)
class Gain:
    # Of meeting the decision in a round.
    chance: float
    # Whether the chart takes the action.
    charted: bool
    # The mean number of each value in the hand and the up card.
    cards: tuple[float, ...]
    # At each of TILTS, as a share of the bet. The tilt is of the cards left after the hand's.
    curve: Curve


@dataclass(frozen=True, slots=True, kw_only=True)
class Gains:
    plays: dict[Decision, Gain]
    insurance: Gain
    # The player's edge at each of TILTS.
    edge: Curve


class _Hands(NamedTuple):
    """Sums over some hands in a cell, each weighted by its chance."""

    chance: float
    # Of each action's value, in the order of MOVES; NaN if it is not allowed.
    values: Curve
    cards: Curve

    def joined(self, other: "_Hands") -> "_Hands":
        return _Hands(
            self.chance + other.chance, self.values + other.values, self.cards + other.cards
        )


def value_gains(game: CountedGame, control: Control, threads: int | None = None) -> Gains:
    shoe, rules = game.shoe, game.rules
    value_tilted = partial(_tilted, game.deck, rules, game.count.tags)
    edges, values, drawn_values = zip(
        *results_in_order(value_tilted, TILTS.tolist(), control, threads),
        strict=True,
    )
    tilted, tilted_drawn = np.array(values), np.array(drawn_values)
    chart = BestChart(shoe, rules)
    edge, strategy, of_sizes = chart.edge, chart.strategy, cache(chart.hands)

    def drawn(row: Row, up: Value, fewest: int, fewer_than: int | None) -> _Hands:
        sizes = (fewest, fewer_than - 1) if fewer_than else (fewest,)
        return _drawn_hands(of_sizes(*sizes)[row][up - 1])

    plays = {}
    for place, row in enumerate(ROWS):
        control.check()
        two_cards = chart.deals(row)
        longer_double = Action.DOUBLE in chart.shape.longer_plays[row]
        for up in Value:
            play = strategy.plays[row, up]
            dealt = _dealt_hands(shoe, row, up, two_cards[up - 1])
            found = _decisions(play, dealt, partial(drawn, row, up), longer_double)
            for action, longer, hands in found:
                cards = hands.cards / hands.chance + _one(up)
                shape = _lead((tilted_drawn if longer else tilted)[:, place, up - 1], action)
                height = float(_lead(hands.values, action)) / hands.chance
                if math.isfinite(height + shape.sum()):
                    plays[Decision(row, up, action, _card_limit(play, action), longer)] = Gain(
                        chance=hands.chance,
                        charted=action in play.actions and not longer,
                        cards=tuple(cards),
                        curve=_through(shape, tilt_off_the_top(game, cards), height),
                    )
    return Gains(plays=plays, insurance=_insurance(game), edge=_through(np.array(edges), 0, edge))


def tilt_off_the_top(game: CountedGame, cards: Sequence[float] | Curve) -> float:
    """The tilt of a full shoe less these cards."""
    tags, size = _tags_and_size(game)
    return -float(np.dot(tags, cards)) / (size - sum(cards))


@lru_cache(maxsize=8)
def _tags_and_size(game: CountedGame) -> tuple[list[float], int]:
    return standardised(game.count.tags, game.deck), game.shoe.size


@lru_cache(maxsize=8 * len(TILTS))
def _tilted(
    deck: Shoe, rules: Rules, tags: tuple[float, ...], tilt: float
) -> tuple[float, Curve, Curve]:
    """The edge, and each action's value by row and up card: for two cards, and for more."""
    scales = 1 + tilt * np.array(standardised(tags, deck))
    counts = np.multiply(deck.counts, _LARGE_DECKS) * scales
    chart = BestChart(Shoe.from_counts(np.rint(counts).astype(int)), rules)
    dealt = np.array(
        [
            [np.divide(cell["edge"], cell["played"] or math.nan) for cell in cells]
            for cells in (chart.deals(row) for row in ROWS)
        ]
    )
    drawn = np.full_like(dealt, math.nan)
    if chart.shape.counts_cards:
        mixes = chart.hands(_FEWEST_DRAWN)
        for place, row in enumerate(ROWS):
            drawn[place] = [
                hands.values / (hands.chance or math.nan) for hands in map(_drawn_hands, mixes[row])
            ]
    return chart.edge, dealt, drawn


def _dealt_hands(shoe: Shoe, row: Row, up: Value, shares: "Shares") -> _Hands:
    left = np.array(shoe.counts) - _one(up)
    weights, cards = 0.0, np.zeros(len(Value))
    for low, high in _two_card_hands(row):
        weight = left[low - 1] * (left[high - 1] - (low is high))
        weights += weight
        cards += weight * (_one(low) + _one(high))
    chance = shares["played"]
    return _Hands(chance, np.array(shares["edge"]), cards * chance / (weights or 1))


def _two_card_hands(row: Row) -> list[tuple[Value, Value]]:
    if row.section is Section.PAIRS:
        return [(Value(row.number), Value(row.number))]
    if row.section is Section.SOFT:
        return [(Value.ACE, Value(row.number - 11))]
    lows = range(max(2, row.number - Value.TEN), (row.number + 1) // 2)
    return [(Value(low), Value(row.number - low)) for low in lows]


def _drawn_hands(mix: "Mix") -> _Hands:
    plays = (Action.STAND, Action.HIT, Action.DOUBLE)
    values = {action: mix["net"][MOVES.index(action)] for action in plays}
    return _Hands(
        mix["chance"],
        np.array([values.get(action, math.nan) for action in MOVES]),
        np.array(mix["cards"]),
    )


def _decisions(
    play: Play, dealt: _Hands, drawn: Callable[[int, int | None], _Hands], longer_double: bool
) -> Iterator[tuple[Action, bool, _Hands]]:
    """Each action, whether for hands past its limit, and those that the chart does not pre-empt.

    `drawn` gives the hands from one number of cards up to, but not including, another.
    """
    for action, alternatives in _ALTERNATIVES.items():
        hands = [dealt] if play.actions[0] in (action, *alternatives) else []
        fewest: int | None = None
        if action is Action.DOUBLE and longer_double:
            fewest = _FEWEST_DRAWN
        elif action is Action.STAND:
            doubles = longer_double and Action.DOUBLE in play.actions
            fewest = play.double_below if doubles else _FEWEST_DRAWN
        limit = _card_limit(play, action)
        if fewest:
            hands.append(drawn(fewest, limit))
        if any(each.chance for each in hands):
            yield action, False, reduce(_Hands.joined, (each for each in hands if each.chance))
        if fewest and limit and (longer := drawn(max(fewest, limit), None)).chance:
            yield action, True, longer


def _card_limit(play: Play, action: Action) -> int | None:
    return {Action.STAND: play.stand_below, Action.DOUBLE: play.double_below}.get(action)


def _lead(values: Curve, action: Action) -> Curve:
    """How far the action is ahead of its best alternative."""
    others = values[..., [MOVES.index(other) for other in _ALTERNATIVES[action]]]
    return np.asarray(values[..., MOVES.index(action)] - np.fmax.reduce(others, axis=-1))


def _through(shape: Curve, tilt: float, height: float) -> Curve:
    return shape + height - float(np.interp(tilt, TILTS, shape))


def _insurance(game: CountedGame) -> Gain:
    """The bet's value is linear in the share of tens, so it needs no large shoe."""
    left = np.array(game.shoe.counts) - _one(Value.ACE)
    shares = left / left.sum()
    tags = np.array(standardised(game.count.tags, game.deck))
    mean = shares @ tags
    slope = (tags[-1] - mean) / (shares @ (tags - mean) ** 2)
    tens = shares[-1] * (1 + slope * (TILTS - mean))
    return Gain(
        chance=game.deck.counts[Value.ACE - 1] / game.deck.size,
        charted=False,
        cards=tuple(_one(Value.ACE) + 2 * shares),
        curve=rulebook.INSURANCE_STAKE * ((rulebook.INSURANCE_PAYS + 1) * tens - 1),
    )


def _one(value: Value) -> Curve:
    return np.bincount([value - 1], minlength=len(Value)).astype(np.float64)

"""What each action is worth in each cell of the chart, at each count, over the depths dealt.

The chance of each count, and the cards that it leaves on average, are exact (frequencies.py). So
insurance, which is linear in those cards, is exact too. Any other action moves with them as it does
in very large shoes (tilts.py), from its exact value off the top of the real shoe. That takes in the
number of decks and the hand's own cards, which in a small shoe matter as much as the count.
"""

import math
import threading
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cache
from itertools import combinations_with_replacement
from typing import NamedTuple

import numpy as np
from cachetools import LRUCache, cached
from numpy.typing import NDArray

from upcard.blackjack.compiled.book import MOVES
from upcard.blackjack.rules import rulebook
from upcard.blackjack.rules.quick import quick_rules
from upcard.blackjack.strategy.own import Place
from upcard.blackjack.strategy.rows import ROWS, Row, two_card_hands
from upcard.blackjack.strategy.solver import BestChart
from upcard.cards import Value
from upcard.control import Control
from upcard.counting.count import COUNTS, LARGEST_COUNT
from upcard.counting.frequencies import Classes, Curve, Depth, depths
from upcard.counting.game import CountedGame
from upcard.counting.tilts import TILTS, Fit, dealt_values, drawn_hands, drawn_values, fit_values

# How many cards of each class are in the hand and the up card.
InPlay = tuple[int, ...]

_ONE = np.eye(len(Value))
_MOST_IN_PLAY = 5
_SUMS_A_RANGE = 4
# In a smaller shoe, the series for the tilt's variance would need more terms.
_FEWEST_FOR_THE_SERIES = 10
# The share of the fit's reach within which it is trusted to find an index.
_TRUSTED = 0.8
_RAREST = 1e-9


class _Sums(NamedTuple):
    """For one set of cards in play: a row for each count before the deal and count at the play."""

    before: NDArray[np.intp]
    at_play: NDArray[np.intp]
    # Weighted by their chances: `Fit.terms`, each class's share, and each share times the tilt.
    terms: Curve


class _Hands(NamedTuple):
    """Some of the hands in a cell."""

    in_play: InPlay
    chance: float
    # What multiplies each of the terms, for each of MOVES.
    weights: Curve


class Valued(NamedTuple):
    """Sums over rounds, each times its bet, by the count at the play."""

    # For each number of cards from two, each count and each of MOVES; NaN if it cannot be made.
    cells: dict[Place, Curve]
    insurance: Curve


@dataclass(frozen=True, slots=True, kw_only=True)
class Gains:
    sums: dict[InPlay, _Sums]
    cells: dict[Place, list[_Hands | None]]
    insurance: list[_Hands]
    # The chart's edge at each count; NaN at those that never come.
    edge: Curve
    # For each cell, the counts that it meets and at which its values can be trusted.
    trusted: dict[Place, NDArray[np.bool_]]

    def valued(self, bets: Curve) -> Valued:
        """`bets` has one for each count before the deal."""
        terms = {cards: _by_count(each, bets) for cards, each in self.sums.items()}

        def summed(hands: _Hands | None) -> Curve:
            if hands is None:
                return np.full((len(COUNTS), len(MOVES)), math.nan)
            return terms[hands.in_play] @ hands.weights * hands.chance

        return Valued(
            {place: np.array([*map(summed, sizes)]) for place, sizes in self.cells.items()},
            np.sum([*map(summed, self.insurance)], axis=0),
        )


@cached(LRUCache(8), key=lambda game, *_: game, lock=threading.Lock())
def value_gains(game: CountedGame, control: Control, threads: int | None = None) -> Gains:
    rules = quick_rules(game.rules)
    fit = fit_values(game.deck, rules, game.count.tags, control, threads)
    chart, model = BestChart(game.shoe, rules), _Model(game, fit)
    # The place of each action's figures in the fit.
    places = 1 + np.arange(fit.curve.shape[-1] - 1).reshape(-1, len(ROWS), len(Value), len(MOVES))
    cells: dict[Place, list[_Hands | None]] = {(row, up): [] for row in ROWS for up in Value}
    for size, size_places in enumerate(places):
        control.check()
        mixes = drawn_hands(chart, size) if size else []
        values = drawn_values(chart, mixes) if size else dealt_values(chart)
        for number, (row, up) in enumerate(cells):
            at = divmod(number, len(Value))
            if size:
                chance, cards = mixes[number]["chance"], np.array(mixes[number]["cards"])
            else:
                chance, cards = _dealt_hands(game, chart, row, up)
            cells[row, up].append(
                model.hands(chance, cards / chance + _ONE[up - 1], size_places[at], values[at])
                if chance
                else None
            )
    rounds = model.hands(1, np.zeros(len(Value)), np.array([0]), np.array([chart.edge]))
    insurance = list(model.insurance())
    every = (rounds, *insurance, *(hands for sizes in cells.values() for hands in sizes if hands))
    sums = _sum_depths(game, fit, list({hands.in_play: 0 for hands in every}), control)

    terms = {cards: _by_count(each, np.ones(len(COUNTS))) for cards, each in sums.items()}
    trusted = {cards: _trusted(each, fit) for cards, each in terms.items()}
    by_count = terms[rounds.in_play]
    met = _chance(by_count)
    return Gains(
        sums=sums,
        cells=cells,
        insurance=insurance,
        edge=(by_count @ rounds.weights)[:, 0] / np.where(met, met, math.nan),
        trusted={
            place: np.any([np.zeros(len(COUNTS)), *(trusted[it.in_play] for it in sizes if it)], 0)
            for place, sizes in cells.items()
        },
    )


class _Model:
    def __init__(self, game: CountedGame, fit: Fit) -> None:
        self._fit, self._classes = fit, Classes.of(game)
        self._shoe = np.array(game.shoe.counts)
        self._in_class = np.eye(len(self._classes.tags))[self._classes.class_of]
        self._likeliest = cache(self._likeliest_by_sum)

    def hands(self, chance: float, cards: Curve, places: NDArray[np.int64], top: Curve) -> _Hands:
        """Hands that hold these cards on average, and have these values off the top."""
        fit, left = self._fit, self._shoe - cards
        shares = left / left.sum()
        curve, slopes = fit.curve[:, places], fit.slopes[..., places]
        tilt = shares @ fit.tags
        fitted = fit.terms(np.array([tilt]))[0] @ curve + shares @ (slopes[0] + tilt * slopes[1])
        curve[:TILTS] += top - fitted
        in_play = self._like(cards)
        by_class = self._spread(shares, in_play).T @ slopes
        return _Hands(in_play, chance, np.concatenate([curve, *by_class]))

    def insurance(self) -> Iterator[_Hands]:
        flat = np.arange(len(self._fit.curve)) < TILTS
        lost, won = (rulebook.insurance_value(tens, 1) for tens in (0, 1))
        for up in filter(rulebook.offers_insurance, Value):
            for hand in combinations_with_replacement(Value, 2):
                chance, left = _deal(self._shoe, (up, *hand))
                in_play = tuple(int(cards) for cards in (self._shoe - left) @ self._in_class)
                holes = self._spread(left / left.sum(), in_play)[Value.TEN - 1]
                weights = np.hstack([lost * flat, (won - lost) * holes, 0 * holes], dtype=float)
                yield _Hands(in_play, chance * len(set(hand)), weights)

    def _spread(self, shares: Curve, in_play: InPlay) -> Curve:
        """Each value's share of the cards left, for each unit of its class's."""
        left = self._classes.sizes - in_play
        return np.asarray(self._in_class * shares[:, None] * left.sum() / np.maximum(left, 1))

    def _like(self, cards: Curve) -> InPlay:
        """About as many whole cards, which count about the same."""
        by_sum = self._likeliest(min(round(cards.sum()), _MOST_IN_PLAY))
        wanted = float(cards @ self._in_class @ self._classes.tags)
        return by_sum[min(by_sum, key=lambda tags: abs(tags - wanted))]

    def _likeliest_by_sum(self, cards: int) -> dict[float, InPlay]:
        tags, sizes, _ = self._classes
        sets = combinations_with_replacement(range(len(tags)), cards)
        counted = (tuple(map(each.count, range(len(tags)))) for each in sets)
        ways = {each: math.prod(map(math.comb, sizes, each)) for each in counted}
        # One stands for all whose sums are this near, or wide tags would need hundreds.
        near = np.ptp(tags) / _SUMS_A_RANGE
        dealable = sorted(filter(ways.__getitem__, ways), key=ways.__getitem__)
        likeliest = {round(float(tags @ each / near)): each for each in dealable}
        return {float(tags @ each): each for each in likeliest.values()}


def _deal(shoe: NDArray[np.int64], cards: tuple[Value, ...]) -> tuple[float, NDArray[np.int64]]:
    """The chance of these cards in this order, and those left."""
    chance, left = 1.0, shoe.copy()
    for card in cards:
        chance *= left[card - 1] / left.sum()
        left[card - 1] -= 1
    return chance, left


def _dealt_hands(game: CountedGame, chart: BestChart, row: Row, up: Value) -> tuple[float, Curve]:
    """Their chance, and that times the mean number of each value in them."""
    left = np.array(game.shoe.counts) - _ONE[up - 1]
    cards = np.zeros(len(Value))
    for low, high in two_card_hands(row):
        cards += left[low - 1] * (left[high - 1] - (low is high)) * (_ONE[low - 1] + _ONE[high - 1])
    chance = chart.deals(row)[up - 1]["played"]
    return chance, cards * chance * 2 / (cards.sum() or 1)


def _sum_depths(
    game: CountedGame, fit: Fit, in_play: list[InPlay], control: Control
) -> dict[InPlay, _Sums]:
    keys, terms = [], []
    for depth in depths(game, in_play):
        control.check()
        key, term = _terms_at(game, fit, np.array(in_play), depth)
        keys.append(key)
        terms.append(term)
    found, place = np.unique(np.concatenate(keys), return_inverse=True)
    summed = np.array([np.bincount(place, column) for column in np.concatenate(terms).T]).T
    sets, before, count = np.unravel_index(found, (len(in_play), len(COUNTS), len(COUNTS)))
    masks = (sets == number for number in range(len(in_play)))
    return {
        cards: _Sums(before[mask], count[mask], summed[mask])
        for cards, mask in zip(in_play, masks, strict=True)
    }


def _terms_at(
    game: CountedGame, fit: Fit, in_play: NDArray[np.int64], depth: Depth
) -> tuple[NDArray[np.intp], Curve]:
    """For each set of cards and sum that can come: its set and its two counts, and its terms."""
    classes, size = Classes.of(game), game.shoe.size
    sets, sums = np.nonzero(depth.chances)
    pool, running = size - in_play.sum(axis=1)[sets], game.start + depth.sums[sums]
    left = pool - depth.dealt
    before, count = (
        np.clip(game.count.rounded(*seen), -LARGEST_COUNT, LARGEST_COUNT).astype(int) - COUNTS.start
        for seen in (
            (running, size - depth.dealt),
            (running + (in_play @ classes.tags)[sets], left),
        )
    )
    shares = depth.shares[sets, sums]
    tilts = shares @ np.unique(fit.tags)
    along = fit.terms(tilts, 1 / np.maximum(left, _FEWEST_FOR_THE_SERIES) - 1 / pool)
    terms = np.hstack([along, shares, shares * fit.inside(tilts)[:, None]])
    key = np.ravel_multi_index((sets, before, count), (len(in_play), len(COUNTS), len(COUNTS)))
    return np.asarray(key), terms * depth.chances[sets, sums, None]


def _by_count(sums: _Sums, bets: Curve) -> Curve:
    terms = np.zeros((len(COUNTS), sums.terms.shape[1]))
    np.add.at(terms, sums.at_play, sums.terms * bets[sums.before, None])
    return terms


def _chance(terms: Curve) -> Curve:
    return np.asarray(terms[:, :TILTS].sum(axis=1))


def _trusted(terms: Curve, fit: Fit) -> NDArray[np.bool_]:
    chance, tilt = _chance(terms), terms[:, :TILTS] @ fit.tilts
    low, high = (_TRUSTED * end * chance for end in fit.tilts[[0, -1]])
    return np.asarray((chance > _RAREST) & (low <= tilt) & (tilt <= high))

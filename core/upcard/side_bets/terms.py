"""The evaluator: each line's chance as a sum of products, which holds for any shoe.

A product is the chance of drawing some cards in one order. Every order is as likely, so those known
by suit are drawn first, then those known by rank, then by value. A *draw* is one such factor.
"""

import math
import threading
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from functools import cached_property

import numpy as np
from cachetools import LRUCache, cached
from numpy.typing import NDArray

from upcard.blackjack.compiled.book import compiled
from upcard.blackjack.rules import Rules
from upcard.cards import Suit, Value
from upcard.errors import NoValueError
from upcard.side_bets.bets import Condition, Slot
from upcard.side_bets.outcomes import (
    LOST,
    STANDING_FOR,
    Grain,
    Outcomes,
    Places,
    finishes,
    outcomes,
)
from upcard.side_bets.unseen import CARDS, RANK_OF, VALUE_OF, Numbers, Unseen, by_rank, by_value

_NO_CARD = len(CARDS)
_NO_SHARE = -1
_DEALERS = (Slot.D1, Slot.D2, Slot.D3)
_MOST_TERMS = 200_000
_TOO_MANY_WAYS = "this bet can be won in too many ways: any three cards by suit would fit"
_TOO_MANY_WITH_DEALER = (
    "this bet can be won in too many ways: beside the dealer's finished hand, a few kinds of "
    "two-card hand would fit, such as pairs by rank or a blackjack"
)
# More than the cards in any product.
_PLACES = 32
_DRAW_SHAPE = (_NO_CARD + 1, len(Grain), _PLACES, _PLACES, _PLACES, _PLACES)
# So many products at once stay in the processor's cache.
_AT_ONCE = 2**14


@dataclass(frozen=True, kw_only=True)
class Terms:
    grains: tuple[Grain, ...]
    # How many orders of those cards count as one combination; None with the finished hand.
    alike_orders: int | None
    # The pips that the dealer may need, if the bet looks at the finished hand.
    dealer_pips: int
    # Whether any cards at all could make each line pay.
    can_pay: list[bool]
    # For each draw: its card and Grain; how many earlier ones had that card, rank and value; and
    # how many there were in all.
    draws: Places
    # The draws in each product, and the number of times that it counts for each line.
    products: Places
    weights: Numbers

    def chances(self, unseen: Unseen) -> Numbers:
        """By line and shoe. NaN where the cards could run out."""
        chances = _summed(self.products, self.weights, self._factors(unseen))
        return np.where(self._can_finish(unseen.values), np.clip(chances, 0, 1), math.nan)

    def edges_with(self, pays: Numbers) -> Callable[[Unseen], Numbers]:
        """For many shoes: products that differ only in their last draw are taken as one."""
        starts, start = np.unique(self.products[:, :-1], axis=0, return_inverse=True)
        lasts, last = np.unique(self.products[:, -1], return_inverse=True)
        returns = np.zeros((len(starts), len(lasts)))
        np.add.at(returns, (start.ravel(), last), (pays + 1) @ self.weights)
        endings, ending = np.unique(returns, axis=0, return_inverse=True)
        products = np.column_stack([starts, ending.ravel() + self.draws.shape[1]])

        def edges(unseen: Unseen) -> Numbers:
            factors = self._factors(unseen)
            factors = np.vstack([factors, endings @ factors[lasts]])
            (returned,) = _summed(products, np.ones((1, len(products))), factors)
            return np.where(self._can_finish(unseen.values), returned - 1, math.nan)

        return edges

    def _factors(self, unseen: Unseen) -> Numbers:
        """Each is the chance of the draw's value, times its rank's share, times its card's."""
        ranks, values = by_rank(unseen.copies), by_value(unseen.ranks)
        pools = (
            (unseen.copies, ranks[RANK_OF]),
            (unseen.ranks, values[VALUE_OF]),
            (unseen.values, np.broadcast_to(unseen.values.sum(axis=0), unseen.values.shape)),
        )
        factors = np.ones((self.draws.shape[1], unseen.values.shape[1]))
        for (some, out_of), (kinds, places) in zip(pools, self._shares, strict=True):
            kind, alike, gone = kinds
            shares = np.maximum(some[kind] - alike[:, None], 0)
            shares /= np.maximum(out_of[kind] - gone[:, None], 1)
            shares[kind == _NO_SHARE] = 1
            factors *= shares[places]
        return factors

    @cached_property
    def _shares(self) -> list[tuple[Places, Places]]:
        """For each Grain: the few distinct shares, and each draw's place among them."""
        card, grain, *earlier = self.draws
        rank = RANK_OF[card % _NO_CARD]
        found = []
        for level, kind in zip(Grain, (card, rank, VALUE_OF[rank]), strict=True):
            needed = (card != _NO_CARD) & (grain <= level)
            shares = np.where(needed, [kind, *earlier[level : level + 2]], _NO_SHARE)
            kinds, places = np.unique(shares, axis=1, return_inverse=True)
            found.append((kinds, places.ravel()))
        return found

    def _can_finish(self, values: Numbers) -> NDArray[np.bool_]:
        """Even if the bet's other cards are all tens."""
        pips = np.array(list(Value)) @ values - len(self.grains) * Value.TEN
        enough = values.sum(axis=0) >= max(len(self.grains), 1)
        return np.asarray(enough & (pips >= self.dealer_pips) if self.dealer_pips else enough)


def _summed(products: Places, weights: Numbers, factors: Numbers) -> Numbers:
    shoes = factors.shape[1]
    sums, step = np.zeros((len(weights), shoes)), max(_AT_ONCE // shoes, 1)
    for start in range(0, len(products), step):
        first, *later = products[start : start + step].T
        product = factors[first]
        for draws in later:
            product *= factors[draws]
        sums += weights[:, start : start + step] @ product
    return sums


@cached(
    LRUCache(64),
    # Games that differ in nothing of the dealer's draw share their terms.
    key=lambda conditions, rules: (conditions, compiled(rules).dealer),
    lock=threading.Lock(),
)
def compile_terms(conditions: tuple[Condition, ...], rules: Rules) -> Terms:
    found = outcomes(conditions, rules)
    grains = tuple(found.grains.values())
    blocks, size = [], 0
    # Counted as they come: all of them might not fit in memory.
    for block in _blocks(found, rules):
        blocks.append(block)
        if (size := size + len(block[0])) > _MOST_TERMS:
            raise NoValueError(_TOO_MANY_WITH_DEALER if found.dealer_tests else _TOO_MANY_WAYS)
    width = max((cards.shape[1] for cards, *_ in blocks), default=1)
    keys, weights = [np.zeros((0, width), np.intp)], [np.zeros((0, len(conditions)))]
    for cards, known, lines, times in blocks:
        padding = ((0, 0), (0, width - cards.shape[1]))
        keys.append(_draw_keys(np.pad(cards, padding, constant_values=_NO_CARD), known))
        weights.append((lines[:, None] == np.arange(len(conditions))) * times[:, None])
    draws, products = np.unique(np.concatenate(keys), return_inverse=True)
    paying = np.unique(found.lines)
    return Terms(
        grains=grains,
        alike_orders=None if found.dealer_tests else _alike_orders(found),
        dealer_pips=compiled(rules).dealer.highest_drawn + 1 if found.dealer_tests else 0,
        can_pay=[line in paying for line in range(len(conditions))],
        draws=np.array(np.unravel_index(draws, _DRAW_SHAPE)),
        products=products.reshape(-1, width),
        weights=np.ascontiguousarray(np.concatenate(weights).T, float),
    )


# Products' cards, the grains of their first cards, and each one's line and number of orders.
_Block = tuple[Places, tuple[Grain, ...], Places, Places]


def _blocks(found: Outcomes, rules: Rules) -> Iterator[_Block]:
    grains, slots = tuple(found.grains.values()), list(found.grains)
    if not found.dealer_tests:
        cards, lines, _, times = _grouped(found, found.lines[..., 0] != LOST, 0, [])
        yield cards, grains, lines, times
        return
    dealers = [slots.index(slot) for slot in _DEALERS if slot in slots]
    for kind in range(len(found.kinds)):
        paying = found.lines[..., kind]
        # Most hands of the player's change nothing. So count the usual line for all of them at
        # once, and then move each exception from it to its own.
        usual = LOST if dealers else int(np.bincount(paying.ravel() - LOST).argmax()) + LOST
        if usual != LOST:
            alone = (np.zeros((1, 0), np.intp), (), np.array([usual]), np.array([1]))
            yield _drawing_on(alone, found, kind, rules, ())
        cards, own, firsts, times = _grouped(found, paying != usual, kind, dealers)
        keys = firsts @ len(Value) ** np.arange(len(dealers))
        for key in np.unique(keys):
            rows = np.flatnonzero(keys == key)
            values = tuple(map(Value, firsts[rows[0]] + 1))
            moves = [(own[rows], times[rows])]
            moves += [(np.full(len(rows), usual), -times[rows])] * (usual != LOST)
            for move in moves:
                yield _drawing_on((cards[rows], grains, *move), found, kind, rules, values)


def _grouped(
    found: Outcomes, wanted: NDArray[np.bool_], kind: int, dealers: list[int]
) -> tuple[Places, Places, Places, Places]:
    """The distinct sets of cards, with their lines, the dealer's first values, and their orders."""
    grains = np.array(list(found.grains.values()), np.intp)
    cards = np.argwhere(wanted)
    for place, grain in enumerate(grains):
        cards[:, place] = STANDING_FOR[grain][cards[:, place]]
    firsts = VALUE_OF[cards[:, dealers] // len(Suit)]
    for grain in Grain:
        cards[:, grains == grain] = np.sort(cards[:, grains == grain], axis=1)
    rows = np.column_stack([found.lines[..., kind][wanted] - LOST, firsts, cards])
    # No number in a row is over 63, and no row has more than ten.
    keys = rows @ 64 ** np.arange(rows.shape[1])
    _, kept, times = np.unique(keys, return_index=True, return_counts=True)
    return cards[kept], rows[kept, 0] + LOST, firsts[kept], times


def _drawing_on(
    block: _Block, found: Outcomes, kind: int, rules: Rules, first: tuple[Value, ...]
) -> _Block:
    """Each product, followed by each way for the dealer to finish with a hand of this kind."""
    cards, grains, lines, times = block
    ends = [each for each in finishes(rules, first) if found.kind_of(each.hand) == kind]
    if len(ends) * len(cards) > _MOST_TERMS:
        raise NoValueError(_TOO_MANY_WITH_DEALER)
    drawn = np.full((len(ends), max((len(each.drawn) for each in ends), default=0)), _NO_CARD)
    for row, each in zip(drawn, ends, strict=True):
        row[: len(each.drawn)] = [(value - 1) * len(Suit) for value in each.drawn]
    return (
        np.hstack([cards.repeat(len(ends), axis=0), np.tile(drawn, (len(cards), 1))]),
        grains,
        lines.repeat(len(ends)),
        np.outer(times, [each.orders for each in ends]).ravel(),
    )


def _draw_keys(cards: Places, known: tuple[Grain, ...]) -> Places:
    grains = np.array([*known, *[Grain.VALUE] * (cards.shape[1] - len(known))])
    ranks = cards // len(Suit)
    earlier = np.tri(cards.shape[1], k=-1, dtype=bool)
    same = (
        ((each[:, :, None] == each[:, None]) & earlier).sum(axis=2) * (grains <= grain)
        for grain, each in zip(Grain, (cards, ranks, np.minimum(ranks, Value.TEN - 1)), strict=True)
    )
    parts = np.broadcast_arrays(cards, grains, *same, np.arange(cards.shape[1]))
    blank = np.ravel_multi_index((_NO_CARD, 0, 0, 0, 0, 0), _DRAW_SHAPE)
    return np.where(cards == _NO_CARD, blank, np.ravel_multi_index(parts, _DRAW_SHAPE))


def _alike_orders(found: Outcomes) -> int:
    """Cards that can change places without changing any line are counted in no order."""
    groups: list[list[int]] = []
    for axis in range(len(found.grains)):
        alike = (
            it for it in groups if np.array_equal(found.lines, found.lines.swapaxes(it[0], axis))
        )
        if group := next(alike, None):
            group.append(axis)
        else:
            groups.append([axis])
    return math.prod(math.factorial(len(group)) for group in groups)

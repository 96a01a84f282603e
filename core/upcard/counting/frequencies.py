"""The exact chance of each running count at each depth, and the cards that it leaves on average.

Cards with one tag are one *class*. Deal each card with the same chance, and the generating
function for the number dealt and their tags is a product over the classes. The chances are its
coefficients, which a discrete Fourier transform reads off for a shoe of any size.
"""

import math
from collections.abc import Iterator, Sequence
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from upcard.counting.game import CountedGame

Curve = NDArray[np.float64]

# Every depth is taken, or else this many that are evenly spread.
_MOST_DEPTHS = 64
# A decision leaves the dealer at least so many cards.
_FEWEST_LEFT = 4
# In standard deviations: past this, chances are lost in rounding.
_REACH = 8
# A frequency is left out if its term is sure to be under e to the minus this.
_FAINT = 45
# Where a standard deviation is more than so many steps of the count, some steps are skipped.
_FINEST = 24
_LEAST_CHANCE = 1e-12
# The transform is slow for a length with a large prime factor.
_QUICK_LENGTH = 16


class Classes(NamedTuple):
    # Lowest tag first.
    tags: Curve
    sizes: NDArray[np.int64]
    # For each value.
    class_of: NDArray[np.intp]

    @classmethod
    def of(cls, game: CountedGame) -> "Classes":
        tags, class_of = np.unique(game.count.tags, return_inverse=True)
        return cls(tags, np.bincount(class_of, game.shoe.counts).astype(np.int64), class_of)


class Depth(NamedTuple):
    """What may have been dealt before a round, given each of several sets of cards in play."""

    dealt: int
    # The sums of those cards' tags.
    sums: Curve
    # By set and sum; they add up to this depth's share of the rounds.
    chances: Curve
    # By set, sum and class: the mean share of the cards left.
    shares: Curve


def depths(game: CountedGame, in_play: Sequence[Sequence[int]]) -> Iterator[Depth]:
    """`in_play` has the number of each class in each set. Rounds start evenly up to the cut."""
    classes, removed = Classes.of(game), np.array(in_play)
    end = max(min(game.cut, game.shoe.size - removed.sum(axis=1).max() - _FEWEST_LEFT), 1)
    taken = min(end, _MOST_DEPTHS)
    for place in range(taken):
        depth = _at_depth(classes, removed, int((place + 0.5) * end / taken), place)
        yield depth._replace(chances=depth.chances / taken)


def _at_depth(classes: Classes, removed: NDArray[np.int64], dealt: int, offset: int) -> Depth:
    sizes, size = classes.sizes, int(classes.sizes.sum())
    halves = np.rint(2 * (classes.tags - classes.tags[0])).astype(int)
    step = math.gcd(*halves)
    steps = halves // step
    # Any chance gives the same coefficients. This one makes them large, and is never a half.
    chance = (dealt + 0.3) / size
    variance = chance * (1 - chance)
    mean = steps @ sizes / size
    spread = math.sqrt(variance * (steps - mean) ** 2 @ sizes)
    reach = _REACH * spread + (1 + removed.sum(axis=1).max()) * steps[-1]
    lowest = max(math.floor(dealt * mean - reach), 0)
    end = min(math.ceil(dealt * mean + reach), dealt * steps[-1]) + 1
    period = math.ceil((end - lowest) / _QUICK_LENGTH) * _QUICK_LENGTH

    by_tags = np.arange(period // 2 + 1) * math.tau / period
    turns = np.exp(1j * np.outer(by_tags, steps))
    kept = variance * (size - abs(turns @ sizes)) < _FAINT
    numbers = min(math.ceil((_REACH + 1) * math.sqrt(variance * size)) + 20, size + 1)
    by_number = np.arange(numbers) * math.tau / numbers
    nearest = (np.exp(1j * by_number)[:, None] * (turns[kept] @ sizes)).real.max(axis=1)
    by_number = by_number[variance * (size - nearest) < _FAINT]
    # By the two frequencies, then by class.
    factors = 1 - chance + chance * np.exp(1j * by_number)[:, None] * turns[kept, None, :]
    left = sizes - removed
    whole = np.exp(np.log(factors) @ sizes - 1j * dealt * by_number)
    # Dividing by a class's factor takes one of its cards out of the shoe.
    inverses = np.ascontiguousarray(np.moveaxis(1 / factors, -1, 0))
    terms = np.tile(whole, (len(removed), 1, 1))
    for term, cards in zip(terms, removed, strict=True):
        for card in np.repeat(np.arange(len(sizes)), cards):
            term *= inverses[card]
    # As they are, then with one card of each class known not to have been dealt.
    held_back = np.concatenate([np.ones_like(factors[..., :1]), (1 - chance) / factors], axis=-1)
    spectrum = np.zeros((len(by_tags), len(removed), len(sizes) + 1), complex)
    spectrum[kept] = terms.transpose(1, 0, 2) @ held_back

    stride = max(int(spread / _FINEST), 1)
    sums = np.arange(lowest + offset % stride, end, stride)
    ways = np.fft.irfft(spectrum.conj().transpose(1, 2, 0), period)[..., sums % period]
    ways = ways.transpose(0, 2, 1) / ways[:, 0].sum(axis=1)[:, None, None]
    met = ways[..., 0] > _LEAST_CHANCE
    unseen = ways[..., 1:] * left[:, None] / np.where(met, ways[..., 0], 1)[..., None]
    return Depth(
        dealt,
        dealt * classes.tags[0] + sums * step / 2,
        ways[..., 0] * met,
        unseen / (left.sum(axis=1) - dealt)[:, None, None],
    )

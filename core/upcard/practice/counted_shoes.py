"""A shoe, part dealt, that is typical of a count."""

from itertools import permutations
from random import Random

from upcard.cards import Value
from upcard.counting.count import Count
from upcard.counting.game import CountedGame
from upcard.shoe import Shoe

_DEPTHS = 16
# Enough that the hand can nearly always be finished.
_FEWEST_LEFT = 24


def shoe_at(game: CountedGame, full: Shoe, wanted: int, chance: Random) -> Shoe | None:
    """What is left of `full` at that whole count, if some depth can have it."""
    size, count = full.size, game.count
    fewest = max(min(size - game.cut, size // 2), _FEWEST_LEFT)
    depths = range(fewest, max(size * 7 // 8, fewest) + 1)
    sizes = chance.sample(depths, min(_DEPTHS, len(depths)))
    if not count.balanced:
        # Such a count climbs through the shoe, so each number has its usual depth.
        drift = count.tags_of(full.counts) / size
        sizes.sort(key=lambda left: abs(count.pivot - drift * left - wanted))
    for left in sizes:
        step = 1 / float(count.true(1, left)) if count.balanced else 1
        halves = range(int(2 * step * (wanted - 1)) - 1, int(2 * step * (wanted + 1)) + 2)
        if fitting := [it / 2 for it in halves if count.whole(it / 2, left) == wanted]:
            shoe = _tilted(full, left, count, sum(fitting) / len(fitting))
            if count.whole(count.running(shoe), shoe.size) == wanted:
                return shoe
    return None


def _tilted(full: Shoe, size: int, count: Count, running: float) -> Shoe:
    """From an even shoe, swap one card at a time, straying as little as will move the count."""
    even = [each * size / full.size for each in full.counts]
    left, places = [int(each) for each in even], range(len(Value))
    for place in sorted(places, key=lambda it: left[it] - even[it])[: size - sum(left)]:
        left[place] += 1

    def strays(place: int, by: int) -> float:
        return (2 * by * (left[place] - even[place]) + 1) / even[place]

    while True:
        gap = running - count.pivot + count.tags_of(left)
        swaps = [
            ((strays(out, -1) + strays(back, 1)) / abs(moved), out, back)
            for out, back in permutations(places, 2)
            if left[out] and left[back] < full.counts[back]
            if abs(gap - (moved := count.tags[out] - count.tags[back])) < abs(gap)
        ]
        if not swaps:
            return Shoe.from_counts(left)
        _, out, back = min(swaps)
        left[out] -= 1
        left[back] += 1

"""How a split's net win is spread. All figures are joint with the up card, and leave out a
blackjack that ignores the play."""

import math
from collections import Counter
from collections.abc import Iterator
from itertools import combinations
from typing import NamedTuple

import numpy as np
from numpy.polynomial import polynomial
from numpy.typing import NDArray

from upcard.blackjack._kernel.memory import Memory
from upcard.blackjack._kernel.two_hands import PARTS, Ends, joint_chances, split_ends
from upcard.blackjack.compiled.book import CompiledRules, compiled
from upcard.blackjack.perfect import SplitHands
from upcard.blackjack.rules import rulebook
from upcard.blackjack.rules.hands import Ending
from upcard.cards import Value

Table = NDArray[np.float64]


class Spread(NamedTuple):
    mean_square: float
    # The chance of each net win; None with more than two hands that are not played perfectly.
    chances: Counter[float] | None

    @classmethod
    def of(cls, nets: Table, chances: Table) -> "Spread":
        """The two have one shape."""
        distinct, place = np.unique(nets, return_inverse=True)
        summed = np.bincount(place.ravel(), chances.ravel())
        return cls(
            float(distinct**2 @ summed),
            Counter(dict(zip(distinct.tolist(), summed.tolist(), strict=True))),
        )


def by_ending(game: CompiledRules, up: Value, parts: Table) -> Table:
    """Chances by the dealer's parts, as chances by `game.endings` and then a bust."""
    endings = parts[..., 1 : len(game.endings) + 1]
    bust = parts[..., :1] - endings.sum(axis=-1, keepdims=True)
    chances = np.concatenate([endings, bust], axis=-1)
    if rulebook.blackjack_ignores_play(game.rules, up):
        chances[..., game.endings.index(Ending.BLACKJACK)] = 0
    return chances


def nets_by_ending(game: CompiledRules, kind: int) -> tuple[float, ...]:
    return tuple(float(game.kinds[kind].outcome(each).net) for each in (*game.endings, Ending.BUST))


class _Hands(NamedTuple):
    """One half's groups, with each whole turned into the plain busts that remain of it."""

    ends: Ends
    to_busts: Table
    nets: Table
    unmatched: NDArray[np.bool_]


def fixed_spread(split: SplitHands, memories: tuple[Memory, Memory]) -> Spread:
    """With `cdp1` or `cdz`. The square of a sum needs only two hands at a time, and the other
    hands enter through moments, as they do for the mean (see split.pyx)."""
    game, pair = compiled(split.rules), split.hand.cards[0]
    roots = game.kinds.number_of(split.hand), game.kinds.halves[pair][1]
    question = split.counts, split.up - 1, pair - 1
    resplits = min(split.resplits, split.counts[pair - 1] - (pair is split.up))
    limit, *ends = split_ends(
        memories[0], memories[1], game.pays(), *question, roots[0], resplits + 2, game.paid_alike
    )
    kept, added = (_hands(game, each, root) for each, root in zip(ends, roots, strict=True))

    def joint(first: _Hands, second: _Hands) -> Table:
        moments = 2 * limit - 3
        data = joint_chances(memories[0], game.book, *question, moments, first.ends, second.ends)
        parts = np.frombuffer(data).reshape(moments, len(first.nets), len(second.nets), PARTS)
        if first.ends is second.ends:
            parts = parts + parts.swapaxes(1, 2)
        by_first = np.einsum("ag,kghe->kahe", first.to_busts, by_ending(game, split.up, parts))
        return np.asarray(np.einsum("bh,kahe->kabe", second.to_busts, by_first))

    with_kept = joint(kept, added)
    if limit == 2:
        return Spread.of(kept.nets[:, None] + added.nets[None], with_kept[0])
    among_added = with_kept if kept.ends is added.ends else joint(added, added)
    squares = []
    for matches, misses in _second_cards(limit):
        for one, other in combinations(range(matches + 2), 2):
            first, table = (added, among_added) if one else (kept, with_kept)
            others_missed = misses - (one < misses) - (other < misses)
            weights = np.concatenate(
                [np.zeros(matches), polynomial.polypow([1, -1], others_missed)]
            )
            chances = np.tensordot(weights, table[: len(weights)], 1)
            chances *= (first.unmatched | (one >= misses))[:, None, None]
            chances *= (added.unmatched | (other >= misses))[None, :, None]
            mine, theirs = first.nets[:, None], added.nets[None]
            # Each hand's own square is taken once, beside the first hand.
            own = (one == 0) * theirs**2 + (other == 1) * mine**2
            squares.append(float((chances * (2 * mine * theirs + own)).sum()))
    return Spread(math.fsum(squares), None)


def _hands(game: CompiledRules, ends: Ends, root: int) -> _Hands:
    matched = np.array([each for each, _ in ends.groups])
    is_whole = np.array([kind is None for _, kind in ends.groups])
    within = is_whole[:, None] & ~is_whole & (matched[:, None] == matched)
    kinds = [game.kinds[root].bust if kind is None else kind for _, kind in ends.groups]
    nets = np.array([nets_by_ending(game, kind) for kind in kinds])
    return _Hands(ends, np.eye(len(kinds)) - within, nets, ~matched)


def _second_cards(limit: int, matches: int = 0, misses: int = 0) -> Iterator[tuple[int, int]]:
    """Each way for second cards to match the pair or miss, until no resplit can follow."""
    if misses < matches + 2 < limit:
        yield from _second_cards(limit, matches + 1, misses)
        yield from _second_cards(limit, matches, misses + 1)
    else:
        yield matches, misses

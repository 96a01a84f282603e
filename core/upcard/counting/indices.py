"""The count at which each play changes, and what knowing it is worth."""

import threading
from collections.abc import Iterable
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np
from cachetools import LRUCache, cached

from upcard.blackjack.strategy.rows import Section
from upcard.cards import Value
from upcard.checks import whole_number
from upcard.control import Control
from upcard.counting.count import COUNTS
from upcard.counting.deviations import Deviations, Index
from upcard.counting.frequencies import Frequencies
from upcard.counting.gains import Curve, Decision, Gain, tilt_off_the_top, value_gains
from upcard.counting.game import CountedGame
from upcard.counting.limits import ALL_INDICES, MOST_INDICES, RANKING_SPREAD

INSURE = "insure"
ANY_HAND = "any"
# Indices are ranked for a counter who bets a unit for each quarter percent of edge.
_EDGE_A_UNIT = 0.0025
# In bets a round: one bet in a million rounds.
_LEAST_WORTH = 1e-6
_CACHED_LISTS = 32


@dataclass(frozen=True, slots=True, kw_only=True)
class IndexPlay:
    """Take `action` at or above `count` and not below it; or the reverse, if not `at_or_above`."""

    # As in "16", "soft 18", "T,T", "14 (up to 3 cards)" or "14 (4+ cards)"; "any" for insurance.
    hand: str
    up: str
    # "stand", "double", "split", "surrender" or "insure".
    action: str
    count: int
    at_or_above: bool
    # Estimates of what it adds to the win, in units a round: spreading 1 to 8, and betting flat.
    worth: float
    flat_worth: float


class Ranked(NamedTuple):
    """An index as it is found and played. `IndexPlay` is how it is shown."""

    # None for insurance.
    decision: Decision | None
    at: int
    at_or_above: bool
    worth: float
    flat_worth: float

    @property
    def play(self) -> IndexPlay:
        decision = self.decision
        return IndexPlay(
            hand=_hand_name(decision) if decision else ANY_HAND,
            up=(decision.up if decision else Value.ACE).symbol,
            action=decision.action.value if decision else INSURE,
            count=self.at,
            at_or_above=self.at_or_above,
            worth=self.worth,
            flat_worth=self.flat_worth,
        )


def find_indices(game: CountedGame, control: Control, threads: int | None) -> tuple[IndexPlay, ...]:
    """Most valuable first."""
    return tuple(ranked.play for ranked in rank_indices(game, control, threads))


@cached(LRUCache(_CACHED_LISTS), key=lambda game, *_: game, lock=threading.Lock())
def rank_indices(game: CountedGame, control: Control, threads: int | None) -> tuple[Ranked, ...]:
    """Most valuable first."""
    gains = value_gains(game, control, threads)
    frequencies = Frequencies(game, control)
    # With a shuffle after every round there is no count to bet on.
    bets = np.clip(gains.edge / _EDGE_A_UNIT, 1, RANKING_SPREAD if game.cut else 1)
    found = []
    for decision, gain in (*gains.plays.items(), (None, gains.insurance)):
        control.check()
        chances = frequencies.around(tilt_off_the_top(game, gain.cards))
        if ranked := _best_index(decision, gain, chances, bets):
            found.append(ranked)
    return tuple(sorted(found, key=lambda ranked: -ranked.worth))


def _best_index(
    decision: Decision | None, gain: Gain, chances: Curve, bets: Curve
) -> Ranked | None:
    """The one place and direction to divide the counts that gains most, if any gains enough."""
    by_count = gain.chance * (chances @ gain.curve)
    below = np.concatenate([[0], np.cumsum(by_count)])
    total = below[-1]
    at_or_above = bool(total - below.min() >= below.max())
    taken = total - below if at_or_above else below
    place = int(taken.argmax())
    if taken[place] - max(total, 0) < _LEAST_WORTH:
        return None
    takes = (np.arange(len(COUNTS)) >= place) == at_or_above
    change = gain.chance * ((takes.astype(float) - gain.charted) @ chances) * gain.curve
    return Ranked(decision, COUNTS[place], at_or_above, float(change @ bets), float(change.sum()))


def _hand_name(decision: Decision) -> str:
    row, limit = decision.row, decision.limit
    name = f"soft {row.name}" if row.section is Section.SOFT else row.name
    if not limit or row.section is Section.PAIRS:
        return name
    if decision.longer:
        return f"{name} ({limit}+ cards)"
    return f"{name} ({'up to ' if limit > 3 else ''}{limit - 1} cards)"


def deviations_of(indices: Iterable[Ranked]) -> Deviations:
    plays, insurance = [], range(0)
    for decision, at, at_or_above, *_ in indices:
        if decision:
            row, up, action, _, longer = decision
            plays.append(Index(row, up, action, at, at_or_above, longer))
        else:
            insurance = range(at, COUNTS.stop) if at_or_above else range(COUNTS.start, at)
    return Deviations(tuple(plays), insurance)


def best_deviations(
    game: CountedGame, how_many: int | str, control: Control, threads: int | None = None
) -> Deviations:
    """The most valuable indices, or all of them if there are fewer."""
    wanted = MOST_INDICES if isinstance(how_many, str) and how_many == ALL_INDICES else how_many
    kept = whole_number(wanted, f'indices, unless it is "{ALL_INDICES}",', 0, MOST_INDICES)
    if not kept:
        return Deviations()
    return deviations_of(rank_indices(game, control, threads)[:kept])

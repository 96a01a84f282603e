"""The count at which each play changes, and what knowing it is worth."""

import threading
from collections.abc import Iterable
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np
from cachetools import LRUCache, cached

from upcard.blackjack.rules.hands import Action
from upcard.blackjack.strategy.rows import ROWS, Row, Section
from upcard.cards import Value
from upcard.checks import whole_number
from upcard.control import Control
from upcard.counting.count import COUNTS
from upcard.counting.deviations import Deviations, Index
from upcard.counting.frequencies import Frequencies
from upcard.counting.gains import Curve, Gain, tilt_off_the_top, value_gains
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

    # As in "16", "soft 18" or "T,T"; "any" for insurance.
    hand: str
    up: str
    # "stand", "double", "split", "surrender" or "insure".
    action: str
    count: int
    at_or_above: bool
    # Estimates of what it adds to the win, in units a round: spreading 1 to 8, and betting flat.
    worth: float
    flat_worth: float


class _Threshold(NamedTuple):
    at: int
    at_or_above: bool
    worth: float
    flat_worth: float


@cached(LRUCache(_CACHED_LISTS), key=lambda game, *_: game, lock=threading.Lock())
def find_indices(game: CountedGame, control: Control, threads: int | None) -> tuple[IndexPlay, ...]:
    """Most valuable first."""
    gains = value_gains(game, control, threads)
    frequencies = Frequencies(game, control)
    # With a shuffle after every round there is no count to bet on.
    bets = np.clip(gains.edge / _EDGE_A_UNIT, 1, RANKING_SPREAD if game.cut else 1)
    named = {
        (hand_name(row), up, action.value): gain for (row, up, action), gain in gains.plays.items()
    }
    named[ANY_HAND, Value.ACE, INSURE] = gains.insurance
    found = []
    for (hand, up, action), gain in named.items():
        control.check()
        chances = frequencies.around(tilt_off_the_top(game.decks, game.count, gain.cards))
        if threshold := _threshold(gain, chances, bets):
            found.append(
                IndexPlay(
                    hand=hand,
                    up=up.symbol,
                    action=action,
                    count=threshold.at,
                    at_or_above=threshold.at_or_above,
                    worth=threshold.worth,
                    flat_worth=threshold.flat_worth,
                )
            )
    return tuple(sorted(found, key=lambda play: -play.worth))


def _threshold(gain: Gain, chances: Curve, bets: Curve) -> _Threshold | None:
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
    return _Threshold(COUNTS[place], at_or_above, float(change @ bets), float(change.sum()))


def hand_name(row: Row) -> str:
    return f"soft {row.name}" if row.section is Section.SOFT else row.name


def deviations_of(plays: Iterable[IndexPlay]) -> Deviations:
    rows = {hand_name(row): row for row in ROWS}
    ups = {up.symbol: up for up in Value}
    indices, insurance = [], range(0)
    for play in plays:
        if play.action != INSURE:
            cell = rows[play.hand], ups[play.up]
            indices.append(Index(*cell, Action(play.action), play.count, play.at_or_above))
        elif play.at_or_above:
            insurance = range(play.count, COUNTS.stop)
        else:
            insurance = range(COUNTS.start, play.count)
    return Deviations(tuple(indices), insurance)


def best_deviations(
    game: CountedGame, how_many: int | str, control: Control, threads: int | None = None
) -> Deviations:
    """The most valuable indices, or all of them if there are fewer."""
    wanted = MOST_INDICES if isinstance(how_many, str) and how_many == ALL_INDICES else how_many
    kept = whole_number(wanted, f'indices, unless it is "{ALL_INDICES}",', 0, MOST_INDICES)
    if not kept:
        return Deviations()
    return deviations_of(find_indices(game, control, threads)[:kept])

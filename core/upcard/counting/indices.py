"""The count at which each play changes, and the set that a counter has chosen among them."""

import threading
from collections.abc import Iterator
from dataclasses import dataclass, replace
from typing import NamedTuple

import numpy as np
from cachetools import LRUCache, cached
from numpy.typing import NDArray

from upcard.blackjack.compiled.book import MOVES
from upcard.blackjack.rules.hands import Action
from upcard.blackjack.strategy.own import OwnChart, Place
from upcard.blackjack.strategy.played import played_strategy
from upcard.blackjack.strategy.plays import Strategy
from upcard.checks import whole_number
from upcard.control import Control
from upcard.counting.count import CARDS_IN_A_DECK, COUNTS, Count
from upcard.counting.deviations import INDEXED, Decision, Index, IndexSet
from upcard.counting.frequencies import Curve
from upcard.counting.gains import Gains, Valued, value_gains
from upcard.counting.game import CountedGame
from upcard.counting.illustrious import ILLUSTRIOUS, PUBLISHED
from upcard.counting.index_plays import IndexPlay, index_plays
from upcard.counting.limits import ALL_INDICES, MOST_INDICES, RANKING_SPREAD
from upcard.counting.ramp import Ramp
from upcard.counting.wording import count_title
from upcard.counting.worth import Worth, family
from upcard.errors import InputError

# The most valuable so many, "all", "illustrious-18", or a set.
WantedIndices = int | str | IndexSet

# Indices are ranked for a counter who bets a unit for each quarter percent of edge.
_EDGE_A_UNIT = 0.0025
# A hand that would rather surrender, split or double may not be allowed to, having been split.
_SHARE_NOT_ALLOWED = 0.01
_CACHED_LISTS = 32
_FLAT = np.ones(len(COUNTS))
_BEST_FIRST = [MOVES.index(action) for action in (*INDEXED, Action.HIT)]


@dataclass(frozen=True, slots=True)
class Ranked:
    index: Index
    # In units a round: spreading 1 to RANKING_SPREAD, and betting flat.
    worth: float
    flat_worth: float


@dataclass(frozen=True, slots=True)
class IndexLine:
    """One decision, as a list of indices shows it. `play.worth` is what using it adds."""

    index: Index
    play: IndexPlay
    used: bool
    # The index that Upcard finds for it, if it finds one.
    found: Index | None


class SetWorth(NamedTuple):
    """Each gain is over the chart alone, in the bets' money a round."""

    chosen: IndexSet
    # Those that Upcard finds, most valuable first, then any others in the set.
    lines: tuple[IndexLine, ...]
    gain: float
    # Of the most valuable indices, as many as the set has; and of every index.
    gain_of_as_many: float
    gain_of_all: float


def find_indices(game: CountedGame, control: Control, threads: int | None) -> tuple[IndexPlay, ...]:
    """Most valuable first."""
    ranked = rank_indices(game, control, threads)
    every = IndexSet(tuple(each.index for each in ranked))
    plays = index_plays(every, played_strategy(game.shoe, game.rules), game.rules)
    return tuple(
        replace(play, worth=each.worth, flat_worth=each.flat_worth)
        for each, play in zip(ranked, plays, strict=True)
    )


@cached(LRUCache(_CACHED_LISTS), key=lambda game, *_: game, lock=threading.Lock())
def rank_indices(game: CountedGame, control: Control, threads: int | None) -> tuple[Ranked, ...]:
    """Most valuable first. Each worth is on top of those before it in its cell, so they add up."""
    gains, chart = value_gains(game, control, threads), played_strategy(game.shoe, game.rules)
    flat = gains.valued(_FLAT)
    worths = [Worth(valued, chart) for valued in (gains.valued(_ranking_bets(game, gains)), flat)]
    ranked: list[Ranked] = []
    families: dict[Place | None, list[Index]] = {}
    for index in _every_index(gains, flat, chart):
        control.check()
        earlier = families.setdefault(family(index.decision), [])
        ranked.append(Ranked(index, *(worth.added(index, earlier) for worth in worths)))
        earlier.append(index)
    return tuple(sorted(ranked, key=lambda each: -each.worth))


def chosen_indices(
    game: CountedGame, wanted: WantedIndices, control: Control, threads: int | None = None
) -> IndexSet:
    """The set that is played in this game."""
    tags = game.count.tags
    if isinstance(wanted, IndexSet):
        if wanted.tags not in (None, tags):
            made_for = count_title(Count(wanted.tags or tags))
            raise InputError(f'the indices "{wanted.name}" are for other tags ({made_for})')
        return wanted
    if isinstance(wanted, str) and wanted == ILLUSTRIOUS:
        return _illustrious(game, control, threads)
    number = MOST_INDICES if isinstance(wanted, str) and wanted == ALL_INDICES else wanted
    kept = whole_number(number, f'indices, unless it is "{ALL_INDICES}",', 0, MOST_INDICES)
    ranked = rank_indices(game, control, threads)[:kept] if kept else ()
    return IndexSet(tuple(each.index for each in ranked), tags=tags)


def value_set(
    game: CountedGame,
    wanted: WantedIndices,
    control: Control,
    ramp: Ramp | None = None,
    own: OwnChart | None = None,
) -> SetWorth:
    """Without a `ramp`, for the bets that the indices are ranked by."""
    chosen, gains = chosen_indices(game, wanted, control), value_gains(game, control)
    found = {each.index.decision: each.index for each in rank_indices(game, control, None)}
    used = {index.decision: index for index in chosen.indices}
    bets = np.array([*map(ramp.bet, COUNTS)]) if ramp else _ranking_bets(game, gains)
    chart = played_strategy(game.shoe, game.rules, own)
    worth, flat = (Worth(gains.valued(each), chart) for each in (bets, _FLAT))
    listed = tuple((found | used).values())
    lines = []
    for index, play in zip(listed, index_plays(chosen, chart, game.rules, listed), strict=True):
        control.check()
        added, flat_added = (each.added(index, chosen.indices) for each in (worth, flat))
        play = replace(play, worth=added, flat_worth=flat_added)
        lines.append(IndexLine(index, play, index.decision in used, found.get(index.decision)))
    best = list(found.values())
    return SetWorth(
        chosen,
        tuple(lines),
        worth.of(chosen.indices),
        worth.of(best[: len(chosen.open_in(game.rules).indices)]),
        worth.of(best),
    )


def _illustrious(game: CountedGame, control: Control, threads: int | None) -> IndexSet:
    """The published numbers are Hi-Lo's, with full decks. Otherwise the plays take their own."""
    published = PUBLISHED.open_in(game.rules)
    if published.tags == game.count.tags and game.deck.size == CARDS_IN_A_DECK:
        return published
    found = chosen_indices(game, ALL_INDICES, control, threads)
    own = (found.find(index.decision) for index in published.indices)
    return IndexSet(tuple(filter(None, own)), published.name, game.count.tags)


def _ranking_bets(game: CountedGame, gains: Gains) -> Curve:
    # With a shuffle after every round there is no count to bet on.
    return np.clip(np.nan_to_num(gains.edge) / _EDGE_A_UNIT, 1, RANKING_SPREAD if game.cut else 1)


def _every_index(gains: Gains, flat: Valued, chart: Strategy) -> Iterator[Index]:
    """Totals before pairs, and in a cell the action that is chosen first."""
    if index := _dividing(None, flat.insurance):
        yield index
    for place, values in flat.cells.items():
        yield from _indices_in(place, values[..., _BEST_FIRST], gains.trusted[place], chart)


def _indices_in(
    place: Place, values: Curve, trusted: NDArray[np.bool_], chart: Strategy
) -> Iterator[Index]:
    """`values` is by number of cards, count, and each of INDEXED and then hitting."""
    cards = np.arange(len(values)) + 2
    for rank, action in enumerate(INDEXED):
        best_later = np.fmax.reduce(values[..., rank + 1 :], axis=-1)
        leads = np.nan_to_num(values[..., rank] - best_later) * trusted
        best_earlier = np.fmax.reduce(values[..., :rank], axis=-1, initial=-np.inf)
        decides = ~(best_earlier > np.fmax(values[..., rank], best_later)) & (leads != 0)
        leads *= np.where(decides, 1, _SHARE_NOT_ALLOWED)
        limit = Decision(*place, action).limit(chart) or cards[-1] + 1
        for longer, sizes in ((False, cards < limit), (True, cards >= limit)):
            index = _dividing(Decision(*place, action, longer), leads[sizes].sum(axis=0))
            charted = action in chart.plays[place].actions and not longer
            met = np.array(COUNTS)[decides[sizes].any(axis=0)]
            if index and any(index.takes(count) != charted for count in met):
                yield index


def _dividing(decision: Decision | None, gains: Curve) -> Index | None:
    """The one place and direction to divide the counts that gains most, if any division gains."""
    met = np.flatnonzero(gains)
    if len(met) < 2:
        return None
    below, above = np.cumsum(gains[met])[:-1], np.cumsum(gains[met][::-1])[-2::-1]
    # What each division gains over the better of always and never.
    rising, falling = np.minimum(-below, above), np.minimum(below, -above)
    at_or_above = bool(rising.max() >= falling.max())
    best = rising if at_or_above else falling
    if best.max() <= 0:
        return None
    return Index(decision, COUNTS[met[best.argmax() + 1]], at_or_above)

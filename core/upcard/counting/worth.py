"""What indices add to the win, from the values in gains.py."""

from collections.abc import Iterable
from itertools import pairwise

import numpy as np

from upcard.blackjack.compiled.book import MOVES
from upcard.blackjack.rules.hands import Action
from upcard.blackjack.strategy.instructions import total_row
from upcard.blackjack.strategy.own import Place
from upcard.blackjack.strategy.plays import Strategy
from upcard.counting.count import COUNTS
from upcard.counting.deviations import Decision, Index, IndexSet, play_at
from upcard.counting.gains import Valued

_PLACE = {action: place for place, action in enumerate(MOVES)}


class Worth:
    """For one chart and one way of betting, in those bets' money a round."""

    def __init__(self, valued: Valued, chart: Strategy) -> None:
        self._valued, self._chart = valued, chart

    def of(self, indices: Iterable[Index]) -> float:
        """Over the chart alone."""
        chosen = IndexSet(tuple(indices))
        insured = self._valued.insurance[[count - COUNTS.start for count in chosen.insurance]]
        cells = chosen.by_cell(self._chart).items()
        return float(insured.sum()) + sum(self._in_cell(*cell) for cell in cells)

    def added(self, index: Index, others: Iterable[Index]) -> float:
        """What it adds to the others, in place of any that they have for its decision."""
        own = family(index.decision)
        kin = [it for it in others if it.decision != index.decision and family(it.decision) == own]
        return self.of([*kin, index]) - self.of(kin)

    def _in_cell(self, place: Place, indices: list[tuple[Decision, Index]]) -> float:
        charted, gain = self._chart.plays[place], 0.0
        changes = sorted({COUNTS.start, COUNTS.stop, *(index.at for _, index in indices)})
        for start, end in pairwise(changes):
            play = play_at(charted, indices, start)
            if play == charted:
                continue
            sums = self._valued.cells[place][:, start - COUNTS.start : end - COUNTS.start].sum(1)
            for cards, values in enumerate(sums, 2):
                if not np.isnan(values[_PLACE[Action.STAND]]):
                    with_it, without = (
                        next(it for it in each if not np.isnan(it))
                        for each in (
                            values[[_PLACE[action] for action in one.with_cards(cards)]]
                            for one in (play, charted)
                        )
                    )
                    gain += float(with_it - without)
        return gain


def family(decision: Decision | None) -> Place | None:
    """Indices bear on each other only within a total's cell and its pair's."""
    return decision and (total_row(decision.row), decision.up)

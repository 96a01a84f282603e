"""The strategy chart for a shoe: by total, by two-card hand, and where the two differ."""

import math
import time
from collections.abc import Iterator
from dataclasses import dataclass, field
from itertools import combinations_with_replacement
from typing import TYPE_CHECKING

from upcard.blackjack.actions import TIE, best_action
from upcard.blackjack.round import solve_round
from upcard.blackjack.rules import Rules, SplitStrategy
from upcard.blackjack.rules.game import check_game
from upcard.blackjack.rules.hands import Action
from upcard.blackjack.rules.rulebook import dealer_peeks, surrenders_early
from upcard.blackjack.strategy import CHART_ORDER, ROWS, Play, Section, Strategy, open_chart
from upcard.cards import Rank, Value
from upcard.control import Control
from upcard.shoe import Shoe
from upcard.threads import thread_count

if TYPE_CHECKING:
    from upcard.blackjack._kernel.chart import Returns
    from upcard.blackjack._kernel.whole_round import Shares

LETTERS = {
    Action.STAND: "S",
    Action.HIT: "H",
    Action.DOUBLE: "D",
    Action.SPLIT: "P",
    Action.SURRENDER: "R",
}

# Higher card first, an ace being highest.
TWO_CARD_HANDS = tuple(
    (Rank(high), Rank(low)) for low, high in combinations_with_replacement(CHART_ORDER, 2)
)


@dataclass(frozen=True, slots=True, kw_only=True)
class Cell:
    action: Action
    # What to do when a double or a surrender is not allowed.
    otherwise: Action | None
    # Each action's value, averaged over the cell's two-card hands; empty if it has none.
    ev: dict[Action, float]
    # In a total's cell: standing and hitting, averaged over hands of any size that reach it.
    # These two decide between them.
    all_hands: dict[Action, float]
    # Whether `ev` is from before the peek, as it must be to judge early surrender.
    before_peek: bool

    @property
    def code(self) -> str:
        """As charts print it: "H", or "Ds" for double, else stand."""
        return LETTERS[self.action] + (LETTERS[self.otherwise].lower() if self.otherwise else "")


@dataclass(frozen=True, slots=True, kw_only=True)
class Departure:
    """A hand that the chart reaches, and for which it is not the best play."""

    hand: str  # as in "8,5,3"
    up: str
    chart: Action
    best: Action
    chance: float  # of meeting it in a round
    gain: float  # each time, as a share of the bet
    worth: float  # to the edge


# By row, then up card (2 to 9, T, A). A cell that this shoe cannot deal is left out.
Grid = dict[str, dict[str, Cell]]


@dataclass(frozen=True, slots=True, kw_only=True)
class ChartAnalysis:
    # The edge with perfect play of the cards held, and when following the chart.
    ev: float
    chart_ev: float
    # The total-dependent chart.
    hard: Grid
    soft: Grid
    pairs: Grid
    # Every two-card hand with perfect play, in rows such as "T,6".
    hands: Grid
    # Most valuable first.
    departures: list[Departure]
    split_strategy: SplitStrategy
    seconds: float = field(compare=False)

    def section(self, section: Section) -> Grid:
        return {Section.HARD: self.hard, Section.SOFT: self.soft, Section.PAIRS: self.pairs}[
            section
        ]


def analyze_chart(shoe: Shoe, rules: Rules, *, threads: int | None = None) -> ChartAnalysis:
    """The best total-dependent chart for this shoe, every two-card hand, and the edge of each."""
    return value_chart(shoe, rules, Control(), threads)


def value_chart(
    shoe: Shoe, rules: Rules, control: Control, threads: int | None = None
) -> ChartAnalysis:
    started = time.perf_counter()
    check_game(shoe, rules)
    control.check()
    deals, edge = solve_round(shoe, rules, thread_count(threads))
    control.check()
    chart = open_chart(shoe, rules)
    masks, chart_edge = chart.search()
    control.check()
    strategy = Strategy.from_kernel(masks)
    early = {up: dealer_peeks(rules, up) and surrenders_early(rules, up) for up in Value}

    grids: dict[Section, Grid] = {section: {} for section in Section}
    all_hands = chart.all_hand_cells()
    for row in ROWS:
        shares = chart.two_card_cells(row.kernel_index)
        returns = all_hands[row.kernel_index]
        cells = grids[row.section][row.name] = {}
        for up in CHART_ORDER:
            mixed = None if row.section is Section.PAIRS else returns[up - 1]
            if cell := _chart_cell(strategy.plays[row, up], shares[up - 1], mixed, early[up]):
                cells[up.symbol] = cell

    hands: Grid = {}
    departures = [_longer_departure(*found) for found in chart.departures()]
    for cards in TWO_CARD_HANDS:
        shares = deals.shares(min(cards) - 1, max(cards) - 1)
        cells = hands[hand_name(cards)] = {}
        for up in CHART_ORDER:
            if cell := _hand_cell(shares[up - 1], early[up]):
                cells[up.symbol] = cell
                departures.extend(_two_card_departure(strategy, cards, up, cell, shares[up - 1]))
    return ChartAnalysis(
        ev=edge,
        chart_ev=chart_edge,
        hard=grids[Section.HARD],
        soft=grids[Section.SOFT],
        pairs=grids[Section.PAIRS],
        hands=hands,
        departures=sorted(departures, key=lambda departure: -departure.worth),
        split_strategy=rules.split_strategy,
        seconds=time.perf_counter() - started,
    )


def hand_name(cards: tuple[Rank, ...]) -> str:
    return ",".join(card.symbol for card in cards)


def _values(shares: "Shares", before_peek: bool) -> dict[Action, float]:
    if not shares["played"]:
        return {}
    # A blackjack found by the peek takes one bet, whatever the action would have been.
    weight = shares["chance"] if before_peek else shares["played"]
    lost = shares["chance"] - weight
    return {
        action: (share + lost) / weight
        for action, share in zip(Action, shares["edge"], strict=False)
        if not math.isnan(share)
    }


def _chart_cell(
    play: Play, shares: "Shares", returns: "Returns | None", before_peek: bool
) -> Cell | None:
    ev = _values(shares, before_peek)
    all_hands = {}
    if returns and returns["chance"]:
        all_hands = {
            Action.STAND: returns["stand"] / returns["chance"] - 1,
            Action.HIT: returns["hit"] / returns["chance"] - 1,
        }
    if not ev and not all_hands:
        return None
    otherwise = None
    if play[0] in (Action.DOUBLE, Action.SURRENDER):
        # A pair is one hand, whose next best play may be a split that the double hides.
        otherwise = _next_best(ev, play[0]) if Action.SPLIT in ev else play[1]
    return Cell(
        action=play[0],
        otherwise=otherwise,
        ev=ev,
        all_hands=all_hands,
        before_peek=before_peek,
    )


def _hand_cell(shares: "Shares", before_peek: bool) -> Cell | None:
    ev = _values(shares, before_peek)
    if not ev:
        return None
    if Action.HIT not in ev:
        # A natural loses nothing to the peek, and has no choice to make before it.
        ev, before_peek = {Action.STAND: shares["edge"][0] / shares["played"]}, False
    action = best_action(ev)
    otherwise = None
    if action in (Action.DOUBLE, Action.SURRENDER):
        otherwise = _next_best(ev, action)
    return Cell(action=action, otherwise=otherwise, ev=ev, all_hands={}, before_peek=before_peek)


def _next_best(ev: dict[Action, float], action: Action) -> Action:
    return best_action({other: ev[other] for other in ev if other is not action})


def _two_card_departure(
    strategy: Strategy, cards: tuple[Rank, ...], up: Value, cell: Cell, shares: "Shares"
) -> Iterator[Departure]:
    charted = strategy.action(cards, up, list(cell.ev))
    gain = cell.ev[cell.action] - cell.ev[charted]
    if gain > TIE:
        chance = shares["chance"] if cell.before_peek else shares["played"]
        yield Departure(
            hand=hand_name(cards),
            up=up.symbol,
            chart=charted,
            best=cell.action,
            chance=chance,
            gain=gain,
            worth=chance * gain,
        )


def _longer_departure(
    counts: list[int], up: int, hits: bool, chance: float, worth: float
) -> Departure:
    return Departure(
        hand=",".join(value.symbol for value in reversed(Value) for _ in range(counts[value - 1])),
        up=Value(up + 1).symbol,
        chart=Action.STAND if hits else Action.HIT,
        best=Action.HIT if hits else Action.STAND,
        chance=chance,
        gain=worth / chance,
        worth=worth,
    )

"""The strategy chart for a shoe: by total, by two-card hand, and where the two differ."""

import math
import time
from collections.abc import Iterator, Set
from dataclasses import dataclass, field, replace
from itertools import combinations_with_replacement
from typing import TYPE_CHECKING

from upcard.blackjack.actions import TIE, best_action
from upcard.blackjack.compiled.book import MOVES
from upcard.blackjack.round import falls_back, solve_round
from upcard.blackjack.rules import Rules, SplitStrategy
from upcard.blackjack.rules.game import check_game
from upcard.blackjack.rules.hands import Action, Hand
from upcard.blackjack.rules.rulebook import dealer_peeks, surrenders_early
from upcard.blackjack.strategy.instructions import LETTERS
from upcard.blackjack.strategy.played import PlayedChart
from upcard.blackjack.strategy.plays import Play, Strategy
from upcard.blackjack.strategy.rows import CHART_ORDER, Row, Section, Stage
from upcard.blackjack.strategy.solver import BestChart
from upcard.cards import Rank, Value
from upcard.control import Control
from upcard.shoe import Shoe
from upcard.threads import thread_count

if TYPE_CHECKING:
    from upcard.blackjack._kernel.chart_search import Mix
    from upcard.blackjack._kernel.whole_round import Shares

_PLACES = [(action, MOVES.index(action)) for action in Action]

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
    # In a total's cell: the plays open to hands of any size, averaged over those that reach it.
    # These decide between them.
    all_hands: dict[Action, float]
    # Whether `ev` is from before the peek, as it must be to judge early surrender.
    before_peek: bool
    # `action` or `otherwise` is taken only with fewer cards than this. Past both, the hand hits.
    fewer_than: dict[Action, int] = field(default_factory=dict)

    @property
    def code(self) -> str:
        """As charts print it: "Ds" for double, else stand; "S4" for stand, but hit with 4 cards."""
        first, second = (
            f"{LETTERS[action]}{self.fewer_than.get(action, '')}" if action else ""
            for action in (self.action, self.otherwise)
        )
        return first + second.lower()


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


@dataclass(frozen=True, slots=True, kw_only=True)
class Mistake:
    """A cell of the user's chart that costs."""

    table: Stage
    section: Section
    hand: str  # the row, as in "16" or "8,8"
    up: str
    # The letters in the user's cell, and in the best chart's.
    played: str
    best: str
    cost: float  # what mending it alone would add to the edge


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
    # The hard and soft rows for free hands and for doubled hands, where they have a choice.
    tables: dict[Stage, dict[Section, Grid]]
    # Every two-card hand with perfect play, in rows such as "T,6".
    hands: Grid
    # Most valuable first.
    departures: list[Departure]
    split_strategy: SplitStrategy
    split_fallback: bool
    seconds: float = field(compare=False)
    # Given the user's chart: the edge of following it, and its mistakes, dearest first.
    played_ev: float | None = None
    mistakes: list[Mistake] | None = None

    def with_played(self, played: PlayedChart) -> "ChartAnalysis":
        mistakes = [
            Mistake(
                table=row.stage,
                section=row.section,
                hand=row.name,
                up=up.symbol,
                played=said.code(row),
                best=best.plain.code(row),
                cost=cost,
            )
            for row, up, said, best, cost in played.mistakes
        ]
        return replace(self, played_ev=played.ev, mistakes=mistakes)

    def section(self, section: Section) -> Grid:
        return {Section.HARD: self.hard, Section.SOFT: self.soft, Section.PAIRS: self.pairs}[
            section
        ]


def value_chart(
    shoe: Shoe, rules: Rules, control: Control, threads: int | None = None
) -> ChartAnalysis:
    started = time.perf_counter()
    check_game(shoe, rules)
    control.check()
    deals, edge = solve_round(shoe, rules, thread_count(threads), control, edge_only=False)
    control.check()
    chart = BestChart(shoe, rules)
    control.check()
    strategy = chart.strategy
    early = {up: dealer_peeks(rules, up) and surrenders_early(rules, up) for up in Value}
    tables = _tables(chart, strategy, early)
    grids = tables.pop(Stage.MAIN)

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
        chart_ev=chart.edge,
        hard=grids[Section.HARD],
        soft=grids[Section.SOFT],
        pairs=grids[Section.PAIRS],
        tables=tables,
        hands=hands,
        departures=sorted(departures, key=lambda departure: -departure.worth),
        split_strategy=rules.split_strategy,
        split_fallback=falls_back(shoe, rules),
        seconds=time.perf_counter() - started,
    )


def hand_name(cards: tuple[Rank, ...]) -> str:
    return ",".join(card.symbol for card in cards)


def _tables(
    chart: BestChart, strategy: Strategy, early: dict[Value, bool]
) -> dict[Stage, dict[Section, Grid]]:
    tables: dict[Stage, dict[Section, Grid]] = {}
    all_hands = chart.hands(2)
    two_cards = chart.hands(2, 2) if len(chart.shape.roots) > 1 else {}
    for row, longer in chart.shape.longer_plays.items():
        cells = tables.setdefault(row.stage, {}).setdefault(row.section, {})[row.name] = {}
        deals = chart.deals(row)
        any_size = longer if row.is_doubled else longer | {Action.STAND, Action.HIT}
        for up in CHART_ORDER:
            before_peek = early[up] and row.stage is Stage.MAIN
            ev = _values(deals[up - 1], before_peek)
            if row.stage is Stage.FREE:
                ev = _averages(two_cards[row][up - 1], chart.shape.first_plays[row])
            mixed = (
                {} if row.section is Section.PAIRS else _averages(all_hands[row][up - 1], any_size)
            )
            if ev or mixed:
                cells[up.symbol] = _chart_cell(row, strategy.plays[row, up], ev, mixed, before_peek)
    return tables


def _values(shares: "Shares", before_peek: bool) -> dict[Action, float]:
    if not shares["played"]:
        return {}
    weight, found = (shares["chance"], 0.0) if before_peek else (shares["played"], shares["found"])
    edge = shares["edge"]
    return {
        action: (edge[place] - found) / weight
        for action, place in _PLACES
        if not math.isnan(edge[place])
    }


def _averages(mix: "Mix", plays: Set[Action]) -> dict[Action, float]:
    if not mix["chance"]:
        return {}
    return {
        action: mix["net"][place] / mix["chance"] for action, place in _PLACES if action in plays
    }


def _chart_cell(
    row: Row, play: Play, ev: dict[Action, float], all_hands: dict[Action, float], before_peek: bool
) -> Cell:
    action, otherwise = play.actions[0], None
    if action in (Action.DOUBLE, Action.SURRENDER) and not row.is_doubled:
        # A pair is one hand, whose next best play may be a split that the double hides.
        otherwise = _next_best(ev, action) if Action.SPLIT in ev else play.actions[1]
    limits = {Action.DOUBLE: play.double_below, Action.STAND: play.stand_below}
    return Cell(
        action=action,
        otherwise=otherwise,
        ev=ev,
        all_hands=all_hands,
        before_peek=before_peek,
        fewer_than={each: cards for each, cards in limits.items() if cards},
    )


def _hand_cell(shares: "Shares", before_peek: bool) -> Cell | None:
    ev = _values(shares, before_peek)
    if not ev:
        return None
    if len(ev) == 1:
        # A blackjack has no choice to make before the peek.
        ev, before_peek = _values(shares, False), False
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
    charted = strategy.action(Hand(tuple(card.points for card in cards)), up, list(cell.ev))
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
    counts: list[int], up: int, charted: int, best: int, chance: float, worth: float
) -> Departure:
    return Departure(
        hand=",".join(value.symbol for value in reversed(Value) for _ in range(counts[value - 1])),
        up=Value(up + 1).symbol,
        chart=MOVES[charted],
        best=MOVES[best],
        chance=chance,
        gain=worth / chance,
        worth=worth,
    )

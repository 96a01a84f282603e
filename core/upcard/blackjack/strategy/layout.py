"""A chart as it is printed: its blocks, their rows in order, and the key to its letters."""

from collections.abc import Iterable
from itertools import groupby

from upcard.blackjack.rules import Rules, rulebook
from upcard.blackjack.rules.hands import FREE_BET, OWN_BET, Action, Hand
from upcard.blackjack.strategy.chart import TWO_CARD_HANDS, Cell, ChartAnalysis, Grid, hand_name
from upcard.blackjack.strategy.rows import CHART_ORDER, ROWS, Row, Section, Stage, chart_shape
from upcard.cards import Value, total_of
from upcard.checks import Choice


class View(Choice):
    TOTALS = "totals"  # the total-dependent chart
    HANDS = "hands"  # every two-card hand


UP_CARDS = tuple(up.symbol for up in CHART_ORDER)
VIEW_TITLES = {View.TOTALS: "Strategy chart", View.HANDS: "Strategy for every two-card hand"}
CHART_EDGE = "Following the chart by total"
PERFECT_EDGE = "Perfect play of the cards held"
STAGE_TITLES = {
    Stage.MAIN: "Main",
    Stage.FREE: "Free hand",
    Stage.DOUBLED: "Doubled",
    Stage.REDOUBLED: "Redoubled",
    Stage.REDOUBLED_TWICE: "Redoubled twice",
}
STAGE_MEANINGS = {
    Stage.FREE: "a split hand on the house's bet",
    Stage.DOUBLED: "after the double's card",
    Stage.REDOUBLED: "after the second double's card",
    Stage.REDOUBLED_TWICE: "after the third double's card",
}
UNREACHED = "the chart never leads here"


def blocks(chart: ChartAnalysis, view: View) -> dict[Section, Grid]:
    """Hard hands, soft hands and pairs, the lowest first."""
    if view is View.TOTALS:
        return {section: chart.section(section) for section in Section}
    grids: dict[Section, Grid] = {section: {} for section in Section}
    # The pairs are in a chart's order already, with the aces last.
    for cards in sorted(TWO_CARD_HANDS, key=lambda c: 0 if c[0] is c[1] else total_of(c).points):
        grids[Row.of(cards).section][hand_name(cards)] = chart.hands[hand_name(cards)]
    return grids


def tables(chart: ChartAnalysis, view: View) -> dict[Stage, dict[Section, Grid]]:
    """The main table's blocks, then those of any other table, without the rows never reached."""
    found = {Stage.MAIN: blocks(chart, view)}
    for stage, grids in chart.tables.items() if view is View.TOTALS else ():
        for section, grid in grids.items():
            if reached := {name: cells for name, cells in grid.items() if cells}:
                found.setdefault(stage, {})[section] = reached
    return found


def folded(grid: Grid) -> Grid:
    """Totals in a run that all have the same letters as one row, such as "12-16"."""

    def run(place: int, name: str) -> object:
        return int(name) - place, {up: cell.code for up, cell in grid[name].items()}

    rows: Grid = {}
    for _, alike in groupby(enumerate(grid), lambda numbered: run(*numbered)):
        first, *rest = (name for _, name in alike)
        rows[f"{first}-{rest[-1]}" if rest else first] = grid[first]
    return rows


def free_plays(rules: Rules) -> dict[Row, set[Action]]:
    """The doubles and splits for which the house puts up the bet, on a row's two cards."""
    free: dict[Row, set[Action]] = {}
    rows = chart_shape(rules).first_plays
    for cards in TWO_CARD_HANDS:
        for stake in (OWN_BET, FREE_BET):
            hand = Hand(tuple(card.points for card in cards), stake=stake)
            row = Row.of_hand(hand)
            allowed = rows.get(row, frozenset())
            if Action.DOUBLE in allowed and rulebook.doubled(rules, hand).stake.real == stake.real:
                free.setdefault(row, set()).add(Action.DOUBLE)
            if Action.SPLIT in allowed and row.section is Section.PAIRS:
                _, added = rulebook.split(rules, Value(row.number))
                if not added.stake.real:
                    free.setdefault(row, set()).add(Action.SPLIT)
    return free


def free_notes(rules: Rules) -> list[str]:
    """As in "Free doubles, on two cards: hard 9; hard 10"."""
    free, notes = free_plays(rules), []
    for action, lead in (
        (Action.DOUBLE, "Free doubles, on two cards"),
        (Action.SPLIT, "Free splits"),
    ):
        rows = [row for row in ROWS if action in free.get(row, ())]
        if rows:
            notes.append(f"{lead}: {'; '.join(row.title for row in rows)}")
    return notes


def counts_cards(cell: Cell) -> bool:
    """Whether its code has a number."""
    return not cell.code.isalpha()


def key_cells(grids: Iterable[Grid]) -> list[Cell]:
    """One cell for each code that appears."""
    found = {cell.code: cell for grid in grids for row in grid.values() for cell in row.values()}
    return sorted(found.values(), key=lambda cell: (list(Action).index(cell.action), cell.code))


def has_gaps(grids: Iterable[Grid]) -> bool:
    """Whether the shoe cannot deal some cell."""
    return any(len(row) < len(UP_CARDS) for grid in grids for row in grid.values())


def block_title(section: Section, view: View, stage: Stage = Stage.MAIN) -> str:
    if stage is not Stage.MAIN:
        return f"{STAGE_TITLES[stage]}: {section} {view}"
    return "Pairs" if section is Section.PAIRS else f"{section.capitalize()} {view}"


def with_tens(name: str) -> str:
    """A row or a card as people write it: "10,6" for "T,6"."""
    return name.replace("T", "10")


def meaning(cell: Cell) -> str:
    """As in "double, else stand", or "stand, but hit with 4 cards or more"."""
    action, otherwise = cell.action, cell.otherwise
    if otherwise is None:
        # Only a doubled hand's double has nothing to fall back on.
        return "double again" if action is Action.DOUBLE else _until_hit(cell, action)
    if otherwise is Action.HIT and action in cell.fewer_than:
        return _until_hit(cell, action)
    return f"{with_limit(cell)}, else {_until_hit(cell, otherwise)}"


def with_limit(cell: Cell) -> str:
    """The first action alone, as in "double on 2 or 3 cards"."""
    if cell.action not in cell.fewer_than:
        return cell.action.value
    most = cell.fewer_than[cell.action] - 1
    cards = {2: "2", 3: "2 or 3"}.get(most, f"2 to {most}")
    return f"{cell.action} on {cards} cards"


def _until_hit(cell: Cell, action: Action) -> str:
    cards = cell.fewer_than.get(action)
    return f"{action}, but hit with {cards} cards or more" if cards else action.value

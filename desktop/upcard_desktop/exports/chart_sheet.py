"""What a printed chart says, whatever its size."""

import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from itertools import groupby
from typing import NamedTuple

from upcard.blackjack.rules import wording
from upcard.blackjack.rules.hands import Action
from upcard.blackjack.split_notes import FALLBACK_NOTE
from upcard.blackjack.strategy import layout
from upcard.blackjack.strategy.chart import Cell
from upcard.blackjack.strategy.instructions import Instruction
from upcard.blackjack.strategy.layout import View, with_tens
from upcard.blackjack.strategy.played import PlayedChart
from upcard.blackjack.strategy.rows import CHART_ORDER, Row, Section, Stage, chart_shape
from upcard.exports.game_context import shoe_summary
from upcard.exports.strategy_tables import ChartedGame
from upcard.shoe import Shoe
from upcard_desktop.widgets.figures import signed_percent

BETWEEN = " · "


class Square(NamedTuple):
    """A cell as it is printed."""

    code: str
    action: Action
    meaning: str
    indices: tuple[str, ...] = ()

    @classmethod
    def of(cls, cell: Cell) -> "Square":
        return cls(cell.code, cell.action, layout.meaning(cell))

    @classmethod
    def saying(cls, said: Instruction, row: Row) -> "Square":
        return cls(said.code(row), said.actions[0], said.words(row))


# By row, then up card.
Squares = dict[str, dict[str, Square]]


class Block(NamedTuple):
    title: str
    stage: Stage
    rows: Squares


class Notes(NamedTuple):
    title: str
    paragraphs: Sequence[str]


@dataclass(frozen=True, slots=True)
class ChartSheet:
    game: ChartedGame
    view: View
    # The user's chart, to print in place of the best.
    own: PlayedChart | None = None
    cards_left: bool = False
    # The main table's cells that have indices, by section, row and up card.
    indexed: Mapping[tuple[Section, str, str], Square] = field(default_factory=dict)
    notes: Sequence[Notes] = ()
    pocket: bool = False

    @property
    def title(self) -> str:
        name = self.own.chart.name if self.own else layout.VIEW_TITLES[self.view]
        return for_cards_left(name, self.game.shoe) if self.cards_left else name

    def facts(self) -> dict[str, str]:
        chart, shoe, rules = self.game
        edges = {layout.CHART_EDGE: chart.chart_ev, layout.PERFECT_EDGE: chart.ev}
        if self.own:
            edges = {"Following this chart": self.own.ev, "The best chart": self.own.best_ev}
        elif self.pocket and self.view is View.TOTALS:
            edges = {"Following this chart": chart.chart_ev}
        facts = {"Rules": wording.summary(rules), "Shoe": shoe_summary(shoe, rules)}
        if layout.PERFECT_EDGE in edges:
            strategy = rules.split_strategy
            facts["Split strategy"] = (
                f"{strategy.upper()}: with perfect play, split hands are "
                + wording.SPLIT_STRATEGY_NOTES[strategy]
                + (f". {FALLBACK_NOTE}" if chart.split_fallback else "")
            )
        edge = "Edge, not counting" if self.indexed or self.notes else "Player's edge"
        facts[edge] = BETWEEN.join(f"{name} {signed_percent(ev, 3)}" for name, ev in edges.items())
        return facts

    def blocks(self) -> list[Block]:
        """Totals that are played alike share a row, on a card or beside further tables."""
        tables = self._tables()
        for (section, row, up), square in self.indexed.items():
            tables[Stage.MAIN, section][row][up] = square
        fold = self.view is View.TOTALS and (self.pocket or len(tables) > len(Section))
        return [
            Block(
                layout.block_title(section, self.view, stage),
                stage,
                _folded(rows) if fold and section is not Section.PAIRS else rows,
            )
            for (stage, section), rows in tables.items()
        ]

    def remarks(self, blocks: Sequence[Block]) -> list[str]:
        def has_gaps(block: Block) -> bool:
            return any(len(row) < len(CHART_ORDER) for row in block.rows.values())

        note = "Columns are the dealer's up card."
        if any(has_gaps(block) for block in blocks if block.stage is Stage.MAIN):
            note += " A dash is a hand that this shoe cannot deal."
        if any(has_gaps(block) for block in blocks if block.stage is not Stage.MAIN):
            note += f" In the tables after the pairs, a dash means that {layout.UNREACHED}."
        if any(block.stage is Stage.FREE for block in blocks):
            note += f" A free hand is {layout.STAGE_MEANINGS[Stage.FREE]}."
        return [note, *(f"{with_tens(each)}." for each in layout.free_notes(self.game.rules))]

    def _tables(self) -> dict[tuple[Stage, Section], Squares]:
        if self.own is None:
            return {
                (stage, section): {
                    name: {up: Square.of(cell) for up, cell in cells.items()}
                    for name, cells in grid.items()
                }
                for stage, grids in layout.tables(self.game.chart, self.view).items()
                for section, grid in grids.items()
            }
        tables: dict[tuple[Stage, Section], Squares] = {}
        for row in chart_shape(self.game.rules).longer_plays:
            tables.setdefault((row.stage, row.section), {})[row.name] = {
                up.symbol: Square.saying(self.own.chart.at(row, up), row) for up in CHART_ORDER
            }
        return tables


def for_cards_left(title: str, shoe: Shoe) -> str:
    return f"{title}, for the {shoe.size:,} cards left"


def key(blocks: Sequence[Block]) -> list[Square]:
    """One example stands for the codes that differ only in their numbers. Short ones come first."""
    squares = (each for block in blocks for row in block.rows.values() for each in row.values())
    examples = {re.sub(r"\d", "#", each.code): each._replace(indices=()) for each in squares}
    return sorted(
        examples.values(),
        key=lambda it: (sum(map(str.isdigit, it.code)), list(Action).index(it.action), it.code),
    )


def _folded(rows: Squares) -> Squares:
    """Totals in a run that are all alike as one row, such as "12-16"."""
    folded: Squares = {}
    for _, alike in groupby(enumerate(rows), lambda at: (int(at[1]) - at[0], rows[at[1]])):
        first, *rest = (name for _, name in alike)
        folded[f"{first}-{rest[-1]}" if rest else first] = rows[first]
    return folded

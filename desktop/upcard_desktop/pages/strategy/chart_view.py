"""The best chart for the shoe, with the cells marked that differ from a full shoe's."""

from collections.abc import Mapping, Sequence, Set

from upcard.blackjack.rules import Rules
from upcard.blackjack.rules.hands import Action
from upcard.blackjack.strategy import layout as printed
from upcard.blackjack.strategy.chart import Cell, ChartAnalysis
from upcard.blackjack.strategy.layout import UNREACHED, View, meaning
from upcard.blackjack.strategy.rows import Row, Stage
from upcard_desktop.pages.strategy.grid import Face
from upcard_desktop.pages.strategy.spots import UP_CARDS, Line, changed_from
from upcard_desktop.pages.strategy.tables_view import TablesView


class ChartView(TablesView):
    def __init__(self, lines: Sequence[Line], view: View, meaning: str) -> None:
        super().__init__(lines, view, meaning)
        self._charts: tuple[ChartAnalysis | None, ChartAnalysis | None] = (None, None)
        self._free: Mapping[Row, Set[Action]] = {}
        self._stale = True

    def show_chart(
        self, chart: ChartAnalysis | None, full: ChartAnalysis | None, rules: Rules | None
    ) -> None:
        self._charts, self._stale = (chart, full), False
        self._free = printed.free_plays(rules) if chart and rules else {}
        self._offer(list(printed.tables(chart, self._view)) if chart else [Stage.MAIN])
        self._draw()

    def mark_stale(self) -> None:
        self._stale = True
        for grid in self.grids.values():
            grid.cells.mark_stale()

    def _draw(self) -> None:
        chart, stage = self._charts[0], self.stage
        blocks = printed.tables(chart, self._view)[stage] if chart else {}
        lines = self._lines
        if stage is not Stage.MAIN:
            lines = [Line(Row(each, int(name), stage)) for each in blocks for name in blocks[each]]
        cells = printed.key_cells(blocks.values())
        self.legend.explain(cells, doubled=lines[0].row.is_doubled, free=bool(self._free))
        self._show(lines, self._faces)
        if self._stale:
            self.mark_stale()

    def _faces(self, line: Line) -> list[Face]:
        now, full = (line.cells(each) if each else {} for each in self._charts)
        return [self._face(line.row, now.get(up.symbol), full.get(up.symbol)) for up in UP_CARDS]

    def _face(self, row: Row, cell: Cell | None, full: Cell | None) -> Face:
        if cell is None:
            return Face(words="cannot be dealt" if row.stage is Stage.MAIN else UNREACHED)
        words = meaning(cell)
        if free := cell.action in self._free.get(row, ()):
            words += "; free with two cards"
        if was := changed_from(cell, full):
            words += f"; with a full shoe, {meaning(was)}"
        return Face(cell.code, cell.action, words, was is not None, free)

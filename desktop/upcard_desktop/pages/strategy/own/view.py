"""The user's chart as the present rules play it, with the cells that cost marked."""

from collections.abc import Mapping, Set
from functools import partial

from upcard.blackjack.rules import Rules
from upcard.blackjack.rules.hands import Action
from upcard.blackjack.strategy.instructions import Instruction, total_row
from upcard.blackjack.strategy.layout import View, free_plays
from upcard.blackjack.strategy.own import OwnChart, Place
from upcard.blackjack.strategy.played import PlayedChart, Slip
from upcard.blackjack.strategy.rows import CHART_ORDER, Row, Section, chart_shape
from upcard.cards import Value
from upcard_desktop.pages.strategy.figures import small_percent
from upcard_desktop.pages.strategy.grid import Face
from upcard_desktop.pages.strategy.own.choices import taken
from upcard_desktop.pages.strategy.spots import TOTAL_LINES, Line
from upcard_desktop.pages.strategy.tables_view import TablesView


class OwnView(TablesView):
    def __init__(self, meaning: str) -> None:
        super().__init__(TOTAL_LINES, View.TOTALS, meaning)
        self.chart: OwnChart | None = None
        self.rules = Rules()
        self._free: Mapping[Row, Set[Action]] = {}
        self._slips: dict[Place, Slip] = {}
        self._valued = False
        # Each row's plays as last drawn, and their faces: an edit changes only one or two rows.
        self._unmarked: dict[Row, tuple[list[Instruction], list[Face]]] = {}

    def show_chart(self, chart: OwnChart, rules: Rules, played: PlayedChart | None) -> None:
        """Until it is valued, unchanged cells keep their marks, so that nothing flickers."""
        if rules != self.rules:
            self._free, self._slips, self._unmarked = free_plays(rules), {}, {}
        self.chart, self.rules, self._valued = chart, rules, played is not None
        slips = played.mistakes if played else self._slips.values()
        self._slips = {(it.row, it.up): it for it in slips if chart.at(it.row, it.up) == it.played}
        self._offer(list(dict.fromkeys(row.stage for row in chart_shape(rules).longer_plays)))
        self._draw()

    def forget_costs(self) -> None:
        self._slips = {}

    def _draw(self) -> None:
        if (chart := self.chart) is None:
            return
        shape = chart_shape(self.rules)
        lines = [Line(row) for row in shape.longer_plays if row.stage is self.stage]
        counted = any(said.stand_below or said.double_below for said in chart.cells.values())
        self.legend.explain_own(
            doubled=lines[0].row.is_doubled, counted=counted, free=bool(self._free)
        )
        self._show(lines, partial(self._faces, chart))

    def _faces(self, chart: OwnChart, line: Line) -> list[Face]:
        row = line.row
        # A pair that may not split plays its total.
        rows = (row, total_row(row)) if row.section is Section.PAIRS else (row,)
        plays = [chart.at(each, up) for each in rows for up in CHART_ORDER]
        if row not in self._unmarked or self._unmarked[row][0] != plays:
            self._unmarked[row] = plays, [self._face(chart, row, up) for up in CHART_ORDER]
        return [
            self._marked(face, slip) if (slip := self._slips.get((row, up))) else face
            for up, face in zip(CHART_ORDER, self._unmarked[row][1], strict=True)
        ]

    def _face(self, chart: OwnChart, row: Row, up: Value) -> Face:
        said, action = chart.at(row, up), taken(chart, self.rules, row, up)
        words = said.words(row)
        if struck := action is not said.actions[0]:
            words += f"; under these rules, {action}"
        if free := action in self._free.get(row, ()):
            words += "; free with two cards"
        return Face(said.plain.code(row), action, words, free=free, struck=struck)

    def _marked(self, face: Face, slip: Slip) -> Face:
        cost = f"; costs {small_percent(slip.cost, 4)}; best is {slip.best.plain.words(slip.row)}"
        return face._replace(marked=True, words=face.words + cost * self._valued)

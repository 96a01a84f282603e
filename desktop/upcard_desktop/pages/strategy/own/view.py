"""The user's chart as the present rules play it, with the cells that cost marked."""

from collections.abc import Mapping, Set

from upcard.blackjack.rules import Rules
from upcard.blackjack.rules.hands import Action
from upcard.blackjack.strategy.layout import View, free_plays
from upcard.blackjack.strategy.own import OwnChart, Place
from upcard.blackjack.strategy.played import PlayedChart, Slip
from upcard.blackjack.strategy.rows import CHART_ORDER, Row, chart_shape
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

    def show_chart(self, chart: OwnChart, rules: Rules, played: PlayedChart | None) -> None:
        """Until it is valued, unchanged cells keep their marks, so that nothing flickers."""
        if rules != self.rules:
            self._free, self._slips = free_plays(rules), {}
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
        self._show(lines, lambda line: [self._face(chart, line.row, up) for up in CHART_ORDER])

    def _face(self, chart: OwnChart, row: Row, up: Value) -> Face:
        said, action = chart.at(row, up), taken(chart, self.rules, row, up)
        words = said.words(row)
        if struck := action is not said.actions[0]:
            words += f"; under these rules, {action}"
        if free := action in self._free.get(row, ()):
            words += "; free with two cards"
        if (slip := self._slips.get((row, up))) and self._valued:
            words += f"; costs {small_percent(slip.cost, 4)}; best is {slip.best.plain.words(row)}"
        return Face(said.plain.code(row), action, words, slip is not None, free, struck)

"""The chart as a map of what is known. Each state has a sign as well as a colour."""

from collections import Counter

from PySide6.QtCore import QAbstractTableModel, QModelIndex, QRectF, QSize, Qt, Signal, Slot
from PySide6.QtGui import QColor, QFocusEvent, QPainter, QPaintEvent, QPen, QResizeEvent
from PySide6.QtWidgets import QGridLayout, QSizePolicy

from upcard.blackjack.strategy.layout import with_tens
from upcard.blackjack.strategy.rows import CHART_ORDER, ROWS, Row, Section
from upcard.cards import Rank, Value
from upcard.practice.memory import Knowledge
from upcard.practice.progress import MapCell
from upcard_desktop.pages.practice.progress.wording import KNOWLEDGE, cell_text
from upcard_desktop.theme import DARK, Size, Tone, colors, font
from upcard_desktop.widgets.panel import Label, Panel, tooltip
from upcard_desktop.widgets.table_view import ROOT, Index, Role, TableView

Cells = dict[tuple[Row, Value], MapCell]

SIGNS = {Knowledge.KNOWN: "✓", Knowledge.SHAKY: "!", Knowledge.UNSEEN: "·"}
_LEGEND = (
    "These count the chart’s cells. The Drill counts more hands, since it also asks longer "
    "hands, which may not double or surrender."
)
_HINT = "Point at a cell, or Tab to the map and use the arrows, to see its record."


class MapModel(QAbstractTableModel):
    def __init__(self, section: Section) -> None:
        super().__init__()
        self.rows = [row for row in ROWS if row.section is section]
        self.cells: Cells = {}

    def cell(self, index: Index) -> MapCell | None:
        return self.cells.get((self.rows[index.row()], CHART_ORDER[index.column()]))

    def rowCount(self, parent: Index = ROOT) -> int:
        return 0 if parent.isValid() else len(self.rows)

    def columnCount(self, parent: Index = ROOT) -> int:
        return 0 if parent.isValid() else len(CHART_ORDER)

    def headerData(
        self, section: int, orientation: Qt.Orientation, role: int = Role.DisplayRole
    ) -> str | None:
        if role != Role.DisplayRole:
            return None
        if orientation == Qt.Orientation.Horizontal:
            return Rank(CHART_ORDER[section]).label
        row = self.rows[section]
        if row.section is Section.PAIRS:
            return with_tens(row.name)
        return f"{row.section.capitalize()} {row.name}" if section == 0 else row.name

    def data(self, index: Index, role: int = Role.DisplayRole) -> str | None:
        cell = self.cell(index)
        if role == Role.DisplayRole:
            return SIGNS[cell.knowledge] if cell else ""
        said = cell_text(cell) if cell else "There is no choice to make here in this game."
        return {Role.AccessibleTextRole: said, Role.ToolTipRole: tooltip(said)}.get(Role(role))


class MapGrid(TableView):
    told = Signal(str)

    def __init__(self, section: Section) -> None:
        super().__init__(f"Progress: {section}")
        self.map = MapModel(section)
        self.setModel(self.map)
        self.setMouseTracking(True)
        self.setVerticalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Ignored)
        self.horizontalHeader().setFixedHeight(18)
        self.horizontalHeader().setStyleSheet("QHeaderView::section { padding: 0; }")
        self.verticalHeader().setFixedWidth(50)
        self.verticalHeader().setDefaultAlignment(
            Qt.AlignmentFlag.AlignRight | Qt.AlignmentFlag.AlignVCenter
        )
        self.entered.connect(self._tell)
        self.selectionModel().currentChanged.connect(self._tell)

    def minimumSizeHint(self) -> QSize:
        return QSize(0, 0)

    def resizeEvent(self, event: QResizeEvent) -> None:
        room = self.viewport().size()
        self.horizontalHeader().setDefaultSectionSize(room.width() // len(CHART_ORDER))
        self.verticalHeader().setDefaultSectionSize(room.height() // len(self.map.rows))
        super().resizeEvent(event)

    def focusInEvent(self, event: QFocusEvent) -> None:
        super().focusInEvent(event)
        self._tell(self.currentIndex())

    def paintEvent(self, event: QPaintEvent) -> None:
        tokens = colors()
        amber = QColor(tokens.felt_active)
        amber.setAlpha(60 if tokens is DARK else 190)
        looks: dict[Knowledge, tuple[QColor | str, str]] = {
            Knowledge.KNOWN: (tokens.good_wash, tokens.good),
            Knowledge.SHAKY: (amber, tokens.warning),
            Knowledge.UNSEEN: (tokens.raised, tokens.muted),
        }
        with QPainter(self.viewport()) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            painter.setFont(font(Size.NOTE, bold=True))
            for place in range(len(self.map.rows) * len(CHART_ORDER)):
                index = self.map.index(*divmod(place, len(CHART_ORDER)))
                cell = self.map.cell(index)
                fill, ink = looks[cell.knowledge] if cell else (tokens.panel, tokens.muted)
                area = QRectF(self.visualRect(index)).adjusted(1, 1, -1, -1)
                is_current = self.hasFocus() and index == self.currentIndex()
                painter.setPen(QPen(QColor(tokens.accent), 2) if is_current else Qt.PenStyle.NoPen)
                painter.setBrush(QColor(fill if self.isEnabled() else tokens.raised))
                painter.drawRoundedRect(area, 3, 3)
                painter.setPen(QColor(ink if self.isEnabled() else tokens.stale))
                painter.drawText(area, Qt.AlignmentFlag.AlignCenter, index.data())

    @Slot(QModelIndex)
    def _tell(self, index: QModelIndex) -> None:
        if index.isValid():
            self.told.emit(index.data(Role.AccessibleTextRole))


class ChartMap(Panel):
    def __init__(self) -> None:
        super().__init__("What you know")
        self.legend = Label(tone=Tone.MUTED, size=Size.NOTE)
        self.legend.setToolTip(tooltip(_LEGEND))
        self.header.addWidget(self.legend)
        self.record = Label(_HINT, size=Size.NOTE, wrap=True)
        self.record.setFixedHeight(2 * self.record.fontMetrics().lineSpacing() + 2)
        self.grids = {section: MapGrid(section) for section in Section}
        layout = QGridLayout()
        layout.setSpacing(4)
        layout.addWidget(self.grids[Section.HARD], 0, 0, 2, 1)
        for place, section in enumerate((Section.SOFT, Section.PAIRS)):
            layout.addWidget(self.grids[section], place, 1)
            layout.setRowStretch(place, len(self.grids[section].map.rows) + 1)
            layout.setColumnStretch(place, 1)
        for grid in self.grids.values():
            grid.told.connect(self.record.setText)
        self.body.addLayout(layout, 1)
        self.body.addWidget(self.record)

    def show_cells(self, cells: Cells) -> None:
        for grid in self.grids.values():
            grid.map.cells = cells
            grid.viewport().update()
        tally = Counter(cell.knowledge for (row, _), cell in cells.items() if row in ROWS)
        self.legend.setText(
            "    ".join(f"{sign} {tally[it]} {KNOWLEDGE[it]}" for it, sign in SIGNS.items())
        )
        self.record.setText(_HINT)

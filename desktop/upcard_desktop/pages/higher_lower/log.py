"""A panel that lists what has happened so far, latest last."""

from collections.abc import Sequence
from typing import NamedTuple

from PySide6.QtCore import QAbstractTableModel, Qt, Slot
from PySide6.QtGui import QAction, QGuiApplication, QKeyEvent
from PySide6.QtWidgets import QAbstractScrollArea, QHeaderView, QTableView

from upcard_desktop.theme import Size, Tone, font
from upcard_desktop.widgets.buttons import ActionButton
from upcard_desktop.widgets.panel import Label, Panel
from upcard_desktop.widgets.table_view import Index, WholeLinesView

_LINE_HEIGHT = 16
_RIGHT = Qt.AlignmentFlag.AlignRight | Qt.AlignmentFlag.AlignVCenter
_FOCUS_RING = """
QTableView { border: 2px solid transparent; border-radius: 6px; }
QTableView:focus { border-color: palette(highlight); }
"""
_SCROLL_BAR = """
QScrollBar { background: transparent; width: 12px; }
QScrollBar::handle { background: #80808890; border-radius: 3px; margin: 0 3px; min-height: 20px; }
QScrollBar::add-line, QScrollBar::sub-line { height: 0; }
QScrollBar::add-page, QScrollBar::sub-page { background: none; }
"""


class Log(NamedTuple):
    header: Sequence[str] = ()
    lines: Sequence[Sequence[str]] = ()


class _Model(QAbstractTableModel):
    log = Log()

    def rowCount(self, parent: Index | None = None) -> int:
        return len(self.log.lines)

    def columnCount(self, parent: Index | None = None) -> int:
        return len(self.log.header)

    def data(self, index: Index, role: int = Qt.ItemDataRole.DisplayRole) -> object:
        if role == Qt.ItemDataRole.DisplayRole:
            return self.log.lines[index.row()][index.column()]
        return _RIGHT if role == Qt.ItemDataRole.TextAlignmentRole else None

    def headerData(
        self, section: int, orientation: Qt.Orientation, role: int = Qt.ItemDataRole.DisplayRole
    ) -> object:
        if role == Qt.ItemDataRole.DisplayRole and orientation is Qt.Orientation.Horizontal:
            return self.log.header[section]
        return Tone.MUTED.color if role == Qt.ItemDataRole.ForegroundRole else None


class _View(WholeLinesView):
    def keyPressEvent(self, event: QKeyEvent) -> None:
        """No line can be selected, so the arrows scroll."""
        QAbstractScrollArea.keyPressEvent(self, event)


class LogPanel(Panel):
    def __init__(self) -> None:
        super().__init__("History")
        self.copy_action = QAction("Cop&y the history", self)
        self.copy_action.setShortcut("Ctrl+Shift+C")
        self.copy_action.setToolTip("Copy this table, ready for a spreadsheet")
        self.copy_action.triggered.connect(self._copy)
        self.addAction(self.copy_action)
        # What a copy begins with.
        self.question = ""
        self._model = _Model(self)
        self._empty = Label(tone=Tone.MUTED, wrap=True)
        self._empty.setAlignment(Qt.AlignmentFlag.AlignTop)
        self.view = view = _View()
        view.setAccessibleName("History")
        view.setModel(self._model)
        view.setFont(font(Size.NOTE))
        view.setStyleSheet(_FOCUS_RING)
        view.setShowGrid(False)
        view.setWordWrap(False)
        view.setVerticalScrollMode(QTableView.ScrollMode.ScrollPerItem)
        view.setTabKeyNavigation(False)
        view.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        view.setSelectionMode(QTableView.SelectionMode.NoSelection)
        view.verticalHeader().hide()
        view.verticalHeader().setMinimumSectionSize(_LINE_HEIGHT)
        view.verticalHeader().setDefaultSectionSize(_LINE_HEIGHT)
        view.verticalScrollBar().setStyleSheet(_SCROLL_BAR)
        view.verticalScrollBar().rangeChanged.connect(self._show_latest)
        titles = view.horizontalHeader()
        titles.setSectionResizeMode(QHeaderView.ResizeMode.Stretch)
        titles.setDefaultAlignment(_RIGHT)
        titles.setStyleSheet(
            "QHeaderView, QHeaderView::section { background: transparent; border: none; }"
            f"QHeaderView::section {{ padding: 0 3px; font-size: {Size.SMALL}px; }}"
        )
        self.body.setContentsMargins(16, 2, 10, 2)
        self.body.setSpacing(0)
        self.header.addWidget(ActionButton(self.copy_action, kind="link"))
        self.body.addWidget(self._empty, 1)
        self.body.addWidget(view, 1)
        self.show_log(Log())

    @property
    def log(self) -> Log:
        return self._model.log

    def explain(self, game: str) -> None:
        """What to say until there is something to list."""
        self._empty.setText(f"{game}\n\nEach card you turn is listed here.")

    def mark_stale(self) -> None:
        self.view.setEnabled(False)

    @Slot(object)
    def show_log(self, log: Log) -> None:
        self._model.beginResetModel()
        self._model.log = log
        self._model.endResetModel()
        self.copy_action.setEnabled(bool(log.lines))
        self._empty.setVisible(not log.lines)
        self.view.setVisible(bool(log.lines))
        self.view.setEnabled(True)
        self.body.activate()
        self.view.scrollToBottom()

    @Slot()
    def _show_latest(self) -> None:
        bar = self.view.verticalScrollBar()
        bar.setValue(bar.maximum())

    @Slot()
    def _copy(self) -> None:
        lines = ((self.question,), (), self.log.header, *self.log.lines)
        QGuiApplication.clipboard().setText("\n".join("\t".join(line) for line in lines))

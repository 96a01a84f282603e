"""The lines of the shipped bets, to search and pick from."""

from PySide6.QtCore import QEvent, QObject, Qt, Signal, Slot
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import (
    QApplication,
    QLineEdit,
    QListWidget,
    QListWidgetItem,
    QPushButton,
    QWidget,
)

from upcard.side_bets.bets import Line
from upcard.side_bets.shipped import SHIPPED
from upcard.side_bets.wording import condition_text, pay_text
from upcard_desktop.theme import Size, Tone, font
from upcard_desktop.widgets.panel import Label, Panel

_ENTER = (Qt.Key.Key_Return, Qt.Key.Key_Enter)
_ARROWS = (Qt.Key.Key_Up, Qt.Key.Key_Down)


class LinePicker(Panel):
    picked = Signal(object)  # a Line

    def __init__(self) -> None:
        super().__init__("Lines to pick from")
        self.search = QLineEdit(placeholderText="Search, as in pair or bust")
        self.search.setAccessibleName("Search the lines")
        self.search.textChanged.connect(self._fill)
        self.list = QListWidget()
        self.list.setAccessibleName("Lines of the shipped bets")
        self.list.setWordWrap(True)
        self.list.setSpacing(5)
        self.list.setResizeMode(QListWidget.ResizeMode.Adjust)
        self.list.setVerticalScrollMode(QListWidget.ScrollMode.ScrollPerPixel)
        self.list.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.list.itemDoubleClicked.connect(self._pick)
        self.none_found = Label("No line has those words.", tone=Tone.MUTED)
        self.add_button = QPushButton("&Add this line", autoDefault=False)
        self.add_button.clicked.connect(self._pick)
        # By row; a bet's heading has none.
        self._lines: dict[int, Line] = {}
        widgets: tuple[QWidget, ...] = (self.search, self.none_found, self.list, self.add_button)
        for widget in widgets:
            self.body.addWidget(widget)
        self.search.installEventFilter(self)
        self.list.installEventFilter(self)
        self._fill()

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if event.type() != QEvent.Type.KeyPress or not isinstance(event, QKeyEvent):
            return False
        if event.key() in _ENTER:
            self._pick()
            return True
        if event.key() in _ARROWS and watched is self.search:
            QApplication.sendEvent(self.list, event)
            return True
        return False

    @Slot()
    def _fill(self) -> None:
        words = self.search.text().casefold().split()
        self.list.clear()
        self._lines.clear()
        for bet in SHIPPED.values():
            texts = (
                (line, f"{line.name}, {pay_text(line.pays)}\n{condition_text(line.when)}")
                for line in bet.lines
            )
            found = [
                (line, text)
                for line, text in texts
                if all(word in f"{bet.name} {text}".casefold() for word in words)
            ]
            if found:
                heading = QListWidgetItem(bet.name, self.list)
                heading.setFlags(Qt.ItemFlag.NoItemFlags)
                heading.setFont(font(Size.LARGE, bold=True))
                heading.setForeground(Tone.TEXT.color)
            for line, text in found:
                self._lines[self.list.count()] = line
                self.list.addItem(text)
        self.list.setCurrentRow(min(self._lines, default=-1))
        self.add_button.setEnabled(bool(self._lines))
        self.none_found.setVisible(not self._lines)

    @Slot()
    def _pick(self) -> None:
        if line := self._lines.get(self.list.currentRow()):
            self.picked.emit(line)

"""What was understood of a chart that was opened, dropped or pasted, before it is used."""

from collections.abc import Sequence

from PySide6.QtCore import Qt, Slot
from PySide6.QtWidgets import QDialog, QPlainTextEdit, QPushButton, QVBoxLayout, QWidget

from upcard.blackjack.strategy.own import OwnChart
from upcard.blackjack.table.question import ShoeGame
from upcard_desktop.asking import Answer
from upcard_desktop.dialogs.buttons import button_row
from upcard_desktop.pages.strategy.answers import value_own
from upcard_desktop.pages.strategy.own.view import OwnView
from upcard_desktop.theme import Size, font
from upcard_desktop.widgets.figures import signed_percent
from upcard_desktop.widgets.panel import ElidedLabel, Label, Panel, sentence

_NOTE_LINES = 3


class Preview(QDialog):
    def __init__(
        self, chart: OwnChart, notes: Sequence[str], game: ShoeGame, parent: QWidget
    ) -> None:
        super().__init__(parent)
        self.setWindowTitle("Use this chart?")
        self.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        self._chart, self._game = chart, game
        self.view = OwnView("Check it against your own copy.")
        self.edge = Label("Working out its edge…", wrap=True)
        self.notes = QPlainTextEdit("\n".join(notes), readOnly=True, tabChangesFocus=True)
        self.notes.setAccessibleName("What was assumed")
        self.notes.setFont(font(Size.NOTE))
        self.notes.setFixedHeight(_NOTE_LINES * self.notes.fontMetrics().lineSpacing() + 16)
        self.use_button = QPushButton("&Use this chart")
        panel = Panel()
        panel.body.setContentsMargins(10, 4, 10, 6)
        panel.body.addWidget(self.view)
        layout = QVBoxLayout(self)
        layout.addWidget(ElidedLabel(chart.name, size=Size.LARGE, bold=True))
        layout.addWidget(self.edge)
        layout.addWidget(panel, 1)
        layout.addWidget(self.notes)
        layout.addWidget(button_row(self, self.use_button, cancel=True))
        self.notes.setVisible(bool(notes))
        self.setMinimumSize(640, 660)
        self.use_button.setFocus()
        self.played = Answer(value_own, self)
        self.played.changed.connect(self._draw)
        self.played.ask((game, chart))

    def done(self, result: int) -> None:
        self.played.close()
        super().done(result)

    @Slot()
    def _draw(self) -> None:
        played = self.played.value
        self.view.show_chart(self._chart, self._game.rules, played)
        if played:
            own, best = (signed_percent(edge, 3) for edge in (played.ev, played.best_ev))
            self.edge.setText(f"Its edge in your game is {own}, and the best chart’s is {best}.")
        elif self.played.error:
            self.edge.setText(sentence(f"it has no edge here: {self.played.error}"))

"""Takes the top bar's place while the felt is not the live one, and offers the way back."""

from PySide6.QtGui import QAction
from PySide6.QtWidgets import QHBoxLayout, QVBoxLayout, QWidget

from upcard_desktop.pages.table.viewpoint import Viewpoint
from upcard_desktop.theme import Size, Tone, font
from upcard_desktop.widgets.buttons import BUTTON_GAP, ActionButton, Button
from upcard_desktop.widgets.panel import ElidedLabel, Panel
from upcard_desktop.widgets.rules_summary import RulesSummary


class Banner(QWidget):
    def __init__(self, earlier: QAction, later: QAction, adopt: QAction, back: QAction) -> None:
        super().__init__()
        self._back = back
        self.headline = ElidedLabel(size=Size.NOTE, bold=True, tone=Tone.WARNING)
        self.rules = RulesSummary(most_lines=1)
        self.rules.setFont(font(Size.SMALL))
        self.rules.set_tone(Tone.MUTED)
        self.adopt_button, self.back_button = ActionButton(adopt), Button()
        lines = QVBoxLayout()
        lines.setSpacing(0)
        lines.addWidget(self.headline)
        lines.addWidget(self.rules)
        panel = Panel()
        panel.body.setContentsMargins(14, 0, 4, 0)
        panel.header.addLayout(lines, 1)
        row = QHBoxLayout(self)
        row.setContentsMargins(0, 0, 0, 0)
        row.setSpacing(BUTTON_GAP)
        row.addWidget(panel, 1)
        steps = ActionButton(earlier), ActionButton(later)
        for button in (self.adopt_button, *steps, self.back_button):
            row.addWidget(button)
        # The words change, and the buttons beside it must stay under the mouse.
        self.back_button.setMinimumWidth(150)

    def follow(self, view: Viewpoint) -> None:
        if view.point is None:
            headline = "Shown aside: your own shoe is untouched"
        elif view.trial.scenario:
            headline = f"A try-out from round {view.point.round + 1}: the log is untouched"
        else:
            headline = f"Looking back at round {view.point.round + 1} of {len(view.shoe.rounds)}"
        self.headline.setText(headline)
        self.rules.show_game(view.scenario.game)
        self.back_button.setText(f"{self._back.text()} (Esc)")
        self.adopt_button.setVisible(view.point is None)

"""Which shoe the figures are for, and the box for further cards."""

from PySide6.QtCore import Signal, Slot
from PySide6.QtWidgets import QHBoxLayout

from upcard.cards import Card
from upcard.errors import InputError
from upcard.exports.game_context import shoe_summary
from upcard.exports.side_bet_tables import shoe_text
from upcard.notation import parse_suited
from upcard.side_bets.shoes import next_deal
from upcard_desktop.pages.side_bets.answers import Answers
from upcard_desktop.theme import Size, Tone
from upcard_desktop.widgets.fields import Words
from upcard_desktop.widgets.figures import card_count
from upcard_desktop.widgets.panel import ElidedLabel, Label, Panel, sentence, tooltip

_BOX_WIDTH = 150
_MEANING = (
    "More cards to take out of the shoe, for this page alone. A card with no suit is averaged "
    "over the suits that it could have had."
)


class ShoeLine(Panel):
    # The cards seen.
    entered = Signal(object)

    def __init__(self, answers: Answers) -> None:
        super().__init__()
        self._answers = answers
        self._shown: tuple[Card, ...] = ()
        self._refusal = ""
        self.setAccessibleName("Shoe")
        self.shoe = ElidedLabel(size=Size.NOTE)
        self.box = Words()
        self.box.setAccessibleName("Also seen")
        self.box.setPlaceholderText("such as Qh 7s K")
        self.box.setToolTip(tooltip(_MEANING))
        self.box.setFixedWidth(_BOX_WIDTH)
        self.box.editingFinished.connect(self._on_finish)
        self.error = Label(tone=Tone.BAD, size=Size.NOTE, wrap=True)
        row = QHBoxLayout()
        row.setSpacing(8)
        row.addWidget(self.shoe, 1)
        row.addWidget(Label("Also seen", tone=Tone.MUTED, size=Size.NOTE))
        row.addWidget(self.box)
        self.body.setContentsMargins(16, 6, 10, 6)
        self.body.setSpacing(2)
        self.body.addLayout(row)
        self.body.addWidget(self.error)

    def redraw(self) -> None:
        answers = self._answers
        game, seen, shoe = answers.sitting.game, answers.study.seen, answers.sitting.next_shoe
        if seen != self._shown:
            self._shown, self._refusal = seen, ""
            self.box.setText(" ".join(card.label for card in seen))
        is_full = answers.sitting.table.left == game.pack
        left = shoe_summary(shoe, game.rules) if is_full else f"{card_count(shoe.size)} left"
        less = f" · {len(seen):,} more seen here" if seen else ""
        self.shoe.setText(f"The Table page’s shoe: {left}{less}")
        self.shoe.set_tone(Tone.MUTED if is_full and not seen else Tone.WARNING)
        dealing = answers.dealing
        self.shoe.setToolTip(tooltip(shoe_text(dealing.shoe, dealing.rules) if dealing else ""))
        error = self._refusal or (answers.lacking and sentence(answers.lacking))
        self.error.setText(error)
        self.error.setVisible(bool(error))

    @Slot()
    def _on_finish(self) -> None:
        self._refusal = ""
        try:
            seen = parse_suited(self.box.text())
            if seen != self._shown:
                next_deal(self._answers.sitting, seen)
        except InputError as error:
            self._refusal = f"{sentence(str(error))} The figures ignore this change."
        else:
            self.entered.emit(seen)
        self.redraw()

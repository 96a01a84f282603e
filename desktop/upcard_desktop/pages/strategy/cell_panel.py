"""The selected cell: its play, and what each action is worth."""

from collections.abc import Mapping, Set

from PySide6.QtCore import Qt

from upcard.blackjack.actions import TIE, best_action
from upcard.blackjack.rules.hands import Action
from upcard.blackjack.strategy.chart import Cell
from upcard.blackjack.strategy.layout import counts_cards, meaning, with_limit
from upcard.blackjack.table.examples import Cards
from upcard.blackjack.table.typical import Example
from upcard_desktop.pages.strategy.figures import small_percent
from upcard_desktop.pages.strategy.spots import Spot, labels
from upcard_desktop.theme import Size, Tone
from upcard_desktop.widgets.answer.options import INSET, OptionRow, OptionTable
from upcard_desktop.widgets.answer.text import Option
from upcard_desktop.widgets.buttons import Button
from upcard_desktop.widgets.figures import signed_percent
from upcard_desktop.widgets.panel import ElidedLabel, Label, Panel

_WHY_IT_DIFFERS = "The chart goes by totals, here and after each card."


class CellPanel(Panel):
    def __init__(self) -> None:
        super().__init__("Cell")
        self.title = ElidedLabel(size=Size.TITLE, bold=True)
        self.options = OptionTable()
        self.note = Label(tone=Tone.MUTED, size=Size.SMALL, wrap=True)
        self.exceptions = Label(size=Size.NOTE, wrap=True)
        self.message = Label(tone=Tone.MUTED, wrap=True)
        self.message.setAlignment(Qt.AlignmentFlag.AlignTop)
        self.deal_button = Button()
        self.deal_button.setToolTip("On the Table page, beside your own round and shoe")
        self.body.setContentsMargins(INSET, 10, INSET, INSET)
        self.body.setSpacing(3)
        for label in (self.heading, self.title, self.exceptions, self.note, self.message):
            label.setContentsMargins(INSET, 0, INSET, 0)
        self.body.addWidget(self.title)
        self.body.addWidget(self.message, 1)
        self.body.addWidget(self.options, 1)
        self.body.addWidget(self.exceptions)
        self.body.addWidget(self.note)
        self.body.addWidget(self.deal_button)
        # These lines only inform: there is no hand here to play.
        self.options.setAttribute(Qt.WidgetAttribute.WA_TransparentForMouseEvents)
        for row in self.options.findChildren(OptionRow):
            row.setFocusPolicy(Qt.FocusPolicy.NoFocus)

    def show_cell(self, spot: Spot, cell: Cell, was: Cell | None, free: Set[Action]) -> None:
        """`was` is the full shoe's cell, if it differs. The house pays for the `free` plays."""
        title = with_limit(cell) if counts_cards(cell) else meaning(cell)
        self._show(spot.name, title.capitalize(), Tone.GOOD, has_cell=True)
        caption = "two cards, before the peek" if cell.before_peek else "with two cards"
        doubled = spot.line.row.is_doubled
        if not cell.ev:
            caption = "as a share of the first bet" if doubled else "with three or more cards"
        self.options.show_options(_options(cell.ev or cell.all_hands, doubled), caption)
        notes = _notes(cell, charted=not spot.line.cards)
        if given := [action for action in cell.ev if action in free]:
            notes.append(f"Free to {' or '.join(given)}.")
        if was:
            notes.append(f"With a full shoe: {meaning(was)}.")
        self.note.setText("\n".join(notes))
        self.note.set_tone(Tone.MUTED)

    def offer(
        self, spot: Spot, cell: Cell, example: Example | None, exceptions: Mapping[Cards, Action]
    ) -> None:
        """The hand to try, and the two-card hands that the cell does not suit."""
        self.deal_button.setVisible(example is not None)
        lines = []
        for play in dict.fromkeys(exceptions.values()):
            hands = " or ".join(labels(each) for each in exceptions if exceptions[each] is play)
            lines.append(f"With exactly {hands}, it is better to {play}.")
        if example:
            cards = labels(example.cards)
            self.deal_button.setText(f"Try {cards} against {spot.up.label}")
            if example.best not in (cell.action, None):
                if example.cards not in exceptions:
                    lines.append(f"With exactly {cards}, it is better to {example.best}.")
                lines.append(_WHY_IT_DIFFERS)
        self.exceptions.setText(" ".join(lines))
        self.exceptions.setVisible(bool(lines))
        self.exceptions.set_tone(Tone.TEXT)

    def show_message(self, heading: str, title: str, text: str, tone: Tone = Tone.TEXT) -> None:
        self._show(heading, title, tone, has_cell=False)
        self.message.setText(text)

    def mark_stale(self) -> None:
        self.title.set_tone(Tone.STALE)
        self.note.set_tone(Tone.STALE)
        self.exceptions.set_tone(Tone.STALE)
        self.options.mark_stale()

    def _show(self, heading: str, title: str, tone: Tone, *, has_cell: bool) -> None:
        self.heading.setText(heading)
        self.title.setText(title)
        self.title.set_tone(tone)
        self.message.setVisible(not has_cell)
        for part in (self.options, self.exceptions, self.note, self.deal_button):
            part.setVisible(has_cell)


def _options(values: dict[Action, float], doubled: bool) -> list[Option]:
    best = best_action(values)
    options = []
    for action in sorted(values, key=lambda action: (action is not best, -values[action])):
        loss = values[best] - values[action]
        cost = "best" if action is best else "tie" if loss <= TIE else small_percent(loss, 2)
        figure = signed_percent(values[action])
        options.append(
            Option(action, values[action], figure, cost, action is best, doubled=doubled)
        )
    return options


def _notes(cell: Cell, *, charted: bool) -> list[str]:
    notes = []
    if counts_cards(cell):
        # An average over hands of every size decides nothing here.
        notes.append(f"{meaning(cell).capitalize()}.")
    elif cell.ev and cell.all_hands:
        stand, hit = (signed_percent(cell.all_hands[each]) for each in (Action.STAND, Action.HIT))
        hands = "Any size, after the peek" if cell.before_peek else "Hands of any size"
        notes.append(f"{hands}: stand {stand}, hit {hit}.")
    if cell.ev and max(cell.ev.values()) - cell.ev[cell.action] > TIE:
        # Or the title would seem to contradict the line marked best.
        notes.insert(0, f"Two cards should {best_action(cell.ev)}, but longer hands count too.")
    elif charted and not counts_cards(cell):
        notes.insert(0, "Later play follows the chart.")
    return notes

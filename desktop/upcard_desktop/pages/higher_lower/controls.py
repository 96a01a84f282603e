"""The choice of game, each game's rules, and the deck to turn cards from."""

from PySide6.QtCore import Qt, Signal
from PySide6.QtGui import QAction
from PySide6.QtWidgets import QCheckBox, QComboBox, QHBoxLayout, QSizePolicy, QWidget

from upcard.higher_lower.deck import Call
from upcard.higher_lower.money_rules import MONEY_RULES
from upcard.higher_lower.row import MOST_CALLS, Tie, longest_row
from upcard.higher_lower.scenario import Game, Scenario
from upcard.higher_lower.wording import TIES, money_summary
from upcard.shoe import MAX_DECKS
from upcard_desktop.theme import Size, Tone
from upcard_desktop.widgets.buttons import ActionButton, Button
from upcard_desktop.widgets.number import Number
from upcard_desktop.widgets.panel import ElidedLabel, Label, Panel, tooltip
from upcard_desktop.widgets.rank_row import Caption, RankRow
from upcard_desktop.widgets.switch import Switch

GAMES = {Game.NEXT_CARD: "Next card", Game.ROW: "Row", Game.MONEY_CARDS: "Money Cards"}


class GameSwitch(Switch):
    chosen = Signal(object)

    def __init__(self) -> None:
        buttons = {game: Button(name) for game, name in GAMES.items()}
        super().__init__("Game", buttons.values())
        self.buttons = buttons
        self.group.idClicked.connect(lambda index: self.chosen.emit(list(GAMES)[index]))


class RulesBar(Panel):
    def __init__(self) -> None:
        super().__init__()
        self.setAccessibleName("Rules")
        self.calls = Number("Calls in the row", MOST_CALLS)
        self.limit = Label(tone=Tone.MUTED, size=Size.NOTE)
        self.limit.setToolTip(tooltip("The longest row that is solved for this deck and rules."))
        self.tie = _menu("Tie rule", [TIES[tie].capitalize() for tie in Tie])
        self.change = _switch("One change", "The base card may be swapped before the first call.")
        self.year = _menu("Money Cards rules", [f"{year} rules" for year in MONEY_RULES])
        self.summary = ElidedLabel(tone=Tone.MUTED, size=Size.NOTE)
        self._row = _side_by_side(Label("Calls"), self.calls, self.limit, self.tie, self.change)
        self._money = _side_by_side(self.year, self.summary)
        self.body.setContentsMargins(12, 6, 12, 6)
        self.header.addWidget(self._row)
        self.header.addWidget(self._money)

    def show_scenario(self, scenario: Scenario) -> None:
        row = scenario.row
        shown = {Game.ROW: self._row, Game.MONEY_CARDS: self._money}.get(scenario.game)
        # Hide before showing: the two side by side, even for an instant, would widen the window.
        for rules in (self._row, self._money):
            if rules is not shown:
                rules.hide()
        if shown is not None:
            shown.show()
        self.setVisible(shown is not None)
        if scenario.game is Game.ROW:
            self.calls.show_value(row.calls)
            self.limit.setText(f"limit {longest_row(row.deck, row.tie, row.change)}")
            self.tie.setCurrentIndex(list(Tie).index(row.tie))
            self.change.setChecked(row.change)
        elif scenario.game is Game.MONEY_CARDS:
            self.year.setCurrentIndex(list(MONEY_RULES).index(scenario.money.rules))
            self.summary.setText(money_summary(scenario.money.position.rules))
            self.summary.setToolTip(tooltip(self.summary.text()))


class DeckPanel(Panel):
    def __init__(self, paste: QAction) -> None:
        super().__init__("Deck")
        self.ranks = RankRow()
        self.decks = Number("Decks", MAX_DECKS)
        self.aces_low = _switch("Aces low", "An ace ranks below a 2, not above a king.")
        self._options = _side_by_side(Label("Decks"), self.decks, self.aces_low)
        self.body.setContentsMargins(12, 6, 12, 6)
        self.header.setContentsMargins(4, 0, 4, 0)
        # A steady width keeps the button still as the counts change.
        self.heading.setMinimumSize(230, self.decks.sizeHint().height())
        self.header.setStretch(0, 0)
        self.header.addWidget(ActionButton(paste, kind="link"))
        self.header.addStretch(1)
        self.header.addWidget(self._options)
        self.body.addWidget(self.ranks)
        self.setSizePolicy(QSizePolicy.Policy.Preferred, QSizePolicy.Policy.Maximum)

    def show_scenario(self, scenario: Scenario) -> None:
        deck, left = scenario.deck, scenario.deck.left
        self.heading.setText(f"Deck · {len(deck.seen):,} used · {left.size:,} left")
        self.ranks.show_order(deck.order)
        self.ranks.show_pack(left)
        sides: dict[Call | None, str] = {Call.HIGHER: "higher", Call.LOWER: "lower", None: "same"}
        self.ranks.show_captions(
            {
                rank: Caption(sides[deck.side_of(rank)] if deck.face else "left")
                for rank in deck.order
                if scenario.game is not Game.MONEY_CARDS
            }
        )
        self._options.setVisible(scenario.game is not Game.MONEY_CARDS)
        self.decks.show_value(deck.decks)
        self.aces_low.setChecked(deck.aces_low)


def _menu(name: str, items: list[str]) -> QComboBox:
    menu = QComboBox()
    menu.setAccessibleName(name)
    menu.setFocusPolicy(Qt.FocusPolicy.TabFocus)
    menu.addItems(items)
    return menu


def _switch(text: str, meaning: str) -> QCheckBox:
    switch = QCheckBox(text)
    switch.setToolTip(tooltip(meaning))
    switch.setFocusPolicy(Qt.FocusPolicy.TabFocus)
    return switch


def _side_by_side(*widgets: QWidget) -> QWidget:
    """The last takes any spare room."""
    holder = QWidget()
    layout = QHBoxLayout(holder)
    layout.setContentsMargins(0, 0, 0, 0)
    layout.setSpacing(10)
    for widget in widgets:
        layout.addWidget(widget, int(widget is widgets[-1]))
    return holder

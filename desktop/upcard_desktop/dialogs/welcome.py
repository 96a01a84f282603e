"""The one question of the first start: which game?"""

from collections.abc import Callable, Iterator

from PySide6.QtCore import QEvent, QObject, QPoint, QRect, Qt
from PySide6.QtWidgets import (
    QButtonGroup,
    QDialog,
    QGridLayout,
    QHBoxLayout,
    QPushButton,
    QRadioButton,
    QVBoxLayout,
    QWidget,
)

from upcard.blackjack.round import value_round
from upcard.blackjack.rules.game import Game
from upcard.blackjack.rules.presets import PRESETS
from upcard.blackjack.rules.wording import deck_count
from upcard.blackjack.table import Table
from upcard.control import Control
from upcard.documents.autosave import has_autosave
from upcard.documents.document import Document
from upcard.figures import fixed
from upcard_desktop.asking import Answer
from upcard_desktop.dialogs.buttons import button_row
from upcard_desktop.session import Session
from upcard_desktop.settings import Settings
from upcard_desktop.theme import GAP, Size, Tone, font
from upcard_desktop.widgets.panel import Heading, Label, Panel, sentence

# By the preset's name. The first is chosen to begin with.
_TABLES = {
    "six-deck": "The commonest table in American casinos. If you are unsure, take this.",
    "strip": "A higher-stakes table: the dealer stands on every 17, and you may surrender.",
    "downtown": "The usual rules, with fewer cards.",
    "atlantic-city": "The dealer stands on every 17, and you may surrender.",
    "european": "The dealer takes a second card only after you have played.",
    "single-deck-6-5": "Looks generous, but a blackjack wins $12 on $10, not $15.",
    "spanish-21": "The 10s are taken out, and bonuses make up for much of that.",
    "free-bet": "The house pays for many doubles and splits, but a dealer’s 22 ties.",
}
_GAMES = tuple(PRESETS[name].game for name in _TABLES)
_RIGHT = Qt.AlignmentFlag.AlignRight | Qt.AlignmentFlag.AlignVCenter
_UNDER_TITLE = 22


class WelcomeDialog(QDialog):
    def __init__(self, parent: QWidget) -> None:
        super().__init__(parent)
        self.setWindowTitle("Welcome to Upcard")
        self.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        self.wants_tour = False
        self.choices = QButtonGroup(self)
        self.edges: list[Label] = []
        self.note = Label(
            "Average losses with the best play from a full shoe. "
            "You can change any rule later, under Rules…",
            tone=Tone.MUTED,
            size=Size.NOTE,
            wrap=True,
        )
        self.tour_button = QPushButton("Start with a short &tour", autoDefault=False)
        self.tour_button.clicked.connect(self._accept_with_tour)
        layout = QVBoxLayout(self)
        layout.setContentsMargins(20, 16, 20, 16)
        layout.setSpacing(GAP)
        layout.addWidget(Label("Which blackjack game do you play?", size=Size.TITLE, bold=True))
        layout.addWidget(self._list_games())
        layout.addWidget(self.note)
        last = QHBoxLayout()
        last.addWidget(self.tour_button)
        last.addWidget(button_row(self, QPushButton("&Start")), 1)
        layout.addLayout(last)
        self.choices.button(0).setChecked(True)
        self.choices.button(0).setFocus()
        self._answer: Answer[tuple[Game, ...], tuple[float, ...]] = Answer(_edges, self)
        self._answer.draw_with(self._show_edges, lambda why: self.note.setText(sentence(why)))
        self._answer.ask(_GAMES)
        parent.installEventFilter(self)

    @property
    def game(self) -> Game:
        return _GAMES[self.choices.checkedId()]

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        """The window gets its place and its zoom only after this has opened."""
        if isinstance(watched, QWidget) and event.type() in (QEvent.Type.Move, QEvent.Type.Resize):
            place = QRect(QPoint(), self.sizeHint())
            place.moveCenter(watched.geometry().center())
            self.setGeometry(place)
        return False

    def done(self, result: int) -> None:
        self._answer.close()
        super().done(result)

    def _list_games(self) -> Panel:
        grid = QGridLayout()
        grid.setHorizontalSpacing(2 * GAP)
        grid.setVerticalSpacing(0)
        grid.setColumnStretch(0, 1)
        grid.addWidget(Heading("Decks"), 0, 1, _RIGHT)
        grid.addWidget(Heading("Of $100 bet, you"), 0, 2, _RIGHT)
        for number, (name, words) in enumerate(_TABLES.items()):
            preset, row = PRESETS[name], 2 * number + 1
            choice = QRadioButton(preset.title)
            choice.setFont(font(bold=True))
            choice.setAccessibleDescription(f"{deck_count(preset.decks)}. {words}")
            self.choices.addButton(choice, number)
            about = Label(words, tone=Tone.MUTED, size=Size.NOTE)
            about.setContentsMargins(_UNDER_TITLE, 0, 0, 8)
            self.edges.append(Label("…"))
            grid.addWidget(choice, row, 0)
            grid.addWidget(Label(str(preset.decks)), row, 1, _RIGHT)
            grid.addWidget(self.edges[-1], row, 2, _RIGHT)
            grid.addWidget(about, row + 1, 0)
        panel = Panel()
        panel.setAccessibleName("Games")
        panel.body.addLayout(grid)
        return panel

    def _show_edges(self, edges: tuple[float, ...]) -> None:
        for label, edge in zip(self.edges, edges, strict=False):
            label.setText(f"{'win' if edge > 0 else 'lose'} ${fixed(abs(edge) * 100, 2)}")

    def _accept_with_tour(self) -> None:
        self.wants_tour = True
        self.accept()


def _edges(games: tuple[Game, ...], control: Control) -> Iterator[tuple[float, ...]]:
    found: tuple[float, ...] = ()
    for game in games:
        found += (value_round(game.shoe, game.rules, control).ev,)
        yield found


def is_first_start() -> bool:
    return not (Settings().has_been_used or has_autosave())


def welcome(window: QWidget, session: Session, show_tour: Callable[[], object]) -> WelcomeDialog:
    """The usual game is set at once, so it stays however the question is closed."""

    def start(game: Game) -> None:
        session.start(Document(game=game, table=Table(start=game.pack)), None)

    def take_answer() -> None:
        start(dialog.game)
        if dialog.wants_tour:
            show_tour()

    dialog = WelcomeDialog(window)
    start(dialog.game)
    dialog.accepted.connect(take_answer)
    dialog.open()
    return dialog

"""Where the user's chart can start from: a named chart, a saved one, a file or the clipboard."""

from collections.abc import Callable
from functools import partial
from pathlib import Path

from PySide6.QtCore import QEvent, QMimeData, QObject, Qt, Signal, Slot
from PySide6.QtGui import QDropEvent, QGuiApplication
from PySide6.QtWidgets import QFileDialog, QMenu, QWidget

from upcard.blackjack.rules import Rules
from upcard.blackjack.strategy.named import NAMED_CHARTS, best_chart
from upcard.blackjack.strategy.own import OwnChart
from upcard.blackjack.table import Sitting
from upcard.blackjack.table.question import ShoeGame
from upcard.control import Control
from upcard.documents.charts import OWN_CHARTS
from upcard.errors import UpcardError
from upcard.readers.charts import ChartReading, read_chart, read_chart_file
from upcard.shoe import Shoe
from upcard_desktop.asking import Answer
from upcard_desktop.dialogs.messages import tell
from upcard_desktop.dialogs.shelf import add_items, ask_to_delete
from upcard_desktop.history import History
from upcard_desktop.pages.strategy.own.preview import Preview
from upcard_desktop.saving.commands import is_document
from upcard_desktop.widgets.drops import accept_as_copy

Maker = Callable[[Shoe, Rules], OwnChart]

_FILES = "Charts (*.csv *.tsv *.txt *.json);;All files (*)"


def _may_be_chart(data: QMimeData) -> bool:
    """Documents are left for the window to open."""
    if not data.hasUrls():
        return data.hasText()
    return (path := _only_file(data)) is not None and not is_document(path)


def next_game(sitting: Sitting) -> ShoeGame:
    return ShoeGame(sitting.next_shoe, sitting.game.rules, sitting.game.decks)


class Sources(QMenu):
    chosen = Signal(object)  # an OwnChart

    def __init__(self, table: History[Sitting], owner: QWidget) -> None:
        super().__init__(owner)
        self._table, self._owner = table, owner
        self.made = Answer(_make, self)
        self.made.draw_with(self._use_made, partial(tell, owner, "There is no such chart."))
        self.aboutToShow.connect(self._fill)

    def take_drops_on(self, page: QWidget) -> None:
        page.setAcceptDrops(True)
        page.installEventFilter(self)

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if not isinstance(event, QDropEvent):
            return False
        accept_as_copy(event, _may_be_chart(event.mimeData()))
        if event.isAccepted() and event.type() == QEvent.Type.Drop:
            self.take(event.mimeData())
        return True

    @Slot()
    def best(self) -> None:
        self._make(best_chart)

    @Slot()
    def ask_for_file(self) -> None:
        dialog = QFileDialog(self._owner, "Open a chart", "", _FILES)
        dialog.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        dialog.setFileMode(QFileDialog.FileMode.ExistingFile)
        dialog.fileSelected.connect(lambda name: self._read(partial(read_chart_file, Path(name))))
        dialog.open()

    @Slot()
    def paste(self) -> None:
        data = QGuiApplication.clipboard().mimeData()
        if data is not None and (_only_file(data) or data.text().strip()):
            self.take(data)
        else:
            tell(self._owner, "There is no chart to paste.", "Copy one as text first.")

    def take(self, data: QMimeData) -> None:
        if path := _only_file(data):
            self._read(partial(read_chart_file, path))
        else:
            self._read(partial(read_chart, data.text(), "Pasted chart"))

    @Slot()
    def _fill(self) -> None:
        for old in self.findChildren(QMenu):
            old.deleteLater()
        self.clear()
        self.addAction("The &best chart for a full shoe", self.best)
        for named in NAMED_CHARTS.values():
            self.addAction(named.title, partial(self._make, named.make))
        self.addSeparator()
        saved = add_items(self, OWN_CHARTS, self.chosen.emit)
        self.addSeparator()
        self.addAction("A &file…", self.ask_for_file)
        self.addAction("The &clipboard…", self.paste)
        if saved:
            self.addSeparator()
            stays = "The chart in this window stays as it is."
            delete = partial(ask_to_delete, self._owner, OWN_CHARTS, stays=stays)
            add_items(self.addMenu("&Delete a saved chart"), OWN_CHARTS, delete)

    def _make(self, make: Maker) -> None:
        self.made.ask(None)
        self.made.ask((make, ShoeGame.full(self._table.scenario.game)))

    def _use_made(self, chart: OwnChart) -> None:
        self.chosen.emit(chart)

    def _read(self, read: Callable[[], ChartReading]) -> None:
        try:
            chart, notes = read()
        except UpcardError as error:
            tell(self._owner, "The chart could not be read.", str(error))
            return
        preview = Preview(chart, notes, next_game(self._table.scenario), self._owner)
        preview.accepted.connect(partial(self.chosen.emit, chart))
        preview.open()


def _make(asked: tuple[Maker, ShoeGame], _: Control) -> OwnChart:
    make, game = asked
    return make(game.shoe, game.rules)


def _only_file(data: QMimeData) -> Path | None:
    paths = [Path(url.toLocalFile()) for url in data.urls() if url.isLocalFile()]
    return paths[0] if len(paths) == 1 else None

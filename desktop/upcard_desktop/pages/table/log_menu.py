"""A log's ways in and out. One that comes in is shown aside, and replaces nothing."""

from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING

from PySide6.QtCore import Signal, Slot
from PySide6.QtGui import QGuiApplication
from PySide6.QtWidgets import QFileDialog, QMenu, QWidget

from upcard.blackjack.rules.game import Game
from upcard.blackjack.table import Sitting
from upcard.control import Control
from upcard.exports.tables import ExportTable
from upcard_desktop.aside import put_aside
from upcard_desktop.asking import Answer
from upcard_desktop.dialogs.messages import ask, tell
from upcard_desktop.exports.menu import ExportMenu, Format
from upcard_desktop.pages.table.review_panel import ReviewPanel
from upcard_desktop.pages.table.viewpoint import Viewpoint
from upcard_desktop.theme import Tone

if TYPE_CHECKING:
    from upcard.exports.shoe_log import LogText

_TEXT: Format[str] = Format("TXT", str.encode)
_MOST_NAMED = 6


def is_log(text: str) -> bool:
    """Bare cards are a list to deal."""
    from upcard.readers.log_lines import has_log_words

    return has_log_words(text)


class LogMenu(QMenu):
    # A sentence, and whether it tells of a failure.
    said = Signal(str, bool)

    def __init__(self, view: Viewpoint, review: ReviewPanel, page: QWidget) -> None:
        super().__init__("Lo&g", page)
        self._view, self._review, self._page = view, review, page
        self.reading: Answer[tuple[Path | str, Game], Sitting] = Answer(_read, self)
        self.reading.draw_with(self._show, self._fail)
        self.writing: Answer[Sitting, LogText] = Answer(_write, self)
        self.writing.draw_with(self._offer, lambda error: self.said.emit(error, True))
        self.exports = ExportMenu(page)
        self.exports.reported.connect(self._report)
        self.addAction("&Open a log…", self._choose)
        self.addAction("&Paste a log", lambda: self.read(QGuiApplication.clipboard().text()))
        self.addSeparator()
        self.export_action = self.addAction("&Export the log…", self._export)
        self._table = self.addMenu(
            self.exports.add_table("Export the &review", "review", self._review_table)
        )
        self.addSeparator()
        self.clear_action = self.addAction("&Clear the earlier rounds", self._clear)
        self.aboutToShow.connect(self._enable)

    def read(self, source: Path | str) -> None:
        """Under the rules of the live shoe."""
        self.said.emit("Reading the log…", False)
        self.reading.ask((source, self._view.live.scenario.game))

    @Slot()
    def _enable(self) -> None:
        shoe = self._view.shoe
        self.export_action.setEnabled(bool(shoe.rounds))
        self.clear_action.setEnabled(bool(shoe.log))
        self._table.setEnabled(bool(self._reviewed))

    @property
    def _reviewed(self) -> bool:
        answer = self._review.answer
        return bool(answer.value) and answer.question == self._view.shoe.rounds

    def _choose(self) -> None:
        kinds = "Logs (*.txt *.log);;All files (*)"
        name, _ = QFileDialog.getOpenFileName(self._page, "Open a log", "", kinds)
        if name:
            self.read(Path(name))

    def _show(self, sitting: Sitting) -> None:
        self.reading.ask(None)
        self.said.emit("", False)
        put_aside(self._view.aside, sitting, self._page)

    def _fail(self, error: str) -> None:
        self.reading.ask(None)
        self.said.emit("", False)
        tell(self._page, "The log could not be read, and nothing has changed.", error)

    def _clear(self) -> None:
        self._view.rewrite(replace(self._view.shoe, log=()), "clearing the log")

    def _export(self) -> None:
        self.writing.ask(self._view.shoe)

    def _offer(self, written: "LogText") -> None:
        self.writing.ask(None)
        text, left_out = written
        save = partial(self.exports.save, "shoe", lambda: text, _TEXT)
        if not left_out:
            save()
            return
        more = [f"and {len(left_out) - _MOST_NAMED:,} more"] if len(left_out) > _MOST_NAMED else []
        detail = "it leaves out " + "; ".join([*left_out[:_MOST_NAMED], *more])
        ask(self._page, "A log cannot hold all of this shoe.", detail, {"&Export the rest…": save})

    def _review_table(self) -> ExportTable | None:
        from upcard.exports.shoe_log import review_table

        return review_table(self._review.answer.value or []) if self._reviewed else None

    @Slot(str, object)
    def _report(self, text: str, tone: Tone) -> None:
        self.said.emit(text, tone is not Tone.MUTED)


def _write(sitting: Sitting, control: Control) -> "LogText":
    from upcard.exports.shoe_log import log_text

    return log_text(sitting)


def _read(asked: tuple[Path | str, Game], control: Control) -> Sitting:
    from upcard.readers.shoe_log import read_log, read_log_file

    source, game = asked
    return read_log_file(source, game) if isinstance(source, Path) else read_log(source, game)

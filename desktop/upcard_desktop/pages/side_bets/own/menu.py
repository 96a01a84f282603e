"""What can be done with a whole bet: make, edit, save, delete, open and write."""

import re
from functools import partial
from pathlib import Path

from PySide6.QtCore import QEvent, QObject, Qt, Signal, Slot
from PySide6.QtGui import QAction, QDropEvent
from PySide6.QtWidgets import QFileDialog, QMenu, QWidget

from upcard.blackjack.rules import Rules
from upcard.control import Control
from upcard.documents.side_bets import OWN_SIDE_BETS, read_bet_file, write_bet_file
from upcard.errors import UpcardError
from upcard.side_bets.bets import SideBet
from upcard.side_bets.shipped import find_shipped
from upcard.side_bets.study import Study
from upcard.side_bets.terms import compile_terms
from upcard_desktop.asking import Answer
from upcard_desktop.dialogs.file_names import write_with_suffix
from upcard_desktop.dialogs.messages import tell
from upcard_desktop.dialogs.shelf import add_items, ask_to_delete
from upcard_desktop.history import History
from upcard_desktop.pages.side_bets.answers import Answers
from upcard_desktop.pages.side_bets.own.dialog import BetDialog, name_dialog
from upcard_desktop.widgets.drops import accept_as_copy, file_or_text

_FILES = "Side bets (*.json);;All files (*)"


class OwnBets(QMenu):
    # A bet has been saved or deleted.
    shelf_changed = Signal()

    def __init__(self, history: History[Study], answers: Answers, page: QWidget) -> None:
        """It takes the files that are dropped on `page`."""
        super().__init__("&Your bets", page)
        self._history, self._answers, self._page = history, answers, page
        self.popup_action = QAction("Your bets…", self)
        self.popup_action.setToolTip("Make, save or open a side bet")
        self.new_action = self.addAction("&New bet…", partial(self._make, None))
        self.edit_action = self.addAction("", lambda: self._make(history.scenario.bet))
        self.save_action = self.addAction("&Save this bet as…", self._save)
        self.deletions = self.addMenu("&Delete a saved bet")
        self.addSeparator()
        self.open_action = self.addAction("&Open a bet’s file…", self._choose_file)
        self.write_action = self.addAction("&Write this bet to a file…", self._choose_target)
        self.opened = Answer(_read, self)
        self.opened.draw_with(
            partial(self._use, step="opening a bet"),
            partial(tell, page, "The side bet could not be opened."),
        )
        self.aboutToShow.connect(self._fill)
        self._fill()
        page.setAcceptDrops(True)
        page.installEventFilter(self)

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if not isinstance(event, QDropEvent) or watched is not self._page:
            return False
        source = file_or_text(event.mimeData())
        accept_as_copy(event, isinstance(source, Path))
        if isinstance(source, Path) and event.type() == QEvent.Type.Drop:
            self.open_file(source)
        return True

    def open_under(self, button: QWidget) -> None:
        self.popup(button.mapToGlobal(button.rect().bottomLeft()))

    def open_file(self, path: Path) -> None:
        # The file may have been changed since it was last opened.
        self.opened.ask(None)
        self.opened.ask((path, self._answers.sitting.game.rules))

    @Slot()
    def _fill(self) -> None:
        is_shipped = find_shipped(self._history.scenario.chosen)
        self.edit_action.setText("New bet &from this one…" if is_shipped else "&Edit this bet…")
        self.deletions.clear()
        add_items(self.deletions, OWN_SIDE_BETS, self._delete)
        self.deletions.setEnabled(not self.deletions.isEmpty())

    def _make(self, start: SideBet | None) -> None:
        if (dealing := self._answers.dealing) is None:
            tell(self._page, "Put the cards seen right first.", self._answers.lacking)
            return
        dialog = BetDialog(start, dealing.shoe, dealing.rules, self._page)
        dialog.kept.connect(self._on_kept)
        dialog.open()

    def _save(self) -> None:
        dialog = name_dialog(self._history.scenario.bet, self._page)
        dialog.kept.connect(self._on_saved_as)
        dialog.open()

    @Slot(object)
    def _on_saved_as(self, bet: SideBet) -> None:
        study = self._history.scenario
        # The edited pays now have a name of their own, so the shipped bet gets its own back.
        rest = study.without(study.chosen) if find_shipped(study.chosen) else study
        self._history.apply(rest.choosing(bet), "bet choice")
        self.shelf_changed.emit()

    @Slot(object)
    def _on_kept(self, bet: SideBet) -> None:
        self._use(bet, "bet choice")
        self.shelf_changed.emit()

    def _use(self, bet: SideBet, step: str) -> None:
        self._history.apply(self._history.scenario.choosing(bet), step)

    def _delete(self, bet: SideBet) -> None:
        def drop() -> None:
            if OWN_SIDE_BETS.get(bet.name) is None:
                study = self._history.scenario
                self._history.apply(study.without(bet.name), "removal")
            self.shelf_changed.emit()

        stays = "Any saved document that uses it keeps its own copy."
        ask_to_delete(self._page, OWN_SIDE_BETS, bet, stays, drop)

    def _choose_file(self) -> None:
        dialog = self._file_dialog("Open a side bet")
        dialog.setFileMode(QFileDialog.FileMode.ExistingFile)
        dialog.fileSelected.connect(lambda name: self.open_file(Path(name)))
        dialog.open()

    def _choose_target(self) -> None:
        bet, dialog = self._history.scenario.bet, self._file_dialog("Write the side bet to a file")
        dialog.setAcceptMode(QFileDialog.AcceptMode.AcceptSave)
        dialog.selectFile("-".join(re.findall(r"\w+", bet.name) or ["side-bet"]) + ".json")
        write = partial(self._write, bet)
        dialog.fileSelected.connect(
            lambda name: write_with_suffix(self._page, name, ".json", write)
        )
        dialog.open()

    def _write(self, bet: SideBet, path: Path) -> None:
        try:
            write_bet_file(path, bet)
        except UpcardError as error:
            tell(self._page, "The side bet could not be written.", str(error))

    def _file_dialog(self, title: str) -> QFileDialog:
        dialog = QFileDialog(self._page, title, "", _FILES)
        dialog.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        return dialog


def _read(asked: tuple[Path, Rules], _: Control) -> SideBet:
    path, rules = asked
    bet = read_bet_file(path)
    # One that is too large to value is refused here, before it is on the page.
    compile_terms(bet.conditions, rules)
    return bet

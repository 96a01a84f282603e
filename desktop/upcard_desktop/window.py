"""The main window: a sidebar, the page in view, and the menus."""

import logging
from collections.abc import Sequence
from contextlib import suppress
from importlib.resources import files
from pathlib import Path

from PySide6.QtCore import QMimeData, QSize, Qt, Slot
from PySide6.QtGui import (
    QCloseEvent,
    QDragEnterEvent,
    QDragMoveEvent,
    QDropEvent,
    QIcon,
    QKeySequence,
    QPixmap,
    QUndoGroup,
)
from PySide6.QtWidgets import QHBoxLayout, QMainWindow, QVBoxLayout, QWidget

from upcard.blackjack.table import Table
from upcard.documents.autosave import Work
from upcard.documents.document import Document
from upcard.errors import UpcardError
from upcard_desktop.dialogs.messages import tell
from upcard_desktop.dialogs.opening import open_once
from upcard_desktop.dialogs.rules import RulesDialog
from upcard_desktop.exports.menu import ExportMenu
from upcard_desktop.faults.notices import BrokenPage, show_fault
from upcard_desktop.help.menu import HelpMenu
from upcard_desktop.jobs import Job
from upcard_desktop.menus import FileMenu, add_item, with_free_mnemonic
from upcard_desktop.pages.catalog import PAGES, PageEntry
from upcard_desktop.pages.page import Page
from upcard_desktop.saving.autosave import Autosave
from upcard_desktop.saving.commands import UNTITLED, FileCommands, is_document
from upcard_desktop.saving.note import NoteBar
from upcard_desktop.session import Session
from upcard_desktop.settings import Settings
from upcard_desktop.theme import Theme
from upcard_desktop.view_menu import ViewMenu
from upcard_desktop.widgets.drops import accept_as_copy
from upcard_desktop.widgets.page_stack import PageStack
from upcard_desktop.widgets.rules_summary import RulesSummary
from upcard_desktop.widgets.sidebar import Sidebar
from upcard_desktop.widgets.top_bar import TopBar
from upcard_desktop.zoom import Zoom

_FIRST_SIZE = QSize(1280, 800)
_FRAME = QSize(4, 32)  # a guess: a window's frame is unknown until it is shown

log = logging.getLogger(__name__)


class MainWindow(QMainWindow):
    def __init__(self, entries: Sequence[PageEntry] = PAGES) -> None:
        super().__init__()
        self.setAcceptDrops(True)
        self.setWindowIcon(_icon())
        self._settings = Settings()
        self._theme = Theme(self._settings.appearance(), self)
        self.zoom = Zoom(self, self._settings)
        self._autosave = Autosave(self)
        # Queued, so that trouble at the start is shown over the window.
        self._autosave.troubled.connect(self._tell, Qt.ConnectionType.QueuedConnection)
        game = self._settings.game()
        blank = Document(game=game, table=Table(start=game.pack))
        self.session = Session(self._autosave.restore() or Work(blank, blank), self._settings, self)
        self.session.changed.connect(self._show_title)
        self._autosave.follow(self.session)
        self.files = FileCommands(self, self.session, self._settings)
        self._leaving = False
        self.history = self.session.table
        self.session.game.changed.connect(self._save_game)
        self._entries = entries
        self._built: dict[int, Page] = {}
        self._undo_group = QUndoGroup(self)

        self.sidebar = Sidebar([entry.title for entry in entries])
        self.sidebar.pages.currentRowChanged.connect(self._show_page)
        self.session.page_requested.connect(self.go_to)
        self.note = NoteBar(self.session.note)
        self.stack = PageStack()
        content = QWidget()
        self.setCentralWidget(content)
        layout = QHBoxLayout(content)
        layout.setContentsMargins(0, 0, 0, 0)
        layout.setSpacing(0)
        layout.addWidget(self.sidebar)
        beside = QVBoxLayout()
        beside.addWidget(self.note)
        beside.addWidget(self.stack, 1)
        layout.addLayout(beside, 1)
        self._add_menus()
        self._restore_layout()
        self._show_title()

    @property
    def page(self) -> Page:
        """The page in view."""
        return self._built[self.sidebar.pages.currentRow()]

    @Slot(str)
    def go_to(self, module: str) -> None:
        """Show the page of this name, if there is one."""
        for row, entry in enumerate(self._entries):
            if entry.module == module:
                self.sidebar.pages.setCurrentRow(row)

    def dragEnterEvent(self, event: QDragEnterEvent) -> None:
        self.dragMoveEvent(event)

    def dragMoveEvent(self, event: QDragMoveEvent) -> None:
        accept_as_copy(event, _dropped_document(event.mimeData()) is not None)

    def dropEvent(self, event: QDropEvent) -> None:
        path = _dropped_document(event.mimeData())
        accept_as_copy(event, path is not None)
        if path:
            self.files.open(path)

    def closeEvent(self, event: QCloseEvent) -> None:
        """Closing asks nothing, since the work comes back, unless the autosave fails."""
        try:
            self._autosave.save_now()
        except UpcardError:
            if self.session.work.modified and not self._leaving:
                event.ignore()
                self.files.offer_to_save("Automatic saving has failed, so closing", self.leave)
                return
        self._autosave.close()
        jobs = self.findChildren(Job)
        # All stop together before any is waited for.
        for job in jobs:
            job.cancel()
        for job in jobs:
            job.close()
        for page in self._built.values():
            page.release()
        self.zoom.close()
        self._settings.save_geometry(self.saveGeometry())
        super().closeEvent(event)

    def leave(self) -> None:
        """Close with no question."""
        self._leaving = True
        self.close()

    @Slot(object)
    def report_fault(self, log_path: Path | None) -> None:
        """After an unexpected error: put the work on disk, then say so."""
        saved = False
        # Whatever has gone wrong may break the save too, and the user must still be told.
        with suppress(Exception):
            self._autosave.save_now()
            saved = True
        show_fault(self, log_path, saved=saved)

    def _restore_layout(self) -> None:
        names = [entry.module for entry in self._entries]
        last = self._settings.page()
        self.sidebar.pages.setCurrentRow(names.index(last) if last in names else 0)
        if not self.restoreGeometry(self._settings.geometry()):
            self.resize(_FIRST_SIZE.boundedTo(self.screen().availableSize() - _FRAME))

    def _add_menus(self) -> None:
        bar = self.menuBar()
        bar.addMenu(FileMenu(self.files, self._show_printing, self._settings, bar))

        undo = self._undo_group.createUndoAction(self, "&Undo")
        undo.setShortcuts(QKeySequence.StandardKey.Undo)
        undo.setWhatsThis("Undo")
        redo = self._undo_group.createRedoAction(self, "&Redo")
        redo.setShortcuts([QKeySequence("Ctrl+Shift+Z"), QKeySequence("Ctrl+Y")])
        redo.setWhatsThis("Redo")
        edit = bar.addMenu("&Edit")
        edit.addActions([undo, redo])
        edit.addSeparator()
        add_item(edit, "Document &note…", self.note.edit)

        self._page_menu = bar.addMenu("Page")

        titles, show = [entry.title for entry in self._entries], self.sidebar.pages.setCurrentRow
        extras = self.session.extras
        bar.addMenu(ViewMenu(titles, show, self.zoom, extras, self._theme, self._settings, bar))

        self.help = HelpMenu(lambda: self.page, self.session.aside, self.go_to, bar)
        bar.addMenu(self.help)

    def _build_page(self, row: int) -> None:
        entry = self._entries[row]
        try:
            page = entry.build(self.session)
        except Exception:
            log.exception("The %s page could not be opened", entry.title)
            page = BrokenPage(entry.title)
        self._built[row] = page
        self.stack.add(page)
        for bar in page.findChildren(TopBar):
            bar.rules_requested.connect(self._show_rules)
        for summary in page.findChildren(RulesSummary):
            summary.clicked.connect(self.help.show_glossary)
        for menu in page.findChildren(ExportMenu):
            menu.print_requested.connect(self._show_printing)
        page.menu_changed.connect(self._show_page_menu)
        if hasattr(page, "undo_stack_changed"):
            page.undo_stack_changed.connect(self._follow_undo)
        if hasattr(page, "page_requested"):
            page.page_requested.connect(self.go_to)

    @Slot(int)
    def _show_page(self, row: int) -> None:
        if row not in self._built:
            self._build_page(row)
        page = self._built[row]
        self.stack.show_page(page)
        self.session.page = self._entries[row].module
        self._settings.save_page(self.session.page)
        self._follow_undo()
        self._show_page_menu()
        # Someone arrowing down the sidebar wants to stay in it.
        if not self.sidebar.pages.hasFocus():
            page.setFocus()

    @Slot()
    def _show_page_menu(self) -> None:
        page = self.page
        for action in self._page_menu.actions():
            self._page_menu.removeAction(action)
        self._page_menu.addActions(page.menu_actions())
        own = self._page_menu.menuAction()
        others = [menu.text() for menu in self.menuBar().actions() if menu is not own]
        self._page_menu.setTitle(with_free_mnemonic(page.title, others))
        own.setVisible(not self._page_menu.isEmpty())

    @Slot()
    def _follow_undo(self) -> None:
        self._undo_group.addStack(self.page.undo_stack)
        self._undo_group.setActiveStack(self.page.undo_stack)

    @Slot()
    def _show_title(self) -> None:
        work = self.session.work
        name = work.path.name if work.path else UNTITLED
        # Qt puts the modified mark at "[*]", and shows a doubled one as it is.
        self.setWindowTitle(f"{name.replace('[*]', '[*][*]')}[*] – Upcard")
        self.setWindowModified(work.modified)

    @Slot(str, str)
    def _tell(self, headline: str, detail: str) -> None:
        tell(self, headline, detail)

    @Slot()
    def _save_game(self) -> None:
        self._settings.save_game(self.session.game.value)

    @Slot()
    def _show_rules(self) -> None:
        game = self.session.game
        dialog = RulesDialog(
            game.value, self.session.extras, self.page, game.cost_of, game.conditions
        )
        stack = self.page.undo_stack
        dialog.chosen.connect(lambda chosen: game.change(chosen, stack, dialog.conditions))
        dialog.finished.connect(game.presets_changed)
        open_once(dialog)

    @Slot()
    def _show_printing(self) -> None:
        # Imported late, to keep the start quick.
        from upcard_desktop.printing.dialog import PrintDialog

        open_once(PrintDialog(self.session, self))


def _dropped_document(data: QMimeData) -> Path | None:
    paths = [Path(url.toLocalFile()) for url in data.urls() if url.isLocalFile()]
    return paths[0] if len(paths) == 1 and is_document(paths[0]) else None


def _icon() -> QIcon:
    picture = QPixmap()
    picture.loadFromData(files("upcard_desktop.resources").joinpath("icon.svg").read_bytes())
    return QIcon(picture)

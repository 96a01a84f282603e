"""Switches between one hand and a batch, and sends pastes and drops to the right one."""

from functools import partial
from pathlib import Path

from PySide6.QtGui import QAction, QDragEnterEvent, QDragMoveEvent, QDropEvent, QGuiApplication
from PySide6.QtWidgets import QFileDialog, QHBoxLayout, QStackedWidget, QVBoxLayout

from upcard.blackjack.table import Sitting
from upcard.readers.cases import looks_like_batch
from upcard.two_card.scenario import Showdown
from upcard_desktop.history import History
from upcard_desktop.pages.entry import add_action
from upcard_desktop.pages.page import Page
from upcard_desktop.pages.two_card.batch_view import BatchView
from upcard_desktop.pages.two_card.hand_view import HandView
from upcard_desktop.theme import GAP, Size, Tone
from upcard_desktop.widgets.buttons import BUTTON_GAP, ActionButton, UndoButtons
from upcard_desktop.widgets.drops import accept_as_copy, file_or_text
from upcard_desktop.widgets.panel import ElidedLabel
from upcard_desktop.widgets.switch import Switch

_HAND_HINT = (
    "Click or type a card to deal it to the gold frame · click a dealt card to take it back · "
    "under each rank: the result if it is the hole card"
)
_BATCH_HINT = "Every case starts from full decks · text and CSV files are read as they were saved"


class TwoCardPage(Page):
    def __init__(
        self, table: History[Sitting], history: History[Showdown], cases: History[str]
    ) -> None:
        super().__init__("Two cards", history.stack)
        self.history = history
        self.hand = HandView(history, table)
        self.batch = BatchView(cases)
        add = partial(add_action, self)
        show_hand = add("One &hand", "Ctrl+Shift+H", self.show_hand, "Deal one hand, card by card")
        show_batch = add("&Batch", "Ctrl+B", self.show_batch, "Answer a list of cases")
        open_cases = add(
            "O&pen cases…", "Ctrl+Shift+O", self._choose_file, "Open a text or CSV file"
        )
        paste = add("Past&e", "Ctrl+V", self._paste, "Paste a list of cards, or a batch of cases")
        self.hand_button, self.batch_button = ActionButton(show_hand), ActionButton(show_batch)
        self.undo_buttons = UndoButtons(history.stack)
        self.next_button = ActionButton(self.hand.next_action)
        self.shuffle_button = ActionButton(self.hand.shuffle_action)
        self.paste_button, self.open_button = ActionButton(paste), ActionButton(open_cases)
        self._hand_tools = (self.undo_buttons, self.next_button, self.shuffle_button)
        self._batch_tools = (self.paste_button, self.open_button)
        self._hint = ElidedLabel(tone=Tone.MUTED, size=Size.SMALL)
        self._views = QStackedWidget()
        self._lay_out()
        self.setAcceptDrops(True)
        self.batch.cases.file_pasted.connect(paste.trigger)
        # Undo from the menu must not change cards out of sight.
        history.changed.connect(self._reveal_hand)
        self.show_hand()
        if cases.scenario and not history.scenario.cards:
            self.show_batch()

    def menu_actions(self) -> list[QAction]:
        return [*self.actions(), *self.hand.actions(), *self.batch.actions()]

    def typing_keys(self) -> list[tuple[str, str]]:
        return [
            ("2 to 9, T, J, Q, K, A", "Deal that card; 1 then 0 is a ten"),
            ("Backspace", "Undo the last step"),
        ]

    def show_hand(self) -> None:
        self._show(self.hand, _HAND_HINT)

    def show_batch(self) -> None:
        self._show(self.batch, _BATCH_HINT)

    def dragEnterEvent(self, event: QDragEnterEvent) -> None:
        self.dragMoveEvent(event)

    def dragMoveEvent(self, event: QDragMoveEvent) -> None:
        accept_as_copy(event, file_or_text(event.mimeData()) is not None)

    def dropEvent(self, event: QDropEvent) -> None:
        content = file_or_text(event.mimeData())
        accept_as_copy(event, content is not None)
        if content is not None:
            self._take(content)

    def _lay_out(self) -> None:
        bar = QHBoxLayout()
        bar.setSpacing(BUTTON_GAP)
        bar.addWidget(Switch("View", (self.hand_button, self.batch_button)))
        bar.addStretch(1)
        for tool in (*self._hand_tools, *self._batch_tools):
            bar.addWidget(tool)
        self._views.addWidget(self.hand)
        self._views.addWidget(self.batch)
        layout = QVBoxLayout(self)
        layout.setContentsMargins(GAP, GAP, GAP, GAP // 2)
        layout.setSpacing(GAP // 2)
        layout.addLayout(bar)
        layout.addSpacing(GAP // 2)
        layout.addWidget(self._views, 1)
        layout.addWidget(self._hint)

    def _show(self, view: HandView | BatchView, hint: str) -> None:
        one_hand = view is self.hand
        self._views.setCurrentWidget(view)
        self._hint.setText(hint)
        (self.hand_button if one_hand else self.batch_button).setChecked(True)
        for tools, shown in ((self._hand_tools, one_hand), (self._batch_tools, not one_hand)):
            for tool in tools:
                tool.setVisible(shown)
        # A hidden action leaves the menu and gives up its key.
        for each in (self.hand, self.batch):
            for action in each.actions():
                action.setVisible(each is view)
        self.setFocusProxy(view)
        view.setFocus()

    def _reveal_hand(self) -> None:
        if self._views.currentWidget() is not self.hand:
            self.show_hand()

    def _take(self, content: Path | str) -> None:
        if isinstance(content, Path):
            self.show_batch()
            self.batch.open(content)
        elif self._views.currentWidget() is self.batch or looks_like_batch(content):
            self.show_batch()
            self.batch.show_cases(content)
        else:
            self.hand.paste_cards(content)

    def _paste(self) -> None:
        data = QGuiApplication.clipboard().mimeData()
        if data is not None and (content := file_or_text(data)) is not None:
            self._take(content)
        else:
            self.hand.refuse("copy a list of cards first, such as T A J")

    def _choose_file(self) -> None:
        kinds = "Text and CSV (*.txt *.csv *.tsv *.in);;All files (*)"
        name, _ = QFileDialog.getOpenFileName(self, "Open cases", "", kinds)
        if name:
            self._take(Path(name))

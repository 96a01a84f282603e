"""The page's dealings with the log: showing it, stepping through it, and noting bets in it."""

from functools import partial
from typing import Any

from PySide6.QtCore import QObject, Signal, Slot
from PySide6.QtWidgets import QWidget

from upcard.counting.plan import Plan
from upcard_desktop.aside import has_changes
from upcard_desktop.asking import Answer
from upcard_desktop.dialogs.messages import ask
from upcard_desktop.history import History
from upcard_desktop.pages.entry import add_action, add_separator
from upcard_desktop.pages.table.banner import Banner
from upcard_desktop.pages.table.log_menu import LogMenu
from upcard_desktop.pages.table.review_panel import ReviewPanel
from upcard_desktop.pages.table.viewpoint import Viewpoint
from upcard_desktop.widgets.buttons import ActionButton

_LINK_HEIGHT = 20


class Rounds(QObject):
    toggled = Signal()

    def __init__(
        self, view: Viewpoint, plan: History[Plan], after: Answer[Any, Any], page: QWidget
    ) -> None:
        """The review waits for the answer that it comes `after`."""
        super().__init__(page)
        self._view, self._page = view, page
        self.is_open = False
        self.review = ReviewPanel(view, plan, after)
        self.review.hide()
        add = partial(add_action, page)
        self.show_action = add("Rounds", "L", self._toggle, "Show or hide the shoe’s rounds")
        self.show_action.setWhatsThis("Show or hide the rounds")
        earlier = add("Earlier", "Alt+Left", partial(view.step, -1), "One card or play back")
        self._later = add("Later", "Alt+Right", partial(view.step, 1), "One card or play on")
        stepping = [
            earlier,
            self._later,
            add("Round before", "PgUp", partial(view.turn, -1)),
            add("Round after", "PgDown", partial(view.turn, 1)),
        ]
        for action in stepping:
            action.setAutoRepeat(True)
        self.back_action = add("Back", "", self._back, "Leave what is shown")
        self._adopt = add("Make it my shoe", "", view.adopt, "Replace your own shoe with this one")
        self.menu = LogMenu(view, self.review, page)
        page.addAction(self.menu.menuAction())
        add_separator(page)
        self.banner = Banner(earlier, self._later, self._adopt, self.back_action)
        self.banner.back_button.clicked.connect(self._back)
        self.button = ActionButton(self.show_action, kind="link")
        self.button.setStyleSheet("padding: 0 4px")
        self.button.setFixedHeight(_LINK_HEIGHT)
        self.review.log_button.clicked.connect(self._pop_up)
        view.opened.connect(self.open_if_played)

    def follow(self) -> None:
        view = self._view
        count = len(view.shoe.log)
        name = f"Rounds ({count:,})" if count else "Rounds"
        self.show_action.setText("Hide the rounds" if self.is_open else name)
        self._later.setEnabled(view.point is not None)
        self._adopt.setEnabled(view.point is None and not view.is_live)
        self.back_action.setShortcut("" if view.is_live else "Esc")
        to = "the log" if view.trial.scenario else "now" if view.point else "my shoe"
        self.back_action.setText(f"Back to {to}")
        if not view.is_live:
            self.banner.follow(view)

    @Slot()
    def open_if_played(self) -> None:
        """A shoe that is put aside with no hand to play is there to be reviewed."""
        aside = self._view.aside.scenario
        if aside and aside.rounds and aside.question is None and not self.is_open:
            self._toggle()

    @Slot()
    def _back(self) -> None:
        view = self._view
        if view.point is None and has_changes(view.aside):
            ask(
                self._page,
                "Keep your changes to this shoe?",
                "it is kept only if it replaces your own shoe, which you can undo",
                {"&Make it my shoe": view.adopt, "&Discard": view.back},
            )
        else:
            view.back()

    def _toggle(self) -> None:
        self.is_open = not self.is_open
        self.follow()
        self.toggled.emit()

    @Slot()
    def _pop_up(self) -> None:
        button = self.review.log_button
        self.menu.popup(button.mapToGlobal(button.rect().bottomLeft()))

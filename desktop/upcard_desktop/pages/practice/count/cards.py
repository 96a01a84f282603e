"""Keeping the running count of cards that are turned at a set speed, or against the clock."""

from PySide6.QtCore import Qt, QTimer, Slot
from PySide6.QtGui import QHideEvent, QKeyEvent, QShowEvent
from PySide6.QtWidgets import QHBoxLayout, QSizePolicy, QWidget

from upcard.counting.wording import tags_text
from upcard.figures import fixed
from upcard.practice.count_drills import CardRun
from upcard_desktop.pages.practice.count.card_stage import CardStage
from upcard_desktop.pages.practice.count.drill import Drill, count_text, typed_count
from upcard_desktop.widgets.buttons import BUTTON_GAP
from upcard_desktop.widgets.fields import Menu
from upcard_desktop.widgets.figures import MINUS

AGAINST_THE_CLOCK = 0
_CARDS_A_MINUTE = (AGAINST_THE_CLOCK, 30, 45, 60, 90, 120, 180, 240)


def _speed_text(speed: int) -> str:
    return f"{speed} cards a minute" if speed else "Against the clock"


class _Option(Menu):
    def keyPressEvent(self, event: QKeyEvent) -> None:
        """A choice hands the keyboard to the drill, but stepping by arrow keeps it."""
        super().keyPressEvent(event)
        if event.key() in (Qt.Key.Key_Up, Qt.Key.Key_Down):
            self.setFocus()


class CardsDrill(Drill):
    def __init__(self) -> None:
        self.stage = CardStage()
        super().__init__("Running count drill", self.stage)
        self.run: CardRun
        self._turned = 0
        self._is_dealing = False
        self._seconds = 0.0
        self.timer = QTimer(self, timerType=Qt.TimerType.PreciseTimer)
        self.timer.timeout.connect(self._turn)
        self.speed = _Option(_CARDS_A_MINUTE, _speed_text)
        self.together = _Option((1, 2), lambda cards: "Singly" if cards == 1 else "In pairs")
        self.length = _Option((1, 2), lambda decks: "1 deck" if decks == 1 else f"{decks} decks")
        # Shown beside the switch.
        self.options = QWidget()
        row = QHBoxLayout(self.options)
        row.setContentsMargins(0, 0, 0, 0)
        row.setSpacing(BUTTON_GAP)
        for menu, name, value, width in (
            (self.speed, "Speed", 60, 176),
            (self.together, "Cards at a time", 1, 100),
            (self.length, "Decks to count", 1, 100),
        ):
            menu.setAccessibleName(name)
            menu.setSizePolicy(QSizePolicy.Policy.Fixed, QSizePolicy.Policy.Fixed)
            menu.setFixedWidth(width)
            menu.show_value(value)
            menu.entered.connect(self.begin)
            # Or Space would open the menu again.
            menu.entered.connect(self.take_keys)
            row.addWidget(menu)

    @Slot()
    def begin(self) -> None:
        self.timer.stop()
        self._turned, self._is_dealing = 0, False
        self.length.setEnabled(self.questions.game.decks > 1)
        self.run = self.questions.cards(_chosen(self.length), _chosen(self.together))
        self.stage.show_backs(_chosen(self.together))
        self.say(
            f"Keep the count, starting at {count_text(self.run.counts[0])}",
            f"Count {tags_text(self.questions.count, minus=MINUS).replace('T', '10 J Q K')}. "
            "A few cards are held back, so you cannot know where it will end.",
        )
        self.offer("Start", self._start)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() == Qt.Key.Key_Escape and self._turned:
            self.begin()
        else:
            super().keyPressEvent(event)

    def showEvent(self, event: QShowEvent) -> None:
        """The cards wait until they are asked for."""

    def hideEvent(self, event: QHideEvent) -> None:
        if self._is_dealing:
            self._pause()

    def _start(self) -> None:
        self.watch.restart()
        self._resume()
        self._turn()

    def _resume(self) -> None:
        self._is_dealing = True
        self.watch.resume()
        self.stage.cover(False)
        self.say("Keep the count", "Esc starts again.")
        if speed := _chosen(self.speed):
            self.timer.start(round(60_000 * _chosen(self.together) / speed))
            self.offer("Pause", self._pause)
        else:
            self.offer("Next", self._turn)

    def _pause(self) -> None:
        self._is_dealing = False
        self.timer.stop()
        self.watch.pause()
        self.stage.cover(True)
        self.say("Paused", "It goes on from the cards that you last saw. Esc starts again.")
        self.offer("Go on", self._resume)

    @Slot()
    def _turn(self) -> None:
        if self._turned < len(self.run.groups):
            self.stage.show_cards(self.run.groups[self._turned], self._turned)
            self._turned += 1
            return
        self.timer.stop()
        self._is_dealing, self._seconds = False, self.watch.seconds
        self.stage.show_backs(0)
        self.say("What is the running count?", "Type it, and press Enter.")
        self.ask(self._check)

    def _check(self, answer: float) -> None:
        run, right = self.run, self.run.accepts(answer)
        self.stage.show_run(run)
        self.say_mark(
            right,
            f"the count is {count_text(run.counts[-1])}",
            typed_count(answer),
            f"{run.cards} cards in {fixed(self._seconds, 1)} seconds. "
            "Under each turn is where the count stood after it.",
        )
        self.offer("Again", self.begin)
        self.answered.emit("running", right, self._seconds / run.cards)


def _chosen(menu: Menu) -> int:
    return int(menu.values[menu.currentIndex()])

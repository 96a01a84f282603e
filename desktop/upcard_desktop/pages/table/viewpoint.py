"""What the page shows: the live shoe or one aside, now or earlier, or a try-out from then."""

from collections.abc import Callable
from typing import Any, NamedTuple

from PySide6.QtCore import QObject, Signal, Slot
from PySide6.QtGui import QUndoStack

from upcard.blackjack.rules.hands import Action
from upcard.blackjack.table import Place, Seat, Sitting
from upcard.blackjack.table.replay import moments, with_round
from upcard_desktop.aside import has_changes
from upcard_desktop.history import History


class Point(NamedTuple):
    """Just before one of a round's `moments`; or, past the last, the round as it ended."""

    round: int
    moment: int


class Viewpoint(QObject):
    changed = Signal()
    # Another shoe has been put aside.
    opened = Signal()

    def __init__(
        self, live: History[Sitting], aside: History[Sitting | None], parent: QObject
    ) -> None:
        super().__init__(parent)
        self.live, self.aside = live, aside
        self.trial: History[Sitting | None] = History(None, self)
        self.point: Point | None = None
        self._then: Sitting | None = None
        self._moving = False
        live.changed.connect(self._on_live)
        aside.changed.connect(self._on_aside)
        self.trial.changed.connect(self.changed)

    @property
    def shoe(self) -> Sitting:
        """The one whose rounds are listed, as it is now."""
        return self.aside.scenario or self.live.scenario

    @property
    def scenario(self) -> Sitting:
        """What is on the felt."""
        return self.trial.scenario or self._then or self.shoe

    @property
    def is_live(self) -> bool:
        return self.point is None and self.aside.scenario is None

    @property
    def stack(self) -> QUndoStack:
        return self.trial.stack if self.trial.scenario else self._history.stack

    @property
    def noted(self) -> Sitting:
        """The round that `mend` would change."""
        return self._round(self._mended_at.round) if self._mended_at else self.scenario

    def apply(self, sitting: Sitting, step: str) -> None:
        """A move from what is on the felt. From an earlier point, it is a try-out."""
        if self.point is None:
            self.rewrite(sitting, step)
        elif sitting != self.scenario:
            self.trial.apply(sitting, step)

    def rewrite(self, shoe: Sitting, step: str, point: Point | None = None) -> None:
        self._moving = True
        try:
            self._history.apply(shoe, step)
        finally:
            self._moving = False
        self.go(point)

    def mend(self, change: Callable[[Sitting], Sitting], step: str) -> None:
        """Correct the round on the felt. At an earlier point, that is the log's own."""
        mended = change(self.noted)
        if point := self._mended_at:
            self.rewrite(with_round(self.shoe, point.round, mended), step, point)
        else:
            self.apply(mended, step)

    def noted_place(self, place: Place) -> Place:
        """Where a card on the felt lies in `noted`, after any later splits."""
        if self._mended_at and place.seat is Seat.PLAYER:
            for sitting, step in moments(self.noted)[self._mended_at.moment :]:
                split = sitting.active or 0
                if step is Action.SPLIT and (place.hand, place.card) >= (split, 1):
                    card = 0 if place.hand == split else place.card
                    place = Place(place.seat, card, place.hand + 1)
        return place

    def go(self, point: Point | None) -> None:
        """None is now."""
        self.point = self._then = None
        if point is not None:
            played = self._round(point.round)
            steps = moments(played)
            if point.moment < len(steps):
                self.point, self._then = point, steps[point.moment].sitting
            elif point.round < len(self.shoe.log):
                self.point, self._then = Point(point.round, len(steps)), played
        self.trial.reset(None)

    def go_to_round(self, index: int) -> None:
        """To its first play, if it had one."""
        steps = [step for _, step in moments(self._round(index))]
        plays = (at for at, step in enumerate(steps) if isinstance(step, Action))
        self.go(Point(index, next(plays, len(steps))))

    def turn(self, rounds: int) -> None:
        count = len(self.shoe.rounds)
        index = (self.point.round if self.point else count) + rounds
        if index >= count:
            self.go(None)
        elif index >= 0:
            before = self.point
            self.go_to_round(index)
            # The round in play is already at its first play.
            if index and before is None and self.point is None:
                self.go_to_round(index - 1)

    def step(self, by: int) -> None:
        """One card or play, forward or back, passing over each empty felt."""
        now = len(self.shoe.log)
        index, moment = self.point or (now, self._length(now))
        moment += by
        if moment > self._length(index):
            self.go(Point(index + 1, 1) if index < now else None)
        elif moment > 0:
            self.go(Point(index, moment))
        elif index:
            self.go(Point(index - 1, self._length(index - 1)))

    def back(self) -> None:
        """One level nearer to the live shoe."""
        if self.trial.scenario:
            self.trial.reset(None)
        elif self.point:
            self.go(None)
        else:
            self.aside.reset(None)

    def adopt(self) -> None:
        shoe = self.shoe
        self.aside.reset(None)
        self.rewrite(shoe, "change of shoe")

    @property
    def _history(self) -> History[Any]:
        return self.live if self.aside.scenario is None else self.aside

    @property
    def _mended_at(self) -> Point | None:
        return None if self.trial.scenario else self.point

    def _round(self, index: int) -> Sitting:
        shoe = self.shoe
        return shoe.log[index] if index < len(shoe.log) else Sitting(shoe.game, shoe.table)

    def _length(self, index: int) -> int:
        return len(moments(self._round(index)))

    @Slot()
    def _on_live(self) -> None:
        """A change to the live shoe from outside brings it into view, if that loses nothing."""
        if not (self._moving or has_changes(self.aside)):
            self.aside.reset(None)

    @Slot()
    def _on_aside(self) -> None:
        if not self._moving:
            self.go(None)
            if self.aside.scenario and not self.aside.stack.count():
                self.opened.emit()

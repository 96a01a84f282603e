"""A quick figure and then, if the rules ask for one, the perfect figure."""

from collections.abc import Callable
from functools import partial
from typing import Any, Generic

from PySide6.QtCore import QObject, Slot
from PySide6.QtWidgets import QWidget

from upcard.blackjack.perfect import TooLargeError
from upcard.control import Control
from upcard_desktop.asking import KEPT, Answer, QuestionT, ValueT
from upcard_desktop.widgets.answer import StandIn, Why, WorkControls


class Staged(QObject, Generic[QuestionT, ValueT]):
    """Two `Answer`s and not one generator: a large split heeds a stop only between long steps,
    and the next card's quick figure must not queue behind it.
    """

    def __init__(
        self,
        quick: Answer[QuestionT, ValueT],
        perfect_work: Callable[[QuestionT, Control], ValueT],
        controls: WorkControls,
        *,
        view: QWidget,
        after: Answer[Any, Any],
        delay_ms: int,
    ) -> None:
        super().__init__(quick)
        self.quick = quick
        self.perfect: Answer[QuestionT, ValueT | StandIn] = Answer(
            partial(_unless_too_large, perfect_work),
            self,
            view=view,
            after=after,
            delay_ms=delay_ms,
            kept=KEPT,
        )
        self._controls = controls
        self._asking = False
        self._draw: Callable[[], None] = lambda: None
        for answer in (self.quick, self.perfect):
            answer.progressed.connect(controls.show_progress)
            answer.changed.connect(self._on_change)
        controls.stopped.connect(self._stop)
        controls.resumed.connect(self._resume)

    @property
    def busy(self) -> bool:
        return self.quick.busy or self.perfect.busy

    @property
    def stand_in(self) -> StandIn | None:
        """Why the perfect figure is missing, if one is wanted."""
        if isinstance(self.perfect.value, StandIn):
            return self.perfect.value
        if self.perfect.pending or self.perfect.stopped:
            return StandIn(Why.WORKING if self.perfect.pending else Why.STOPPED)
        return None

    @property
    def source(self) -> Answer[QuestionT, Any]:
        """The one whose value or error is shown."""
        return self.quick if self.stand_in or self.perfect.question is None else self.perfect

    def draw_with(
        self,
        show: Callable[[ValueT, StandIn | None], object],
        fail: Callable[[str], object],
        grey: Callable[[], object],
    ) -> None:
        def draw() -> None:
            source, stand_in = self.source, self.stand_in
            if source.value is not None:
                show(source.value, stand_in)
            elif source.pending or self.perfect.pending:
                grey()
            elif source.question is not None:
                # The quick figure's refusal says nothing of the perfect one.
                refusal = stand_in.refusal if stand_in else source.error
                fail(refusal or "the work was stopped")

        self._draw = draw

    @Slot()
    def redraw(self) -> None:
        self._draw()

    def ask(self, quick: QuestionT | None, perfect: QuestionT | None) -> None:
        """`perfect` is None where the quick figure is all that the rules ask for."""
        is_new = (quick, perfect) != (self.quick.question, self.perfect.question)
        # Between the two, they belong to different questions.
        self._asking = True
        self.quick.ask(quick)
        self.perfect.ask(perfect)
        self._asking = False
        if is_new:
            self._on_change()

    @Slot()
    def _on_change(self) -> None:
        if not self._asking:
            self._controls.rest(
                self.quick.pending or self.perfect.pending,
                self.quick.stopped or self.perfect.stopped,
            )
            self._draw()

    @Slot()
    def _stop(self) -> None:
        self.perfect.stop()
        self.quick.stop()

    @Slot()
    def _resume(self) -> None:
        self.quick.resume()
        self.perfect.resume()


def _unless_too_large(
    work: Callable[[QuestionT, Control], ValueT], question: QuestionT, control: Control
) -> ValueT | StandIn:
    try:
        return work(question, control)
    except TooLargeError as error:
        return StandIn(Why.TOO_LARGE, str(error))

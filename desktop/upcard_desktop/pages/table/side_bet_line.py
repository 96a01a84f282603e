"""The chosen side bets' edges for the next round, on one line under the cards."""

from collections.abc import Sequence
from typing import Any, NamedTuple

from PySide6.QtCore import Qt
from PySide6.QtGui import QResizeEvent
from PySide6.QtWidgets import QHBoxLayout, QLayout, QSizePolicy, QWidget

from upcard.blackjack.table import Sitting
from upcard.control import Control
from upcard.side_bets.bets import SideBet
from upcard.side_bets.shoes import Dealing, next_deal
from upcard_desktop.asking import AFTER_REDRAW, Answer
from upcard_desktop.theme import Size, Tone
from upcard_desktop.widgets.figures import MINUS, signed_percent
from upcard_desktop.widgets.panel import ElidedLabel, Label, sentence, tooltip

_HELP = (
    "What you expect to win per side bet if the next round is dealt from the cards left. A card "
    "with no suit given is averaged over the suits it could have had."
)
_NO_EDGE = "It has no exact edge: the cards could run out, or the bet is too large to value."
_DOUBT = "* if 10, J, Q, K were told apart"
_SPACING = 12
_WIDEST_NAME = 170

_Asked = tuple[Dealing, tuple[SideBet, ...]]


class _Edge(NamedTuple):
    name: str
    edge: float | None
    # Why it may be wrong, if one key was typed for all tens; and whether it would then lose.
    doubt: str
    loses_otherwise: bool

    @property
    def is_good(self) -> bool:
        return self.edge is not None and self.edge > 0

    @property
    def tone(self) -> Tone:
        if not self.is_good:
            return Tone.TEXT
        return Tone.WARNING if self.loses_otherwise else Tone.GOOD

    def text(self, name: str) -> str:
        if self.edge is None:
            return f"{name}: no value"
        figure = f"{name} {signed_percent(self.edge)}{'*' * bool(self.doubt)}"
        if not self.is_good:
            return figure
        return f"{figure} good?" if self.loses_otherwise else f"▲ {figure} good"


class SideBetLine(QWidget):
    """Hidden while no bet is chosen. Good bets come first, so that they are never crowded out."""

    def __init__(self) -> None:
        super().__init__()
        self.edges: Answer[_Asked, list[_Edge]] | None = None
        self.title = Label("Side bets next round", tone=Tone.MUTED, size=Size.NOTE)
        self.figures: list[Label] = []
        self.more = Label(tone=Tone.MUTED, size=Size.NOTE)
        self.note = ElidedLabel(tone=Tone.WARNING, size=Size.NOTE)
        self._shown: Sequence[_Edge] = ()
        self._row = QHBoxLayout(self)
        self._row.setSizeConstraint(QLayout.SizeConstraint.SetNoConstraint)
        self._row.setContentsMargins(0, 0, 0, 0)
        self._row.setSpacing(_SPACING)
        for label in (self.title, self.more, self.note):
            self._row.addWidget(label)
        self._row.addStretch()
        self.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Preferred)
        _explain(self.title, _HELP)
        self.note.hide()
        self.hide()

    def follow(self, sitting: Sitting, bets: tuple[SideBet, ...], after: Answer[Any, Any]) -> None:
        self.setVisible(bool(bets))
        if bets and self.edges is None:
            self.edges = Answer(_edges, self, view=self, after=after, delay_ms=AFTER_REDRAW)
            self.edges.draw_with(self._show, self._fail, self._grey)
        if self.edges is not None:
            self.edges.ask((next_deal(sitting), bets) if bets else None)

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._fit()

    def _show(self, edges: Sequence[_Edge]) -> None:
        self._shown = sorted(edges, key=lambda it: (it.tone is not Tone.GOOD, not it.is_good))
        while len(self.figures) < len(edges):
            self.figures.append(Label(size=Size.NOTE))
            self._row.insertWidget(len(self.figures), self.figures[-1])
        for label, it in zip(self.figures, self._shown, strict=False):
            name = label.fontMetrics().elidedText(
                it.name, Qt.TextElideMode.ElideRight, _WIDEST_NAME
            )
            label.setText(it.text(name))
            label.set_tone(it.tone)
            _explain(label, it.text(it.name), it.doubt, _NO_EDGE if it.edge is None else _HELP)
        doubts = [it.doubt for it in self._shown if it.doubt]
        self._say(_DOUBT if doubts else "", *doubts)
        self.more.set_tone(Tone.MUTED)
        self._fit()

    def _fail(self, reason: str) -> None:
        self._show(())
        self._say(sentence(reason), sentence(reason))

    def _grey(self) -> None:
        for label in (*self.figures, self.more, self.note):
            label.set_tone(Tone.STALE)

    def _say(self, text: str, *in_full: str) -> None:
        self.note.setText(text)
        self.note.set_tone(Tone.WARNING)
        self.note.setVisible(bool(text))
        _explain(self.note, *in_full)

    def _fit(self) -> None:
        def needs(count: int) -> int:
            labels = [self.title, *self.figures[:count]] + [self.note] * bool(self.note.text())
            more = self.more.fontMetrics().horizontalAdvance(_more(self._shown[count:]))
            return sum(it.sizeHint().width() + _SPACING for it in labels) + more

        counts = range(len(self._shown), 0, -1)
        fitting = next((count for count in counts if needs(count) <= self.width()), 0)
        for place, label in enumerate(self.figures):
            label.setVisible(place < fitting)
        rest = self._shown[fitting:]
        self.more.setText(_more(rest))
        self.more.setVisible(bool(rest))
        _explain(self.more, *(it.text(it.name) for it in rest))


def _more(rest: Sequence[_Edge]) -> str:
    good = sum(it.tone is Tone.GOOD for it in rest)
    return f"and {len(rest)} more" + f" (▲ {good} good)" * bool(good) if rest else ""


def _explain(label: Label, *lines: str) -> None:
    text = "\n".join(filter(None, lines))
    label.setToolTip(tooltip(text))
    label.setAccessibleDescription(text)


def _edges(asked: _Asked, control: Control) -> list[_Edge]:
    # They load NumPy.
    from upcard.side_bets.odds import side_bet_edges
    from upcard.side_bets.tens import edge_with_any_tens
    from upcard.side_bets.wording import tens_warning

    (dealing, bets), found = asked, []
    for bet in bets:
        control.check()
        (edge,) = side_bet_edges(dealing.shoe, dealing.rules, [bet])
        other = edge_with_any_tens(dealing.shoe, dealing.rules, bet)
        doubt = tens_warning(bet.name, other, minus=MINUS)
        found.append(_Edge(bet.name, edge, doubt, other is not None and other.edge <= 0))
    return found

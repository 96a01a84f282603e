"""The cards left, to deal from, and what they make of the next round."""

from collections.abc import Sequence

from PySide6.QtCore import Qt
from PySide6.QtGui import QAction
from PySide6.QtWidgets import QHBoxLayout, QSizePolicy, QWidget

from upcard.blackjack.removal import RemovalAnalysis
from upcard.blackjack.results import RoundAnalysis
from upcard.blackjack.rules import SplitStrategy
from upcard.cards import Rank
from upcard.figures import duration
from upcard.shoe import Pack
from upcard_desktop.extras import Extra, Extras
from upcard_desktop.pages.table.count_line import CountLine
from upcard_desktop.theme import Size, Tone
from upcard_desktop.widgets.answer import StandIn, WorkControls
from upcard_desktop.widgets.buttons import ActionButton
from upcard_desktop.widgets.figures import card_count, signed_percent, tone_of
from upcard_desktop.widgets.panel import ElidedLabel, Label, Panel, sentence, tooltip
from upcard_desktop.widgets.rank_row import ACE_HIGH, Caption, RankRow

_EDGE = "Next round’s edge"
_EDGE_HELP = (
    "What you expect to win per bet if the next round is dealt from the cards left "
    "and played exactly, without insurance."
)
_REMOVAL = "% is the effect of removal"
_REMOVAL_HELP = (
    "Under each card are the number left, and how the next round’s edge changes if one leaves."
)
_FALLBACK = "Few cards are left, so some of the next round’s splits are played perfectly."
_PERFECT = "With perfect splits."
_NO_EFFECT = "–"


class ShoePanel(Panel):
    def __init__(self, *actions: QAction, extras: Extras) -> None:
        super().__init__("Shoe")
        self._extras = extras
        self._quick_note = ""
        self.ranks = RankRow()
        self.count = CountLine()
        self.edge = Label(f"{_EDGE} …", size=Size.LARGE, bold=True, tone=Tone.STALE)
        self.reason = ElidedLabel(size=Size.NOTE, tone=Tone.WARNING)
        self.reason.setAlignment(Qt.AlignmentFlag.AlignRight | Qt.AlignmentFlag.AlignVCenter)
        self.work = WorkControls("Working out the next round’s edge")
        self.reason.setContentsMargins(4, 0, 4, 0)
        self.buttons = [ActionButton(action, kind="link") for action in actions]
        self.body.setContentsMargins(12, 6, 12, 6)
        self.header.setContentsMargins(4, 0, 4, 0)
        # A steady width keeps the buttons still as the count shrinks.
        self.heading.setMinimumWidth(170)
        self.header.setStretch(0, 0)
        for button in self.buttons:
            self.header.addWidget(button)
        self.key = key = ElidedLabel(_REMOVAL, tone=Tone.MUTED, size=Size.SMALL)
        key.setAlignment(Qt.AlignmentFlag.AlignCenter)
        key.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Preferred)
        self.header.addWidget(key, 1)
        self.header.addWidget(self.edge)
        self._note_line = QWidget()
        line = QHBoxLayout(self._note_line)
        line.setContentsMargins(0, 0, 0, 0)
        line.setSpacing(0)
        line.addWidget(self.reason, 1)
        line.addWidget(self.work)
        self.body.addWidget(self._note_line)
        self.body.addWidget(self.count)
        self.body.addWidget(self.ranks)
        self._note_line.hide()
        self.work.progressed.connect(self._note_line.show)
        # While they are on there is always a caption, so that the cards never move.
        self._effects = dict.fromkeys(Rank, "…")
        self._follow_extras()
        extras.changed.connect(self._follow_extras)
        self.setSizePolicy(QSizePolicy.Policy.Preferred, QSizePolicy.Policy.Maximum)

    def show_pack(self, left: Pack, ranks: Sequence[Rank]) -> None:
        """`ranks` are those that the shoe can hold."""
        self.ranks.show_order([rank for rank in ACE_HIGH if rank in ranks])
        self.heading.setText(f"Shoe · {card_count(left.size)} left")
        self.ranks.show_pack(left)

    def show_method(self, quick_note: str) -> None:
        """Of the effects of removal."""
        self._quick_note = quick_note
        shown = self._extras.shows(Extra.REMOVAL)
        method = f", by {self._extras.quick_splits}" if quick_note else ""
        self.key.setText((_REMOVAL + method) * shown)
        self.key.setToolTip(tooltip(f"{_REMOVAL_HELP} {quick_note}".strip() * shown))

    def mark_edge_stale(self) -> None:
        self.edge.set_tone(Tone.STALE)
        self.reason.set_tone(Tone.STALE)
        self._show_effects(Tone.STALE)
        self._explain("Being worked out for the cards now left.")

    def show_edge(self, game: RoundAnalysis, stand_in: StandIn | None) -> None:
        self.edge.setText(f"{_EDGE} {signed_percent(game.ev, 3)}")
        self.edge.set_tone(Tone.MUTED if stand_in else tone_of(game.ev))
        extras = self._extras
        named = extras.shows(Extra.SPLIT_STRATEGIES)
        method = f"Splits by {game.split_strategy.upper()}." * named
        if stand_in:
            fate = stand_in.words("The perfect edge")
            note = method = f"This edge is by {extras.quick_splits}. {fate}"
            if stand_in.refusal:
                method += f"\n{sentence(stand_in.refusal)}"
        elif game.split_strategy is SplitStrategy.PERFECT:
            note = method = _PERFECT
        elif note := _FALLBACK if named and game.split_fallback else "":
            method += f" {note}"
        self._note(note, Tone.MUTED)
        took = f"Took {duration(game.seconds)}." * extras.shows(Extra.TIMINGS)
        self._explain(" ".join(filter(None, (_EDGE_HELP, method, took))))

    def show_no_edge(self, reason: str) -> None:
        self.edge.setText(f"{_EDGE}: no value")
        self.edge.set_tone(Tone.WARNING)
        self._note(sentence(reason), Tone.WARNING)
        self.show_removal(None)
        self._explain(sentence(reason))

    def show_removal(self, analysis: RemovalAnalysis | None) -> None:
        for rank in Rank:
            effect = analysis.removal[rank.points.symbol] if analysis else None
            self._effects[rank] = _NO_EFFECT if effect is None else signed_percent(effect, 3)
        self._show_effects(Tone.MUTED)

    def _follow_extras(self) -> None:
        self.count.setVisible(self._extras.shows(Extra.COUNTS))
        self.show_method(self._quick_note)
        if not self._extras.shows(Extra.REMOVAL):
            self._effects = dict.fromkeys(Rank, "…")
        self._show_effects(Tone.MUTED if self.edge.tone is not Tone.STALE else Tone.STALE)

    def _note(self, text: str, tone: Tone) -> None:
        self.reason.setText(text)
        self.reason.set_tone(tone)
        self._note_line.setVisible(bool(text))

    def _show_effects(self, tone: Tone) -> None:
        ranks = Rank if self._extras.shows(Extra.REMOVAL) else ()
        self.ranks.show_captions({rank: Caption(self._effects[rank], tone) for rank in ranks})

    def _explain(self, text: str) -> None:
        self.edge.setToolTip(tooltip(text))
        self.edge.setAccessibleDescription(text)

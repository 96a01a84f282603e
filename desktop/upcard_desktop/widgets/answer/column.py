"""The best play first, then every alternative, then the chances behind them."""

from dataclasses import replace

from PySide6.QtCore import QSize, Qt, Signal, Slot
from PySide6.QtGui import QAction, QGuiApplication, QKeySequence
from PySide6.QtWidgets import QSizePolicy, QVBoxLayout, QWidget

from upcard.blackjack.actions import TIE
from upcard.blackjack.results import HandAnalysis
from upcard.blackjack.rules.hands import Action
from upcard.blackjack.table.outlook import Outlook
from upcard.figures import duration
from upcard_desktop.theme import GAP, Size, Tone
from upcard_desktop.widgets.answer import sentences
from upcard_desktop.widgets.answer import text as words
from upcard_desktop.widgets.answer.context import Context
from upcard_desktop.widgets.answer.details import Details
from upcard_desktop.widgets.answer.options import INSET, OptionTable
from upcard_desktop.widgets.answer.pinned import PinnedTable, Shown
from upcard_desktop.widgets.answer.work import WorkControls
from upcard_desktop.widgets.buttons import Button, keys_of
from upcard_desktop.widgets.panel import ElidedLabel, Label, Panel, sentence, tooltip

_PLAIN = Context()
_EARLY_HELP = (
    "Early surrender gives up half your bet before the dealer checks for blackjack. "
    "The value of playing on includes the risk of that blackjack."
)
_AVERAGE_HELP = "On average, over many such hands, if every later choice is the best one."
_INSURANCE_HELP = (
    "A side bet of half your stake that the dealer has blackjack, paid 2:1. "
    "Its figure is for every $100 of your first bet, apart from the values below."
)
_ASSUMPTIONS_HELP = (
    "To peek is to check the hidden card for blackjack before you play. With no peek, "
    "a dealer blackjack takes doubles and splits too, unless the rules spare them.\n"
    "A split’s value is exact for the named way of playing its hands, which is set under Rules."
)


class AnswerColumn(QWidget):
    action_chosen = Signal(object)

    def __init__(self, parent: QWidget | None = None) -> None:
        super().__init__(parent)
        # The analysis on show, while it is current.
        self.analysis: HandAnalysis | None = None
        self._with_split: HandAnalysis | None = None
        self._context = _PLAIN
        self._pinned: Shown | None = None
        self.title = ElidedLabel(size=Size.ANSWER, bold=True)
        self.time_taken = Label(tone=Tone.MUTED, size=Size.SMALL)
        self.work = WorkControls("Working out this hand")
        self.message = Label(wrap=True)
        self.message.setAlignment(Qt.AlignmentFlag.AlignTop)
        self.summary = Label(wrap=True)
        self.insurance = ElidedLabel(size=Size.NOTE)
        self.options = OptionTable()
        self.comparison = PinnedTable()
        self.assumptions = Label(size=Size.SMALL, wrap=True)
        self.details = Details()
        self.pin_action = QAction(self)
        self.pin_action.setShortcut("Ctrl+D")
        self.pin_action.triggered.connect(self._switch_pin)
        self.addAction(self.pin_action)
        self.pin_button = Button(kind="link")
        self.pin_button.clicked.connect(self.pin_action.trigger)
        self.pin_button.setStyleSheet(f"padding: 0 {INSET}px;")
        self.pin_button.setFixedHeight(self.work.height())
        self._panel = Panel("Best play")
        self._lay_out()
        self.time_taken.setToolTip(tooltip("How long the exact calculation took."))
        self.insurance.setToolTip(tooltip(_INSURANCE_HELP))
        self.options.chosen.connect(self.action_chosen)

        self.copy_action = QAction("&Copy the answer", self)
        self.copy_action.setShortcut(QKeySequence.StandardKey.Copy)
        self.copy_action.triggered.connect(self._copy)
        self.addAction(self.copy_action)
        self.setContextMenuPolicy(Qt.ContextMenuPolicy.ActionsContextMenu)
        self.show_message("", "")

    def _lay_out(self) -> None:
        panel = self._panel
        # The rows' highlight reaches past the text, which is inset to match.
        panel.body.setContentsMargins(INSET, 10, INSET, 8)
        panel.body.setSpacing(2)
        panel.header.setContentsMargins(INSET, 0, 0, 0)
        panel.header.setSpacing(0)
        panel.header.addWidget(self.work)
        panel.header.addWidget(self.time_taken)
        panel.header.addWidget(self.pin_button)
        for label in self._labels():
            label.setContentsMargins(INSET, 0, INSET, 0)
        self.summary.setContentsMargins(INSET, 0, INSET, 4)
        panel.body.addWidget(self.insurance)
        panel.body.addWidget(self.title)
        panel.body.addWidget(self.summary)
        panel.body.addWidget(self.message, 1)
        panel.body.addWidget(self.options, 1)
        panel.body.addWidget(self.comparison, 1)
        panel.body.addWidget(self.assumptions)
        layout = QVBoxLayout(self)
        layout.setContentsMargins(0, 0, 0, 0)
        layout.setSpacing(GAP)
        # Fixed shares, so that no answer moves a panel or makes the page lay itself out again.
        for part, share, least in ((panel, 61, 276), (self.details, 39, 112)):
            part.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Ignored)
            part.setMinimumSize(320, least)
            layout.addWidget(part, share)

    def sizeHint(self) -> QSize:
        return QSize(395, 480)

    def hasHeightForWidth(self) -> bool:
        return False

    def show_analysis(self, analysis: HandAnalysis, context: Context = _PLAIN) -> None:
        self._context = context
        self._show(analysis, words.heading(analysis, context))
        stand_in = context.stand_in
        tone = Tone.WARNING if analysis.best is None else Tone.TEXT if stand_in else Tone.GOOD
        _write(self.title, words.verdict(analysis, context), tone)
        timed = context.timed and not stand_in
        _write(self.time_taken, duration(analysis.seconds) if timed else "", Tone.MUTED)
        _write(self.summary, sentences.of_the_hand(analysis, context), Tone.TEXT)
        self.summary.setToolTip(tooltip(_EARLY_HELP if analysis.before_peek else _AVERAGE_HELP))
        worthwhile = (analysis.insurance or 0) > TIE
        _write(
            self.insurance, sentences.of_insurance(analysis), Tone.GOOD if worthwhile else Tone.TEXT
        )
        _write(self.assumptions, words.assumptions(analysis, context), Tone.MUTED)
        meaning = words.refusal(context) or _ASSUMPTIONS_HELP
        self.assumptions.setToolTip(tooltip(meaning))
        caption = words.caption(analysis, context)
        self.options.show_options(words.options(analysis, context), caption)

    def show_split_chances(self, chances: dict[str, float] | str) -> None:
        """They follow the rest of the answer. Text says why there are none."""
        if self.analysis is None:
            return
        if isinstance(chances, str):
            self.details.show_analysis(self.analysis, self._context, chances)
        else:
            every = {**self.analysis.chances, Action.SPLIT: chances}
            self._with_split = replace(self.analysis, chances=every)
            self.details.show_analysis(self._with_split, self._context)

    def show_message(self, title: str, text: str) -> None:
        """Say what to do next, or how the round ended, in place of an answer."""
        self._show_words("At the table", title, text, Tone.TEXT)

    def show_outlook(self, outlook: Outlook, *, raised: bool, insured: bool) -> None:
        """It follows the message."""
        said = sentences.of_the_dealers_turn(outlook, raised=raised, insured=insured)
        _write(self.summary, "\n".join([said, *sentences.of_each_hand(outlook)]), Tone.TEXT)
        self.summary.setToolTip(tooltip("On average, over every way that the dealer can draw."))
        self.details.show_outlook(outlook)

    def show_error(self, text: str) -> None:
        self._show_words("Best play", "No answer", sentence(text), Tone.BAD)
        self.details.show_outlook(None)

    def mark_stale(self) -> None:
        """Grey everything until the next answer or message."""
        self.analysis = None
        self.copy_action.setEnabled(False)
        self._offer_pin()
        for label in self._labels():
            if not label.isHidden():
                label.set_tone(Tone.STALE)
        self.options.mark_stale()
        self.comparison.mark_stale()
        self.details.mark_stale()

    def _show_words(self, heading: str, title: str, text: str, tone: Tone) -> None:
        for label in self._answer_labels():
            _write(label, "", Tone.MUTED)
        self._show(None, heading)
        _write(self.title, title, tone)
        self.message.setText(text)
        self.message.set_tone(Tone.MUTED)

    def _show(self, analysis: HandAnalysis | None, heading: str) -> None:
        self.analysis, self._with_split = analysis, None
        self.copy_action.setEnabled(analysis is not None)
        self._panel.heading.setText(heading)
        self.title.set_size(Size.TITLE if analysis is None else Size.ANSWER)
        self.message.setVisible(analysis is None)
        if analysis is None:
            self.details.await_outlook()
        else:
            self.details.show_analysis(analysis, self._context)
        self._follow_pin()

    @Slot()
    def _switch_pin(self) -> None:
        analysis = None if self._pinned else self.analysis
        self._pinned = Shown(analysis, self._context) if analysis else None
        self._follow_pin()

    def _follow_pin(self) -> None:
        """The two hands take the place of the table of plays."""
        pinned, has_plays = self._pinned, self.message.isHidden()
        self.options.setVisible(has_plays and not pinned)
        self.comparison.setVisible(has_plays and pinned is not None)
        if pinned and self.analysis:
            self.comparison.show_hands(pinned, Shown(self.analysis, self._context))
        if not has_plays:
            waits = f"{pinned.context.cards} is pinned, for the next hand." if pinned else ""
            _write(self.assumptions, waits, Tone.MUTED)
            self.assumptions.setToolTip("")
        self._offer_pin()

    def _offer_pin(self) -> None:
        pinned, action, button = self._pinned, self.pin_action, self.pin_button
        action.setText("Unpin the hand" if pinned else "Pin this hand")
        action.setEnabled(bool(pinned or self.analysis))
        button.setText("Unpin" if pinned else "Pin")
        button.setAccessibleName(action.text())
        button.setEnabled(action.isEnabled())
        meaning = "Stop comparing" if pinned else "Keep this answer, to compare it with other hands"
        button.setToolTip(tooltip(f"{meaning} ({keys_of(action)})"))

    def _labels(self) -> tuple[Label, ...]:
        return (self.title, self.message, *self._answer_labels())

    def _answer_labels(self) -> tuple[Label, ...]:
        return (self.time_taken, self.summary, self.insurance, self.assumptions)

    @Slot()
    def _copy(self) -> None:
        if self.analysis is not None:
            text = words.as_text(self._with_split or self.analysis, self._context)
            QGuiApplication.clipboard().setText(text)


def _write(label: Label, text: str, tone: Tone) -> None:
    label.setText(text)
    if text:
        label.set_tone(tone)
    label.setVisible(bool(text))

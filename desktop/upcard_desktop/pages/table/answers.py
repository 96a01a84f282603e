"""Keeps the hand, the edge, the effects of removal and the count in step with the table."""

from collections.abc import Sequence
from dataclasses import replace
from typing import TYPE_CHECKING

from PySide6.QtCore import QObject
from PySide6.QtWidgets import QWidget

from upcard.blackjack.hand import value_hand
from upcard.blackjack.perfect import TooLargeError
from upcard.blackjack.removal import RemovalAnalysis, value_removal
from upcard.blackjack.results import HandAnalysis, RoundAnalysis
from upcard.blackjack.round import value_round
from upcard.blackjack.rules import rulebook
from upcard.blackjack.rules.hands import Action
from upcard.blackjack.rules.quick import quick_note, quick_rules
from upcard.blackjack.strategy.own import OwnChart
from upcard.blackjack.table import Question, Sitting
from upcard.blackjack.table.outlook import Outlook, outlook
from upcard.blackjack.table.question import ShoeGame
from upcard.control import Control
from upcard.counting.deviations import IndexSet
from upcard.counting.game import CountedGame
from upcard.counting.plan import Plan
from upcard_desktop.asking import AFTER_REDRAW, Answer
from upcard_desktop.extras import Extra, Extras
from upcard_desktop.pages.table import wording
from upcard_desktop.pages.table.shoe_panel import ShoePanel
from upcard_desktop.pages.table.staged import Staged
from upcard_desktop.widgets.answer import AnswerColumn, Context, StandIn

if TYPE_CHECKING:
    from upcard_desktop.pages.table.count_check import Difference

# A card that comes straight after the last would share its cores with the lesser answers.
_PAUSE_MS = 100

_HandAsked = tuple[Question, Context]
# The counted game, the indices in use, and the counter's chart if it is not the best.
_Counter = tuple[CountedGame, int | IndexSet, OwnChart | None]


class Answers:
    """The hand and its redraw go first: the edge would take every core from them."""

    def __init__(
        self, column: AnswerColumn, shoe: ShoePanel, extras: Extras, parent: QObject
    ) -> None:
        self._column, self._shoe, self._extras = column, shoe, extras
        self._context = Context()
        self._counting: _Counter | None = None
        self._chart_note = ""
        self._question: Question | None = None
        hand: Answer[_HandAsked, HandAnalysis] = Answer(_hand, parent)
        self.hand = Staged(
            hand, _perfect_hand, column.work, view=column, after=hand, delay_ms=AFTER_REDRAW
        )
        # Not in the background: a starved thread that holds the GIL stalls the window.
        edge = Answer(_edge, parent, after=hand, delay_ms=AFTER_REDRAW)
        # After the perfect hand, since each may take all the memory that is allowed.
        self.edge = Staged(
            edge, _edge, shoe.work, view=shoe, after=self.hand.perfect, delay_ms=_PAUSE_MS
        )
        self.removal: Answer[ShoeGame, RemovalAnalysis] = Answer(
            lambda game, control: value_removal(game.shoe, game.rules, control, 1),
            parent,
            view=shoe,
            after=edge,
            delay_ms=_PAUSE_MS,
        )
        self.count_play = Answer(
            _differences, parent, view=shoe, after=edge, delay_ms=_PAUSE_MS, background=True
        )
        self.split_chances = Answer(
            _split_chances, parent, view=column, after=edge, delay_ms=_PAUSE_MS, background=True
        )
        self.outlook: Answer[Sitting, Outlook] = Answer(
            lambda sitting, _: outlook(sitting), parent, view=column, delay_ms=AFTER_REDRAW
        )
        self.outlook.draw_with(self._show_outlook, lambda _: column.details.show_outlook(None))
        self.hand.draw_with(self._show_hand, self._show_no_hand, self._grey_hand)
        self.edge.draw_with(self._show_edge, self._show_no_edge, self._grey_edge)
        self.removal.draw_with(shoe.show_removal, lambda _: shoe.show_removal(None))
        self.count_play.changed.connect(shoe.count.clear_mark)
        self.count_play.draw_with(self._show_differences, shoe.count.show_failure)
        self.split_chances.draw_with(column.show_split_chances, column.show_split_chances)
        extras.changed.connect(self.hand.redraw)
        extras.changed.connect(self.edge.redraw)

    @property
    def busy(self) -> bool:
        """With the hand, the outlook or the edge; the rest come later."""
        return self.hand.busy or self.outlook.busy or self.edge.busy

    def watch_edge(self, view: QWidget) -> None:
        self.edge.quick.watch(view)

    def follow(self, sitting: Sitting, plan: Plan, chart: OwnChart | None) -> None:
        question, left, rules = sitting.question, sitting.next_shoe, sitting.rules
        game = plan.game(sitting.game.decks, quick_rules(rules))
        self._context, self._question = wording.context(sitting), question
        self._counting = game, plan.indices, chart if plan.own_chart else None
        whose = "your chart" if plan.own_chart else "the best chart, not yours"
        self._chart_note = f"with {whose}" if chart else ""
        note = quick_note(rules)
        self._shoe.show_method(note)
        self.hand.ask(
            (question.quick, self._context) if question else None,
            (question, self._context) if question and question.needs_perfect else None,
        )
        next_round = ShoeGame(left, rules, sitting.game.decks)
        self.edge.ask(next_round.quick, next_round if note else None)
        self._ask_the_rest()
        self._shoe.count.show_count(plan.title, game, left)
        if question is None:
            self._column.show_message(*wording.message(sitting))
        self.outlook.ask(None if question else Sitting(sitting.game, sitting.table))
        if self.outlook.value is not None:
            self._show_outlook(self.outlook.value)

    def _show_outlook(self, ahead: Outlook) -> None:
        if (sitting := self.outlook.question) is not None:
            raised = sum(hand.stake.whole for hand in sitting.hands) > 1
            insured = sitting.table.insured and sitting.offers_insurance
            self._column.show_outlook(ahead, raised=raised, insured=insured)

    def _ask_the_rest(self) -> None:
        """About the hand on show, unless a better figure for it is on its way."""
        source = self.hand.source
        exact = None if self.hand.perfect.pending else source.value
        question = source.question[0] if source.question and exact else None
        counts = self._extras.shows(Extra.COUNTS)
        if counts and self._counting and question and exact and _has_a_choice(exact):
            self.count_play.ask((self._counting, self._chart_note, question, exact))
        else:
            self.count_play.ask(None)
        self.split_chances.ask(question if exact and Action.SPLIT in exact.ev else None)

    def _show_hand(self, analysis: HandAnalysis, stand_in: StandIn | None) -> None:
        context = replace(
            self._context,
            stand_in=stand_in,
            question=self._question,
            timed=self._extras.shows(Extra.TIMINGS),
            names_splits=self._extras.shows(Extra.SPLIT_STRATEGIES),
            quick_splits=self._extras.quick_splits,
        )
        self._column.show_analysis(analysis, context)
        self._ask_the_rest()
        if self.count_play.value is not None:
            self._show_differences(self.count_play.value)
        if chances := self.split_chances.value or self.split_chances.error:
            self._column.show_split_chances(chances)

    def _show_no_hand(self, reason: str) -> None:
        self._column.show_error(reason)
        self._ask_the_rest()

    def _grey_hand(self) -> None:
        self._column.mark_stale()
        self._ask_the_rest()

    def _show_differences(self, differences: "Sequence[Difference]") -> None:
        method = f"by {self._extras.quick_splits}" if self.hand.stand_in else ""
        self._shoe.count.show_differences(differences, method, self._chart_note)

    def _grey_edge(self) -> None:
        self._shoe.mark_edge_stale()
        self.removal.ask(None)

    def _show_edge(self, game: RoundAnalysis, stand_in: StandIn | None) -> None:
        self._shoe.show_edge(game, stand_in)
        self.removal.ask(self.edge.quick.question if self._extras.shows(Extra.REMOVAL) else None)

    def _show_no_edge(self, reason: str) -> None:
        self.removal.ask(None)
        self._shoe.show_no_edge(reason)


def _has_a_choice(exact: HandAnalysis) -> bool:
    # With an action unavailable there is no best play to differ from.
    return (exact.best is not None and len(exact.ev) > 1) or exact.insurance is not None


def _differences(
    asked: tuple[_Counter, str, Question, HandAnalysis], control: Control
) -> "Sequence[Difference]":
    from upcard_desktop.pages.table.count_check import differences

    (game, indices, chart), _, question, exact = asked
    return differences(game, indices, question, exact, control, chart)


def _edge(game: ShoeGame, control: Control) -> RoundAnalysis:
    return value_round(game.shoe, game.rules, control)


def _hand(asked: _HandAsked, control: Control) -> HandAnalysis:
    question = asked[0]
    analysis = value_hand(
        question.shoe,
        question.rules,
        question.up,
        question.hand,
        control,
        split_hands=question.split_hands,
        doubles=question.doubles,
        free=question.free,
        waiting=question.waiting,
    )
    return analysis if rulebook.may_insure(question.played) else replace(analysis, insurance=None)


def _perfect_hand(asked: _HandAsked, control: Control) -> HandAnalysis:
    analysis, question = _hand(asked, control), asked[0]
    refusal = analysis.unavailable.get(Action.SPLIT)
    # Cards that suffice for the quick split suffice for the perfect one, so its size is the cause.
    if (
        refusal
        and not question.waiting
        and Action.SPLIT in _hand((question.quick, asked[1]), control).ev
    ):
        raise TooLargeError(refusal)
    return analysis


def _split_chances(question: Question, control: Control) -> dict[str, float] | str:
    """Or why there are none."""
    pair = question.hand[0].points
    # With resplits, a perfect split's chances would take many seconds and much memory.
    is_slow = question.needs_perfect and rulebook.hand_limit(question.rules, pair) > 2
    if question.split_hands == 1 and not is_slow:
        # It loads NumPy.
        from upcard.blackjack.variance import split_chances

        if chances := split_chances(
            question.shoe, question.rules, question.up.points, pair, control
        ):
            return chances
    return "not given with resplits"

"""Keeps the hand, the edge, the effects of removal and the count in step with the table."""

from collections.abc import Sequence
from dataclasses import replace
from typing import TYPE_CHECKING

from PySide6.QtCore import QObject

from upcard.blackjack.hand import analyze_hand
from upcard.blackjack.removal import RemovalAnalysis, value_removal
from upcard.blackjack.results import HandAnalysis, RoundAnalysis
from upcard.blackjack.round import value_round
from upcard.blackjack.rules import Rules
from upcard.blackjack.rules.rulebook import may_insure
from upcard.blackjack.table import Question, Sitting
from upcard.control import Control
from upcard.counting.game import CountedGame
from upcard.counting.plan import Plan
from upcard.shoe import Shoe
from upcard_desktop.asking import AFTER_REDRAW, Answer
from upcard_desktop.pages.table import wording
from upcard_desktop.pages.table.shoe_panel import ShoePanel
from upcard_desktop.widgets.answer import AnswerColumn, Context

if TYPE_CHECKING:
    from upcard_desktop.pages.table.count_check import Difference

# A card that comes straight after the last would share its cores with the lesser answers.
_PAUSE_MS = 100


class Answers:
    """The hand and its redraw go first: the edge would take every core from them."""

    def __init__(self, column: AnswerColumn, shoe: ShoePanel, parent: QObject) -> None:
        self._column, self._shoe = column, shoe
        self._context = Context()
        # The counted game, and the number of indices in use.
        self._counting: tuple[CountedGame, int] | None = None
        self.hand: Answer[tuple[Question, Context], HandAnalysis] = Answer(_hand, parent)
        # Not in the background: a starved thread that holds the GIL stalls the window.
        self.edge: Answer[tuple[Shoe, Rules], RoundAnalysis] = Answer(
            lambda game, control: value_round(*game, control),
            parent,
            view=shoe,
            after=self.hand,
            delay_ms=AFTER_REDRAW,
        )
        self.removal: Answer[tuple[Shoe, Rules], RemovalAnalysis] = Answer(
            lambda game, control: value_removal(*game, control, 1),
            parent,
            view=shoe,
            after=self.edge,
            delay_ms=_PAUSE_MS,
        )
        self.count_play = Answer(
            _differences, parent, view=shoe, after=self.edge, delay_ms=_PAUSE_MS, background=True
        )
        self.hand.draw_with(self._show_hand, column.show_error, column.mark_stale)
        self.edge.draw_with(self._show_edge, shoe.show_no_edge, self._grey_edge)
        self.removal.draw_with(shoe.show_removal, lambda _: shoe.show_removal(None))
        self.count_play.changed.connect(shoe.count.clear_mark)
        self.count_play.draw_with(shoe.count.show_differences, shoe.count.show_failure)

    @property
    def busy(self) -> bool:
        """With the hand or the edge; the rest come later."""
        return self.hand.busy or self.edge.busy

    def follow(self, sitting: Sitting, plan: Plan) -> None:
        question, left = sitting.question, sitting.table.next_shoe
        game = plan.game(sitting.game.decks, sitting.rules)
        self._context, self._counting = wording.context(sitting), (game, plan.indices)
        self.hand.ask((question, self._context) if question else None)
        self.edge.ask((left, sitting.rules))
        self._ask_for_count_play()
        self._shoe.count.show_count(plan.title, game, left)
        if question is None:
            self._column.show_message(*wording.message(sitting))

    def _ask_for_count_play(self) -> None:
        asked, exact = self.hand.question, self.hand.value
        if self._counting and asked and exact and _has_a_choice(exact):
            self.count_play.ask((*self._counting, asked[0], exact))
        else:
            self.count_play.ask(None)

    def _show_hand(self, analysis: HandAnalysis) -> None:
        self._column.show_analysis(analysis, self._context)
        self._ask_for_count_play()

    def _grey_edge(self) -> None:
        self._shoe.mark_edge_stale()
        self.removal.ask(None)

    def _show_edge(self, game: RoundAnalysis) -> None:
        self._shoe.show_edge(game)
        self.removal.ask(self.edge.question)


def _has_a_choice(exact: HandAnalysis) -> bool:
    # With an action unavailable there is no best play to differ from.
    return (exact.best is not None and len(exact.ev) > 1) or exact.insurance is not None


def _differences(
    asked: tuple[CountedGame, int, Question, HandAnalysis], control: Control
) -> "Sequence[Difference]":
    from upcard_desktop.pages.table.count_check import differences

    return differences(*asked, control)


def _hand(asked: tuple[Question, Context], _: Control) -> HandAnalysis:
    question = asked[0]
    analysis = analyze_hand(
        question.shoe,
        question.rules,
        question.up,
        question.hand,
        split_hands=question.split_hands,
        doubles=question.doubles,
        free=question.free,
    )
    return analysis if may_insure(question.played) else replace(analysis, insurance=None)

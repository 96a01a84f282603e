"""The answer for one blackjack hand."""

from upcard_desktop.widgets.answer.column import AnswerColumn
from upcard_desktop.widgets.answer.context import Context
from upcard_desktop.widgets.answer.work import StandIn, Why, WorkControls

__all__ = ["AnswerColumn", "Context", "StandIn", "Why", "WorkControls"]

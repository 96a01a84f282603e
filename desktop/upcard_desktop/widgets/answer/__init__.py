"""The answer for one blackjack hand."""

from upcard_desktop.widgets.answer.column import AnswerColumn
from upcard_desktop.widgets.answer.text import Context

__all__ = ["AnswerColumn", "Context"]

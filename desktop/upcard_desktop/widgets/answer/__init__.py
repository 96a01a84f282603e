"""The answer for one blackjack hand."""

from upcard_desktop.widgets.answer.column import AnswerColumn

__all__ = ["AnswerColumn"]

"""Choosing between actions by their values."""

from collections.abc import Mapping

from upcard.blackjack._kernel.book import TIE as TIE
from upcard.blackjack.rules.hands import Action


def best_action(values: Mapping[Action, float]) -> Action:
    highest = max(values.values())
    return next(action for action in Action if action in values and values[action] >= highest - TIE)

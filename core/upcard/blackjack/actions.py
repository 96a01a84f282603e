"""Choosing between actions by their values."""

from collections.abc import Mapping

from upcard.blackjack.rules.hands import Action

TIE = 1e-12


def best_action(values: Mapping[Action, float]) -> Action:
    highest = max(values.values())
    return next(action for action in Action if action in values and values[action] >= highest - TIE)

"""Exact card odds. The names in `__all__` are stable; every submodule is internal."""

from importlib import import_module
from typing import TYPE_CHECKING

from upcard._version import VERSION

__version__ = VERSION
__all__ = [
    "Count",
    "Rules",
    "Shoe",
    "UpcardError",
    "analyze_bets",
    "analyze_ceiling",
    "analyze_chart",
    "analyze_count",
    "analyze_hand",
    "analyze_higher_lower",
    "analyze_money_cards",
    "analyze_removal",
    "analyze_round",
    "analyze_row",
    "analyze_shoes",
    "analyze_side_bet",
    "analyze_trip",
    "analyze_two_card",
    "analyze_variance",
    "count_side_bet",
    "review_log",
    "simulate",
]

# Each name is imported on first use, so that a command loads only what it needs.
_HOMES = {
    "Count": "counting.count",
    "Rules": "blackjack.rules",
    "Shoe": "shoe",
    "UpcardError": "errors",
    "analyze_bets": "counting.bankroll",
    "analyze_ceiling": "scripting",
    "analyze_chart": "scripting",
    "analyze_count": "counting.analysis",
    "analyze_hand": "blackjack.hand",
    "analyze_higher_lower": "higher_lower.odds",
    "analyze_money_cards": "higher_lower.money",
    "analyze_removal": "blackjack.removal",
    "analyze_round": "blackjack.round",
    "analyze_row": "higher_lower.row",
    "analyze_shoes": "blackjack.batch",
    "analyze_trip": "scripting",
    "analyze_side_bet": "scripting",
    "analyze_two_card": "two_card.odds",
    "analyze_variance": "blackjack.variance",
    "count_side_bet": "scripting",
    "review_log": "scripting",
    "simulate": "scripting",
}

if TYPE_CHECKING:
    from upcard.blackjack.batch import analyze_shoes
    from upcard.blackjack.hand import analyze_hand
    from upcard.blackjack.removal import analyze_removal
    from upcard.blackjack.round import analyze_round
    from upcard.blackjack.rules import Rules
    from upcard.blackjack.variance import analyze_variance
    from upcard.counting.analysis import analyze_count
    from upcard.counting.bankroll import analyze_bets
    from upcard.counting.count import Count
    from upcard.errors import UpcardError
    from upcard.higher_lower.money import analyze_money_cards
    from upcard.higher_lower.odds import analyze_higher_lower
    from upcard.higher_lower.row import analyze_row
    from upcard.scripting import (
        analyze_ceiling,
        analyze_chart,
        analyze_side_bet,
        analyze_trip,
        count_side_bet,
        review_log,
        simulate,
    )
    from upcard.shoe import Shoe
    from upcard.two_card.odds import analyze_two_card
else:

    def __getattr__(name: str) -> object:
        if name not in _HOMES:
            raise AttributeError(f"module 'upcard' has no attribute {name!r}")
        globals()[name] = getattr(import_module(f"upcard.{_HOMES[name]}"), name)
        return globals()[name]

    def __dir__() -> list[str]:
        return [*__all__, "__version__"]

"""Exact card odds. The names in `__all__` are stable; every submodule is internal."""

from upcard._version import VERSION
from upcard.blackjack.hand import analyze_hand
from upcard.blackjack.round import analyze_round
from upcard.blackjack.rules import Rules
from upcard.errors import UpcardError
from upcard.shoe import Shoe

__version__ = VERSION
__all__ = ["Rules", "Shoe", "UpcardError", "analyze_hand", "analyze_round"]

"""What the game is: each rule's declaration, and the rulebook that says what the rules mean."""

from upcard.blackjack.rules.declared import (
    MOST_HANDS,
    RULES,
    BlackjackTakes,
    Double,
    Peek,
    Rules,
    SplitStrategy,
    Surrender,
)

__all__ = [
    "MOST_HANDS",
    "RULES",
    "BlackjackTakes",
    "Double",
    "Peek",
    "Rules",
    "SplitStrategy",
    "Surrender",
]

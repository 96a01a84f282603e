"""How closely a count's tags follow the exact effects of removal."""

import math
from collections.abc import Sequence

from upcard.blackjack.removal import value_removal
from upcard.cards import Value
from upcard.control import Control
from upcard.counting.count import CARDS_IN_A_DECK, ONE_DECK, Count
from upcard.counting.game import CountedGame


def betting_correlation(game: CountedGame, control: Control, threads: int | None = None) -> float:
    effects = value_removal(game.shoe, game.rules, control, threads).removal
    # A full shoe can spare any card, so no effect is missing.
    return _correlation(
        game.count.tags, [effect for effect in effects.values() if effect is not None]
    )


def insurance_correlation(count: Count) -> float:
    """Removing a ten hurts the bet, and removing any other card helps it by one same amount."""
    return _correlation(count.tags, [-float(value is Value.TEN) for value in Value])


def standardised(numbers: Sequence[float]) -> list[float]:
    """One number for each value, moved and scaled to a mean of 0 and a spread of 1 over a deck."""
    mean = _deck_mean(numbers)
    spread = deck_spread(numbers)
    return [(number - mean) / spread for number in numbers]


def deck_spread(numbers: Sequence[float]) -> float:
    mean = _deck_mean(numbers)
    return math.sqrt(_deck_mean([(number - mean) ** 2 for number in numbers]))


def _correlation(first: Sequence[float], second: Sequence[float]) -> float:
    pairs = zip(standardised(first), standardised(second), strict=True)
    return _deck_mean([one * other for one, other in pairs])


def _deck_mean(numbers: Sequence[float]) -> float:
    pairs = zip(numbers, ONE_DECK, strict=True)
    return math.fsum(number * cards for number, cards in pairs) / CARDS_IN_A_DECK

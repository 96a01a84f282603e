"""How closely a count's tags follow the exact effects of removal."""

import math
from collections.abc import Sequence

from upcard.blackjack.removal import value_removal
from upcard.blackjack.rules.quick import quick_rules
from upcard.cards import Value
from upcard.control import Control
from upcard.counting.game import CountedGame
from upcard.shoe import Shoe


def betting_correlation(game: CountedGame, control: Control, threads: int | None = None) -> float:
    effects = value_removal(game.shoe, quick_rules(game.rules), control, threads).removal
    # A full shoe can spare any card, so no effect is missing.
    return _correlation(game, [effect for effect in effects.values() if effect is not None])


def insurance_correlation(game: CountedGame) -> float:
    """Removing a ten hurts the bet, and removing any other card helps it by one same amount."""
    return _correlation(game, [-float(value is Value.TEN) for value in Value])


def standardised(numbers: Sequence[float], deck: Shoe) -> list[float]:
    """One number for each value, moved and scaled to a mean of 0 and a spread of 1 over a deck."""
    mean = deck_mean(numbers, deck)
    spread = deck_spread(numbers, deck)
    return [(number - mean) / spread for number in numbers]


def deck_mean(numbers: Sequence[float], deck: Shoe) -> float:
    pairs = zip(numbers, deck.counts, strict=True)
    return math.fsum(number * cards for number, cards in pairs) / deck.size


def deck_spread(numbers: Sequence[float], deck: Shoe) -> float:
    mean = deck_mean(numbers, deck)
    return math.sqrt(deck_mean([(number - mean) ** 2 for number in numbers], deck))


def _correlation(game: CountedGame, effects: Sequence[float]) -> float:
    deck = game.deck
    pairs = zip(standardised(game.count.tags, deck), standardised(effects, deck), strict=True)
    return deck_mean([tag * effect for tag, effect in pairs], deck)

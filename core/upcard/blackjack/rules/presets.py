"""Common casino games."""

from dataclasses import dataclass, replace

from upcard.blackjack.rules.declared import Double, Peek, Rules, Surrender
from upcard.blackjack.rules.game import Game


@dataclass(frozen=True, slots=True, kw_only=True)
class Conditions:
    """What a counter needs to know of a table beyond its rules. None is no limit."""

    penetration: float
    minimum: float | None = None
    maximum: float | None = None
    seats: int
    rounds_per_hour: int


@dataclass(frozen=True, slots=True)
class Preset:
    title: str
    decks: int
    rules: Rules
    conditions: Conditions | None = None

    @property
    def game(self) -> Game:
        return Game(self.decks, self.rules)


_AMERICAN = Rules(peek=Peek.ACE_AND_TEN, double_after_split=True, max_hands=4)
_USUAL = replace(_AMERICAN, hit_soft_17=True)

DEFAULT_GAME = Preset("Defaults", 1, Rules())

# The keys are the names that --preset takes.
PRESETS = {
    "six-deck": Preset("Usual six decks", 6, _USUAL),
    "strip": Preset(
        "Las Vegas Strip", 6, replace(_AMERICAN, surrender=Surrender.LATE, resplit_aces=True)
    ),
    "downtown": Preset("Downtown Las Vegas", 2, _USUAL),
    "atlantic-city": Preset("Atlantic City", 8, replace(_AMERICAN, surrender=Surrender.LATE)),
    "european": Preset(
        "European, no hole card",
        6,
        Rules(peek=Peek.NONE, double=Double.NINE_TO_ELEVEN, double_after_split=True),
    ),
    "single-deck-6-5": Preset(
        "Single deck, 6:5",
        1,
        replace(_USUAL, double_after_split=False, blackjack_payout=1.2),
    ),
    "spanish-21": Preset(
        "Spanish 21",
        6,
        replace(
            _USUAL,
            spanish_decks=True,
            resplit_aces=True,
            hit_split_aces=True,
            surrender=Surrender.LATE,
            double_any_cards=True,
            double_rescue=True,
            player_21_wins=True,
            player_blackjack_wins=True,
            long_21_bonus=True,
            three_card_bonus=True,
        ),
    ),
    "free-bet": Preset(
        "Free Bet",
        6,
        replace(
            _USUAL, resplit_aces=True, dealer_22_pushes=True, free_doubles=True, free_splits=True
        ),
    ),
}

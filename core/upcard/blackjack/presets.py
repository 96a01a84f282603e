"""Common casino games."""

from dataclasses import dataclass, replace

from upcard.blackjack.rules import Peek, Rules, Surrender


@dataclass(frozen=True, slots=True)
class Preset:
    title: str
    decks: int
    rules: Rules


_AMERICAN = Rules(peek=Peek.ACE_AND_TEN, double_after_split=True, max_hands=4)

DEFAULT_GAME = Preset("Defaults", 1, Rules())

# The keys are the names that --preset takes.
PRESETS = {
    "strip": Preset(
        "Las Vegas Strip", 6, replace(_AMERICAN, surrender=Surrender.LATE, resplit_aces=True)
    ),
    "downtown": Preset("Downtown Las Vegas", 2, replace(_AMERICAN, hit_soft_17=True)),
    "atlantic-city": Preset("Atlantic City", 8, replace(_AMERICAN, surrender=Surrender.LATE)),
    "european": Preset(
        "European, no hole card", 6, Rules(peek=Peek.NONE, double="9-11", double_after_split=True)
    ),
    "single-deck-6-5": Preset(
        "Single deck, 6:5",
        1,
        replace(_AMERICAN, hit_soft_17=True, double_after_split=False, blackjack_payout=1.2),
    ),
}

"""The rules of a blackjack game, each with its casino shorthand."""

from dataclasses import dataclass

from upcard.cards import Value
from upcard.checks import Choice, choice, flag, real_number, whole_number

MOST_HANDS = 4
LOWEST_PAYOUT = 1
HIGHEST_PAYOUT = 3


class Peek(Choice):
    """The up cards under which the dealer checks for blackjack before anyone plays."""

    ACE = "ace"
    ACE_AND_TEN = "ace_and_ten"
    NONE = "none"  # ENHC


class Double(Choice):
    """The two-card hands that may double; the ranges are hard totals."""

    ANY = "any"
    NINE_TO_ELEVEN = "9-11"
    TEN_TO_ELEVEN = "10-11"
    NONE = "none"


class Surrender(Choice):
    NONE = "none"
    LATE = "late"  # LS
    EARLY_NOT_ACE = "early_not_ace"  # ES10: late against an ace
    EARLY = "early"  # ES


class SplitStrategy(Choice):
    """How split hands are played; a split's value is exact for the way named."""

    CDP1 = "cdp1"  # as is best with the second pair card out of the shoe
    CDZ = "cdz"  # as the same cards would be unsplit, always resplitting


@dataclass(frozen=True, slots=True, init=False)
class Rules:
    """A game's rules. Frozen and hashable; change one with `dataclasses.replace`."""

    hit_soft_17: bool  # H17, or else S17
    double_after_split: bool  # DAS
    max_hands: int  # 1 forbids splitting, 3 and 4 allow resplits
    peek: Peek
    hit_split_aces: bool  # HSA
    blackjack_payout: float  # 1.5 is 3:2
    resplit_aces: bool  # RSA
    double: Double
    surrender: Surrender
    split_strategy: SplitStrategy

    def __init__(
        self,
        *,
        hit_soft_17: bool = False,
        double_after_split: bool = False,
        max_hands: int = 2,
        peek: str = Peek.ACE,
        hit_split_aces: bool = False,
        blackjack_payout: float = 1.5,
        resplit_aces: bool = False,
        double: str = Double.ANY,
        surrender: str = Surrender.NONE,
        split_strategy: str = SplitStrategy.CDP1,
    ) -> None:
        checked = {
            "hit_soft_17": flag(hit_soft_17, "hit_soft_17"),
            "double_after_split": flag(double_after_split, "double_after_split"),
            "max_hands": whole_number(max_hands, "max_hands", 1, MOST_HANDS),
            "peek": choice(Peek, peek, "peek"),
            "hit_split_aces": flag(hit_split_aces, "hit_split_aces"),
            "blackjack_payout": real_number(
                blackjack_payout, "blackjack_payout", LOWEST_PAYOUT, HIGHEST_PAYOUT, "1.5 is 3:2"
            ),
            "resplit_aces": flag(resplit_aces, "resplit_aces"),
            "double": choice(Double, double, "double"),
            "surrender": choice(Surrender, surrender, "surrender"),
            "split_strategy": choice(SplitStrategy, split_strategy, "split_strategy"),
        }
        for name, value in checked.items():
            object.__setattr__(self, name, value)


def dealer_peeks(rules: Rules, up: Value) -> bool:
    if up is Value.ACE:
        return rules.peek is not Peek.NONE
    return up is Value.TEN and rules.peek is Peek.ACE_AND_TEN


def surrenders_early(rules: Rules, up: Value) -> bool:
    if rules.surrender is Surrender.EARLY_NOT_ACE:
        return up is not Value.ACE
    return rules.surrender is Surrender.EARLY


def hand_limit(rules: Rules, pair: Value) -> int:
    """The most hands that splitting this pair can make."""
    if pair is Value.ACE and not rules.resplit_aces:
        return min(rules.max_hands, 2)
    return rules.max_hands

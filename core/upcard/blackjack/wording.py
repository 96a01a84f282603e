"""The rules in words, shared by the window and the command line."""

from fractions import Fraction

from upcard.blackjack.rules import Double, Peek, Rules, SplitStrategy, Surrender, hand_limit
from upcard.cards import Value

# Each finishes the phrase "split hands are ...".
SPLIT_STRATEGY_NOTES = {
    SplitStrategy.CDP1: "played knowing both pair cards",
    SplitStrategy.CDZ: "played as if unsplit",
}

_DOUBLES = {
    Double.ANY: "",
    Double.NINE_TO_ELEVEN: "double 9–11",
    Double.TEN_TO_ELEVEN: "double 10–11",
    Double.NONE: "no double",
}
_SURRENDERS = {
    Surrender.NONE: "",
    Surrender.LATE: "late surrender",
    Surrender.EARLY_NOT_ACE: "ES10",
    Surrender.EARLY: "early surrender",
}
_PEEKS = {Peek.ACE: "peek on A", Peek.ACE_AND_TEN: "peek on A, 10", Peek.NONE: "no peek"}


def summary(rules: Rules, decks: int | None = None) -> str:
    """One line of casino shorthand, leaving out the rules that cannot apply."""
    splits = rules.max_hands > 1
    parts = [
        "" if decks is None else deck_count(decks),
        "H17" if rules.hit_soft_17 else "S17",
        _DOUBLES[rules.double],
        ("DAS" if rules.double_after_split else "no DAS") if can_double_split(rules) else "",
        f"{rules.max_hands} hands" if splits else "no split",
        "RSA" if hand_limit(rules, Value.ACE) > 2 else "",
        "HSA" if splits and rules.hit_split_aces else "",
        _SURRENDERS[rules.surrender],
        _PEEKS[rules.peek],
        payout_odds(rules.blackjack_payout),
    ]
    return " · ".join(filter(None, parts))


def can_double_split(rules: Rules) -> bool:
    """Whether `double_after_split` makes any difference."""
    return rules.max_hands > 1 and rules.double is not Double.NONE


def deck_count(decks: int) -> str:
    return "1 deck" if decks == 1 else f"{decks:,} decks"


def payout_odds(payout: float) -> str:
    """1.5 is "3:2"; a payout that is no simple ratio keeps its decimals."""
    ratio = Fraction(payout).limit_denominator(10)
    if float(ratio) == payout:
        return f"{ratio.numerator}:{ratio.denominator}"
    return f"{payout}:1"

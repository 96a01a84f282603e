"""What a player may do with a hand."""

from collections.abc import Mapping, Sequence

from upcard.blackjack.rules import Double, Rules, Surrender, hand_limit
from upcard.cards import Rank, Value, total_of
from upcard.checks import Choice

TIE = 1e-12

DOUBLING_TOTALS = {
    Double.ANY: range(2, 21),
    Double.NINE_TO_ELEVEN: range(9, 12),
    Double.TEN_TO_ELEVEN: range(10, 12),
    Double.NONE: range(0),
}


class Action(Choice):
    """In the order that breaks ties."""

    STAND = "stand"
    HIT = "hit"
    DOUBLE = "double"
    SPLIT = "split"
    SURRENDER = "surrender"


def allowed_actions(rules: Rules, cards: Sequence[Rank], split_hands: int = 1) -> list[Action]:
    """The actions open to a live hand. After a split, its first card is the one that was split."""
    total = total_of(cards).points
    allowed = [Action.STAND]
    if total == 21:
        return allowed
    first = cards[0].points
    was_split = split_hands > 1
    two_cards = len(cards) == 2
    if not (was_split and first is Value.ACE and not rules.hit_split_aces):
        allowed.append(Action.HIT)
        # A soft total is at least 12, so the two ranges admit only hard totals.
        may_double = two_cards and total in DOUBLING_TOTALS[rules.double]
        if may_double and (rules.double_after_split or not was_split):
            allowed.append(Action.DOUBLE)
    if two_cards and first is cards[1].points and split_hands < hand_limit(rules, first):
        allowed.append(Action.SPLIT)
    if two_cards and not was_split and rules.surrender is not Surrender.NONE:
        allowed.append(Action.SURRENDER)
    return allowed


def may_insure(cards: Sequence[Rank], split_hands: int = 1) -> bool:
    """Whether it is not yet too late: insurance closes with the first hit or split."""
    return len(cards) == 2 and split_hands == 1


def insurance_value(tens: int, unseen: int) -> float:
    """Half the stake, paid 2:1 if the hole card is a ten."""
    return (3 * tens - unseen) / (2 * unseen)


def best_action(values: Mapping[Action, float]) -> Action:
    highest = max(values.values())
    return next(action for action in Action if action in values and values[action] >= highest - TIE)

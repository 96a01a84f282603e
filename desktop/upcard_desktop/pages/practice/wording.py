"""What the Practice page says of a graded choice."""

from upcard.blackjack.rules.wording import action_name
from upcard.blackjack.table.offers import Chosen, Offer
from upcard.blackjack.table.replay import Call
from upcard.practice.grading import Grade, Standard
from upcard_desktop.widgets.figures import money

STANDARDS = {
    Standard.BEST_CHART: "The best chart",
    Standard.OWN_CHART: "My chart",
    Standard.INDICES: "The chart with my indices",
    Standard.PERFECT: "The Table page’s best play",
}
_CALLS = {Call.INSURE: "Insure", Call.DECLINE: "No insurance", Call.PLAY_ON: "Play on"}


def choice_name(chosen: Chosen) -> str:
    return _CALLS[chosen] if isinstance(chosen, Call) else action_name(chosen, False).capitalize()


def situation(grade: Grade, against: str = "v") -> str:
    """As in "K 6 v 9"."""
    table = grade.sitting.table
    if grade.offer is Offer.INSURANCE:
        return "Insurance"
    cards = " ".join(card.label for card in table.hands[grade.sitting.active or 0].cards)
    return f"{cards} {against} {table.up.label if table.up else '?'}"


def headline(grade: Grade) -> str:
    if grade.wanted is None:
        return "Not graded"
    if grade.is_right:
        return "Right"
    if grade.then:
        return f"Play on, then {choice_name(grade.then).lower()}"
    return f"{choice_name(grade.wanted)} instead"


def price_of(grade: Grade, bet: float) -> str:
    """Of a miss; nothing for a right choice."""
    if grade.is_right:
        return ""
    if not grade.priced.values:
        return "has no exact cost"
    amount = (grade.cost or grade.gain) * bet
    said = money(amount) if amount >= 0.005 else "under a cent"
    return f"cost {said}" if grade.cost else f"happened to gain {said}"

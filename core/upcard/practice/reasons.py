"""One sentence on why a choice is the one to make."""

from upcard.blackjack.results import HandAnalysis
from upcard.blackjack.rules import rulebook
from upcard.blackjack.rules.hands import Action, Ending
from upcard.blackjack.rules.wording import DOING
from upcard.blackjack.strategy.layout import with_tens
from upcard.blackjack.table.offers import Chosen, Offer
from upcard.blackjack.table.question import busts
from upcard.blackjack.table.replay import Call
from upcard.cards import Value
from upcard.counting.wording import count_text, index_play, index_when
from upcard.figures import fixed, percent
from upcard.practice.grading import Grade, Standard

_DOING: dict[Chosen, str] = {
    **{action: DOING[action] for action in Action},
    Call.INSURE: "insuring",
    Call.DECLINE: "declining",
    Call.PLAY_ON: "playing on",
}
_SOURCES = {Standard.OWN_CHART: "Your chart"}


def reason(grade: Grade, *, minus: str = "-") -> str:
    """The standard's choice beside the one made, or if they agree beside the next best."""
    values, wanted = grade.priced.values, grade.wanted
    if wanted is None or not values:
        return "So few cards are left that they could run out, and this choice has no exact value."
    others = [each for each in values if each is not wanted]
    other = grade.played if grade.played in others else max(others, key=values.__getitem__)
    if grade.offer is Offer.INSURANCE:
        facts = _tens(grade)
    else:
        facts = (
            f"{_worth(wanted, values[wanted])} of every $100 bet and {_worth(other, values[other])}"
        )
    is_behind = bool(grade.priced.cost(wanted, other))
    if rule := _index(grade, {wanted, other}, minus):
        return f"{rule}{', though with these cards' if is_behind else ':'} {facts}."
    if is_behind:
        source = _SOURCES.get(grade.standard, "The chart")
        return f"{source} calls for {_DOING[wanted]}, though with these cards {facts}."
    if cause := _cause(grade, wanted, other):
        facts = f"{cause}, so {facts}"
    return f"{facts[0].upper()}{facts[1:]}."


def _worth(chosen: Chosen, value: float) -> str:
    return f"{_DOING[chosen]} {'wins' if value > 0 else 'loses'} ${fixed(100 * abs(value), 2)}"


def _tens(grade: Grade) -> str:
    unseen = grade.sitting.table.next_shoe
    share, needed = unseen.counts[Value.TEN - 1] / unseen.size, 1 / (rulebook.INSURANCE_PAYS + 1)
    has, needs = percent(share, 1), percent(needed, 1)
    return f"{has} of the unseen cards are tens, and insurance needs {needs}"


def _index(grade: Grade, between: set[Chosen], minus: str) -> str:
    deciding = [each for each in grade.indices if each.action in between]
    # Standing is weighed only against hitting.
    if not deciding or (deciding[0].action == Action.STAND and Action.HIT not in between):
        return ""
    play, count = deciding[0], count_text(grade.count, minus=minus)
    return (
        f"{with_tens(index_play(play))} {index_when(play, minus=minus)}, and the count is {count}"
    )


def _cause(grade: Grade, wanted: Chosen, other: Chosen) -> str:
    analysis = grade.priced.analysis
    if analysis is None or grade.offer is not Offer.PLAY or not analysis.chances:
        return ""
    if Action.DOUBLE in (wanted, other) and Action.SPLIT not in (wanted, other):
        win, lose = (percent(analysis.chances[Action.DOUBLE][it], 0) for it in ("win", "lose"))
        return f"with one more card you win {win} of the time and lose {lose}"
    if (wanted, other) == (Action.STAND, Action.HIT) and (bust := _bust_chance(grade, analysis)):
        return f"a hit busts {percent(bust, 0)} of the time"
    if Action.STAND in (wanted, other):
        win = percent(analysis.chances[Action.STAND]["win"], 0)
        return f"as it is, the hand wins {'only ' * (other is Action.STAND)}{win} of the time"
    if Action.SPLIT in (wanted, other) and analysis.dealer:
        return f"the dealer busts {percent(analysis.dealer[Ending.BUST], 0)} of the time"
    return ""


def _bust_chance(grade: Grade, analysis: HandAnalysis) -> float:
    sitting = grade.sitting
    return sum(busts(sitting.rules, sitting.hands[sitting.active or 0], analysis).values())

"""An answer as a sentence, in dollars."""

from upcard.blackjack.actions import TIE, best_action
from upcard.blackjack.results import HandAnalysis
from upcard.blackjack.rules.hands import Action
from upcard.blackjack.rules.wording import DOING
from upcard.blackjack.table.outlook import Outlook
from upcard.figures import dollars, fixed
from upcard_desktop.widgets.answer.context import Context

_BET = 100
# From here up, cents are left out.
_ROUGH = 10
_RAISES = (Action.DOUBLE, Action.SPLIT)


def surrenders_early(analysis: HandAnalysis) -> bool:
    choice = analysis.before_peek
    if choice is None or analysis.best is None:
        return False
    return analysis.best is Action.SURRENDER or choice["surrender"] > choice["play_on"] + TIE


def of_the_hand(analysis: HandAnalysis, context: Context) -> str:
    """What the best play is worth, beside the next best."""
    best, choice = analysis.best, analysis.before_peek
    if best is None:
        return ""
    if choice is not None and not surrenders_early(analysis):
        value, other = choice["play_on"], (DOING[Action.SURRENDER], choice["surrender"])
        return f"{_worth('You', value, best in _RAISES)}{_beside(value, *other)}."
    if choice is not None and choice["surrender"] > choice["play_on"] + TIE:
        value = choice["surrender"]
        return f"{_worth('You', value, False)}{_beside(value, 'playing on', choice['play_on'])}."
    is_split = context.question is not None and context.question.split_hands > 1
    who = "These hands" if context.together else "This hand" if is_split else "You"
    value = analysis.ev[best]
    said = _worth(who, value, is_split or context.doubled or best in _RAISES)
    if others := {action: ev for action, ev in analysis.ev.items() if action is not best}:
        second = best_action(others)
        again = "re" * (second is Action.DOUBLE and context.doubled)
        said += _beside(value, again + DOING[second], others[second])
    return f"{said}."


def of_insurance(analysis: HandAnalysis) -> str:
    if (value := analysis.insurance) is None:
        return ""
    if abs(value) <= TIE:
        return "Insurance first: either way. It breaks even."
    advice, verb = ("take it", "wins") if value > 0 else ("decline", "loses")
    # The value is per first bet, and insurance is half of that.
    return f"Insurance first: {advice}. {dollars(_BET // 2)} of it {verb} {_money(value)}."


def of_the_dealers_turn(outlook: Outlook, *, raised: bool, insured: bool) -> str:
    if outlook.net is None:
        return ""
    said = _worth("From here you", outlook.net, raised or insured)
    return f"{said}{', with the insurance' * insured}."


def of_each_hand(outlook: Outlook) -> list[str]:
    hands = outlook.hands if len(outlook.hands) > 1 else ()
    return [f"Hand {number} {_result(value)} on average." for number, value in enumerate(hands, 1)]


def _worth(who: str, value: float, raised: bool) -> str:
    """`raised` where the money on the table is not just the first bet."""
    ending = "s" * (who == "This hand")
    if abs(value) <= TIE:
        return f"{who} break{ending} even on average"
    size = _BET * abs(value)
    amount = _money(value)
    if size >= _ROUGH:
        whole = int(fixed(size, 0))
        amount = "about " * (abs(size - whole) > _BET * TIE) + dollars(whole)
    basis = f"{'for' if raised or value > 0 else 'of'} every ${_BET}{' first bet' * raised}"
    return f"{who} {'win' if value > 0 else 'lose'}{ending} {amount} {basis}"


def _beside(best: float, doing: str, value: float) -> str:
    if best - value <= TIE:
        return f"; {doing} is just as good"
    if best < -TIE:
        return f"; {doing} loses {_money(best - value)} more"
    if value > TIE:
        return f"; {doing} wins {_money(best - value)} less"
    return f"; {doing} {_result(value)}"


def _result(value: float) -> str:
    if abs(value) <= TIE:
        return "breaks even"
    return f"{'wins' if value > 0 else 'loses'} {_money(value)}"


def _money(value: float) -> str:
    amount = dollars(_BET * abs(value))
    return "under a cent" if amount == dollars(0) else amount

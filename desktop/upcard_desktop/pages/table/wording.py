"""What the page says about a sitting."""

from upcard.blackjack.rules import Rules, SplitStrategy, rulebook
from upcard.blackjack.rules.hands import Action, Hand
from upcard.blackjack.table import Place, Seat, Sitting
from upcard.blackjack.table.replay import Call, Dealt, moments
from upcard.blackjack.table.sitting import either
from upcard.blackjack.table.suits import suits_wanted
from upcard.cards import Value
from upcard_desktop.widgets.answer import Context
from upcard_desktop.widgets.captions import (
    bets,
    dealer_caption,
    hand_caption,
    hand_footnote,
    has_doubled,
)


def context(sitting: Sitting) -> Context:
    """What the answer must say of the hand being played, beyond its figures."""
    notes = []
    if sitting.active is not None and not sitting.hands[sitting.active].stake.real:
        notes.append("This bet is the house’s: losing it costs nothing.")
    if free := sitting.free_actions:
        notes.append(f"The house puts up the {' or the '.join(free)}.")
    if any(place.seat is Seat.PLAYER for place in suits_wanted(sitting)):
        notes.append("Valued as mixed suits, until you give them.")
    perfect = sitting.rules.split_strategy is SplitStrategy.PERFECT
    return Context(
        sitting.dealer_peeks, tuple(notes), has_doubled(sitting), perfect, sitting.waiting
    )


def card_name(sitting: Sitting, place: Place) -> str:
    """As in "your 7"."""
    whose = {Seat.DEALER: "the dealer’s", Seat.PLAYER: "your", Seat.OTHERS: "the other"}
    return f"{whose[place.seat]} {sitting.table.card_at(place).rank.label}"


def next_in_log(played: Sitting, moment: int) -> str:
    """What followed an earlier point."""
    steps = moments(played)
    if moment >= len(steps):
        return "The round was left here." if played.net is None else f"{_verdict(played)}."
    step = steps[moment].step
    if isinstance(step, Dealt):
        return f"The next card was {step.card.label}. Deal another to try it out."
    if isinstance(step, Call):
        return f"Here you {'took' if step is Call.INSURE else 'declined'} insurance."
    return f"Here you chose to {step}. Choose any play to try it out."


def prompt(sitting: Sitting, seat: Seat) -> str:
    """What to do next, given where the next card goes."""
    table, net = sitting.table, sitting.net
    if table.left.size == 0 and not sitting.actions:
        ending = "" if net is None else f"{_verdict(sitting)}. "
        return f"{ending}The shoe is empty. Shuffle to go on."
    if seat is not sitting.next_seat and seat is Seat.OTHERS:
        return "Deal any other cards you saw. Press O to return to the round."
    if net is not None:
        optional = " Deal the hole card if it is shown." if not table.draws else ""
        return f"{_verdict(sitting)}.{optional} Press N for the next round."
    if seat is Seat.DEALER:
        return _dealer_prompt(sitting)
    index = sitting.active or 0
    hand, choice = sitting.hands[index], table.hands[index].choice
    if choice is Action.DOUBLE:
        return "Deal the one card for your double."
    if choice is Action.HIT:
        return "Deal the card you drew."
    if hand.is_split and hand.needs_a_card:
        return f"Deal the second card of hand {index + 1}."
    if hand.needs_a_card:
        return f"Deal your {'second' if hand.cards else 'first'} card."
    if Action.HIT not in sitting.actions:
        return f"{either(sitting.actions).capitalize()}."
    if sitting.peek_is_open:
        return "Choose a play. Dealer blackjack? Click the face-down card."
    return "Choose a play, or deal a card to hit."


def message(sitting: Sitting) -> tuple[str, str]:
    """The title and text that stand in for an answer while there is no hand to value."""
    table = sitting.table
    if sitting.net is not None:
        return _verdict(sitting), _report(sitting)
    if table.left.size == 0:
        return "The shoe is empty", "Shuffle puts every card back."
    if not table.cards:
        return "Deal a round", (
            "Type each card, or click it in the shoe: first the dealer’s up card, then your "
            "two. The exact value of every play appears here.\n\n"
            "Click a card on the felt to take it back."
        )
    if sitting.actions:
        return "The hole card is showing", (
            "Values are for a hidden hole card. Take back the dealer’s later cards to see them, "
            "or finish the hand without them."
        )
    step = prompt(sitting, sitting.next_seat)
    if table.up is None or sitting.active is not None:
        return "Waiting for a card", step
    if sitting.waits_only_for_blackjack:
        return "The dealer’s turn", f"{step} Only a blackjack would change the result."
    return "The dealer’s turn", f"{step} {_dealer_rule(sitting.rules)}"


def _dealer_rule(rules: Rules) -> str:
    hard = (Hand((Value.TEN, card)) for card in Value if card is not Value.ACE)
    highest = max(hand.total for hand in hard if rulebook.dealer_draws(rules, hand))
    soft = next(hand for card in Value if (hand := Hand((Value.ACE, card))).total > highest)
    rule = "hits" if rulebook.dealer_draws(rules, soft) else "stands on"
    return f"The dealer draws to {highest} and {rule} soft {soft.total}."


def _dealer_prompt(sitting: Sitting) -> str:
    if sitting.table.up is None:
        return "Click or type the dealer’s up card."
    if sitting.table.draws:
        return "Deal the dealer’s next card."
    if sitting.active is not None:
        return "Deal the hole card that gives the dealer blackjack."
    return "Deal the dealer’s hole card."


def _report(sitting: Sitting) -> str:
    lines = [dealer_caption(sitting).capitalize()] if sitting.table.draws else []
    for index in range(len(sitting.hands)):
        lines += [hand_caption(sitting, index)[0].capitalize(), *hand_footnote(sitting, index)[:1]]
    if insurance := sitting.insurance_net:
        lines.append(f"Insurance · {'win +' if insurance > 0 else 'lose −'}{bets(abs(insurance))}")
    return "\n".join(lines) + "\n\nNext round keeps these cards out of the shoe."


def _verdict(settled: Sitting) -> str:
    net, insurance = settled.net or 0.0, settled.insurance_net
    return f"{_result(net)} before insurance" if insurance is None else _result(net + insurance)


def _result(net: float) -> str:
    size = bets(abs(net))
    if size == "0":
        return "You break even"
    return f"You {'win' if net > 0 else 'lose'} {size} {'bet' if abs(net) <= 1 else 'bets'}"

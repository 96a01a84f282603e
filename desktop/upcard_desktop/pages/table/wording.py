"""What the page says about a table."""

from upcard.blackjack.rules.hands import Action
from upcard.blackjack.table import Outcome, Result, Seat, Sitting
from upcard.blackjack.table.hands import is_natural
from upcard.cards import Total, Value, total_of
from upcard.figures import fixed
from upcard_desktop.widgets.figures import MINUS

_CHOICES = {Action.STAND: "stood", Action.DOUBLE: "doubled", Action.SURRENDER: "surrendered"}


def dealer_caption(sitting: Sitting) -> str:
    if sitting.table.up is None:
        return "DEALER"
    if sitting.dealer_has_blackjack:
        return "DEALER · blackjack"
    if sitting.table.draws:
        return f"DEALER · {_total(total_of(sitting.table.dealer))}"
    if sitting.dealer_peeks:
        known = "assumed to have no blackjack" if sitting.peek_is_open else "no blackjack"
        surrendered_first = (
            sitting.table.hands[0].choice is Action.SURRENDER and sitting.peek_is_open
        )
        return "DEALER" if surrendered_first else f"DEALER · peeks, {known}"
    if sitting.table.up.points in (Value.ACE, Value.TEN):
        return "DEALER · no peek, may have blackjack"
    return "DEALER"


def hand_caption(sitting: Sitting, index: int) -> tuple[str, ...]:
    """From the fullest wording to the shortest, for the felt to pick one that fits."""
    hand = sitting.table.hands[index]
    split = len(sitting.table.hands) > 1
    name = f"HAND {index + 1}" if split else "YOUR HAND"
    if len(hand.cards) < 2:
        return (name,)
    total = brief = _total(hand.total)
    if is_natural(hand.cards) and not split:
        total = brief = "blackjack"
    elif hand.bust:
        total = brief = str(hand.total.points)
    elif hand.choice is None and hand.total.points < 21:
        total = total if hand.total.soft else f"hard {total}"
        first, second, *rest = (card.points for card in hand.cards)
        if first is second and not rest:
            total = f"pair of {_pair_name(first)}, {total}"
    note = "bust" if hand.bust else _CHOICES.get(hand.choice or Action.HIT, "")
    if outcomes := sitting.outcomes:
        note = _outcome(outcomes[index])
    return _dotted(name, total, note), _dotted(brief, note) if note else _dotted(name, brief), brief


def prompt(sitting: Sitting, seat: Seat) -> str:
    """What to do next, given where the next card goes."""
    if sitting.table.left.size == 0 and not sitting.actions:
        ending = "" if sitting.net is None else f"{_verdict(sitting.net)}. "
        return f"{ending}The shoe is empty. Shuffle to go on."
    if seat is not sitting.next_seat and seat is Seat.OTHERS:
        return "Deal any other cards you saw. Press O to return to the round."
    if sitting.net is not None:
        optional = " Deal the hole card if it is shown." if not sitting.table.draws else ""
        return f"{_verdict(sitting.net)}.{optional} Press N for the next round."
    if seat is Seat.DEALER:
        return _dealer_prompt(sitting)
    hand = sitting.table.hands[sitting.active or 0]
    if hand.choice is Action.DOUBLE:
        return "Deal the one card for your double."
    if hand.choice is Action.HIT:
        return "Deal the card you drew."
    if len(sitting.table.hands) > 1 and hand.owed_a_card:
        return f"Deal the second card of hand {(sitting.active or 0) + 1}."
    if hand.owed_a_card:
        return f"Deal your {'second' if hand.cards else 'first'} card."
    if Action.HIT not in sitting.actions:
        return "Stand, or split again."
    if sitting.peek_is_open:
        return "Choose a play. Dealer blackjack? Click the face-down card."
    return "Choose a play, or deal a card to hit."


def message(sitting: Sitting) -> tuple[str, str]:
    """The title and text that stand in for an answer while there is no hand to value."""
    if sitting.net is not None:
        return _verdict(sitting.net), _report(sitting)
    if sitting.table.left.size == 0:
        return "The shoe is empty", "Shuffle puts every card back."
    if not sitting.table.cards:
        return "Deal a round", (
            "Click a card in the shoe below, or type it: first the dealer’s up card, then your "
            "two. The exact value of every play appears here.\n\n"
            "Click a card on the felt to take it back."
        )
    if sitting.actions:
        return "The hole card is showing", (
            "Values are for a hidden hole card. Take back the dealer’s later cards to see them, "
            "or finish the hand without them."
        )
    step = prompt(sitting, sitting.next_seat)
    if sitting.table.up is not None and sitting.active is None:
        rule = "hits" if sitting.rules.hit_soft_17 else "stands on"
        return "The dealer’s turn", f"{step} The dealer draws to 16 and {rule} soft 17."
    return "Waiting for a card", step


def _dealer_prompt(sitting: Sitting) -> str:
    if sitting.table.up is None:
        return "Click or type the dealer’s up card."
    if sitting.table.draws:
        return "Deal the dealer’s next card."
    if sitting.active is not None:
        return "Deal the hole card that gives the dealer blackjack."
    return "Deal the dealer’s hole card."


def _report(sitting: Sitting) -> str:
    lines = [
        hand_caption(sitting, index)[0].capitalize() for index in range(len(sitting.table.hands))
    ]
    if sitting.table.draws:
        lines.insert(0, dealer_caption(sitting).capitalize())
    return "\n".join(lines) + "\n\nNext round keeps these cards out of the shoe."


def _verdict(net: float) -> str:
    size = _bets(abs(net))
    if size == "0":
        return "You break even"
    return f"You {'win' if net > 0 else 'lose'} {size} {'bet' if abs(net) <= 1 else 'bets'}"


def _outcome(outcome: Outcome) -> str:
    if outcome.result is Result.PUSH:
        return "push"
    word = "win" if outcome.result is Result.BLACKJACK else outcome.result
    return f"{word} {'+' if outcome.net > 0 else MINUS}{_bets(abs(outcome.net))}"


def _bets(size: float) -> str:
    return fixed(size, 3).rstrip("0").removesuffix(".")


def _total(total: Total) -> str:
    if total.points > 21:
        return f"{total.points}, bust"
    return f"soft {total.points}" if total.soft and total.points < 21 else str(total.points)


def _pair_name(value: Value) -> str:
    return "aces" if value is Value.ACE else f"{value.value}s"


def _dotted(*parts: str) -> str:
    return " · ".join(filter(None, parts))

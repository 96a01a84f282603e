"""What the page says about a sitting."""

from dataclasses import replace

from upcard.blackjack.rules import Rules, SplitStrategy, rulebook
from upcard.blackjack.rules.hands import Action, Hand, Outcome, Result
from upcard.blackjack.rules.wording import action_name
from upcard.blackjack.table import Place, Seat, Sitting
from upcard.blackjack.table.dealer import dealer_hand
from upcard.blackjack.table.sitting import either
from upcard.blackjack.table.suits import suits_wanted
from upcard.cards import Value
from upcard.figures import fixed
from upcard_desktop.widgets.answer import Context
from upcard_desktop.widgets.figures import MINUS

_CHOICES = {Action.STAND: "stood", Action.SURRENDER: "surrendered", Action.RESCUE: "rescued"}
_HARD_17 = Hand((Value.TEN, Value.SEVEN))


def dealer_caption(sitting: Sitting) -> str:
    table = sitting.table
    if table.up is None:
        return "DEALER"
    if sitting.dealer_has_blackjack:
        return "DEALER · blackjack"
    if table.draws:
        return f"DEALER · {_dealer_total(sitting.rules, dealer_hand(table.dealer))}"
    if sitting.dealer_peeks:
        known = "assumed to have no blackjack" if sitting.peek_is_open else "no blackjack"
        surrendered_first = table.hands[0].choice is Action.SURRENDER and sitting.peek_is_open
        return "DEALER" if surrendered_first else f"DEALER · peeks, {known}"
    if rulebook.blackjack_hole(table.up.points):
        return "DEALER · no peek, may have blackjack"
    return "DEALER"


def hand_caption(sitting: Sitting, index: int) -> tuple[str, ...]:
    """From the fullest wording to the shortest, for the felt to pick one that fits."""
    hand, choice = sitting.hands[index], sitting.table.hands[index].choice
    name = f"HAND {index + 1}" if hand.is_split else "YOUR HAND"
    if len(hand.cards) < 2:
        return (name,)
    total = brief = _total(hand)
    doubles = hand.stake.doubles
    if rulebook.is_blackjack(hand):
        total = brief = "blackjack"
    elif choice is None and not doubles and hand.total < 21:
        total = total if hand.soft else f"hard {total}"
        if hand.is_pair:
            total = f"pair of {_pair_name(hand.cards[0])}, {total}"
    doubled = "" if not doubles else "doubled" if doubles == 1 else "redoubled"
    note = "bust" if hand.total > 21 else _CHOICES.get(choice or Action.HIT, doubled)
    if outcomes := sitting.outcomes:
        note = _outcome(sitting, hand, outcomes[index])
    return _dotted(name, total, note), _dotted(brief, note) if note else _dotted(name, brief), brief


def hand_footnote(sitting: Sitting, index: int) -> tuple[str, ...]:
    """Why a win needed no dealer or paid a bonus, or else whose money is at stake, if not plain."""
    hand = sitting.hands[index]
    if (outcomes := sitting.outcomes) and outcomes[index].result is Result.WIN:
        pays = rulebook.win_pays(sitting.rules, hand)
        if pays != 1:
            paid = f"{_bonus_name(sitting.rules, hand)} pays {_odds(pays)}"
            return f"Bonus: {paid}", paid, f"Bonus {_odds(pays)}"
        if not rulebook.waits_for_dealer(sitting.rules, hand):
            return f"{_by_size(hand)} wins at once", f"{_by_size(hand)} wins"
    real, free, doubles = hand.stake
    if not free:
        return (f"Stake: {real} bets",) if doubles > 1 else ()
    if not real:
        return f"Stake: {free} of the house’s, none of yours", f"{free} free"
    return f"Stake: {real} of yours, {free} of the house’s", f"{real} yours + {free} free"


def play_name(sitting: Sitting, play: Action) -> str:
    if play in sitting.free_actions:
        return f"Free {play}"
    return action_name(play, play in sitting.actions and _has_doubled(sitting))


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
        sitting.dealer_peeks, tuple(notes), _has_doubled(sitting), perfect, sitting.waiting
    )


def card_name(sitting: Sitting, place: Place) -> str:
    """As in "your 7"."""
    whose = {Seat.DEALER: "the dealer’s", Seat.PLAYER: "your", Seat.OTHERS: "the other"}
    return f"{whose[place.seat]} {sitting.table.card_at(place).rank.label}"


def prompt(sitting: Sitting, seat: Seat) -> str:
    """What to do next, given where the next card goes."""
    table, net = sitting.table, sitting.net
    if table.left.size == 0 and not sitting.actions:
        ending = "" if net is None else f"{_verdict(net)}. "
        return f"{ending}The shoe is empty. Shuffle to go on."
    if seat is not sitting.next_seat and seat is Seat.OTHERS:
        return "Deal any other cards you saw. Press O to return to the round."
    if net is not None:
        optional = " Deal the hole card if it is shown." if not table.draws else ""
        return f"{_verdict(net)}.{optional} Press N for the next round."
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
        return _verdict(sitting.net), _report(sitting)
    if table.left.size == 0:
        return "The shoe is empty", "Shuffle puts every card back."
    if not table.cards:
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


def _has_doubled(sitting: Sitting) -> bool:
    return sitting.active is not None and sitting.hands[sitting.active].stake.doubles > 0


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
    return "\n".join(lines) + "\n\nNext round keeps these cards out of the shoe."


def _verdict(net: float) -> str:
    size = _bets(abs(net))
    if size == "0":
        return "You break even"
    return f"You {'win' if net > 0 else 'lose'} {size} {'bet' if abs(net) <= 1 else 'bets'}"


def _outcome(sitting: Sitting, hand: Hand, outcome: Outcome) -> str:
    if outcome.result is Result.PUSH:
        spared = sitting.dealer_has_blackjack and not rulebook.is_blackjack(hand)
        if spared and not hand.stake.real:
            return f"{'bust' if hand.total > 21 else 'lose'}, no cost"
        return "bet returned" if spared else "push"
    word = "win" if outcome.result is Result.BLACKJACK else outcome.result
    if not outcome.net:
        return f"{word}, no cost"
    return f"{word} {'+' if outcome.net > 0 else MINUS}{_bets(abs(outcome.net))}"


def _bonus_name(rules: Rules, hand: Hand) -> str:
    cards = tuple(sorted(hand.cards))
    if cards not in rulebook.named_hands(rules):
        return _by_size(hand)
    name = "-".join(card.symbol for card in cards)
    mixed = rulebook.win_pays(rules, replace(hand, suit=None))
    if hand.suit and rulebook.win_pays(rules, hand) != mixed:
        return f"{name} in {hand.suit.name.lower()}"
    return name


def _by_size(hand: Hand) -> str:
    return f"{len(hand.cards)}-card {hand.total}"


def _odds(pays: float) -> str:
    return "{}:{}".format(*pays.as_integer_ratio())


def _bets(size: float) -> str:
    return fixed(size, 3).rstrip("0").removesuffix(".")


def _dealer_total(rules: Rules, hand: Hand) -> str:
    if hand.total <= 21:
        return _total(hand)
    ending = rulebook.dealer_ending(hand)
    pushes = rulebook.outcome(rules, _HARD_17, ending).result is Result.PUSH
    return f"{hand.total}, {'pushes' if pushes else 'bust'}"


def _total(hand: Hand) -> str:
    return f"soft {hand.total}" if hand.soft and hand.total < 21 else str(hand.total)


def _pair_name(value: Value) -> str:
    return "aces" if value is Value.ACE else f"{value.value}s"


def _dotted(*parts: str) -> str:
    return " · ".join(filter(None, parts))

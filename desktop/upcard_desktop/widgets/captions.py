"""What a blackjack felt says of its hands and its plays."""

from dataclasses import replace

from upcard.blackjack.rules import Rules, rulebook
from upcard.blackjack.rules.hands import Action, Hand, Outcome, Result
from upcard.blackjack.rules.wording import action_name
from upcard.blackjack.table import Sitting
from upcard.blackjack.table.dealer import dealer_hand
from upcard.cards import Value
from upcard.figures import fixed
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
    if hand.is_split:
        # Its name stays, on a line of its own: the prompts and the answer refer to it.
        seconds = _dotted(brief, note) if note else total, brief
        return _dotted(name, total, note), *(f"{name}\n{second}" for second in seconds)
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
    return action_name(play, play in sitting.actions and has_doubled(sitting))


def has_doubled(sitting: Sitting) -> bool:
    return sitting.active is not None and sitting.hands[sitting.active].stake.doubles > 0


def _outcome(sitting: Sitting, hand: Hand, outcome: Outcome) -> str:
    if outcome.result is Result.PUSH:
        spared = sitting.dealer_has_blackjack and not rulebook.is_blackjack(hand)
        if spared and not hand.stake.real:
            return f"{'bust' if hand.total > 21 else 'lose'}, no cost"
        return "bet returned" if spared else "push"
    word = "win" if outcome.result is Result.BLACKJACK else outcome.result
    if not outcome.net:
        return f"{word}, no cost"
    return f"{word} {'+' if outcome.net > 0 else MINUS}{bets(abs(outcome.net))}"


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


def bets(size: float) -> str:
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

"""Plays the boxes on the felt through the rulebook, which refuses what the game forbids."""

from dataclasses import replace

from upcard.blackjack.rules import Rules, rulebook
from upcard.blackjack.rules.hands import Action, Hand, Source
from upcard.blackjack.table.layout import Box, Table, spliced
from upcard.cards import Value, shared_suit
from upcard.errors import InputError


def played_hands(rules: Rules, table: Table) -> tuple[Hand, ...]:
    """Each box as the rulebook sees it, or InputError if it could not have been played so."""
    return tuple(
        _play(rules, table, box, opening)
        for box, opening in zip(table.hands, _openings(rules, table.hands), strict=True)
    )


def allowed(rules: Rules, table: Table, hand: Hand) -> tuple[Action, ...]:
    if table.up is None:
        return rulebook.moves(rules, hand, len(table.hands))
    return rulebook.moves_against(rules, hand, table.up.points, len(table.hands))


def offers_rescue(rules: Rules) -> bool:
    """Every game that has a double has it on eleven."""
    eleven = Hand((Value.FIVE, Value.SIX))
    thirteen = rulebook.doubled(rules, eleven).with_card(Value.TWO)
    may_double = Action.DOUBLE in rulebook.moves(rules, eleven)
    return may_double and Action.RESCUE in rulebook.moves(rules, thirteen)


def _openings(rules: Rules, boxes: tuple[Box, ...]) -> list[Hand]:
    """Each hand with its bet, before any card is dealt to it."""
    if not boxes:
        raise InputError("a round needs a hand")
    if len(boxes) == 1:
        return [Hand()]
    split_values = {box.cards[0].points if box.cards else None for box in boxes}
    pair = split_values.pop()
    if pair is None or split_values:
        raise InputError("split hands must start with cards of one value")
    if len(boxes) > rulebook.hand_limit(rules, pair):
        raise InputError(f"the rules do not allow this round's split into {len(boxes)} hands")
    first, added = rulebook.split(rules, pair)
    return [first, *[added] * (len(boxes) - 1)]


def _play(rules: Rules, table: Table, box: Box, hand: Hand) -> Hand:
    if box.doubles > max(len(box.cards) - 2, 0):
        raise InputError("each double brings a card of its own, after the first two")
    for index in range(len(hand.cards), len(box.cards)):
        card = box.cards[index].points
        if index >= len(box.cards) - box.doubles:
            hand = _announce(rules, table, hand, Action.DOUBLE)
        elif not hand.needs_a_card:
            _check_hit(rules, hand, card)
        hand = hand.with_card(card)
    if box.choice is not None:
        hand = _announce(rules, table, hand, box.choice)
    return replace(hand, suit=shared_suit(box.cards))


def _announce(rules: Rules, table: Table, hand: Hand, action: Action) -> Hand:
    if action is Action.SPLIT or action not in allowed(rules, table, hand):
        name = "redouble" if action is Action.DOUBLE and hand.stake.doubles else action
        raise InputError(f"the rules do not allow the {name} made in this round")
    if action is Action.DOUBLE:
        return rulebook.doubled(rules, hand)
    if action is Action.RESCUE:
        return rulebook.rescued(hand)
    if action is Action.SURRENDER and table.up is not None:
        return rulebook.surrendered(rules, hand, table.up.points)
    return hand


def _check_hit(rules: Rules, hand: Hand, card: Value) -> None:
    if Action.HIT in rulebook.moves(rules, hand):
        return
    # Taking a card back can leave a soft 21 part way through a hand that another order deals.
    swaps = range(len(hand.cards) if hand.soft else 0)
    orders = (replace(hand, cards=spliced(hand.cards, index, card)) for index in swaps)
    if any(Action.HIT in rulebook.moves(rules, order) for order in orders):
        return
    if hand.source is Source.SPLIT_ACES and len(hand.cards) == 2:
        raise InputError("the rules do not allow this round's hit on a split ace")
    raise InputError(f"the rules allow no hit on this round's {len(hand.cards)}-card {hand.total}")

"""The value of every action open to one hand."""

import time
from dataclasses import fields
from functools import lru_cache
from typing import Any

from upcard.blackjack.actions import best_action
from upcard.blackjack.hand_figures import Figures
from upcard.blackjack.held import held_hand
from upcard.blackjack.results import HandAnalysis
from upcard.blackjack.rules import RULES, Rules, rulebook
from upcard.blackjack.rules.game import check_game
from upcard.blackjack.rules.hands import Action, Hand
from upcard.blackjack.runout import RunOut
from upcard.cards import Rank, Value
from upcard.checks import flag, whole_number
from upcard.errors import NoValueError
from upcard.notation import Cards, parse_suited, parse_suited_card
from upcard.shoe import Origin, Shoe

CACHED_HANDS = 512
MOST_DOUBLES = 1 + max(RULES["redoubles"].settings)
_PLAYED_OUT = (Action.STAND, Action.HIT, Action.DOUBLE)


def analyze_hand(
    shoe: Shoe,
    rules: Rules,
    up: Cards,
    hand: Cards,
    *,
    split_hands: int = 1,
    doubles: int = 0,
    free: bool = False,
) -> HandAnalysis:
    """The exact value of each action open to `hand` against the dealer's `up` card.

    `shoe` still holds the up card and the hand. For a hand made by a split, give the number of
    hands on the table as `split_hands`, and put the card that was split first; it is `free` if its
    bet is the house's. A hand that has doubled so often ends with the cards that its `doubles`
    brought.
    """
    started = time.perf_counter()
    check_game(shoe, rules)
    up_card, cards = parse_suited_card(up, "the up card"), parse_suited(hand)
    split_hands = whole_number(split_hands, "split_hands", 1, rules.max_hands)
    doubles = whole_number(doubles, "doubles", 0, MOST_DOUBLES)
    held = held_hand(rules, cards, split_hands, doubles, flag(free, "free"))
    origin = shoe.origin.without((up_card, *cards)) if held.suit else Origin()
    analysis = cached_hand(shoe, origin, rules, up_card.points, held, split_hands)
    # A copy, so that a caller who edits its dictionaries cannot change the cached answer.
    copies = {each.name: _copied(getattr(analysis, each.name)) for each in fields(analysis)}
    copies["seconds"] = time.perf_counter() - started
    return HandAnalysis(**copies)


def _copied(value: Any) -> Any:
    """`deepcopy` would take as long as the analysis."""
    return {key: _copied(each) for key, each in value.items()} if type(value) is dict else value


@lru_cache(maxsize=CACHED_HANDS)
def cached_hand(
    shoe: Shoe, origin: Origin, rules: Rules, up: Value, hand: Hand, split_hands: int
) -> HandAnalysis:
    """`origin` is that of the cards left once the hand and the up card are out."""
    left = shoe.without(map(Rank, hand.cards))
    unseen = left.without(Rank(up))
    # What a blackjack takes from the round cannot be shared out among its split hands.
    peeked = (rulebook.blackjack_ignores_play if hand.is_split else rulebook.dealer_peeks)(
        rules, up
    )
    run_out = RunOut(rules, up, peeked)
    _check_hole_card(unseen, run_out)
    allowed = rulebook.moves_against(rules, hand, up, split_hands)
    unavailable = {
        action: reason
        for action in allowed
        if (reason := run_out.reason(action, unseen.counts, hand, split_hands))
    }
    if len(unavailable) == len(allowed):
        raise NoValueError("the hand has no value: the cards could run out however it is played")

    figures = Figures(left, origin, rules, up, hand, peeked)
    valued = [action for action in allowed if action not in unavailable]
    values, next_card = figures.values(), figures.next_cards() if Action.HIT in valued else {}
    chances = figures.chances()
    if Action.SURRENDER in valued:
        values[Action.SURRENDER] = figures.surrender()
    if Action.SPLIT in valued:
        values[Action.SPLIT] = figures.split(split_hands)

    ev = {action: values[action] for action in valued}
    best = None if unavailable else best_action(ev)
    chooses_early = peeked and rulebook.surrenders_early(rules, up) and Action.SURRENDER in allowed
    insurance = rulebook.insurance_value(unseen.counts[Value.TEN - 1], unseen.size)
    return HandAnalysis(
        ev=ev,
        best=best,
        dealer=None if run_out.dealer_can(unseen.counts) else figures.dealer(),
        unavailable=unavailable,
        peeked=peeked,
        before_peek=figures.before_peek(ev, best) if chooses_early else None,
        insurance=insurance if rulebook.offers_insurance(up) else None,
        chances={action: chances[action] for action in valued if action in _PLAYED_OUT},
        next_card=next_card,
        split_strategy=rules.split_strategy,
        seconds=0.0,
    )


def _check_hole_card(unseen: Shoe, run_out: RunOut) -> None:
    if unseen.size == 0:
        raise NoValueError("the cards have run out: none is left for the dealer's hole card")
    if run_out.must_have_blackjack(unseen.counts):
        raise NoValueError(
            "the dealer must have blackjack: every card left makes one, so the hand is never played"
        )

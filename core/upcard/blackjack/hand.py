"""The value of every action open to one hand."""

import threading
import time
from dataclasses import fields
from typing import Any

from cachetools import LRUCache, cached

from upcard.blackjack.actions import best_action
from upcard.blackjack.hand_figures import Figures
from upcard.blackjack.held import held_hand
from upcard.blackjack.perfect import SplitHands, checked_costs
from upcard.blackjack.results import HandAnalysis
from upcard.blackjack.rules import MOST_HANDS, RULES, Rules, SplitStrategy, rulebook
from upcard.blackjack.rules.game import check_game
from upcard.blackjack.rules.hands import Action, Hand
from upcard.blackjack.runout import RunOut, split_may_run_out
from upcard.cards import Rank, Value
from upcard.checks import flag, whole_number
from upcard.control import Control
from upcard.errors import InputError, NoValueError
from upcard.notation import Cards, parse_suited, parse_suited_card
from upcard.shoe import Origin, Shoe

CACHED_HANDS = 512
MOST_DOUBLES = 1 + max(RULES["redoubles"].settings)
_RUNS_OUT = "the cards could run out, however the split hands are played"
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
    waiting: int = 0,
) -> HandAnalysis:
    """The exact value of each action open to `hand` against the dealer's `up` card.

    `shoe` still holds the up card and the hand. For a hand made by a split, give the number of
    hands on the table as `split_hands`, and put the card that was split first; it is `free` if its
    bet is the house's. A hand that has doubled so often ends with the cards that its `doubles`
    brought. With `perfect` splits, so many later hands are `waiting` with one card each, which is
    already out of `shoe`; the values are then for this hand and those together.
    """
    return value_hand(
        shoe,
        rules,
        up,
        hand,
        Control(),
        split_hands=split_hands,
        doubles=doubles,
        free=free,
        waiting=waiting,
    )


def value_hand(
    shoe: Shoe,
    rules: Rules,
    up: Cards,
    hand: Cards,
    control: Control,
    *,
    split_hands: int = 1,
    doubles: int = 0,
    free: bool = False,
    waiting: int = 0,
) -> HandAnalysis:
    started = time.perf_counter()
    check_game(shoe, rules)
    up_card, cards = parse_suited_card(up, "the up card"), parse_suited(hand)
    split_hands = whole_number(split_hands, "split_hands", 1, rules.max_hands)
    doubles = whole_number(doubles, "doubles", 0, MOST_DOUBLES)
    waiting = whole_number(waiting, "waiting", 0, MOST_HANDS - 1)
    if waiting >= split_hands:
        raise InputError(
            f"split_hands counts this hand and those waiting, so it must be at least {waiting + 1}"
        )
    if waiting and rules.split_strategy is not SplitStrategy.PERFECT:
        raise InputError("only the split strategy perfect takes account of waiting hands")
    held = held_hand(rules, cards, split_hands, doubles, flag(free, "free"))
    origin = shoe.origin.without((up_card, *cards)) if held.suit else Origin()
    analysis = cached_hand(shoe, origin, rules, up_card.points, held, split_hands, waiting, control)
    # A copy, so that a caller who edits its dictionaries cannot change the cached answer.
    copies = {each.name: _copied(getattr(analysis, each.name)) for each in fields(analysis)}
    copies["seconds"] = time.perf_counter() - started
    return HandAnalysis(**copies)


def _copied(value: Any) -> Any:
    """`deepcopy` would take as long as the analysis."""
    if type(value) is not dict:
        return value
    return {key: each.copy() if type(each) is dict else each for key, each in value.items()}


@cached(LRUCache(CACHED_HANDS), key=lambda *question: question[:-1], lock=threading.Lock())
def cached_hand(
    shoe: Shoe,
    origin: Origin,
    rules: Rules,
    up: Value,
    hand: Hand,
    split_hands: int,
    waiting: int,
    control: Control,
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
    figures = Figures(left, origin, rules, up, hand, peeked)
    strategy = rules.split_strategy
    if waiting:
        resplits = rulebook.hand_limit(rules, hand.cards[0]) - split_hands
        hands = SplitHands(rules, left.counts, up, peeked, hand, waiting, resplits)
        checked_costs([hands])
        values, next_card = figures.with_later_hands(hands.solve(control))
        unavailable = {action: _RUNS_OUT for action in allowed if action not in values}
        # A hand's own chances say little beside the value of them all.
        chances = {}
    else:
        unavailable = {
            action: reason
            for action in allowed
            if (reason := run_out.reason(action, unseen.counts, hand))
        }
        values, chances = figures.values(), figures.chances()
        next_card = figures.next_cards() if Action.HIT in values else {}
        if Action.SURRENDER in allowed:
            values[Action.SURRENDER] = figures.surrender()
    if Action.SPLIT in allowed and not waiting:
        pair = hand.cards[0]
        if split_may_run_out(rules, left.counts, up, pair, split_hands):
            strategy = SplitStrategy.PERFECT
        if strategy is SplitStrategy.PERFECT:
            hands = SplitHands.of_pair(
                rules, left.counts, up, peeked, pair, hand.stake, split_hands
            )
            try:
                values[Action.SPLIT] = _perfect_split(hands, figures, control)
            except NoValueError as error:
                unavailable[Action.SPLIT] = str(error)
        else:
            values[Action.SPLIT] = figures.split(split_hands)
    valued = [action for action in allowed if action not in unavailable]
    if not valued:
        raise NoValueError("this hand has no value: the cards could run out however it is played")

    ev = {action: values[action] for action in valued}
    # With hands waiting, a play that is ruled out is one that perfect play does not make.
    best = None if unavailable and not waiting else best_action(ev)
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
        chances={action: chances[action] for action in valued if action in _PLAYED_OUT and chances},
        next_card=next_card if Action.HIT in ev else {},
        split_strategy=strategy,
        seconds=0.0,
    )


def _perfect_split(hands: SplitHands, figures: Figures, control: Control) -> float:
    checked_costs([hands])
    values, _ = figures.with_later_hands(hands.solve(control))
    if Action.HIT not in values:
        raise NoValueError(_RUNS_OUT)
    return values[Action.HIT]


def _check_hole_card(unseen: Shoe, run_out: RunOut) -> None:
    if unseen.size == 0:
        raise NoValueError("the cards have run out: none is left for the dealer's hole card")
    if run_out.must_have_blackjack(unseen.counts):
        raise NoValueError(
            "the dealer must have blackjack: every card left makes one, so the hand is never played"
        )

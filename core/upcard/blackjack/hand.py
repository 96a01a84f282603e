"""The value of every action open to one hand."""

import time
from copy import deepcopy
from dataclasses import replace
from functools import lru_cache
from typing import TYPE_CHECKING

from upcard.blackjack._kernel.one_hand import hand_figures, split_value
from upcard.blackjack.actions import best_action
from upcard.blackjack.engine import allowed_actions, kernel_game, workspaces
from upcard.blackjack.results import DEALER_OUTCOMES, HandAnalysis
from upcard.blackjack.rules import Rules
from upcard.blackjack.rules.game import check_game
from upcard.blackjack.rules.hands import Action
from upcard.blackjack.rules.rulebook import (
    dealer_peeks,
    hand_limit,
    insurance_value,
    surrenders_early,
)
from upcard.blackjack.runout import RunOut
from upcard.cards import Rank, Value, total_of
from upcard.checks import whole_number
from upcard.errors import InputError, NoValueError
from upcard.notation import Cards, parse_card, parse_cards
from upcard.shoe import Shoe

if TYPE_CHECKING:
    from upcard.blackjack._kernel.one_hand import Figures

CACHED_HANDS = 512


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
    hands on the table as `split_hands`, and put the card that was split first.
    """
    started = time.perf_counter()
    check_game(shoe, rules)
    up_card = parse_card(up, "the up card").points
    cards = tuple(Rank(card.points) for card in parse_cards(hand))
    split_hands = whole_number(split_hands, "split_hands", 1, rules.max_hands)
    _check_hand(rules, cards, split_hands)
    # A copy, so that a caller who edits its dictionaries cannot change the cached answer.
    analysis = deepcopy(cached_hand(shoe, rules, up_card, cards, split_hands))
    return replace(analysis, seconds=time.perf_counter() - started)


def _check_hand(rules: Rules, cards: tuple[Rank, ...], split_hands: int) -> None:
    if len(cards) < 2:
        raise InputError(f"a hand needs at least two cards, not {len(cards)}")
    total = total_of(cards).points
    if total > 21:
        raise InputError(f"the hand is bust: it totals {total}")
    if split_hands > 1 and cards[0] is Rank.ACE:
        if split_hands > hand_limit(rules, Value.ACE):
            raise InputError("split aces make at most 2 hands without resplit_aces")
        if len(cards) > 2 and not rules.hit_split_aces:
            raise InputError("a split ace takes one card only without hit_split_aces")


@lru_cache(maxsize=CACHED_HANDS)
def cached_hand(
    shoe: Shoe, rules: Rules, up: Value, cards: tuple[Rank, ...], split_hands: int
) -> HandAnalysis:
    unseen = shoe.without((Rank(up), *cards))
    run_out = RunOut(rules, up)
    _check_hole_card(unseen, run_out)
    allowed = allowed_actions(rules, cards, split_hands)
    unavailable = {
        action: reason
        for action in allowed
        if (reason := run_out.reason(action, unseen.counts, cards, split_hands))
    }
    if len(unavailable) == len(allowed):
        raise NoValueError("the hand has no value: the cards could run out however it is played")

    question = (workspaces.scratch, kernel_game(rules), shoe.without(cards).counts, up - 1)
    figures = hand_figures(*question, sum(cards), Rank.ACE in cards)
    natural = len(cards) == 2 and split_hands == 1 and total_of(cards).points == 21
    values, chances = _natural_lines(figures) if natural else _lines(figures)
    values[Action.SURRENDER] = figures["surrender"]
    valued = [action for action in allowed if action not in unavailable]
    if Action.SPLIT in valued:
        limit = hand_limit(rules, cards[0].points) - split_hands + 1
        values[Action.SPLIT] = split_value(*question, cards[0] - 1, limit)

    ev = {action: values[action] for action in valued}
    best = None if unavailable else best_action(ev)
    tens = unseen.counts[Value.TEN - 1]
    peeked = dealer_peeks(rules, up)
    chooses_early = peeked and surrenders_early(rules, up) and Action.SURRENDER in allowed
    return HandAnalysis(
        ev=ev,
        best=best,
        dealer=None if run_out.dealer_can(unseen.counts) else _dealer_totals(figures),
        unavailable=unavailable,
        peeked=peeked,
        before_peek=_before_peek(unseen, up, ev, best) if chooses_early else None,
        insurance=insurance_value(tens, unseen.size) if up is Value.ACE else None,
        chances={action: chances[action] for action in valued if action in chances},
        next_card=_next_cards(figures) if Action.HIT in ev else {},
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


_Lines = tuple[dict[Action, float], dict[Action, dict[str, float]]]


def _lines(figures: "Figures") -> _Lines:
    returns, pushes = figures["returns"], figures["pushes"]
    values, chances = {}, {}
    for action, bet, returned, push in (
        (Action.STAND, 1, returns["stand"], pushes["stand"]),
        (Action.HIT, 1, returns["hit"], pushes["hit"]),
        (Action.DOUBLE, 2, returns["doubled"], pushes["doubled"]),
    ):
        values[action] = bet * (returned - 1)
        chances[action] = _outcome_chances((returned - push) / 2, push)
    return values, chances


def _natural_lines(figures: "Figures") -> _Lines:
    push = figures["dealer_blackjack"]
    return {Action.STAND: figures["natural"]}, {Action.STAND: _outcome_chances(1 - push, push)}


def _outcome_chances(win: float, push: float) -> dict[str, float]:
    return {"win": _chance(win), "push": _chance(push), "lose": _chance(1 - win - push)}


def _chance(value: float) -> float:
    """Rounding can leave an impossible or certain event a hair outside 0 to 1."""
    return min(max(0.0, value), 1.0)


def _dealer_totals(figures: "Figures") -> dict[str, float]:
    standing = [*figures["dealer"], figures["dealer_blackjack"]]
    return dict(zip(DEALER_OUTCOMES, map(_chance, [*standing, 1 - sum(standing)]), strict=True))


def _next_cards(figures: "Figures") -> dict[str, dict[str, float]]:
    return {
        card.symbol: {"chance": chance, "ev": value}
        for card, chance, value in zip(
            Value, figures["next_chance"], figures["next_value"], strict=True
        )
        if chance > 0
    }


def _before_peek(
    unseen: Shoe, up: Value, ev: dict[Action, float], best: Action | None
) -> dict[str, float]:
    choice = {"surrender": ev[Action.SURRENDER]}
    if best is not None:
        hole = Value.TEN if up is Value.ACE else Value.ACE
        blackjack = unseen.counts[hole - 1] / unseen.size
        choice["play_on"] = (1 - blackjack) * ev[best] - blackjack
    return choice

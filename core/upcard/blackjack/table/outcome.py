"""Who won a round, and how much."""

from dataclasses import dataclass

from upcard.blackjack.rules import Rules
from upcard.blackjack.rules.hands import Action
from upcard.blackjack.rules.rulebook import surrenders_early
from upcard.blackjack.table.dealer import blackjack_is_possible, dealer_is_done
from upcard.blackjack.table.hands import Hand, Hands, is_natural
from upcard.cards import Rank, total_of
from upcard.checks import Choice


class Result(Choice):
    BLACKJACK = "blackjack"
    WIN = "win"
    PUSH = "push"
    LOSE = "lose"
    BUST = "bust"
    SURRENDER = "surrender"


@dataclass(frozen=True, slots=True)
class Outcome:
    result: Result
    # The net win, in units of the first bet.
    net: float


def settle(rules: Rules, dealer: tuple[Rank, ...], hands: Hands) -> tuple[Outcome, ...] | None:
    """The outcome of each finished hand, or None while any depends on a card still to come."""
    outcomes = []
    for hand in hands:
        outcome = _settle_hand(rules, dealer, hands, hand)
        if outcome is None:
            return None
        outcomes.append(outcome)
    return tuple(outcomes)


def _settle_hand(
    rules: Rules, dealer: tuple[Rank, ...], hands: Hands, hand: Hand
) -> Outcome | None:
    up = dealer[0]
    natural = len(hands) == 1 and is_natural(hand.cards)
    surrendered = hand.choice is Action.SURRENDER
    if hand.bust:
        return Outcome(Result.BUST, -hand.stake)
    if surrendered and surrenders_early(rules, up.points):
        return Outcome(Result.SURRENDER, -0.5)
    if is_natural(dealer):
        return Outcome(Result.PUSH, 0) if natural else Outcome(Result.LOSE, -hand.stake)
    if len(dealer) == 1 and blackjack_is_possible(rules, up, hands):
        return None
    if natural:
        return Outcome(Result.BLACKJACK, rules.blackjack_payout)
    if surrendered:
        return Outcome(Result.SURRENDER, -0.5)
    if not dealer_is_done(rules, dealer):
        return None
    to_beat = total_of(dealer).points
    if to_beat > 21 or hand.total.points > to_beat:
        return Outcome(Result.WIN, hand.stake)
    if hand.total.points == to_beat:
        return Outcome(Result.PUSH, 0)
    return Outcome(Result.LOSE, -hand.stake)

"""The game itself: when the dealer draws, what a hand may do, and what it wins.

Nothing else knows blackjack. The table calls these functions, and the solvers and the simulator
get tables compiled from them.
"""

from collections.abc import Sequence

from upcard.blackjack.rules.declared import BlackjackTakes, Double, Peek, Rules, Surrender
from upcard.blackjack.rules.hands import (
    FREE_BET,
    OWN_BET,
    Action,
    Ending,
    Hand,
    Outcome,
    Result,
    Source,
    Stake,
    State,
)
from upcard.cards import Suit, Value
from upcard.shoe import Pack

# A soft total is at least 12, so the two ranges admit only hard totals.
_DOUBLING_TOTALS = {
    Double.ANY: range(2, 21),
    Double.NINE_TO_ELEVEN: range(9, 12),
    Double.TEN_TO_ELEVEN: range(10, 12),
    Double.NONE: range(0),
}
_FREE_DOUBLE_TOTALS = range(9, 12)
# By the number of cards; the last is for any more too.
_LONG_21_PAYS = {5: 1.5, 6: 2, 7: 3}
_BONUS_HANDS = ((Value.SIX, Value.SEVEN, Value.EIGHT), (Value.SEVEN, Value.SEVEN, Value.SEVEN))
_ENDINGS = tuple(Ending)
_STANDING_TOTALS = {total: Ending(str(total)) for total in range(17, 22)}
_GIVEN_UP = {
    State.SURRENDERED_EARLY: Result.SURRENDER,
    State.SURRENDERED_LATE: Result.SURRENDER,
    State.RESCUED: Result.RESCUE,
}
_PUSH = Outcome(Result.PUSH, 0)

INSURANCE_STAKE = 0.5
INSURANCE_PAYS = 2


# What the rules look at. Beyond these two, they see only a hand's total, whether it is soft or
# a pair, its source, its stake and its state; the solvers treat hands alike in those as one.


def cards_counted(rules: Rules, doubled: bool = False) -> int:
    """The number of cards past which one more makes no difference in itself."""
    for_bonus = max(_LONG_21_PAYS) if rules.long_21_bonus and not doubled else 0
    return max(3, for_bonus, rules.charlie or 0)


def named_hands(rules: Rules) -> tuple[tuple[Value, ...], ...]:
    """The hands of three cards, lowest first, that are paid for their very cards.

    A doubled hand is not. Only these can be paid for their suit, and only if they are not split.
    """
    return _BONUS_HANDS if rules.three_card_bonus else ()


# The cards and the dealer.


def full_pack(rules: Rules, decks: int) -> Pack:
    return Pack.decks(decks, spanish=rules.spanish_decks)


def is_blackjack(hand: Hand) -> bool:
    return hand.total == 21 and len(hand.cards) == 2 and hand.source is Source.DEAL


def blackjack_hole(up: Value) -> Value | None:
    """The hole card that would give the dealer blackjack, if any would."""
    return {Value.ACE: Value.TEN, Value.TEN: Value.ACE}.get(up)


def dealer_peeks(rules: Rules, up: Value) -> bool:
    if up is Value.ACE:
        return rules.peek is not Peek.NONE
    return up is Value.TEN and rules.peek is Peek.ACE_AND_TEN


def dealer_draws(rules: Rules, hand: Hand) -> bool:
    return hand.total < (18 if hand.soft and rules.hit_soft_17 else 17)


def dealer_ending(hand: Hand) -> Ending:
    """Of a hand on which the dealer has stopped."""
    if is_blackjack(hand):
        return Ending.BLACKJACK
    return Ending.TWENTY_TWO if hand.total == 22 else _STANDING_TOTALS.get(hand.total, Ending.BUST)


# What a hand may do.


def moves(rules: Rules, hand: Hand, hands: int = 1) -> tuple[Action, ...]:
    """What one of so many hands on the table may do, before `forbidden_against` the up card.

    A hand that has ended can only stand. One that is bust, given up or needs a card has no move.
    """
    if hand.total > 21 or hand.state is not State.OPEN or len(hand.cards) < 2:
        return ()
    allowed = [Action.STAND]
    if hand.total == 21 or _is_charlie(rules, hand):
        return tuple(allowed)
    if hand.stake.doubles:
        if hand.stake.doubles <= rules.redoubles:
            allowed.append(Action.DOUBLE)
        if rules.double_rescue:
            allowed.append(Action.RESCUE)
        return tuple(allowed)
    if hand.source is not Source.SPLIT_ACES or rules.hit_split_aces:
        allowed.append(Action.HIT)
        if _may_double(rules, hand):
            allowed.append(Action.DOUBLE)
    if hand.is_pair and hands < hand_limit(rules, hand.cards[0]):
        allowed.append(Action.SPLIT)
    if len(hand.cards) == 2 and not hand.is_split and rules.surrender is not Surrender.NONE:
        allowed.append(Action.SURRENDER)
    return tuple(allowed)


def forbidden_against(rules: Rules, up: Value) -> tuple[Action, ...]:
    return (Action.SURRENDER,) if up is Value.ACE and not rules.surrender_against_ace else ()


def moves_against(rules: Rules, hand: Hand, up: Value, hands: int = 1) -> tuple[Action, ...]:
    forbidden = forbidden_against(rules, up)
    return tuple(move for move in moves(rules, hand, hands) if move not in forbidden)


def _is_charlie(rules: Rules, hand: Hand) -> bool:
    return len(hand.cards) == rules.charlie


def _may_double(rules: Rules, hand: Hand) -> bool:
    if hand.is_split and not rules.double_after_split:
        return False
    if hand.source is Source.SPLIT_ACES and not rules.double_split_aces:
        return False
    few_enough = len(hand.cards) == 2 or rules.double_any_cards
    return few_enough and hand.total in _DOUBLING_TOTALS[rules.double]


def hand_limit(rules: Rules, pair: Value) -> int:
    """The most hands that splitting this pair can make."""
    if pair is Value.ACE and not rules.resplit_aces:
        return min(rules.max_hands, 2)
    return rules.max_hands


def surrenders_early(rules: Rules, up: Value) -> bool:
    """Whether a surrender against this card is offered ahead of the dealer's blackjack."""
    if Action.SURRENDER in forbidden_against(rules, up):
        return False
    if rules.surrender is Surrender.EARLY_NOT_ACE:
        return up is not Value.ACE
    return rules.surrender is Surrender.EARLY


def offers_insurance(up: Value) -> bool:
    return up is Value.ACE


def may_insure(hand: Hand) -> bool:
    """Whether it is not yet too late: insurance closes with the first play."""
    return len(hand.cards) == 2 and not hand.is_split and hand.state is State.OPEN


# What each move makes of it.


def doubled(rules: Rules, hand: Hand) -> Hand:
    real, free, doubles = hand.stake
    if rules.free_doubles and len(hand.cards) == 2 and hand.total in _FREE_DOUBLE_TOTALS:
        free += hand.stake.whole
    else:
        real += hand.stake.whole
    return Hand(hand.cards, hand.source, Stake(real, free, doubles + 1), State.OWED_A_CARD)


def split(rules: Rules, pair: Value, stake: Stake = OWN_BET) -> tuple[Hand, Hand]:
    """The hand that keeps the stake, and the one that is added after it."""
    source = Source.SPLIT_ACES if pair is Value.ACE else Source.SPLIT
    added = FREE_BET if rules.free_splits and pair is not Value.TEN else OWN_BET
    return Hand((pair,), source, stake), Hand((pair,), source, added)


def surrendered(rules: Rules, hand: Hand, up: Value) -> Hand:
    early = surrenders_early(rules, up)
    state = State.SURRENDERED_EARLY if early else State.SURRENDERED_LATE
    return Hand(hand.cards, hand.source, hand.stake, state)


def rescued(hand: Hand) -> Hand:
    return Hand(hand.cards, hand.source, hand.stake, State.RESCUED)


# What it wins.


def outcome(rules: Rules, hand: Hand, dealer: Ending) -> Outcome:
    """Of a hand that has been played out."""
    return outcome_by_ending(rules, hand)[dealer]


def outcome_by_ending(rules: Rules, hand: Hand) -> dict[Ending, Outcome]:
    """In the order of Ending."""
    if settled := _whatever_the_dealer_draws(rules, hand):
        each = dict.fromkeys(_ENDINGS, settled)
    else:
        win, loss = _win(rules, hand), Outcome(Result.LOSE, -hand.stake.real)
        each = dict.fromkeys(_ENDINGS, win)
        for total, ending in _STANDING_TOTALS.items():
            if total >= hand.total:
                each[ending] = _PUSH if total == hand.total else loss
        if rules.dealer_22_pushes:
            each[Ending.TWENTY_TWO] = _PUSH
    each[Ending.BLACKJACK] = _against_blackjack(rules, hand)
    return each


def outcomes(rules: Rules, hands: Sequence[Hand], dealer: Ending) -> tuple[Outcome, ...]:
    """Of all the hands that one bet became."""
    each = [outcome(rules, hand, dealer) for hand in hands]
    if dealer is Ending.BLACKJACK and rules.blackjack_takes is BlackjackTakes.ORIGINAL:
        each[1:] = [_PUSH] * (len(each) - 1)
    return tuple(each)


def waits_for_dealer(rules: Rules, hand: Hand) -> bool:
    """Whether the dealer must draw to settle a hand that has been played out."""
    return _whatever_the_dealer_draws(rules, hand) is None


def blackjack_ignores_play(rules: Rules, up: Value) -> bool:
    """Whether a dealer's blackjack settles the two cards dealt, whatever is done with them."""
    if blackjack_hole(up) is None:
        return False
    return dealer_peeks(rules, up) or rules.blackjack_takes is BlackjackTakes.ORIGINAL


def _whatever_the_dealer_draws(rules: Rules, hand: Hand) -> Outcome | None:
    """The outcome, short of a dealer's blackjack, if the dealer's total does not matter."""
    if hand.total > 21:
        return Outcome(Result.BUST, -hand.stake.real)
    if hand.state in _GIVEN_UP:
        return Outcome(_GIVEN_UP[hand.state], -hand.stake.real / 2)
    if is_blackjack(hand):
        return Outcome(Result.BLACKJACK, rules.blackjack_payout)
    if _is_charlie(rules, hand) or (rules.player_21_wins and hand.total == 21):
        return _win(rules, hand)
    return None


def _against_blackjack(rules: Rules, hand: Hand) -> Outcome:
    if hand.state is State.SURRENDERED_EARLY:
        return Outcome(Result.SURRENDER, -hand.stake.real / 2)
    if is_blackjack(hand):
        paid = Outcome(Result.BLACKJACK, rules.blackjack_payout)
        return paid if rules.player_blackjack_wins else _PUSH
    bust, lost = hand.total > 21, hand.stake.real
    if rules.blackjack_takes is BlackjackTakes.ORIGINAL:
        lost = 1
    elif rules.blackjack_takes is BlackjackTakes.UNDOUBLED and not bust:
        lost = min(lost, 1)
    return Outcome(Result.BUST if bust else Result.LOSE, -lost)


def _win(rules: Rules, hand: Hand) -> Outcome:
    return Outcome(Result.WIN, hand.stake.whole * win_pays(rules, hand))


def win_pays(rules: Rules, hand: Hand) -> float:
    """What a win pays on each unit staked: more than 1 is a bonus."""
    if hand.total != 21 or hand.stake.doubles or (hand.is_split and not rules.bonus_after_split):
        return 1
    if tuple(sorted(hand.cards)) in named_hands(rules):
        if hand.suit is None or hand.is_split:
            return 1.5
        return 3 if hand.suit is Suit.SPADES else 2
    if rules.long_21_bonus:
        return _LONG_21_PAYS.get(min(len(hand.cards), max(_LONG_21_PAYS)), 1)
    return 1


def insurance_net(dealer: Ending) -> float:
    """In units of the first bet."""
    return INSURANCE_STAKE * (INSURANCE_PAYS if dealer is Ending.BLACKJACK else -1)


def insurance_value(tens: int, unseen: int) -> float:
    """In units of the first bet, with so many of the unseen cards being tens."""
    return INSURANCE_STAKE * ((INSURANCE_PAYS + 1) * tens - unseen) / unseen

"""Exact answers to the product's questions about a hand or a round, from a literal play-out.

A card is its value, 1 to 10, and a shoe is ten counts. Slow: for shoes of up to about 25 cards.
"""

from collections import Counter
from contextlib import suppress
from dataclasses import dataclass, field
from fractions import Fraction
from itertools import product

from tests.core.dealing import (
    ACE,
    SUITS,
    TEN,
    Origin,
    OutOfCardsError,
    draws,
    weighted_sum,
    without,
)
from tests.core.house import BONUS_STARTS, HALF, UNPLAYED, Hand, Table, is_blackjack, plus
from tests.core.joint_playout import Joint, mean
from tests.core.playout import RESULTS, Player, first_best
from tests.core.split_playout import split_tally, split_value, strategy_used

SYMBOLS = dict(enumerate("A23456789T", start=1))


class ForcedBlackjackError(Exception):
    """The hand is valued given no blackjack, and every possible hole card makes one."""


@dataclass
class Analysis:
    """The fields mean what those of `analyze_hand`'s result do."""

    peeked: bool
    ev: dict = field(default_factory=dict)
    unavailable: set = field(default_factory=set)
    best: str | None = None
    dealer: dict | None = None
    before_peek: dict | None = None
    insurance: Fraction | None = None
    chances: dict = field(default_factory=dict)
    next_card: dict = field(default_factory=dict)
    split_strategy: str | None = None


def analyze_hand(
    shoe,
    rules,
    up,
    cards,
    split_hands=1,
    doubles=0,
    free=False,
    suits="",
    origin=None,
    up_suit="",
    waiting=0,
    *,
    skip_split=False,
):
    """`shoe` is the shoe before the deal. With `skip_split`, a split counts as unavailable.

    `cards` are in the order dealt: a split card first, and the cards that doubles brought last.
    `suits` has a letter for each, or none for mixed suits. Without an `origin`, the shoe comes
    from the fewest decks that hold it. The cards of the hands `waiting` are not in `shoe`.

    Raises OutOfCardsError if there is no hole card, and ForcedBlackjackError.
    """
    table = Table(rules, up, already_split=split_hands > 1)
    hand = table.split_hand(cards[0], free) if split_hands > 1 else Hand((cards[0],))
    for place, card in enumerate(cards[1:], 1):
        hand = table.after("double" if place >= len(cards) - doubles else "hit", hand).taking(card)
    if len(set(suits)) == 1:
        hand = hand._replace(suit=suits[0])
        origin = (origin or Origin.fewest_decks(shoe)).noting(*zip(cards, suits, strict=True))
        origin = origin.noting((up, up_suit)) if up_suit else origin
    unseen = without(shoe, up, *cards)
    return _analyze(table, unseen, hand, origin, split_hands, waiting, skip_split)


def round_edge(shoe, rules, origin=None):
    """Raises OutOfCardsError if any action on any hand has no value."""
    return sum(chance * _before_the_peek(*deal) for chance, *deal in deals(shoe, rules, origin))


def round_net_wins(shoe, rules, origin=None):
    """The chance of each net win, in the round that `round_edge` values."""
    return +weighted_sum((chance, _net_wins(*deal)) for chance, *deal in deals(shoe, rules, origin))


def deals(shoe, rules, origin=None):
    """Each deal's chance, table, unseen cards, hand and origin."""
    origin, size = origin or Origin.fewest_decks(shoe), sum(shoe)
    for up, ups, after_up in draws(tuple(shoe)):
        table = Table(rules, up)
        hands = Counter()
        for first, firsts, after_first in draws(after_up):
            for second, seconds, _ in draws(after_first):
                hands[plus((first,), second)] += ups * firsts * seconds
        for cards, ways in hands.items():
            for suit, share in _shared_suits(table, cards, origin).items():
                chance = share * Fraction(ways, size * (size - 1) * (size - 2))
                seen = origin.noting(*product(cards, [suit]))
                yield chance, table, without(after_up, *cards), Hand(cards, suit=suit), seen


def _shared_suits(table, cards, origin):
    """The chance that the first two cards share each suit, or None, where that can matter."""
    if not (table.rules.three_card_bonus and cards in BONUS_STARTS):
        return {None: 1}
    first, second = cards
    chances = Counter()
    for suit in SUITS:
        if chance := origin.suit_chance(first, suit):
            same = origin.noting((first, suit)).suit_chance(second, suit)
            chances[suit] += chance * same
            chances[None] += chance * (1 - same)
    return +chances


def _before_the_peek(table, unseen, hand, origin):
    natural = is_blackjack(*hand.cards)
    caught = table.blackjack_chance(unseen) if table.peeks else 0
    value = caught * (table.natural("blackjack")[1] if natural else Fraction(-1))
    if caught < 1:
        analysis = _analyze(table, unseen, hand, origin)
        if analysis.unavailable:
            raise OutOfCardsError
        value += (1 - caught) * analysis.ev[analysis.best]
    return max(value, -HALF) if table.early_surrender and not natural else value


def _net_wins(table, unseen, hand, origin):
    blackjack = table.blackjack_chance(unseen)
    if is_blackjack(*hand.cards):
        ends = {"blackjack": blackjack, UNPLAYED: 1 - blackjack}
        return weighted_sum((p, {float(table.natural(end)[1]): 1}) for end, p in ends.items())
    caught = blackjack if table.peeks else 0
    played = _net_wins_after_the_peek(table, unseen, hand, origin) if caught < 1 else {}
    chances = weighted_sum([(caught, {-1.0: 1}), (1 - caught, played)])
    if table.early_surrender:
        play_on = sum(Fraction(net) * chance for net, chance in chances.items())
        if first_best({"play on": play_on, "surrender": -HALF}) == "surrender":
            return {-0.5: 1}
    return chances


def _net_wins_after_the_peek(table, unseen, hand, origin):
    best, pair = _analyze(table, unseen, hand, origin).best, hand.cards[0]
    if best is None:
        raise OutOfCardsError
    if best == "surrender":
        too_late = 0 if table.peeks or table.early_surrender else table.blackjack_chance(unseen)
        return {-1.0: too_late, -0.5: 1 - too_late}
    if best == "split":
        tally = split_tally(table, unseen, pair, table.most_hands(pair), False)
    else:
        tally = Player(table, unseen, hand.cards, origin).net_wins(best, hand)
    return {net: Fraction(ways) / tally.total() for net, ways in tally.items()}


def _analyze(table, unseen, hand, origin, split_hands=1, waiting=0, skip_split=False):
    if not table.holes(unseen):
        raise ForcedBlackjackError
    found = Analysis(peeked=table.peeks or (table.no_blackjack and table.up in (ACE, TEN)))
    player = Player(table, unseen, hand.cards, origin)
    blackjack = table.blackjack_chance(unseen)
    at_risk = Fraction(0) if table.no_blackjack else blackjack
    as_dealt = len(hand.cards) == 2 and split_hands == 1
    found.split_strategy = table.rules.split_strategy

    if waiting:
        _with_waiting_hands(found, table, unseen, hand, split_hands, waiting)
    elif as_dealt and is_blackjack(*hand.cards):
        found.ev["stand"], found.chances["stand"] = _natural(table, at_risk)
    else:
        for action in table.plays(hand):
            try:
                found.ev[action] = player.value(action, hand)
                found.chances[action] = player.chances(action, hand)
            except OutOfCardsError:
                found.unavailable.add(action)
        found.chances.pop("rescue", None)
        if "hit" in found.ev:
            found.next_card = _next_cards(player, hand)

    pair = hand.cards[0]
    most_hands = table.most_hands(pair) - split_hands + 1
    if hand.cards == (pair, pair) and most_hands >= 2 and not waiting:
        found.split_strategy = strategy_used(table, unseen, pair, most_hands)
        found.unavailable.add("split")
        if not skip_split:
            with suppress(OutOfCardsError):
                found.ev["split"] = split_value(table, unseen, pair, most_hands, bool(hand.free))
                found.unavailable.remove("split")

    if as_dealt and hand.total < 21 and table.surrenders:
        found.ev["surrender"] = -HALF if table.early_surrender else -HALF - at_risk / 2
    # Beside waiting hands, perfect play just leaves out what could run the cards out.
    if found.ev and (waiting or not found.unavailable):
        found.best = first_best(found.ev)
    if "surrender" in found.ev and table.early_surrender and table.peeks:
        found.before_peek = {"surrender": -HALF}
        if found.best:
            found.before_peek["play_on"] = -blackjack + (1 - blackjack) * found.ev[found.best]
    if table.up == ACE:
        found.insurance = blackjack * 2 * HALF - (1 - blackjack) * HALF
    with suppress(OutOfCardsError):
        ends = weighted_sum((n, table.dealer(hole, rest)) for hole, n, rest in table.holes(unseen))
        found.dealer = {end: Fraction(ends[end], ends.total()) for end in table.endings}
    return found


def _with_waiting_hands(found, table, unseen, hand, split_hands, waiting):
    joint = Joint(table, hand.split_card)
    others = joint.others(waiting, table.most_hands(hand.split_card) - split_hands)
    for action in joint.plays(hand, others.resplits):
        try:
            found.ev[action] = mean(joint.play(action, hand, unseen, others))
        except OutOfCardsError:
            found.unavailable.add(action)
    if "hit" in found.ev:
        ways = joint.play("hit", hand, unseen, others).total()
        for card, count, rest in draws(unseen):
            if table.holes(rest):
                tally = joint.best(hand.taking(card), rest, others)
                chance = Fraction(count * tally.total(), ways)
                found.next_card[SYMBOLS[card]] = {"chance": chance, "ev": mean(tally)}


def _natural(table, at_risk):
    """The value and the chances of a blackjack, which is settled when the hole card is turned."""
    value, chances = 0, dict.fromkeys(RESULTS, 0)
    for ending, chance in (("blackjack", at_risk), (UNPLAYED, 1 - at_risk)):
        result, net = table.natural(ending)
        value += chance * net
        chances[result] += chance
    return value, chances


def _next_cards(player, hand):
    ways = {card: sum(n for _, n, _ in player.worlds(hand.taking(card))) for card in SYMBOLS}
    return {
        SYMBOLS[card]: {
            "chance": Fraction(n, sum(ways.values())),
            "ev": sum(
                chance * player.value(player.choose(longer), longer)
                for longer, chance in player.taking(hand, card)
            ),
        }
        for card, n in ways.items()
        if n
    }

"""What suits add to a hit, for two cards that one more could make a hand that is paid by suit."""

from collections.abc import Iterator, Sequence
from itertools import combinations
from math import prod
from typing import TYPE_CHECKING

from upcard.blackjack._kernel.one_hand import dealer_chances
from upcard.blackjack.compiled.book import CompiledRules, net_win
from upcard.blackjack.compiled.kinds import Kind
from upcard.blackjack.compiled.pays import Measure
from upcard.blackjack.rules.hands import Ending
from upcard.cards import Rank, Suit, Value
from upcard.shoe import Origin, Shoe

if TYPE_CHECKING:
    from upcard.blackjack._kernel.whole_round import SuitGains


def chance_of_suit(origin: Origin, values: Sequence[Value], suit: Suit) -> float:
    """That the next cards of these values are all of this suit."""
    chances = []
    for place, value in enumerate(values):
        copies, taken = origin.copies(Rank(value)), values[:place].count(value)
        chances.append(max(copies[suit] - taken, 0) / max(sum(copies.values()) - taken, 1))
    return prod(chances)


def suit_gains(game: CompiledRules, shoe: Shoe, measure: Measure = net_win) -> "SuitGains":
    """For each deal and suit: the deal's cards, the share of it in that suit, and its gains."""
    gains: dict[tuple[tuple[Value, ...], Suit], list[float]] = {}
    for kind in game.suited_kinds:
        cards = kind.hand.cards
        if any(cards.count(card) > shoe.counts[card - 1] for card in cards):
            continue
        bonuses = _bonuses(game, kind, shoe.without(map(Rank, cards)), measure)
        for deal in set(combinations(cards, 2)):
            third = Value(sum(cards) - sum(deal))
            drawn = (shoe.counts[third - 1] - deal.count(third)) / (shoe.size - len(deal))
            for suit in Suit:
                if dealt := chance_of_suit(shoe.origin, deal, suit):
                    chance = drawn * chance_of_suit(shoe.origin, (*deal, third), suit) / dealt
                    summed = gains.setdefault((deal, suit), [0.0] * len(Value))
                    summed[:] = [a + chance * b for a, b in zip(summed, bonuses[suit], strict=True)]
    return [
        ([card - 1 for card in deal], chance_of_suit(shoe.origin, deal, suit), gain)
        for (deal, suit), gain in sorted(gains.items(), key=lambda item: item[0][0])
    ]


def gains_after_hits(
    game: CompiledRules, kind: Kind, suit: Suit, left: Shoe, origin: Origin
) -> Iterator[tuple[Value, list[float]]]:
    """For a hand in one suit: each card that could earn a bonus, and what it then gains jointly
    with each up card. `left` holds the up card, but `origin` does not."""
    for card, after in zip(Value, kind.after, strict=False):
        if game.kinds[after].suited and left.counts[card - 1]:
            check_suits(origin, game.kinds[after])
            bonus = _bonuses(game, game.kinds[after], left.without([Rank(card)]))[suit]
            yield card, [chance_of_suit(origin, [card], suit) * gain for gain in bonus]


def check_suits(origin: Origin, kind: Kind) -> None:
    for card in kind.hand.cards:
        origin.copies(Rank(card))


def _bonuses(
    game: CompiledRules, kind: Kind, left: Shoe, measure: Measure = net_win
) -> dict[Suit, list[float]]:
    """What the hand wins in each suit over mixed suits, jointly with each up card."""
    whole, *parts = dealer_chances(game.book, left.counts)
    chances = dict(zip(game.endings, parts, strict=True))
    chances[Ending.BUST] = [all_ - sum(rest) for all_, *rest in zip(whole, *parts, strict=True)]
    bonuses = {}
    for suit, number in kind.suited.items():
        both = zip(Ending, game.kinds[number].outcomes, kind.outcomes, strict=True)
        extra = {ending: measure(suited) - measure(mixed) for ending, suited, mixed in both}
        bonuses[suit] = [
            sum(extra[ending] * by_up[up] for ending, by_up in chances.items())
            for up in range(len(Value))
        ]
    return bonuses

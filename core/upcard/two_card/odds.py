"""Win, tie or lose: only the hole card is unknown, so the odds are a count of cards."""

from dataclasses import dataclass
from fractions import Fraction

from upcard.cards import Rank, total_of
from upcard.checks import Choice
from upcard.errors import InputError, NoValueError
from upcard.notation import Cards, described, parse_card, parse_cards
from upcard.shoe import Shoe

HAND_SIZE = 2
PLACES = 3  # of a percentage

_VALUES = tuple(Rank)[:10]


class Result(Choice):
    WIN = "win"
    TIE = "tie"
    LOSE = "lose"


@dataclass(frozen=True, slots=True)
class TwoCardAnalysis:
    win: Fraction
    tie: Fraction
    lose: Fraction
    # For each result, the hole cards (A, 2 to 9, T) that give it, and how many of each are left.
    hole_cards: dict[Result, dict[str, int]]


def analyze_two_card(shoe: Shoe, up: Cards, hand: Cards) -> TwoCardAnalysis:
    """The exact chances that `hand` totals more than, as much as or less than the dealer's two.

    `shoe` still holds the up card and the hand. An ace counts 11, but two aces make 12.
    """
    if not isinstance(shoe, Shoe):
        raise InputError(f"the shoe must be a Shoe, such as Shoe.decks(6), not {described(shoe)}")
    up_card = parse_card(up, "the up card")
    cards = parse_cards(hand)
    if len(cards) != HAND_SIZE:
        raise InputError(f"the hand must be two cards, not {len(cards)}")
    unseen = shoe.without((up_card, *cards))
    if unseen.size == 0:
        raise NoValueError("the shoe has no card left for the dealer’s hole card")
    holes: dict[Result, dict[str, int]] = {result: {} for result in Result}
    for hole, count in zip(_VALUES, unseen.counts, strict=True):
        if count:
            holes[result_of(up_card, hole, cards)][hole.symbol] = count
    win, tie, lose = (Fraction(sum(each.values()), unseen.size) for each in holes.values())
    return TwoCardAnalysis(win, tie, lose, holes)


def result_of(up: Rank, hole: Rank, hand: tuple[Rank, ...]) -> Result:
    lead = total_of(hand).points - total_of((up, hole)).points
    if lead == 0:
        return Result.TIE
    return Result.WIN if lead > 0 else Result.LOSE

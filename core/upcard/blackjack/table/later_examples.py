"""Plays a round as far as a free or a doubled hand of the chart, to try it at the table."""

from collections import Counter
from collections.abc import Iterator
from itertools import combinations_with_replacement, product

from upcard.blackjack.rules import Rules, rulebook
from upcard.blackjack.rules.hands import Action, Hand
from upcard.blackjack.strategy.rows import Row, Stage
from upcard.blackjack.table.examples import with_example
from upcard.blackjack.table.sitting import Sitting
from upcard.cards import Rank, Value

# The two cards dealt, and then each play and each card that follows.
_Story = tuple[Value | Action, ...]
_HIGHEST_FIRST = tuple(reversed(Value))


def later_examples(sitting: Sitting, row: Row, up: Rank) -> Iterator[Sitting]:
    """The next round, played until a hand of this row has its choice to make."""
    left = sitting.table.next_shoe.without([up]).counts
    stories = _free_hands if row.stage is Stage.FREE else _doubled_hands
    for story, hand in stories(sitting.rules):
        if Row.of_hand(hand) == row and len(rulebook.moves(sitting.rules, hand)) > 1:
            cards = [step for step in story if isinstance(step, Value)]
            if all(left[card - 1] >= copies for card, copies in Counter(cards).items()):
                dealt = with_example(sitting, [Rank(card) for card in cards[:2]], up)
                yield _played(dealt, story[2:])


def _played(sitting: Sitting, steps: _Story) -> Sitting:
    for step in steps:
        if isinstance(step, Action):
            sitting = sitting.act(step)
        else:
            alike = (rank for rank in Rank if rank.points is step)
            sitting = sitting.deal(max(alike, key=sitting.table.left.count))
    return sitting


def _free_hands(rules: Rules) -> Iterator[tuple[_Story, Hand]]:
    """The second hand of a split, with the fewest cards first."""
    for draws, pair, other in product((1, 2), _HIGHEST_FIRST, _HIGHEST_FIRST):
        first, added = rulebook.split(rules, pair)
        has_choice = len(rulebook.moves(rules, first.with_card(other), 2)) > 1
        start: _Story = (pair, pair, Action.SPLIT, other, *([Action.STAND] if has_choice else []))
        for cards in product(_HIGHEST_FIRST, repeat=draws):
            hand = added.with_card(cards[0])
            if draws == 1:
                yield (*start, *cards), hand
            elif Action.HIT in rulebook.moves(rules, hand):
                yield (*start, *cards), hand.with_card(cards[1])


def _doubled_hands(rules: Rules) -> Iterator[tuple[_Story, Hand]]:
    """Those that start nearest to 11 first, as the likeliest to have been doubled."""
    hands = [Hand(cards) for cards in combinations_with_replacement(_HIGHEST_FIRST, 2)]
    hands.sort(key=lambda hand: (hand.total > 11 and not hand.soft, abs(hand.total - 11)))
    for hand in hands:
        yield from _doubles_of(rules, hand.cards, hand)


def _doubles_of(rules: Rules, story: _Story, hand: Hand) -> Iterator[tuple[_Story, Hand]]:
    if Action.DOUBLE in rulebook.moves(rules, hand):
        for card in _HIGHEST_FIRST:
            after = (*story, Action.DOUBLE, card), rulebook.doubled(rules, hand).with_card(card)
            yield after
            yield from _doubles_of(rules, *after)

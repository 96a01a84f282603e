"""The player's hands: what they may do, and which of them could really arise."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

from upcard.blackjack.engine import allowed_actions
from upcard.blackjack.rules import Rules
from upcard.blackjack.rules.hands import Action
from upcard.blackjack.rules.rulebook import hand_limit
from upcard.cards import Rank, Total, Value, total_of
from upcard.errors import InputError


@dataclass(frozen=True, slots=True)
class Hand:
    """After a split, the first card is the one that was split."""

    cards: tuple[Rank, ...] = ()
    # The last action announced. HIT lasts only until its card arrives; SPLIT is never kept.
    choice: Action | None = None

    @property
    def total(self) -> Total:
        return total_of(self.cards)

    @property
    def bust(self) -> bool:
        return self.total.points > 21

    @property
    def stake(self) -> int:
        return 2 if self.choice is Action.DOUBLE else 1

    @property
    def owed_a_card(self) -> bool:
        """Whether a card must come before anything else can happen to this hand."""
        return len(self.cards) < (3 if self.choice is Action.DOUBLE else 2)

    def with_card(self, card: Rank) -> "Hand":
        return Hand((*self.cards, card), None if self.choice is Action.HIT else self.choice)

    def without_card(self, index: int) -> "Hand":
        """The hand reopens, except that a double waits for its card again."""
        still_doubled = self.choice is Action.DOUBLE and index == 2
        cards = self.cards[:index] + self.cards[index + 1 :]
        return Hand(cards, Action.DOUBLE if still_doubled else None)


Hands = tuple[Hand, ...]


def is_natural(cards: Sequence[Rank]) -> bool:
    return len(cards) == 2 and total_of(cards).points == 21


def choices(rules: Rules, hand: Hand, hand_count: int) -> list[Action]:
    """The actions to choose between; none if the hand is finished or is owed a card."""
    if hand.owed_a_card or hand.bust or hand.choice not in (None, Action.HIT):
        return []
    allowed = allowed_actions(rules, hand.cards, hand_count)
    return allowed if len(allowed) > 1 else []


def hands_after(hands: Hands, index: int, action: Action) -> Hands:
    hand = hands[index]
    if action is Action.SPLIT:
        return replaced(hands, index, *(Hand((card,)) for card in hand.cards))
    return replaced(hands, index, replace(hand, choice=action))


def replaced(hands: Hands, index: int, *new: Hand) -> Hands:
    return (*hands[:index], *new, *hands[index + 1 :])


def check_hands(rules: Rules, hands: Hands) -> None:
    """Raise InputError unless these hands can be played under these rules."""
    if not hands:
        raise InputError("a round needs a hand")
    if len(hands) > 1:
        _check_split(rules, hands)
    for hand in hands:
        if sum(card.points for card in hand.cards[:-1]) >= 21:
            raise InputError("a hand takes no card after reaching 21")
        if hand.choice is not None and not _could_choose(rules, hand, len(hands)):
            raise InputError(f"the rules do not allow the {hand.choice} made in this round")


def _check_split(rules: Rules, hands: Hands) -> None:
    split_values = {hand.cards[0].points if hand.cards else None for hand in hands}
    pair = split_values.pop()
    if pair is None or split_values:
        raise InputError("split hands must start with cards of one value")
    if len(hands) > hand_limit(rules, pair):
        raise InputError(f"the rules do not allow this round's split into {len(hands)} hands")
    drew = any(len(hand.cards) > 2 for hand in hands)
    if pair is Value.ACE and drew and not rules.hit_split_aces:
        raise InputError("the rules do not allow this round's hit on a split ace")


def _could_choose(rules: Rules, hand: Hand, hand_count: int) -> bool:
    held = hand.cards
    if hand.choice is Action.DOUBLE and len(held) == 3:
        held = held[:2]
    if len(held) < 2 or total_of(held).points > 21 or hand.choice is Action.SPLIT:
        return False
    return hand.choice in allowed_actions(rules, held, hand_count)

"""The rules of the game, said a second time for the oracle. Nothing here comes from the product."""

from fractions import Fraction
from functools import cache
from types import SimpleNamespace
from typing import NamedTuple

from tests.core.dealing import ACE, SPADES, TEN, draws, orders, weighted_sum

DEFAULT_RULES = {
    "hit_soft_17": False,
    "peek": "ace",
    "blackjack_payout": 1.5,
    "double": "any",
    "double_after_split": False,
    "max_hands": 2,
    "resplit_aces": False,
    "hit_split_aces": False,
    "surrender": "none",
    "split_strategy": "cdp1",
    "spanish_decks": False,  # It changes nothing here: a shoe that is given is used as given.
    "blackjack_takes": "all",
    "charlie": None,
    "double_any_cards": False,
    "redoubles": 0,
    "double_rescue": False,
    "double_split_aces": True,
    "surrender_against_ace": True,
    "dealer_22_pushes": False,
    "player_21_wins": False,
    "player_blackjack_wins": False,
    "long_21_bonus": False,
    "three_card_bonus": False,
    "bonus_after_split": True,
    "free_doubles": False,
    "free_splits": False,
}
HALF = Fraction(1, 2)
THREE_TO_TWO = Fraction(3, 2)
BONUS_HANDS = ((6, 7, 8), (7, 7, 7))
BONUS_STARTS = ((6, 7), (6, 8), (7, 7), (7, 8))
# How the dealer ends when he has no blackjack, and no hand is waiting for him to draw.
UNPLAYED = "unplayed"


def total(cards):
    hard = sum(cards)
    return hard + 10 if ACE in cards and hard + 10 <= 21 else hard


def plus(cards, card):
    return tuple(sorted((*cards, card)))


def is_blackjack(*cards):
    return sorted(cards) == [ACE, TEN]


class Hand(NamedTuple):
    cards: tuple  # in rising order
    split_card: int | None = None
    real: int = 1  # the player's own money
    free: int = 0  # the house's
    doubles: int = 0
    rescued: bool = False
    suit: str | None = None  # the one that all the cards share

    @property
    def total(self):
        return total(self.cards)

    @property
    def stake(self):
        return self.real + self.free

    def is_hard(self, *totals):
        return self.total == sum(self.cards) and self.total in totals

    def taking(self, card, suit=None):
        return self._replace(cards=plus(self.cards, card), suit=suit if suit == self.suit else None)


class Table:
    """The dealer's side, and the house rules, for one up card.

    `rules` is any object with fields of `upcard.Rules`; those that it lacks have their defaults.
    """

    def __init__(self, rules, up, *, already_split=False):
        self.rules = rules = SimpleNamespace(
            **{name: getattr(rules, name, default) for name, default in DEFAULT_RULES.items()}
        )
        self.up = up
        self.peeks = up in {"none": (), "ace": (ACE,), "ace_and_ten": (ACE, TEN)}[rules.peek]
        # The one unit that `original` takes belongs to no single split hand.
        self.no_blackjack = self.peeks or (already_split and rules.blackjack_takes == "original")
        self.surrenders = rules.surrender != "none" and (up != ACE or rules.surrender_against_ace)
        self.early_surrender = self.surrenders and (
            rules.surrender == "early" or (rules.surrender == "early_not_ace" and up != ACE)
        )
        twenty_two = ("22",) if rules.dealer_22_pushes else ()
        self.endings = ("17", "18", "19", "20", "21", "blackjack", *twenty_two, "bust")
        self._dealer_draws = cache(self._dealer_draws)
        self.settle = cache(self.settle)

    # The dealer

    def holes(self, unseen):
        """The hole cards with which play goes on, in the form of `draws`."""
        return [
            (hole, count, shoe)
            for hole, count, shoe in draws(unseen)
            if not (self.no_blackjack and is_blackjack(self.up, hole))
        ]

    def blackjack_chance(self, unseen):
        """Before any peek."""
        hits = sum(count for hole, count, _ in draws(unseen) if is_blackjack(self.up, hole))
        return Fraction(hits, sum(unseen))

    def dealer(self, hole, shoe, awaited=True):
        """How many orders of the shoe bring the dealer to each ending."""
        if is_blackjack(self.up, hole):
            return {"blackjack": orders(shoe)}
        if not awaited:
            return {UNPLAYED: orders(shoe)}
        return self._dealer_draws(self.up + hole, ACE in (self.up, hole), shoe)

    def _dealer_draws(self, hard, has_ace, shoe):
        soft = has_ace and hard + 10 <= 21
        points = hard + 10 if soft else hard
        if points > 21:
            return {"22" if points == 22 and self.rules.dealer_22_pushes else "bust": orders(shoe)}
        if points >= 17 and not (points == 17 and soft and self.rules.hit_soft_17):
            return {str(points): orders(shoe)}
        return weighted_sum(
            (count, self._dealer_draws(hard + card, has_ace or card == ACE, rest))
            for card, count, rest in draws(shoe)
        )

    # What a hand may do

    def most_hands(self, pair):
        if pair == ACE and not self.rules.resplit_aces:
            return min(2, self.rules.max_hands)
        return self.rules.max_hands

    def plays(self, hand):
        """Which of stand, hit, double and rescue are legal, in the order that breaks ties."""
        rules = self.rules
        if hand.total >= 21 or self.is_charlie(hand):
            return ["stand"]
        if hand.doubles:
            may_redouble = hand.doubles <= rules.redoubles
            return ["stand"] + ["double"] * may_redouble + ["rescue"] * rules.double_rescue
        if hand.split_card == ACE and not rules.hit_split_aces:
            return ["stand"]
        return ["stand", "hit"] + ["double"] * self._may_double(hand)

    def _may_double(self, hand):
        rules = self.rules
        if len(hand.cards) > 2 and not rules.double_any_cards:
            return False
        if hand.split_card and not rules.double_after_split:
            return False
        if hand.split_card == ACE and not rules.double_split_aces:
            return False
        return {
            "any": True,
            "9-11": hand.is_hard(9, 10, 11),
            "10-11": hand.is_hard(10, 11),
            "none": False,
        }[rules.double]

    def after(self, action, hand):
        """The hand once the money has moved, before any card that the action brings."""
        if action == "rescue":
            return hand._replace(rescued=True)
        if action != "double":
            return hand
        hand = hand._replace(doubles=hand.doubles + 1)
        if self.rules.free_doubles and len(hand.cards) == 2 and hand.is_hard(9, 10, 11):
            return hand._replace(free=hand.free + hand.stake)
        return hand._replace(real=hand.real + hand.stake)

    def split_hand(self, pair, free):
        return Hand((pair,), split_card=pair, real=int(not free), free=int(free))

    def splits_free(self, pair):
        return self.rules.free_splits and pair != TEN

    # What a hand wins

    def is_charlie(self, hand):
        return len(hand.cards) == self.rules.charlie and hand.total <= 21

    def always_wins(self, hand):
        """Unless the dealer has blackjack."""
        return self.is_charlie(hand) or (hand.total == 21 and self.rules.player_21_wins)

    def awaits_dealer(self, hand):
        return not (hand.total > 21 or hand.rescued or self.always_wins(hand))

    def natural(self, ending):
        """As `settle`, for the player's blackjack."""
        if ending == "blackjack" and not self.rules.player_blackjack_wins:
            return "push", 0
        return "win", Fraction(self.rules.blackjack_payout)

    def settle(self, hand, ending):
        """Win, push or lose, and the net win, of a finished hand that is not a blackjack."""
        if ending == "blackjack":
            return "lose", -self._lost_to_blackjack(hand)
        if hand.rescued:
            return "lose", -HALF * hand.stake
        if hand.total > 21:
            return "lose", -hand.real
        if self.always_wins(hand) or ending == "bust":
            return "win", hand.stake * self._odds(hand)
        if ending == "22" or hand.total == int(ending):
            return "push", 0
        if hand.total > int(ending):
            return "win", hand.stake * self._odds(hand)
        return "lose", -hand.real

    def _lost_to_blackjack(self, hand):
        takes = self.rules.blackjack_takes
        if takes == "original":
            # One unit in all, which `lost_by_a_split` charges to split hands together.
            return 0 if hand.split_card else 1
        if takes == "undoubled" and hand.total <= 21:
            return min(1, hand.real)
        return hand.real

    def lost_by_a_split(self, ending):
        """Besides what each of its hands loses."""
        return int(ending == "blackjack" and self.rules.blackjack_takes == "original")

    def _odds(self, hand):
        rules = self.rules
        if hand.total != 21 or hand.doubles or (hand.split_card and not rules.bonus_after_split):
            return 1
        if rules.long_21_bonus and len(hand.cards) >= 5:
            return {5: THREE_TO_TWO, 6: 2}.get(len(hand.cards), 3)
        if rules.three_card_bonus and hand.cards in BONUS_HANDS:
            if hand.split_card or not hand.suit:
                return THREE_TO_TWO
            return 3 if hand.suit == SPADES else 2
        return 1

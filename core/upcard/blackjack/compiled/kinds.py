"""Every kind of hand that a game can hold, found by playing the rulebook's moves on examples."""

from dataclasses import dataclass, field, replace
from functools import cache
from typing import NamedTuple

from upcard.blackjack.compiled.patterns import Cards, Patterns, patterns
from upcard.blackjack.rules import MOST_HANDS, Rules, rulebook
from upcard.blackjack.rules.hands import (
    Action,
    Ending,
    Hand,
    Outcome,
    Source,
    Stake,
    State,
)
from upcard.cards import Suit, Value
from upcard.errors import InputError

PLACE_OF = {ending: place for place, ending in enumerate(Ending)}
# Looking these up on their class would be a fair share of the work.
_HIT, _DOUBLE, _RESCUE, _SURRENDER = Action.HIT, Action.DOUBLE, Action.RESCUE, Action.SURRENDER


@dataclass(slots=True)
class Kind:
    """Hands that the rules cannot tell apart. Its links are to kinds with lower numbers."""

    hand: Hand
    # Splitting again is left out: it depends on the other hands.
    moves: tuple[Action, ...]
    # Against each Ending, in order; empty for a hand that needs a card.
    outcomes: tuple[Outcome, ...]
    bust: int = 0
    # After each card, if it can take one.
    after: tuple[int, ...] = ()
    doubled: int = 0
    rescued: int = 0
    # Against each up card.
    surrendered: tuple[int, ...] = ()
    # For a hand that is paid by its suit: its kind with all its cards in each.
    suited: dict[Suit, int] = field(default_factory=dict)

    def outcome(self, dealer: Ending) -> Outcome:
        return self.outcomes[PLACE_OF[dealer]]


class _Family(NamedTuple):
    """The open hands of one source and stake."""

    source: Source
    stake: Stake
    patterns: Patterns
    # The kind of each pattern met so far.
    numbers: dict[int, int]


class Kinds(list[Kind]):
    def __init__(self, rules: Rules) -> None:
        self._rules = rules
        self._named = rulebook.named_hands(rules)
        self._families: dict[tuple[Source, Stake], _Family] = {}
        self._changed: dict[tuple[Source, Stake, State, int], int] = {}
        self._outcomes: dict[tuple[Outcome, ...], tuple[Outcome, ...]] = {}
        self.dealt = self._add_with_all_it_leads_to(Hand())
        # For each pair that may split, the hand that keeps the stake and the one that is added.
        self.halves = {
            pair: tuple(map(self._add_with_all_it_leads_to, rulebook.split(rules, pair)))
            for pair in Value
            if rulebook.hand_limit(rules, pair) > 1
        }
        # For each stake that a split hand can start with, such a hand before it has any card.
        halves = [self[half].hand for pair in self.halves.values() for half in pair]
        stakes = dict.fromkeys(half.stake for half in halves if half.source is Source.SPLIT)
        self.split_roots = {
            stake: self._add_with_all_it_leads_to(Hand((), Source.SPLIT, stake)) for stake in stakes
        }

    def number_of(self, hand: Hand) -> int:
        """Of an open hand."""
        family = self._family(hand)
        if (number := family.numbers.get(family.patterns.number_of(hand.cards))) is None:
            raise InputError("under these rules the hand would have ended before its last card")
        return self[number].suited.get(hand.suit, number) if hand.suit else number

    def _family(self, hand: Hand) -> _Family:
        if (key := (hand.source, hand.stake)) not in self._families:
            doubled = bool(hand.stake.doubles)
            counted = rulebook.cards_counted(self._rules, doubled)
            self._families[key] = _Family(
                *key, patterns(counted, () if doubled else self._named), {}
            )
        return self._families[key]

    def _add_with_all_it_leads_to(self, hand: Hand) -> int:
        family = self._family(hand)
        return self._number(family.patterns.number_of(hand.cards), family)

    def _number(self, pattern: int, family: _Family) -> int:
        if pattern not in family.numbers:
            bust = family.patterns.bust
            if pattern == bust or family.patterns.after[pattern]:
                example = _example(family.patterns.examples[pattern], family.source, family.stake)
                family.numbers[pattern] = self._add(example, pattern, family)
            else:
                family.numbers[pattern] = self._number(bust, family)
        return family.numbers[pattern]

    def _add(self, hand: Hand, pattern: int, family: _Family) -> int:
        rules, numbers = self._rules, family.numbers
        is_bust = pattern == family.patterns.bust
        kind = Kind(
            hand, (), (), len(self) if is_bust else self._number(family.patterns.bust, family)
        )
        if not hand.needs_a_card:
            outcomes = tuple(rulebook.outcome_by_ending(rules, hand).values())
            kind.outcomes = self._outcomes.setdefault(outcomes, outcomes)
            kind.moves = rulebook.moves(rules, hand, MOST_HANDS if hand.is_split else 1)
        for move in kind.moves if kind.outcomes else (Action.HIT,):
            if move is _HIT:
                after = family.patterns.after[pattern]
                kind.after = tuple(
                    [numbers.get(each) or self._number(each, family) for each in after]
                )
            elif move is _DOUBLE:
                kind.doubled = self._add_changed(rulebook.doubled(rules, hand))
            elif move is _RESCUE:
                kind.rescued = self._add(rulebook.rescued(hand), pattern, family)
            elif move is _SURRENDER:
                given_up = [rulebook.surrendered(rules, hand, up) for up in Value]
                kind.surrendered = tuple(map(self._add_changed, given_up))
        if hand.cards in self._named and hand == Hand(hand.cards):
            kind.suited = {
                suit: self._add(replace(hand, suit=suit), pattern, family) for suit in Suit
            }
        self.append(kind)
        return len(self) - 1

    def _add_changed(self, hand: Hand) -> int:
        """For a hand that has just doubled or given up."""
        family = self._family(hand)
        pattern = family.patterns.number_of(hand.cards)
        if (key := (hand.source, hand.stake, hand.state, pattern)) not in self._changed:
            self._changed[key] = self._add(hand, pattern, family)
        return self._changed[key]


@cache
def _example(cards: Cards, source: Source, stake: Stake) -> Hand:
    return Hand(cards, source, stake)

"""The value of every action open to one hand."""

import time
from copy import deepcopy
from dataclasses import replace
from functools import lru_cache

from upcard.blackjack._kernel.one_hand import OneHand, dealer_chances, split_net
from upcard.blackjack.actions import best_action
from upcard.blackjack.compiled.book import MOVES, compiled, memories, net_win
from upcard.blackjack.compiled.pays import Measure
from upcard.blackjack.compiled.suits import check_suits, gains_after_hits
from upcard.blackjack.held import held_hand
from upcard.blackjack.results import HandAnalysis
from upcard.blackjack.rules import RULES, Rules, rulebook
from upcard.blackjack.rules.game import check_game
from upcard.blackjack.rules.hands import Action, Ending, Hand, Outcome, Result
from upcard.blackjack.runout import RunOut
from upcard.cards import Rank, Value
from upcard.checks import flag, whole_number
from upcard.errors import NoValueError
from upcard.notation import Cards, parse_suited, parse_suited_card
from upcard.shoe import Origin, Shoe

CACHED_HANDS = 512
MOST_DOUBLES = 1 + max(RULES["redoubles"].settings)
_PLAYED_OUT = (Action.STAND, Action.HIT, Action.DOUBLE)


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
    hands on the table as `split_hands`, and put the card that was split first; it is `free` if its
    bet is the house's. A hand that has doubled so often ends with the cards that its `doubles`
    brought.
    """
    started = time.perf_counter()
    check_game(shoe, rules)
    up_card, cards = parse_suited_card(up, "the up card"), parse_suited(hand)
    split_hands = whole_number(split_hands, "split_hands", 1, rules.max_hands)
    doubles = whole_number(doubles, "doubles", 0, MOST_DOUBLES)
    held = held_hand(rules, cards, split_hands, doubles, flag(free, "free"))
    origin = shoe.origin.without((up_card, *cards)) if held.suit else Origin()
    # A copy, so that a caller who edits its dictionaries cannot change the cached answer.
    analysis = deepcopy(cached_hand(shoe, origin, rules, up_card.points, held, split_hands))
    return replace(analysis, seconds=time.perf_counter() - started)


@lru_cache(maxsize=CACHED_HANDS)
def cached_hand(
    shoe: Shoe, origin: Origin, rules: Rules, up: Value, hand: Hand, split_hands: int
) -> HandAnalysis:
    """`origin` is that of the cards left once the hand and the up card are out."""
    unseen = shoe.without(map(Rank, (up, *hand.cards)))
    # What a blackjack takes from the round cannot be shared out among its split hands.
    peeked = (rulebook.blackjack_ignores_play if hand.is_split else rulebook.dealer_peeks)(
        rules, up
    )
    run_out = RunOut(rules, up, peeked)
    _check_hole_card(unseen, run_out)
    allowed = rulebook.moves_against(rules, hand, up, split_hands)
    unavailable = {
        action: reason
        for action in allowed
        if (reason := run_out.reason(action, unseen.counts, hand, split_hands))
    }
    if len(unavailable) == len(allowed):
        raise NoValueError("the hand has no value: the cards could run out however it is played")

    figures = _Figures(shoe.without(map(Rank, hand.cards)), origin, rules, up, hand, peeked)
    valued = [action for action in allowed if action not in unavailable]
    values, next_card = figures.values(), figures.next_cards() if Action.HIT in valued else {}
    wins, pushes = figures.scores(_wins), figures.scores(_pushes)
    if Action.SURRENDER in valued:
        values[Action.SURRENDER] = figures.surrender()
    if Action.SPLIT in valued:
        values[Action.SPLIT] = figures.split(split_hands)

    ev = {action: values[action] for action in valued}
    best = None if unavailable else best_action(ev)
    chooses_early = peeked and rulebook.surrenders_early(rules, up) and Action.SURRENDER in allowed
    insurance = rulebook.insurance_value(unseen.counts[Value.TEN - 1], unseen.size)
    return HandAnalysis(
        ev=ev,
        best=best,
        dealer=None if run_out.dealer_can(unseen.counts) else figures.dealer(),
        unavailable=unavailable,
        peeked=peeked,
        before_peek=figures.before_peek(ev, best) if chooses_early else None,
        insurance=insurance if rulebook.offers_insurance(up) else None,
        chances={
            action: _outcome_chances(wins[action], pushes[action])
            for action in valued
            if action in _PLAYED_OUT
        },
        next_card=next_card,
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


class _Figures:
    """Turns the kernel's figures, which are joint with the up card, into those given it."""

    def __init__(
        self, left: Shoe, origin: Origin, rules: Rules, up: Value, hand: Hand, peeked: bool
    ) -> None:
        """`left` holds the up card but not the hand."""
        self._left, self._rules, self._up, self._hand, self._peeked = left, rules, up, hand, peeked
        self._game = game = compiled(rules)
        number = game.kinds.number_of(hand)
        self._suit_gains = {}
        if hand.suit:
            mixed = game.kinds[game.kinds.number_of(replace(hand, suit=None))]
            if mixed.suited:
                check_suits(origin, mixed)
            gains = gains_after_hits(game, mixed, hand.suit, left, origin)
            self._suit_gains = {card: gain[up - 1] for card, gain in gains}
        self._tree = OneHand(
            memories.main, game.pays(), left.counts, up - 1, number, sum(hand.cards)
        )

    def values(self) -> dict[Action, float]:
        nets = {MOVES[play]: net for play, net in self._tree.net_wins().items()}
        for card, gain in self._suit_gains.items():
            nets[Action.HIT] += self._left.counts[card - 1] / self._left.size * gain
        return {action: self._given(net, net_win) for action, net in nets.items()}

    def scores(self, measure: Measure) -> dict[Action, float]:
        scores = self._tree.scores(memories.scratch, self._game.pays(measure))
        return {MOVES[play]: self._given(score, measure) for play, score in scores.items()}

    def next_cards(self) -> dict[str, dict[str, float]]:
        nets, cards = self._tree.after_hits(), {}
        for card in Value:
            shown = self._shown(card)
            drawn = self._left.counts[card - 1] / self._left.size
            if (chance := drawn * self._played(*shown) / self._played(*self._shown())) <= 0:
                continue
            if card - 1 in nets:
                net = nets[card - 1] + self._suit_gains.get(card, 0)
                value = self._given(net, net_win, card)
            else:
                value = self._settled(self._hand.with_card(card), card)
            cards[card.symbol] = {"chance": chance, "ev": value}
        return cards

    def surrender(self) -> float:
        return self._settled(rulebook.surrendered(self._rules, self._hand, self._up))

    def split(self, split_hands: int) -> float:
        """Last of all, since it takes the tree's memory."""
        pair, rules = self._hand.cards[0], self._rules
        net = split_net(
            memories.main,
            memories.scratch,
            self._game.pays(),
            self._left.counts,
            self._up - 1,
            pair - 1,
            self._game.kinds.number_of(rulebook.split(rules, pair, self._hand.stake)[0]),
            rulebook.hand_limit(rules, pair) - split_hands + 1,
        )
        return self._given(net, net_win)

    def dealer(self) -> dict[str, float]:
        played = self._played(*self._shown())
        parts = dealer_chances(self._game.book, self._left.counts)[1:]
        chances = {
            ending: part[self._up - 1] / played
            for ending, part in zip(self._game.endings, parts, strict=True)
        }
        if self._peeked:
            chances[Ending.BLACKJACK] = 0.0
        chances[Ending.BUST] = 1 - sum(chances.values())
        return {ending.value: _chance(chances[ending]) for ending in Ending if ending in chances}

    def before_peek(self, ev: dict[Action, float], best: Action | None) -> dict[str, float]:
        choice = {"surrender": ev[Action.SURRENDER]}
        if best is not None:
            chance, blackjack = self._shown()
            lost = rulebook.outcome(self._rules, self._hand, Ending.BLACKJACK).net
            choice["play_on"] = ev[best] + blackjack / chance * (lost - ev[best])
        return choice

    def _shown(self, drawn: Value | None = None) -> tuple[float, float]:
        """Once a card is drawn, the chance of the up card, and of that with a blackjack."""
        counts = [
            count - (card is drawn) for card, count in zip(Value, self._left.counts, strict=True)
        ]
        size, hole = sum(counts), rulebook.blackjack_hole(self._up)
        if min(counts) < 0 or size < 2:
            return 0.0, 0.0
        chance = counts[self._up - 1] / size
        return chance, chance * (counts[hole - 1] / (size - 1)) if hole else 0.0

    def _played(self, chance: float, blackjack: float) -> float:
        return chance - blackjack if self._peeked else chance

    def _given(self, joint: float, measure: Measure, drawn: Value | None = None) -> float:
        chance, blackjack = self._shown(drawn)
        if not self._peeked and rulebook.blackjack_ignores_play(self._rules, self._up):
            joint += blackjack * measure(
                rulebook.outcome(self._rules, self._hand, Ending.BLACKJACK)
            )
        return joint / self._played(chance, blackjack)

    def _settled(self, hand: Hand, drawn: Value | None = None) -> float:
        """The value of a hand that only a blackjack could still change."""
        chance, blackjack = self._shown(drawn)
        net, caught = (
            rulebook.outcome(self._rules, hand, ending).net
            for ending in (Ending.BUST, Ending.BLACKJACK)
        )
        return float(net if self._peeked else net + blackjack / chance * (caught - net))


def _wins(outcome: Outcome) -> float:
    return outcome.net > 0


def _pushes(outcome: Outcome) -> float:
    return outcome.result is Result.PUSH


def _outcome_chances(win: float, push: float) -> dict[str, float]:
    return {"win": _chance(win), "push": _chance(push), "lose": _chance(1 - win - push)}


def _chance(value: float) -> float:
    """Rounding can leave an impossible or certain event a hair outside 0 to 1."""
    return min(max(0.0, value), 1.0)

"""Turns the kernel's figures for a hand, which are joint with the up card, into those given it."""

from dataclasses import replace

from upcard.blackjack._kernel.one_hand import OneHand, dealer_chances, split_net
from upcard.blackjack.compiled.book import MOVES, compiled, memories, net_win
from upcard.blackjack.compiled.pays import Measure
from upcard.blackjack.compiled.suits import check_suits, gains_after_hits
from upcard.blackjack.perfect import Nets
from upcard.blackjack.rules import Rules, rulebook
from upcard.blackjack.rules.hands import Action, Ending, Hand, Outcome, Result
from upcard.cards import Value
from upcard.shoe import Origin, Shoe

# The chance of the up card, and of that with a blackjack.
_Shown = tuple[float, float]
NextCards = dict[str, dict[str, float]]
_VALUES = tuple(Value)


class Figures:
    """It works in this thread's memories, so finish with it before asking anything else."""

    def __init__(
        self, left: Shoe, origin: Origin, rules: Rules, up: Value, hand: Hand, peeked: bool
    ) -> None:
        """`left` holds the up card but not the hand."""
        self._left, self._rules, self._up, self._hand, self._peeked = left, rules, up, hand, peeked
        self._game = game = compiled(rules)
        self._kind = game.kinds[number := game.kinds.number_of(hand)]
        self._charged_at_the_top = not peeked and rulebook.blackjack_ignores_play(rules, up)
        self._suit_gains = {}
        if hand.suit:
            mixed = game.kinds[game.kinds.number_of(replace(hand, suit=None))]
            if mixed.suited:
                check_suits(origin, mixed)
            gains = gains_after_hits(game, mixed, hand.suit, left, origin)
            self._suit_gains = {card - 1: gain[up - 1] for card, gain in gains}
        held = sum(hand.cards)
        self._tree = OneHand(memories.main, game.pays(), left.counts, up - 1, number, held)
        self._shown, self._draws = self._tree.chances_shown()

    def values(self) -> dict[Action, float]:
        nets = {MOVES[play]: net for play, net in self._tree.net_wins().items()}
        for card, gain in self._suit_gains.items():
            nets[Action.HIT] += self._draws[card][0] * gain
        return {action: self._given(net, self._shown) for action, net in nets.items()}

    def chances(self) -> dict[Action, dict[str, float]]:
        wins, pushes = self._scores(_wins), self._scores(_pushes)
        return {
            MOVES[play]: {
                "win": _chance(win),
                "push": _chance(pushes[play]),
                "lose": _chance(1 - win - pushes[play]),
            }
            for play, win in wins.items()
        }

    def next_cards(self) -> NextCards:
        nets = self._tree.after_hits()
        return self._next_cards(
            {card: net + self._suit_gains.get(card, 0) for card, net in nets.items()}
        )

    def with_later_hands(self, nets: Nets) -> tuple[dict[Action, float], NextCards]:
        """The values and the next cards, from those of a perfect split."""
        values = {action: self._given(net, self._shown) for action, net in nets.by_action.items()}
        return values, self._next_cards(nets.by_card)

    def surrender(self) -> float:
        return self._settled(self._kind.surrendered[self._up - 1], self._shown)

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
        return self._given(net, self._shown)

    def dealer(self) -> dict[str, float]:
        up, played = self._up - 1, self._played(self._shown)
        parts = dealer_chances(self._game.book, self._left.counts, 1 << up)[1:]
        chances = {
            ending: part[up] / played
            for ending, part in zip(self._game.endings, parts, strict=True)
        }
        if self._peeked:
            chances[Ending.BLACKJACK] = 0.0
        chances[Ending.BUST] = 1 - sum(chances.values())
        return {str(ending): _chance(chances[ending]) for ending in Ending if ending in chances}

    def before_peek(self, ev: dict[Action, float], best: Action | None) -> dict[str, float]:
        choice = {"surrender": ev[Action.SURRENDER]}
        if best is not None:
            chance, blackjack = self._shown
            lost = self._kind.outcome(Ending.BLACKJACK).net
            choice["play_on"] = ev[best] + blackjack / chance * (lost - ev[best])
        return choice

    def _next_cards(self, nets: dict[int, float]) -> NextCards:
        """A card that has no net win makes a bust."""
        cards, played = {}, self._played(self._shown)
        for card, (drawn, shown) in self._draws.items():
            if (chance := drawn * self._played(shown) / played) > 0:
                if card in nets:
                    value = self._given(nets[card], shown)
                else:
                    value = self._settled(self._kind.bust, shown)
                cards[_VALUES[card].symbol] = {"chance": chance, "ev": value}
        return cards

    def _scores(self, measure: Measure) -> dict[int, float]:
        scores = self._tree.scores(memories.scratch, self._game.pays(measure))
        return {play: self._given(score, self._shown, measure) for play, score in scores.items()}

    def _played(self, shown: _Shown) -> float:
        return shown[0] - shown[1] if self._peeked else shown[0]

    def _given(self, joint: float, shown: _Shown, measure: Measure = net_win) -> float:
        if self._charged_at_the_top:
            joint += shown[1] * measure(self._kind.outcome(Ending.BLACKJACK))
        return joint / self._played(shown)

    def _settled(self, number: int, shown: _Shown) -> float:
        """The value of a kind that only a blackjack could still change."""
        kind = self._game.kinds[number]
        net, caught = kind.outcome(Ending.BUST).net, kind.outcome(Ending.BLACKJACK).net
        return float(net if self._peeked else net + shown[1] / shown[0] * (caught - net))


def _wins(outcome: Outcome) -> float:
    return outcome.net > 0


def _pushes(outcome: Outcome) -> float:
    return outcome.result is Result.PUSH


def _chance(value: float) -> float:
    """Rounding can leave an impossible or certain event a hair outside 0 to 1."""
    return min(max(0.0, value), 1.0)

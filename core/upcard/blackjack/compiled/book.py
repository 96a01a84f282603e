"""One game's tables, in the form that the kernel takes, and the memory that it works in."""

import threading
from collections.abc import Callable
from functools import cache, cached_property, lru_cache

from upcard.blackjack._kernel.book import Book, Move, Pays
from upcard.blackjack._kernel.memory import Memory
from upcard.blackjack.compiled.dealer import STRONGEST_FIRST, dealer_steps, polynomial
from upcard.blackjack.compiled.kinds import Kinds
from upcard.blackjack.compiled.pays import Measure, compile_pays
from upcard.blackjack.rules import Rules, SplitStrategy, rulebook
from upcard.blackjack.rules.hands import Action, Ending, Outcome, Source
from upcard.cards import Value

# The actions in the kernel's order.
MOVES = tuple(Action[move.name] for move in Move)
PLAYS = MOVES[: Move.RESCUE + 1]

_NO_LINKS = (0,) * len(Value)


class _Memories(threading.local):
    """An analysis uses both, so finish with one before starting another on the same thread."""

    def __init__(self) -> None:
        self.main = Memory()
        self.scratch = Memory()


memories = _Memories()


def ups_where(test: Callable[[Value], bool]) -> int:
    """A set of up cards, as the kernel holds it."""
    return sum(1 << (up - 1) for up in Value if test(up))


def net_win(outcome: Outcome) -> float:
    return outcome.net


class CompiledRules:
    def __init__(self, rules: Rules) -> None:
        self.rules = rules
        self.kinds = kinds = Kinds(rules)
        self.dealer = dealer_steps(rules)
        # For each kind and each of MOVES, the up cards against which it may be made.
        self.allowed = _allowed(rules, kinds)
        self._guides: list[tuple[int, int | None]] = [(kinds.dealt, None)]
        self._guide_of: dict[int, int] = {}
        pairs = [self._pair(pair) for pair in Value]
        self.suited_kinds = [kind for kind in kinds if kind.suited]
        # The endings that some hand is paid for otherwise than a bust.
        distinct = {kind.outcomes for kind in kinds if kind.outcomes}
        by_ending = dict(zip(Ending, zip(*distinct, strict=True), strict=True))
        self.endings = tuple(e for e in STRONGEST_FIRST if by_ending[e] != by_ending[Ending.BUST])
        self.peeked = ups_where(lambda up: rulebook.dealer_peeks(rules, up))
        self.ignores_play = ups_where(lambda up: rulebook.blackjack_ignores_play(rules, up))
        # A ten on the highest total that draws.
        self.hand_pips = Value.TEN + max(sum(kind.hand.cards) for kind in kinds if kind.after)
        holes = map(rulebook.blackjack_hole, Value)
        facts = {
            "holes": [None if hole is None else hole - 1 for hole in holes],
            "replays_splits": rules.split_strategy is not SplitStrategy.CDZ,
            "peeked": self.peeked,
            "ignores_play": self.ignores_play,
            # The up card is at least an ace.
            "dealer_pips": Value.TEN + self.dealer.highest_drawn - Value.ACE,
            "hand_pips": self.hand_pips,
        }
        self._polynomial = polynomial(self.dealer, self.endings)
        self.book = Book(self._polynomial, self._kind_rows(), pairs, self._guides, facts)
        self._pays: dict[Measure, Pays] = {}

    @cached_property
    def paid_alike(self) -> list[int]:
        """For each kind, the first that wins the same against every ending."""
        firsts: dict[tuple[float, ...], int] = {}
        nets = (tuple(outcome.net for outcome in kind.outcomes) for kind in self.kinds)
        return [firsts.setdefault(each, number) for number, each in enumerate(nets)]

    def pays(self, measure: Measure = net_win) -> Pays:
        if measure not in self._pays:
            dealer = self._polynomial if measure is net_win else None
            self._pays[measure] = compile_pays(self.book, self.kinds, self.endings, measure, dealer)
        return self._pays[measure]

    def _kind_rows(self) -> list[dict[str, object]]:
        stakes = {kind.hand.stake for kind in self.kinds}
        layers = sorted(stakes, key=lambda stake: (stake.doubles, stake.free))
        return [
            {
                "allowed": allowed,
                "layer": layers.index(kind.hand.stake),
                "after": kind.after or _NO_LINKS,
                "bust": kind.bust,
                "doubled": kind.doubled,
                "rescued": kind.rescued,
                "surrendered": kind.surrendered or _NO_LINKS,
            }
            for kind, allowed in zip(self.kinds, self.allowed, strict=True)
        ]

    def _pair(self, pair: Value) -> dict[str, object]:
        halves = [
            {"kind": half, "guide": self._guide(half)} for half in self.kinds.halves.get(pair, ())
        ]
        kept, added = halves or [{"kind": 0, "guide": 0}] * 2
        return {"most_hands": rulebook.hand_limit(self.rules, pair), "kept": kept, "added": added}

    def _guide(self, half: int) -> int:
        """The dealt hands serve, where the half is played and paid as they are."""
        kinds, hand = self.kinds, self.kinds[half].hand
        if hand.source is Source.SPLIT_ACES:
            root, dealt, card = half, kinds[kinds.dealt].after[Value.ACE - 1], Value.ACE - 1
        else:
            root, dealt, card = kinds.split_roots[hand.stake], kinds.dealt, None
        if root not in self._guide_of:
            self._guide_of[root] = 0
            if not self._alike(root, dealt, set()):
                self._guide_of[root] = len(self._guides)
                self._guides.append((root, card))
        return self._guide_of[root]

    def _alike(self, first: int, second: int, met: set[tuple[int, int]]) -> bool:
        met.add((first, second))
        one, other = self.kinds[first], self.kinds[second]
        plays = [move for move in one.moves if move in PLAYS]
        if self.allowed[first][: len(PLAYS)] != self.allowed[second][: len(PLAYS)]:
            return False
        if one.hand.stake != other.hand.stake or other.suited:
            return False
        # No choice leads to a hand of two cards, so what it is paid can only decide its own.
        if one.outcomes != other.outcomes and (len(one.hand.cards) > 2 or len(plays) > 1):
            return False
        links = list(zip(one.after, other.after, strict=True))
        if Action.DOUBLE in plays:
            links.append((one.doubled, other.doubled))
        if Action.RESCUE in plays:
            links.append((one.rescued, other.rescued))
        return all(self._alike(*link, met) for link in links if link not in met)


def _allowed(rules: Rules, kinds: Kinds) -> list[list[int]]:
    forbidden = {up: rulebook.forbidden_against(rules, up) for up in Value}
    open_ups = [sum(1 << (up - 1) for up in Value if move not in forbidden[up]) for move in MOVES]

    @cache
    def ups(moves: tuple[Action, ...]) -> list[int]:
        return [each if move in moves else 0 for move, each in zip(MOVES, open_ups, strict=True)]

    return [ups(kind.moves if kind.outcomes else (Action.HIT,)) for kind in kinds]


@lru_cache(maxsize=64)
def compiled(rules: Rules) -> CompiledRules:
    return CompiledRules(rules)

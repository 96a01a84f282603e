"""The rulebook and the chart as the simulator's tables, which simulator.pxd describes."""

import math
from bisect import bisect_right
from collections.abc import Sequence
from dataclasses import dataclass
from fractions import Fraction
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from upcard.blackjack.compiled.book import MOVES, CompiledRules, compiled, ups_where
from upcard.blackjack.compiled.suits import chance_of_suit
from upcard.blackjack.rules import rulebook
from upcard.blackjack.rules.hands import Action, Ending, Outcome, Result
from upcard.blackjack.strategy.plays import PREFERENCE, Strategy
from upcard.blackjack.strategy.rows import chart_shape
from upcard.cards import Rank, Value
from upcard.counting._kernel.simulator import Phase
from upcard.counting.game import CountedGame

Numbers = NDArray[np.int64]

_STATE = np.uint16
_UPS = np.arange(len(Value))


class Player(NamedTuple):
    decision: bytes
    steps: bytes
    resplits: bytes


@dataclass(frozen=True, slots=True, kw_only=True)
class Steps:
    cards: bytes
    game: dict[str, object]
    others: Player
    last_seat: Player
    chart_at: bytes
    decisions: bytes
    resplits: bytes
    dealer_steps: bytes
    ending: bytes
    score: bytes
    contests: bytes
    surrendered: bytes
    suited: list[dict[str, float]]
    spots_at: bytes
    layer_at: bytes
    # The net win for which each result stands.
    nets: tuple[float, ...]


def compile_steps(
    counted: CountedGame,
    seats: int,
    chart: Strategy,
    charts: Sequence[Strategy],
    at: Sequence[int],
    spots_at: Sequence[int],
    cuts: Sequence[int],
) -> Steps:
    """The others play `chart`. At each count, the last seat plays the one of `charts` in `at`.

    Each of `cuts` ends a layer of the tallies.
    """
    rules, shoe = counted.rules, counted.shoe
    game = compiled(rules)
    kinds = game.kinds
    after = np.array([kind.after or (0,) * len(Value) for kind in kinds])
    dealt = after[after[kinds.dealt]]
    own, *by_count = (_decide(game, each, dealt) for each in (chart, *charts))
    decisions, resplits = map(np.array, zip(*by_count, strict=True))
    asking = Phase.ASKING * len(kinds) + np.arange(len(kinds))
    varies = (decisions != decisions[0]).any(axis=0)

    dealer_after = np.array(game.dealer.after)
    draws = np.array([ending is None for ending in game.dealer.endings])
    dealer_next = np.arange(len(draws)) + Phase.DRAWING * len(draws) * draws
    dealer_dealt = dealer_after[dealer_after[0]]
    scores = _Scores(game, max(spots_at))
    return Steps(
        cards=_cards_in_order(counted),
        game={
            "seats": seats,
            "cut": counted.cut,
            "kinds": len(kinds),
            "dealt": dealt.tolist(),
            "pair": [_pair(game, after, pair) for pair in Value],
            "dealer_kinds": len(draws),
            "dealer_dealt": [dealer_dealt.tolist(), dealer_next[dealer_dealt].tolist()],
            "endings": len(Ending),
            "blackjack": list(Ending).index(Ending.BLACKJACK),
            "peeked": game.peeked,
            "ignores_play": game.ignores_play,
            "even": scores.even,
            "results": len(scores.nets),
            "insurable": ups_where(rulebook.offers_insurance),
            "insurance_won": scores.insurance_won,
            "insurance_lost": scores.insurance_lost,
        },
        others=_player(after, *own),
        last_seat=_player(after, np.where(varies, asking, decisions[0]), resplits[0]),
        chart_at=bytes(at),
        decisions=decisions.astype(_STATE).tobytes(),
        resplits=resplits.astype(np.uint8).tobytes(),
        dealer_steps=_steps(dealer_after, dealer_next).astype(_STATE).tobytes(),
        # A dealer who need not draw might as well bust.
        ending=bytes(list(Ending).index(ending or Ending.BUST) for ending in game.dealer.endings),
        score=scores.by_kind.astype(np.int32).tobytes(),
        contests=bytes(
            bool(kind.outcomes) and rulebook.waits_for_dealer(rules, kind.hand) for kind in kinds
        ),
        surrendered=bytes(
            any(outcome.result is Result.SURRENDER for outcome in kind.outcomes) for kind in kinds
        ),
        suited=[
            {
                "kind": number,
                "other": other,
                "chance": chance_of_suit(shoe.origin, kind.hand.cards, suit),
            }
            for number, kind in enumerate(kinds)
            for suit, other in kind.suited.items()
        ],
        spots_at=bytes(spots_at),
        layer_at=bytes(bisect_right(cuts, depth) for depth in range(shoe.size + 1)),
        nets=tuple(scores.nets),
    )


def _cards_in_order(counted: CountedGame) -> bytes:
    """Suit after suit. The order is part of what a seed means."""
    pack = rulebook.full_pack(counted.rules, counted.decks)
    return bytes(rank.points - 1 for rank in Rank if pack.count(rank)) * max(pack.counts)


def _pair(game: CompiledRules, after: Numbers, pair: Value) -> dict[str, object]:
    kept, added = (after[half].tolist() for half in game.kinds.halves.get(pair, (0, 0)))
    return {"most_hands": rulebook.hand_limit(game.rules, pair), "kept": kept, "added": added}


def _decide(game: CompiledRules, chart: Strategy, dealt: Numbers) -> tuple[Numbers, Numbers]:
    """By up card: the state that each kind takes, and whether each pair splits again."""
    kinds, shape = game.kinds, chart_shape(game.rules)
    wanted = np.frombuffer(chart.for_kernel(shape), np.uint16).reshape(-1, len(MOVES))
    masks = wanted[list(shape.line_of)] & game.allowed
    takes = {move: masks[:, place] >> _UPS[:, None] & 1 for place, move in enumerate(MOVES)}
    numbers = np.arange(len(kinds))
    states = {
        Action.SURRENDER: np.array([kind.surrendered or (0,) * len(Value) for kind in kinds]).T,
        Action.SPLIT: Phase.SPLITTING * len(kinds) + numbers,
        Action.DOUBLE: Phase.DRAWING * len(kinds) + np.array([kind.doubled for kind in kinds]),
        Action.RESCUE: np.array([kind.rescued for kind in kinds]),
        Action.HIT: Phase.DRAWING * len(kinds) + numbers,
    }
    order = (*PREFERENCE, Action.HIT)
    decision = np.select([takes[move] == 1 for move in order], [states[m] for m in order], numbers)
    return decision, takes[Action.SPLIT][:, dealt.diagonal()]


def _player(after: Numbers, decision: Numbers, resplits: Numbers) -> Player:
    steps = np.array([_steps(after, against) for against in decision], _STATE)
    return Player(
        decision.astype(_STATE).tobytes(), steps.tobytes(), resplits.astype(np.uint8).tobytes()
    )


def _steps(after: Numbers, decision: Numbers) -> Numbers:
    staying = np.arange(Phase.DRAWING * len(after)).repeat(len(Value)).reshape(-1, len(Value))
    return np.concatenate([staying, decision[after]])


class _Scores:
    """Net wins as whole numbers that can be added up, and what each sum stands for.

    A blackjack's payout may be any number. So each such payout scores more than all the lesser
    scores can span, and a sum tells how many spots won it.
    """

    def __init__(self, game: CompiledRules, spots: int) -> None:
        outcomes = [kind.outcomes or game.kinds[kind.bust].outcomes for kind in game.kinds]
        distinct = {each for row in set(outcomes) for each in row}
        payouts = sorted({each.net for each in distinct if each.result is Result.BLACKJACK})
        others = {each.net for each in distinct if each.result is not Result.BLACKJACK}
        stake = rulebook.INSURANCE_STAKE
        unit = math.lcm(
            *(Fraction(net).limit_denominator().denominator for net in (*others, stake))
        )
        self.insurance_won = round(stake * rulebook.INSURANCE_PAYS * unit)
        self.insurance_lost = -round(stake * unit)
        most = round(max(map(abs, others)) * unit) * game.rules.max_hands
        self.even = spots * (most + self.insurance_won)
        self.nets = [score / unit for score in range(-self.even, self.even + 1)]
        scores = {each: round(each.net * unit) for each in distinct}
        for payout in payouts:
            scores[Outcome(Result.BLACKJACK, payout)] = len(self.nets)
            wins = range(spots + 1)
            self.nets = [round(won * payout + net, 14) for won in wins for net in self.nets]
        self.by_kind = np.array([[scores[each] for each in row] for row in outcomes])

"""One seeded shoe after another, and what has been won from them."""

import random
from dataclasses import replace
from typing import NamedTuple

from upcard.blackjack.rules.game import Game
from upcard.blackjack.table.offers import Chosen
from upcard.counting.limits import LARGEST_SEED
from upcard.practice.dealing import Dealer

_EASY_SEEDS = 1_000_000


class Conditions(NamedTuple):
    """No shoe outlasts a change in these."""

    game: Game
    others: int
    penetration: float


class Shoes:
    """Each shuffle takes the next seed, so that any one shoe can be dealt again."""

    def __init__(self, conditions: Conditions) -> None:
        self.rounds = 0
        self.won = 0.0
        self.start(conditions)

    def start(self, conditions: Conditions, seed: int | None = None) -> None:
        seed = random.randrange(_EASY_SEEDS) if seed is None else seed
        game, others, penetration = conditions
        self.dealer = Dealer(game, seed, others=others, penetration=penetration)
        self.conditions, self.seed = conditions, seed

    @property
    def result(self) -> float | None:
        """Of the round on the felt, in dollars, once it is over."""
        sitting = self.dealer.sitting
        if self.dealer.offer or sitting.net is None:
            return None
        return (sitting.net + (sitting.insurance_net or 0)) * sitting.table.bet

    def deal(self, bet: float) -> None:
        if self.dealer.shuffles_next:
            log = self.dealer.sitting.next_round().log
            self.start(self.conditions, (self.seed + 1) % (LARGEST_SEED + 1))
            self.dealer.sitting = replace(self.dealer.sitting, log=log)
        self.rounds += 1
        self.dealer.deal(bet)
        self.won += self.result or 0

    def choose(self, chosen: Chosen) -> None:
        self.dealer.choose(chosen)
        self.won += self.result or 0

from collections.abc import Sequence

from upcard.blackjack._kernel.terms import Dealer

class Folding:
    def __init__(self, dealer: Dealer, weights: Sequence[float]) -> None: ...

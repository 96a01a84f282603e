"""What each kind of hand scores by standing, as weights on the parts of the dealer's polynomial."""

from collections.abc import Callable, Sequence
from functools import cache, lru_cache

from upcard.blackjack._kernel.book import Book, Pays
from upcard.blackjack._kernel.folding import Folding
from upcard.blackjack._kernel.terms import Dealer
from upcard.blackjack.compiled.kinds import PLACE_OF, Kinds
from upcard.blackjack.rules.hands import Ending, Outcome

Measure = Callable[[Outcome], float]
Shape = tuple[float, ...]


def compile_pays(
    book: Book, kinds: Kinds, endings: Sequence[Ending], measure: Measure, dealer: Dealer | None
) -> Pays:
    """`endings` are those that have a part of the polynomial. Give the `dealer` to fold it for each
    shape, which pays only for a measure that is much used."""
    shapes: dict[Shape, int] = {}
    # Only kinds of one total can hold the same cards, so only their shapes need separate slots.
    slots: dict[int, dict[int, int]] = {}

    @cache
    def pay(
        outcomes: tuple[Outcome, ...], bust: Outcome, total: int
    ) -> tuple[float, float, int | None, int, float, float, float]:
        scores = [float(measure(outcome)) for outcome in outcomes] or [0.0] * len(Ending)
        against_bust, against_blackjack = (
            scores[PLACE_OF[ending]] for ending in (Ending.BUST, Ending.BLACKJACK)
        )
        # The kernel adds what a blackjack scores, so here it is as if the hand had bust.
        weights = [against_bust - measure(bust)] + [
            against_bust - (measure(bust) if each is Ending.BLACKJACK else scores[PLACE_OF[each]])
            for each in endings
        ]
        shape, slot, scale = None, 0, 0.0
        if any(
            scores[PLACE_OF[each]] != against_bust for each in endings if each != Ending.BLACKJACK
        ):
            scale = next(filter(None, reversed(weights)))
            shape = shapes.setdefault(tuple(weight / scale for weight in weights), len(shapes))
            taken = slots.setdefault(total, {})
            slot = taken.setdefault(shape, len(taken))
        return against_bust, against_blackjack, shape, slot, scale, min(scores), max(scores)

    pays = [
        pay(kind.outcomes, kinds[kind.bust].outcome(Ending.BUST), kind.hand.total) for kind in kinds
    ]
    return Pays(
        book, [(shape, _folding(dealer, shape) if dealer else None) for shape in shapes], pays
    )


_folding = lru_cache(maxsize=64)(Folding)

"""A log's review as plain figures, for scripts and exports."""

from collections.abc import Sequence
from dataclasses import dataclass

from upcard.blackjack.table.offers import Chosen
from upcard.blackjack.table.review import RoundReview, account


@dataclass(frozen=True, slots=True, kw_only=True)
class Decision:
    # From 1.
    round: int
    # By value, in the order dealt, as in "T,6".
    hand: str
    up: str
    played: Chosen
    # None where the cards could have run out. The cost is in units of the first bet.
    best: Chosen | None
    cost: float | None


@dataclass(frozen=True, slots=True, kw_only=True)
class ReviewedRound:
    """`edge`, `net` and `luck` are in units of `bet`, and None where they are not known."""

    round: int
    edge: float | None
    bet: float
    net: float | None
    luck: float | None


@dataclass(frozen=True, slots=True, kw_only=True)
class LogReview:
    decisions: list[Decision]
    # Of them all, each in units of its first bet.
    cost: float
    rounds: list[ReviewedRound]
    # In the bets' money, over the rounds whose luck is known: result = edge - errors + luck.
    result: float
    edge: float
    errors: float
    luck: float


def decisions_of(review: RoundReview, number: int) -> list[Decision]:
    return [
        Decision(
            round=number,
            hand=",".join(
                card.points.symbol for card in sitting.table.hands[sitting.active or 0].cards
            ),
            up=sitting.table.dealer[0].points.symbol,
            played=played,
            best=best,
            cost=cost,
        )
        for _, sitting, played, best, cost in review.decisions
    ]


def summed_up(reviews: Sequence[RoundReview]) -> LogReview:
    numbered, total = list(enumerate(reviews, 1)), account(reviews)
    return LogReview(
        decisions=[each for number, it in numbered for each in decisions_of(it, number)],
        cost=sum((it.cost for it in reviews), 0.0),
        rounds=[
            ReviewedRound(
                round=number, edge=it.edge, bet=it.played.table.bet, net=it.net, luck=it.luck
            )
            for number, it in numbered
        ],
        result=total.result,
        edge=total.edge,
        errors=total.errors,
        luck=total.luck,
    )

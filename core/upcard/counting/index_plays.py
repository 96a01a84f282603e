"""Indices as they are shown. It imports no NumPy."""

from collections.abc import Iterable
from dataclasses import dataclass

from upcard.blackjack.rules import Rules
from upcard.blackjack.strategy.plays import Strategy
from upcard.blackjack.strategy.rows import Section
from upcard.cards import Value
from upcard.counting.deviations import INDEXED, Decision, Index, IndexSet

INSURE = "insure"
ANY_HAND = "any"


@dataclass(frozen=True, slots=True, kw_only=True)
class IndexPlay:
    """Take `action` at or above `count` and not below it; or the reverse, if not `at_or_above`."""

    # As in "16", "soft 18", "T,T", "14 (up to 3 cards)" or "14 (4+ cards)"; "any" for insurance.
    hand: str
    up: str
    # "stand", "double", "split", "surrender" or "insure".
    action: str
    count: int
    at_or_above: bool
    # Estimates of what it adds to the win, in units a round: spreading 1 to 8, and betting flat.
    worth: float = 0.0
    flat_worth: float = 0.0
    # The actions that, where they are called for, are taken ahead of this one.
    comes_first: tuple[str, ...] = ()


def index_plays(
    chosen: IndexSet, chart: Strategy, rules: Rules, shown: Iterable[Index] | None = None
) -> list[IndexPlay]:
    """The set's indices, or else those `shown`, for a counter who plays this set and chart."""
    indexed = {decision for each in chosen.by_cell(chart).values() for decision, _ in each}

    def is_made(decision: Decision) -> bool:
        charted = decision.action in chart.plays[decision.row, decision.up].actions
        return (charted or decision in indexed) and decision.is_open(rules)

    def play(index: Index) -> IndexPlay:
        decision, at, at_or_above = index
        if decision is None:
            return insurance_play(index)
        earlier = INDEXED[: INDEXED.index(decision.action)]
        return IndexPlay(
            hand=_hand_name(decision, decision.limit(chart)),
            up=decision.up.symbol,
            action=decision.action.value,
            count=at,
            at_or_above=at_or_above,
            comes_first=tuple(it.value for it in earlier if is_made(decision._replace(action=it))),
        )

    return [play(index) for index in (chosen.indices if shown is None else shown)]


def insurance_play(index: Index) -> IndexPlay:
    up = Value.ACE.symbol
    return IndexPlay(
        hand=ANY_HAND, up=up, action=INSURE, count=index.at, at_or_above=index.at_or_above
    )


def _hand_name(decision: Decision, limit: int | None) -> str:
    row = decision.row
    name = row.title if row.section is Section.SOFT else row.name
    if decision.longer:
        return f"{name} ({limit}+ cards)" if limit else f"{name} (more cards)"
    if not limit or row.section is Section.PAIRS:
        return name
    return f"{name} ({'up to ' if limit > 3 else ''}{limit - 1} cards)"

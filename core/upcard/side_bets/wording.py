"""Side bets in words, for the window, the command and the exports."""

from collections.abc import Iterable

from upcard.cards import Card, Rank, Value
from upcard.counting.wording import count_text, estimate_text
from upcard.figures import dollars, fixed, percent
from upcard.side_bets.bets import Condition, Range, Slot, Test
from upcard.side_bets.counting import LEAST_WIN, Beaten, Chosen, SideBetCount, is_clear
from upcard.side_bets.limits import FEWEST_JUDGED
from upcard.side_bets.odds import LineOdds
from upcard.side_bets.tens import AnyTens

_CARDS = {
    Slot.P1: "your first card",
    Slot.P2: "your second card",
    Slot.P3: "your third card",
    Slot.D1: "the up card",
    Slot.D2: "the dealer's second card",
    Slot.D3: "the dealer's third card",
    Slot.DEALER: "the dealer's finished hand",
}
_GROUPS = {
    frozenset([Slot.P1, Slot.P2]): "your two cards",
    frozenset([Slot.P1, Slot.P2, Slot.P3]): "your first three cards",
    frozenset([Slot.P1, Slot.P2, Slot.D1]): "your two cards and the up card",
    frozenset([Slot.D1, Slot.D2]): "the dealer's first two cards",
    frozenset([Slot.D1, Slot.D2, Slot.D3]): "the dealer's first three cards",
}
_TENS = {Card(rank) for rank in Rank if rank.points is Value.TEN}
_NO_WINS = {0.0: "push", -1.0: "loses"}
_VERDICTS = {
    Beaten.BY_THE_COUNT: "Counting beats this bet",
    Beaten.BY_RANKS: "No simple count beats this bet: it takes knowing every rank that is left",
    Beaten.BY_SUITS: "This bet cannot be beaten by ranks alone: it takes knowing the suits",
    Beaten.NEVER: "This bet cannot be beaten by ranks alone, and suits add too little",
}
_WAYS = {
    "by_count": "With the count",
    "knowing_ranks": "Knowing every rank",
    "knowing_cards": "Knowing every card",
}


def pay_text(pays: float) -> str:
    return _NO_WINS.get(pays) or f"{pays:,.10g} to 1"


def chance_text(chance: float) -> str:
    """With at least four figures, however rare."""
    places = next((it for it in range(4, 14) if chance * 10**it >= 10), 4)
    return percent(chance, places)


def one_in(chance: float) -> str:
    if not chance:
        return "never"
    times = 1 / chance
    return f"1 in {fixed(times, 1) if times < 100 else f'{round(times):,}'}"


def line_warnings(lines: Iterable[LineOdds]) -> list[str]:
    return [
        f'"{line.name}" cannot pay with the cards in this shoe.'
        if line.can_pay
        else f'"{line.name}" can never pay: no cards meet it that a line above does not take.'
        for line in lines
        if not line.chance
    ]


def tens_warning(name: str, other: AnyTens | None, *, minus: str = "-") -> str:
    if other is None:
        return ""
    return (
        f"If {other.typed.symbol} stood for any ten-valued card, {name} is "
        f"{percent(other.edge, 2, signed=True, minus=minus)}. Enter 10, J, Q and K as themselves."
    )


def condition_text(when: Condition) -> str:
    """As in "Your two cards: the same rank and suit"."""
    text = "; or ".join("; and ".join(map(_test_text, tests)) for tests in when)
    return text[0].upper() + text[1:]


def ways(count: SideBetCount) -> dict[str, Chosen]:
    return {title: getattr(count, name) for name, title in _WAYS.items()}


def is_sure(count: SideBetCount) -> bool:
    return count.samples >= FEWEST_JUDGED and is_clear(count)


def count_verdict(count: SideBetCount, *, finished: bool = True) -> str:
    always_bets = count.beaten is Beaten.BY_THE_COUNT and count.by_count.frequency == 1
    verdict = "This bet wins with no counting" if always_bets else _VERDICTS[count.beaten]
    return verdict if finished and is_sure(count) else f"So far, {verdict[0].lower()}{verdict[1:]}"


def count_advice(count: SideBetCount, *, minus: str = "-") -> str:
    """What to do with the tags, if they are sure to gain anything."""
    if not is_sure(count):
        return "The sample is too small to be sure of that: deal more rounds."
    if count.tags is None:
        return "Every rank has the same effect on it, so there are no tags to count."
    if count.beaten is not Beaten.BY_THE_COUNT or count.bet_from is None:
        return f"With these tags, $100 bets win under {dollars(100 * LEAST_WIN)} in 100 rounds."
    return (
        f"Bet at a true count of {count_text(count.bet_from, minus=minus)} or above. A $100 bet "
        f"then wins about {dollars(round(100 * count.by_count.win))} in 100 rounds dealt."
    )


def chosen_cells(chosen: Chosen, *, minus: str = "-") -> tuple[str, str, str]:
    """How often, the edge then, and the bets won in 100 rounds."""
    if chosen.edge is None:
        return "never", "", "0"
    return (
        estimate_text(chosen.frequency, chosen.frequency_error, percent=True),
        estimate_text(chosen.edge, chosen.edge_error, percent=True, signed=True, minus=minus),
        estimate_text(chosen.win, chosen.win_error, minus=minus),
    )


def _test_text(test: Test) -> str:
    cards = _GROUPS.get(frozenset(test.slots)) or " and ".join(_CARDS[it] for it in test.slots)
    parts = [
        " with ".join(map(_choices, test.are)),
        "in sequence" * test.run,
        f"the same {' and '.join(test.same)}" if test.same else "",
        f"a total of {_range(test.total)}" if test.total else "",
        f"a total of {_range(test.hard)} with aces as 1" if test.hard else "",
        f"{_range(test.count)} cards" if test.count else "",
    ]
    return f"{cards}: {', '.join(filter(None, parts))}"


def _choices(cards: tuple[Card, ...]) -> str:
    return "a ten-valued card" if set(cards) == _TENS else "/".join(card.label for card in cards)


def _range(limits: Range) -> str:
    least, most = limits
    if least is None or most is None:
        return f"{most} or less" if least is None else f"{least} or more"
    return str(least) if least == most else f"{least} to {most}"

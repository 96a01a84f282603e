"""Counts, indices and estimates in words, shared by the window, the commands and the exports."""

import math
from typing import TYPE_CHECKING

from upcard.blackjack.strategy.rows import CHART_ORDER
from upcard.counting.count import CARDS_IN_A_DECK, Count, Estimate, Rounding
from upcard.counting.game import CountedGame
from upcard.counting.habits import ONE_SPOT, Habits, Spots
from upcard.counting.index_plays import INSURE, IndexPlay
from upcard.counting.systems import SYSTEMS
from upcard.figures import fixed

# Its module loads NumPy.
if TYPE_CHECKING:
    from upcard.counting.bankroll import Verdict

OWN_COUNT = "Custom count"

ROUNDINGS = {
    Rounding.FLOOR: "rounded down",
    Rounding.TRUNCATE: "rounded toward zero",
    Rounding.NEAREST: "rounded to the nearest",
}
# Each finishes the phrase "decks left ...".
ESTIMATES = {
    Estimate.EXACT: "to the card",
    Estimate.QUARTER: "to the quarter deck",
    Estimate.HALF: "to the half deck",
    Estimate.DECK: "to the whole deck",
}

_OTHERWISE = {
    "stand": "hit",
    "double": "don't double",
    "split": "don't split",
    "surrender": "play on",
    "insure": "decline",
}
_VERDICTS = {
    "wins": "These bets beat this game.",
    "loses": "This game cannot be beaten with these bets.",
    "too_close": "Too close to call: only more rounds can tell whether these bets win or lose.",
    "sits_out": "These bets sit out every round, so nothing is won or lost.",
}
_PLACES_WITH_NO_ERROR = 2


def count_title(count: Count) -> str:
    """The name of the known system that has these tags, if any has."""
    kind = (count.tags, count.never_divided, count.red_sevens)
    return next((each.title for each in SYSTEMS.values() if each[1:] == kind), OWN_COUNT)


def count_kind(count: Count) -> str:
    """What its bets and indices go by."""
    return "true count" if count.balanced else "running count"


def count_options(game: CountedGame, *, minus: str = "-") -> str:
    """As in "true count rounded down, decks left to the half deck"."""
    count, start = game.count, count_start(game, minus=minus)
    rounding = ROUNDINGS[count.rounding]
    if not count.balanced:
        has_halves = any(tag % 1 for tag in count.tags) and not count.red_sevens
        return f"{start}, {rounding}" if has_halves else start
    decks = "decks" if game.deck.size == CARDS_IN_A_DECK else f"{CARDS_IN_A_DECK}-card decks"
    options = f"true count {rounding}, {decks} left {ESTIMATES[count.estimate]}"
    return f"{options}, {start}" if game.start else options


def count_start(game: CountedGame, *, minus: str = "-") -> str:
    """As in "running count from -20"."""
    return f"running count from {count_text(game.start, minus=minus)}"


def count_text(number: float, *, minus: str = "-") -> str:
    """A count or a tag: "+3", "0", "-1.5"."""
    return fixed(number, 1 if number % 1 else 0, signed=True, minus=minus)


def tags_text(count: Count, *, minus: str = "-") -> str:
    """As in "+1 for 2 3 4 5 6, 0 for 7 8 9, -1 for T A"."""
    cards: dict[float, list[str]] = {tag: [] for tag in sorted(count.tags, reverse=True)}
    for value in CHART_ORDER:
        cards[count.tags[value - 1]].append(value.symbol)
    if count.red_sevens:
        (seven,) = cards.pop(0.5)
        cards[1].append(f"red {seven}")
        cards[0].insert(0, f"black {seven}")
    return ", ".join(f"{count_text(tag, minus=minus)} for {' '.join(cards[tag])}" for tag in cards)


def colourless_title(title: str, count: Count) -> str:
    """The count's name, for where cards have no colours."""
    return f"{title}, each 7 as ½" if count.red_sevens else title


def spots_text(spots: Spots, *, minus: str = "-") -> str:
    """As in "1 spot, 2 from +2"; empty for one spot throughout."""
    (_, first), *later = spots
    changes = (f"{number} from {count_text(count, minus=minus)}" for count, number in later)
    return "" if spots == ONE_SPOT else ", ".join((f"{first} spot{'s' * (first > 1)}", *changes))


def coming_and_going(habits: Habits, *, minus: str = "-") -> list[str]:
    """As in "in at +1" and "out at -2"."""
    counts = {"in": habits.enter_at, "out": habits.leave_at}
    said = [
        f"{way} at {count_text(at, minus=minus)}" for way, at in counts.items() if at is not None
    ]
    return said + ["no mid-shoe entry"] * habits.no_mid_shoe_entry


def habits_text(habits: Habits, *, minus: str = "-") -> str:
    """Empty for the usual ones."""
    parts = (
        spots_text(habits.spots, minus=minus),
        ", ".join(coming_and_going(habits, minus=minus)),
        "an ace side count" * habits.ace_side_count,
    )
    return "; ".join(filter(None, parts))


def ignored_text(count: Count, habits: Habits) -> str:
    """What figures that are not simulated leave out, as a sentence; empty if nothing."""
    ignored = {
        "extra spots": habits.spots != ONE_SPOT,
        "watching and leaving": bool(coming_and_going(habits)),
        "the side count": habits.ace_side_count,
        "colours: each 7 counts ½": count.red_sevens,
    }
    listed = ", ".join(name for name in ignored if ignored[name])
    return f"This ignores {listed}." if listed else ""


def penetration_text(penetration: float) -> str:
    return f"{penetration * 100:.4g}% dealt" if penetration else "shuffled after every round"


def index_play(play: IndexPlay) -> str:
    """As in "Stand 16 v T"."""
    if play.action == INSURE:
        return "Insure"
    return f"{play.action.capitalize()} {play.hand} v {play.up}"


def index_when(play: IndexPlay, *, minus: str = "-") -> str:
    """As in "at 0 or above", or "below +2"."""
    count = count_text(play.count, minus=minus)
    return f"at {count} or above" if play.at_or_above else f"below {count}"


def index_otherwise(play: IndexPlay) -> str:
    """What is done on the other side of the index."""
    return _OTHERWISE[play.action]


def index_after(play: IndexPlay) -> str:
    """As in "surrender comes first"; empty if nothing does."""
    return f"{' or '.join(play.comes_first)} comes first" if play.comes_first else ""


def index_text(play: IndexPlay, *, otherwise: bool = False, minus: str = "-") -> str:
    """As in "Stand 16 v T at 0 or above; otherwise hit (surrender comes first)"."""
    text = f"{index_play(play)} {index_when(play, minus=minus)}"
    if otherwise:
        text += f"; otherwise {index_otherwise(play)}"
    return f"{text} ({index_after(play)})" if play.comes_first else text


def verdict_text(verdict: "Verdict") -> str:
    return _VERDICTS[verdict]


def estimate_parts(
    value: float,
    error: float | None,
    *,
    percent: bool = False,
    signed: bool = False,
    minus: str = "-",
) -> tuple[str, str]:
    """The figure and its error, both ending at the error's first digit (its second, after a 1).

    An error that is not yet known is "?".
    """
    scale, unit = (100, "%") if percent else (1, "")
    places = -math.floor(math.log10(error * scale / 2)) if error else _PLACES_WITH_NO_ERROR

    def shown(number: float, signed: bool) -> str:
        step = 10 ** max(-places, 0)
        steps = fixed(number * scale / step, max(places, 0), signed=signed, minus=minus)
        whole, point, decimals = steps.partition(".")
        digits = whole.lstrip("+" + minus)
        return f"{whole.removesuffix(digits)}{int(digits) * step:,}{point}{decimals}{unit}"

    return shown(value, signed), "?" if error is None else shown(error, False)


def estimate_text(
    value: float,
    error: float | None,
    *,
    percent: bool = False,
    signed: bool = False,
    minus: str = "-",
) -> str:
    """As in "-0.43% ± 0.04%"."""
    return " ± ".join(estimate_parts(value, error, percent=percent, signed=signed, minus=minus))

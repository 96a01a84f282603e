"""The counting commands' tags, sums and bets, as people type them."""

import re
from collections.abc import Sequence
from statistics import correlation
from typing import Any

from upcard.cards import Rank, Value
from upcard.checks import real_number, whole_number
from upcard.cli.output import note
from upcard.counting.count import Count
from upcard.counting.habits import Spots, checked_minutes, checked_spots
from upcard.counting.limits import LONGEST_TRIP, MOST_INDICES, SHORTEST_TRIP
from upcard.counting.ramp import LARGEST_SPREAD, Ramp, checked_risk
from upcard.counting.systems import SYSTEMS
from upcard.errors import InputError
from upcard.notation import described
from upcard.numbers import money, number, share, spread
from upcard.readers.card_names import is_named, listed_by_card

_DASHES = str.maketrans("−–", "--")
_BEFORE_A_STEP = re.compile(r"[,;\s](?=[+-]?\d+\s*[:=])")
_LIKE_A_BETTING_COUNT = 0.7


def parse_penetration(text: str) -> float:
    return share(text, "--penetration")


def parse_tags(text: str) -> str | tuple[float, ...]:
    """A system's name, or ten tags."""
    words = listed_by_card(text, "tags")
    if not is_named(text) and (not words or words[0][0].isalpha()):
        Count(text)
        return text
    given = [number(word) for word in words]
    if is_named(text):
        if len(set(given[Value.TEN - 1 :])) > 1:
            raise InputError("10, J, Q and K must have the same tag")
        return Count(given[: len(Value)]).tags
    tags = Count(given).tags
    # Other tools list the tags from 2 to the ace.
    turned = (tags[-1], *tags[:-1])
    is_known = any(system.tags == turned for system in SYSTEMS.values())
    if is_known or _likeness(turned) > max(_likeness(tags), _LIKE_A_BETTING_COUNT):
        note(
            f"--count: tags run from the ace to the tens, so the ace has {tags[0]:g} and the nine "
            f"{tags[8]:g}; for another order, name them, as in 2=1,...,T=-1,A=-1"
        )
    return tags


def parse_indices(text: str) -> int | str:
    """A number of them, or else the name of a set or of its file."""
    named = {"none": 0, "all": MOST_INDICES}.get(text.strip().lower(), number(text))
    if isinstance(named, str):
        return text
    return whole_number(named, "--indices, unless it is all,", 0, MOST_INDICES)


def parse_spread(text: str) -> int:
    return whole_number(spread(text, LARGEST_SPREAD), "--spread", 1, LARGEST_SPREAD)


def parse_sum(text: str, flag: str, lowest: float, highest: float) -> float:
    return real_number(money(text), flag, lowest, highest)


def parse_risk(text: str) -> float:
    return checked_risk(share(text, "--risk", "0.05, 5% or 1/20"))


def parse_minutes(text: str) -> float:
    return checked_minutes(number(text))


def parse_hours(text: str) -> float:
    return real_number(number(text), "--trip-hours", SHORTEST_TRIP, LONGEST_TRIP)


def parse_bets(text: str) -> dict[int, float]:
    """As "1:10,2:50,4:100"."""
    steps = _by_count(text, "--bets", "COUNT:BET pairs, such as 1:10,2:50,4:100", "bets")
    return dict(Ramp.of({count: money(bet) for count, bet in steps.items()}).steps)


def parse_spots(text: str) -> Spots:
    """As "2", or "0:1,2:2"."""
    if not isinstance(number(text), str):
        return checked_spots(number(text))
    steps = _by_count(text, "--spots", "a number, or COUNT:N pairs such as 0:1,2:2", "numbers")
    return checked_spots({count: number(spots) for count, spots in steps.items()})


def _by_count(text: str, flag: str, form: str, things: str) -> dict[Any, str]:
    found: dict[Any, str] = {}
    steps = (
        step.strip(",; ") for step in _BEFORE_A_STEP.split(text.translate(_DASHES).strip("{}"))
    )
    for step in [step for step in steps if step] or [text]:
        count, *given = re.split("[:=]", step)
        if len(given) != 1:
            raise InputError(f"{flag} must be {form}, not {described(step)}")
        if number(count) in found:
            raise InputError(f"{flag} has two {things} for the count {described(number(count))}")
        found[number(count)] = given[0]
    return found


def _likeness(tags: Sequence[float]) -> float:
    """To Halves, which follows the cards' effects most closely. Either sign will do."""
    by_rank = ([each[rank.points - 1] for rank in Rank] for each in (tags, SYSTEMS["halves"].tags))
    return abs(correlation(*by_rank))

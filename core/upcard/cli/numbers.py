"""The counting commands' tags, sums and bets, as people type them."""

import re
from collections.abc import Sequence
from statistics import correlation
from typing import Any

from upcard.cards import Rank, Value
from upcard.checks import real_number, whole_number
from upcard.cli.output import note
from upcard.counting.count import Count
from upcard.counting.limits import MOST_INDICES
from upcard.counting.ramp import LARGEST_SPREAD, Ramp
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
    if _likeness((tags[-1], *tags[:-1])) > max(_likeness(tags), _LIKE_A_BETTING_COUNT):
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


def parse_bets(text: str) -> dict[int, float]:
    """As "1:10,2:50,4:100"."""
    bets: dict[Any, Any] = {}
    steps = (
        step.strip(",; ") for step in _BEFORE_A_STEP.split(text.translate(_DASHES).strip("{}"))
    )
    for step in [step for step in steps if step] or [text]:
        count, *bet = re.split("[:=]", step)
        if len(bet) != 1:
            raise InputError(
                f"--bets must be COUNT:BET pairs, such as 1:10,2:50,4:100, not {described(step)}"
            )
        if number(count) in bets:
            raise InputError(f"--bets has two bets for the count {described(number(count))}")
        bets[number(count)] = money(bet[0])
    return dict(Ramp.of(bets).steps)


def _likeness(tags: Sequence[float]) -> float:
    """To Halves, which follows the cards' effects most closely. Either sign will do."""
    by_rank = ([each[rank.points - 1] for rank in Rank] for each in (tags, SYSTEMS["halves"].tags))
    return abs(correlation(*by_rank))

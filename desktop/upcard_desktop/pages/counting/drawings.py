"""Each result as a plot."""

from collections.abc import Sequence
from functools import lru_cache
from itertools import pairwise

from upcard.counting.bankroll import BetAnalysis
from upcard.counting.ruin import chance_above, percentile
from upcard.counting.sampling import SampledShoe
from upcard.counting.tally import AtCount, NetWin, Simulation
from upcard.figures import fixed, percent
from upcard_desktop.pages.counting.figures import (
    count_text,
    estimate,
    pooled_count,
    rough_money,
    short_money,
)
from upcard_desktop.widgets.figures import MINUS, signed_percent
from upcard_desktop.widgets.plot import Axis, Band, Bars, Dots, Drawing, Line, Reading

# Every shoe is a dot and a reading, so more would slow the window.
MOST_DOTS = 2000
# Rarer counts are mostly noise, and would crowd out the rest. The exports have them all.
_RAREST_COUNT = 0.001
_RAREST_NET_WIN = 0.00001
_FEWEST_COUNTS = 9
_BAR_WIDTH = 0.8
_TIMES = 50
_SHARES = (0.05, 0.25, 0.5, 0.75, 0.95)
_MARGIN = 0.06


def common_counts(simulation: Simulation) -> list[AtCount]:
    return [each for each in simulation.by_count if each.frequency >= _RAREST_COUNT]


def edge_by_count(counts: Sequence[AtCount], kind: str) -> Drawing:
    def bars(side: list[AtCount], color: str) -> Bars:
        x, y = [each.count for each in side], [each.ev for each in side]
        return Bars(x, y, [each.ev_error or 0 for each in side], _BAR_WIDTH, color)

    reach = [each.ev + side * (each.ev_error or 0) for each in counts for side in (-1, 1)]
    return Drawing(
        _count_axis(kind, [each.count for each in counts]),
        Axis("Your edge", *_span([0, *reach]), _signed_percent_tick),
        [
            bars([each for each in counts if each.ev > 0], "good"),
            bars([each for each in counts if each.ev <= 0], "bad"),
        ],
        [
            Reading(
                each.count,
                each.ev,
                f"At {pooled_count(each.count)}: "
                + estimate(each.ev, each.ev_error, percent=True, signed=True),
            )
            for each in counts
        ],
    )


def frequency_by_count(counts: Sequence[AtCount], kind: str) -> Drawing:
    x, y = [each.count for each in counts], [each.frequency for each in counts]
    return Drawing(
        _count_axis(kind, x),
        Axis("Share of rounds", *_span([0, *y]), _percent_tick),
        [Bars(x, y, [each.frequency_error or 0 for each in counts], _BAR_WIDTH)],
        [
            Reading(each.count, each.frequency, f"At {pooled_count(each.count)}: {_share_of(each)}")
            for each in counts
        ],
    )


def _share_of(at: AtCount) -> str:
    if at.frequency == 1:
        return "100%"
    return estimate(at.frequency, at.frequency_error, percent=True)


def net_wins(simulation: Simulation) -> Drawing:
    wins = [each for each in simulation.net_wins if each.chance >= _RAREST_NET_WIN]
    nets = [each.net for each in wins]
    width = _BAR_WIDTH * min((high - low for low, high in pairwise(nets)), default=1)

    def bars(side: list[NetWin], color: str) -> Bars:
        x, y = [each.net for each in side], [each.chance for each in side]
        return Bars(x, y, [each.chance_error for each in side], width, color)

    return Drawing(
        Axis("Net win, in bets", nets[0] - 0.5, nets[-1] + 0.5, count_text, 1),
        Axis("Share of rounds", *_span([0, *(each.chance for each in wins)]), _percent_tick),
        [
            bars([each for each in wins if each.net < 0], "bad"),
            bars([each for each in wins if each.net == 0], "bar"),
            bars([each for each in wins if each.net > 0], "good"),
        ],
        [
            Reading(
                each.net,
                each.chance,
                f"Net {each.net:+g}: ".replace("-", MINUS).replace("+0:", "0:")
                + estimate(each.chance, each.chance_error, percent=True),
            )
            for each in wins
        ],
    )


def ruined_after(bets: BetAnalysis, bankroll: float, hours: float) -> str:
    ruined = 1 - chance_above(0, bankroll, bets.win_per_hour, bets.sd_per_hour**2, hours)
    return "under 1%" if ruined < 0.01 else "over 99%" if ruined > 0.99 else percent(ruined, 0)


def bankroll_range(bets: BetAnalysis, bankroll: float, hours: int) -> Drawing:
    walk = bankroll, bets.win_per_hour, bets.sd_per_hour**2
    # Closer together at first, where the range opens fastest.
    times = sorted(
        {hours * step // _TIMES / part for step in range(_TIMES + 1) for part in (1, 10)}
    )
    lowest, low, middle, high, highest = (
        [percentile(share, *walk, time) if time else bankroll for time in times]
        for share in _SHARES
    )
    readings = []
    for time, *sums in zip(times, middle, lowest, highest, strict=True):
        if time and time * _TIMES % hours == 0:
            usual, least, most = (rough_money(it, bets.win_per_hour_error * time) for it in sums)
            ruined = ruined_after(bets, bankroll, time)
            text = (
                f"After {time:,.0f} hours: median {usual}, range {least} to {most}, ruined {ruined}"
            )
            readings.append(Reading(time, sums[0], text))
    return Drawing(
        Axis("Hours played", 0, hours * 1.04, lambda tick: f"{tick:,.0f}"),
        Axis("Bankroll", *_span([0, *highest]), short_money),
        [
            Band(times, lowest, highest),
            Band(times, low, high),
            Line([0, hours], [bankroll] * 2, "muted", dashed=True),
            Line(times, middle),
        ],
        readings,
    )


def exact_edges(shoes: Sequence[SampledShoe], kind: str) -> Drawing:
    shoes = sorted(shoes[:MOST_DOTS], key=lambda shoe: shoe.true_count)
    x, y = [shoe.true_count for shoe in shoes], [shoe.ev for shoe in shoes]
    return Drawing(
        _count_axis(kind, x or [0]),
        Axis("Exact edge of each shoe", *_span([0, *y]), _signed_percent_tick),
        [Dots(x, y)],
        [_shoe_reading(shoe.true_count, sum(shoe.counts), shoe.ev) for shoe in shoes],
        scattered=True,
    )


# Each new result has all the shoes of the last.
@lru_cache(MOST_DOTS)
def _shoe_reading(count: float, cards: int, ev: float) -> Reading:
    at = fixed(count, 1, signed=True, minus=MINUS)
    return Reading(count, ev, f"At {at} with {cards:,} cards left: {signed_percent(ev)}")


def _count_axis(kind: str, counts: Sequence[float]) -> Axis:
    width = max(counts) - min(counts)
    margin = max(width * _MARGIN / 2, (_FEWEST_COUNTS - width) / 2, 1)
    return Axis(kind.capitalize(), min(counts) - margin, max(counts) + margin, count_text, 1)


def _span(values: Sequence[float]) -> tuple[float, float]:
    margin = (max(values) - min(values)) * _MARGIN or 0.01
    return min(values) - margin, max(values) + margin


def _percent_tick(tick: float) -> str:
    return f"{tick * 100:g}%".replace("-", MINUS)


def _signed_percent_tick(tick: float) -> str:
    return ("+" if tick > 0 else "") + _percent_tick(tick)

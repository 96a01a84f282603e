"""Charts as people keep them."""

from pathlib import Path
from typing import NamedTuple

from upcard.blackjack.strategy.own import OwnChart


class ChartReading(NamedTuple):
    chart: OwnChart
    # What was assumed or skipped, each a sentence to show before the chart is used.
    notes: tuple[str, ...]


def read_chart_file(path: Path) -> ChartReading:
    raise NotImplementedError


def read_chart(text: str, name: str) -> ChartReading:
    """`name` is for a chart that does not give its own."""
    raise NotImplementedError

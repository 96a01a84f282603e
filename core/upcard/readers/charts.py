"""Charts as people keep them."""

from pathlib import Path
from typing import NamedTuple

from upcard.blackjack.strategy.own import OwnChart
from upcard.readers import exported
from upcard.readers.chart_cells import resolve
from upcard.readers.chart_grids import Grids
from upcard.readers.chart_records import json_cells

_UNNAMED = "My chart"


class ChartReading(NamedTuple):
    chart: OwnChart
    # What was assumed or skipped, each a sentence to show before the chart is used.
    # Those likeliest to reveal a misreading come first.
    notes: tuple[str, ...]


def read_chart_file(path: Path) -> ChartReading:
    return exported.read_named_file(path, read_chart)


def read_chart(text: str, name: str) -> ChartReading:
    """`name` is for a chart that does not give its own."""
    if (content := exported.json_object(text)) is not None:
        cells, notes = resolve(json_cells(content))
        own = (exported.part(content, "context") or content).get(exported.NAME)
    else:
        lines, context = exported.lines_and_context(text)
        grids = Grids(lines)
        cells, notes = resolve(grids)
        own, notes = context.get(exported.NAME, grids.name), [*grids.notes, *notes]
    return ChartReading(OwnChart(exported.fitting_name(own, name, _UNNAMED), cells), tuple(notes))

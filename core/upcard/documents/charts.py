"""The user's own charts, on their shelf and in documents."""

from msgspec import Struct, field

from upcard.blackjack.strategy.instructions import Instruction, read_code
from upcard.blackjack.strategy.named import BEST_CHART, NAMED_CHARTS
from upcard.blackjack.strategy.own import OwnChart, Place, cell_name
from upcard.blackjack.strategy.rows import CHART_ORDER, EVERY_ROW
from upcard.documents.formats import Format
from upcard.documents.shelf import Shelf
from upcard.errors import InputError
from upcard.names import name_key
from upcard.notation import quoted

_NO_PLAY = "."
_ROWS_BY_TITLE = {name_key(row.title): row for row in EVERY_ROW}


class SavedChart(Struct):
    name: str = ""
    # As in "hard 16": "S S S S S H H Rh Rh Rh", from 2 to the ace.
    rows: dict[str, str] = field(default_factory=dict)


def saved_chart(chart: OwnChart) -> SavedChart:
    written = {row for row, _ in chart.cells}
    rows = {
        row.title: " ".join(
            chart.cells[row, up].code(row) if (row, up) in chart.cells else _NO_PLAY
            for up in CHART_ORDER
        )
        for row in EVERY_ROW
        if row in written
    }
    return SavedChart(chart.name, rows)


def chart_from(saved: SavedChart) -> OwnChart:
    cells: dict[Place, Instruction] = {}
    for title, line in saved.rows.items():
        if (row := _ROWS_BY_TITLE.get(name_key(title))) is None:
            raise InputError(f'"{quoted(title)}" is not a row of a chart')
        if len(codes := line.split()) != len(CHART_ORDER):
            raise InputError(f"{row.title} needs {len(CHART_ORDER)} plays, not {len(codes)}")
        for up, code in zip(CHART_ORDER, codes, strict=True):
            if instruction := read_code(code, row):
                cells[row, up] = instruction
            elif code != _NO_PLAY:
                raise InputError(f'"{quoted(code)}" is not a play for {cell_name(row, up)}')
    return OwnChart(saved.name, cells)


OWN_CHARTS = Shelf[OwnChart](
    format=Format("chart"),
    folder="charts",
    saved=SavedChart,
    write=saved_chart,
    read=chart_from,
    built_in={
        BEST_CHART: BEST_CHART,
        **{name: it.title for key, it in NAMED_CHARTS.items() for name in (key, it.title)},
    },
)

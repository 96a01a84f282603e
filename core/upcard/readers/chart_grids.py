"""The cells of a chart that is written as lines of text."""

import re
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace

from upcard.blackjack.strategy.rows import CHART_ORDER, Section
from upcard.blackjack.strategy.rows import Row as ChartRow
from upcard.cards import Value
from upcard.errors import InputError
from upcard.notation import quoted
from upcard.readers import strategy_words as words
from upcard.readers.chart_cells import Written
from upcard.readers.chart_lines import (
    as_meant,
    is_a_row,
    is_expected,
    is_play,
    is_whole_record,
    lacks_only_a_hand,
    one_under_another,
)
from upcard.readers.chart_records import record_cells, unheaded_record
from upcard.readers.exported import NAME, unguarded
from upcard.readers.headings import HAND, PLAY, UP, heading, named_cells
from upcard.readers.strategy_words import Block, rows_named, up_card
from upcard.readers.table import Row, Table

# So many up cards make a line a header, whatever else it has.
_CARDS_IN_A_HEADER = 8
# Titles may stand to the left of a label, which may itself be cut up by its commas and spaces.
_MOST_TITLES, _MOST_PARTS = 6, 5
# Of the lines that are skipped.
_MOST_NAMED = 8
_RULED = re.compile(r"[-=:+|_\s─-╿]*")
_BARS = str.maketrans("│┃║", "|||")


class Grids:
    """Iterate once for the cells; the name and the notes are then known."""

    def __init__(self, lines: Mapping[int, str]) -> None:
        self.name = ""
        self._lines = {number: line.translate(_BARS) for number, line in lines.items()}
        self._used: set[int] = set()
        self._block = Block()
        self._is_titled = False
        self._header: Row | None = None
        # The header's cells from its first up card to its last, and where they start.
        self._columns: Sequence[Value | None] = CHART_ORDER
        self._start = 0
        # The columns of a chart with one cell a row.
        self._names: list[str] = []
        # The hands that have rows, and the lines that start with a hand but were taken for notes.
        self._hands: set[ChartRow] = set()
        self._passed_over: list[Written] = []
        self._assumed_columns = self._saw_footnote = False

    def __iter__(self) -> Iterator[Written]:
        lines = {n: line for n, line in self._lines.items() if not _RULED.fullmatch(line)}
        self._used |= self._lines.keys() - lines.keys()
        rows = [*map(self._spaced, Table(lines.items(), is_expected, _CARDS_IN_A_HEADER))]
        self._used |= lines.keys() - {row.line for row in rows}
        for row in one_under_another(rows):
            if row.fault and sum(map(is_play, re.split(r"\W+", lines[row.line]))) > 1:
                raise InputError(f"line {row.line}: {row.fault}")
            if self._read_header(row):
                self._used.add(row.line)
            elif written := self._record(row) or self._grid_row(row):
                self._used.add(row.line)
                self._is_titled = False
                self._saw_footnote |= any(re.fullmatch(r"\w+[*†]+", it.play) for it in written)
                yield from written
            elif self._read_title(row.cells):
                self._used.add(row.line)
        # Any other hand that is passed over leaves a gap, but a pair would just play its total.
        for where, block, label, *_ in self._passed_over if self._hands else ():
            for pair in {*rows_named(label)} - self._hands:
                if pair.section is Section.PAIRS and not block.surrender:
                    raise InputError(f"{where}{pair.name} needs a play for each up card")

    @property
    def notes(self) -> list[str]:
        notes = ["With no header, the columns run from 2 to the ace."] * self._assumed_columns
        notes += ["A footnote's mark after a play is ignored."] * self._saw_footnote
        if skipped := [number for number in self._lines if number not in self._used]:
            texts = {
                n: " ".join(self._lines[n].split()).strip(" ,;|") for n in skipped[:_MOST_NAMED]
            }
            named = "; ".join(f'line {number}, "{quoted(text)}"' for number, text in texts.items())
            more = f"; and {len(skipped) - len(texts)} more" if len(skipped) > len(texts) else ""
            notes.append(f"Skipped as a title or a note: {named}{more}.")
        return notes

    def _spaced(self, row: Row) -> Row:
        """A short row, or one with slips, has too few plays to show that spaces part its cells."""
        parts = self._lines[row.line].split()
        if len(parts) > len(row.cells) and max(map(len, map(str.split, row.cells)), default=0) > 1:
            found = [sum(map(is_expected, cells)) for cells in (parts, row.cells)]
            if found[0] > found[1] and len(row.cells) <= 2:
                return replace(row, cells=parts, separator=" ")
        return row

    def _read_title(self, cells: Sequence[str]) -> bool:
        first = next(filter(None, cells), "")
        # Beside a title there may be a banner, such as "Dealer's up card", or a legend.
        block = self._block.under(" ".join(cells).strip())
        if block is None and not any(" " not in cell and cell for cell in cells if cell != first):
            block = self._block.under(first) if len(cells) > 1 else None
        if block:
            self._block, self._is_titled = block, True
        return block is not None

    def _read_header(self, row: Row) -> bool:
        names = [*map(heading, row.cells)]
        if {HAND, UP, PLAY} <= {*names}:
            self._names = names
            return True
        ups = [*map(up_card, row.cells)]
        places = [place for place, up in enumerate(ups) if up]
        if not places:
            return False
        start, end = places[0], places[-1] + 1
        titled = self._block.under(" ".join(row.cells[:start]).strip())
        if len({*ups} - {None}) < _CARDS_IN_A_HEADER:
            # A surrender block may leave out the columns that it does not need.
            is_short = 1 < len({*ups[start:]}) == len(places) == len(ups) - start
            is_label = rows_named(",".join(row.cells).strip(","))
            if is_label or not (is_short and (titled or self._block).surrender):
                return False
        elif row.separator == " " and end - start > len(places) + 1:
            return False  # a sentence about cards
        for cell, up in zip(row.cells[start : end + 1], ups[start : end + 1], strict=True):
            if cell and not up and (cell in row.cells[start:end] or cell.isdecimal()):
                raise InputError(f'line {row.line}: "{quoted(cell)}" is not an up card')
        if self._assumed_columns and tuple(ups[start:end]) != CHART_ORDER and not titled:
            raise InputError(f"line {row.line}: the up cards must be above the rows that they head")
        if titled or not self._is_titled:
            self._block = titled or Block(stage=self._block.stage)
        self._header, self._columns, self._start, self._names = row, ups[start:end], start, []
        return True

    def _record(self, row: Row) -> list[Written]:
        if not self._names:
            record = None if self._header else unheaded_record(row.cells)
        elif sum(map(bool, row.cells)) > 1:
            record = named_cells(self._names, row.cells, is_whole_record)
            found = (up_card(record[UP]), is_play(record[PLAY]), rows_named(record[HAND]))
            record = record if sum(map(bool, found)) > 1 else None
        else:
            record = None
        return [*record_cells(f"line {row.line}: ", record, self._block)] if record else []

    def _grid_row(self, row: Row) -> list[Written]:
        where, width = f"line {row.line}: ", len(self._columns)
        if self._names:
            return []
        found = self._label(row)
        if found is None:
            if lacks_only_a_hand(row, self._block):
                label = " ".join(cell for cell in row.cells[:_MOST_PARTS] if not is_play(cell))
                return [Written(where, self._block, label.strip(), Value.TWO, "")]
            return []
        block, label, end = found
        if row.separator != " " and not any(row.cells[end : self._start]):
            end = max(end, self._start)
        plays_given, beyond = row.cells[end : end + width], row.cells[end + width :]
        always = re.fullmatch(r"always (\w+)|(\w+) always", words.plain(" ".join(row.cells[end:])))
        if always:
            plays_given = [always[1] or always[2]] * width
        in_surrenders = block.surrender and row.separator not in " " and any(plays_given[1:])
        if not in_surrenders and not is_a_row(plays_given, row.separator, width):
            self._passed_over.append(Written(where, block, label, Value.TWO, ""))
            return []
        self._hands.update(rows_named(label, block.section))
        after = self._header.cells[self._start + width :] if self._header else []
        if beyond and not after and (is_play(beyond[0]) or beyond[0].isdecimal()):
            raise InputError(f'{where}"{quoted(label)}" has more plays than the {width} up cards')
        self.name = self.name or unguarded(dict(zip(after, beyond, strict=False)).get(NAME, ""))
        self._assumed_columns |= self._header is None
        if row.separator == " " and len(plays_given) < width:
            plays_given = self._aligned(row, label, len(plays_given))
        self._block = block
        block, label = as_meant(block, label, plays_given, width)
        cells = zip(self._columns, plays_given, strict=False)
        return [Written(where, block, label, up, play) for up, play in cells if up]

    def _label(self, row: Row) -> tuple[Block, str, int] | None:
        """The row's block and label, and where its plays start."""
        block, cells, joint = self._block, row.cells, "," if row.separator == "," else " "
        places = [place for place, cell in enumerate(cells) if cell]
        for start in places[:_MOST_TITLES]:
            parts = range(start + 1, min(start + _MOST_PARTS, len(cells)) + 1)
            labels = {end: joint.join(cells[start:end]) for end in parts if cells[end - 1]}
            ends = [
                end
                for end, label in labels.items()
                if (rows_named(label, block.section) or words.is_two_card_hand(label))
                and (row.separator in ", " or end == start + 1)
            ]
            if ends and not (row.separator != " " and Block().under(cells[start])):
                # Digits for plays could be taken for more of the label.
                end = next((it for it in ends if len(cells) - it == len(self._columns)), ends[-1])
                return block, labels[end], end
            titled = block.under(cells[start])
            if not titled and (row.separator == " " or start + 1 >= self._start):
                break
            block = titled or block
        return None

    def _aligned(self, row: Row, label: str, plays: int) -> list[str]:
        """Where spaces part the cells, only its place under the header shows a play's column."""
        line, found = self._lines[row.line], [""] * len(self._columns)
        header = self._lines[self._header.line] if self._header and "  " in line else ""
        spans = [it.span() for it in re.finditer(r"\S+", header)][self._start :][: len(found)]
        for play in [*re.finditer(r"\S+", line)][-plays:]:
            under = [at for at, (a, b) in enumerate(spans) if a < play.end() and play.start() < b]
            if len(under) != 1 or found[under[0]]:
                raise InputError(
                    f'line {row.line}: "{quoted(label)}" has {plays} plays for {len(found)} up '
                    "cards, and they are not in line with a header: write - in each blank cell"
                )
            found[under[0]] = play[0]
        return found

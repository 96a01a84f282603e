"""Which lines of a chart are its rows, among titles, legends and notes."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

from upcard.blackjack.strategy.rows import Section, Stage
from upcard.cards import Value
from upcard.readers import strategy_words as words
from upcard.readers.headings import HAND, PLAY, SECTION, UP, heading
from upcard.readers.strategy_words import Block, play_code, rows_named, up_card
from upcard.readers.table import Row

# So many plays make a line a row, whatever else it has.
_PLAYS_IN_A_ROW = 5


def is_play(cell: str) -> bool:
    return bool(play_code(cell))


def is_expected(cell: str) -> bool:
    return bool(
        play_code(cell)
        or up_card(cell)
        or rows_named(cell)
        or heading(cell) in (SECTION, HAND, UP, PLAY, *Section, "pair")
    )


def is_whole_record(record: dict[str, str]) -> bool:
    return is_play(record[PLAY]) and up_card(record[UP]) is not None


def is_a_row(cells: Sequence[str], separator: str, width: int) -> bool:
    """Or else it is a note that starts with a hand."""
    filled = [cell for cell in cells if cell]
    if all(play_code(cell) is not None for cell in filled):
        return bool(filled)
    if max(sum(map(is_play, filled)), sum(map(str.isdecimal, filled))) >= _PLAYS_IN_A_ROW:
        return True
    if separator == " ":
        return len(filled) == width and all(len(cell) <= len("SUR") for cell in filled)
    return len(filled) >= _PLAYS_IN_A_ROW or not any(" " in cell for cell in filled)


def lacks_only_a_hand(row: Row, block: Block) -> bool:
    plays = [play_code(cell) for cell in row.cells if is_play(cell)]
    first, *rest = [*filter(None, row.cells)] or [""]
    is_sparse = len(row.cells) > _PLAYS_IN_A_ROW and len({*rest}) == 1 and not is_play(first)
    if block.surrender and is_sparse and plays:
        return True
    # A legend in one line has each play once or twice.
    return len(plays) >= _PLAYS_IN_A_ROW and len(plays) > 2 * len({*plays})


def as_meant(block: Block, label: str, plays: Sequence[str], width: int) -> tuple[Block, str]:
    codes = [code for cell in plays if (code := play_code(cell))]
    # Only a surrender block, titled or not, has rows of surrenders and blanks.
    only_surrenders = 0 < len(codes) < width and all(code[0] == "R" for code in codes)
    if only_surrenders and block.stage is Stage.MAIN:
        block = block._replace(surrender=True)
    splits = any("P" in code or code in (words.YES, words.WITH_DAS) for code in codes)
    if block.section is Section.SOFT and rows_named(label) == rows_named("A,A") and not splits:
        label = "12"
    return block, label


def one_under_another(rows: Sequence[Row]) -> Iterator[Row]:
    """Blocks that a spreadsheet has side by side, as if they were stacked."""
    cuts: list[int] = []
    for row in rows:
        ups = [(place, up) for place, cell in enumerate(row.cells) if (up := up_card(cell))]
        if len(ups) >= 2 * len(Value) and len({up for _, up in ups}) == len(Value):
            cuts = [ups[at - 1][0] + 1 for at in range(1, len(ups)) if ups[at][1] is ups[0][1]]
            break
    for start, end in zip([0, *cuts], [*cuts, None], strict=True):
        for row in rows:
            cells = row.cells[start:end]
            while cells and not cells[-1]:
                cells.pop()
            yield replace(row, cells=cells)

"""From the cells as they were written to a whole chart, whatever form they came in."""

from collections.abc import Iterable, Mapping
from typing import NamedTuple

from upcard.blackjack.rules.hands import Action
from upcard.blackjack.strategy.instructions import Instruction, read_code, total_row
from upcard.blackjack.strategy.own import Place, cell_name
from upcard.blackjack.strategy.rows import CHART_ORDER, EVERY_ROW, ROWS, Row, Section, Stage
from upcard.cards import Value
from upcard.errors import InputError
from upcard.notation import quoted
from upcard.readers import strategy_words as words
from upcard.readers.strategy_words import BLANK, NO, WITH_DAS, YES, Block

_HIT, _STAND = Instruction((Action.HIT,)), Instruction((Action.STAND,))
# The lowest hard row covers those below it from here, and the highest rows those above.
_COVERS_BELOW = 8
_COVERS_ABOVE = {Section.HARD: 17, Section.SOFT: 19}


class Written(NamedTuple):
    # As in "line 7: ", to start an error; or empty.
    where: str
    block: Block
    label: str
    up: Value
    play: str
    # What a pair does if it cannot split, where an export's values show that.
    unsplit: tuple[Action, ...] = ()


class _Said(NamedTuple):
    # An answer is NO or WITH_DAS, which need the total's play.
    play: Instruction | str
    written: Written


def resolve(written: Iterable[Written]) -> tuple[dict[Place, Instruction], list[str]]:
    """Every cell, and what was assumed."""
    said, surrenders = _gather(written)
    cells = {
        place: play
        for place, (play, _) in said.items()
        if isinstance(play, Instruction) and place[0].section is not Section.PAIRS
    }
    given = {row for row, _ in said}
    notes = [*_cover_ends(cells, given)]
    for row in ROWS:
        for up in CHART_ORDER:
            is_needed = row.section is not Section.PAIRS or row in given
            if is_needed and (row, up) not in cells and (row, up) not in said:
                raise InputError(f"there is no play for {cell_name(row, up)}")
    for place, surrender in surrenders.items():
        if place in cells:
            cells[place] = _surrendering(cells[place], surrender)
    pairs = [row for row in ROWS if row.section is Section.PAIRS]
    for (row, up), (_, each) in surrenders.items():
        if row in pairs and row not in given and words.play_code(each.play) == YES:
            raise InputError(
                f'{each.where}"{quoted(each.play)}" for {cell_name(row, up)} may mean split or '
                "surrender: give the pairs a title"
            )
    for row in pairs:
        for up in CHART_ORDER:
            cells[row, up] = _pair_cell(row, up, said.get((row, up)), cells, surrenders)
    if missing := [row.name for row in pairs if row not in given]:
        notes.insert(0, f"A pair with no row plays its total: {'; '.join(missing)}.")
    if any(cell.only_with_das for cell in cells.values()):
        notes.append("Ph and Y/N split only where a split hand may double.")
    if surrenders:
        notes.append("The surrender rows come first, except for a pair that splits.")
    notes.extend(_unused(cells))
    return {place: cell for place, cell in cells.items() if place[0] in EVERY_ROW}, notes


def _gather(written: Iterable[Written]) -> tuple[dict[Place, _Said], dict[Place, _Said]]:
    """The cells of the chart, and those of a separate surrender block."""
    said: dict[Place, _Said] = {}
    surrenders: dict[Place, _Said] = {}
    whole: set[Row] = set()
    for each in written:
        code = words.play_code(each.play)
        for row in _rows(each):
            if code == BLANK or (code == NO and each.block.surrender):
                continue
            play = _play(each, code, row)
            gives_up = isinstance(play, Instruction) and Action.SURRENDER in play.actions
            apart = each.block.surrender and gives_up
            if each.block.surrender and not apart:
                whole.add(row)
            first = (surrenders if apart else said).setdefault((row, each.up), _Said(play, each))
            if first.play != play:
                raise InputError(
                    f"{each.where}{cell_name(row, each.up)} is given twice, as "
                    f'"{quoted(first.written.play)}" and as "{quoted(each.play)}"'
                )
    if not said and not surrenders:
        raise InputError("there is no chart here: no row has a hand and its plays")
    # "Late surrender" above whole rows was the rules, and not a block's title.
    return {place: it for place, it in surrenders.items() if place[0] in whole} | said, surrenders


def _rows(written: Written) -> list[Row]:
    where, block, label, *_ = written
    rows = words.rows_named(label, block.section)
    if not rows and words.is_two_card_hand(label):
        raise InputError(
            f'{where}"{quoted(label)}" is one two-card hand, and a chart to play goes by totals'
        )
    if not rows or (block.stage is not Stage.MAIN and rows[0].section is Section.PAIRS):
        among = f" among the {block.section} rows" if block.section else ""
        raise InputError(f'{where}"{quoted(label)}" is not a hand{among}')
    return [row._replace(stage=block.stage) for row in rows]


def _play(written: Written, code: str | None, row: Row) -> Instruction | str:
    is_pair = row.section is Section.PAIRS
    if code == YES:
        code = "R" if written.block.surrender else "P"
    if code in (NO, WITH_DAS) and is_pair:
        return code
    if instruction := read_code(code or "", row):
        return instruction
    digits = words.plain(written.play).isdecimal()
    raise InputError(
        f'{written.where}"{quoted(written.play)}" is not a play for {cell_name(row, written.up)}'
        + (": write letters such as H, S, D, P and R, not digits" if digits else "")
    )


def _cover_ends(cells: dict[Place, Instruction], given: set[Row]) -> Iterable[str]:
    for section, least in _COVERS_ABOVE.items():
        rows = sorted(row for row in given if row.section is section and row.stage is Stage.MAIN)
        every = [row for row in ROWS if row.section is section]
        ends = []
        if rows and section is Section.HARD and rows[0].number <= _COVERS_BELOW:
            ends.append((rows[0], [row for row in every if row < rows[0]], "below"))
        if rows and rows[-1].number >= least:
            ends.append((rows[-1], [row for row in every if row > rows[-1]], "above"))
        for end, covered, side in ends:
            for up in CHART_ORDER:
                if covered and (end, up) not in cells:
                    raise InputError(f"there is no play for {cell_name(end, up)}")
                cells.update({(row, up): cells[end, up] for row in covered})
            if covered:
                yield f"{end.title.capitalize()} also covers the totals {side} it."


def _surrendering(cell: Instruction, surrender: _Said) -> Instruction:
    """A bare surrender leaves the cell's own play for when it is not allowed."""
    is_bare = words.play_code(surrender.written.play) in ("R", YES)
    if isinstance(surrender.play, Instruction) and not is_bare:
        return surrender.play
    rest = (action for action in cell.actions if action is not Action.SURRENDER)
    return cell._replace(actions=(Action.SURRENDER, *rest))


def _pair_cell(
    row: Row,
    up: Value,
    said: _Said | None,
    cells: Mapping[Place, Instruction],
    surrenders: Mapping[Place, _Said],
) -> Instruction:
    total = total_row(row)
    usual = cells[ROWS[0], up] if total.section is Section.HARD else _HIT
    unsplit = cells.get((total, up), usual).actions
    if said is None or said.play == NO:
        cell = Instruction(unsplit)
    elif isinstance(said.play, str):
        cell = Instruction((Action.SPLIT, *unsplit), only_with_das=True)
    else:
        cell, own = said.play, said.written.unsplit
        as_total = tuple(action for action in unsplit if action is not Action.SURRENDER)
        if cell.actions[-1] is Action.SPLIT and own != as_total:
            cell = Instruction((*cell.actions, *(it for it in own if it not in cell.actions)))
    surrender = surrenders.get((row, up))
    if not surrender and Action.SPLIT not in cell.actions:
        surrender = surrenders.get((total, up))
    return _surrendering(cell, surrender) if surrender else cell


def _unused(cells: Mapping[Place, Instruction]) -> Iterable[str]:
    """Rows that a chart does not have, where they ask for what will not be done."""
    for row in dict.fromkeys(row for row, _ in cells if row not in EVERY_ROW):
        for up in CHART_ORDER:
            if row.number == words.HIGHEST:
                done, how = _STAND, "21 stands"
            elif row.section is Section.SOFT:
                done, how = _HIT, "it hits"
            else:
                done, how = cells[ROWS[0], up], f"it plays as {ROWS[0].title}"
            if cells.get((row, up), done) != done:
                yield f"The row for {row.title} is not used: {how}."
                break

"""Charts with one cell a row, and charts in JSON."""

from collections.abc import Iterator, Mapping, Sequence
from typing import Any

from upcard.blackjack.rules.hands import Action
from upcard.blackjack.strategy.instructions import LETTERS
from upcard.blackjack.strategy.rows import CHART_ORDER, Section
from upcard.errors import InputError
from upcard.notation import quoted
from upcard.numbers import cell_number
from upcard.readers import strategy_words as words
from upcard.readers.chart_cells import Written
from upcard.readers.exported import part, records
from upcard.readers.headings import HAND, PLAY, SECTION, TABLE, UP, heading
from upcard.readers.strategy_words import Block

_VALUED = (Action.STAND, Action.HIT, Action.DOUBLE)
_ONE_LETTER = {"h": "hard", "s": "soft", "p": "pairs"}


def record_cells(where: str, record: Mapping[str, str], block: Block) -> Iterator[Written]:
    """A row whose cells are named as `heading` names them: one play, or one for each up card."""
    for title in filter(None, (record.get(TABLE), record.get(SECTION))):
        if (under := block.under(_ONE_LETTER.get(words.plain(title), title))) is None:
            raise InputError(f'{where}"{quoted(title)}" is not hard, soft or pair')
        block = under
    label = record.get(HAND, "")
    if UP not in record:
        ups = {name: up for name in record if (up := words.up_card(name))}
        yield from (Written(where, block, label, up, record[name]) for name, up in ups.items())
    elif up := words.up_card(record[UP]):
        yield Written(where, block, label, up, record.get(PLAY, ""), _unsplit(record))
    else:
        raise InputError(f'{where}"{quoted(record[UP])}" is not an up card')


def unheaded_record(cells: Sequence[str]) -> dict[str, str] | None:
    """With no header, the hand comes before the up card; the type and the play may be anywhere."""
    rest, record = [*filter(None, cells)], {}
    plays = [place for place, cell in enumerate(rest) if words.play_code(cell)]
    if plays:
        record[PLAY] = rest.pop(plays[-1])
    for cell in rest:
        if Block().under(_ONE_LETTER.get(words.plain(cell), cell)):
            record[SECTION] = rest.pop(rest.index(cell))
            break
    if not plays and SECTION in record and len(rest) > 2:
        record[PLAY] = rest.pop()
    if PLAY not in record or len(rest) < 2 or not words.up_card(rest[-1]):
        return None
    record[UP], record[HAND] = rest[-1], ",".join(rest[:-1])
    return record if words.rows_named(record[HAND]) or SECTION in record else None


def json_cells(content: dict[str, Any]) -> Iterator[Written]:
    """An exported table, a saved chart, or blocks of rows as `upcard chart --json` has them."""
    if isinstance(content.get("rows"), list):
        for number, record in enumerate(records(content, "rows"), 1):
            named = {heading(name): cell for name, cell in record.items()}
            yield from record_cells(f"row {number}: ", named, Block())
        return
    for title, plays in part(content, "rows").items():
        *stage, label = title.rsplit(" ", 2) if title.count(" ") > 1 else (title,)
        block = Block()
        for each in stage:
            block = block.under(each) or block
        yield from _row_cells(block, label, plays)
    yield from _block_cells(content, Block())
    for stage_name, blocks in part(content, "tables").items():
        if staged := Block().under(stage_name):
            yield from _block_cells(blocks, staged)


def _block_cells(blocks: object, table: Block) -> Iterator[Written]:
    for title in blocks if isinstance(blocks, dict) else ():
        if block := table.under(title):
            for label, plays in part(blocks, title).items():
                yield from _row_cells(block, label, plays)


def _row_cells(block: Block, label: str, plays: object) -> Iterator[Written]:
    if not isinstance(plays, dict):
        listed = plays if isinstance(plays, list) else str(plays).split()
        if len(listed) != len(CHART_ORDER):
            raise InputError(f'"{quoted(label)}" needs {len(CHART_ORDER)} plays, not {len(listed)}')
        plays = {up.symbol: play for up, play in zip(CHART_ORDER, listed, strict=True)}
    for up, cell in plays.items():
        values = {name: str(value) for name, value in part(cell, "ev").items()}
        play = _code(cell) if isinstance(cell, dict) else str(cell or "")
        yield from record_cells("", {**values, HAND: label, UP: up, PLAY: play}, block)


def _code(cell: dict[str, Any]) -> str:
    letters = {action.value: letter for action, letter in LETTERS.items()}
    actions = (str(cell[key]) for key in ("action", "otherwise") if cell.get(key))
    limits = part(cell, "fewer_than")
    return "".join(f"{letters.get(action, action)}{limits.get(action, '')}" for action in actions)


def _unsplit(record: Mapping[str, str]) -> tuple[Action, ...]:
    if not record.get(Action.SPLIT) or record.get(SECTION, Section.PAIRS) != Section.PAIRS:
        return ()
    found = {action: cell_number(record.get(action, ""), ";", 0) for action in _VALUED}
    values = {action: value for action, value in found.items() if value is not None}
    if Action.STAND not in values or Action.HIT not in values:
        return ()
    last = max((Action.STAND, Action.HIT), key=values.__getitem__)
    return (Action.DOUBLE, last) if values.get(Action.DOUBLE, -2) > values[last] else (last,)

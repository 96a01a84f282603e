"""The columns of a chart with one cell a row, or of a table of indices."""

import re
from collections.abc import Callable, Sequence
from functools import lru_cache

from upcard.readers.strategy_words import plain

TABLE, SECTION, HAND, UP, PLAY, COUNT = "table", "section", "hand", "up", "play", "count"

_HEADINGS = {
    SECTION: r"(hand )?(section|type|kind|category|group)",
    HAND: r"(your |my |player s |player )?(hand|total|cards|hand total|hand value|value|sum)"
    r"|player|you|situation|hand vs? (dealer|up ?card)",
    UP: r"(dealer s |dealer )?(up ?card|up|card|shows|showing)( value)?|dealer|vs?|versus|against",
    PLAY: r"(best |correct |optimal |recommended |player )?"
    r"(play|action|decision|move|deviation|strategy)",
    COUNT: r"(hi lo )?(index|indices|count|true count|running count|tc|rc|threshold)( number)?",
}


@lru_cache(2**10)
def heading(cell: str) -> str:
    """One of the names above, or else the cell in plain words."""
    spaced = re.sub(r"(?<=[a-z])(?=[A-Z])", " ", cell)
    text = " ".join(re.findall(r"[^\W_]+", plain(spaced)))
    return next((name for name, form in _HEADINGS.items() if re.fullmatch(form, text)), text)


def named_cells(
    names: Sequence[str], cells: Sequence[str], fits: Callable[[dict[str, str]], bool]
) -> dict[str, str]:
    """By column. A hand's unquoted comma makes two cells, which are joined if only that `fits`."""

    def named(row: Sequence[str]) -> dict[str, str]:
        return {name: row[at] if at < len(row) else "" for at, name in enumerate(names)}

    record = named(cells)
    if HAND not in names or (fits(record) and len(cells) <= len(names)):
        return record
    at = names.index(HAND)
    joined = named([*cells[:at], ",".join(cells[at : at + 2]), *cells[at + 2 :]])
    return joined if fits(joined) else record

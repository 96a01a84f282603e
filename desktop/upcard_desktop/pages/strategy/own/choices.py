"""The plays that a cell of the user's chart can be given, and what a game makes of them."""

from functools import lru_cache

from upcard.blackjack.rules import Rules, rulebook
from upcard.blackjack.rules.hands import Action, Hand
from upcard.blackjack.strategy.instructions import Instruction, read_code
from upcard.blackjack.strategy.own import OwnChart
from upcard.blackjack.strategy.rows import Row, Section, Stage, chart_shape, two_card_hands
from upcard.cards import Value

_CODES = ("H", "S", "Dh", "Ds", "P", "Ph", "Ps", "Pdh", "Dp", "Rh", "Rs", "Rp")
_DOUBLED_CODES = ("S", "D", "R", "DR")
# What each key means, alone and with Shift.
KEYS = {"H": ("H", "H"), "S": ("S", "S"), "D": ("Dh", "Ds"), "P": ("P", "Ph"), "R": ("Rh", "Rs")}


def choices(row: Row) -> list[Instruction]:
    """Whatever the rules, since the chart outlasts them."""
    codes = _DOUBLED_CODES if row.is_doubled else _CODES
    return [said for code in codes if (said := read_code(code, row))]


def typed(letter: str, row: Row, *, shift: bool) -> Instruction | None:
    if row.is_doubled:
        return read_code(letter, row)
    splits = shift and letter == "R" and row.section is Section.PAIRS
    return read_code("Rp" if splits else KEYS[letter][shift], row)


def card_limits(rules: Rules, row: Row) -> range:
    """The numbers of cards at which this row's play may change."""
    shape = chart_shape(rules)
    counts = shape.counts_cards and not row.is_doubled and row.section is not Section.PAIRS
    return range(3, shape.sizes + 2 if counts else 0)


def limited(said: Instruction, action: Action, cards: int | None) -> Instruction:
    if action is Action.DOUBLE:
        return said._replace(double_below=cards)
    return said._replace(stand_below=cards)


def taken(chart: OwnChart, rules: Rules, row: Row, up: Value) -> Action:
    """The first of the cell's plays that the rules allow to any of its hands."""
    allowed, actions = _allowed(rules)[row, up], chart.play(rules, row, up).actions
    return next((action for action in actions if action in allowed), actions[-1])


@lru_cache(maxsize=8)
def _allowed(rules: Rules) -> dict[tuple[Row, Value], frozenset[Action]]:
    shape, allowed = chart_shape(rules), {}
    for row, longer in shape.longer_plays.items():
        for up in Value:
            first = shape.first_plays[row]
            if row.stage is Stage.MAIN:
                # Surrender may depend on the up card.
                moves = (rulebook.moves_against(rules, Hand(it), up) for it in two_card_hands(row))
                first = frozenset().union(*moves)
            allowed[row, up] = first | longer
    return allowed

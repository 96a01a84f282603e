"""What a cell of the user's chart says, whatever the rules, and its letters and words."""

import re
from typing import NamedTuple

from upcard.blackjack.rules.hands import Action, Hand
from upcard.blackjack.strategy.rows import Row, Section
from upcard.cards import Value

LETTERS = {
    Action.STAND: "S",
    Action.HIT: "H",
    Action.DOUBLE: "D",
    Action.SPLIT: "P",
    Action.SURRENDER: "R",
    Action.RESCUE: "R",
}
_LAST = r"(?P<last>H|S(?P<stand>\d+)?)"
_DOUBLE = r"(?P<first>D(?P<double>\d+)?)"
_TOTAL_CODE = re.compile(rf"(R)?{_DOUBLE}?{_LAST}?")
_PAIR_CODE = re.compile(r"R?(?:D?P)?D?[HS]?|R?D?P\(D?[HS]\)|PRD?[HS]")
_DOUBLED_CODES = {
    "S": (Action.STAND,),
    "D": (Action.DOUBLE, Action.STAND),
    "R": (Action.RESCUE, Action.STAND),
    "DR": (Action.DOUBLE, Action.RESCUE, Action.STAND),
}
_ACTIONS: dict[str, Action] = {
    letter: action for action, letter in LETTERS.items() if action is not Action.RESCUE
}
# With no fallback written, these are the lowest totals that stand.
_SOFT_AFTER_DOUBLE = 18
_AFTER_SURRENDER = 17
_CARDS = range(3, 22)


class Instruction(NamedTuple):
    # To try in turn until one is allowed. The last is hit or stand; or it is a split, and a pair
    # that may not split then plays its total.
    actions: tuple[Action, ...]
    # Where these are given, a hand stands, or doubles, only with fewer cards. It may then hit.
    stand_below: int | None = None
    double_below: int | None = None
    # It splits only where a split hand may double.
    only_with_das: bool = False

    @property
    def plain(self) -> "Instruction":
        """Without a split's own fallback, which no printed chart shows."""
        if self.only_with_das or Action.SPLIT not in self.actions:
            return self
        return Instruction(self.actions[: self.actions.index(Action.SPLIT) + 1])

    def code(self, row: Row) -> str:
        """As in "Ds", "Rp", "S4", "Ph" (only with DAS) or "P(s)" (stand if it cannot split)."""
        limits = {Action.STAND: self.stand_below, Action.DOUBLE: self.double_below}
        shown = self.actions[:-1] if row.is_doubled and len(self.actions) > 1 else self.actions
        first, *rest = (f"{LETTERS[action]}{limits.get(action) or ''}" for action in shown)
        code = first + "".join(rest).lower()
        cut = len(self.plain.actions)
        return code if self.plain == self else f"{code[:cut]}({code[cut:]})"

    def words(self, row: Row) -> str:
        """As in "double, else stand", or "stand, but hit with 4 cards or more"."""
        if row.is_doubled:
            return {Action.DOUBLE: "double again"}.get(self.actions[0], self.actions[0].value)
        words = {action: action.value for action in self.actions}
        if self.only_with_das:
            words[Action.SPLIT] = "split if you may double after"
        if self.double_below and Action.DOUBLE in words:
            words[Action.DOUBLE] = f"double on fewer than {self.double_below} cards"
        if self.stand_below and Action.STAND in words:
            words[Action.STAND] = f"stand, but hit with {self.stand_below} cards or more"
        return ", else ".join(words.values())


def read_code(code: str, row: Row) -> Instruction | None:
    """In any case; None if this row cannot have it. A bare D or R gets the usual fallback."""
    code = code.upper()
    if row.is_doubled:
        return Instruction(_DOUBLED_CODES[code]) if code in _DOUBLED_CODES else None
    is_pair = row.section is Section.PAIRS
    found = (_PAIR_CODE if is_pair else _TOTAL_CODE).fullmatch(code)
    actions = [_ACTIONS[letter] for letter in code if letter in _ACTIONS]
    if not found or not actions or len(set(actions)) < len(actions):
        return None
    only_with_das = Action.SPLIT in actions[:-1] and "(" not in code
    if actions[-1] in (Action.DOUBLE, Action.SURRENDER):
        actions.append(_usual_fallback(actions[-1], total_row(row)))
    stand, double = (int(n) if n else None for n in map(found.groupdict().get, ("stand", "double")))
    if any(limit is not None and limit not in _CARDS for limit in (stand, double)):
        return None
    return Instruction(tuple(actions), stand, double, only_with_das)


def total_row(row: Row) -> Row:
    """The main table's hard or soft row for a pair's or a free hand's total."""
    if row.section is not Section.PAIRS:
        return Row(row.section, row.number)
    hand = Hand((Value(row.number),) * 2)
    return Row(Section.SOFT if hand.soft else Section.HARD, hand.total)


def _usual_fallback(action: Action, total: Row) -> Action:
    if action is Action.DOUBLE:
        stands = total.section is Section.SOFT and total.number >= _SOFT_AFTER_DOUBLE
    else:
        stands = total.number >= _AFTER_SURRENDER
    return Action.STAND if stands else Action.HIT

"""The `rules` cell of `batch` results, by which a later run knows them for its own.

It is a file format, so it shares no wording with the window. A rule that is in force appears as
`name=value`, and a new rule needs nothing here.
"""

from collections.abc import Callable
from fractions import Fraction
from typing import Any

from upcard.blackjack.rules import RULES, Rules
from upcard.blackjack.rules.text import as_word


def _odds(payout: float) -> str:
    ratio = Fraction(payout).limit_denominator(10)
    return f"{ratio.numerator}:{ratio.denominator}" if float(ratio) == payout else f"{payout}:1"


# The first release's rules keep the words and the order that its files have. Never change these.
_FIRST_WORDS: dict[str, Callable[[Any], str | None]] = {
    "hit_soft_17": {False: "S17", True: "H17"}.get,
    "double": {"any": "", "9-11": "double 9-11", "10-11": "double 10-11", "none": "no double"}.get,
    "double_after_split": {False: "no DAS", True: "DAS"}.get,
    "max_hands": {1: "no split", 2: "2 hands", 3: "3 hands", 4: "4 hands"}.get,
    "resplit_aces": {False: "", True: "RSA"}.get,
    "hit_split_aces": {False: "", True: "HSA"}.get,
    "surrender": {
        "none": "",
        "late": "late surrender",
        "early_not_ace": "ES10",
        "early": "early surrender",
    }.get,
    "peek": {"ace": "peek on A", "ace_and_ten": "peek on A and 10", "none": "no peek"}.get,
    "blackjack_payout": _odds,
    "split_strategy": lambda _: "",  # it has a column of its own
}


def rules_cell(rules: Rules) -> str:
    names = [*_FIRST_WORDS, *sorted(RULES.keys() - _FIRST_WORDS.keys())]
    return ", ".join(filter(None, (_words(name, rules) for name in names)))


def _words(name: str, rules: Rules) -> str:
    rule = RULES[name]
    value = rule.value_in(rules)
    if name in _FIRST_WORDS and (words := _FIRST_WORDS[name](value)) is not None:
        return words if rule.applies(rules) else ""
    return f"{name}={as_word(value)}" if rule.is_in_force(rules) else ""

"""What each single change of the rules, or of the number of decks, does to the edge."""

import time
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass, field, replace

from upcard.blackjack.round import value_round
from upcard.blackjack.rules import RULES, Rules
from upcard.blackjack.rules.game import Game
from upcard.blackjack.rules.quick import quick_rules
from upcard.blackjack.rules.rule import RuleConflictError
from upcard.blackjack.rules.wording import deck_count
from upcard.control import Control
from upcard.errors import InputError, NoValueError
from upcard.shoe import Origin, Shoe

USUAL_DECKS = (1, 2, 4, 6, 8)


@dataclass(frozen=True, slots=True, kw_only=True)
class RuleChange:
    title: str  # as in "Dealer hits soft 17"
    # The game after the change.
    decks: int
    rules: Rules
    # Its edge, and the difference from the present one. Both are None if there is a `reason`.
    ev: float | None = None
    change: float | None = None
    reason: str = ""

    @property
    def game(self) -> Game:
        return Game(self.decks, self.rules)


@dataclass(frozen=True, slots=True, kw_only=True)
class RuleChangeAnalysis:
    # The edge with nothing changed.
    ev: float
    # The best for the player first, and last those with no value.
    changes: list[RuleChange]
    seconds: float = field(compare=False)


def value_rule_changes(
    shoe: Shoe,
    rules: Rules,
    decks: int,
    control: Control,
    threads: int | None = None,
    *,
    rarer: bool = True,
) -> RuleChangeAnalysis:
    """`shoe` is what is left of `decks` decks. The same cards are missing from every variant.

    Each is valued under `quick_rules`. Without `rarer`, only what every table states is changed,
    and any rarer rule that is in force.
    """
    started = time.perf_counter()
    edge = value_round(shoe, quick_rules(rules), control.within(), threads).ev
    variants = list(_variants(rules, decks, rarer))
    changes = []
    for variant in variants:
        try:
            left = _moved(shoe, Game(decks, rules), variant.game)
            ev = value_round(left, quick_rules(variant.rules), control.within(), threads).ev
            changes.append(replace(variant, ev=ev, change=ev - edge))
        except (InputError, NoValueError) as error:
            changes.append(replace(variant, reason=str(error)))
        control.report(len(changes) / len(variants))
    changes.sort(key=lambda each: (each.change is None, -(each.change or 0)))
    return RuleChangeAnalysis(ev=edge, changes=changes, seconds=time.perf_counter() - started)


def _moved(shoe: Shoe, game: Game, other: Game) -> Shoe:
    """What would be left of the other game's decks, had the same cards gone."""
    fulls = zip(shoe.counts, game.shoe.counts, other.shoe.counts, strict=True)
    counts = tuple(left + other_full - full for left, full, other_full in fulls)
    if min(counts) < 0:
        raise NoValueError(f"the cards already seen do not fit in {deck_count(other.decks)}")
    return Shoe(counts, Origin(other.decks, shoe.origin.suited))


def _variants(rules: Rules, decks: int, rarer: bool) -> Iterator[RuleChange]:
    for name, rule in RULES.items():
        is_wanted = rarer or rule.topic.is_usual or rule.is_in_force(rules)
        if not (is_wanted and rule.is_house_rule and rule.applies(rules)):
            continue
        for value, setting in rule.settings.items():
            if value != rule.value_in(rules):
                with suppress(RuleConflictError):
                    changed = replace(rules, **{name: value})
                    yield RuleChange(title=setting.title, decks=decks, rules=changed)
    for other in USUAL_DECKS:
        if other != decks:
            yield RuleChange(title=deck_count(other), decks=other, rules=rules)

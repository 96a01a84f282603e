"""What each single change of the rules, or of the number of decks, does to the edge."""

import time
from collections.abc import Iterator
from dataclasses import dataclass, field, replace
from typing import Any

from upcard.blackjack.round import value_round
from upcard.blackjack.rules import MOST_HANDS, Double, Peek, Rules, Surrender
from upcard.blackjack.wording import can_double_split, deck_count, payout_odds
from upcard.control import Control
from upcard.errors import InputError, NoValueError
from upcard.shoe import Shoe

USUAL_DECKS = (1, 2, 4, 6, 8)
USUAL_PAYOUTS = (1.0, 1.2, 1.4, 1.5, 2.0)

# For each field of Rules, the settings on offer and their words. The split strategy is a way of
# playing, not a rule of the table.
_SETTINGS: dict[str, dict[Any, str]] = {
    "hit_soft_17": {True: "Dealer hits soft 17", False: "Dealer stands on soft 17"},
    "peek": {
        Peek.ACE_AND_TEN: "Dealer peeks under aces and tens",
        Peek.ACE: "Dealer peeks under aces only",
        Peek.NONE: "Dealer never peeks",
    },
    "blackjack_payout": {each: f"Blackjack pays {payout_odds(each)}" for each in USUAL_PAYOUTS},
    "double": {
        Double.ANY: "Double on any two cards",
        Double.NINE_TO_ELEVEN: "Double on 9 to 11 only",
        Double.TEN_TO_ELEVEN: "Double on 10 and 11 only",
        Double.NONE: "No doubling",
    },
    "double_after_split": {True: "Double after split", False: "No double after split"},
    "max_hands": {1: "No splitting"}
    | {hands: f"Split to {hands} hands" for hands in range(2, MOST_HANDS + 1)},
    "resplit_aces": {True: "Resplit aces", False: "No resplitting aces"},
    "hit_split_aces": {True: "Hit split aces", False: "One card to split aces"},
    "surrender": {
        Surrender.NONE: "No surrender",
        Surrender.LATE: "Late surrender",
        Surrender.EARLY_NOT_ACE: "Early surrender, except against an ace",
        Surrender.EARLY: "Early surrender",
    },
}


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


@dataclass(frozen=True, slots=True, kw_only=True)
class RuleChangeAnalysis:
    # The edge with nothing changed.
    ev: float
    # The best for the player first, and last those with no value.
    changes: list[RuleChange]
    seconds: float = field(compare=False)


def value_rule_changes(
    shoe: Shoe, rules: Rules, decks: int, control: Control, threads: int | None = None
) -> RuleChangeAnalysis:
    """`shoe` is what is left of `decks` decks. The same cards are missing from every variant."""
    started = time.perf_counter()
    edge = value_round(shoe, rules, control, threads).ev
    variants = list(_variants(rules, decks))
    changes = []
    for variant in variants:
        try:
            left = with_other_decks(shoe, decks, variant.decks)
            ev = value_round(left, variant.rules, control, threads).ev
            changes.append(replace(variant, ev=ev, change=ev - edge))
        except (InputError, NoValueError) as error:
            changes.append(replace(variant, reason=str(error)))
        control.report(len(changes) / len(variants))
    changes.sort(key=lambda each: (each.change is None, -(each.change or 0)))
    return RuleChangeAnalysis(ev=edge, changes=changes, seconds=time.perf_counter() - started)


def with_other_decks(shoe: Shoe, decks: int, other: int) -> Shoe:
    """What would be left of `other` decks, had the same cards gone as from these."""
    one_deck = Shoe.decks(1).counts
    counts = [
        left + (other - decks) * each for left, each in zip(shoe.counts, one_deck, strict=True)
    ]
    if min(counts) < 0:
        raise NoValueError(f"the cards already seen do not fit in {deck_count(other)}")
    return Shoe.from_counts(counts)


def _variants(rules: Rules, decks: int) -> Iterator[RuleChange]:
    can_apply = {
        "double_after_split": can_double_split(rules),
        "resplit_aces": rules.max_hands > 2,
        "hit_split_aces": rules.max_hands > 1,
    }
    for name, settings in _SETTINGS.items():
        for setting, title in settings.items():
            if can_apply.get(name, True) and setting != getattr(rules, name):
                yield RuleChange(title=title, decks=decks, rules=replace(rules, **{name: setting}))
    for other in USUAL_DECKS:
        if other != decks:
            yield RuleChange(title=deck_count(other), decks=other, rules=rules)

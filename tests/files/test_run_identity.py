"""The cell by which `batch` knows a file's rules."""

import random
from contextlib import suppress
from dataclasses import replace

import pytest

from upcard import Rules, Shoe, analyze_round
from upcard.blackjack.rules import RULES
from upcard.blackjack.rules.quick import quick_rules
from upcard.blackjack.rules.rule import RuleConflictError, Setting
from upcard.exports.run_identity import rules_cell
from upcard.exports.shoe_results import ResultLines


def identity(rules):
    return ResultLines(rules, labelled=False).ending


def neighbours(rules):
    for rule in RULES.values():
        for value in rule.settings.keys() - {rule.value_in(rules)}:
            with suppress(RuleConflictError):
                yield replace(rules, **{rule.name: value})


def random_rules(rng):
    rules = Rules()
    for rule in rng.sample(list(RULES.values()), len(RULES)):
        with suppress(RuleConflictError):
            rules = replace(rules, **{rule.name: rng.choice(list(rule.settings))})
    return rules


@pytest.mark.parametrize("seed", range(20))
def test_rules_with_one_identity_have_one_value(seed):
    rules, shoe = quick_rules(random_rules(random.Random(seed))), Shoe.decks(1)
    edge = analyze_round(shoe, rules).ev
    alike = [other for other in neighbours(rules) if identity(other) == identity(rules)]
    assert [analyze_round(shoe, other).ev for other in alike] == pytest.approx(
        [edge] * len(alike), abs=1e-14
    )


def test_every_value_of_a_rule_that_applies_has_an_identity_of_its_own():
    rng, tried = random.Random(0), set()
    for rules in (random_rules(rng) for _ in range(60)):
        for other in neighbours(rules):
            (rule,) = (it for it in RULES.values() if it.value_in(other) != it.value_in(rules))
            if rule.applies(rules):
                assert identity(other) != identity(rules)
                tried.add(rule.name)
    assert tried == set(RULES)


def test_payouts_that_differ_in_the_last_digit_are_told_apart():
    assert identity(Rules(blackjack_payout=1.5 + 2**-52)) != identity(Rules())


def test_the_cell_does_not_follow_the_windows_wording(monkeypatch):
    for rule in RULES.values():
        for value in rule.settings:
            monkeypatch.setitem(rule.settings, value, Setting("Other", "words"))
    rules = Rules(redoubles=2, double_split_aces=False, dealer_22_pushes=True)
    assert rules_cell(rules) == (
        "S17, no DAS, 2 hands, peek on A, 3:2, dealer_22_pushes=true, redoubles=2"
    )

"""The flags that the blackjack commands share."""

import shlex
from dataclasses import replace
from itertools import permutations

import click
import pytest

from upcard import Rules, Shoe
from upcard.blackjack.rules import RULES
from upcard.blackjack.rules.presets import PRESETS, Preset
from upcard.cli.options import GameFlags, blackjack_options
from upcard.documents.presets import OWN_PRESETS


@click.command()
@blackjack_options
def remember(game):
    click.get_current_context().obj.append(game)


def game_of(line):
    games = []
    remember.main(shlex.split(line), standalone_mode=False, obj=games)
    return games[0]


def test_no_flags_mean_one_deck_and_the_default_rules():
    assert game_of("") == GameFlags(Shoe.decks(1), Rules(), 1)


def flag_for(rule, value):
    if rule.is_switch:
        return rule.flag if value else rule.flag.replace("--", "--no-")
    return f"{rule.flag} {value}"


@pytest.mark.parametrize("rule", RULES.values(), ids=RULES)
def test_each_value_of_a_rule_has_a_flag_that_overrides_a_preset(rule):
    for before, after in permutations(rule.settings, 2):
        OWN_PRESETS.keep(Preset("mine", 1, Rules(**{rule.name: before})), overwrite=True)
        rules = game_of(f"--preset mine {flag_for(rule, after)}").rules
        assert rules == Rules(**{rule.name: after})


def test_a_choice_may_be_typed_in_any_case():
    assert game_of("--peek ACE-and-ten").rules.peek == "ace_and_ten"


@pytest.mark.parametrize("command", ["hand", "round", "chart", "removal", "batch", "count"])
def test_help_lists_the_usual_rules_first(upcard, command):
    usual, more = upcard(command, "--help").split("\nRules:")[1].split("\nMore rules:")
    for rule in RULES.values():
        assert f"  {rule.flag} " in (usual if rule.topic.is_usual else more)


def test_decks_are_spanish_if_the_rules_say_so_and_counts_are_used_as_given():
    assert game_of("--decks 2 --spanish-decks").shoe.counts == (*[8] * 9, 24)
    assert game_of("--preset spanish-21 --no-spanish-decks").shoe.size == 312
    assert game_of("--spanish-decks --shoe 4,4,4,4,4,4,4,4,4,16").shoe == Shoe.decks(1)


@pytest.mark.parametrize("name", PRESETS)
def test_a_preset_sets_the_decks_and_the_rules(name):
    preset = PRESETS[name]
    shoe = Shoe.decks(preset.decks, spanish=name == "spanish-21")
    assert game_of(f"--preset {name}") == GameFlags(shoe, preset.rules, preset.decks)


def test_flags_override_the_preset_on_either_side_of_it():
    game = game_of("--no-double-after-split --preset Strip --surrender none --decks 2")
    rules = replace(PRESETS["strip"].rules, double_after_split=False, surrender="none")
    assert game == GameFlags(Shoe.decks(2), rules, 2)


@pytest.mark.parametrize(
    "counts", ["1,2,3,4,5,6,7,8,9,10", "'[1, 2, 3, 4, 5, 6, 7, 8, 9, 1,2,3,4]'"]
)
def test_counts_replace_the_presets_decks(counts):
    game = game_of(f"--preset strip --shoe {counts}")
    assert (game.shoe.counts, game.decks) == ((1, 2, 3, 4, 5, 6, 7, 8, 9, 10), None)


def test_seen_cards_add_up():
    assert game_of("--seen '5 5 K' --seen a,10♠").shoe.counts == (3, 4, 4, 4, 2, 4, 4, 4, 4, 14)


@pytest.mark.parametrize(
    ("text", "payout"),
    [("3:2", 1.5), ("6:5", 1.2), ("6/5", 1.2), ("'7 to 5'", 1.4), ("1.25", 1.25)],
)
def test_the_payout_may_be_odds(text, payout):
    assert game_of(f"--blackjack-payout {text}").rules.blackjack_payout == payout

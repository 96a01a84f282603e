"""The flags that the blackjack commands share."""

import shlex
from dataclasses import fields, replace

import click
import pytest

from upcard import Rules, Shoe
from upcard.blackjack.rules.presets import PRESETS
from upcard.cli.options import Game, blackjack_options


@click.command()
@blackjack_options
def remember(game):
    click.get_current_context().obj.append(game)


def game_of(line):
    games = []
    remember.main(shlex.split(line), standalone_mode=False, obj=games)
    return games[0]


def test_no_flags_mean_one_deck_and_the_default_rules():
    assert game_of("") == Game(Shoe.decks(1), Rules(), 1)


def test_every_rule_has_a_flag():
    rules = game_of(
        "--hit-soft-17 --double-after-split --max-hands 3 --peek ACE-and-ten --hit-split-aces "
        "--blackjack-payout 2 --resplit-aces --double 9-11 --surrender early --split-strategy cdz"
    ).rules
    assert [getattr(rules, field.name) for field in fields(Rules)] == [
        *(True, True, 3, "ace_and_ten", True, 2.0, True, "9-11", "early", "cdz")
    ]


@pytest.mark.parametrize("name", PRESETS)
def test_a_preset_sets_the_decks_and_the_rules(name):
    preset = PRESETS[name]
    assert game_of(f"--preset {name}") == Game(Shoe.decks(preset.decks), preset.rules, preset.decks)


def test_flags_override_the_preset_on_either_side_of_it():
    game = game_of("--no-double-after-split --preset Strip --surrender none --decks 2")
    rules = replace(PRESETS["strip"].rules, double_after_split=False, surrender="none")
    assert game == Game(Shoe.decks(2), rules, 2)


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

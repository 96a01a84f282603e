"""A rule that few casinos have gets a footnote, in tables only."""

import pytest

from upcard.blackjack.rules.presets import PRESETS
from upcard.blackjack.rules.wording import rare_notes

PEEK = "Dealer peeks under aces only: rare in casinos. Usually the dealer peeks under tens too."
DAS = "No double after split: rare in casinos."


@pytest.mark.parametrize(
    "command",
    ["round", "hand --up T 8 8", "chart", "removal", "side-bet", "side-bet perfect-pairs"],
)
def test_six_decks_with_the_default_rules_get_both_notes(upcard, command):
    out = upcard(command, "--decks 6")
    assert PEEK in out
    assert DAS in out


@pytest.mark.parametrize(
    ("flags", "is_rare"),
    [
        ("--decks 2", False),
        ("--decks 4", True),
        ("--decks 6 --max-hands 1", False),
        ("--shoe 4,4,4,4,4,4,4,4,4,16", False),
        ("--shoe 20,20,20,20,20,20,20,20,20,80", True),
    ],
)
def test_no_double_after_split_is_rare_only_in_a_shoe_game(upcard, flags, is_rare):
    assert (DAS in upcard("hand --up 6 T 9", flags)) == is_rare


@pytest.mark.parametrize("line", ["round --json", "removal --csv"])
def test_data_has_no_note(upcard, line):
    assert "rare" not in upcard(line)


@pytest.mark.parametrize("preset", PRESETS.values(), ids=PRESETS)
def test_real_games_have_no_rare_rule(preset):
    assert rare_notes(preset.rules, preset.decks) == {}

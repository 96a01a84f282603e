"""What the first release saved opens whole. saved/ is a user's folder as that release left it."""

import json
import shutil
from configparser import ConfigParser
from pathlib import Path

import pytest

from tests.release import internals
from tests.release.recording import differences
from tests.release.surface import printed
from upcard import Rules, Shoe, analyze_round

SAVED = Path(__file__).with_name("saved")
# No rule is at its default.
RULES = Rules(
    hit_soft_17=True,
    peek="ace_and_ten",
    blackjack_payout=1.2,
    double="9-11",
    double_after_split=True,
    max_hands=3,
    resplit_aces=True,
    hit_split_aces=True,
    surrender="early_not_ace",
    split_strategy="cdz",
)
ROUNDS = {
    # Two doubles win, and the last hand loses to the dealer's 19.
    "settled": {
        "rules": RULES,
        "decks": 6,
        "unseen": (23, 23, 22, 24, 22, 23, 24, 21, 24, 91),
        "dealer": "6 J 3",
        "hands": ["8 3 10", "8 2 A", "8 Q"],
        "others": "K",
        "actions": [],
        "net": 3,
    },
    "mid-split": {
        "rules": RULES,
        "decks": 6,
        "unseen": (24, 23, 23, 24, 22, 23, 24, 21, 24, 94),
        "dealer": "6",
        "hands": ["8 3 10", "8 2", "8"],
        "others": "",
        "actions": ["double", "hit", "stand"],
        "net": None,
    },
    "surrendered": {
        "rules": Rules(surrender="late"),
        "decks": 1,
        "unseen": (4, 4, 4, 4, 4, 3, 4, 4, 3, 15),
        "dealer": "9",
        "hands": ["K 6"],
        "others": "",
        "actions": [],
        "net": -0.5,
    },
}
PRESETS = {
    "Café Royal": (4, RULES),
    "six-deck": (5, Rules(hit_soft_17=True)),
    "spanish-21": (3, Rules(surrender="late")),
    "free-bet": (2, Rules(double="10-11")),
    "Spanish 21": (7, Rules(max_hands=3)),
    "Free Bet": (8, Rules(peek="none")),
}


@pytest.fixture(autouse=True)
def _users_folder(home):
    shutil.copytree(SAVED, home, dirs_exist_ok=True)


def assert_holds(facts, name):
    written = json.loads((SAVED / f"{name}.upcard").read_text("utf-8"))
    for key in ("upcard", "format", "rules", "shoe", "table"):
        del written[key]
    assert list(differences(written, facts.pop("sections"), more_keys=True)) == []
    assert facts == ROUNDS[name]


@pytest.mark.parametrize("name", ROUNDS)
def test_a_document_opens_and_survives_being_saved_again(home, name):
    path, again = home / f"{name}.upcard", home / "again.upcard"
    assert_holds(internals.open_document(path), name)
    internals.save_as(path, again)
    assert_holds(internals.open_document(again), name)


def test_the_autosave_comes_back(home):
    work, saved, path = internals.open_autosave(home / "autosave" / "window-1.json")
    assert_holds(work, "settled")
    assert_holds(saved, "mid-split")
    assert path == Path("mid-split.upcard")


def test_presets_keep_their_names():
    assert internals.users_presets() == PRESETS


@pytest.mark.parametrize("name", PRESETS)
def test_the_preset_flag_finds_the_users_own(name):
    decks, rules = PRESETS[name]
    answer = json.loads(printed("round", "--preset", name, "--json"))
    assert answer["ev"] == analyze_round(Shoe.decks(decks), rules).ev


def test_the_windows_settings_come_back():
    written = ConfigParser()
    written.read(SAVED / "upcard.ini")
    assert internals.window_settings() == {
        "game": (6, RULES),
        "appearance": "dark",
        "page": "strategy",
        "geometry": bytes.fromhex(written["window"]["geometry"]),
        "recent": [Path("settled.upcard"), Path("mid-split.upcard")],
    }

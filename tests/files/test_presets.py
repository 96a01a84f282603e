import json
import shutil
import subprocess
import sys

import pytest

from tests.files.examples import FIXTURES, FREE_RULES, RULES
from upcard import Rules, Shoe, UpcardError, analyze_round
from upcard.blackjack.rules.presets import Conditions, Preset
from upcard.cli import main
from upcard.documents.presets import OWN_PRESETS, find_preset


def titles():
    return [preset.title for preset in OWN_PRESETS.items()]


@pytest.fixture
def folder(home):
    (home / "presets").mkdir()
    return home / "presets"


def test_a_preset_of_the_first_release_is_read_and_a_copy_is_told_apart(folder):
    for name in ("a.json", "b.json"):
        shutil.copy(FIXTURES / "preset-1.json", folder / name)
    assert OWN_PRESETS.items() == [Preset("Café 6:5", 8, RULES), Preset("Café 6:5 (2)", 8, RULES)]
    OWN_PRESETS.delete("CAFE\u0301 6:5 (2)")
    assert titles() == ["Café 6:5"]


def test_a_preset_of_format_2_is_read(folder):
    shutil.copy(FIXTURES / "preset-2.json", folder)
    conditions = Conditions(penetration=0.8, minimum=25, maximum=500, seats=3, rounds_per_hour=80)
    assert OWN_PRESETS.items() == [Preset("Café Libre", 8, FREE_RULES, conditions)]
    OWN_PRESETS.keep(OWN_PRESETS.items()[0], overwrite=True)
    written = json.loads((folder / "preset-2.json").read_bytes())
    assert (
        written["conditions"] == json.loads((FIXTURES / "preset-2.json").read_bytes())["conditions"]
    )


def with_conditions(folder, conditions):
    content = {"upcard": "preset", "format": 2, "name": "Typed", "conditions": conditions}
    (folder / "typed.json").write_text(json.dumps(content))


def test_conditions_are_read_as_people_type_them(folder):
    with_conditions(folder, {"Minimum": "25", "maximum": "none", "Rounds per hour": 60.0})
    expected = Conditions(penetration=0.75, minimum=25, seats=1, rounds_per_hour=60)
    assert find_preset("typed").conditions == expected


@pytest.mark.parametrize(
    ("conditions", "cause"),
    [({"penetration": 75}, "0.75 is 75%"), ({"seats": 8}, "seats"), ({"minimun": 5}, "minimum")],
)
def test_wrong_conditions_are_refused_with_the_cause(folder, conditions, cause):
    with_conditions(folder, conditions)
    (error,) = OWN_PRESETS.refused()
    assert "in conditions" in error.cause
    assert cause in error.cause


def test_any_text_is_a_safe_name(home):
    names = ["../../up", "CON", "a/b", "a\\b", "..", "拉斯维加斯", "🂡" * 80, "<b>&", "007", "true"]
    for name in names:
        OWN_PRESETS.keep(Preset(name, 2, RULES))
    assert sorted(titles()) == sorted(names)
    assert {path.parent for path in home.rglob("*.json")} == {home / "presets"}
    for name in names:
        OWN_PRESETS.delete(name)
    assert titles() == []


@pytest.mark.parametrize(
    ("name", "cause"),
    [(" \n", "needs a name"), ("x" * 81, "at most 80"), ("Strip", "built-in"), ("MINE", "already")],
)
def test_a_name_that_cannot_be_used_is_refused(name, cause):
    kept = OWN_PRESETS.keep(Preset(" Mine\t", 2, RULES))
    with pytest.raises(UpcardError, match=cause):
        OWN_PRESETS.keep(Preset(name, 1, Rules()))
    assert OWN_PRESETS.items() == [kept] == [Preset("Mine", 2, RULES)]


def test_a_damaged_preset_is_reported_and_harms_no_other(folder):
    OWN_PRESETS.keep(Preset("Lost", 2, RULES))
    (damaged,) = folder.iterdir()
    OWN_PRESETS.keep(Preset("Safe", 2, RULES))
    damaged.write_text("{")
    assert titles() == ["Safe"]
    assert [error.path for error in OWN_PRESETS.refused()] == [damaged]
    with pytest.raises(UpcardError, match=r'"Safe".*damaged'):
        find_preset("Lost")
    OWN_PRESETS.keep(Preset("Lost", 4, RULES), overwrite=True)
    assert damaged.read_text() == "{"


def test_running_copies_keep_each_others_presets():
    script = """
import sys
from upcard.documents.presets import OWN_PRESETS, Preset
from upcard import Rules
input()
for number in range(15):
    OWN_PRESETS.keep(Preset(f"{sys.argv[1]}{number}", 1, Rules()))
"""
    command = [sys.executable, "-c", script]
    copies = [subprocess.Popen([*command, name], stdin=subprocess.PIPE) for name in "ab"]
    for copy in copies:
        copy.stdin.write(b"\n")
        copy.stdin.close()
    assert [copy.wait() for copy in copies] == [0, 0]
    assert set(titles()) == {f"{name}{number}" for name in "ab" for number in range(15)}


def test_the_command_line_finds_the_users_own(capsys):
    OWN_PRESETS.keep(Preset("My casino", 2, RULES))
    assert main(["round", "--preset", "my casino", "--json"]) == 0
    assert json.loads(capsys.readouterr().out)["ev"] == analyze_round(Shoe.decks(2), RULES).ev


@pytest.mark.parametrize("name", ["spanish-21", "Free Bet"])
def test_a_name_that_a_later_built_in_game_took_stays_the_users(folder, name):
    built_in = find_preset(name)
    (folder / "a.json").write_text(json.dumps({"upcard": "preset", "format": 1, "name": name}))
    assert find_preset(name) == Preset(name, 1, Rules())
    OWN_PRESETS.keep(Preset(name, 3, RULES), overwrite=True)
    assert OWN_PRESETS.items() == [find_preset(name)] == [Preset(name, 3, RULES)]
    OWN_PRESETS.delete(name)
    assert find_preset(name) == built_in
    with pytest.raises(UpcardError, match="built-in"):
        OWN_PRESETS.keep(Preset(name, 3, RULES))


def test_a_name_that_was_always_built_in_cannot_be_taken_by_editing_a_file(folder):
    (folder / "a.json").write_text('{"upcard": "preset", "format": 1, "name": "strip"}')
    assert (titles(), find_preset("strip").decks) == (["strip (2)"], 6)

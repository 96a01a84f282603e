"""`simulate` with a counter's habits, a table's limits and a trip."""

import json
import re
import shlex

import pytest

from tests.cli.test_cluster import client, distributed  # noqa: F401
from tests.cli.test_counting_commands import STRIP, timeless
from upcard import UpcardError, analyze_bets, analyze_trip, simulate
from upcard.blackjack.rules.presets import Conditions, Preset
from upcard.cli import main, numbers
from upcard.counting import trips
from upcard.documents.presets import OWN_PRESETS

pytestmark = pytest.mark.usefixtures("few_trips")

HABITS = (
    "simulate --preset strip --count hi-opt-2 --side-count aces --seats 2 --spots 0:1,4:3 "
    "--leave-at -6 --rounds 1.1e6 --seed 4 --max-bet 200 --unit 10"
)
DEEP = "simulate --preset strip --penetration 0.9 --rounds 2e6 --unit 25 --spread 12 --chip 5"


def test_each_flag_reaches_the_simulation_the_bets_and_the_trip(upcard_json):
    printed = upcard_json(
        HABITS,
        "--enter-at 1 --chip 5 --risk 2% --bankroll 50k --move-minutes 5 --rounds-per-hour 80 "
        "--trip-hours 2 --trip-loss $500 --trip-goal 300",
    )
    game, pace = (6, STRIP, "hi-opt-2"), {"rounds_per_hour": 80, "minutes_to_move": 5}
    playing = {"side_count": "aces", "seats": 2, "spots": {0: 1, 4: 3}, "enter_at": 1}
    playing |= {"leave_at": -6, "rounds": 1.1e6, "seed": 4}
    run = simulate(*game, **playing)
    limits = {"spread": None, "unit": 10, "max_bet": 200, "chip": 5, "risk": 0.02}
    bets = analyze_bets(run, bankroll=50_000, **limits, **pace)
    trip = analyze_trip(
        *game, bets=bets.bets, hours=2, loss=500, goal=300, risk=0.02, **pace, **playing
    )
    expected = {**timeless(run), "betting": timeless(bets), "trip": timeless(trip)}
    del expected["if_left_at"]
    assert timeless(printed) == expected
    assert max(bets.bets.values()) > 12 * 10
    assert 0 < trip.ends_ahead <= 1 - trip.loses < 1


@pytest.mark.parametrize("more", ["--enter-at 2 --trip-hours 1", "--no-mid-shoe-entry --sit-out"])
def test_threads_and_a_cluster_give_one_result(upcard_json, client, more):  # noqa: F811
    places = ("--threads 1", "--threads 3", f"--scheduler {client.scheduler.address}")

    def afresh(place):
        trips._tape.cache_clear()
        return timeless(upcard_json(HABITS, more, place))

    one, *others = map(afresh, places)
    assert others == [one, one]
    assert "if_left_at" not in one


def test_the_bankroll_that_the_headline_asks_for_is_enough(upcard, upcard_json):
    text = upcard(DEEP, "--bankroll 2000")
    missed = "No bets within these limits keep the risk of ruin to 13.5% with 2,000: "
    needed = int(re.search(missed + r".* of ([\d,]+)\.", text)[1].replace(",", ""))
    assert "beat this game" not in text
    assert "These bets beat this game." in upcard(DEEP, f"--bankroll {needed}")
    assert not upcard_json(DEEP, f"--bankroll {needed * 0.98}")["betting"]["meets_risk"]


@pytest.mark.parametrize(
    ("flags", "said"),
    [
        ("--bets 0:500 --risk 5% --preset single-deck-6-5", "No bankroll keeps the risk"),
        ("--bets 0:1,3:900 --risk 1% --bankroll 99 --penetration 0.8", "These bets do not keep"),
        ("--decks 6 --enter-at 90 --trip-hours 1", "No round was played"),
        ("--decks 6 --count ko --leave-at 0", "A fresh shoe's count is -20"),
        ("--decks 6 --no-mid-shoe-entry --bets -3:0,-2:10", "At -3 you leave"),
        ("--spots 0:1,2:2 --trip-hours 1 --risk 0.0001", "too small a risk to judge"),
    ],
)
def test_the_text_says_what_needs_saying(upcard, flags, said):
    assert said in upcard("simulate --rounds 5e5", flags)


@pytest.mark.parametrize("flags", ["--enter-at 1", "--bets 0:0,1:10"])
def test_an_empty_table_gets_a_note(upcard, capsys, flags):
    line = f"simulate --rounds 1e4 {flags}"
    assert "nobody else" in upcard(line)
    assert "nobody else" not in upcard(line, "--seats 2")
    assert main([*line.split(), "--json"]) == 0
    out, err = capsys.readouterr()
    assert json.loads(out)["rounds"] == 10_000
    assert "note: With nobody else" in err


@pytest.mark.parametrize(("name", "usual"), [("red-seven", -4), ("ace-five", 0), ("ko", -4)])
def test_a_starting_count_moves_every_count(upcard_json, name, usual):
    line = f"simulate --rounds 2e4 --decks 2 --count {name}"
    before, after = (upcard_json(line, start) for start in ("", f"--start {usual + 7}"))
    assert after["by_count"] == [{**it, "count": it["count"] + 7} for it in before["by_count"]]


def test_a_starting_count_moves_every_index(upcard_json):
    line = "count --max-hands 1 --penetration 0.3 --count ace-five --indices 2"
    before, after = (upcard_json(line, start) for start in ("", "--start 7"))
    assert (before["balanced"], before["start"], after["start"]) == (False, 0, 7)
    assert [it["count"] for it in after["indices"]] == [it["count"] + 7 for it in before["indices"]]
    assert len(after["indices"]) == 2


def test_a_saved_table_gives_the_defaults(upcard, upcard_json):
    table = Conditions(penetration=0.6, minimum=25, maximum=500, seats=3, rounds_per_hour=70)
    OWN_PRESETS.keep(Preset("Corner", 6, STRIP, table))
    saved, plain = (f"simulate --rounds 1e5 --preset {name}" for name in ("corner", "strip"))
    dealt, limits = "--penetration 0.6 --seats 3", "--unit 25 --max-bet 500 --rounds-per-hour 70"
    others = "--penetration 0 --seats 1 --unit 5 --max-bet 50 --rounds-per-hour 200"
    for typed, meant in (
        ("", dealt),
        ("--bankroll 1M", f"--bankroll 1M {dealt} {limits}"),
        ("--bets 0:25,2:99", f"--bets 0:25,2:99 {dealt} --rounds-per-hour 70"),
        (others, others),
    ):
        assert timeless(upcard_json(saved, typed)) == timeless(upcard_json(plain, meant))
    text = upcard(saved, "--bets 0:10,2:600")
    assert "under the saved table's minimum, 25" in text
    assert "over the saved table's maximum, 500" in text


@pytest.mark.parametrize(
    ("text", "meant"),
    [(" 2 ", ((0, 2),)), ("+2: 2; −1=1", ((-1, 1), (2, 2))), ("0:3,1:3", ((0, 3),))],
)
def test_spots_as_people_type_them(text, meant):
    assert numbers.parse_spots(text) == meant


@pytest.mark.parametrize(
    ("flags", "cause"),
    [
        ("--spots 4", "number of spots"),
        ("--spots two", "COUNT:N"),
        ("--spots 1:1,+1:2", "two numbers"),
        ("--spots 3 --seats 6", "need 8 seats"),
        ("--enter-at 1 --leave-at 1", "must be below"),
        ("--enter-at 1.5", "--enter-at"),
        ("--enter-at 1 --no-mid-shoe-entry", "never be entered"),
        ("--side-count aces", "tag for an ace is 0"),
        ("--side-count fives", "--side-count"),
        ("--start 3", "a true count starts at 0"),
        ("--risk 5", "0.05, 5%"),
        ("--risk 0", "the risk of ruin"),
        ("--unit 25 --max-bet 20", "maximum bet is below"),
        ("--bets 0:10 --chip 5", "--bets or --chip"),
        ("--bets 0:10 --max-bet 5", "--bets or --max-bet"),
        ("--move-minutes -1", "minutes"),
        ("--trip-hours 0", "--trip-hours"),
        ("--trip-hours 5000", "at most 1,000 hours"),
    ],
)
def test_bad_input_is_refused_before_any_round_is_dealt(capsys, monkeypatch, flags, cause):
    monkeypatch.setattr("upcard.counting.simulation.simulate_live", None)
    assert main(["simulate", *shlex.split(flags)]) == 2
    out, err = capsys.readouterr()
    assert (out, err.count("\n")) == ("", 1)
    assert cause in err


def test_a_trip_needs_a_ramp():
    with pytest.raises(UpcardError, match="bets must map counts"):
        analyze_trip(6, STRIP, bets=None)

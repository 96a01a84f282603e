import json
import os
import shlex
import signal
import subprocess
import sys
from dataclasses import asdict

import pytest

from tests.cli.test_cluster import client, distributed  # noqa: F401
from upcard import (
    Count,
    Rules,
    analyze_bets,
    analyze_ceiling,
    analyze_count,
    count_side_bet,
    simulate,
)
from upcard.blackjack.rules.presets import PRESETS
from upcard.cli import main, numbers

STRIP = PRESETS["strip"].rules


def timeless(result):
    """As JSON would hold it, without the time taken and the question."""
    data = result if isinstance(result, dict) else json.loads(json.dumps(asdict(result)))
    return {
        key: value
        for key, value in data.items()
        if key not in ("seconds", "rules", "shoe", "version")
    }


def basic(result):
    """Without the keys that only a habit, a limit or a trip brings."""
    extra = {
        "watched",
        "moves",
        "spots",
        "if_left_at",
        "meets_risk",
        "bankroll_needed",
        "leaves_at",
    }
    return json.loads(
        json.dumps(timeless(result)),
        object_hook=lambda data: {key: data[key] for key in data.keys() - extra},
    )


def test_simulate_defaults_to_one_seat_flat_bets_the_chart_and_75_percent(upcard_json):
    printed = upcard_json("simulate --rounds 50000 --seed 3")
    expected = simulate(1, Rules(), rounds=50_000, seed=3, seats=1, indices=0, penetration=0.75)
    assert printed["seconds"] > 0
    assert timeless(printed) == {**basic(expected), "betting": None}


def test_every_flag_reaches_the_simulation_and_the_best_bets(upcard_json):
    printed = upcard_json(
        "simulate --preset strip --decks 2 --hit-soft-17 --count zen --rounding truncate "
        "--estimate deck --penetration 60% --seats 3 --indices 5 --rounds 1e5 --seed 9 --threads 1 "
        "--spread 1-4 --unit 25 --sit-out --bankroll 5,000 --rounds-per-hour 60"
    )
    rules = Rules(**{**asdict(STRIP), "hit_soft_17": True})
    count = Count("zen", rounding="truncate", estimate="deck")
    run = simulate(2, rules, count, rounds=10**5, seed=9, penetration=0.6, seats=3, indices=5)
    bets = analyze_bets(run, spread=4, unit=25, sit_out=True, bankroll=5000, rounds_per_hour=60)
    assert timeless(printed) == {**basic(run), "betting": basic(bets)}


def test_a_ramp_is_wasted_when_every_round_is_shuffled(upcard):
    text = upcard("simulate --preset single-deck-6-5 --rounds 1e6 --penetration 0 --bets 0:5,1:99")
    words = " ".join(text.split())
    assert "This game cannot be beaten with these bets." in words
    assert "0 or below 5 +1 or above 99" in words
    assert "Average bet 5.00" in words
    assert "SCORE" not in words


def test_risk_is_not_stated_while_the_win_is_in_doubt(upcard):
    text = upcard("simulate --rounds 10k --bets 0:10")
    assert "Too close to call" in text
    assert "Risk" not in text


@pytest.mark.parametrize(
    "flags", ["--rounds 1", "--rounds 2 --count ko", "--rounds 1e4 --bets 0:0"]
)
def test_the_least_of_runs_still_prints(upcard, flags):
    assert "Player's edge with flat bets" in upcard("simulate", flags)


def test_count_gives_the_analysis_and_the_ceiling(upcard_json):
    printed = upcard_json("count --count -1,1,1,1,1,1,0,0,0,-1 --indices 3 --ceiling 4 --seed 2")
    expected = timeless(analyze_count(1, Rules(), "hi-lo"))
    ceiling = analyze_ceiling(1, Rules(), shoes=4, seed=2, indices=3)
    assert timeless(printed.pop("ceiling")) == timeless(ceiling)
    assert timeless(printed) == {**expected, "indices": expected["indices"][:3]}


def test_count_lists_the_published_indices_in_words(upcard):
    words = " ".join(upcard("count --preset strip").split())
    for part in (
        "Insurance correlation: 0.76",
        "Insure at +3 or above",
        "16 v T* at 0 or above hit",
        "* A surrender comes first",
    ):
        assert part in words
    assert words.count(" or above") == 20


def test_the_ceiling_has_a_table_once_there_are_enough_shoes(upcard):
    assert "too few shoes" in upcard("count --max-hands 1 --ceiling 2")
    printed = upcard("count --max-hands 1 --ceiling 35")
    assert "Captured" in printed
    assert "% ± ?" in printed
    assert "needs more shoes" in printed


@pytest.mark.parametrize(
    ("parse", "text", "meant"),
    [
        (numbers.parse_penetration, "75 %", 0.75),
        (numbers.parse_penetration, "4.5/6", 0.75),
        (numbers.parse_penetration, ".75", 0.75),
        (numbers.parse_tags, "Hi-Opt II", "Hi-Opt II"),
        (numbers.parse_tags, "[−1, .5, +1, 1, 1.5, 1, 0.5, 0, -.5, -1]", Count("halves").tags),
        (numbers.parse_bets, "-1:0, +2: 1,000;4=$2.50", {-1: 0, 2: 1000, 4: 2.5}),
        (numbers.parse_bets, "0:10,100:50", {0: 10, 100: 50}),
        (numbers.parse_spread, "1:8", 8),
        (numbers.parse_spread, "16", 16),
    ],
)
def test_other_values_as_people_type_them(parse, text, meant):
    assert parse(text) == meant


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("simulate --seen 5", "starts from a full shoe"),
        ("count --shoe 4,4,4,4,4,4,4,4,4,16", "starts from a full shoe"),
        ("count --count red7", "hi-lo, ko"),
        ("count --count ''", "hi-lo, ko"),
        ("count --count 1,1,-1", "10 tags"),
        ("count --count -1,1,1,1,1,1,0,0,x,-1", "the tag for 9"),
        ("count --seed 1", "--ceiling"),
        ("count --ceiling 0", "--ceiling must be"),
        ("count --indices some", 'no file or set of indices "some"'),
        ("simulate --rounds 1.5", "--rounds must be a whole number"),
        ("simulate --penetration 75", "0.75, 75%"),
        ("simulate --penetration 1/0", "--penetration"),
        ("simulate --seats 8", "--seats"),
        ("simulate --spread 2-12", "--spread"),
        ("simulate --bets 10,20", "COUNT:BET"),
        ("simulate --bets ''", "COUNT:BET"),
        ("simulate --bets 1:5,+1:10", "two bets"),
        ("simulate --bets 1:-5", "the bet at 1"),
        ("simulate --bets 1:5 --sit-out", "not both"),
        ("simulate --bankroll 0", "--bankroll"),
        ("simulate --rounds 100 --spread 4", "at least 10,000"),
        ("simulate --threads 1 --scheduler ''", "--scheduler"),
    ],
)
def test_bad_input_is_refused_by_its_cause(capsys, line, cause):
    assert main(shlex.split(line)) == 2
    out, err = capsys.readouterr()
    assert (out, err.count("\n")) == ("", 1)
    assert cause in err


def test_a_cluster_gives_the_same_results(upcard_json, client):  # noqa: F811
    there = f"--scheduler {client.scheduler.address}"
    rounds, shoes = "simulate --rounds 600k --indices 3", "count --ceiling 3"
    assert timeless(upcard_json(rounds, there)) == timeless(upcard_json(rounds))
    assert timeless(upcard_json(shoes, there)["ceiling"]) == timeless(upcard_json(shoes)["ceiling"])


def test_a_cluster_counts_a_side_bet_alike(upcard_json, client):  # noqa: F811
    here = count_side_bet(2, Rules(), "royal-match", samples=6000, seed=3)
    executor = client.get_executor()
    assert here.knowing_cards.win > 0
    assert (
        count_side_bet(2, Rules(), "royal-match", samples=6000, seed=3, executor=executor) == here
    )
    command = "side-bet royal-match --decks 2 --counted --samples 6000 --seed 3"
    there = upcard_json(command, f"--scheduler {client.scheduler.address}")
    assert timeless(there["counted"]) == timeless(here)


def test_help_does_not_load_numpy():
    code = "import sys, upcard.cli as c; c.main(['--help']); sys.exit('numpy' in sys.modules)"
    assert b"simulate" in subprocess.check_output([sys.executable, "-c", code])


@pytest.mark.skipif(os.name == "nt", reason="needs a pseudo-terminal")
def test_progress_shows_on_a_terminal_and_ctrl_c_is_clean():
    screen, terminal = os.openpty()
    with (
        subprocess.Popen(
            [sys.executable, "-m", "upcard", "simulate", "--rounds", "1e10", "--threads", "1"],
            stdout=subprocess.PIPE,
            stderr=terminal,
            preexec_fn=lambda: signal.signal(signal.SIGINT, signal.default_int_handler),
        ) as run,
        os.fdopen(screen, "rb", buffering=0) as shown,
    ):
        os.close(terminal)
        first = shown.read(1000)
        run.send_signal(signal.SIGINT)
        assert (run.stdout.read(), run.wait()) == (b"", 130)
        assert b"Dealing rounds" in first


def test_a_set_of_indices_is_valued_and_played(upcard, upcard_json):
    listed = upcard_json("count --preset strip --indices illustrious-18")["indices"]
    assert (len(listed), listed[0]["action"]) == (22, "insure")
    assert "Illustrious 18: worth +0." in upcard("count --preset strip --indices illustrious-18")
    printed = upcard("simulate --decks 6 --rounds 1e4 --play never-bust --indices illustrious-18")
    assert "Playing the chart: Never bust" in printed
    assert "indices: 18" in printed


def test_the_commands_say_how_they_understood_a_file(upcard, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    rows = [f"{hand} {' '.join(play * 10)}" for hand, play in (("5-16", "H"), ("17+", "S"))]
    soft = "A2-A9 " + " ".join("S" * 10)
    (tmp_path / "card.txt").write_text("\n".join(["Mine", *rows, soft, "Always split aces"]))
    (tmp_path / "list.txt").write_text("Take insurance above three\n12 vs 4: hit below 0")
    charted = upcard("chart --play card.txt")
    simulated = upcard("simulate --rounds 1e4 --play card.txt --indices list.txt")
    for printed in (charted, simulated):
        assert 'a note: line 1, "Mine"; line 5, "Always split aces".' in printed
    assert "Line 1: Skipped: a title or a note\nLine 2: Stand 12 v 4 at 0 or above" in simulated

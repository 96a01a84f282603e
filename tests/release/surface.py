"""What a script can see of the package and the commands, as plain data."""

import csv
import inspect
import json
import re
from operator import attrgetter

import upcard
from tests.release.commands import run

COMMANDS = [
    *("hand", "round", "chart", "removal", "batch", "count", "simulate"),
    *("two-card", "higher-lower", "money-cards"),
]
_SMALL_SHOE = "--shoe 6,7,5,0,0,8,6,9,0,30"
_SHORT_RUN = "simulate --rounds 2e4 --threads 1"
# Between them, these lines use every flag but --output and --scheduler.
EXACT_LINES = [
    "hand --up 6 8 8",
    "hand --up A T 6 --preset strip --seen 5,5 --seen K --surrender early",
    "hand --up 6 8 3 --split-hands 2 --seen 8 --double-after-split --decks 2",
    "hand --up 6 2 2 --shoe 2,3,1,0,0,1,0,0,0,3 --max-hands 1",
    *(
        f"round --preset {name}"
        for name in ("strip", "downtown", "atlantic-city", "european", "single-deck-6-5")
    ),
    "round --hit-soft-17 --peek none --blackjack-payout 6:5 --double 10-11 --max-hands 3"
    " --resplit-aces --hit-split-aces --surrender early_not_ace --split-strategy cdz",
    "round --no-double-after-split --no-resplit-aces --no-hit-split-aces --preset strip",
    "round --preset downtown --no-hit-soft-17 --shoe 4,4,4,4,3,4,4,4,4,4,4,4,2 --threads 1",
    f"removal {_SMALL_SHOE}",
    f"{_SHORT_RUN} --decks 2 --seed 3 --count zen --rounding nearest --estimate deck --seats 2",
    f"{_SHORT_RUN} --preset strip --penetration 5/6 --indices 0 --bets 1:10,2:50 --bankroll 5,000"
    " --rounds-per-hour 80",
    "higher-lower K 3 J --decks 2 --aces-low",
    "higher-lower K 3 J --calls 4 --tie redo --change",
    "money-cards K 3 8 9 4 Q --rules 1986 --call 6 --bank 600 --changes 0",
]
# Only the keys of these are kept: they hold estimates, or figures that are recorded elsewhere.
OTHER_LINES = [
    f"chart {_SMALL_SHOE}",
    "count --decks 1 --penetration 0.5 --indices 3 --ceiling 30 --seed 1",
    f"{_SHORT_RUN} --decks 2 --indices 2 --spread 4 --unit 5 --sit-out",
]
CSV_LINES = [
    *(f"chart {_SMALL_SHOE} --view {view} --csv" for view in ("totals", "hands", "departures")),
    f"removal {_SMALL_SHOE} --csv",
]

SHOES_CSV = (
    "id,A,2,3,4,5,6,7,8,9,T\n"
    "full,4,4,4,4,4,4,4,4,4,16\n"
    "too few,1,1,1,1,0,0,0,0,0,0\n"
    "café,4,3,4,2,4,4,1,4,4,15\n"
    "bad,4,4,x,4,4,4,4,4,4,16\n"
    "no aces,0,8,8,8,8,8,8,8,8,32\n"
    "six,24,24,24,24,24,24,24,24,24,96\n"
)
BATCH_FLAGS = [
    "",
    "--preset strip",
    "--preset european",
    "--preset single-deck-6-5 --surrender early_not_ace --double 10-11 --split-strategy cdz",
    "--hit-split-aces --surrender early --blackjack-payout 1.37",
    # In each of these, a rule is set that cannot apply.
    "--max-hands 1 --double-after-split --resplit-aces --hit-split-aces",
    "--max-hands 2 --resplit-aces",
    "--double none --double-after-split",
]


def callables():
    functions = [name for name in upcard.__all__ if name != "UpcardError"]
    return [*functions, "Shoe.decks", "Shoe.from_counts", "Shoe.without"]


def parameters(name):
    """Each one's name, kind and default. An enum's default is its text."""
    found = inspect.signature(attrgetter(name)(upcard)).parameters.values()
    return [
        [each.name, each.kind.name, "required" if each.default is each.empty else [each.default]]
        for each in found
    ]


def printed(*words):
    status, out, err = run(*words)
    assert status == 0, err
    return out


def flags(command):
    return sorted(set(re.findall(r"(?<![\w-])--[a-z][a-z0-9-]*\w", printed(command, "--help"))))


def json_of(line):
    return json.loads(printed(*line.split(), "--json"))


def key_paths(value, path=""):
    if isinstance(value, list):
        return {found for each in value for found in key_paths(each, f"{path}[]")}
    if not isinstance(value, dict) or path.endswith("/bets"):  # a ramp's keys are figures
        return set()
    inner = (key_paths(each, f"{path}/{key}") for key, each in value.items())
    return {f"{path}/{key}" for key in value}.union(*inner)


def csv_rows(text):
    return list(csv.reader(text.removeprefix("\ufeff").splitlines()))


def csv_columns(line):
    return csv_rows(printed(*line.split()))[0]


def estimates():
    """Results whose figures may improve, but whose attributes must stay."""
    count = upcard.analyze_count(1, upcard.Rules(), penetration=0.5)
    ceiling = upcard.analyze_ceiling(1, upcard.Rules(), shoes=30, penetration=0.5, indices=2)
    return {
        "count": count,
        "index": count.indices[0],
        "ceiling": ceiling,
        "share": ceiling.play,
        "shoe": ceiling.shoes[0],
    }

import csv
import io
import json
from dataclasses import replace

import pytest

from upcard import Count, Rules, analyze_bets, analyze_ceiling, analyze_count, simulate
from upcard.counting import wording
from upcard.counting.bankroll import Verdict
from upcard.counting.game import CountedGame
from upcard.counting.index_plays import IndexPlay
from upcard.exports import counting_tables as tables
from upcard.exports.tables import as_csv, as_json

STAND = IndexPlay(
    hand="16", up="T", action="stand", count=0, at_or_above=True, worth=1, flat_worth=1
)
GAME = (2, Rules(max_hands=1), Count("ko", rounding="truncate"))
SEED = 2**64 - 1


def test_an_index_in_words():
    assert wording.index_text(STAND, otherwise=True) == "Stand 16 v T at 0 or above; otherwise hit"
    low = replace(STAND, action="surrender", count=-2, at_or_above=False)
    assert wording.index_text(low, minus="−") == "Surrender 16 v T below −2"
    assert wording.index_text(replace(STAND, action="insure", count=3)) == "Insure at +3 or above"


def test_a_count_in_words():
    assert wording.tags_text(Count()) == "+1 for 2 3 4 5 6, 0 for 7 8 9, -1 for T A"
    assert wording.count_options(CountedGame(6, Rules(), Count("ko"))) == "running count from -20"
    assert "toward zero" in wording.count_options(
        CountedGame(6, Rules(), Count(rounding="truncate"))
    )
    assert wording.count_title(Count([0] * 9 + [1])) == "Custom count"
    assert len({wording.verdict_text(verdict) for verdict in Verdict}) == len(Verdict)


@pytest.mark.parametrize(
    ("value", "error", "percent", "text"),
    [
        (-0.004312, 0.00036, True, "-0.43% ± 0.04%"),
        (-0.004312, 0.00011, True, "-0.431% ± 0.011%"),
        (-0.00001, 0.003, True, "0.0% ± 0.3%"),
        (12_345.6, 340, False, "+12,300 ± 300"),
        (-20, 340, False, "0 ± 300"),
        (1.5, None, False, "+1.50 ± ?"),
    ],
)
def test_an_estimate_has_no_more_digits_than_its_error_allows(value, error, percent, text):
    assert wording.estimate_text(value, error, percent=percent, signed=True) == text


@pytest.fixture(scope="module")
def made():
    setting = tables.Setting(CountedGame(*GAME), "=Mine", indices=4, seats=2)
    run = simulate(*GAME, rounds=20_000, seed=SEED, indices=4, seats=2)
    bets = analyze_bets(run, {-4: 0, 0: 10, 3: 50})
    ceiling = analyze_ceiling(*GAME, shoes=30, seed=SEED, indices=4)
    return {
        "indices": tables.indices_table(analyze_count(*GAME), setting),
        "by_count": tables.by_count_table(run, setting),
        "net_wins": tables.net_wins_table(run, setting),
        "bets": tables.bets_table(bets, run, setting, bankroll=10_000, rounds_per_hour=100),
        "shoes": tables.ceiling_shoes_table(ceiling, setting),
        "summary": tables.ceiling_summary_table(ceiling, setting),
    }


def test_every_table_states_its_setting(made):
    for name, table in made.items():
        assert table.rows
        assert not set(table.columns) & set(table.context)
        row = next(csv.DictReader(io.StringIO(as_csv(table).decode("utf-8-sig"))))
        stated = [row[key] for key in ("decks", "system", "rounding", "start")]
        assert stated == ["2", "'=Mine", "truncate", "-4.0"]
        context = json.loads(as_json(table))["context"]
        assert (context["tags"]["7"], context["rules"]["max_hands"]) == (1, 1)
        if name != "indices":
            assert (row["seed"], context["seed"], context["indices"]) == (f"'{SEED}", SEED, 4)


def test_the_rows_add_up_to_the_figures_stated(made):
    def total(name, *columns):
        data = json.loads(as_json(made[name]))
        first, second = columns
        return sum(row[first] * row[second] for row in data["rows"]), data["context"]

    for name, columns in {"by_count": ("frequency", "ev"), "net_wins": ("chance", "net")}.items():
        edge, context = total(name, *columns)
        assert (edge, 20_000) == (pytest.approx(context["overall_ev"]), context["overall_rounds"])
    staked, context = total("bets", "frequency", "bet")
    assert staked == pytest.approx(context["average_bet"] * context["played"])
    shoes = json.loads(as_json(made["shoes"]))["rows"]
    play = json.loads(as_json(made["summary"]))["rows"][1]
    gain = sum(shoe["count_ev"] - shoe["chart_ev"] for shoe in shoes) / len(shoes)
    assert (play["gain_from"], play["counted"]) == ("play", pytest.approx(gain))

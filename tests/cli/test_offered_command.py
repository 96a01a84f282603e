"""The line that the window offers, run and held to the window's own figures."""

import json
import math
import shlex
from dataclasses import asdict, replace

import pytest

from upcard import Rules, UpcardError
from upcard.blackjack.rules.game import Game
from upcard.blackjack.rules.presets import PRESETS, Preset
from upcard.blackjack.strategy.named import NAMED_CHARTS, best_chart
from upcard.blackjack.strategy.rows import ROWS
from upcard.cards import Value
from upcard.cli import main
from upcard.control import Control
from upcard.counting.deviations import Index, IndexSet
from upcard.counting.illustrious import PUBLISHED
from upcard.counting.outlook import bets_of, trial_of, trip_of
from upcard.counting.plan import Plan
from upcard.counting.simulation import simulate_live
from upcard.counting.systems import System
from upcard.documents.charts import OWN_CHARTS
from upcard.documents.index_sets import OWN_INDEX_SETS
from upcard.documents.presets import OWN_PRESETS
from upcard.exports.counting_command import command_for

pytestmark = pytest.mark.usefixtures("few_trips")

SIX = PRESETS["six-deck"].game
SHORT = Plan(rounds=30_000, indices=0)
ODD = Game(2, Rules(blackjack_payout=4 / 3, charlie=6, surrender="late", double_split_aces=False))


@pytest.fixture
def reproduced(capsys):
    def check(game, plan, own=None, trip=False):
        line = command_for(game, plan, own, trip=trip)
        assert main([*shlex.split(line)[1:], "--json"]) == 0
        printed = json.loads(capsys.readouterr().out)
        trial = trial_of(game, plan, own, Control())
        (run,) = simulate_live(trial, plan.rounds, plan.seed, Control(), interval=math.inf)
        bets = bets_of(run, plan)
        assert Rules(**printed["rules"]) == trial.game.rules
        assert printed["by_count"] == [asdict(each) for each in run.by_count]
        assert printed["betting"] == json.loads(json.dumps(asdict(bets)))
        assert printed["trip"] == (asdict(trip_of(trial, bets, plan, Control())) if trip else None)
        return line

    return check


@pytest.mark.parametrize(
    ("game", "plan"),
    [
        (SIX, replace(SHORT, indices=2, unit=25, max_bet=1000, bankroll=25_000, sit_out=True)),
        (SIX, replace(SHORT, indices=PUBLISHED, spots={0: 1, 2: 2}, seats=3, risk=0.000001)),
        (SIX, replace(SHORT, title="KO", start=0, enter_at=18, leave_at=-3, minutes_to_move=0)),
        (SIX, replace(SHORT, title="Red Seven", no_mid_shoe_entry=True, enter_at=1, sit_out=True)),
        (SIX, replace(SHORT, title="Ace-Five", start=5, spots=2, unit=12.5, spread=8)),
        (SIX, replace(SHORT, title="Hi-Opt II", ace_side_count=True, chip=2.5, seed=2**64 - 1)),
        (SIX, replace(SHORT, ace_side_count=True, start=3, penetration=5 / 6, rounds_per_hour=60)),
        (PRESETS["spanish-21"].game, SHORT.betting({-5: 0, -4: 12.345, 0: 1000})),
        (ODD, SHORT.keeping(System("Red Seven", (-1, 1, 1, 1, 1, 1, 0.5, 0, 0, -1)))),
        (ODD, SHORT.keeping(System("Shifted", (1, 1, 1, 1, 1, 0, 0, 0, -1, -1)))),
        (Game(1, Rules(split_strategy="perfect")), replace(SHORT, rounding="nearest")),
        (Game(2, replace(SIX.rules, double_after_split=False)), replace(SHORT, estimate="deck")),
    ],
)
def test_the_line_gives_the_plans_figures(reproduced, game, plan):
    reproduced(game, plan)


def test_the_line_gives_the_plans_trip(reproduced):
    plan = replace(SHORT, trip_hours=1.5, trip_loss=300, trip_goal=200, leave_at=-2, risk=0.05)
    reproduced(SIX, plan, trip=True)


def test_only_what_differs_is_named():
    assert command_for(SIX, Plan()) == "upcard simulate --preset six-deck --indices 20 --chip 5"
    assert command_for(Game(), Plan(indices=0, chip=1)) == "upcard simulate --chip 1"


def test_a_preset_of_the_users_that_has_a_built_in_name_is_avoided(reproduced, monkeypatch):
    with monkeypatch.context() as before_it_was_built_in:
        before_it_was_built_in.delitem(OWN_PRESETS.built_in, "six-deck")
        OWN_PRESETS.keep(Preset("six-deck", 1, Rules()))
    reproduced(SIX, SHORT)


def test_a_chart_is_named_once_it_is_saved_as_it_stands(reproduced):
    plan, best = replace(SHORT, own_chart=True), best_chart(SIX.shoe, SIX.rules)
    never_bust = NAMED_CHARTS["never-bust"].make(SIX.shoe, SIX.rules)
    assert "--play" not in reproduced(SIX, plan, best)
    assert "--play never-bust" in reproduced(SIX, plan, never_bust)
    mine = best.with_cell(ROWS[0], Value.SIX, never_bust.at(ROWS[12], Value.SIX))
    mine = replace(mine, name="Jo's $5 card")
    assert "--play" not in command_for(SIX, SHORT, mine)
    OWN_CHARTS.keep(replace(best, name=mine.name))
    with pytest.raises(UpcardError, match="a saved chart"):
        command_for(SIX, plan, mine)
    OWN_CHARTS.keep(mine, overwrite=True)
    assert mine.name in shlex.split(reproduced(SIX, plan, mine))


def test_indices_are_named_once_they_are_saved_as_they_stand(reproduced):
    edited = PUBLISHED.with_index(Index(None, 1))
    plan = replace(SHORT, indices=edited)
    OWN_INDEX_SETS.keep(replace(edited, name="18"))
    OWN_INDEX_SETS.keep(IndexSet((Index(None, 1),), "Insurance"))
    with pytest.raises(UpcardError, match="saved set of indices"):
        command_for(SIX, plan)
    OWN_INDEX_SETS.keep(replace(edited, name="-my set"))
    assert "-my set" in shlex.split(reproduced(SIX, plan))

"""One page that states the bet, its pays, the shoe and the figures."""

import math

from upcard.blackjack.rules.wording import summary
from upcard.exports.side_bet_tables import shoe_text
from upcard.exports.tables import ExportTable
from upcard.figures import fixed, per_hundred
from upcard.side_bets import wording
from upcard.side_bets.bets import SideBet
from upcard.side_bets.odds import SideBetAnalysis
from upcard_desktop.exports.report import Facts, Heading, Part, Report
from upcard_desktop.pages.side_bets.answers import Answers
from upcard_desktop.pages.side_bets.lines import line_cells
from upcard_desktop.pages.side_bets.notes import main_game_note, shortened, tens_note
from upcard_desktop.widgets.figures import signed_percent

_PLACES = 4
# In letters. With more, the type would be too small to read.
_MOST_FOR_CONDITIONS, _LONGEST_ABOUT = 3000, 600
_METHOD = (
    "The first line that the cards meet pays; if none does, the bet is lost. A line’s return "
    "includes the stake. The figures are exact, and each edge is the player’s."
)


def bet_report(answers: Answers) -> Report | None:
    """None while its figures are out of date."""
    bet, odds, dealing = answers.study.bet, answers.odds.value, answers.dealing
    if odds is None or dealing is None or answers.main.pending or answers.tens.pending:
        return None
    main = answers.main.value
    facts = {
        "This bet’s edge": signed_percent(odds.ev, _PLACES),
        "The main game’s": signed_percent(main.ev, _PLACES) if main else "no value",
        "It wins": f"{wording.chance_text(odds.wins)}, {wording.one_in(odds.wins)}",
        "Variance": fixed(odds.variance, _PLACES),
        **({"All combinations": f"{odds.combinations:,}"} if odds.combinations else {}),
        "Shoe": shoe_text(dealing.shoe, dealing.rules),
        "Rules": summary(dealing.rules, answers.sitting.game.decks),
    }
    conditions = [wording.condition_text(line.when) for line in bet.lines]
    fits = sum(map(len, conditions)) <= _MOST_FOR_CONDITIONS
    parts: list[Part] = [
        shortened(bet.about, _LONGEST_ABOUT),
        Heading(per_hundred(odds.ev)),
        tens_note(answers),
        main_game_note(answers),
        Facts(facts),
        _lines(bet, odds, conditions if fits else None),
        _METHOD + " The pay table’s CSV export has each line’s condition." * (not fits),
        _decks(odds),
    ]
    return Report(bet.name, parts, one_page=True)


def _lines(bet: SideBet, odds: SideBetAnalysis, conditions: list[str] | None) -> ExportTable:
    chances, _, combinations, returns = zip(*map(line_cells, odds.lines), strict=True)
    columns = {
        "Line": [line.name for line in bet.lines],
        "When": conditions,
        "Pays": [wording.pay_text(line.pays).replace(" ", "\N{NBSP}") for line in bet.lines],
        "Chance": chances,
        "Combinations": combinations if odds.combinations else None,
        "Return": returns,
    }
    shown = {title: cells for title, cells in columns.items() if cells}
    rows = list(zip(*shown.values(), strict=True))
    return ExportTable(title="Pay table", context={}, columns=list(shown), rows=rows)


def _decks(odds: SideBetAnalysis) -> ExportTable:
    edges = ("no value" if math.isnan(it) else signed_percent(it) for it in odds.by_decks.values())
    return ExportTable(
        title="The edge from a full shoe",
        context={},
        columns=["Decks", *map(str, odds.by_decks)],
        rows=[["Edge", *edges]],
    )

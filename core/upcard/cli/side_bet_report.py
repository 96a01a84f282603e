"""What `upcard side-bet` prints for people."""

from collections.abc import Iterable

from upcard.blackjack.round import analyze_round
from upcard.blackjack.rules.quick import quick_rules
from upcard.cli.counting_options import ERROR_NOTE
from upcard.cli.options import GameFlags
from upcard.cli.output import Report, edge_text
from upcard.counting.game import CountedGame
from upcard.counting.wording import count_options, penetration_text
from upcard.errors import NoValueError
from upcard.exports.side_bet_tables import shoe_text, tens_cautions
from upcard.figures import fixed, per_hundred, percent
from upcard.side_bets import wording
from upcard.side_bets.bets import SideBet
from upcard.side_bets.counting import SideBetCount
from upcard.side_bets.odds import SideBetAnalysis

_NO_EDGE = "cards could run out"


def show_ranking(
    game: GameFlags, ranked: Iterable[tuple[str, float | None]], cautions: Iterable[str]
) -> None:
    report = _begun("Side bets, the best first", game)
    rows = ([name, _NO_EDGE if edge is None else edge_text(edge)] for name, edge in ranked)
    report.table(["Bet", "Player's edge"], rows)
    report.line()
    for caution in cautions:
        report.line(caution)
    report.line(_main_game(game))
    report.rare_rules()


def show_bet(
    game: GameFlags,
    bet: SideBet,
    odds: SideBetAnalysis,
    counted: tuple[CountedGame, SideBetCount] | None,
) -> None:
    report = _begun(bet.name, game)
    report.headline(f"{per_hundred(odds.ev)} ({edge_text(odds.ev)})")
    for caution in tens_cautions([bet], game.shoe, game.rules):
        report.line(caution)
    report.line(_main_game(game))
    report.line(
        f"It wins {percent(odds.wins, 2)} of the time ({wording.one_in(odds.wins)}). "
        f"Variance: {fixed(odds.variance, 4)}"
    )
    report.table(
        ["Line", "Pays", "Chance", "Combinations", "Returns"],
        (
            [
                *(line.name, wording.pay_text(line.pays), wording.chance_text(line.chance)),
                "" if line.combinations is None else f"{line.combinations:,}",
                percent(line.returns, 4),
            ]
            for line in odds.lines
        ),
    )
    for warning in wording.line_warnings(odds.lines):
        report.line(warning)
    by_decks = (percent(edge, 2, signed=True) for edge in odds.by_decks.values())
    report.table(["Decks", *map(str, odds.by_decks)], [["Edge off the top", *by_decks]])
    notes = ["Returns are of each bet made, stake included: they sum to 100% plus the edge."]
    if counted:
        _show_count(report, odds, *counted)
        notes.append(ERROR_NOTE)
    report.footnotes(notes, odds.seconds + (counted[1].seconds if counted else 0))


def _show_count(
    report: Report, odds: SideBetAnalysis, game: CountedGame, count: SideBetCount
) -> None:
    report.headline(wording.count_verdict(count))
    report.line(wording.count_advice(count))
    report.line(
        f"By the {count_options(game)} · {penetration_text(game.penetration)} · "
        f"{count.samples:,} rounds · seed {count.seed}",
        "dim",
    )
    effects = {rank: it for rank, it in odds.removal.items() if it is not None}
    rows = [["Effect of removal", *(percent(it, 3, signed=True) for it in effects.values())]]
    if count.tags:
        rows.append(["Tag", *(f"{count.tags[rank]:g}" for rank in effects)])
    report.table(["Card", *effects], rows)
    report.table(
        ["Betting 1", "How often", "Edge then", "Won in 100 rounds"],
        ([title, *wording.chosen_cells(it)] for title, it in wording.ways(count).items()),
    )


def _begun(title: str, game: GameFlags) -> Report:
    report = Report()
    report.line(f"{title}, from {shoe_text(game.shoe, game.rules)}")
    report.game(game.summary, game.rules, game.fewest_decks)
    return report


def _main_game(game: GameFlags) -> str:
    try:
        edge = edge_text(analyze_round(game.shoe, quick_rules(game.rules)).ev)
    except NoValueError:
        edge = f"none, since the {_NO_EDGE}"
    return f"The main game's edge: {edge}"

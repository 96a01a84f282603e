"""`upcard side-bet`: a side bet's exact odds, whether it can be counted, or a list of them all."""

import math
import re
from dataclasses import asdict
from typing import TYPE_CHECKING, Any

import click

from upcard.cli import numbers
from upcard.cli.cluster import scheduler_option
from upcard.cli.counting_options import counted_game, running, seed_option
from upcard.cli.export import check_one_format, csv_option, print_csv
from upcard.cli.options import (
    GameFlags,
    blackjack_options,
    json_option,
    number_option,
    parsed_option,
    threads_option,
)
from upcard.cli.output import print_blackjack_json
from upcard.cli.rule_flags import RulesCommand
from upcard.counting.count import Count
from upcard.counting.game import DEFAULT_PENETRATION, CountedGame
from upcard.counting.limits import MOST_SEATS
from upcard.errors import InputError
from upcard.finding import find_side_bet
from upcard.numbers import number, odds
from upcard.readers.card_names import listed_by_card
from upcard.side_bets.bets import SideBet
from upcard.side_bets.limits import DEFAULT_SAMPLES, FEWEST_SAMPLES, MOST_SAMPLES

if TYPE_CHECKING:
    from upcard.side_bets.counting import SideBetCount


def _parse_pays(text: str) -> list[float]:
    """Where semicolons or spaces part the pays, a comma may group thousands."""
    joined = re.sub(r"\s*(:|/|\bto\b)\s*", r"\1", text.strip())
    words = re.split(r"[,;]?\s+|;" if re.search(r"[\s;]", joined) else ",", joined)
    return [odds(word) for word in words]


def _parse_tags(text: str) -> list[float]:
    return [number(word) for word in listed_by_card(text, "tags")]


@click.command(
    "side-bet",
    RulesCommand,
    epilog='Example: upcard side-bet perfect-pairs --decks 8 --pays 30,10,5 --seen "Qh 7s K"',
)
@click.argument("bet", required=False)
@blackjack_options
@parsed_option("--pays", _parse_pays, metavar="PAYS", help="Other pays, to 1, in the lines' order.")
@click.option("--counted", is_flag=True, help="Also find whether counting beats it.")
@parsed_option(
    "--tags",
    _parse_tags,
    metavar="TAGS",
    help="With --counted: your own 10 tags (A, 2 to 9, ten-valued) or 13, in place of the best.",
)
@parsed_option(
    "--penetration",
    numbers.parse_penetration,
    metavar="SHARE",
    help=f"With --counted: the share dealt before a shuffle (default {DEFAULT_PENETRATION}).",
)
@click.option(
    "--late-round", is_flag=True, help="With --counted: deal one more round after the cut card."
)
@number_option("--seats", 1, MOST_SEATS, "With --counted: the players at the table (default 1).")
@number_option(
    "--samples",
    FEWEST_SAMPLES,
    MOST_SAMPLES,
    f"With --counted: the rounds to value (default {DEFAULT_SAMPLES:,}).",
)
@seed_option
@threads_option
@scheduler_option
@json_option
@csv_option
def command(
    bet: str | None,
    game: GameFlags,
    pays: list[float] | None,
    counted: bool,
    as_json: bool,
    to_csv: bool,
    threads: int | None,
    **dealing: Any,
) -> None:
    """The exact edge of a side bet, or with no BET, of them all.

    BET is an id from that list, a file, or the name of a bet that you have saved.
    """
    check_one_format(as_json, to_csv)
    given = [name for name, it in dealing.items() if it is not None and it is not False]
    if given and not counted:
        raise InputError(f"--{given[0].replace('_', '-')} is for --counted: give that too")
    if bet is None:
        if counted or pays is not None:
            raise InputError("--pays and --counted are for one bet: name it")
        _list_all(game, as_json, to_csv)
        return
    # Imported late, so that --help does not wait for NumPy.
    from upcard.cli.side_bet_report import show_bet
    from upcard.exports import side_bet_tables as tables
    from upcard.side_bets.odds import value_side_bet

    chosen = find_side_bet(bet, pays)
    analysis = value_side_bet(game.shoe, game.rules, chosen)
    dealt = counted_game(game, Count(), dealing.pop("penetration")) if counted else None
    seats = dealing.pop("seats") or (game.conditions.seats if game.conditions else 1)
    late_round = dealing.pop("late_round")
    count = dealt and _count(dealt, chosen, seats, late_round, threads, **dealing)
    if as_json:
        cautions = tables.tens_cautions([chosen], game.shoe, game.rules)
        answer = {**asdict(analysis), "cautions": cautions, "counted": count and asdict(count)}
        print_blackjack_json(answer, game.shoe, game.rules)
    elif to_csv and dealt and count:
        print_csv(tables.count_table(chosen, count, dealt, seats, late_round))
    elif to_csv:
        print_csv(tables.lines_table(chosen, analysis, game.shoe, game.rules))
    else:
        show_bet(game, chosen, analysis, (dealt, count) if dealt and count else None)


def _count(
    game: CountedGame,
    bet: SideBet,
    seats: int,
    late_round: bool,
    threads: int | None,
    *,
    tags: list[float] | None,
    samples: int | None,
    seed: int | None,
    scheduler: str | None,
) -> "SideBetCount":
    from upcard.side_bets.counting import count_side_bet_live

    with running("Valuing shoes", threads, scheduler) as (control, executor):
        (count,) = count_side_bet_live(
            *(game, bet, samples or DEFAULT_SAMPLES, seed or 0, control),
            tags=tags,
            seats=seats,
            late_round=late_round,
            threads=threads,
            executor=executor,
            interval=math.inf,
        )
    return count


def _list_all(game: GameFlags, as_json: bool, to_csv: bool) -> None:
    from upcard.cli.output import note
    from upcard.cli.side_bet_report import show_ranking
    from upcard.documents.side_bets import OWN_SIDE_BETS
    from upcard.exports.side_bet_tables import ranking_table, tens_cautions
    from upcard.side_bets.odds import rank_side_bets
    from upcard.side_bets.shipped import SHIPPED

    for error in OWN_SIDE_BETS.refused():
        note(str(error))
    ranked = rank_side_bets(game.shoe, game.rules, [*SHIPPED.values(), *OWN_SIDE_BETS.items()])
    ids = {bet.name: key for key, bet in SHIPPED.items()}
    listed = [{"id": ids.get(bet.name, bet.name), "name": bet.name, "ev": ev} for bet, ev in ranked]
    cautions = tens_cautions((bet for bet, ev in ranked if ev is not None), game.shoe, game.rules)
    if as_json:
        print_blackjack_json({"bets": listed, "cautions": cautions}, game.shoe, game.rules)
    elif to_csv:
        print_csv(ranking_table(ranked, game.shoe, game.rules))
    else:
        show_ranking(game, [(ids.get(bet.name, bet.name), ev) for bet, ev in ranked], cautions)

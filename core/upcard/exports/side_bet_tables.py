"""The figures of side bets, as tables."""

from collections.abc import Iterable, Sequence
from dataclasses import astuple, fields

from upcard.blackjack.rules import Rules
from upcard.cards import Rank, Value
from upcard.counting.game import CountedGame
from upcard.counting.wording import count_options
from upcard.exports.game_context import game_context, shoe_summary
from upcard.exports.tables import Described, ExportTable, Field
from upcard.shoe import Shoe
from upcard.side_bets import wording
from upcard.side_bets.bets import SideBet
from upcard.side_bets.counting import Chosen, SideBetCount
from upcard.side_bets.odds import SideBetAnalysis
from upcard.side_bets.tens import edge_with_any_tens

Context = dict[str, Field | Described]


def lines_table(bet: SideBet, odds: SideBetAnalysis, shoe: Shoe, rules: Rules) -> ExportTable:
    whole = {"ev": odds.ev, "variance": odds.variance, "wins": odds.wins}
    return ExportTable(
        title=f"{bet.name}: each line",
        context={"bet": bet.name, **whole, "all_combinations": odds.combinations}
        | _shoe_context(shoe, rules)
        | _caution_context([bet], shoe, rules),
        columns=["line", "when", "pays", "chance", "combinations", "returns"],
        rows=[
            [
                it.name,
                wording.condition_text(line.when),
                it.pays,
                it.chance,
                it.combinations,
                it.returns,
            ]
            for line, it in zip(bet.lines, odds.lines, strict=True)
        ],
    )


def decks_table(bet: SideBet, odds: SideBetAnalysis, shoe: Shoe, rules: Rules) -> ExportTable:
    return ExportTable(
        title=f"{bet.name}: the edge off the top, by decks",
        context=_bet_context(bet) | {"rules": game_context(shoe, rules)["rules"]},
        columns=["decks", "ev"],
        rows=list(odds.by_decks.items()),
    )


def removal_table(bet: SideBet, odds: SideBetAnalysis, shoe: Shoe, rules: Rules) -> ExportTable:
    return ExportTable(
        title=f"{bet.name}: the effect of removing one card",
        context=_bet_context(bet) | _shoe_context(shoe, rules),
        columns=["card", "effect"],
        rows=list(odds.removal.items()),
    )


def ranking_table(
    ranked: Sequence[tuple[SideBet, float | None]], shoe: Shoe, rules: Rules
) -> ExportTable:
    return ExportTable(
        title="Side bets, the best first",
        context=_shoe_context(shoe, rules)
        | _caution_context((bet for bet, edge in ranked if edge is not None), shoe, rules),
        columns=["bet", "pays", "ev"],
        rows=[[bet.name, _pays(bet), edge] for bet, edge in ranked],
    )


def count_table(
    bet: SideBet, count: SideBetCount, game: CountedGame, seats: int, late_round: bool
) -> ExportTable:
    tags = ", ".join(f"{rank}: {tag:g}" for rank, tag in (count.tags or {}).items())
    return ExportTable(
        title=f"{bet.name}: counting it",
        context={
            **_bet_context(bet),
            "verdict": wording.count_verdict(count),
            "tags": Described(tags, count.tags),
            "bet_from": count.bet_from,
            "count": count_options(game),
            "penetration": game.penetration,
            "late_round": late_round,
            "seats": seats,
            "samples": count.samples,
            "seed": count.seed,
            **_shoe_context(game.shoe, game.rules),
        },
        columns=["betting", *(field.name for field in fields(Chosen))],
        rows=[[title, *astuple(chosen)] for title, chosen in wording.ways(count).items()],
    )


def shoe_text(shoe: Shoe, rules: Rules) -> str:
    """With the ranks and suits that side bets turn on, where they are known."""
    summary, suited = shoe_summary(shoe, rules), shoe.origin.suited
    tens = shoe.ten_ranks or ()
    if len(set(tens)) > 1 and sum(tens) == shoe.counts[-1]:
        by_rank = zip(list(Rank)[Value.TEN - 1 :], tens, strict=True)
        summary += "; by rank, " + ", ".join(f"{rank.label}: {left}" for rank, left in by_rank)
    return summary + (f"; seen by suit: {' '.join(it.label for it in suited)}" if suited else "")


def tens_cautions(bets: Iterable[SideBet], shoe: Shoe, rules: Rules) -> list[str]:
    others = ((bet.name, edge_with_any_tens(shoe, rules, bet)) for bet in bets)
    return [wording.tens_warning(name, other) for name, other in others if other]


def _caution_context(bets: Iterable[SideBet], shoe: Shoe, rules: Rules) -> Context:
    cautions = tens_cautions(bets, shoe, rules)
    return {"cautions": Described(" ".join(cautions), cautions)} if cautions else {}


def _shoe_context(shoe: Shoe, rules: Rules) -> Context:
    cards = {
        "counts": shoe.counts,
        "ten_ranks": shoe.ten_ranks,
        "seen_by_suit": [card.label for card in shoe.origin.suited],
    }
    return {
        "rules": game_context(shoe, rules)["rules"],
        "shoe": Described(shoe_text(shoe, rules), cards),
    }


def _bet_context(bet: SideBet) -> Context:
    return {"bet": bet.name, "pays": Described(_pays(bet), [line.pays for line in bet.lines])}


def _pays(bet: SideBet) -> str:
    return "; ".join(wording.pay_text(line.pays) for line in bet.lines)

"""The answer in words, and the five figures behind it."""

import math
from typing import NamedTuple

from upcard.counting.bankroll import BetAnalysis, Verdict
from upcard.counting.bet_errors import bet_errors
from upcard.counting.habits import ONE_SPOT
from upcard.counting.outlook import bets_of
from upcard.counting.plan import Plan
from upcard.counting.ramp import Ramp
from upcard.counting.tally import Simulation
from upcard.counting.wording import verdict_text
from upcard_desktop.pages.counting.figures import (
    money_parts,
    parts,
    rough_money,
    rounded_up,
    share_text,
    short_money,
    two_digits,
)
from upcard_desktop.theme import Tone

# Outside these, a chance is as good as none, or as certain.
_LEAST_RISK, _MOST_RISK = 0.0001, 0.999
_NEARLY_CERTAIN = 0.99
_WORRYING_RISK = 0.25
# From here, the median player goes broke.
_EVEN_RISK = 0.5


class Figure(NamedTuple):
    text: str
    note: str = ""
    tone: Tone = Tone.TEXT


class Words(NamedTuple):
    headline: str
    tone: Tone
    detail: str


def in_words(bets: BetAnalysis, plan: Plan, simulation: Simulation, chart_ev: float) -> Words:
    """`chart_ev` is the exact edge off the top, without counting."""
    if bets.verdict is Verdict.TOO_CLOSE:
        return Words(
            "Too close to call yet",
            Tone.WARNING,
            f"{_betting(bets, plan)}, the win or loss is so small beside its error that it "
            "could be luck. Run longer to find out.",
        )
    if not simulation.by_count:
        detail = "The count never lets you sit down. Change when you watch or leave."
        return Words("You never play", Tone.TEXT, detail)
    if bets.verdict is Verdict.SITS_OUT and plan.ramp:
        return Words("You never play", Tone.TEXT, verdict_text(bets.verdict))
    hourly = _hourly(bets)
    if bets.verdict is Verdict.WINS and _is_risky(bets):
        return _too_risky(bets, plan)
    if bets.verdict is Verdict.WINS:
        headline, win = "Counting beats this game", f"{hourly} an hour in the long run"
        least = min(filter(None, bets.bets.values()))
        flat = bets_of(simulation, plan.betting({0: least}))
        # Both must win: `flat` plays the indices, and `chart_ev` knows no cut card.
        if chart_ev > 0 and flat.verdict is Verdict.WINS:
            if set(bets.bets.values()) == {least}:
                headline = "Flat bets beat this game"
            else:
                headline = "Even flat bets beat this game"
                win = f"{hourly} an hour ({_hourly(flat)} betting flat)"
        return Words(
            "Your bets beat this game" if plan.ramp else headline,
            Tone.GOOD,
            f"{_betting(bets, plan)}, you win about {win}. The chance of losing all "
            f"{short_money(plan.bankroll)} is {_risk_in_words(bets)}.",
        )
    if plan.ramp:
        detail = f"{_betting(bets, plan)}, you lose about {hourly} an hour in the long run."
        return Words("Your bets lose", Tone.BAD, detail)
    if bets.verdict is Verdict.SITS_OUT:
        detail = "No count has shown an edge, so the best bet is none."
    else:
        detail = f"Even the best bets within your limits lose about {hourly} an hour."
    return Words("Counting cannot beat this game", Tone.BAD, f"{detail} {_advice(plan)}")


def key_figures(bets: BetAnalysis, simulation: Simulation) -> list[Figure]:
    """Win per hour, standard deviation, risk of ruin, N0 and SCORE."""
    win, error = money_parts(bets.win_per_hour, bets.win_per_hour_error, signed=True)
    tone = {Verdict.WINS: Tone.GOOD, Verdict.LOSES: Tone.BAD}.get(bets.verdict, Tone.TEXT)
    tone = Tone.TEXT if tone is Tone.GOOD and _is_risky(bets) else tone
    swing = rough_money(bets.sd_per_hour, bets.sd_per_hour * _swing_doubt(bets, simulation))
    known = [Figure(win, f"± {error}", tone), Figure(swing, "an hour")]
    if bets.verdict is Verdict.LOSES:
        return [*known, Figure("100%", "in the end", tone), *[Figure("–", "no edge")] * 2]
    errors = bet_errors(bets)
    if errors is None or bets.n0 is None or bets.score is None:
        note = "no bets" if bets.verdict is Verdict.SITS_OUT else "not known"
        return [*known, *[Figure("–", note)] * 3]
    n0, n0_error = parts(bets.n0, errors.n0)
    score, score_error = parts(bets.score, errors.score)
    return [*known, _risk(bets), Figure(n0, f"± {n0_error}"), Figure(score, f"± {score_error}")]


def _is_risky(bets: BetAnalysis) -> bool:
    return bets.meets_risk is False or bets.risk_of_ruin >= _EVEN_RISK


def _too_risky(bets: BetAnalysis, plan: Plan) -> Words:
    betting = _betting(bets, plan)
    if bets.meets_risk is False and not plan.ramp:
        betting = betting.replace("Betting", "With the safest,", 1)
    detail = (
        f"{betting}, you win about {_hourly(bets)} an hour, but the chance of "
        f"losing all {short_money(plan.bankroll)} is {_risk_in_words(bets)}."
    )
    tone = Tone.BAD if bets.risk_of_ruin >= _EVEN_RISK else Tone.WARNING
    if bets.meets_risk or not bets.bankroll_needed:
        return Words("Most players go broke", tone, f"{detail} Accept less risk to bet less.")
    needed = short_money(rounded_up(bets.bankroll_needed))
    return Words(
        "Your bets are too risky" if plan.ramp else "No bets keep within your risk",
        tone,
        f"{detail} A risk of {share_text(plan.risk)} takes about {needed}.",
    )


def _hourly(bets: BetAnalysis) -> str:
    # $120 would seem to contradict the $115 beneath it.
    size = abs(bets.win_per_hour)
    return rough_money(size, bets.win_per_hour_error, digits=2 if size < 100 else 3)


def _betting(bets: BetAnalysis, plan: Plan) -> str:
    made = [bet for bet in bets.bets.values() if bet]
    least, most = short_money(min(made)), short_money(max(made))
    sums = f"a flat {least}" if least == most else f"{least} to {most}"
    sums += " a spot" * (plan.spots != ONE_SPOT)
    if len(made) == len(bets.bets):
        return f"Betting {sums}"
    return f"Betting {sums} on {two_digits(bets.played, percent=True)} of rounds"


def _advice(plan: Plan) -> str:
    if not plan.penetration:
        return "With a shuffle after every round, there is no count to bet on."
    if plan.max_bet and plan.unit and plan.max_bet < plan.unit * plan.spread:
        return "Try a table with wider limits, a deeper cut or better rules."
    if plan.sit_out:
        return "Try better rules, fewer decks or a deeper cut."
    return "Try a wider spread, sitting out, a deeper cut or better rules."


def _risk(bets: BetAnalysis) -> Figure:
    risk = bets.risk_of_ruin
    tone = Tone.WARNING if risk > _WORRYING_RISK or bets.meets_risk is False else Tone.TEXT
    if risk > _MOST_RISK:
        return Figure(">99.9%", tone=tone)
    # A small risk is known only to within a factor.
    errors = bet_errors(bets)
    highest = risk + (errors.risk_of_ruin if errors else 0)
    if highest < _LEAST_RISK:
        return Figure("<0.01%")
    if highest > 2 * risk:
        return Figure("<" + two_digits(highest, percent=True), "roughly", tone)
    figure, error = parts(risk, highest - risk, percent=True)
    return Figure(figure, f"± {error}", tone)


def _risk_in_words(bets: BetAnalysis) -> str:
    text = _risk(bets).text
    if bound := {"<": "under", ">": "over"}.get(text[0]):
        return f"{bound} {text[1:]}"
    # Two digits would round this up to a certainty.
    if bets.risk_of_ruin > _NEARLY_CERTAIN:
        return "over 99%"
    return "about " + min(text, two_digits(bets.risk_of_ruin, percent=True), key=len)


def _swing_doubt(bets: BetAnalysis, simulation: Simulation) -> float:
    """The standard deviation's relative error, taking every count's errors to lean one way."""
    ramp = Ramp.of(bets.bets)
    total = error = 0.0
    for each in simulation.by_count:
        square = ramp.bet(each.count) ** 2
        total += square * each.frequency * each.variance
        error += square * math.hypot(
            each.frequency * (each.variance_error or 0), each.variance * (each.frequency_error or 0)
        )
    return error / total / 2 if total else 0.0

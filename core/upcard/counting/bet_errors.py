"""The standard errors of the figures that follow from a ramp's win."""

from typing import NamedTuple

from upcard.counting.bankroll import BetAnalysis, Verdict


class BetErrors(NamedTuple):
    risk_of_ruin: float
    n0: float
    score: float


def bet_errors(bets: BetAnalysis) -> BetErrors | None:
    """None unless the bets surely win. The win's error outweighs that of the variance."""
    if bets.verdict is not Verdict.WINS or bets.n0 is None or bets.score is None:
        return None
    doubt, risk = bets.win_per_hour_error / bets.win_per_hour, bets.risk_of_ruin
    # The risk is exponential in the win; the others go by its square.
    return BetErrors(risk ** (1 - doubt) - risk, 2 * doubt * bets.n0, 2 * doubt * bets.score)

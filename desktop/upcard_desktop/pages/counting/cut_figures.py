"""The cut card's results in words, as plots and as a table."""

from collections.abc import Callable, Sequence

from upcard.counting.bankroll import Verdict
from upcard.counting.plan import Plan
from upcard.counting.wording import penetration_text
from upcard.exports.counting_tables import Setting, by_count_table
from upcard.exports.tables import ExportTable
from upcard_desktop.pages.counting.cuts import (
    Cut,
    CutsAsked,
    Simulations,
    leaves_by_bets,
)
from upcard_desktop.pages.counting.figures import (
    count_text,
    estimate,
    money_parts,
    share_text,
)
from upcard_desktop.widgets.figures import money
from upcard_desktop.widgets.plot import Axis, Band, Dots, Drawing, Line, Reading

_MARGIN = 0.06


def win_text(cut: Cut) -> str:
    return " ± ".join(money_parts(cut.bets.win_per_hour, cut.win_error, signed=True))


def score_text(cut: Cut) -> str:
    return estimate(*cut.score) if cut.score else "–"


def cut_sentence(cut: Cut, own: Cut | None, asked: CutsAsked) -> str:
    """`own` is the cut at the game's own penetration."""
    game, bets = asked.game, cut.bets
    left = game.shoe.size - round(cut.penetration * game.shoe.size)
    behind = f"{left:,} card{'s' * (left != 1)}"
    if left >= game.deck.size:
        behind = f"{round(left / game.deck.size, 2):g} deck{'s' * (left != game.deck.size)}"
    hourly = " ± ".join(money_parts(abs(bets.win_per_hour), cut.win_error))
    outcome = {
        Verdict.WINS: f"you win {hourly} an hour, and SCORE is {score_text(cut)}",
        Verdict.LOSES: f"you lose {hourly} an hour",
        Verdict.TOO_CLOSE: f"it is too close to call: {win_text(cut)} an hour",
        Verdict.SITS_OUT: "no round is played",
    }[bets.verdict]
    text = f"With {share_text(cut.penetration)} dealt ({behind} cut off), {outcome}."
    if bets.verdict is Verdict.WINS and bets.meets_risk is False:
        text += " The risk is more than you accept."
    if own and own != cut:
        text += f" At your {share_text(own.penetration)}: {win_text(own)}."
    return text


def cut_notes(asked: CutsAsked, plan: Plan) -> str:
    """What is held fixed as the cut card moves, and where the plots end."""
    own = asked.game.penetration
    notes = ["Your own bets at every cut." if plan.ramp else "The best bets for each cut."]
    if plan.indices and isinstance(plan.indices, int):
        notes.append(f"Indices are those for a shoe {penetration_text(own)}.")
    if leaves_by_bets(plan) and not plan.ramp:
        count = asked.habits.leave_at
        leaving = "stay to the end" if count is None else f"leave at {count_text(count)}"
        notes.append(f"At every cut you {leaving}, as is best at your own.")
    if own > asked.deepest:
        notes.append("At the deepest cuts the cards can run out; the discards finish the round.")
    elif asked.deepest < asked.penetrations[-1] + 0.025:
        notes.append("Deeper cuts could run out of cards.")
    notes.append(
        "Bands are one standard error each way" + "; dashes mark your cut" * bool(own) + "."
    )
    return " ".join(notes)


def cut_drawings(cuts: Sequence[Cut], own: float, chosen: Cut | None = None) -> list[Drawing]:
    """The win, then SCORE. A dashed line is at the game's own cut, and a solid one at `chosen`."""
    shares = [cut.penetration for cut in cuts]
    across = Axis("Share of the shoe dealt", shares[0] - 0.02, shares[-1] + 0.02, share_text, 0.1)

    def drawing(
        title: str,
        tick: Callable[[float], str],
        figure: Callable[[Cut], tuple[float, float] | None],
        text: Callable[[Cut], str],
    ) -> Drawing:
        known = {cut.penetration: pair for cut in cuts if (pair := figure(cut))}
        x, y = list(known), [value for value, _ in known.values()]
        low, high = ([it + side * error for it, error in known.values()] for side in (-1, 1))
        least, most = min([0, *low]), max([0, *high])
        margin = (most - least) * _MARGIN or 1
        reach = [least - margin, most + margin]
        marks: list[Band | Dots | Line] = [Band(x, low, high), Line(x, y), Dots(x, y, "accent")]
        marks.append(Line([own] * 2, reach, "muted", dashed=True))
        readings = []
        if chosen:
            marks.append(Line([chosen.penetration] * 2, reach, "warning"))
            height = known.get(chosen.penetration, (0, 0))[0]
            readings.append(Reading(chosen.penetration, height, text(chosen)))
        return Drawing(across, Axis(title, reach[0], reach[1], tick), marks, readings)

    return [
        drawing("Win an hour", _money_tick, _win, win_text),
        drawing("SCORE", lambda tick: f"{tick:g}" if tick >= 0 else "", _score, score_text),
    ]


def cuts_table(
    cuts: Sequence[Cut], simulations: Simulations, setting: Setting, asked: CutsAsked, plan: Plan
) -> ExportTable:
    context = by_count_table(simulations[max(simulations)], setting).context
    figures = ("win_per_hour", "win_per_hour_error", "sd_per_hour", "risk_of_ruin")
    limits = ("bankroll", "rounds_per_hour", "spread", "unit", "max_bet", "risk", "sit_out")
    return ExportTable(
        title="Win and SCORE by penetration",
        context={
            **{name: getattr(plan, name) for name in limits},
            "chip": plan.smallest_chip,
            **{
                "indices_penetration" if name == "penetration" else name: value
                for name, value in context.items()
                if not name.startswith("overall_")
            },
            "leave_at": asked.habits.leave_at,
        },
        columns=["penetration", "rounds", *figures, "score", "score_error", "bets"],
        rows=[
            [
                cut.penetration,
                cut.rounds,
                *_win(cut),
                cut.bets.sd_per_hour,
                cut.bets.risk_of_ruin,
                *(cut.score or (None, None)),
                ", ".join(f"{bet:.2f} at {count}" for count, bet in cut.bets.bets.items()),
            ]
            for cut in cuts
        ],
    )


def _win(cut: Cut) -> tuple[float, float]:
    return cut.bets.win_per_hour, cut.win_error


def _score(cut: Cut) -> tuple[float, float] | None:
    return cut.score


def _money_tick(tick: float) -> str:
    return money(tick)

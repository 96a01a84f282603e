"""The Bets tab."""

from PySide6.QtGui import QAction
from PySide6.QtWidgets import QSizePolicy

from upcard.counting.bankroll import Verdict
from upcard.counting.count import COUNTS
from upcard.counting.game import CountedGame
from upcard.counting.ramp import Ramp
from upcard.counting.tally import AtCount, Simulation
from upcard.errors import InputError
from upcard_desktop.pages.counting.answers import Answers
from upcard_desktop.pages.counting.drawings import common_counts
from upcard_desktop.pages.counting.figures import column_parts, pooled_count, read_money
from upcard_desktop.pages.counting.view import View
from upcard_desktop.theme import Tone
from upcard_desktop.widgets.buttons import ActionButton
from upcard_desktop.widgets.fields import Menu
from upcard_desktop.widgets.figures import money, tone_of
from upcard_desktop.widgets.live_table import LiveTable
from upcard_desktop.widgets.panel import tooltip
from upcard_desktop.widgets.row_table import Column, Row

# Rarer counts get a line only where the bet changes.
_LEAST_SHARE = 0.0001
# With fewer, an edge's error is over 1%, which is more than it differs from its neighbours'.
_FEWEST_ROUNDS = 10_000
_REACHES = {0: "Edit one count", -1: "…and all below", 1: "…and all above"}
_TIMES = " × "
_ERROR = Column("", "One standard error, unless it is under 0.01.", 60, words=True)
_BETS = (
    Column(
        "Count",
        "The count before the deal. Each bet holds until the next line’s count.",
        58,
    ),
    Column("Bet", "On each spot. Click one to change it. 0 sits the round out.", 74, editable=True),
    Column("", bars=True),
    Column("Rounds", "The share of rounds that start at this count.", 62),
    _ERROR,
    Column("Edge", "What you win at this count, on all your spots, as a share of one bet.", 68),
    _ERROR,
    Column("Variance", "The mean squared swing of a round, for a bet of 1.", 64),
    _ERROR._replace(optional=True),
)


class BetsView(View):
    def __init__(self, answers: Answers, best_bets: QAction) -> None:
        super().__init__(answers, "Bets", "Click a bet, or select its line and type, to change it")
        self.table = LiveTable("Bets by count", _BETS)
        self.best_button = ActionButton(best_bets, kind="link")
        self.reach = Menu(_REACHES, _REACHES.__getitem__)
        self.reach.show_value(0)
        self.reach.setAccessibleName("Counts that a typed bet changes")
        self.reach.setToolTip(
            tooltip("A bet that you type can also set every lower count, or every higher one.")
        )
        self.reach.setSizePolicy(QSizePolicy.Policy.Fixed, QSizePolicy.Policy.Fixed)
        self.top.addWidget(self.best_button)
        self.top.addWidget(self.reach)
        self.body.addWidget(self.table, 1)
        self._scrolled_for: object = None
        # Why the last bet typed was refused.
        self.refusal = ""

    @property
    def bets(self) -> dict[int, float]:
        """The bet on each line."""
        if self.answers.bets is None:
            return {}
        ramp = Ramp.of(self.answers.bets.bets)
        return {row.key: ramp.bet(row.key) for row in self.table.rows}

    def bets_after(self, count: int, text: str) -> dict[int, float]:
        """Once this is typed on that count's line."""
        spots, times, amount = text.replace("x", _TIMES.strip()).rpartition(_TIMES.strip())
        if times and spots.strip() != str(self.answers.plan.habits.spots_at(count)):
            raise InputError("type the bet for one spot, and set their number under Spots")
        bet, reach = read_money(amount), self.reach.values[self.reach.currentIndex()]
        bets = self.bets
        if not reach:
            return bets | {count: bet}
        # The next count keeps its bet, even if it is too rare to have a line.
        if reach < 0 and count + 1 in COUNTS:
            bets[count + 1] = Ramp.of(bets).bet(count + 1)
        elif reach > 0 and count - 1 in COUNTS:
            bets[count - 1] = Ramp.of(bets).bet(count - 1)
        return {at: bet if (at - count) * reach >= 0 else old for at, old in bets.items()}

    def redraw(self) -> None:
        plan, bets, simulation = self.answers.plan, self.answers.bets, self.answers.simulation.value
        whose = "Your own bets" if plan.ramp else "The best bets"
        if bets and bets.verdict is Verdict.WINS and bets.meets_risk is False and not plan.ramp:
            whose = "The safest bets"
        caption = f"{whose}, by {self.bet_kind}."
        if bets and bets.leaves_at is not None:
            caption += " The shares are as if you stayed."
        elif simulation and _skips_counts(self.answers.game, simulation):
            caption += " Dividing by less than a deck skips some counts."
        elif not plan.ramp:
            caption += " Counts beyond these take the nearest bet shown."
        self.say(self.refusal or caption, Tone.BAD if self.refusal else Tone.MUTED)
        self.best_button.setVisible(plan.ramp is not None)
        if bets is None or simulation is None:
            self.table.mark_stale()
            return
        ramp, seen = Ramp.of(bets.bets), {each.count: each for each in simulation.by_count}
        ends = [*bets.bets, *(each.count for each in common_counts(simulation))]
        met = (it for it, at in seen.items() if at.frequency >= _LEAST_SHARE)
        counts = sorted({it for it in met if min(ends) <= it <= max(ends)} | set(bets.bets))
        largest = max(bets.bets.values()) or 1
        nothing = "Leave" if plan.no_mid_shoe_entry else "Sit out"

        def row(count: int) -> Row:
            bet, spots = ramp.bet(count), plan.habits.spots_at(count)
            text = f"{spots}{_TIMES}" * (spots > 1) + money(bet) if bet else nothing
            return _bet_row(count, text, bet / largest, seen.get(count))

        self.table.show_rows([*map(row, counts)])
        self.table.fit_column(1)
        if self._scrolled_for != self.answers.game:
            self._scrolled_for = self.answers.game
            steps = list(bets.bets)
            self.table.scroll_to(steps[len(steps) // 2])


def _skips_counts(game: CountedGame, simulation: Simulation) -> bool:
    """Whether some count is plainly rarer than both its neighbours, for want of a deck left."""
    if not game.count.balanced or game.count.true(1, game.shoe.size - game.cut + 1) <= 1:
        return False
    shares = {each.count: each.frequency for each in common_counts(simulation)}
    return any(
        2 * shares.get(count + 1, 0) < min(share, shares.get(count + 2, 0))
        for count, share in shares.items()
    )


def _bet_row(count: int, bet: str, bar: float, at: AtCount | None) -> Row:
    texts = [pooled_count(count), bet, "", *_share(at)]
    tones = {1: Tone.TEXT if bar else Tone.MUTED, **dict.fromkeys((4, 6, 8), Tone.MUTED)}
    note = ""
    if at is None or at.ev_error is None or at.rounds < _FEWEST_ROUNDS:
        texts += ["–", "", "–", ""]
        tones |= dict.fromkeys((5, 7), Tone.MUTED)
        note = f"Too few rounds to judge the edge: {at.rounds if at else 0:,}."
    else:
        texts += column_parts(at.ev, at.ev_error, percent=True, signed=True)
        texts += column_parts(at.variance, at.variance_error)
        # Colour only for an edge whose sign is more than luck.
        tones[5] = tone_of(at.ev if abs(at.ev) > 2 * at.ev_error else 0)
    return Row(count, texts, tones, note, bar)


def _share(at: AtCount | None) -> tuple[str, str]:
    if at is None or at.frequency < _LEAST_SHARE:
        return "rare", ""
    if at.frequency == 1:
        return "100%", ""
    return column_parts(at.frequency, at.frequency_error, percent=True)

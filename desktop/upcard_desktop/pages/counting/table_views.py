"""The tabs that are tables: the bets, and the indices."""

from PySide6.QtGui import QAction

from upcard.counting import wording
from upcard.counting.indices import IndexPlay
from upcard.counting.limits import RANKING_SPREAD
from upcard.counting.ramp import Ramp
from upcard.counting.tally import AtCount
from upcard_desktop.pages.counting.answers import Answers
from upcard_desktop.pages.counting.drawings import common_counts
from upcard_desktop.pages.counting.figures import column_parts, money, pooled_count, two_digits
from upcard_desktop.pages.counting.view import View
from upcard_desktop.theme import Tone
from upcard_desktop.widgets.buttons import ActionButton
from upcard_desktop.widgets.figures import MINUS, tone_of
from upcard_desktop.widgets.live_table import LiveTable
from upcard_desktop.widgets.panel import sentence
from upcard_desktop.widgets.row_table import Column, Row

_ERROR = Column("", "One standard error.", 60, words=True)
_BETS = (
    Column("Count", "The count before the round is dealt.", 58),
    Column("Bet", "Click one to change it. 0 sits the round out.", 74, editable=True),
    Column("", bars=True),
    Column("Rounds", "The share of rounds that start at this count.", 62),
    _ERROR,
    Column("Edge", "What you win at this count, as a share of the bet.", 68),
    _ERROR,
    Column("Variance", "The mean squared swing of a round, for a bet of 1.", 64),
    _ERROR._replace(optional=True),
)
_INDICES = (
    Column("", width=40),
    Column("Play", "The play, your hand and the dealer’s up card.", words=True),
    Column("True count", "Make the play at these counts, and not at the others.", 132, words=True),
    Column("Otherwise", width=104, words=True, optional=True),
    Column(
        "Worth",
        "Roughly what it adds to each round, as a share of the minimum bet, when bets "
        f"spread from 1 to {RANKING_SPREAD}.",
        90,
    ),
    Column("Used", "Whether the simulation plays it.", 50),
)


class BetsView(View):
    def __init__(self, answers: Answers, best_bets: QAction) -> None:
        super().__init__(answers, "Bets", "Click a bet, or select its line and type, to change it")
        self.table = LiveTable("Bets by count", _BETS)
        self.best_button = ActionButton(best_bets, kind="link")
        self.top.addWidget(self.best_button)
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

    def redraw(self) -> None:
        plan, bets, simulation = self.answers.plan, self.answers.bets, self.answers.simulation.value
        whose = "Your own bets" if plan.ramp else "The bets that win most for their risk"
        caption = f"{whose}, by {self.kind}. Counts beyond these take the nearest bet shown."
        self.say(self.refusal or caption, Tone.BAD if self.refusal else Tone.MUTED)
        self.best_button.setVisible(plan.ramp is not None)
        if bets is None or simulation is None:
            self.table.mark_stale()
            return
        ramp, seen = Ramp.of(bets.bets), {each.count: each for each in simulation.by_count}
        ends = [*bets.bets, *(each.count for each in common_counts(simulation))]
        counts = sorted({it for it in seen if min(ends) <= it <= max(ends)} | set(bets.bets))
        largest = max(bets.bets.values()) or 1
        self.table.show_rows([_bet_row(it, ramp.bet(it), largest, seen.get(it)) for it in counts])
        self.table.fit_column(1)
        if self._scrolled_for != self.answers.game:
            self._scrolled_for = self.answers.game
            steps = list(bets.bets)
            self.table.scroll_to(steps[len(steps) // 2])


class IndicesView(View):
    def __init__(self, answers: Answers) -> None:
        super().__init__(
            answers, "Indices", "Double-click a line, or press Enter, to use the indices down to it"
        )
        self.table = LiveTable("Indices", _INDICES)
        self.body.addWidget(self.table, 1)

    def redraw(self) -> None:
        run, used = self.answers.count, self.answers.plan.indices
        if run.pending:
            self.say("Finding the indices…")
            self.table.mark_stale()
            return
        plays = run.value.indices if run.value else []
        self.table.name_column(2, self.kind.capitalize())
        self.table.show_rows([_index_row(at, play, at <= used) for at, play in enumerate(plays, 1)])
        if run.error:
            self.say(sentence(run.error), Tone.WARNING)
        elif not plays:
            self.say("In this game the count never moves far enough to change a play.")
        else:
            self.say(
                f"The {self.kind} at which each play changes, most valuable first. You use "
                f"{min(used, len(plays))} of {len(plays)}, and follow the chart for the rest."
            )


def _bet_row(count: int, bet: float, largest: float, at: AtCount | None) -> Row:
    start = pooled_count(count), money(bet) if bet else "Sit out", ""
    tones = {1: Tone.TEXT if bet else Tone.MUTED, **dict.fromkeys((4, 6, 8), Tone.MUTED)}
    if at is None or at.ev_error is None:
        return Row(count, (*start, "rare", "", "–", "", "–", ""), tones, bar=bet / largest)
    # Colour only for an edge whose sign is more than luck.
    tones[5] = tone_of(at.ev if abs(at.ev) > 2 * at.ev_error else 0)
    share = column_parts(at.frequency, at.frequency_error, percent=True)
    figures = (
        *(("100%", "") if at.frequency == 1 else share),
        *column_parts(at.ev, at.ev_error, percent=True, signed=True),
        *column_parts(at.variance, at.variance_error),
    )
    return Row(count, (*start, *figures), tones, bar=bet / largest)


def _index_row(rank: int, play: IndexPlay, used: bool) -> Row:
    texts = (
        str(rank),
        wording.index_play(play).replace("T", "10"),
        wording.index_when(play, minus=MINUS),
        wording.index_otherwise(play),
        two_digits(play.worth, percent=True),
        "✓" if used else "",
    )
    if used:
        return Row(rank, texts, {0: Tone.MUTED, 3: Tone.MUTED, 5: Tone.GOOD})
    return Row(rank, texts, dict.fromkeys(range(len(texts)), Tone.MUTED))

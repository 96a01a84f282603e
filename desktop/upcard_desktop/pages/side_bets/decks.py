"""The bet's edge off the top of one to eight decks."""

import math

from upcard.blackjack.rules.wording import deck_count
from upcard.exports.side_bet_tables import decks_table
from upcard.exports.tables import ExportTable
from upcard_desktop.pages.side_bets.answers import Answers
from upcard_desktop.pages.side_bets.view import View
from upcard_desktop.theme import Size, Tone
from upcard_desktop.widgets.figures import signed_percent, tone_of
from upcard_desktop.widgets.live_table import LiveTable
from upcard_desktop.widgets.panel import Label
from upcard_desktop.widgets.row_table import Column, Row

_COLUMNS = (
    Column("Shoe", width=170, words=True),
    Column("Your edge", "What you expect to win, as a share of the bet.", 90),
    Column("", "The size of the edge, whoever has it.", bars=True),
)
_CAPTION = "With these pays, for the first round from a full shoe. It ignores any cards seen."


class DecksView(View):
    def __init__(self, answers: Answers) -> None:
        super().__init__(answers, "By decks", "Change the decks under Rules")
        self.table = LiveTable("The edge by decks", _COLUMNS)
        self.body.addWidget(Label(_CAPTION, tone=Tone.MUTED, size=Size.NOTE, wrap=True))
        self.body.addWidget(self.table, 1)

    def redraw(self) -> None:
        odds, game = self.answers.odds, self.answers.sitting.game
        if odds.pending:
            self.table.mark_stale()
            return
        every = odds.value.by_decks if odds.value else {}
        edges = {decks: edge for decks, edge in every.items() if not math.isnan(edge)}
        largest = max(map(abs, edges.values()), default=0) or 1
        self.table.show_rows(
            [
                Row(
                    decks,
                    (
                        deck_count(decks) + ", this game" * (decks == game.decks),
                        signed_percent(edge),
                        "",
                    ),
                    {1: tone_of(edge)},
                    bar=abs(edge) / largest,
                )
                for decks, edge in edges.items()
            ]
        )
        self.table.fit_column(1)

    def export(self) -> ExportTable | None:
        dealing, odds = self.answers.dealing, self.answers.odds.value
        if dealing is None or odds is None:
            return None
        return decks_table(self.answers.study.bet, odds, dealing.shoe, dealing.rules)

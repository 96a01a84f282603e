"""Keeps the bet's odds, the ranking and the main game's edge in step with the shoe."""

from collections.abc import Iterator, Sequence

from PySide6.QtCore import QObject, Signal
from PySide6.QtWidgets import QWidget

from upcard.blackjack.results import RoundAnalysis
from upcard.blackjack.round import value_round
from upcard.blackjack.table import Sitting
from upcard.blackjack.table.question import ShoeGame
from upcard.control import Control
from upcard.errors import InputError
from upcard.side_bets.bets import SideBet
from upcard.side_bets.odds import SideBetAnalysis, rank_side_bets, value_side_bet
from upcard.side_bets.shipped import SHIPPED
from upcard.side_bets.shoes import Dealing, next_deal
from upcard.side_bets.study import Study
from upcard.side_bets.tens import AnyTens, edge_with_any_tens
from upcard_desktop.asking import KEPT, Answer
from upcard_desktop.extras import Extras

Ranked = list[tuple[SideBet, float | None]]

_QUICK = {bet.conditions for bet in SHIPPED.values()}


class Answers(QObject):
    changed = Signal()

    def __init__(self, sitting: Sitting, study: Study, extras: Extras, page: QWidget) -> None:
        super().__init__(page)
        self.sitting, self.study, self.extras = sitting, study, extras
        self.bets: tuple[SideBet, ...] = ()
        # None while the shoe lacks one of the cards seen; `lacking` then says which.
        self.dealing: Dealing | None = None
        self.lacking = ""
        self.odds: Answer[tuple[Dealing, SideBet], SideBetAnalysis] = Answer(
            _odds, self, view=page, kept=KEPT
        )
        self.ranking: Answer[tuple[Dealing, tuple[SideBet, ...]], Ranked] = Answer(
            _ranking, self, view=page, kept=KEPT
        )
        self.main: Answer[ShoeGame, RoundAnalysis] = Answer(_main, self, view=page, kept=KEPT)
        # By name, the edges that would be others if one key was typed for any ten-valued card:
        # the chosen bet's, which must not wait for the rest, and every bet's.
        self.tens = Answer(_with_any_tens, self, view=page, after=self.odds, kept=KEPT)
        self.all_tens = Answer(_with_any_tens, self, view=page, after=self.ranking, kept=KEPT)
        self._all = self.odds, self.ranking, self.main, self.tens, self.all_tens
        self._asking = False
        for answer in self._all:
            answer.changed.connect(self._announce)

    @property
    def busy(self) -> bool:
        return any(answer.busy for answer in self._all)

    @property
    def may_be_slow(self) -> bool:
        """Whether the chosen bet is of a kind that can take seconds."""
        return self.study.bet.conditions not in _QUICK

    def follow(self, sitting: Sitting, study: Study, saved: Sequence[SideBet]) -> None:
        self.sitting, self.study, self.bets = sitting, study, study.every_bet(saved)
        try:
            self.dealing, self.lacking = next_deal(sitting, study.seen), ""
        except InputError as error:
            self.dealing, self.lacking = None, str(error)
        dealing = self.dealing
        # Nothing is drawn until all have the new question.
        self._asking = True
        self.odds.ask((dealing, study.bet) if dealing else None)
        self.ranking.ask((dealing, self.bets) if dealing else None)
        self.tens.ask((dealing, (study.bet,)) if dealing else None)
        self.all_tens.ask((dealing, self.bets) if dealing else None)
        self.main.ask(
            ShoeGame(dealing.shoe, dealing.rules, sitting.game.decks).quick if dealing else None
        )
        self._asking = False
        self._announce()

    def _announce(self) -> None:
        if not self._asking:
            self.changed.emit()


def _odds(asked: tuple[Dealing, SideBet], control: Control) -> SideBetAnalysis:
    dealing, bet = asked
    return value_side_bet(dealing.shoe, dealing.rules, bet)


def _ranking(asked: tuple[Dealing, tuple[SideBet, ...]], control: Control) -> Iterator[Ranked]:
    """A bet of the user's may take seconds, so the others do not wait for it."""
    dealing, bets = asked
    quick = [bet for bet in bets if bet.conditions in _QUICK]
    if len(quick) < len(bets):
        yield rank_side_bets(dealing.shoe, dealing.rules, quick)
    yield rank_side_bets(dealing.shoe, dealing.rules, bets)


def _with_any_tens(
    asked: tuple[Dealing, tuple[SideBet, ...]], control: Control
) -> dict[str, AnyTens | None]:
    dealing, bets = asked
    return {bet.name: edge_with_any_tens(dealing.shoe, dealing.rules, bet) for bet in bets}


def _main(game: ShoeGame, control: Control) -> RoundAnalysis:
    return value_round(game.shoe, game.rules, control)

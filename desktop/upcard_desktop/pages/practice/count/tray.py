"""Judging the decks left from the discard tray."""

from upcard.counting.count import CARDS_IN_A_DECK
from upcard.counting.wording import ESTIMATES
from upcard.practice.count_drills import Tray
from upcard_desktop.pages.practice.count.drill import Drill, decks_text
from upcard_desktop.pages.practice.count.tray_art import TrayStage


class TrayDrill(Drill):
    def __init__(self) -> None:
        self.stage = TrayStage()
        super().__init__("Decks left drill", self.stage)
        self.tray: Tray

    def begin(self) -> None:
        self.tray = tray = self.questions.tray()
        self.stage.show_tray(tray, marked=False)
        shoe = decks_text(tray.size / CARDS_IN_A_DECK)
        if self.questions.game.deck.size != CARDS_IN_A_DECK:
            shoe = f"{tray.size} cards, or {shoe} of {CARDS_IN_A_DECK}"
        self.say(
            "How many decks are left to deal?",
            f"These are the discards from a shoe of {shoe}. "
            f"Answer {ESTIMATES[tray.count.estimate]}.",
        )
        self.ask(self._check)
        self.watch.restart()

    def _check(self, answer: float) -> None:
        tray, right = self.tray, self.tray.accepts(answer)
        self.stage.show_tray(tray, marked=True)
        self.say_mark(
            right,
            f"about {decks_text(float(tray.judged))} left",
            f"{answer:g}",
            f"The tray holds {tray.dealt} of the {tray.size} cards, "
            f"which leaves {decks_text(float(tray.decks_left))}.",
        )
        self.offer("Next", self.begin)
        self.answered.emit("decks", right, self.watch.seconds)

"""What an analysis does not say about its own question."""

from dataclasses import dataclass

from upcard.blackjack.results import HandAnalysis
from upcard.blackjack.table import Question
from upcard.blackjack.table.question import busts
from upcard_desktop.widgets.answer.work import StandIn


@dataclass(frozen=True, slots=True)
class Context:
    # False where figures that assume no blackjack do so with no peek.
    dealer_looks: bool = True
    notes: tuple[str, ...] = ()
    doubled: bool = False
    # Whether the rules ask for perfect splits, and how many later hands those count.
    perfect: bool = False
    waiting: int = 0
    stand_in: StandIn | None = None
    # What the reader has turned on, and so the name of what a stand-in is valued by.
    timed: bool = False
    names_splits: bool = False
    quick_splits: str = ""
    question: Question | None = None

    @property
    def together(self) -> bool:
        """Whether the values are for this hand and the waiting ones."""
        return self.waiting > 0 and self.stand_in is None

    @property
    def cards(self) -> str:
        """As in "8, 5, 3 v 10"."""
        if self.question is None:
            return ""
        return f"{', '.join(card.label for card in self.question.hand)} v {self.question.up.label}"

    @property
    def kind(self) -> str:
        """What the cards do not tell, as in "split, doubled"."""
        if (asked := self.question) is None:
            return ""
        doubled = "doubled" if asked.doubles == 1 else f"doubled {asked.doubles} times"
        kinds = {"split": asked.split_hands > 1, "free": asked.free, doubled: asked.doubles > 0}
        return ", ".join(word for word, applies in kinds.items() if applies)

    def busts(self, analysis: HandAnalysis) -> dict[str, float]:
        asked = self.question
        return busts(asked.rules, asked.played, analysis) if asked else {}

    def bust_chance(self, analysis: HandAnalysis) -> float | None:
        if self.question is None or not analysis.next_card:
            return None
        return sum(self.busts(analysis).values())

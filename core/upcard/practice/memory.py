"""How well one item is known, and when to ask it again."""

from datetime import UTC, datetime, timedelta
from functools import cache
from typing import TYPE_CHECKING, NamedTuple

from upcard.checks import Choice

if TYPE_CHECKING:
    import fsrs

# Rates are plain means of this many answers; after that, older ones fade.
_RECENT = 8
_RECALLED = 0.9


class Knowledge(Choice):
    UNSEEN = "unseen"
    SHAKY = "shaky"
    KNOWN = "known"


class Memory(NamedTuple):
    """Times are in seconds since 1970."""

    answers: int = 0
    misses: int = 0
    # Right answers since the last miss.
    streak: int = 0
    # Of recent answers: the share missed, and the mean loss, in first bets, right ones included.
    miss_rate: float = 0.0
    loss: float = 0.0
    # The scheduler's own.
    state: int = 1
    step: int | None = None
    stability: float | None = None
    difficulty: float | None = None
    due: float = 0.0
    answered: float = 0.0

    def after(self, right: bool, cost: float, now: float) -> "Memory":
        from fsrs import Rating

        rating = Rating.Good if right else Rating.Again
        card, _ = _scheduler().review_card(self._card(), rating, _moment(now))
        weight = 1 / min(self.answers + 1, _RECENT)
        return Memory(
            answers=self.answers + 1,
            misses=self.misses + (not right),
            streak=self.streak + 1 if right else 0,
            miss_rate=self.miss_rate + weight * ((not right) - self.miss_rate),
            loss=self.loss + weight * (cost - self.loss),
            state=int(card.state),
            step=card.step,
            stability=card.stability,
            difficulty=card.difficulty,
            due=card.due.timestamp(),
            answered=now,
        )

    def recall(self, now: float) -> float:
        """The scheduler's chance that it is remembered."""
        return float(_scheduler().get_card_retrievability(self._card(), _moment(now)))

    def knowledge(self, now: float) -> Knowledge:
        """After a miss, it takes two right answers running to be known again."""
        if not self.answers:
            return Knowledge.UNSEEN
        is_mended = not self.misses or self.streak > 1
        return Knowledge.KNOWN if is_mended and self.recall(now) >= _RECALLED else Knowledge.SHAKY

    def _card(self) -> "fsrs.Card":
        from fsrs import Card, State

        return Card(
            card_id=0,
            state=State(self.state),
            step=self.step,
            stability=self.stability,
            difficulty=self.difficulty,
            due=_moment(self.due),
            last_review=_moment(self.answered) if self.answers else None,
        )


@cache
def _scheduler() -> "fsrs.Scheduler":
    from fsrs import Scheduler

    # With one step, a hand that is right at first sight is not asked again that day.
    steps = (timedelta(minutes=1),)
    return Scheduler(
        desired_retention=_RECALLED,
        learning_steps=steps,
        relearning_steps=steps,
        enable_fuzzing=False,
    )


def _moment(seconds: float) -> datetime:
    return datetime.fromtimestamp(seconds, UTC)

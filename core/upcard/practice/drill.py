"""Chooses what to ask next: a fresh miss, then what is due, then whatever most needs practice."""

from collections.abc import Mapping, Sequence
from math import sqrt
from random import Random

from upcard.practice.grading import Grade
from upcard.practice.items import Item
from upcard.practice.memory import Memory
from upcard.practice.progress import need
from upcard.practice.topics import Topic

# A miss returns after this many answers; and then, if it is right, once more after this many.
_SOON, _LATER = 2, 10
# The weight of a hand that has been answered and is not yet due, beside a new one.
_EARLY = 0.25


class Drill:
    def __init__(self, topics: Sequence[Topic], memories: Mapping[Item, Memory], seed: int) -> None:
        self.topics = {each.item: each for each in topics}
        self.memories = dict(memories)
        self.answers = self.misses = 0
        self._chance = Random(seed)
        # For each miss, the number of answers at which it returns.
        self._returns: dict[Item, int] = {}

    def choose(self, now: float, shown: Item | None = None) -> tuple[Topic, int]:
        """A topic, and a seed to deal it with. It is not the one `shown`, if there is another."""
        items = [each for each in self.topics if each != shown] or list(self.topics)
        back = [it for it in items if self._returns.get(it, self.answers + 1) <= self.answers]
        if back:
            item = min(back, key=self._returns.__getitem__)
        else:
            items = [each for each in items if each not in self._returns] or items
            items = [each for each in items if self._is_due(each, now)] or items
            item = self._chance.choices(items, [self._weight(each) for each in items])[0]
        return self.topics[item], self._chance.getrandbits(32)

    def note(self, item: Item, grade: Grade, now: float) -> None:
        memory = self.memories.get(item, Memory()).after(grade.is_right, grade.cost, now)
        self.memories[item] = memory
        self.answers += 1
        self.misses += not grade.is_right
        self._returns.pop(item, None)
        if memory.misses and memory.streak < 2:
            self._returns[item] = self.answers + (_LATER if memory.streak else _SOON)

    def remember(self, memories: Mapping[Item, Memory]) -> None:
        self.memories = dict(memories)

    def drop(self, item: Item) -> None:
        """For one that cannot be dealt."""
        del self.topics[item]

    def due(self, now: float) -> int:
        return sum(self._is_due(each, now) for each in self.topics)

    @property
    def unseen(self) -> int:
        return sum(each not in self.memories for each in self.topics)

    def _is_due(self, item: Item, now: float) -> bool:
        return item in self.memories and self.memories[item].due <= now

    def _weight(self, item: Item) -> float:
        """The root leaves rare hands a turn."""
        topic, memory = self.topics[item], self.memories.get(item, Memory())
        # A hand that the best chart never reaches may still have an index.
        weight = sqrt(need(max(topic.chance, 1e-9), topic.stake, memory))
        return weight * _EARLY if memory.answers else weight

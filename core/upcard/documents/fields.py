"""Reading one JSON object as people edit it, with errors that say where."""

from collections.abc import Callable, Iterable
from contextlib import AbstractContextManager
from typing import Any, TypeVar

from upcard.cards import Card, Rank
from upcard.documents.json_text import Json
from upcard.documents.models import at, by_plain_key, convert, place_of, refuse_slips, unquoted
from upcard.errors import InputError
from upcard.notation import Numbering, described, parse_suited, quoted
from upcard.shoe import MAX_CARDS

ValueT = TypeVar("ValueT")

# Room for the largest shoe, spelled out; more would only take long to refuse.
_MOST_CARD_CHARS = 20 * MAX_CARDS


class Fields:
    """Keys match in any case. A key that is absent gives its default.

    `read` refuses any key that its reader never asked for: a misspelt rule that was skipped
    would give wrong numbers.
    """

    def __init__(self, value: object, place: str = "") -> None:
        self._place = place
        self._asked: set[str] = set()
        with self._at():
            self._given = by_plain_key(value)

    def read(self, reader: Callable[["Fields"], ValueT]) -> ValueT:
        with self._at():
            value = reader(self)
            for key in self.take_rest(slips_for=self._asked):
                raise InputError(f'"{quoted(key)}" is not a known key')
        return value

    def take_rest(self, slips_for: Iterable[str] = ()) -> Json:
        """What no one has asked for, unless it looks like a slip for an absent one of these."""
        rest = dict(pair for key, pair in self._given.items() if key not in self._asked)
        refuse_slips(rest, set(slips_for) - set(self._given))
        self._asked.update(self._given)
        return rest

    def raw(self, key: str) -> Any:
        self._asked.add(key)
        return self._given.get(key, (key, None))[1]

    def get(self, key: str, default: object = None) -> Any:
        """A number, flag or word, in quotes or not, for the value made from it to check."""
        value = unquoted(self.raw(key))
        if value is None and default is not None and key in self._given:
            raise InputError(f'"{key}" has no value')
        return default if value is None else value

    def text(self, key: str) -> str:
        value = self.raw(key)
        with self._at(key):
            if not isinstance(value, str | None):
                raise InputError(f"expected text in quotes, not {described(value)}")
        return value or ""

    def cards(self, key: str, numbering: Numbering = Numbering.BLACKJACK) -> tuple[Rank, ...]:
        return tuple(card.rank for card in self.suited(key, numbering))

    def suited(self, key: str, numbering: Numbering = Numbering.BLACKJACK) -> tuple[Card, ...]:
        value = self.raw(key)
        with self._at(key):
            if isinstance(value, dict):
                raise InputError('expected cards, such as "A 10 K"')
            if len(str(value)) > _MOST_CARD_CHARS:
                raise InputError("there are more cards than the largest shoe holds")
            return () if value is None else parse_suited(value, numbering)

    def card(self, key: str) -> Rank | None:
        card = self.suited_card(key)
        return card.rank if card else None

    def suited_card(self, key: str) -> Card | None:
        cards = self.suited(key)
        with self._at(key):
            if len(cards) > 1:
                raise InputError(f"expected one card, not {len(cards):,}")
        return cards[0] if cards else None

    def items(self, key: str) -> list[Any]:
        value = self.raw(key)
        with self._at(key):
            if not isinstance(value, list | None):
                raise InputError(f"expected [ … ], not {described(value)}")
            if value and len(value) > MAX_CARDS:
                raise InputError(f"the list is longer than the limit of {MAX_CARDS:,}")
        return value or []

    def values(self, key: str) -> tuple[Any, ...]:
        """A list, with each item read as `get` reads one."""
        return tuple(map(unquoted, self.items(key)))

    def part(self, key: str, reader: Callable[["Fields"], ValueT]) -> ValueT:
        """An absent object reads as an empty one, and so as its defaults."""
        value = self.raw(key)
        return Fields({} if value is None else value, self._place_of(key)).read(reader)

    def optional_part(self, key: str, reader: Callable[["Fields"], ValueT]) -> ValueT | None:
        return None if self.raw(key) is None else self.part(key, reader)

    def parts(self, key: str, reader: Callable[["Fields"], ValueT]) -> tuple[ValueT, ...]:
        return tuple(
            Fields(item, place_of(self._place_of(key), index)).read(reader)
            for index, item in enumerate(self.items(key))
        )

    def model(self, model: type[ValueT]) -> ValueT:
        """All that no one has asked for, as a typed model."""
        return convert(self.take_rest(), model, self._place)

    def _place_of(self, key: str) -> str:
        return place_of(self._place, key)

    def _at(self, key: str = "") -> AbstractContextManager[None]:
        return at(self._place_of(key))


def cards_text(cards: Iterable[Card | Rank | None]) -> str:
    return " ".join(card.label for card in cards if card is not None)

"""The lines of the Indices tab, which need no slow work once a game's indices are found."""

import re
from collections.abc import Iterable
from dataclasses import replace
from typing import NamedTuple

from upcard.blackjack.strategy.layout import with_tens
from upcard.blackjack.strategy.own import OwnChart
from upcard.blackjack.strategy.played import played_strategy
from upcard.blackjack.strategy.plays import Strategy
from upcard.blackjack.strategy.rows import Section
from upcard.control import Control
from upcard.counting.deviations import UNNAMED, Index, IndexSet
from upcard.counting.game import CountedGame
from upcard.counting.illustrious import ILLUSTRIOUS, ILLUSTRIOUS_TITLE
from upcard.counting.index_plays import index_plays
from upcard.counting.indices import IndexLine, SetWorth, chosen_indices
from upcard.counting.limits import ALL_INDICES
from upcard.counting.wording import index_play
from upcard.figures import fixed
from upcard_desktop.pages.counting.figures import rough_money
from upcard_desktop.widgets.figures import MINUS

_HALF_A_CENT = 0.005
_ACE = 11
_AGAINST = re.compile(r"(?<![a-z])(?:versus|against|vs|v)(?=[atjqk]?(?![a-z]))")


class Listing(NamedTuple):
    game: CountedGame
    chart: Strategy
    # Every index that Upcard finds, most valuable first.
    found: IndexSet
    illustrious: IndexSet

    def chosen(self, wanted: int | IndexSet) -> IndexSet:
        if isinstance(wanted, IndexSet):
            return wanted
        return replace(self.found, indices=self.found.indices[:wanted])

    def to_edit(self, wanted: int | IndexSet) -> IndexSet:
        """A published set that has been changed must not go by its name."""
        chosen = self.chosen(wanted)
        return replace(chosen, name=UNNAMED) if chosen.name == ILLUSTRIOUS_TITLE else chosen

    def lines(self, chosen: IndexSet, unticked: Iterable[Index]) -> list[IndexLine]:
        """Without their worths. Those `unticked` are listed with the user's numbers."""
        found, aside, used = (
            {index.decision: index for index in each}
            for each in (self.found.indices, unticked, chosen.indices)
        )
        listed = list((found | aside | used).values())
        plays = index_plays(chosen, self.chart, self.game.rules, listed)
        return [
            IndexLine(index, play, index.decision in used, found.get(index.decision))
            for index, play in zip(listed, plays, strict=True)
        ]


def list_indices(asked: tuple[CountedGame, OwnChart | None], control: Control) -> Listing:
    game, own = asked
    found, illustrious = (chosen_indices(game, it, control) for it in (ALL_INDICES, ILLUSTRIOUS))
    return Listing(game, played_strategy(game.shoe, game.rules, own), found, illustrious)


def matches(line: IndexLine, search: str) -> bool:
    """As in "16 v 10", "9,9", "A,7", "split" or "v A". A bare number is the hand's."""
    hand, up = [*_AGAINST.split(search.lower()), ""][:2]
    if any(card != _words(line.play.up)[0] for card in _words(up)):
        return False
    names, numbers = ["insurance", "insure"], []
    if decision := line.index.decision:
        row = decision.row
        names = [decision.action.value, row.section.value]
        numbers = [_words(row.name)]
        if row.section is Section.PAIRS:
            numbers.append(numbers[0][:1])
        elif row.section is Section.SOFT:
            numbers.append(["a", str(row.number - _ACE)])
    cards = [word for word in _words(hand) if word.isdecimal() or word == "a"]
    others = (word for word in _words(hand) if word not in cards)
    return (not cards or cards in numbers) and all(
        any(name.startswith(word) for name in names) for word in others
    )


def play_text(line: IndexLine) -> str:
    return with_tens(index_play(line.play))


def hourly(amount: float) -> str:
    """An estimate, to two digits or to the cent."""
    size = abs(amount)
    if size < _HALF_A_CENT:
        return "$0.00"
    text = f"${fixed(size, 2)}" if size < 0.1 else rough_money(size, 0, digits=2)
    return MINUS + text if amount < 0 else text


def given_up(worth: SetWorth, game: CountedGame, rounds_per_hour: int) -> str:
    """What the set loses against the best, and gains on the chart."""
    used = len(worth.chosen.open_in(game.rules).indices)
    found = sum(line.found is not None for line in worth.lines)
    gain, of_as_many, of_all = (
        each * rounds_per_hour for each in (worth.gain, worth.gain_of_as_many, worth.gain_of_all)
    )
    if not used:
        return f"Using no indices {_against(0, of_all, f'all {found}')}."
    text = f"Your set of {used} {_against(gain, of_all, f'all {found}')}"
    if used < found and abs(of_as_many - gain) >= _HALF_A_CENT:
        text += f", and {_against(gain, of_as_many, f'the best {used}', '')}"
    if gain <= -_HALF_A_CENT:
        return f"{text}. It is {hourly(-gain)} worse than the chart alone."
    return f"{text}. It adds {hourly(gain)} to the chart alone."


def _against(gain: float, other: float, name: str, time: str = " an hour") -> str:
    if abs(other - gain) < _HALF_A_CENT:
        return f"gives up nothing against {name}"
    verb = "gives up" if other > gain else "gains"
    return f"{verb} {hourly(abs(other - gain))}{time} against {name}"


def _words(text: str) -> list[str]:
    alike = {"ace": "a", **dict.fromkeys(("t", "j", "q", "k", "ten"), "10")}
    return [alike.get(word, word) for word in re.findall(r"\d+|[^\W\d]+", text.lower())]

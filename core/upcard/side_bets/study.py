"""What the Side bets page holds. It imports no NumPy."""

from collections.abc import Iterable
from dataclasses import dataclass, replace

from upcard.cards import Card
from upcard.errors import InputError
from upcard.names import name_key
from upcard.notation import quoted
from upcard.side_bets.bets import SideBet
from upcard.side_bets.shipped import SHIPPED, find_shipped


@dataclass(frozen=True, slots=True, kw_only=True)
class Study:
    # Each of its lines can pay with any number of decks.
    chosen: str = SHIPPED["21-plus-3-classic"].name
    # Whole, so that a document needs no shelf: the user's bets that are in use, and shipped ones
    # with other pays. Each stands in for any other of its name.
    own: tuple[SideBet, ...] = ()
    # The names of those whose edges the Table page shows.
    on_table: tuple[str, ...] = ()
    # Gone from the Table page's shoe, for this page alone.
    seen: tuple[Card, ...] = ()
    # Whether one more round is dealt after the cut card comes out.
    late_round: bool = False

    def __post_init__(self) -> None:
        names = [name_key(bet.name) for bet in self.own]
        for bet in self.own:
            if names.count(name_key(bet.name)) > 1:
                raise InputError(f'two side bets are named "{quoted(bet.name)}"')
        object.__setattr__(self, "chosen", self.find(self.chosen).name)
        shown = dict.fromkeys(self.find(name).name for name in self.on_table)
        object.__setattr__(self, "on_table", tuple(shown))

    @property
    def bet(self) -> SideBet:
        return self.find(self.chosen)

    @property
    def table_bets(self) -> tuple[SideBet, ...]:
        return tuple(map(self.find, self.on_table))

    def find(self, name: str) -> SideBet:
        mine = (bet for bet in self.own if name_key(bet.name) == name_key(name))
        if bet := next(mine, None) or find_shipped(name):
            return bet
        raise InputError(f'there is no side bet "{quoted(name)}"')

    def every_bet(self, saved: Iterable[SideBet]) -> tuple[SideBet, ...]:
        every = (*SHIPPED.values(), *saved, *self.own)
        return tuple({name_key(bet.name): bet for bet in every}.values())

    def choosing(self, bet: SideBet) -> "Study":
        """With this bet in view, in place of any of its name."""
        others = [it for it in self.own if name_key(it.name) != name_key(bet.name)]
        own = others if bet == find_shipped(bet.name) else [*others, bet]
        return replace(self, chosen=bet.name, own=tuple(sorted(own, key=lambda it: it.name)))

    def without(self, name: str) -> "Study":
        """A shipped bet goes back to its usual pays."""
        own = tuple(bet for bet in self.own if name_key(bet.name) != name_key(name))
        if find_shipped(name):
            return replace(self, own=own)
        chosen = Study().chosen if name_key(name) == name_key(self.chosen) else self.chosen
        on_table = tuple(it for it in self.on_table if name_key(it) != name_key(name))
        return replace(self, chosen=chosen, own=own, on_table=on_table)

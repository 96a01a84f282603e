"""Reads a shoe's log by playing each line at a table, which refuses what the rules forbid."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import islice
from pathlib import Path

from upcard.blackjack.rules import rulebook
from upcard.blackjack.rules.game import Game
from upcard.blackjack.rules.hands import Action
from upcard.blackjack.table import Seat, Sitting, Table
from upcard.blackjack.table.replay import Call, after
from upcard.blackjack.table.sitting import MOST_LOGGED
from upcard.cards import Card, Rank, Value
from upcard.errors import InputError
from upcard.readers.log_lines import Mark, Run, bet_and_runs, numbered_lines
from upcard.shoe import Pack, Shoe
from upcard.text import read_text

_TENS = [rank for rank in Rank if rank.points is Value.TEN]
_OF_OTHERS = (Mark.OTHERS, Mark.LATER)
_ORDER = "a round starts with the up card and your two cards"


def read_log(text: str, game: Game, start: Pack | None = None) -> Sitting:
    """Every round in the log, and an empty felt. `start` is the shoe until the first shuffle."""
    reader = LogReader(game, Table(start=start or game.pack), game.pack)
    rounds = tuple(islice(reader.rounds(text), MOST_LOGGED + 1))
    if len(rounds) > MOST_LOGGED:
        raise InputError(
            f"the table keeps {MOST_LOGGED:,} rounds, which end before line {reader.line}: "
            "cut the log at a shuffle, or give the whole of it to upcard review"
        )
    return replace(reader.sitting, log=rounds)


def read_log_file(path: Path, game: Game) -> Sitting:
    return read_log(read_text(path), game)


def pack_of(shoe: Shoe, game: Game) -> Pack:
    """With its ten-valued cards spread evenly over the game's ranks."""
    *low, tens = shoe.counts
    ranks = [rank for rank in _TENS if game.pack.count(rank)]
    held = {rank: (tens + place) // len(ranks) for place, rank in enumerate(ranks)}
    return Pack((*low, *(held.get(rank, 0) for rank in _TENS)))


class LogReader:
    def __init__(self, game: Game, first: Table, shuffled: Pack) -> None:
        self.line = 0
        self.sitting = Sitting(game, first)
        self._shuffled = shuffled
        # Once a T has stood for a court card, nobody knows which of them are left.
        self._tens_are_alike = first.start != game.pack

    def rounds(self, text: str) -> Iterator[Sitting]:
        """However many there are; none has a log of its own."""
        found = False
        for self.line, line in numbered_lines(text):
            try:
                self._read(line)
            except InputError as error:
                raise InputError(f"line {self.line}: {error}") from error
            if self.sitting.table.cards:
                found = True
                yield self.sitting
                self.sitting = Sitting(self.sitting.game, self.sitting.table.cleared())
        if not found:
            raise InputError("the log has no rounds: give one a line, such as 6 T 6 hit T")

    def _read(self, line: str) -> None:
        bet, runs = bet_and_runs(line)
        game = self.sitting.game
        if bet is not None:
            self.sitting = self.sitting.with_bet(bet)
        if runs == [Run(Mark.SHUFFLE, [])]:
            self.sitting = Sitting(game, Table(start=self._shuffled, bet=self.sitting.table.bet))
            self._tens_are_alike = self._shuffled != game.pack
            return
        runs, hand_just_ended = _in_order_seen(runs), False
        for place, (word, cards) in enumerate(runs):
            if word is Mark.SHUFFLE:
                raise InputError("shuffle needs a line of its own")
            if word is Mark.DEALER and self.sitting.table.up is None:
                raise InputError(f"{_ORDER}; if you sat it out, put every card after others")
            if word is Action.STAND and (hole := self._run_with_blackjack(runs[place:])):
                self._deal(hole.cards.pop(0), Seat.DEALER)
            elif isinstance(word, Action | Call) and not (word is Action.STAND and hand_just_ended):
                self._choose(word)
            for card in cards:
                active = self.sitting.active
                self._deal(card, self._seat(word))
                hand_just_ended = self.sitting.active != active or (
                    hand_just_ended and word in _OF_OTHERS
                )
        if self.sitting.table.up is not None and not self._is_dealt:
            raise InputError(_ORDER)

    @property
    def _is_dealt(self) -> bool:
        return sum(len(box.cards) for box in self.sitting.table.hands) > 1

    def _run_with_blackjack(self, runs: Sequence[Run]) -> Run | None:
        """If the peek finds one next, a hand that is said to stand was never played."""
        up, run = self.sitting.table.up, _with_next_card(runs)
        if up is None or run is None or not (self._is_dealt and self.sitting.peek_is_open):
            return None
        return run if run.cards[0].points is rulebook.blackjack_hole(up.points) else None

    def _choose(self, word: Action | Call) -> None:
        sitting, table = self.sitting, self.sitting.table
        if not self._is_dealt:
            raise InputError(f"{_ORDER}, before {word}")
        if isinstance(word, Call):
            if table.plays or table.draws:
                raise InputError(f"{word} comes before the first play")
        elif sitting.active is None:
            raise InputError(f"you cannot {word}, since your hand is finished")
        elif table.hands[sitting.active].choice or not sitting.actions:
            raise InputError(f"a card is missing before {word}")
        elif word not in sitting.actions:
            held = " ".join(card.label for card in table.hands[sitting.active].cards)
            raise InputError(f"the rules do not let you {word} this hand ({held})")
        self.sitting = after(sitting, word)

    def _seat(self, word: object) -> Seat:
        if word in _OF_OTHERS:
            return Seat.OTHERS
        is_dealers = word is Mark.DEALER or self.sitting.next_seat is not Seat.PLAYER
        return Seat.DEALER if is_dealers else Seat.PLAYER

    def _deal(self, card: Card, seat: Seat) -> None:
        left = self.sitting.table.left
        if card.rank in _TENS and not left.count(card.rank):
            if not any(map(left.count, _TENS)):
                raise InputError("the shoe has no ten-valued cards left")
            if card.rank is Rank.TEN or self._tens_are_alike:
                card, self._tens_are_alike = Card(max(_TENS, key=left.count)), True
        self.sitting = self.sitting.deal(card, seat)


def _in_order_seen(runs: list[Run]) -> list[Run]:
    """The others that end a line come first, and those seen later come last."""
    later = [run for run in runs if run.word is Mark.LATER]
    rest, first = [run for run in runs if run.word is not Mark.LATER], list[Run]()
    while rest and rest[-1].word is Mark.OTHERS:
        first.insert(0, rest.pop())
    return [*first, *rest, *later]


def _with_next_card(runs: Sequence[Run]) -> Run | None:
    """The run with the next card that is not the others', unless another play comes first."""
    for place, run in enumerate(runs):
        if place and not isinstance(run.word, Mark):
            break
        if run.cards and run.word not in _OF_OTHERS:
            return run
    return None

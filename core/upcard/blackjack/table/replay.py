"""A round as the steps that made it, and the log as a whole."""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import replace
from typing import NamedTuple

from upcard.blackjack.rules.hands import Action
from upcard.blackjack.table.layout import Seat, Table
from upcard.blackjack.table.sitting import Sitting
from upcard.cards import Card
from upcard.checks import Choice
from upcard.errors import InputError


class Call(Choice):
    """The choices that come before the dealer's peek, besides surrender."""

    INSURE = "insure"
    DECLINE = "decline"
    PLAY_ON = "play_on"


class Dealt(NamedTuple):
    seat: Seat
    card: Card


Step = Dealt | Action | Call


class Moment(NamedTuple):
    """A step, and the table just before it."""

    sitting: Sitting
    step: Step


class Link(Choice):
    """How a round's shoe came from the round before."""

    DEALT_ON = "dealt_on"
    SHUFFLED = "shuffled"
    EDITED = "edited"


def after(sitting: Sitting, step: Step) -> Sitting:
    if isinstance(step, Dealt):
        return sitting.deal(step.card, step.seat)
    if isinstance(step, Action):
        return sitting.act(step)
    return sitting if step is Call.PLAY_ON else sitting.insure(step is Call.INSURE)


def moments(played: Sitting) -> list[Moment]:
    """From the empty felt. It stops early where cards taken back have left no order of play."""
    table, found = played.table, []
    sitting = Sitting(played.game, Table(start=table.start, suited=table.suited, bet=table.bet))
    with suppress(InputError):
        for step in _steps(played):
            sitting, before = after(sitting, step), sitting
            found.append(Moment(before, step))
    return found


def link(before: Sitting | None, played: Sitting) -> Link:
    if before and (before.game.pack, before.table.left) == (played.game.pack, played.table.start):
        return Link.DEALT_ON
    return Link.SHUFFLED if played.table.start == played.game.pack else Link.EDITED


def shoe_is_edited(sitting: Sitting) -> bool:
    """Since its last shuffle."""
    rounds = (*sitting.log, sitting)
    links = map(link, reversed((None, *sitting.log)), reversed(rounds))
    return next(each for each in links if each is not Link.DEALT_ON) is Link.EDITED


def with_round(sitting: Sitting, index: int, mended: Sitting) -> Sitting:
    """With one round of the log replaced. The later rounds of its shoe then lack its cards."""
    rounds = [*sitting.log, Sitting(sitting.game, sitting.table)]
    before, rounds[index] = rounds[index], Sitting(mended.game, mended.table)
    for later, each in enumerate(rounds[index + 1 :], index + 1):
        if link(before, each) is not Link.DEALT_ON:
            break
        start = rounds[later - 1].table.cleared()
        try:
            table = replace(each.table, start=start.start, suited=start.suited)
        except InputError as error:
            raise InputError(f"round {later + 1} could then not be dealt: {error}") from error
        before, rounds[later] = each, Sitting(each.game, table)
    return replace(rounds[-1], log=tuple(rounds[:-1]))


def _steps(played: Sitting) -> Iterator[Step]:
    table = played.table
    seen, plays = table.others_seen, 0
    undecided = played.offers_insurance
    closed_at = len(seen) if table.insurance_after is None else table.insurance_after
    shown = 0

    def others(most: int) -> Iterator[Step]:
        nonlocal shown
        while shown < min(most, len(seen)) and seen[shown][1] <= plays:
            yield Dealt(Seat.OTHERS, seen[shown][0])
            shown += 1

    def before_a_play() -> Iterator[Step]:
        nonlocal undecided
        if undecided:
            yield from others(closed_at)
            yield Call.INSURE if table.insured else Call.DECLINE
            undecided = False
        yield from others(len(seen))

    if table.up is not None:
        yield Dealt(Seat.DEALER, table.up)
    for step in _own_steps(table):
        if isinstance(step, Action):
            yield from before_a_play()
            plays += 1
        yield step
    yield from before_a_play()
    yield from (Dealt(Seat.DEALER, card) for card in table.draws)


def _own_steps(table: Table) -> Iterator[Step]:
    # Each split puts a new hand just after the one that made it.
    order = [0]
    for turn, hand in enumerate(table.splits, 1):
        order.insert(hand + 1, turn)
    for index, box in enumerate(table.hands):
        if index == 0:
            yield from _to_player(box.cards[:1])
        for turn, hand in enumerate(table.splits, 1):
            if hand == index:
                yield from _to_player(table.hands[order.index(turn)].cards[:1])
                yield Action.SPLIT
        yield from _to_player(box.cards[1:2])
        for held, card in enumerate(box.cards[2:], 2):
            yield Action.DOUBLE if held >= len(box.cards) - box.doubles else Action.HIT
            yield Dealt(Seat.PLAYER, card)
        if box.choice is not None:
            yield box.choice


def _to_player(cards: Sequence[Card]) -> Iterator[Step]:
    return (Dealt(Seat.PLAYER, card) for card in cards)

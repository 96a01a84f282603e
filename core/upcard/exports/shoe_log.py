"""A shoe's log as text that reads back, and its review as a table."""

from collections.abc import Iterable, Iterator, Sequence
from typing import NamedTuple

from upcard.blackjack.rules import wording
from upcard.blackjack.rules.game import Game
from upcard.blackjack.table import Seat, Sitting
from upcard.blackjack.table.log_review import decisions_of
from upcard.blackjack.table.replay import Call, Dealt, Link, Moment, after, link, moments
from upcard.blackjack.table.review import RoundReview
from upcard.cards import Card
from upcard.exports.game_context import game_context
from upcard.exports.tables import ExportTable, Field, in_words

_OF_A_DECISION = ("hand", "up", "played", "best", "cost")
_OF_A_ROUND = ("cards_left", "edge", "bet", "net", "luck")


class LogText(NamedTuple):
    text: str
    # What the text cannot hold, each as in "an edit to the shoe before round 3".
    left_out: tuple[str, ...]


def log_text(sitting: Sitting) -> LogText:
    """The log, and this round if it has begun."""
    rounds = [*sitting.log, Sitting(sitting.game, sitting.table)]
    lines, left_out = [f"# {_summary(rounds[0].game)}"], []
    before: Sitting | None = None
    bet = 1.0

    def leave_out(what: str, detail: str = "") -> None:
        left_out.append(what)
        lines.append(f"# Left out: {what}{detail}")

    for number, played in enumerate(rounds, 1):
        table, came = played.table, link(before, played)
        when = f"before round {number}" if table.cards else "after the last round"
        if before and came is Link.SHUFFLED:
            lines.append("shuffle")
        if before and before.game != played.game:
            leave_out(f"a change of rules {when}", f", to {_summary(played.game)}")
        if came is Link.EDITED:
            what = f"an edit to the shoe {when}" if before else "the shoe before round 1"
            leave_out(what, f", which held {','.join(map(str, table.start.counts))} (A to K)")
        before = played
        if not table.cards:
            continue
        if steps := _whole_round(played):
            words = _words(steps)
        else:
            # The cards alone keep the shoe right for the rounds after.
            words = ["others", *_names(table.cards)]
            if table.hands[0].cards:
                leave_out(f"the hand in round {number}, which has no order of play")
        said = [] if table.bet == bet else ["bet", repr(table.bet).removesuffix(".0")]
        lines.append(" ".join([*said, *words]))
        bet = table.bet
    return LogText("\n".join(lines) + "\n", tuple(left_out))


def review_table(reviews: Sequence[RoundReview]) -> ExportTable:
    """A row a decision. A round's own figures are in its first row alone, so that they add up."""
    games = {it.played.game for it in reviews}
    contexts = {game: game_context(game.shoe, game.rules) for game in games}
    if reviews and len(games) == 1:
        first = reviews[0].played
        context, varying = game_context(first.table.start.shoe, first.rules), []
    else:
        context, varying = {}, ["rules", "split_strategy"]
    rows: list[list[Field]] = []
    for number, review in enumerate(reviews, 1):
        table = review.played.table
        game = [in_words(contexts[review.played.game][name]) for name in varying]
        figures: list[Field] = [table.start.size, review.edge, table.bet, review.net, review.luck]
        for decision in decisions_of(review, number) or (None,):
            cells = [getattr(decision, name) if decision else None for name in _OF_A_DECISION]
            rows.append([number, *cells, *figures, *game])
            figures = [None] * len(_OF_A_ROUND)
    return ExportTable(
        title="Review of a shoe",
        context=context,
        columns=["round", *_OF_A_DECISION, *_OF_A_ROUND, *varying],
        rows=rows,
    )


def _summary(game: Game) -> str:
    return wording.summary(game.rules, game.decks)


def _whole_round(played: Sitting) -> list[Moment]:
    """Nothing, unless a hand was dealt and the steps lead to the felt as it lies."""
    steps, table = moments(played), played.table
    if not steps or table.up is None or sum(len(box.cards) for box in table.hands) < 2:
        return []
    end = after(*steps[-1]).table
    return steps if (end.hands, end.cards) == (table.hands, table.cards) else []


def _words(steps: Sequence[Moment]) -> list[str]:
    words: list[str] = []
    # Others' cards wait for the choice that they came before.
    waiting: list[Card] = []
    first: list[Card] | None = None
    for place, (sitting, step) in enumerate(steps):
        if isinstance(step, Dealt):
            if step.seat is Seat.OTHERS:
                waiting.append(step.card)
                continue
            if step.seat is Seat.DEALER and sitting.next_seat is Seat.PLAYER:
                words.append("dealer")
            words += _names([step.card])
            continue
        if first is None:
            first = waiting
        else:
            words += _run("others", waiting)
        waiting = []
        # Declining goes without saying, unless more cards were seen before the first play.
        if step is not Call.DECLINE or any(map(_is_others, steps[place + 1 : place + 2])):
            words.append(step.value)
    if first is None:
        first, waiting = waiting, []
    return [*words, *_run("others", first), *_run("later", waiting)]


def _is_others(moment: Moment) -> bool:
    return isinstance(moment.step, Dealt) and moment.step.seat is Seat.OTHERS


def _run(word: str, cards: Sequence[Card]) -> list[str]:
    return [word, *_names(cards)] if cards else []


def _names(cards: Iterable[Card]) -> Iterator[str]:
    return (card.rank.symbol + (card.suit.name[0].lower() if card.suit else "") for card in cards)

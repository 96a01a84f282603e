"""What lies on the felt in each game, and what the history lists."""

from itertools import pairwise

from upcard.figures import dollars, percent
from upcard.higher_lower.deck import Call, Deck
from upcard.higher_lower.money_game import MoneyGame, Move
from upcard.higher_lower.money_rules import LAST_CALL, SECOND_ROW
from upcard.higher_lower.odds import odds_after_each
from upcard.higher_lower.row_game import Result, RowGame
from upcard.higher_lower.scenario import Game, Scenario
from upcard.higher_lower.wording import move_text
from upcard_desktop.pages.higher_lower.board import Line, Spot
from upcard_desktop.pages.higher_lower.log import Log

_RECENT_CARDS = 4
_ACROSS = 7
_MOST_ROW_SPOTS = 3 * _ACROSS
_MARKS = {Result.MADE: "✓", Result.MISSED: "✗", Result.TIED: "="}
# The calls on each level of the Money Cards board, from the bottom.
_LEVELS = (range(1, SECOND_ROW), range(SECOND_ROW, LAST_CALL), range(LAST_CALL, LAST_CALL + 1))


def board(scenario: Scenario, move: Move | None) -> tuple[Line, ...]:
    """`move` is the one that the next card will follow, if that is known."""
    if scenario.game is Game.MONEY_CARDS:
        return _money_board(scenario.money, move)
    if scenario.game is Game.ROW:
        return _row_board(scenario.row, move)
    return (_recent_cards(scenario.deck),)


def _face(deck: Deck, index: int, caption: str, *, past: bool = False) -> Spot:
    return Spot(deck.seen[index], caption, past)


def _recent_cards(deck: Deck) -> Line:
    last = len(deck.seen) - 1
    spots = [
        _face(deck, index, f"card {index + 1:,}", past=index < last)
        for index in range(max(0, last + 1 - _RECENT_CARDS), last + 1)
    ]
    if deck.left.size:
        spots.append(Spot(caption="next card", aimed=True))
    return Line(tuple(spots))


def _row_board(row: RowGame, move: Move | None) -> tuple[Line, ...]:
    captions = ["base"]
    for call, result in zip(row.played, row.results, strict=True):
        if result is Result.CHANGED:
            captions = ["changed", "base"]
        else:
            captions.append(f"{_MARKS[result]} {call}")
    deck = row.deck
    first = len(deck.seen) - len(captions)
    spots = [Spot(caption="base", aimed=True)]
    if deck.seen:
        spots = [
            _face(deck, index, caption, past=caption == "changed")
            for index, caption in enumerate(captions, first)
        ]
    waiting = [Spot(skipped=row.over)] * (row.calls_left - row.missed)
    if move is not None and move.call is Call.CHANGE:
        spots[-1] = spots[-1]._replace(caption="change", aimed=True)
    elif row.moves:
        waiting[0] = Spot(caption=f"{move.call}?" if move else "", aimed=True)
    # Of a very long row, the part around the next card.
    shown = [*spots[-2 * _ACROSS :], *waiting][:_MOST_ROW_SPOTS]
    return tuple(Line(tuple(shown[at : at + _ACROSS])) for at in range(0, len(shown), _ACROSS))


def _place(call: int) -> tuple[int, int]:
    """The level of this call, and the place on it of the card that the call is made from."""
    level = next(index for index, calls in enumerate(_LEVELS) if call in calls)
    return level, _LEVELS[level].index(call)


def _money_board(game: MoneyGame, move: Move | None) -> tuple[Line, ...]:
    now = game.position
    levels = [[Spot(skipped=True), *(Spot() for _ in calls)] for calls in _LEVELS]
    if not game.cards:
        levels[0][0] = Spot(caption="base", aimed=True)
    for index, (before, after) in enumerate(pairwise(game.positions)):
        level, place = _place(before.call)
        played = game.played[index - 1] if index else None
        if played is None or played.call is Call.CHANGE:
            levels[level][place] = _face(now.deck, index, "changed" if played else "base")
            continue
        outcome = _gain(game, index, "won ", "lost ")
        levels[level][place + 1] = _face(now.deck, index, outcome)
        if after.over or _place(after.call)[0] > level:
            levels[level][place + 2 :] = [Spot(skipped=True)] * (len(_LEVELS[level]) - place - 1)
            if not after.over:
                levels[level] = [spot._replace(past=True) for spot in levels[level]]
                levels[level + 1][0] = _face(now.deck, index, "moved up")
    if game.moves:
        level, place = _place(now.call)
        if move is not None and move.call is Call.CHANGE:
            levels[level][place] = levels[level][place]._replace(caption="change", aimed=True)
        else:
            caption = f"{move.call}?" if move else ""
            levels[level][place + 1] = Spot(caption=caption, aimed=True)
    titles = ("Row 1", "Row 2", "Final card")
    return tuple(map(Line, map(tuple, levels), titles))[::-1]


def _gain(game: MoneyGame, index: int, won: str = "+", lost: str = "−") -> str:
    """What the bet on this card won or lost, apart from any money added for a new row."""
    move, before = game.played[index - 1], game.positions[index]
    right = before.deck.side_of(game.cards[index])
    if right is None and before.rules.tie_pushes:
        return "push"
    return (won if right is move.call else lost) + dollars(move.bet)


def log(source: Deck | MoneyGame) -> Log:
    return _deck_log(source) if isinstance(source, Deck) else _money_log(source)


def _deck_log(deck: Deck) -> Log:
    lines = [
        (
            f"{odds.used:,}",
            card.label,
            *("–" if p is None else percent(p, 1) for p in (odds.higher, odds.lower, odds.same)),
        )
        for card, odds in zip(deck.seen, odds_after_each(deck), strict=True)
    ]
    return Log(("used", "card", "higher", "lower", "same"), lines)


def _money_log(game: MoneyGame) -> Log:
    lines = []
    for index, card in enumerate(game.cards):
        move = game.played[index - 1] if index else None
        before, after = game.positions[index : index + 2]
        added = after.rules.added if before.call < SECOND_ROW == after.call else 0
        bank = dollars(after.bank - added)
        if move is None or move.call is Call.CHANGE:
            lines.append((move_text(move) if move else "Base", card.label, "", bank))
        else:
            lines.append((move.call.capitalize(), card.label, _gain(game, index), bank))
        if added:
            lines.append(("Row 2", "", f"+{dollars(added)}", dollars(after.bank)))
    return Log(("move", "card", "result", "bank"), lines)

"""One line of a list of indices, as it was written and before any chart is consulted."""

import re
from typing import NamedTuple

from upcard.blackjack.rules.hands import Action
from upcard.blackjack.strategy.own import Place
from upcard.blackjack.strategy.rows import ROWS
from upcard.counting.count import LARGEST_COUNT
from upcard.errors import InputError
from upcard.notation import quoted
from upcard.readers.strategy_words import is_two_card_hand, plain, rows_named, up_card

_PLAY_WORDS = {
    Action.STAND: "stand|stay|st|s",
    Action.HIT: "hit|h",
    Action.DOUBLE: "double down|double|dbl|dd|d[hs]?",
    Action.SPLIT: "split|sp|p",
    Action.SURRENDER: "surrender|surr|sur|su|sr|r[hsp]?",
}
_NOT = r"(?:don'?t|do not|no|not|never|decline|refuse)"
_PLAY = re.compile(rf"(?<![\w'])({_NOT} )?({'|'.join(_PLAY_WORDS.values())})(?![\w'])")
_INSURANCE = re.compile(r"\b(?:insurance|insure|ins)\b")
_AGAINST = re.compile(
    r"(?<![a-z])(?:versus|against|vs|v)(?![b-su-z])\.?|(?<=[atjqk])vs?(?=[\datjqk])"
)
_HAND_AGAINST = re.compile(
    r"(?:\d|\b[atjqk]{1,2}|aces|tens)'?s?\)? ?(?:versus|against|vs|v)(?![b-su-z])"
)
# Whatever stands for the hand, a line that ends in a play and a count is no title.
_PLAY_AND_COUNT = re.compile(r"\b(?:stand|hit|double|split|surrender)[ ,;:]+(?:at )?[+-]?\d[+-]?$")
# Nor is one that has only a hand, an up card and a count, as "16/9 +5" does.
_CARDS_AND_COUNT = re.compile(r"[\datjqk,]{1,5} ?[-/x] ?(?:\d\d?|[atjqk])[ ,;:=]+[+-]?\d\d?[+-]?")
_FILLER = re.compile(
    r"\b(?:true count|running count|count|index|tc|rc|true|the|dealer'?s?|dealer|up ?card|when|if"
    r"|is|at|with|on|take|buy|any|player|showing|hi-lo|then|(?<!pair )of)(?![a-z])"
)
_NUMBER = r"(?<![\d.])([+-]?\d{1,6}(?:\.\d+)?)"
_HIGHER, _LOWER = "above|higher|more|greater|over|up|better", "below|lower|less|under|down"
# For each way to write a direction: whether the play is for the upper side, and what to add to
# the number to make it the lowest count of that side.
_DIRECTIONS = [
    (re.compile(pattern), upper, step)
    for pattern, upper, step in (
        (rf"(?:>=|=>|≥|\bleast|\bfrom|\bor (?:{_HIGHER})) ?{_NUMBER}", True, 0),
        (rf"(?:<=|=<|≤|\bmost|\bup to|\bor (?:{_LOWER})) ?{_NUMBER}", False, 1),
        (rf"(?:>|\b(?:above|over|(?:higher|more|greater) than)) ?{_NUMBER}", True, 1),
        (rf"(?:<|\b(?:below|under|(?:lower|less) than)) ?{_NUMBER}", False, 0),
        (rf"{_NUMBER} ?(?:(?:or|and|&) (?:{_HIGHER})\b|\+(?!\d)|↑)", True, 0),
        (rf"{_NUMBER}(?: ?(?:or|and|&) (?:{_LOWER})\b|-(?!\w)| ?↓)", False, 1),
    )
]
_HAND_WORDS = ("hard", "soft", "pair", "pairs", "ace", "aces", "ten", "tens")
_COMES_FIRST = re.compile(r"\(?(?:\w+ or )*\w+ comes first\)?")
_CARDS = re.compile(r"\((?:(\d+\+|more)|(?:up to )?\d+) cards\)")
_REMARK = re.compile(r"\([^()\d<>≤≥]*\)")
_MEANINGFUL = re.compile(rf"\b(?:{_HIGHER}|{_LOWER}|soft|hard|pair|only)\b")


class Said(NamedTuple):
    # Empty for insurance.
    places: tuple[Place, ...]
    # None for insurance, or if the line names no play.
    action: Action | None
    # As in "don't split".
    declined: bool
    # The lowest count of the upper side, and whether the play is for that side, if it says.
    at: int
    upper: bool | None
    otherwise: Action | None = None
    longer: bool = False
    # It speaks of this decision alone, whatever the chart does first, as Upcard's own lists do.
    alone: bool = False


def looks_like_a_play(line: str) -> bool:
    """Or else it is a title or a note."""
    text = plain(line)
    if (
        _HAND_AGAINST.search(text)
        or _PLAY_AND_COUNT.search(text)
        or _CARDS_AND_COUNT.fullmatch(text)
    ):
        return True
    parts = re.findall(r"[^\s,;|:=]+", _FILLER.sub(" ", text))
    numbers = sum(bool(re.search(r"\d", part)) for part in parts)
    if _INSURANCE.search(text):
        starts = _INSURANCE.search(" ".join(parts[:2]))
        return bool(starts and numbers and "correlation" not in text)
    cards = [bool(rows_named(part) or up_card(part)) for part in parts[:4]]
    is_play = bool(_PLAY.match(text)) or (cards[:2] == [True, True])
    return (
        numbers > 0 and len(parts) > 2 and sum(cards) > 1 and (is_play or _has_play(parts, cards))
    )


def read_line(line: str) -> Said:
    text = re.sub(r"[+-]?\d+[.,]\d+ ?%|\s(?:#|//).*|\"", " ", plain(line))
    alone, cards = _COMES_FIRST.search(text), _CARDS.search(text)
    text = _CARDS.sub(" ", _COMES_FIRST.sub(" ", text))
    text = _REMARK.sub(_without_remark, text)
    text = _tidy(_FILLER.sub(" ", re.sub(r"[()|;:@→⇒]|[-=]>(?= ?[a-z])|\.$", " ", text)))
    if re.search(r"(?:^|[\s,])-\s+[1-9]\d?\+?$", text):
        raise InputError("the dash may be a minus sign: join it to the number, or leave it out")
    text, at, upper = _take_direction(text)
    if _INSURANCE.search(text):
        return _insurance(text, at, upper)
    text, plays_on = re.subn(r"\bplay$", " ", _tidy(text))
    plays = [(_action(found[2]), bool(found[1])) for found in _PLAY.finditer(text)]
    if len(plays) > 2:
        raise InputError("it names more than two plays")
    text = re.sub(r"\b(?:otherwise|else|instead of)\b|(?<!\S)[-=](?!\S)", " ", _PLAY.sub(" ", text))
    hand, up, rest = _hand_and_up(_tidy(text), has_count=at is None)
    action, declined = plays[0] if plays else (None, False)
    otherwise, is_opposite = plays[1] if len(plays) > 1 else (None, False)
    if otherwise and (otherwise is action) != (is_opposite != declined):
        raise InputError("its two plays are not the two sides of one index")
    if declined and action in (Action.HIT, Action.STAND):
        action, declined = Action.HIT if action is Action.STAND else Action.STAND, False
    return Said(
        _places(hand, up),
        action,
        declined,
        _count(rest, at),
        upper,
        None if is_opposite or declined else otherwise,
        longer=bool(cards and cards[1]),
        alone=bool(alone or cards or plays_on or is_opposite),
    )


def _has_play(parts: list[str], cards: list[bool]) -> bool:
    return any(cards[:2]) and any(_PLAY.fullmatch(part) for part in parts[:5])


def _without_remark(found: re.Match[str]) -> str:
    return found[0] if _PLAY.search(found[0]) or _MEANINGFUL.search(found[0]) else " "


def _tidy(text: str) -> str:
    return " ".join(text.split()).strip(" ,")


def _action(word: str) -> Action:
    return next(action for action, forms in _PLAY_WORDS.items() if re.fullmatch(forms, word))


def _take_direction(text: str) -> tuple[str, int | None, bool | None]:
    # "At or above +3" is tried before "3 or above", which would take the up card for the count.
    for pattern, upper, step in _DIRECTIONS:
        if found := pattern.search(text):
            rest = f"{text[: found.start()]} {text[found.end() :]}"
            return rest, _whole(found[1], step), upper
    return text, None, None


def _whole(number: str, step: int = 0) -> int:
    if float(number) % 1:
        raise InputError(f"an index is a whole number, not {quoted(number)}")
    if abs(at := int(float(number)) + step) > LARGEST_COUNT:
        raise InputError(f"an index is from -{LARGEST_COUNT} to +{LARGEST_COUNT}, not {number}")
    return at


def _count(rest: list[str], at: int | None) -> int:
    """From the words that are left, unless it came with a direction."""
    for word in rest:
        if not re.fullmatch(_NUMBER, word):
            raise InputError(f'"{quoted(word)}" is not a play, a count or a direction')
    if len(rest) + (at is not None) > 1:
        raise InputError("it has more than one count or up card")
    if at is None and not rest:
        raise InputError("it has no count")
    return _whole(rest[0]) if at is None else at


def _insurance(text: str, at: int | None, upper: bool | None) -> Said:
    text, _, _ = text.partition("otherwise")
    declined = bool(re.match(rf"{_NOT}\b|.*\b{_NOT} (?:ins|$)", text))
    text = _AGAINST.sub(" ", _INSURANCE.sub(" ", text))
    rest = re.findall(
        r"[^\s,=]+", re.sub(rf"\b(?:{_NOT}|an?|ace|hand)\b|(?<!\S)-(?!\S)", " ", text)
    )
    return Said((), None, declined, _count(rest, at), upper)


def _hand_and_up(text: str, *, has_count: bool) -> tuple[str, str, list[str]]:
    """And the other words."""
    if found := _AGAINST.search(text):
        hand = _tidy(text[: found.start()])
        after = re.findall(r"[^\s,=]+", re.sub(r"(?<=\w)(?=[+-]\d)", " ", text[found.end() :]))
        if len(after) > 1 and after[0] in ("a", "an") and not re.match(r"[+-]", after[1]):
            after = after[len(after) > 1 + has_count :]
        if count := re.match(r"([+-]\d+|0)[ ,]+", hand):
            hand, after = hand[count.end() :], [*after, count[1]]
        return hand, "".join(after[:1]), after[1:]
    parts = re.findall(r"[^\s,]+", text)
    if unknown := [it for it in parts if len(it) > 2 and it.isalpha() and it not in _HAND_WORDS]:
        _count(unknown, None)
    split = len(parts) - 1 - has_count
    if split < 1:
        raise InputError('it needs a hand, an up card and a count, as in "16 v 10 stand 0"')
    hand = re.sub(r"^(hard|soft|pairs?),(of,)?", r"\1 ", ",".join(parts[:split]))
    return hand, parts[split], parts[split + 1 :]


def _places(hand: str, up: str) -> tuple[Place, ...]:
    hand = re.sub(r"^an? (?=pair|soft|hard|\d\d)", "", hand)
    rows = rows_named(hand)
    if is_two_card_hand(hand):
        raise InputError(f'"{quoted(hand)}" is one two-card hand, and an index is for a total')
    if not rows:
        raise InputError(f'"{quoted(hand)}" is not a hand')
    if outside := [row for row in rows if row not in ROWS]:
        raise InputError(f"a chart has no row for {outside[0].title}")
    if (card := up_card(up)) is None:
        raise InputError(f'"{quoted(up)}" is not an up card')
    return tuple((row, card) for row in rows)

"""Hands, up cards, plays and the titles of blocks, as charts and lists of indices write them."""

import re
import unicodedata
from functools import lru_cache
from typing import NamedTuple

from upcard.blackjack.strategy.rows import CHART_ORDER, Row, Section, Stage
from upcard.cards import Value
from upcard.readers.card_names import card_named

# Plays that are not Upcard's own letters.
YES, NO, WITH_DAS, BLANK = "yes", "no", "yes/no", ""

HIGHEST = 21
LOWEST = {Section.HARD: 2, Section.SOFT: 12}

_CACHED = 2**12
_LONGEST_LABEL = 40
_SIGNS = str.maketrans("−–—‑‒’", "-----'")
_CARD = r"(?:10|11|[1-9atjqk])"
_FACES = {"a": 1, "11": 1, "t": 10, "j": 10, "q": 10, "k": 10}
_CARD_WORDS = ("ace", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten")
_CARD_WORD = re.compile(rf"\b({'|'.join(_CARD_WORDS)})(?=e?s\b|\b)(?:e(?=s))?")
_PREFIX = re.compile(r"(hard|soft|pairs?(?: of)?|[hsp])[ :_-]*(?=[\d<>≤≥]|[atjqk]{1,2}s?\b|a\d)")
_SUFFIX = re.compile(r"(?<=[\d ])\(?(hard|soft|pair)\)?$")
_UPWARD = re.compile(r"(.+?) ?(?:\+|(?:or|and|&) (?:more|higher|above|over|up))|(?:>=|≥) ?(.+)")
_DOWNWARD = re.compile(r"(.+?) ?(?:-|(?:or|and|&) (?:less|lower|below|under))|(?:<=|≤|up to) ?(.+)")
_STRICTLY = re.compile(r"(?:(<|under|below|less than)|>|over|above|more than) ?(\d\d?)")
_SECTIONS = {"h": Section.HARD, "s": Section.SOFT, "p": Section.PAIRS}
_STAGE = re.compile(r"(main|free|doubled|redoubled twice|redoubled)(?: hand)?(?::|$)")
_TITLE_WORDS = re.compile(
    r"\b(?:totals?|hands?|your|player|s|table|strategy|chart|late|early|dealer|up|card|upcard"
    r"|vs?|doubling|doubles?|basic|the|when|to|for|\d)\b"
)
_BLOCK_WORDS = {
    "hard": Section.HARD,
    "soft": Section.SOFT,
    **dict.fromkeys(("pair", "pairs", "split", "splits", "splitting"), Section.PAIRS),
}
_LETTERS = {
    **dict.fromkeys(("hit", "draw"), "H"),
    **dict.fromkeys(("stand", "stay", "stick", "st", "std"), "S"),
    **dict.fromkeys(("double", "dd", "db", "dbl"), "D"),
    **dict.fromkeys(("split", "sp", "spl"), "P"),
    **dict.fromkeys(("surrender", "sr", "su", "sur", "surr", "rescue"), "R"),
    **{"uh": "RH", "us": "RS", "usp": "RP", "rsp": "RP", "dbs": "DS", "dbh": "DH"},
}
_ANSWERS = {
    **dict.fromkeys(("y", "yes"), YES),
    **dict.fromkeys(("n", "no", "don't split", "do not split", "no split"), NO),
    **dict.fromkeys(("y/n", "yes/no", "split if das", "split with das"), WITH_DAS),
    **dict.fromkeys(("", "-", "--", ".", "·"), BLANK),
}
_BETWEEN_PLAYS = re.compile(r"\b(?:if (?:allowed|possible|not)|else|otherwise|or|down)\b|[/,;]")
_CODE = re.compile(r"(?:[HPR]|[DS]\d{0,2}){1,4}(?:\(D?[HS]\))?")


class Block(NamedTuple):
    """What the titles above a row say of it."""

    section: Section | None = None
    stage: Stage = Stage.MAIN
    surrender: bool = False

    def under(self, title: str) -> "Block | None":
        """None if it is no title of a block, as "Dealer hits soft 17" is not."""
        text, stage = plain(title).replace("_", " ").strip("# "), self.stage
        if staged := _STAGE.match(text):
            stage, text = Stage(staged[1].replace(" ", "_")), text[staged.end() :]
        bare = re.sub(r"\(.*\)", " ", text)
        words = re.findall(r"[^\W_]+", _TITLE_WORDS.sub(" ", bare))
        surrender = any(word in ("surrender", "surrenders") for word in words)
        sections = {_BLOCK_WORDS.get(word) for word in words if not word.startswith("surrender")}
        if None in sections or len(sections) > 1 or not words:
            return Block(stage=stage) if staged else None
        return Block(next(iter(sections), None), stage, surrender)


def plain(text: str) -> str:
    """In lower case, without invisible characters, emphasis or a spreadsheet's apostrophe."""
    if not text.isascii():
        text = re.sub("[¹²³⁴†‡]", "*", text)
        text = unicodedata.normalize("NFKC", text).translate(_SIGNS)
        text = "".join(char for char in text if unicodedata.category(char) != "Cf")
    text = " ".join(re.sub(r"[*`]|__", "", text).lower().split())
    return re.sub(r'^="(.*)"$', r"\1", text).removeprefix("'")


@lru_cache(_CACHED)
def up_card(cell: str) -> Value | None:
    text = re.sub(r"^(?:dealer|up|vs?|d)[ ._]*(?=\d|[atjqk]\b|ace)", "", plain(cell))
    text = re.sub(r"\.0+$", "", text)
    if text.isdecimal() or text in ("1/11", "a/11", "a/1"):
        return Value(_value(text)) if re.fullmatch(_CARD, text := text.split("/")[0]) else None
    card = None if _is_miscut(text) else card_named(text)
    return card.points if card else None


@lru_cache(_CACHED)
def play_code(cell: str) -> str | None:
    """Upcard's letters for it, or YES, NO, WITH_DAS or BLANK; None if it is no play."""
    text = re.sub(r"(?<=[a-z])\.$", "", plain(cell))
    if text in _ANSWERS:
        return _ANSWERS[text]
    if _is_miscut(text):
        return None
    words = _BETWEEN_PLAYS.sub(" ", text).split()
    code = "".join(_LETTERS.get(word, word.upper()) for word in words)
    # Two letters with only a space between are two cells.
    is_one = len(words) == 1 or _BETWEEN_PLAYS.search(text)
    return code if is_one and _CODE.fullmatch(code) else None


@lru_cache(_CACHED)
def rows_named(label: str, section: Section | None = None) -> tuple[Row, ...]:
    """Empty if it names none. `section` is for bare numbers. Totals may be outside a chart's."""
    text = plain(label).rstrip(":")
    if len(text) > _LONGEST_LABEL:
        return ()
    text = _CARD_WORD.sub(lambda word: Value(_CARD_WORDS.index(word[1]) + 1).symbol.lower(), text)
    if named := _PREFIX.match(text) or _SUFFIX.search(text):
        section, text = _SECTIONS[named[1][0]], text.replace(named[0], "", 1).strip()
    if row := _one_row(text, section):
        return (row,)
    if strict := _STRICTLY.fullmatch(text):
        text = f"{int(strict[2]) - 1}-" if strict[1] else f"{int(strict[2]) + 1}+"
    for pattern, upward in ((_UPWARD, True), (_DOWNWARD, False)):
        if (found := pattern.fullmatch(text)) and (row := _one_row(found[1] or found[2], section)):
            every = _rows_of(row.section)
            return tuple(every[every.index(row) :] if upward else every[: every.index(row) + 1])
    return _several_rows(text, section)


def is_two_card_hand(label: str) -> bool:
    """As in "T,6", which is only one of a total's hands."""
    found = re.fullmatch(r"(10|[2-9t]) ?[,+/] ?(10|[2-9t])", plain(label))
    return found is not None and _value(found[1]) != _value(found[2])


def _is_miscut(text: str) -> bool:
    """As "H," is, where a line with commas and spaces was cut at the spaces."""
    return text != text.strip(",;|/")


def _value(card: str) -> int:
    return _FACES.get(card) or int(card)


def _rows_of(section: Section) -> list[Row]:
    if section is Section.PAIRS:
        return [Row(section, card) for card in CHART_ORDER]
    return [Row(section, total) for total in range(LOWEST[section], HIGHEST + 1)]


def _one_row(text: str, section: Section | None) -> Row | None:
    text = re.sub(r"\.0+$", "", text)
    lone = re.fullmatch(rf"({_CARD})('?s)?", text)
    if lone and (lone[2] or section is Section.PAIRS):
        return Row(Section.PAIRS, Value(_value(lone[1])))
    if re.fullmatch("[0-9]{1,2}", text) and int(text) <= HIGHEST:
        row = Row(section or Section.HARD, int(text))
        return row if row in _rows_of(row.section) else None
    if two := re.fullmatch(rf"({_CARD}) ?[-,/+& ]? ?({_CARD})", text):
        low, high = sorted(map(_value, two.groups()))
        if low == high:
            return Row(Section.PAIRS, Value(low))
        if "a" in two.groups():
            return Row(Section.SOFT, 11 + high)
    return None


def _several_rows(text: str, section: Section | None) -> tuple[Row, ...]:
    """A range such as "13-16" or "A2-A5", or a list such as "13, 14" or "2,2 3,3"."""
    if is_two_card_hand(text):
        return ()
    for joint in re.finditer(r" ?(?:(-|to|through|thru)|[,/&;]|and|or) ?| ", text):
        first = _one_row(text[: joint.start()], section)
        if first is None:
            continue
        rest = text[joint.end() :]
        if first.section is Section.SOFT and re.fullmatch("10|[2-9]", rest):
            rest = f"a{rest}"
        later = rows_named(rest, first.section)
        if not later or later[0].section is not first.section:
            continue
        every = _rows_of(first.section)
        low, high = sorted((every.index(first), every.index(later[0])))
        if joint[1] and len(later) == 1:
            return tuple(every[low : high + 1])
        if not joint[1] and (high - low == 1 or (first.section is Section.PAIRS and low < high)):
            return (first, *later)
    return ()

"""Every term, the rules' from their declarations, and finding those that match some words."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from upcard.blackjack.rules import RULES
from upcard_desktop.help.terms import MEANINGS


class Term(NamedTuple):
    name: str
    # Its shorthand and other names.
    also: tuple[str, ...]
    meaning: str


def _rule_terms() -> Iterator[Term]:
    for rule in RULES.values():
        for value, setting in rule.settings.items():
            names = setting.shorthand, *re.findall(r"\(([A-Z0-9]+)\)", setting.option)
            also = tuple(dict.fromkeys(filter(None, names)))
            if also or value != rule.default:
                meaning = rule.meaning
                if rule.rare and rule.rare.value == value:
                    decks = rule.rare.from_decks
                    where = "in casinos" if decks == 1 else f"with {decks} decks or more"
                    meaning += f" Rare {where}: usually {rule.rare.usual}."
                name = setting.title if rule.is_house_rule else f"Split hands {setting.title}"
                yield Term(name, tuple(it for it in also if it.lower() != name.lower()), meaning)


def _other_terms() -> Iterator[Term]:
    for names, meaning in MEANINGS.items():
        name, *also = names.split(", ")
        yield Term(name, tuple(also), meaning)


TERMS = sorted((*_rule_terms(), *_other_terms()), key=lambda term: term.name.casefold())


def _words(text: str) -> list[str]:
    return re.findall(r"[\w±]+", text.casefold())


def look_up(text: str) -> list[Term]:
    """Terms of that very name, then those whose names have the words, then whose meanings do."""
    wanted = _words(text)

    def has_them(*texts: str) -> bool:
        words = _words(" ".join(texts))
        return all(any(word.startswith(start) for word in words) for start in wanted)

    def rank(term: Term) -> tuple[bool, bool]:
        names = term.name, *term.also
        return wanted not in map(_words, names), not has_them(*names)

    return sorted((it for it in TERMS if has_them(it.name, *it.also, it.meaning)), key=rank)

"""What a rule's declaration holds. Its flag, its row in the dialog and its words come from it."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from enum import Enum
from fractions import Fraction
from typing import TYPE_CHECKING, Any, NamedTuple, TypeVar

from upcard.checks import Choice, choice, flag, real_number, whole_number
from upcard.errors import InputError

if TYPE_CHECKING:
    from upcard.blackjack.rules.declared import Rules

ValueT = TypeVar("ValueT")


class Topic(Enum):
    """The headings under which rules are shown, in order."""

    GAME = "The game"
    DEALER = "The dealer"
    CHOICES = "Your choices"
    SPLITS = "After a split"
    HOUSE = "The house"
    DOUBLES = "Doubles and free bets"
    BONUSES = "Wins and bonuses"

    @property
    def is_usual(self) -> bool:
        """Whether every table states these rules. The others are shown on request."""
        return self in (Topic.GAME, Topic.DEALER, Topic.CHOICES, Topic.SPLITS)


class Setting(NamedTuple):
    """One value of a rule, in words."""

    # Stands alone, as in "Dealer hits soft 17".
    title: str
    # For the one-line summary, which leaves out an empty one.
    shorthand: str = ""
    # Follows the rule's label in a list to choose from, where the title would be too long.
    option: str = ""
    # Takes the place, in the window, of a shorthand that could be misread.
    brief: str = ""


class Rarity(NamedTuple):
    """A value of a rule that few casinos have."""

    value: Any
    # Finishes the phrase "usually ...".
    usual: str
    # With fewer decks it is common enough.
    from_decks: int = 1


class Odds(NamedTuple):
    """A rule that is a payout: any number in a range, with its usual values as settings."""

    lowest: int
    highest: int
    usual: tuple[float, ...]
    # Comes before the odds in a setting's title.
    lead: str

    def setting(self, payout: float) -> Setting:
        odds = payout_odds(payout)
        return Setting(f"{self.lead} {odds}", odds, odds)


class RuleConflictError(InputError):
    """Two rules that cannot be in force together."""

    def __init__(self, first: str, second: str) -> None:
        super().__init__(first, second)
        self.names = first, second

    def __str__(self) -> str:
        return " cannot be combined with ".join(self.names)


@dataclass(frozen=True, slots=True, kw_only=True)
class Rule:
    # The field of Rules; also the key in saved files and, with hyphens, the flag.
    name: str = ""
    default: Any
    topic: Topic
    # Names a list of settings, or is empty for a rule that is ticked on and off.
    label: str
    # The letter of its words in the dialog that Alt reaches it by, if any.
    access_key: str
    meaning: str
    # Every value, in the order to offer them; for a payout, the usual ones.
    settings: Mapping[Any, Setting]
    odds: Odds | None
    # Whether the rule makes any difference, given the others.
    applies: Callable[["Rules"], bool]
    # The rules that must be at their defaults for this one to leave its own.
    excludes: tuple[str, ...]
    # False for a way of playing, which is no part of what a table offers.
    is_house_rule: bool
    rare: Rarity | None

    @property
    def flag(self) -> str:
        return "--" + self.name.replace("_", "-")

    @property
    def is_switch(self) -> bool:
        return isinstance(self.default, bool)

    def value_in(self, rules: "Rules") -> Any:
        return getattr(rules, self.name)

    def is_in_force(self, rules: "Rules") -> bool:
        """Whether it differs from its default, and that matters."""
        return bool(self.value_in(rules) != self.default) and self.applies(rules)

    def usual_instead(self, rules: "Rules", decks: int) -> str:
        """What casinos usually do, if this game does something rare. Otherwise empty."""
        rare = self.rare
        if rare and self.value_in(rules) == rare.value and decks >= rare.from_decks:
            return rare.usual if self.applies(rules) else ""
        return ""

    def setting(self, value: Any) -> Setting:
        return self.odds.setting(value) if self.odds else self.settings[value]

    def checked(self, value: object, what: str = "") -> Any:
        """`value` in its one proper form, or an InputError that calls the rule `what`."""
        what = what or self.name
        if self.is_switch:
            return flag(value, what)
        if self.odds:
            return real_number(value, what, self.odds.lowest, self.odds.highest, "1.5 is 3:2")
        if isinstance(self.default, Choice):
            return choice(type(self.default), value, what)
        if None in self.settings:
            if value is None:
                return None
            what += ", unless it is None,"
        numbers = [number for number in self.settings if number is not None]
        return whole_number(value, what, min(numbers), max(numbers))


def rule(
    default: ValueT,
    topic: Topic,
    meaning: str,
    settings: Mapping[Any, Setting] | Odds,
    *,
    label: str = "",
    access_key: str = "",
    applies: Callable[["Rules"], bool] = lambda _: True,
    excludes: tuple[str, ...] = (),
    is_house_rule: bool = True,
    rare: Rarity | None = None,
) -> ValueT:
    """A field of Rules. Files that leave it out mean its default, so never change that."""
    odds = None
    if isinstance(settings, Odds):
        odds, settings = settings, {usual: settings.setting(usual) for usual in settings.usual}
    declared = Rule(
        default=default,
        topic=topic,
        label=label,
        access_key=access_key,
        meaning=meaning,
        settings=settings,
        odds=odds,
        applies=applies,
        excludes=excludes,
        is_house_rule=is_house_rule,
        rare=rare,
    )
    return field(default=default, metadata={"rule": declared})


def payout_odds(payout: float) -> str:
    """1.5 is "3:2"; a payout that is no simple ratio keeps its decimals."""
    ratio = Fraction(payout).limit_denominator(10)
    if float(ratio) == payout:
        return f"{ratio.numerator}:{ratio.denominator}"
    return f"{payout}:1"

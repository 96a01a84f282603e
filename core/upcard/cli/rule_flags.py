"""A flag for each declared rule, and the headings that --help lists them under."""

from collections import defaultdict
from collections.abc import Callable
from dataclasses import replace
from typing import Any

import click

from upcard.blackjack.rules import RULES, Rules
from upcard.blackjack.rules.rule import Rule, RuleConflictError, Topic
from upcard.blackjack.rules.text import as_word, from_word
from upcard.errors import InputError


class RuleFlag(click.Option):
    """None unless it is typed, so that only then does it override a preset."""

    @property
    def heading(self) -> str:
        return "Rules" if RULES[str(self.name)].topic.is_usual else "More rules"


class RulesCommand(click.Command):
    """A command whose --help sets the rules apart from its other flags."""

    def format_options(self, ctx: click.Context, formatter: click.HelpFormatter) -> None:
        sections = defaultdict(list)
        for option in self.get_params(ctx):
            if isinstance(option, click.Option) and (row := option.get_help_record(ctx)):
                sections[option.heading if isinstance(option, RuleFlag) else "Options"].append(row)
        for heading in ("Options", "Rules", "More rules"):
            with formatter.section(heading):
                formatter.write_dl(sections[heading])


def rule_flags() -> list[Callable[[Any], Any]]:
    """As decorators, topic by topic."""
    return [_flag(rule) for topic in Topic for rule in RULES.values() if rule.topic is topic]


def take_rules(base: Rules, arguments: dict[str, Any]) -> Rules:
    """`base` with the flags that were typed. Every rule's flag leaves `arguments`."""
    typed = {
        name: given if rule.is_switch else from_word(rule, given, rule.flag)
        for name, rule in RULES.items()
        if (given := arguments.pop(name)) is not None
    }
    try:
        return replace(base, **typed)
    except RuleConflictError as conflict:
        first, second = (
            ("" if name in typed else "the preset's ") + RULES[name].flag for name in conflict.names
        )
        raise InputError(f"{first} cannot be combined with {second}") from None


def _flag(rule: Rule) -> Callable[[Any], Any]:
    gist = rule.meaning.partition("\n")[0]
    if rule.is_switch:
        on, state = rule.setting(True), "on" if rule.default else "off"
        both = f"{rule.flag}/--no-{rule.flag.removeprefix('--')}"
        help = f"{on.title} (default {state}). {gist}"
        return click.option(both, cls=RuleFlag, default=None, help=help)
    if rule.odds:
        default = rule.setting(rule.default).shorthand
        metavar, help = "ODDS", f"{gist} Such as 6:5 or 1.2 (default {default})."
    else:
        titles = {as_word(value): setting.title for value, setting in rule.settings.items()}
        listed = "; ".join(
            f"{word}: {title[0].lower()}{title[1:]}" for word, title in titles.items()
        )
        metavar, help = "|".join(titles), f"{gist} {listed} (default {as_word(rule.default)})."
    return click.option(rule.flag, cls=RuleFlag, metavar=metavar, help=help)

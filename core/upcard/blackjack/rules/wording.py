"""The rules in words, shared by the window and the command line."""

from upcard.blackjack.rules.declared import RULES, Rules
from upcard.blackjack.rules.hands import Action

# Each finishes the phrase "split hands are ...".
SPLIT_STRATEGY_NOTES = {
    strategy: setting.title for strategy, setting in RULES["split_strategy"].settings.items()
}

DOING = {
    Action.STAND: "standing",
    Action.HIT: "hitting",
    Action.DOUBLE: "doubling",
    Action.SPLIT: "splitting",
    Action.SURRENDER: "surrendering",
    Action.RESCUE: "rescuing",
}


def shorthand(rules: Rules) -> list[str]:
    """Casino shorthand for each rule that has any, leaving out those that cannot apply."""
    applying = (rule for rule in RULES.values() if rule.applies(rules))
    settings = (rule.setting(rule.value_in(rules)) for rule in applying)
    return [setting.shorthand for setting in settings if setting.shorthand]


def summary(rules: Rules, decks: int | None = None) -> str:
    return " · ".join(([] if decks is None else [deck_count(decks)]) + shorthand(rules))


def rare_notes(rules: Rules, decks: int) -> dict[str, str]:
    """By the rule's name, a sentence on each that few casinos have."""
    return {
        name: f"{rule.setting(rule.value_in(rules)).title}: rare in casinos. Usually {usual}."
        for name, rule in RULES.items()
        if (usual := rule.usual_instead(rules, decks))
    }


def deck_count(decks: int) -> str:
    return "1 deck" if decks == 1 else f"{decks:,} decks"


def action_name(action: Action, doubled: bool) -> str:
    """For a hand that has `doubled` already, or has not."""
    return "Redouble" if doubled and action is Action.DOUBLE else action.capitalize()

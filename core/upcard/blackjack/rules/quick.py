"""The rules for work that needs many analyses, for which perfect splits would be too slow."""

from dataclasses import replace

from upcard.blackjack.rules.declared import Rules, SplitStrategy


def quick_rules(rules: Rules) -> Rules:
    """`perfect` becomes `cdp1`; any other rules are left as they are."""
    if rules.split_strategy is SplitStrategy.PERFECT:
        return replace(rules, split_strategy=SplitStrategy.CDP1)
    return rules


def quick_note(rules: Rules, method: str = "CDP1") -> str:
    """What to say beside figures for `quick_rules(rules)`. Empty if that changes no figure."""
    if rules.split_strategy is SplitStrategy.PERFECT and rules.max_hands > 1:
        return f"Splits are valued here by {method}, as perfect splits would take too long."
    return ""

"""Choosing the decks and the rules."""

from upcard_desktop.dialogs.rules.dialog import RulesDialog

__all__ = ["RulesDialog"]

"""The `upcard` command. Each subcommand has a module here and a line in `group.COMMANDS`."""

from upcard.cli.entry import main

__all__ = ["main"]

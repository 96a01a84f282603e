"""The list of commands. A command's module is imported only when it is needed."""

from importlib import import_module

import click

from upcard._version import VERSION

# Each name, with the module that defines its `command`, in the order that --help lists them.
COMMANDS = {
    "hand": "upcard.cli.hand",
    "round": "upcard.cli.round",
    "variance": "upcard.cli.variance",
    "chart": "upcard.cli.chart",
    "removal": "upcard.cli.removal",
    "batch": "upcard.cli.batch",
    "review": "upcard.cli.review",
    "count": "upcard.cli.count",
    "simulate": "upcard.cli.simulate",
    "side-bet": "upcard.cli.side_bet",
    "two-card": "upcard.cli.two_card",
    "higher-lower": "upcard.cli.higher_lower",
    "money-cards": "upcard.cli.money_cards",
}


class _LazyGroup(click.Group):
    def list_commands(self, ctx: click.Context) -> list[str]:
        return list(COMMANDS)

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        if cmd_name not in COMMANDS:
            return None
        command: click.Command = import_module(COMMANDS[cmd_name]).command
        return command


@click.group(
    cls=_LazyGroup,
    invoke_without_command=True,
    context_settings={"help_option_names": ["-h", "--help"], "max_content_width": 100},
    epilog="Example: upcard hand --up 6 8 8 --preset strip",
)
@click.version_option(VERSION, message="upcard %(version)s")
@click.pass_context
def upcard(context: click.Context) -> None:
    """Exact card odds, for any shoe and rules."""
    if context.invoked_subcommand is None:
        click.echo(context.get_help())

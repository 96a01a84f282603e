"""The --csv flag of commands whose answer is a table."""

import sys

import click

from upcard.errors import InputError
from upcard.exports.tables import ExportTable, as_csv

csv_option = click.option(
    "--csv", "to_csv", is_flag=True, help="Print CSV, at full precision, in place of tables."
)


def check_one_format(as_json: bool, to_csv: bool) -> None:
    if as_json and to_csv:
        raise InputError("give --json or --csv, not both")


def print_csv(table: ExportTable) -> None:
    # As bytes, or Windows would double each line's carriage return.
    sys.stdout.buffer.write(as_csv(table))

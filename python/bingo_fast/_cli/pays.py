"""The command that works out a pay table."""

import click

import bingo_fast as bf

from . import options
from .options import Format
from .output import formatted, say_as
from .repeats import Command
from .running import check_outputs
from .tables import columns_text, rows_in


@click.command(cls=Command)
@click.argument("file", help="The pay table, in TOML.")
@options.table
@options.form
def pays(file: str, table: str | None, form: Format) -> None:
    """Work out a pay table exactly: each row's chance, the return and the volatility."""
    check_outputs(None, False, table, bf.PayOdds.TABLES)
    odds = (pay_table := bf.PayTable.read(file)).odds()
    data = odds.to_dict()
    if table is None:
        say_as(form, formatted(form, str(odds), data, rows_in(data["rows"])))
    else:
        if form is Format.TABLE:
            data["rows"]["pattern"] = [pattern.title for pattern, _, _ in pay_table.rows]
        say_as(form, columns_text(data["rows"], form))

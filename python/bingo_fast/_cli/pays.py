"""The command that works out a pay table."""

from typing import Annotated

import typer

import bingo_fast as bf

from . import options
from .options import Format
from .output import formatted, say_as
from .running import check_outputs
from .tables import columns_text, rows_in


def pays(
    file: Annotated[str, typer.Argument(metavar="FILE", help="The pay table, in TOML.")],
    table: options.Table = None,
    form: options.Form = Format.TABLE,
) -> None:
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

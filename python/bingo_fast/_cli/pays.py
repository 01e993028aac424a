"""The command that works out a pay table."""

from typing import Annotated

import typer

import bingo_fast as bf

from .._pays.odds import TABLES
from . import options
from .options import Format
from .output import report
from .running import check_outputs
from .tables import report_columns, rows_in


def pays(
    file: Annotated[str, typer.Argument(metavar="FILE", help="The pay table, in TOML.")],
    table: options.Table = None,
    form: options.Form = Format.TABLE,
) -> None:
    """Work out a pay table exactly: each row's chance, the return and the volatility."""
    check_outputs(None, False, table, TABLES)
    odds = bf.PayTable.read(file).odds()
    data = odds.to_dict()
    if table is not None:
        return report_columns(data["rows"], form)
    return report(form, str(odds), data, rows_in(data["rows"]))

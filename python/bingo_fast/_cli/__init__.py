"""The `bingo-fast` command: its subcommands, and how errors become messages and exit statuses."""

import os
import sys
import warnings
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

import click

from .. import __version__
from .._errors import BingoError
from . import browser, calling, cards, odds, patterns, pays, price, printing, season, simulate
from .output import BAD_INPUT, CLOSED_PIPE, INTERRUPTED, drop_unwritten, is_closed_pipe, tell
from .signals import stopping_cleanly


@contextmanager
def _reported() -> Iterator[None]:
    try:
        with warnings.catch_warnings():
            warnings.simplefilter("always", UserWarning)
            warnings.showwarning = lambda message, *_, **__: tell(f"warning: {message}")
            yield
    except KeyboardInterrupt:
        tell("interrupted")
        sys.exit(INTERRUPTED)
    except OSError as error:
        if is_closed_pipe(error):
            sys.exit(CLOSED_PIPE)
        _refuse(f"{error.filename or 'output'}: {error.strerror or error}")
    except MemoryError:
        _refuse("not enough memory")
    except (BingoError, ImportError) as error:
        _refuse(str(error))


def _refuse(cause: str) -> None:
    tell(f"error: {cause}")
    sys.exit(BAD_INPUT)


class _Commands(click.Group):
    """Click answers Ctrl-C and a closed pipe with status 1, which here means a false claim."""

    def parse_args(self, ctx: click.Context, args: list[str]) -> list[str]:
        with _reported():  # --help and --version print here.
            return super().parse_args(ctx, args)

    def invoke(self, ctx: click.Context) -> Any:
        with _reported():
            return super().invoke(ctx)

    def list_commands(self, ctx: click.Context) -> list[str]:
        """In our order, and not the alphabet's."""
        return list(self.commands)


@click.group(
    cls=_Commands,
    commands=[
        browser.app,
        *(simulate.simulate, odds.odds, price.price, season.season, pays.pays),
        *(printing.deal, printing.convert),
        *(calling.calls, cards.verify, calling.winners),
        *(cards.audit, cards.new_game, cards.play, patterns.patterns),
    ],
    context_settings={"help_option_names": ["-h", "--help"], "show_default": True},
)
@click.version_option(__version__, message="bingo-fast %(version)s", help="Show the version.")
def app() -> None:
    """Exact odds, fast simulation and card-set audits for bingo."""


def run() -> None:
    # An id may hold characters that the terminal's encoding lacks.
    if hasattr(sys.stdout, "reconfigure"):
        sys.stdout.reconfigure(errors="backslashreplace")
    # Plots only go to files. A notebook passes on its own back end, which may not be installed
    # here, and then matplotlib does not load.
    os.environ["MPLBACKEND"] = "agg"
    with stopping_cleanly():
        try:
            with _reported():  # Click's own complaint can fail to print too.
                app.main(prog_name="bingo-fast", windows_expand_args=False)  # A title may have a $.
        finally:
            drop_unwritten()

"""The `bingo-fast` command: its subcommands, and how errors become messages and exit statuses."""

import functools
import os
import sys
import warnings
from collections.abc import Callable
from typing import Annotated, Any

import typer

from .. import __version__
from .._errors import BingoError
from . import browser, calling, cards, odds, patterns, pays, price, printing, season, simulate
from .output import BAD_INPUT, CLOSED_PIPE, INTERRUPTED, drop_unwritten, is_closed_pipe, say, tell
from .repeats import Command
from .signals import stopping_cleanly

app = typer.Typer(
    add_completion=False,
    no_args_is_help=True,
    rich_markup_mode=None,
    pretty_exceptions_enable=False,
    context_settings={"help_option_names": ["-h", "--help"]},
)


def _show_version(wanted: bool) -> None:
    if wanted:
        say(f"bingo-fast {__version__}")
        raise typer.Exit


@app.callback()
def _options(
    version: Annotated[
        bool, typer.Option("--version", callback=_show_version, help="Show the version.")
    ] = False,
) -> None:
    """Exact odds, fast simulation and card-set audits for bingo."""


def _reported(command: Callable[..., None]) -> Callable[..., None]:
    @functools.wraps(command, updated=())
    def guarded(*args: Any, **kwargs: Any) -> None:
        try:
            with warnings.catch_warnings():
                warnings.simplefilter("always", UserWarning)
                warnings.showwarning = lambda message, *_, **__: tell(f"warning: {message}")
                return command(*args, **kwargs)
        except KeyboardInterrupt:
            tell("interrupted")
            raise typer.Exit(INTERRUPTED) from None
        except OSError as error:
            if is_closed_pipe(error):
                raise typer.Exit(CLOSED_PIPE) from None
            tell(f"error: {error.filename or 'output'}: {error.strerror or error}")
        except MemoryError:
            tell("error: not enough memory")
        except (BingoError, ImportError) as error:
            tell(f"error: {error}")
        raise typer.Exit(BAD_INPUT)

    return guarded


for _command in (
    browser.app,
    *(simulate.simulate, odds.odds, price.price, season.season, pays.pays),
    *(printing.deal, printing.convert),
    *(calling.calls, cards.verify, calling.winners),
    *(cards.audit, cards.new_game, cards.play, patterns.patterns),
):
    app.command(cls=Command)(_reported(_command))


def run() -> None:
    # An id may hold characters that the terminal's encoding lacks.
    if hasattr(sys.stdout, "reconfigure"):
        sys.stdout.reconfigure(errors="backslashreplace")
    # Plots only go to files. A notebook passes on its own back end, which may not be installed
    # here, and then matplotlib does not load.
    os.environ["MPLBACKEND"] = "agg"
    with stopping_cleanly():
        try:
            # --help and --version can fail to print too. A title may have a $ or a * in it.
            _reported(app)(prog_name="bingo-fast", windows_expand_args=False)
        except typer.Exit as stop:
            sys.exit(stop.exit_code)
        except SystemExit as stop:
            # Typer answers a closed pipe with status 1, which here means a false claim.
            sys.exit(CLOSED_PIPE if is_closed_pipe(stop.__context__) else stop.code)
        finally:
            drop_unwritten()

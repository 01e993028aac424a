"""The command that draws patterns."""

from collections.abc import Sequence

import click

import bingo_fast as bf

from . import options
from .options import Format
from .output import formatted, say_as
from .repeats import Command


@click.command(cls=Command)
@click.argument("names", metavar="[NAME_OR_GRID]...", nargs=-1, help="All names by default.")
@options.variant
@options.form
def patterns(names: Sequence[str], variant: str | None, form: Format) -> None:
    """Draw patterns, to see that they are those of your hall."""
    kind = "75" if variant is None else variant
    texts = names or bf.Pattern.names(variant=kind)
    named = [(text, bf.Pattern.parse(text, variant=kind)) for text in texts]
    data = [{"name": name, "shapes": list(pattern.shapes)} for name, pattern in named]
    drawings = (str(pattern) if names else _listed(name, pattern) for name, pattern in named)
    say_as(form, formatted(form, "\n\n".join(drawings), data, data))


def _listed(name: str, pattern: bf.Pattern) -> str:
    usual = pattern.spelling
    return str(pattern) if usual == name else f"{name}: the same as {usual}"

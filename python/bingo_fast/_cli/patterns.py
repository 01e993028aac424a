"""The command that draws patterns."""

from typing import Annotated

import typer

import bingo_fast as bf

from . import options
from .options import Format
from .output import formatted, say_as


def patterns(
    names: Annotated[
        list[str] | None, typer.Argument(metavar="[NAME_OR_GRID]...", help="All names by default.")
    ] = None,
    variant: options.Variant = None,
    form: options.Form = Format.TABLE,
) -> None:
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

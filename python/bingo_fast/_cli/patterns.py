"""The command that draws patterns."""

from typing import Annotated

import typer

import bingo_fast as bf

from .. import _core
from .._base.variant import variant_of
from .._cards.pattern import as_pattern, shapes_of
from . import options
from .options import Format
from .output import report


def patterns(
    names: Annotated[
        list[str] | None, typer.Argument(metavar="[NAME_OR_GRID]...", help="All names by default.")
    ] = None,
    variant: options.Variant = None,
    form: options.Form = Format.TABLE,
) -> None:
    """Draw patterns, to see that they are those of your hall."""
    kind = variant_of(variant)
    named = [(name, as_pattern(name, kind)) for name in names or _core.Shapes.names(kind.name)]
    data = [{"name": name, "shapes": list(pattern.shapes)} for name, pattern in named]
    drawings = (str(pattern) if names else _listed(name, pattern) for name, pattern in named)
    report(form, "\n\n".join(drawings), data, data)


def _listed(name: str, pattern: bf.Pattern) -> str:
    usual = shapes_of(pattern).name
    return str(pattern) if usual == name else f"{name}: the same as {usual}"
